"""`backup` and `restore`."""

import time
from collections.abc import Iterator
from pathlib import Path

from domain.text import counted, listed
from storage import restoring
from storage.backups import Backup, take_backup
from storage.errors import Damaged
from storage.format import CAMPAIGN_FILE
from tui.commands.values import Reply, Request, whole_number
from tui.render.lines import Line, line, table
from tui.session import Session


def backup(request: Request) -> Reply:
    store = request.session.store
    store.refresh()
    made = take_backup(store.folder, store.stored)
    return Reply([line(f"✓ Backup {made.number} is at {made.path}", "good")], [_record(made)])


def restore(request: Request) -> Reply:
    folder, choice = campaign_folder(request.session), " ".join(request.words).lower()
    if not choice:
        found = restoring.prospects(folder)
        return Reply(_prospect_lines(found), map(_record, found.backups))
    if choice == "previous":
        restored = restoring.restore_previous(folder)
    elif choice == "pages":
        restored = restoring.restore_pages(folder)
    elif choice.isdigit():
        restored = restoring.restore_backup(folder, whole_number(choice, "A backup's number"))
    else:
        raise request.misuse("`restore` alone lists the choices.")
    request.session.store.refresh()
    record = restored._asdict() | {"kept": _record(restored.kept)}
    return Reply(restored_lines(restored), [record])


def campaign_folder(session: Session) -> Path:
    """Known even where the campaign cannot be opened."""
    try:
        return session.store.folder
    except Damaged as damage:
        return damage.path.parent


def _record(backup: Backup) -> dict[str, object]:
    return backup._asdict() | {"path": str(backup.path)}


def _entries(count: int | None) -> str:
    return "damaged" if count is None else counted(count, "entry", "entries")


def _prospect_lines(found: restoring.Prospects) -> Iterator[Line]:
    rows = []
    if found.entries is None:
        yield line(f"{CAMPAIGN_FILE} is damaged or missing.", "bad")
    if found.damaged_pages:
        pages = listed(found.damaged_pages, "and")
        yield line(f"Pages of the log that are damaged or missing: {pages}.", "bad")
        rows.append(["pages", "", _entries(found.entries), "mend those pages, and lose nothing"])
    if found.previous_entries is not None:
        rows.append(["previous", "", _entries(found.previous_entries), "the save before the last"])
    for each in found.backups:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.time))
        rows.append([str(each.number), when, _entries(each.entries), each.occasion])
    if not rows:
        yield line("There are no backups yet. `backup` takes one.", "dim")
        return
    yield from table([list(map(line, row, ("bold", "dim", "", ""))) for row in rows], right=(0, 2))
    if found.entries is not None:
        yield line(f"The log now has {_entries(found.entries)}.", "dim")
    yield line(f"To go back, as in `restore {found.advice}`. What it replaces is kept.", "dim")


def restored_lines(restored: restoring.Restored) -> Iterator[Line]:
    pages = f", with {counted(restored.pages, 'page')} put back" if restored.pages else ""
    yield line(f"✓ Restored: the log has {_entries(restored.entries)}{pages}.", "good")
    yield line(f"What was there is kept as backup {restored.kept.number}.", "dim")
    if restored.locked_out:
        names = listed(restored.locked_out, "and")
        yield line(f"The record of who may join was lost. Invite again: {names}.", "mixed")
