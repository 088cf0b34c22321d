"""What a file to import holds. Every value remembers where it stood, for the sake of errors."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from attrs import Factory, define

from domain.actions.trackers import VALUE_LIMIT
from domain.character import Tracker
from domain.errors import Refused
from domain.fields import Field, field_named

#: The key of a skill's value where the file does not say which of its fields is meant.
VALUE = "value"
#: A catalog entry's column that takes the entry out.
REMOVE = Field("remove", "Remove", "flag", "no", aliases=("removed",))


class Cell(NamedTuple):
    text: str
    #: Such as `Row 4, column C (STR)`.
    place: str


class Listed(NamedTuple):
    """A skill on a sheet, or an entry of the catalog, with its values by key."""

    name: Cell
    values: dict[str, Cell]


class Part(NamedTuple):
    """One of a character's attributes as plain data, in the form in which it is stored."""

    document: dict[str, object]
    place: str


@define
class Dossier:
    """All that the file says of one character."""

    name: Cell
    #: What `add` and `set` take.
    values: dict[str, Cell] = Factory(dict)
    skills: list[Listed] = Factory(list)
    #: By the name of the attribute.
    parts: dict[str, Part] = Factory(dict)


@define
class Contents:
    characters: list[Dossier] = Factory(list)
    #: By kind of entry.
    catalog: dict[str, list[Listed]] = Factory(dict)
    #: Entries that the characters rest on, to add only where the campaign has none of that name.
    needs: dict[str, list[Listed]] = Factory(dict)
    #: What was passed over in reading, for the user to know.
    remarks: list[str] = Factory(list)


class Misplaced(Refused):
    """A refusal that says where in the file its cause is."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"{place}: {cause}")


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except Misplaced:
        raise
    except Refused as refusal:
        raise Misplaced(place, refusal) from refusal


#: A long file gives the same few values to the same few fields.
read_value = lru_cache(maxsize=4096)(Field.read)


def read_cells(fields: Iterable[Field], cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """Each cell under its field's key, in its stored spelling. An empty one holds the default."""
    by_key = {field.key: field for field in fields}
    read: dict[str, Cell] = {}
    for key, cell in cells.items():
        with at(cell.place):
            field = by_key.get(key) or field_named(key, by_key.values())
            if field.key in read:
                raise Refused(f"{field.key} is given twice.")
            read[field.key] = Cell(read_value(field, cell.text or field.default), cell.place)
    return read


def texts(cells: Mapping[str, Cell]) -> dict[str, str]:
    return {key: cell.text for key, cell in cells.items()}


def culprit(refusal: Refused, name: Cell, cells: Mapping[str, Cell]) -> str:
    """The place of the value that a refusal quotes or names; failing that, of the name."""
    cause = str(refusal).removeprefix(f"{name.text}: ")
    quoted = re.findall(r'"([^"…]+)', cause)
    suspects = (
        *(cell for key, cell in cells.items() if cause.startswith(f"{key} ")),
        *(cell for cell in cells.values() if any(each in cell.text for each in quoted)),
    )
    return next(iter(suspects), name).place


def read_tracker(text: str) -> Tracker:
    """`12`, `8/10` or `8 of 10`; a spreadsheet would make a date of the second."""
    number = Field("A tracker", "", "number", low=0, high=VALUE_LIMIT)
    value, *maximum = re.split(r"/| of ", text, maxsplit=1)
    return Tracker(int(number.read(value)), int(number.read(maximum[0])) if maximum else None)
