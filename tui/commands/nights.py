"""`night` and `recap`."""

from domain.actions.nights import EndNight, StartNight
from domain.errors import Refused
from domain.recap import Recap
from domain.recap import recap as recap_of
from domain.records import Record, entry_record
from domain.view import View
from storage.exchange.output import write_export
from storage.library import expanded
from tui.commands.values import Reply, Request, logged, whole_number
from tui.render.lines import line, table
from tui.render.recap import recap_lines, recap_markdown


def night(request: Request) -> Reply:
    session = request.session
    if not request.words:
        return _listed(session.view)
    verb, *title = request.words
    if verb.lower() == "start":
        return logged(session, session.do(StartNight(" ".join(title))))
    if verb.lower() != "end" or title:
        raise request.misuse("Say `start` or `end`.")
    ended = logged(session, session.do(EndNight()))
    view = session.view
    return Reply([*ended.lines, [], *recap_lines(view, recap_of(view))], ended.records)


def _listed(view: View) -> Reply:
    nights = sorted(view.campaign.nights.items())
    rows = [
        [
            line(str(number), "dim"),
            line(each.title or "Untitled"),
            line("now" * (not each.last), "accent"),
        ]
        for number, each in nights
    ]
    records = (
        {"night": number, "title": each.title, "first": each.first, "last": each.last or None}
        for number, each in nights
    )
    nothing = line("No game nights yet. Try `night start TITLE`.", "dim")
    return Reply(table(rows, [0]) or [nothing], records)


def recap(request: Request) -> Reply:
    session, view, flags = request.session, request.session.view, request.flags
    number = whole_number(" ".join(request.words), "A night's number") if request.words else 0
    if "out" in flags and not session.is_local:
        raise Refused("--out works only at the host's own terminal; use --markdown.")
    if "gm" in flags and not view.seat.is_gm:
        raise Refused("Only the GM sees the GM's recap.")
    is_markdown = "markdown" in flags or "out" in flags
    if is_markdown and "gm" not in flags:
        view = session.view_to_pass_on()
    found = recap_of(view, number)
    if not is_markdown:
        return Reply(recap_lines(view, found), [_recap_record(view, found)])
    markdown = recap_markdown(view, found)
    if "out" not in flags:
        return Reply(
            map(line, markdown.splitlines()), [{"night": found.number, "markdown": markdown}]
        )
    path = expanded(flags["out"])
    write_export(path, [markdown], overwrite="force" in flags)
    whose = "the GM's" if view.seat.is_gm else "the players'"
    written = line(f"Wrote {whose} recap of game night {found.number} to {path}.")
    return Reply([written], [{"night": found.number, "path": str(path)}])


def _recap_record(view: View, found: Recap) -> Record:
    listed = {
        "notes": found.notes,
        "memorable": [each.entry for each in found.memorable],
        "sheets": found.sheets,
        "awards": found.awards,
    }
    return {
        "night": found.number,
        "title": found.night.title,
        "ended": bool(found.night.last),
        "rolls": found.rolls,
        "checks": found.checks,
        "successes": found.successes,
        **{key: [entry_record(view, each) for each in entries] for key, entries in listed.items()},
        "gains": [each._asdict() for each in found.gains],
        "unspent": found.unspent,
    }
