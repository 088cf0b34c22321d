"""A spreadsheet's CSV as a header and rows, whatever its separator and whatever stands above it."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from domain.errors import Refused
from domain.imports.contents import Cell, Misplaced
from domain.text import excerpt
from storage.exchange.output import unguarded

SEPARATORS = ",;\t"
#: How many rows may stand above the header.
TITLE_LIMIT = 30
ROW_LIMIT = 250_000
COLUMN_LIMIT = 2000


class Row(NamedTuple):
    #: As the spreadsheet numbers it.
    number: int
    cells: list[str]


class Grid:
    """The header is the row that `recognise` scores highest, under any separator."""

    def __init__(self, text: str, recognise: Callable[[Sequence[str]], int]) -> None:
        self._text = text
        candidates = [
            (recognise(row.cells), -row.number, separator, row)
            for separator in SEPARATORS
            for row in self._top_rows(separator)
        ]
        score, _, self._separator, self.header = max(
            candidates, key=lambda each: each[:2], default=(0, 0, "", Row(0, []))
        )
        if not score:
            raise Refused("There is no header row: one column must be headed name.")
        self._columns = [
            f"{_letters(at)} ({excerpt(title)})" if title else _letters(at)
            for at, title in enumerate(self.header.cells)
        ]

    def _top_rows(self, separator: str) -> Iterator[Row]:
        with suppress(Refused):  # it will be met again, if this is the separator
            yield from islice(self._rows(separator, strict=False), TITLE_LIMIT + 1)

    def _rows(self, separator: str, *, strict: bool) -> Iterator[Row]:
        lines = io.StringIO(self._text, newline=None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                if number > ROW_LIMIT and any(cells):
                    raise Refused(f"A file has at most {ROW_LIMIT:,} rows.")
                if any(cells[COLUMN_LIMIT:]):
                    raise Misplaced(f"Row {number}", f"The limit is {COLUMN_LIMIT:,} columns.")
                cells = [cell.strip() for cell in cells[:COLUMN_LIMIT]] if any(cells) else []
                while cells and not cells[-1]:
                    cells.pop()
                # A table copied from a chat may still be in its code fence.
                if cells and not (len(cells) == 1 and cells[0].startswith("```")):
                    yield Row(number, cells)
        except csv.Error as error:
            cause = f"A quotation mark is not closed properly, or a cell is too long ({error})."
            raise Misplaced(f"Row {number + 1}", cause) from error

    def rows(self) -> Iterator[Row]:
        """Those below the header that hold anything."""
        width = len(self.header.cells)
        for row in self._rows(self._separator, strict=True):
            if row.number > self.header.number and row.cells != self.header.cells:
                if len(row.cells) > width:
                    place = f"Row {row.number}, column {_letters(len(row.cells) - 1)}"
                    cause = "This column has no heading. Text with a separator in it needs quotes."
                    raise Misplaced(place, cause)
                yield row

    def cell(self, row: Row, column: int) -> Cell:
        text = unguarded(row.cells[column]) if column < len(row.cells) else ""
        return Cell(text, f"Row {row.number}, column {self._columns[column]}")

    def column_name(self, column: int) -> str:
        return self._columns[column]


def _letters(column: int) -> str:
    """A, B … Z, AA."""
    before, letter = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + letter)
