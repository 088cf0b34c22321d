"""A campaign's files as one zip file, for a backup or a move to another computer.

A name inside an archive is only ever looked up, never used as a path, so none can lead elsewhere.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from storage.errors import StorageError, reporting
from storage.format import CAMPAIGN_FILE

#: Of the unpacked bytes: in any one file, and in all.
FILE_LIMIT = 128_000_000
TOTAL_LIMIT = 2_000_000_000

# With or without the campaign's own folder around them, as when that is zipped by hand.
_MAIN = re.compile(rf"([^/]+/)?{re.escape(CAMPAIGN_FILE)}")
_PAGE = re.compile(r"([^/]+/)?log/(?P<number>\d{6})(\.\w+)?\.json")
# Every way in which `zipfile` says that it cannot read a file.
_UNREADABLE = (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error)


class BadArchive(StorageError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} cannot be used as a campaign ({cause}). Nothing was changed.")


def write_archive(file: BinaryIO, files: Iterable[tuple[str, bytes]], comment: bytes = b"") -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = comment
        for name, content in files:
            with archive.open(name, "w") as member:
                member.write(content)


class Archive:
    def __init__(self, path: Path, zipped: ZipFile) -> None:
        self.path = path
        self.comment = zipped.comment
        self._zipped = zipped
        members = zipped.infolist()
        self._main = next((each for each in members if _MAIN.fullmatch(each.filename)), None)
        # A zip file's own checksum is the one that a campaign keeps for each page.
        self._pages = {
            (int(found["number"]), each.CRC): each
            for each in members
            if (found := _PAGE.fullmatch(each.filename))
        }
        if sum(each.file_size for each in members) > TOTAL_LIMIT:
            raise BadArchive(path, f"it unpacks to over {TOTAL_LIMIT // 10**6:,} MB")

    def main_file(self) -> bytes:
        if self._main is None:
            raise BadArchive(self.path, f"it has no {CAMPAIGN_FILE}")
        return self._read(self._main)

    def page(self, number: int, checksum: int) -> bytes:
        if (number, checksum) not in self._pages:
            raise BadArchive(self.path, f"page {number} of its log is missing or has changed")
        return self._read(self._pages[number, checksum])

    def _read(self, member: ZipInfo) -> bytes:
        if member.file_size > FILE_LIMIT:
            raise BadArchive(self.path, f"a file in it is over {FILE_LIMIT // 10**6} MB")
        # Other methods unpack without regard to the size that was declared.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadArchive(self.path, "it is packed by an unusual method")
        with _reading(self.path), self._zipped.open(member) as file:
            return file.read(member.file_size + 1)


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    with _reading(path):
        zipped = ZipFile(path)
    with zipped:
        yield Archive(path, zipped)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    with reporting(f"read {path}"):
        try:
            yield
        except _UNREADABLE as error:
            raise BadArchive(path, error or "it is cut short") from error
