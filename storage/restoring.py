"""The ways back: to a backup, to the save before the last, or to sound copies of lost pages.

Pages are staged under other names, and then one rename of the main file decides. So whenever a
restore is cut short, the campaign is wholly the old one or wholly the restored one.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from domain.actions.draft import State
from domain.campaign import Campaign
from domain.errors import Refused
from domain.members import Member
from domain.reports import Report, no_report
from storage.archive import BadArchive, open_archive
from storage.backups import Backup, list_backups, page_finder, prune, write_backup
from storage.errors import Damaged, reporting
from storage.files import sync_folder, write_atomically
from storage.format import CAMPAIGN_FILE, PREVIOUS_FILE, Stored, load, with_members
from storage.pages import is_sound, page_path, staged_path
from storage.store import locked


class Restored(NamedTuple):
    entries: int
    #: What was there before.
    kept: Backup
    #: The pages of the log that were put back.
    pages: int
    #: The members who must be invited again, because the file that said who may join was lost.
    locked_out: tuple[str, ...]


class Prospects(NamedTuple):
    """What is wrong with a campaign, if anything, and what it could go back to."""

    backups: list[Backup]
    #: The length of the log: now, and in the save before the last. None where it cannot be read.
    entries: int | None
    previous_entries: int | None
    damaged_pages: list[int]

    @property
    def advice(self) -> str:
        """The way back that loses least: `pages`, `previous` or a backup's number."""
        if self.damaged_pages:
            return "pages"
        newest = next((each for each in self.backups if each.entries is not None), None)
        is_behind = newest and (newest.entries or 0) < (self.previous_entries or 0)
        if newest is None or (self.entries is None and is_behind):
            return "previous"
        return str(newest.number)


def prospects(folder: Path) -> Prospects:
    present, previous = (_readable(folder, name) for name in (CAMPAIGN_FILE, PREVIOUS_FILE))
    pages = enumerate(present.checksums if present else (), 1)
    return Prospects(
        list_backups(folder),
        present.state.log.last if present else None,
        previous.state.log.last if previous else None,
        [number for number, checksum in pages if not is_sound(folder, number, checksum)],
    )


def restore_backup(folder: Path, number: int, report: Report = no_report) -> Restored:
    backup = next((each for each in list_backups(folder) if each.number == number), None)
    if backup is None:
        raise Refused(f"There is no backup {number}; `restore` lists them.")
    with open_archive(backup.path) as archive:
        try:
            wanted = load(folder, archive.main_file())
        except Damaged as damage:
            raise BadArchive(backup.path, damage.cause) from damage
    with locked(folder):
        return _restore(folder, wanted, report)


def restore_previous(folder: Path, report: Report = no_report) -> Restored:
    """Go back by one save, which is all that a damaged main file need cost."""
    with locked(folder):
        if wanted := _readable(folder, PREVIOUS_FILE):
            return _restore(folder, wanted, report)
    raise Refused("No earlier save was kept; `restore` lists the backups.")


def restore_pages(folder: Path, report: Report = no_report) -> Restored:
    """Put back the log's missing or changed pages, and leave all else as it is."""
    with locked(folder):
        if wanted := _readable(folder, CAMPAIGN_FILE):
            return _restore(folder, wanted, report)
    raise Refused(f"{CAMPAIGN_FILE} itself is damaged; `restore` lists the ways back.")


def _readable(folder: Path, name: str) -> Stored | None:
    with reporting(f"read {folder / name}"), suppress(Damaged, FileNotFoundError):
        return load(folder, (folder / name).read_bytes())
    return None


def _restore(folder: Path, wanted: Stored, report: Report) -> Restored:
    present = _readable(folder, CAMPAIGN_FILE)
    campaign = wanted.state.campaign
    members = _members_since(wanted.state, present.state.campaign) if present else keyless(campaign)
    wanted = with_members(wanted, members)
    with reporting(f"restore {folder}"):
        staged = _stage_pages(folder, wanted, report)
        kept = write_backup(folder, _as_found(folder), "restore", present)
        write_atomically(folder / CAMPAIGN_FILE, wanted.content)
    with suppress(OSError):  # it is restored; readers find a page that stays staged
        _tidy_pages(folder, wanted)
    prune(folder)
    locked_out = () if present else tuple(members)
    return Restored(wanted.state.log.last, kept, staged, locked_out)


def _members_since(state: State, present: Campaign) -> dict[str, Member]:
    """Who may join is never rolled back, or a restore would let in someone since revoked."""
    restored, log = state

    def characters(name: str, member: Member) -> tuple[int, ...]:
        # A number is another character's in a history that went another way.
        before = restored.members[name].characters if name in restored.members else ()
        return tuple(
            id
            for id in member.characters
            if id in restored.characters
            and id in present.characters
            and (id in before or restored.characters[id].name == present.characters[id].name)
        )

    # The log is numbered anew from here, and what they do next must count as theirs.
    return {
        name: evolve(each, characters=characters(name, each), since=min(each.since, log.last))
        for name, each in present.members.items()
    }


def keyless(campaign: Campaign) -> dict[str, Member]:
    """The members with their roles and characters, but no way to log in."""
    return {
        name: evolve(each, keys=(), code_hash="", code_expires=0)
        for name, each in campaign.members.items()
    }


def _stage_pages(folder: Path, wanted: Stored, report: Report) -> int:
    staged = 0
    with page_finder(folder) as finder:
        for number, checksum in enumerate(wanted.checksums, 1):
            if not is_sound(folder, number, checksum):
                content, path = finder.page(number, checksum), staged_path(folder, number, checksum)
                path.parent.mkdir(exist_ok=True)
                write_atomically(path, content)
                staged += 1
            report(number, len(wanted.checksums))
    sync_folder(folder)
    return staged


def _as_found(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Every file byte for byte, damaged or not, for what is in it may yet be wanted."""
    for path in (folder / CAMPAIGN_FILE, *sorted(folder.glob("log/*.json"))):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def _tidy_pages(folder: Path, stored: Stored) -> None:
    counted = set()
    for number, checksum in enumerate(stored.checksums, 1):
        counted.add(page_path(folder, number))
        with suppress(FileNotFoundError):
            staged_path(folder, number, checksum).replace(page_path(folder, number))
    for path in set(folder.glob("log/*.json")) - counted:
        path.unlink()
    # That save led to what was replaced, not to what is here now.
    (folder / PREVIOUS_FILE).unlink(missing_ok=True)
