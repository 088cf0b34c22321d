"""The roster's columns, fitted to a width, and the closer look at one character."""

from collections.abc import Sequence
from itertools import islice

from domain.character import Character
from domain.entry import Entry
from domain.skills import best_skills
from domain.view import View
from tui.render import sheets
from tui.render.entries import brief_roll
from tui.render.lines import Line, clipped, fitted, joined, line, line_width, width_of, wrapped

_GAP = 2


class Roster:
    """With `spacious`, best skills get a line of their own under each name, not a column."""

    def __init__(
        self, view: View, characters: Sequence[Character], width: int, *, spacious: bool
    ) -> None:
        self._view, self.width = view, width
        roomy = width >= 90 or spacious
        statuses = (
            sheets.status_line(each) for each in characters if each.trackers or each.conditions
        )
        name = max((width_of(each.name) for each in characters), default=0)
        player = max((line_width(_player(each)) for each in characters), default=0)
        status = max(map(line_width, statuses), default=0)
        widths = [
            min(max(name, 12), 24 if roomy else 16),
            min(max(player, 6), 12 if roomy else 8),
            min(status, width - 46 if spacious else 28 if roomy else 14),
        ]
        left = width - sum(each + _GAP for each in widths if each > 0)
        last = left if spacious else min(left // 3, 22)
        self._widths = [max(each, 0) for each in (*widths, left - last - _GAP, last)]

    def _columns(self, cells: Sequence[Line]) -> Line:
        pairs = zip(cells, self._widths, strict=True)
        return joined((fitted(cell, room) for cell, room in pairs), style="")

    def header(self) -> Line:
        titles = ("Name", "Player", "Status", "Best skills", "Last roll")
        return self._columns([line(title, "dim") for title in titles])

    def row(self, character: Character, last_roll: Entry | None) -> Line:
        return self._columns(
            [
                line(character.name, "bold" if character.active else "dim"),
                _player(character),
                sheets.status_line(character),
                self.best(character, self._widths[3], "") if self._widths[3] else [],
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
                spans = [*clipped(line(row.name, style), room - len(value[0])), value]
            elif line_width(more := [*spans, (" · ", "dim"), (row.name, style), value]) <= room:
                spans = more
            else:
                break
        return spans


def _player(character: Character) -> Line:
    hidden = character.npc and not character.shown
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
