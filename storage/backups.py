"""Taking, listing and pruning backups. Each is a whole campaign in one zip file.

A backup needs no hold on the campaign: the main file is already in memory, and pages never change.
"""

import logging
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from domain.reports import Report, no_report
from storage.archive import Archive, open_archive, write_archive
from storage.errors import Damaged, StorageError, reporting
from storage.files import replacing, write_atomically
from storage.format import BACKUPS, CAMPAIGN_FILE, Stored
from storage.pages import page_content, page_name, page_path
from storage.store import locked

Reason = Literal["manual", "night", "import", "restore", "routine"]

#: How many of each kind stay. Those asked for by hand are never pruned.
KEPT: dict[Reason, int] = {"night": 10, "import": 5, "restore": 10, "routine": 5}
#: Past this many pages a backup takes long enough to notice, so routine ones are spaced out.
QUICK_PAGES = 21
ROUTINE_SECONDS = 12 * 3600

_NAME = re.compile(r"(\d{4,9})-.*-(manual|night|import|restore|routine)\.zip")
_OCCASIONS = {
    "manual": "asked for",
    "night": "start of game night {night}",
    "import": "before an import",
    "restore": "before a restore",
    "routine": "routine",
}


class Backup(NamedTuple):
    #: Backups are ordered by this, for a clock can be set back.
    number: int
    path: Path
    reason: str
    #: Seconds since 1970.
    time: int
    size: int
    #: How long the log was; None where the campaign, or this backup, could not be read.
    entries: int | None = None
    night: int = 0

    @property
    def occasion(self) -> str:
        return _OCCASIONS[self.reason].format(night=self.night)


class _Label(NamedTuple):
    """What a backup says of itself, in the zip file's comment."""

    time: int
    entries: int | None = None
    night: int = 0


def list_backups(folder: Path) -> list[Backup]:
    """Newest first."""
    backups = []
    for number, path, reason in _files(folder):
        with suppress(FileNotFoundError):  # pruned this moment by another process
            stat = path.stat()
            label = _label(path) or _Label(int(stat.st_mtime))
            backups.append(Backup(number, path, reason, size=stat.st_size, **label._asdict()))
    return backups


def _files(folder: Path) -> list[tuple[int, Path, str]]:
    named = ((path, _NAME.fullmatch(path.name)) for path in (folder / BACKUPS).glob("*.zip"))
    return sorted(((int(found[1]), path, found[2]) for path, found in named if found), reverse=True)


def _label(path: Path) -> _Label | None:
    with suppress(StorageError, msgspec.DecodeError), open_archive(path) as archive:
        return msgspec.json.decode(archive.comment, type=_Label)
    return None


def take_backup(
    folder: Path, stored: Stored, reason: Reason = "manual", report: Report = no_report
) -> Backup:
    backup = write_backup(folder, whole_campaign(folder, stored, report), reason, stored)
    with suppress(OSError):
        for number in range(1, len(stored.checksums) + 1):
            page_path(folder / BACKUPS, number).unlink(missing_ok=True)
    prune(folder)
    return backup


def back_up_unasked(folder: Path, stored: Stored, reason: Reason, old_pages: int) -> None:
    """The action that led here is saved already, so trouble is only a warning."""
    try:
        if reason == "routine" and len(stored.checksums) > QUICK_PAGES and _has_recent(folder):
            _copy_new_pages(folder, stored, old_pages)
        else:
            take_backup(folder, stored, reason)
    except StorageError as error:
        logging.getLogger("rollbook").warning("rollbook: Saved, but not backed up. %s", error)


def _copy_new_pages(folder: Path, stored: Stored, old_pages: int) -> None:
    """Until the next whole backup, so that no page of the log is ever the only copy."""
    for number, checksum in enumerate(stored.checksums[old_pages:], old_pages + 1):
        copy = page_path(folder / BACKUPS, number)
        with reporting(f"write {copy}"):
            copy.parent.mkdir(exist_ok=True)
            write_atomically(copy, page_content(folder, number, checksum))


def _has_recent(folder: Path) -> bool:
    labels = filter(None, (_label(path) for _, path, _ in _files(folder)[:1]))
    return any(0 <= time.time() - label.time < ROUTINE_SECONDS for label in labels)


def write_backup(
    folder: Path, files: Iterable[tuple[str, bytes]], reason: Reason, stored: Stored | None
) -> Backup:
    shelf, label = folder / BACKUPS, _Label(int(time.time()))
    if stored:
        label = _Label(label.time, stored.state.log.last, stored.state.campaign.night)
    with reporting(f"write a backup to {shelf}"):
        shelf.mkdir(exist_ok=True)
        with locked(shelf):
            for abandoned in shelf.glob(".*.tmp"):
                abandoned.unlink()
            number = 1 + max((number for number, _, _ in _files(folder)), default=0)
            path = shelf / f"{number:04}-{time.strftime('%Y-%m-%d')}-{reason}.zip"
            with replacing(path) as file:
                write_archive(file, files, msgspec.json.encode(label))
            return Backup(number, path, reason, size=path.stat().st_size, **label._asdict())


def prune(folder: Path) -> None:
    files = _files(folder)
    for reason, count in KEPT.items():
        for path in [path for _, path, kind in files if kind == reason][count:]:
            with suppress(OSError):  # it will be tried again after the next backup
                path.unlink()


def whole_campaign(folder: Path, stored: Stored, report: Report) -> Iterator[tuple[str, bytes]]:
    """Each file by name. A page that was lost comes from a backup, so pruning never drops it."""
    yield CAMPAIGN_FILE, stored.content
    with page_finder(folder) as finder:
        for number, checksum in enumerate(stored.checksums, 1):
            yield page_name(number), finder.page(number, checksum)
            report(number, len(stored.checksums))


class PageFinder:
    """Finds a sound copy of a page, in the log or in any backup."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder, self._stack = folder, stack
        self._open: dict[Path, Archive] = {}

    def page(self, number: int, checksum: int) -> bytes:
        try:
            return page_content(self._folder, number, checksum)
        except Damaged as damage:
            with suppress(StorageError):
                return page_content(self._folder / BACKUPS, number, checksum)
            for _, path, _ in _files(self._folder):
                with suppress(StorageError):
                    if path not in self._open:
                        self._open[path] = self._stack.enter_context(open_archive(path))
                    return self._open[path].page(number, checksum)
            raise Damaged(damage.path, "no backup has a sound copy of it either") from None


@contextmanager
def page_finder(folder: Path) -> Iterator[PageFinder]:
    with ExitStack() as stack:
        yield PageFinder(folder, stack)
