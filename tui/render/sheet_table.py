"""A sheet's skills as a table that gives up columns as it narrows."""

from collections.abc import Sequence
from itertools import groupby

from domain.character import Character
from domain.systems.protocol import System
from domain.systems.values import SheetRow
from domain.text import fold
from domain.view import View
from tui.render import sheets
from tui.render.lines import Line, fitted, joined, line, name_cell, width_of

STATS, CATALOG = "Stats", "Not on the sheet"
_NAME_ROOM = 22


def usual_modifiers(rules: System, group: str) -> tuple[str, ...]:
    """What a group's rows are listed and first offered with, where no stat is rolled bare."""
    return (rules.modifier_example,) if group == STATS and rules.stat_modifiers else ()


def sheet_items(view: View, character: Character, search: str) -> list[SheetRow | str]:
    """Rows under their headings. A search finds skills in the catalog too."""
    rules, words = view.rules, fold(search).split()
    blank = ("",) * len(rules.columns)
    rows = [*rules.sheet(character)]
    modifier = " ".join(usual_modifiers(rules, STATS))
    usual = tuple("" if each.spare else modifier for each in rules.columns)
    rows += (
        SheetRow(each.key, STATS, 0, usual, label=f"{each.label} {rules.stat(character, each.key)}")
        for each in rules.rollable_stats()
    )
    if words:
        held = {row.name for row in rows}
        unheld = (each for each in rules.listings() if each.name not in held)
        rows += (SheetRow(each.name, CATALOG, 0, blank, each.aliases) for each in unheld)

        def text(row: SheetRow) -> str:
            group = "" if row.group == CATALOG else row.group
            return fold(" ".join((row.name, row.label, group, *row.aliases)))

        rows = [row for row in rows if all(word in text(row) for word in words)]
    if len({row.group for row in rows}) == 1 and not words:
        return [*rows]
    return [item for group, each in groupby(rows, lambda row: row.group) for item in (group, *each)]


class SheetTable:
    def __init__(
        self,
        view: View,
        character: Character,
        modifiers: Sequence[str],
        width: int,
        *,
        every_column: bool = False,
    ) -> None:
        """With `every_column`, the game's own columns come before the bars and the names."""
        self._view, self._character, self._modifiers = view, character, modifiers
        self.width = width
        rules, rows = view.rules, view.rules.sheet(character)
        self._columns = {
            at: max(map(width_of, (column.title, *(row.cells[at] for row in rows))))
            + (not column.spare)
            for at, column in enumerate(rules.columns)
        }
        meters = [width_of(sheets.meter(view, character, row)) for row in rows]
        self._meter = max(*meters, 6) + 1 if any(meters) else 0
        self._bar = 10
        longest = max((width_of(sheets.row_label(row)) + 1 for row in rows), default=0)
        wanted = min(max(longest, 14), max(_NAME_ROOM, width // 3))
        spare = sorted(
            (at for at, column in enumerate(rules.columns) if column.spare and not every_column),
            key=lambda at: rules.columns[at].spare,
        )
        while self._name < wanted and (spare or self._bar):
            if self._bar == 10 or not spare:
                self._bar -= 5
            else:
                del self._columns[spare.pop()]
        if every_column and self._name < 14:
            self._meter = 0
        # On a wide screen the numbers stay near their names, and the bar takes the room.
        self._name_width = max(min(self._name, max(longest + 4, 28)), 4)
        self._bar += min(max(self._name - self._name_width, 0), 10)

    @property
    def _name(self) -> int:
        others = (*self._columns.values(), 3, self._bar + 6, *filter(None, [self._meter]))
        return self.width - sum(others) - len(others) - 1

    def _laid_out(self, name: Line, cells: Sequence[Line], now: Line, rest: Sequence[Line]) -> Line:
        columns = self._view.rules.columns
        own = (
            fitted(cells[at], room, right=columns[at].numeric) for at, room in self._columns.items()
        )
        return joined(
            [
                fitted(name, self._name_width),
                *own,
                fitted(now, 4, right=True),
                fitted(rest[0], self._bar + 6, right=not self._bar),
                fitted(rest[1], self._meter, right=True),
            ],
            " ",
            "",
        )

    def header(self) -> Line:
        titles = [line(column.title, "dim") for column in self._view.rules.columns]
        rest = [line("Chance", "dim"), line("Growth", "dim")]
        return self._laid_out(line("Skill", "dim"), titles, line("Now", "dim"), rest)

    def row(self, row: SheetRow) -> Line:
        view, character = self._view, self._character
        usual = usual_modifiers(view.rules, row.group)
        check = sheets.row_check(view, character, row.name, (*usual, *self._modifiers))
        held = row.group not in (STATS, CATALOG)
        now: Line = []
        if check:
            tone = "bold"
            if held and check.target != row.value:
                tone = "great" if check.target > row.value else "awful"
            now = line(str(check.target), tone)
        cells = [
            line(text, "dim" if column.spare else "")
            for text, column in zip(row.cells, view.rules.columns, strict=True)
        ]
        rest = [
            sheets.chance_line(view.rules, check, self._bar),
            line(sheets.meter(view, character, row) if held else "", "accent"),
        ]
        style = "dim" if row.group == CATALOG else ""
        name = name_cell(f" {sheets.row_label(row)}", self._name_width, style)
        return self._laid_out(name, cells, now, rest)
