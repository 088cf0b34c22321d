"""Full pages of the log: TinyDB files that are written once and never changed."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import msgspec
from tinydb.table import Document

from domain.documents import to_document
from domain.entry import Entry
from storage.errors import Damaged, reporting
from storage.files import database, encoded, sync_folder, write_atomically

#: Enough for a screenful of last rolls and the neighbourhood of any scroll position.
CACHED_PAGES = 32


def page_path(folder: Path, number: int) -> Path:
    return folder / page_name(number)


def page_name(number: int) -> str:
    return f"log/{number:06}.json"


def staged_path(folder: Path, number: int, checksum: int) -> Path:
    """Where a restore puts a page until the main file that counts it is in place."""
    return page_path(folder, number).with_suffix(f".{checksum:08x}.json")


def entry_documents(entries: Sequence[Entry]) -> list[Document]:
    """With every field, as filling in any left out would more than double a search's time."""
    return [Document(to_document(entry, defaults=True), entry.number) for entry in entries]


def write_page(folder: Path, number: int, entries: Sequence[Entry]) -> int:
    """Returns the page's checksum, for the commit that will count the page."""
    db = database()
    db.table("log").insert_multiple(entry_documents(entries))
    content, path = encoded(db), page_path(folder, number)
    if not path.parent.is_dir():
        path.parent.mkdir()
        sync_folder(folder)
    write_atomically(path, content)
    return crc32(content)


def page_content(folder: Path, number: int, checksum: int) -> bytes:
    path = page_path(folder, number)
    # A restore may move the staged copy into place between two looks, so there is a third.
    for place in (path, staged_path(folder, number, checksum), path):
        with reporting(f"read {place}"), suppress(FileNotFoundError):
            if crc32(content := place.read_bytes()) == checksum:
                return content
    raise Damaged(path, "it has changed since it was written" if path.exists() else "it is missing")


def is_sound(folder: Path, number: int, checksum: int) -> bool:
    try:
        page_content(folder, number, checksum)
    except Damaged:
        return False
    return True


@lru_cache(CACHED_PAGES)
def read_page(folder: Path, number: int, checksum: int) -> Sequence[Entry]:
    """Decoded straight to entries, for a search reads every page and documents only slow it."""
    content = page_content(folder, number, checksum)
    try:
        tables = msgspec.json.decode(content, type=dict[str, dict[int, Entry]])
        return tuple(tables["log"].values())
    except (msgspec.DecodeError, KeyError, ValueError, RecursionError) as error:
        raise Damaged(page_path(folder, number), error) from error
