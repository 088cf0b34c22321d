"""Import, export, backup and restore in the app."""

import time
from collections.abc import Callable
from functools import partial

from domain.character import Character
from domain.errors import Refused
from domain.fields import Field
from domain.imports.planning import ImportPlan
from domain.reports import Report, no_report
from domain.search import Query
from domain.systems.values import CatalogKind
from domain.text import counted
from domain.view import View
from storage import restoring
from storage.backups import take_backup
from storage.exchange import exporting, importing
from storage.exchange.output import file_name, write_export
from storage.library import expanded
from storage.moving import pack_campaign
from tui.commands.backups import restored_lines
from tui.commands.exchange import plan_lines
from tui.desk import Desk
from tui.flows.dialogs import confirm, pick, read, with_progress
from tui.flows.saving import Destination, save_as
from tui.render.lines import line
from tui.screens.form import Form, Typed
from tui.screens.picker import Option
from tui.session import Session

Exporter = Callable[[View, Report], exporting.Export]


async def import_file(desk: Desk) -> None:
    fields = (
        Field("file", "File", help="Characters or a catalog, as CSV or TOML"),
        Field("encoding", "Encoding", default="utf-8", help="cp1252 for Excel's plain CSV"),
    )
    plans: list[ImportPlan] = []

    async def look(typed: Typed) -> None:
        # A file dropped on a terminal arrives in quotes.
        if not (name := typed.get("file", "").strip().strip("'\"")):
            raise Refused("Give the name of a file to read.")

        def job(session: Session, report: Report) -> ImportPlan:
            encoding = typed.get("encoding", "utf-8")
            return importing.preview_file(session.view, expanded(name), encoding, report)

        plans.append(await with_progress(desk, "Reading", job))

    await desk.app.push_screen_wait(Form("Import", fields, look, deed="preview"))
    for plan in plans:
        deed = "import, replacing those marked ~" if plan.overwrites else "import"
        lines = [*plan_lines(plan)] or [line("There is nothing to change.", "dim")]
        if await confirm(desk, "What would change", lines, deed * bool(plan.steps)):
            await with_progress(desk, "Importing", partial(_apply, plan))


def _apply(plan: ImportPlan, session: Session, report: Report) -> None:
    importing.apply_plan(session.store, plan, session.do, replace=True, report=report)


def _exporters(desk: Desk) -> dict[str, Exporter]:
    exporters = _sheet_exporters(desk.picked.name, desk.picked.id) if desk.picked else {}
    exporters |= _sheet_exporters("The party", 0)
    for form in exporting.LOG_FORMS:
        exporters[f"The log ({form.upper()})"] = partial(_log, form)
    for kind in desk.view.rules.catalog_kinds:
        exporters[f"The catalog of {kind.plural} (CSV)"] = partial(_catalog, kind)
    return exporters


def _sheet_exporters(name: str, id: int) -> dict[str, Exporter]:
    return {
        f"{name}: a printable page (HTML)": partial(_sheets, exporting.export_sheets, id),
        f"{name}: to import again (TOML)": partial(_sheets, exporting.export_characters, id),
    }


def _sheets(
    export: Callable[[View, list[Character]], exporting.Export], id: int, view: View, report: Report
) -> exporting.Export:
    """Of one character, or, for id 0, of the party."""
    found = [each for each in view.characters if each.id == id and view.has_sheet(each)]
    if id and not found:
        raise Refused("The players' view has no such sheet; choose the GM's.")
    return export(view, found or view.campaign.party)


def _log(form: str, view: View, report: Report) -> exporting.Export:
    return exporting.export_log(view, form, Query(), report)


def _catalog(kind: CatalogKind, view: View, report: Report) -> exporting.Export:
    return exporting.export_catalog(view, kind)


async def export(desk: Desk) -> None:
    exporters, whole = _exporters(desk), "The whole campaign, secrets included (ZIP)"
    choice = await pick(desk, "Export", [Option(each, each) for each in (*exporters, whole)])
    if choice == whole:
        usual = file_name(desk.view.campaign.name, "zip")
        await save_as(desk, choice, usual, _pack, has_secrets=False)
    elif choice:
        make = exporters[choice]

        def write(session: Session, to: Destination, report: Report) -> None:
            made = make(session.view_to_pass_on(as_gm=to.as_gm), report)
            write_export(to.path, made.chunks, overwrite=to.overwrite)

        picked = desk.picked
        is_npc = bool(picked and picked.npc and choice in _sheet_exporters(picked.name, picked.id))
        await save_as(desk, choice, make(desk.view, no_report).path, write, only_secrets=is_npc)


def _pack(session: Session, to: Destination, report: Report) -> None:
    pack_campaign(session.store, to.path, overwrite=to.overwrite, report=report)


async def backup(desk: Desk) -> None:
    store = desk.hub.store
    made = await with_progress(
        desk, "Backing up", lambda _, report: take_backup(store.folder, store.stored, report=report)
    )
    desk.app.tell(f"Backup {made.number} is at {made.path}.")


async def restore(desk: Desk) -> None:
    store = desk.hub.store
    found = await with_progress(desk, "Looking", lambda _, __: restoring.prospects(store.folder))
    options: list[Option[Callable[[Report], restoring.Restored]]] = []
    if found.damaged_pages:
        mend = partial(restoring.restore_pages, store.folder)
        options.append(Option(mend, "Mend the damaged pages", "loses nothing"))
    if found.previous_entries is not None:
        go_back = partial(restoring.restore_previous, store.folder)
        options.append(Option(go_back, "The save before the last"))
    options += (
        Option(
            partial(restoring.restore_backup, store.folder, each.number),
            time.strftime(f"{each.number}  %Y-%m-%d %H:%M", time.localtime(each.time)),
            f"{each.occasion} · {counted(each.entries or 0, 'entry', 'entries')}",
        )
        for each in found.backups
    )
    if not options:
        raise Refused("There are no backups yet.")
    chosen = await pick(desk, "Restore", options)
    warning = [line("It goes back for everyone. What it replaces is kept as a backup.")]
    named = [
        line(f"{each.label}  {each.detail}", "bold") for each in options if each.value is chosen
    ]
    if chosen and await confirm(desk, "Restore?", [*named, *warning], "restore"):

        def job(session: Session, report: Report) -> restoring.Restored:
            restored = chosen(report)
            store.refresh()
            return restored

        await read(desk, "Restored", [*restored_lines(await with_progress(desk, "Restoring", job))])
