"""The roster's columns, fitted to a width, and the closer look at one character."""

from collections.abc import Sequence
from itertools import islice

from domain.character import Character
from domain.entry import Entry
from domain.skills import best_skills
from domain.view import View
from tui.render import sheets
from tui.render.entries import brief_roll
from tui.render.lines import (
    Line,
    fitted,
    joined,
    line,
    line_width,
    name_cell,
    shortened,
    width_of,
    wrapped,
)

_GAP = 2
#: Best skills and the last roll are left out rather than shown in fewer cells than this.
_NARROWEST = 12


class Roster:
    """With `spacious`, best skills get a line of their own under each name, not a column."""

    def __init__(
        self, view: View, characters: Sequence[Character], width: int, *, spacious: bool
    ) -> None:
        self._view, self.width = view, width
        statuses = (
            sheets.status_line(each) for each in characters if each.trackers or each.conditions
        )
        self._widths = _shared_out(
            width,
            max([12, *(width_of(each.name) for each in characters)]),
            max([6, *(line_width(_player(each)) for each in characters)]),
            max(map(line_width, statuses), default=0),
            spacious=spacious,
        )

    def _columns(self, cells: Sequence[Line]) -> Line:
        pairs = zip(cells, self._widths, strict=True)
        return joined((fitted(cell, room) for cell, room in pairs), style="")

    def header(self) -> Line:
        titles = ("Name", "Player", "Status", "Best skills", "Last roll")
        return self._columns([line(title, "dim") for title in titles])

    def row(self, character: Character, last_roll: Entry | None) -> Line:
        name, _, status, best, _ = self._widths
        return self._columns(
            [
                name_cell(character.name, name, "bold" if character.active else "dim"),
                _player(character),
                sheets.brief_status(character, status),
                self.best(character, best, "") if best else [],
                brief_roll(self._view, last_roll) if last_roll else [],
            ]
        )

    def best(self, character: Character, room: int, style: str) -> Line:
        """As many whole skills as fit; a name is cut only to keep the first one's value."""
        if not self._view.has_sheet(character):
            return []
        rules = self._view.rules
        spans: Line = []
        for row in best_skills(rules, character, 6):
            value = (f" {rules.show_value(row.value)}", "accent")
            if not spans:
                spans = [(shortened(row.name, room - len(value[0])), style), value]
            elif line_width(more := [*spans, (" · ", "dim"), (row.name, style), value]) <= room:
                spans = more
            else:
                break
        return spans


def _shared_out(width: int, name: int, player: int, status: int, *, spacious: bool) -> list[int]:
    """Every column's width, from the widest cell of the first three. The status comes first."""
    widths = [min(name, 16), min(player, 8)]
    left = max(width - sum(widths) - 2 * _GAP, 0)
    widths.append(min(status, left))
    left = max(left - status - _GAP * bool(status), 0)
    wanted = _NARROWEST if spacious else 3 * _NARROWEST
    spare = left if left < _NARROWEST else max(left - wanted, 0)
    for at, whole in enumerate((name, player)):
        more = min(whole - widths[at], spare)
        widths[at] += more
        spare, left = spare - more, left - more
    if left < _NARROWEST:
        return [*widths, 0, 0]
    if spacious:
        return [*widths, 0, left]
    if left < 2 * _NARROWEST + _GAP:
        return [*widths, left, 0]
    last = min(max(left // 3, _NARROWEST), 22)
    return [*widths, left - last - _GAP, last]


def _player(character: Character) -> Line:
    hidden = character.is_hidden
    return line("◆ hidden", "secret") if hidden else line(character.player, "dim")


def profile_lines(view: View, character: Character, width: int, height: int) -> list[Line]:
    paragraphs = [line("Only the GM sees this sheet.", "dim")]
    if view.has_sheet(character):
        paragraphs = [
            *(line(text, "italic") for text in character.notes.splitlines()),
            *(line(f"GM: {text}", "secret") for text in character.gm_notes.splitlines()),
            sheets.status_line(character),
            *sheets.stat_lines(view.rules, character),
            line(view.rules.unspent(character), "accent"),
        ]
    gap: list[Line] = [[]] if height > 12 else []
    lines = [
        each for spans in paragraphs if line_width(spans) for each in (*wrapped(spans, width), *gap)
    ]
    room = max(height - len(lines) - 1, 0)
    if rolls := list(islice(view.rolls_of(character, sheets.LATELY), min(room, 12))):
        lines.append(line("Latest rolls", "dim"))
        lines += (joined([brief_roll(view, each), line(each.note, "dim italic")]) for each in rolls)
    return lines or [line("No rolls yet. Enter opens the sheet.", "dim")]
