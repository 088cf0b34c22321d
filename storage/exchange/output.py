"""Writing files for other people and programs: whole, never over another, and only ever text."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from domain.errors import Refused
from storage.errors import reporting
from storage.files import replacing
from storage.library import is_campaign_file, slug

# What a spreadsheet would work out rather than show. One that splits lines at semicolons sees a
# new cell after each.
_BREAK, _SIGN_AHEAD = r"[;\t\r\n]", r"""(?=[ "]*+[-=+@＝＋－＠])"""
_CELL_START = f"(^|{_BREAK})"
_FORMULA = re.compile(_CELL_START + _SIGN_AHEAD)
#: For a whole row at once, as nearly all rows have none.
_ANY_FORMULA = re.compile(_BREAK + _SIGN_AHEAD)
_GUARD = re.compile(f"{_CELL_START}'{_SIGN_AHEAD}")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def write_export(path: Path, chunks: Iterable[str], *, overwrite: bool = False) -> None:
    """Write text as UTF-8, a chunk at a time. The file appears whole or not at all."""
    # Excel takes a CSV file for UTF-8 only if it starts with the byte order mark.
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    with export_file(path, overwrite=overwrite) as file:
        text = io.TextIOWrapper(file, encoding, errors="replace", newline="")
        text.writelines(chunks)
        text.detach()


@contextmanager
def export_file(path: Path, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """A file to write bytes to, which takes its place when the block ends without an exception."""
    with reporting(f"write {path}"):
        _require_free(path, overwrite)
        with replacing(path, shared=True) as file:
            yield file
            _require_free(path, overwrite)  # a long export leaves time for a file to appear


def _require_free(path: Path, overwrite: bool) -> None:
    if is_campaign_file(path):
        raise Refused(f"{path} is where a campaign keeps its own files; choose another name.")
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a plain file; give the name of a file to write.")
    if os.path.lexists(path) and not overwrite:
        raise Refused(f"{path} already exists; choose another name, or overwrite it with --force.")


def file_name(title: str, suffix: str) -> Path:
    """A name in the current folder that is safe on any system, whatever the title holds."""
    return Path(f"{slug(title, 'export')}.{suffix}")


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Each row as CSV with its line end. Text that looks like a formula gets a leading quote."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in rows:
        texts = "\t".join(["", *(cell for cell in row if isinstance(cell, str))])
        writer.writerow(map(_inert, row) if _ANY_FORMULA.search(texts) else row)
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def unguarded(cell: str) -> str:
    """A cell without the quotes that `csv_lines` put in."""
    return _GUARD.sub(r"\1", cell) if "'" in cell else cell


def _inert(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.search(cell) and not _NUMBER.fullmatch(cell):
        return _FORMULA.sub(r"\1'", cell)
    return cell
