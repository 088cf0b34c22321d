"""Files that are whole or absent, and a TinyDB storage built on them.

TinyDB's own storage rewrites its file in place, so a crash in mid-write would lose everything.
"""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

Tables = dict[str, dict[str, Any]]

_REPLACE_TRIES = 40


def write_atomically(path: Path, content: bytes, *, shared: bool = False) -> None:
    with replacing(path, shared=shared) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, *, shared: bool = False) -> Iterator[BinaryIO]:
    """Once the block ends, what it wrote outlasts a power cut. If it raises, the old file stands.

    Writers that hold no lock in common say `shared`, and each gets a temporary file of its own.
    """
    temporary = path.with_name(f".{path.name}{f'.{os.urandom(4).hex()}' if shared else ''}.tmp")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


@contextmanager
def keeping(path: Path, keepsake: Path) -> Iterator[None]:
    """Keep the file that the block replaces. A second name costs nothing, where a disk has them."""
    link = path.with_name(f".{keepsake.name}.tmp")
    with suppress(OSError):
        link.unlink(missing_ok=True)
        os.link(path, link)
    try:
        yield
        with suppress(OSError):
            keepsake.parent.mkdir(exist_ok=True)
            link.replace(keepsake)
    finally:
        with suppress(OSError):
            link.unlink()


def _replace(source: Path, target: Path) -> None:
    # Windows will not replace a file during the moment that another process is reading it.
    for _ in range(_REPLACE_TRIES if os.name == "nt" else 0):
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(0.025)
        else:
            return
    source.replace(target)


def sync_folder(folder: Path) -> None:
    """Make a rename durable. Windows cannot open a folder, and does not need to."""
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # network drives may not offer it
                raise
        finally:
            os.close(descriptor)


class Buffer(Storage):
    """A file's tables in memory, so that many table operations become one atomic write."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


def database(tables: Tables | None = None) -> TinyDB:
    """TinyDB replaces a table rather than change it, so `tables` itself is left as it is."""
    return TinyDB(dict(tables or {}), storage=Buffer)


def decoded(content: bytes) -> Tables:
    """Raises `msgspec.DecodeError` for anything but the tables of a TinyDB file."""
    return msgspec.json.decode(content, type=dict[str, dict[str, dict[str, Any]]])


def encoded(db: TinyDB) -> bytes:
    return msgspec.json.encode(db.storage.read())
