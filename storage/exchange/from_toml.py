"""Characters and catalog entries from TOML, written by hand or by `export`."""

import re
import tomllib
from collections.abc import Collection, Iterator

from domain.actions.characters import CHARACTER_LIMIT
from domain.campaign import Ruleset
from domain.documents import to_document
from domain.errors import Refused
from domain.imports.contents import (
    VALUE,
    Cell,
    Contents,
    Dossier,
    Listed,
    Misplaced,
    Part,
    at,
    read_tracker,
)
from domain.imports.parts import PARTS
from domain.names import unknown
from domain.systems.values import CatalogKind
from domain.text import excerpt, listed, name_key
from storage.format import FORMAT

Table = dict[str, object]

# The parser's time grows with the square of a key's depth.
_DEEP_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]{0,99}+"|'[^'\n]{0,99}+') *+\. *+){200}""",
    re.MULTILINE,
)


def read_toml(ruleset: Ruleset, text: str) -> Contents:
    document = _lowered(_parsed(text), "The file")
    version, system = document.pop("format", FORMAT), document.pop("system", ruleset.system)
    if version != FORMAT:
        raise Refused(f"The file is not in format {FORMAT}; a newer Rollbook may read it.")
    if name_key(_text(system, "system")) != ruleset.system:
        raise Refused(
            f'The file is for "{excerpt(str(system))}", but this campaign is {ruleset.rules.title}.'
        )
    if "name" in document:  # one character, with no [[character]] above it
        document = {"character": [document]}
    kinds = ruleset.rules.catalog_kinds
    characters = [
        each
        for key in ("character", "characters")
        for each in _named(document.pop(key, []), "Character")
    ]
    if len(characters) > CHARACTER_LIMIT:
        raise Refused(f"A campaign holds at most {CHARACTER_LIMIT:,} characters.")
    needs = _catalog(_lowered(document.pop("needs", {}), "needs"), kinds)
    return Contents([_dossier(*each) for each in characters], _catalog(document, kinds), needs)


def _parsed(text: str) -> Table:
    if _DEEP_KEY.search(text):
        raise Refused("A key has too many dots in it.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused("That is not valid TOML: it is nested too deeply.") from None
    except ValueError as error:
        raise Refused(f"That is not valid TOML: {excerpt(str(error), 200)}.") from None


def _table(value: object, place: str) -> Table:
    if not isinstance(value, dict):
        raise Misplaced(place, "This should be a table of keys and values.")
    return value


def _lowered(value: object, place: str) -> Table:
    """A table whose keys may be in any case."""
    table = _table(value, place)
    lowered = {key.lower(): item for key, item in table.items()}
    if len(lowered) < len(table):
        raise Misplaced(place, "A key is given twice, in different letter case.")
    return lowered


def _named(tables: object, what: str) -> Iterator[tuple[Cell, Table]]:
    """Each of `[[skill]]` with a name in it, or of `[skill.NAME]`."""
    if isinstance(tables, dict):
        is_one = "name" in map(str.lower, tables)
        tables = [tables] if is_one else [{"name": k} | _table(v, what) for k, v in tables.items()]
    if not isinstance(tables, list):
        raise Misplaced(what, f"Start each with a line [[{what.lower()}]].")
    for number, each in enumerate(tables, 1):
        table = _lowered(each, f"{what} {number}")
        if not (name := _text(table.pop("name", ""), f"{what} {number}, name")):
            raise Misplaced(f"{what} {number}", "Give it a name.")
        yield Cell(name, f"{what} {number} ({excerpt(name)})"), table


def _text(value: object, place: str) -> str:
    """A value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and value.bit_length() > 64:
        raise Misplaced(place, "That number is too large.")
    if isinstance(value, str | int | float):
        return str(value)
    if isinstance(value, list) and not any(isinstance(each, list) for each in value):
        return ", ".join(_text(each, place) for each in value)
    raise Misplaced(place, "This should be a number, text in quotes, true or false.")


def _cells(table: Table, place: str) -> dict[str, Cell]:
    places = {key: f"{place}, {excerpt(key)}" for key in table}
    return {key: Cell(_text(value, places[key]), places[key]) for key, value in table.items()}


def _catalog(document: Table, kinds: Collection[CatalogKind]) -> dict[str, list[Listed]]:
    ids = {word: kind.id for kind in kinds for word in (kind.id, kind.plural)}
    catalog: dict[str, list[Listed]] = {}
    for key, tables in document.items():
        if key not in ids:
            raise unknown(key, ["character", *(kind.id for kind in kinds)], "kind of table")
        entries = _named(tables, ids[key].capitalize())
        catalog.setdefault(ids[key], []).extend(
            Listed(name, _cells(table, name.place)) for name, table in entries
        )
    return catalog


def _dossier(name: Cell, table: Table) -> Dossier:
    dossier = Dossier(name)
    for part in filter(table.__contains__, PARTS):
        place = f"{name.place}, {part}"
        items = _table(table.pop(part), place)
        document = {
            key: _stored(part, item, f"{place}, {excerpt(key)}") for key, item in items.items()
        }
        dossier.parts[part] = Part(document, place)
    for skill, given in _table(table.pop("skills", {}), f"{name.place}, skills").items():
        place = f"{name.place}, {excerpt(skill)}"
        if isinstance(given, dict):
            dossier.skills.append(Listed(Cell(skill, place), _cells(_lowered(given, place), place)))
        elif given is not False:
            value = Cell(_text(given, place), place)
            dossier.skills.append(Listed(Cell(skill, place), {VALUE: value}))
    stats = _lowered(table.pop("stats", {}), f"{name.place}, stats")
    if twice := stats.keys() & table.keys():
        raise Misplaced(name.place, f"{excerpt(min(twice))} is given twice.")
    dossier.values = _cells(table | stats, name.place)
    return dossier


def _stored(part: str, item: object, place: str) -> object:
    """A tracker or a condition in its stored form, however it was written."""
    if part == "trackers" and not isinstance(item, dict):
        with at(place):
            return to_document(read_tracker(_text(item, place)))
    if part == "conditions":
        table = _lowered(item, place) if isinstance(item, dict) else {"amount": item}
        if stray := table.keys() - {"amount", "skills"}:
            keys = listed(map(excerpt, stray), "and")
            raise Misplaced(place, f"A condition has an amount and skills, not {keys}.")
        return [table.get("amount"), table.get("skills", [])]
    return item
