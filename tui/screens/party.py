"""The roster: everyone at a glance, and a closer look at one."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container

from domain.actions.characters import EditCharacter
from domain.character import Character
from domain.entry import Entry
from domain.fields import yes_no
from domain.text import counted, fold
from tui.desk import Desk
from tui.keys import Key, bindings
from tui.render import sheets
from tui.render.entries import brief_roll
from tui.render.lines import Line, fitted, joined, line, line_width, width_of, wrapped
from tui.screens.page import ListPage
from tui.widgets.lines import Lines
from tui.widgets.rows import Rows

GROUPS = ("Player characters", "NPCs", "Retired")
#: The profile's list of rolls looks this many entries back.
LATELY = 1000


def _group(character: Character) -> int:
    return 2 if character.retired else int(character.npc)


class PartyPage(ListPage):
    KEYS = (
        Key("enter", "sheet", "sheet", "Open the character's sheet"),
        Key("a", "add", "add", "Make a character", "player"),
        Key("e", "edit", "edit", "Edit the character", "player"),
        Key("c", "copy", "copy", "Copy the character, once or as a numbered band", "gm"),
        Key("w", "award", "award", "Award the character", "gm"),
        Key("slash", "find", "find", "Find a character"),
        Key("s", "show", "", "Show an NPC's name to the players, or hide it", "gm"),
        Key("R", "retire", "", "Retire the character, or bring them back", "gm"),
        Key("x,delete", "delete", "", "Delete the character, recoverably", "gm"),
        Key("escape", "clear", "", "Clear the search"),
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings("party", KEYS)

    def __init__(self, desk: Desk) -> None:
        rows = Rows(
            self._row, header=self._header, is_heading=lambda at: isinstance(self._items[at], str)
        )
        super().__init__(desk, rows, "Find by name, player or notes")
        self._items: list[Character | str] = []
        self._last_rolls: dict[int, Entry | None] = {}
        self._natural = (0, 0, 0)
        self._profile = Lines(self._draw_profile, id="profile", classes="panel padded")

    def compose(self) -> ComposeResult:
        yield self.finder
        yield Container(self.rows, self._profile, classes="stacked")

    @property
    def selected(self) -> Character | None:
        item = self._items[self.rows.cursor] if self._items else None
        return item if isinstance(item, Character) else None

    def notice(self, entries: Sequence[Entry] | None) -> None:
        if entries is None or any(entry.kind in ("undo", "reveal") for entry in entries):
            self._last_rolls.clear()
        else:
            self._last_rolls |= {each.character: each for each in entries if each.kind == "roll"}

    def redraw(self) -> None:
        view, words = self.desk.view, fold(self.finder.value).split()
        found = [
            each
            for each in view.characters
            if all(word in fold(f"{each.name} {each.player} {each.notes}") for word in words)
        ]
        self._items = []
        for group, members in groupby(sorted(found, key=_group), _group):
            self._items += [GROUPS[group], *members]
        self._natural = (
            max((width_of(each.name) for each in found), default=0),
            max((width_of(self._player(each)) for each in found), default=0),
            max(
                (
                    line_width(sheets.status_line(each))
                    for each in found
                    if each.trackers or each.conditions
                ),
                default=0,
            ),
        )
        self.rows.when_empty = self._advice(bool(words))
        self.rows.entitle("Party", counted(len(found), "character") if found else "")
        ids = [item.id if isinstance(item, Character) else None for item in self._items]
        focus = self.desk.session.focus
        self.rows.show(len(self._items), ids.index(focus) if focus in ids else None)
        self.on_rows_moved()

    def _advice(self, searching: bool) -> str:
        if searching:
            return "No one matches. Escape clears the search."
        if self.desk.may("gm"):
            return "No one is here yet. Press a to make the first character, or ? for help."
        return "No one is here yet. The GM will add the party."

    def _player(self, character: Character) -> str:
        hidden = character.npc and not character.shown
        return "◆ hidden" if hidden else character.player

    def _widths(self, width: int) -> list[int]:
        """Name, player, trackers, best skills and last roll."""
        name, player, status = self._natural
        roomy = width >= 90
        fixed = [
            min(max(name, 17), 26 if roomy else 18),
            min(max(player, 6), 12 if roomy else 8),
            min(status, 30 if roomy else 15),
        ]
        last = 18 if roomy else 12
        return [*fixed, max(width - sum(fixed) - last - 2 * sum(map(bool, fixed)) - 2, 1), last]

    def _columns(self, cells: Sequence[Line], width: int) -> Line:
        pairs = zip(cells, self._widths(width), strict=True)
        return joined((fitted(cell, room) for cell, room in pairs), style="")

    def _header(self, width: int) -> Line:
        titles = ("Name", "Player", "Status", "Best skills", "Last roll")
        return self._columns([line(title, "dim") for title in titles], width)

    def _row(self, at: int, width: int) -> Line:
        item, view = self._items[at], self.desk.view
        if isinstance(item, str):
            return line(item, "title")
        if item.id not in self._last_rolls:
            self._last_rolls[item.id] = next(view.rolls_of(item), None)
        last, player = self._last_rolls[item.id], self._player(item)
        cells = [
            line(item.name, "bold" if item.active else "dim"),
            line(player, "dim" if player == item.player else "secret"),
            sheets.status_line(item),
            self._best(item, self._widths(width)[3]),
            brief_roll(view, last) if last else [],
        ]
        return self._columns(cells, width)

    def _best(self, character: Character, room: int) -> Line:
        """As many whole skills as fit."""
        view = self.desk.view
        if not view.has_sheet(character):
            return []
        lines = (sheets.best_line(view.rules, character, count) for count in (4, 3, 2))
        fitting = next((each for each in lines if line_width(each) <= room), None)
        return fitting or sheets.best_line(view.rules, character, 1)

    def _draw_profile(self, width: int, height: int) -> Sequence[Line]:
        view, character = self.desk.view, self.selected
        if character is None:
            return []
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
            each
            for spans in paragraphs
            if line_width(spans)
            for each in (*wrapped(spans, width), *gap)
        ]
        room = max(height - len(lines) - 1, 0)
        if rolls := list(islice(view.rolls_of(character, LATELY), min(room, 12))):
            lines.append(line("Latest rolls", "dim"))
            lines += (
                joined([brief_roll(view, each), line(each.note, "dim italic")]) for each in rolls
            )
        return lines

    def on_rows_moved(self) -> None:
        character = self.selected
        if character:
            self.desk.session.focus = character.id
            self._profile.entitle(character.name, sheets.tags(self.desk.view, character))
        else:
            self._profile.entitle("")
        self._profile.redraw()

    def on_rows_chosen(self) -> None:
        self.action_sheet()

    def on_input_changed(self) -> None:
        self.redraw()

    def action_sheet(self) -> None:
        if self.selected:
            self.desk.app.table.action_page("sheet")

    def action_add(self) -> None:
        self.desk.open("characters:add")

    def _open(self, flow: str, *arguments: object) -> None:
        if self.selected:
            self.desk.open(flow, self.selected, *arguments)

    def action_edit(self) -> None:
        self._open("characters:edit")

    def action_copy(self) -> None:
        self._open("characters:copy")

    def action_delete(self) -> None:
        self._open("characters:delete")

    def action_award(self) -> None:
        self._open("sheets:perform", "award")

    def action_retire(self) -> None:
        if character := self.selected:
            self.desk.act(EditCharacter(character.id, {"retired": yes_no(not character.retired)}))

    def action_show(self) -> None:
        if (character := self.selected) and character.npc:
            self.desk.act(EditCharacter(character.id, {"shown": yes_no(not character.shown)}))
