"""`import` and `export`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from domain.actions.settings import catalog_kind
from domain.character import Character
from domain.errors import Refused
from domain.imports.planning import ImportPlan, require_gm
from domain.names import resolve
from domain.text import counted, listed
from domain.view import View
from storage.exchange import exporting, importing
from storage.exchange.output import file_name, write_export
from storage.moving import pack_campaign
from tui.commands.files import local_path, standard_input
from tui.commands.history import read_query
from tui.commands.subjects import only_character
from tui.commands.values import Reply, Request
from tui.render.lines import Line, line, table

_SIGNS = {
    "add": line("+", "good"),
    "replace": line("~", "mixed"),
    "remove": line("−", "bad"),
    "affect": line("·", "dim"),
}
_SUFFIXES = {
    "character": ("toml",),
    "sheet": ("html",),
    "log": tuple(exporting.LOG_FORMS),
    "catalog": ("csv",),
    "campaign": ("zip",),
}


def import_file(request: Request) -> Reply:
    session, flags = request.session, request.flags
    source = request.text("a CSV or TOML file, or - for standard input")
    view, encoding = session.view, flags.get("encoding", "utf-8")
    require_gm(view)
    if path := local_path(session, source):
        plan = importing.preview_file(view, path, encoding)
    else:
        content = standard_input(session, importing.SIZE_LIMIT)
        plan = importing.preview(view, content, "The input", encoding)
    is_dry = "dry-run" in flags
    if not is_dry:
        importing.apply_plan(session.store, plan, session.do, replace="replace" in flags)
    record = {
        "imported": bool(plan.steps) and not is_dry,
        "changes": [step._asdict() for step in plan.steps],
        "remarks": plan.remarks,
    }
    return Reply([*plan_lines(plan), _summary(plan, is_dry)], [record])


def plan_lines(plan: ImportPlan) -> Iterator[Line]:
    yield from table(
        [
            [_SIGNS[step.verb], line(step.kind, "dim"), line(step.name, "bold"), line(step.detail)]
            for step in plan.steps
        ]
    )
    yield from (line(remark, "mixed") for remark in plan.remarks)


def _summary(plan: ImportPlan, is_dry: bool) -> Line:
    verbs = [step.verb for step in plan.steps]
    past = {"add": "added", "replace": "replaced", "remove": "removed"}
    sums = listed((f"{verbs.count(verb):,} {past[verb]}" for verb in past if verb in verbs), "and")
    if not plan.steps:
        return line("There is nothing to change.", "dim")
    if is_dry:
        consent = " It needs --replace." if plan.overwrites else ""
        return line(f"A dry run: there would be {sums}.{consent}", "dim")
    return line(f"✓ Imported: {sums}. `undo` takes it all back.", "good")


def export(request: Request) -> Reply:
    if not request.words:
        raise request.misuse(f"Say what to export: {listed(_SUFFIXES)}.")
    what = resolve(request.words[0].lower().removesuffix("s"), _SUFFIXES, "kind of export")
    words, target = list(request.words[1:]), request.flags.get("out")
    endings = tuple(f".{suffix}" for suffixes in _SUFFIXES.values() for suffix in suffixes)
    if not target and words and (words[-1] == "-" or words[-1].lower().endswith(endings)):
        target = words.pop()
    request = request._replace(words=words)
    if what != "log":
        request.refuse_flags("night", "character", only="`export log`")
    elif words and Path(words[-1]).suffix[1:].isalpha():
        raise request.misuse("Name the file with --out.")
    if words or what not in ("character", "sheet", "log"):
        request.refuse_flags("all", only="`export character` or `export sheet`, and no name")
    path = local_path(request.session, target) if target else None
    form = _form(request, what, path)
    if what == "campaign":
        return _campaign(
            request, path if target else file_name(request.session.view.campaign.name, form)
        )
    made = _export(request, what, form)
    if not target and request.session.is_local:
        path = made.path
    if path is None:
        if "json" in request.flags:
            raise Refused("--json does not go with an export to standard output.")
        return Reply(_exact_lines(made.chunks))
    write_export(path, made.chunks, overwrite="force" in request.flags)
    is_gms = "gm" in request.flags
    seen = "the GM's view, secrets included" if is_gms else "the players' view; --gm gives the GM's"
    said = line(f"✓ Wrote {path}", "good") + line(f" ({seen})" * (what != "catalog"), "dim")
    return Reply([said], [{"path": str(path), "view": "gm" if is_gms else "players"}])


def _form(request: Request, what: str, path: Path | None) -> str:
    """A file is never given one form under the name of another."""
    suffix = path.suffix.lower().removeprefix(".") if path else ""
    is_known = any(suffix in suffixes for suffixes in _SUFFIXES.values())
    form = request.flags.get("format", suffix if is_known else _SUFFIXES[what][0]).lower()
    if form not in _SUFFIXES[what]:
        raise Refused(f"`export {what}` writes {listed(_SUFFIXES[what])}, not {form}.")
    return form


def _export(request: Request, what: str, form: str) -> exporting.Export:
    view = request.session.view_to_pass_on(as_gm="gm" in request.flags)
    if what == "log":
        return exporting.export_log(view, form, read_query(view, request))
    if what == "catalog":
        return exporting.export_catalog(
            view, catalog_kind(view.rules, " ".join(request.words) or "skill")
        )
    make = exporting.export_sheets if what == "sheet" else exporting.export_characters
    return make(view, _characters(request, view))


def _characters(request: Request, view: View) -> list[Character]:
    if "all" in request.flags:
        return list(filter(view.has_sheet, view.characters))
    if [word.lower() for word in request.words] == ["party"]:
        return view.campaign.party
    return [only_character(request.session, request.words)]


def _exact_lines(chunks: Iterable[str]) -> Iterator[Line]:
    """An export has no control characters or trailing spaces, so it comes through unchanged."""
    for chunk in chunks:
        yield from map(line, chunk.removesuffix("\n").split("\n"))


def _campaign(request: Request, path: Path | None) -> Reply:
    session = request.session
    if not session.is_local or path is None:
        raise Refused("A whole campaign exports only to a file, at the host's own terminal.")
    if request.words:
        raise request.misuse("Name the file with --out.")
    pack_campaign(session.store, path, overwrite="force" in request.flags)
    held = f"{counted(session.view.last, 'entry', 'entries')}, the GM's secrets included"
    lines = [
        line(f"✓ Wrote {path}", "good") + line(f" ({held})", "dim"),
        line("On the other computer: `rollbook new NAME --from FILE`.", "dim"),
    ]
    return Reply(lines, [{"path": str(path), "view": "gm"}])
