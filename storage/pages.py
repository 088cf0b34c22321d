"""Full pages of the log: TinyDB files that are written once and never changed."""

from collections.abc import Sequence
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
CACHED_PAGES = 16


def page_path(folder: Path, number: int) -> Path:
    return folder / "log" / f"{number:06}.json"


def entry_documents(entries: Sequence[Entry]) -> list[Document]:
    return [Document(to_document(entry), entry.number) for entry in entries]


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
    with reporting(f"read {path}"):
        try:
            content = path.read_bytes()
        except FileNotFoundError:
            raise Damaged(path, "it is missing") from None
    if crc32(content) != checksum:
        raise Damaged(path, "it has changed since it was written")
    return content


@lru_cache(CACHED_PAGES)
def read_page(folder: Path, number: int, checksum: int) -> Sequence[Entry]:
    """Decoded straight to entries, for a search reads every page and documents only slow it."""
    content = page_content(folder, number, checksum)
    try:
        tables = msgspec.json.decode(content, type=dict[str, dict[int, Entry]])
        return tuple(tables["log"].values())
    except (msgspec.DecodeError, KeyError) as error:
        raise Damaged(page_path(folder, number), error) from error
