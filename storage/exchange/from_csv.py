"""Characters or catalog entries from a spreadsheet."""

from collections.abc import Sequence
from difflib import get_close_matches

from domain.actions.characters import CHARACTER_LIMIT
from domain.actions.settings import CATALOG_LIMIT
from domain.actions.sheets import SKILL_LIMIT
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
from domain.systems.protocol import System
from domain.text import NAME_LIMIT, listed, name_key
from storage.exchange.grid import Grid, Row
from storage.exchange.headings import CHARACTER, Heading, Layout, layouts

#: What a skill's column holds for a character who lacks the skill.
_NOTHING = {"-", "–", "—", "no", "false"}
_SUMS = {"total", "totals", "sum", "average"}

Columns = dict[Heading, int]


def read_csv(rules: System, text: str) -> Contents:
    choices = layouts(rules)
    grid = Grid(text, lambda titles: max(each.score(titles) for each in choices))
    layout, contents = _layout(choices, grid.header), Contents()
    columns = _columns(grid, layout, contents.remarks)
    rows = list(grid.rows())
    name = columns[Heading("name")]
    if len(rows) > 1 and name_key(grid.cell(rows[-1], name).text[:NAME_LIMIT]) in _SUMS:
        contents.remarks.append(f"Left out row {rows.pop().number}, which sums up the others.")
    if layout.kind == CHARACTER:
        contents.characters = _dossiers(grid, columns, rows)
    elif len(rows) > CATALOG_LIMIT:
        raise Refused(f"A catalog holds at most {CATALOG_LIMIT:,} entries of a kind.")
    else:
        fields = {each.key: column for each, column in columns.items() if each.role == "field"}
        contents.catalog[layout.kind] = [
            Listed(grid.cell(row, name), {key: grid.cell(row, at) for key, at in fields.items()})
            for row in rows
        ]
    return contents


def _layout(choices: Sequence[Layout], header: Row) -> Layout:
    """The kind of table whose headings these are. It is never guessed between equals."""
    titles = header.cells
    words = {name_key(title[:NAME_LIMIT]) for title in titles}
    if CHARACTER in words or {"name", "skill"} <= words:
        return choices[0]
    best = max(each.score(titles) for each in choices)
    fitting = [each for each in choices if each.score(titles) == best]
    if fitting[0].kind == CHARACTER and best == 1:
        return fitting[0]
    complete = [each for each in fitting if each.required <= set(each.headings(titles))] or fitting
    if len(complete) > 1:
        kinds = listed(each.kind for each in complete)
        cause = f"It is not plain what the rows are; change the heading name to {kinds}."
        raise Misplaced(f"Row {header.number}", cause)
    return complete[0]


def _columns(grid: Grid, layout: Layout, remarks: list[str]) -> Columns:
    columns: Columns = {}
    unknown = []
    for column, heading in enumerate(layout.headings(grid.header.cells)):
        title, place = grid.cell(grid.header, column)
        if heading is None:
            # A slip of the pen must not lose a column. One that starts with # is meant to be left.
            close = get_close_matches(name_key(title[:NAME_LIMIT]), layout.known, 1, 0.8)
            if close and not title.startswith("#"):
                meant = layout.known[close[0]].key or close[0]
                raise Misplaced(place, f"Did you mean {meant}? To leave it out, start it with #.")
            unknown.append(column)
        elif heading in columns:
            raise Misplaced(place, f"This repeats column {grid.column_name(columns[heading])}.")
        else:
            columns[heading] = column
    if left := [at for at in unknown if not grid.header.cells[at].startswith("#")]:
        names = listed(map(grid.column_name, left), "and")
        remarks.append(f"Left out column{'s' * (len(left) > 1)} {names}: nothing has that name.")
    return columns


def _dossiers(grid: Grid, columns: Columns, rows: Sequence[Row]) -> list[Dossier]:
    """With a column of skills, a character goes on over rows that have their name, or none."""
    dossiers: list[Dossier] = []
    by_name: dict[str, Dossier] = {}
    headings = {column: heading for heading, column in columns.items()}
    dossier = None
    for row in rows:
        name = grid.cell(row, columns[Heading("name")])
        if Heading("skill") not in columns:
            dossier = None
        elif name.text:
            dossier = by_name.get(name_key(name.text))
        if dossier is None:
            dossier = by_name[name_key(name.text)] = Dossier(name)
            dossiers.append(dossier)
        filled = (at for at, text in enumerate(row.cells) if text and at in headings)
        _add_row(dossier, {headings[at]: grid.cell(row, at) for at in filled})
        if len(dossiers) > CHARACTER_LIMIT:
            raise Refused(f"A campaign holds at most {CHARACTER_LIMIT:,} characters.")
        if len(dossier.skills) > SKILL_LIMIT:
            raise Misplaced(name.place, f"A sheet holds at most {SKILL_LIMIT} skills.")
    return dossiers


def _add_row(dossier: Dossier, cells: dict[Heading, Cell]) -> None:
    values = {each.key: cell for each, cell in cells.items() if each.role == "skill field"}
    if skill := cells.get(Heading("skill")):
        dossier.skills.append(Listed(skill, values))
    elif values:
        raise Misplaced(next(iter(values.values())).place, "This row names no skill.")
    for (role, key), cell in cells.items():
        if role == "field":
            if (first := dossier.values.setdefault(key, cell)).text != cell.text:
                raise Misplaced(cell.place, f"This differs from r{first.place[1:]}.")
        elif role == "rating" and cell.text.lower() not in _NOTHING:
            dossier.skills.append(Listed(Cell(key, cell.place), {VALUE: cell}))
        elif role == "tracker":
            with at(cell.place):
                tracker = to_document(read_tracker(cell.text))
            earlier = dossier.parts.get("trackers", Part({}, "")).document
            dossier.parts["trackers"] = Part(earlier | {key: tracker}, cell.place)
