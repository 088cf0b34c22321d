"""The roster: everyone at a glance, and a closer look at one."""

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType

from domain.actions.characters import EditCharacter
from domain.actions.trackers import ChangeTracker
from domain.character import Character
from domain.entry import Entry
from domain.fields import yes_no
from domain.text import counted, fold
from tui.desk import Desk
from tui.keys import Key, bindings, with_keys
from tui.render import sheets
from tui.render.lines import Line, line
from tui.render.roster import Roster, profile_lines
from tui.screens.page import ListPage
from tui.widgets.lines import Layout, Lines
from tui.widgets.rows import Rows

GROUPS = ("Player characters", "NPCs", "Retired")


class SkillsOf(NamedTuple):
    """The line under a name."""

    character: Character


def _group(character: Character) -> int:
    return 2 if character.retired else int(character.npc)


class PartyPage(ListPage):
    KEYS = (
        Key("enter", "sheet", "sheet", "Open the character's sheet"),
        Key("a", "add", "add", "Make a character", "player"),
        Key("e", "edit", "edit", "Edit the character", "player"),
        Key(
            "h",
            "trackers",
            "trackers",
            "Trackers, such as hit points: change, add, remove",
            "player",
        ),
        Key("o", "conditions", "condition", "Conditions on the character: add or lift", "gm"),
        Key("minus", "less", "", "Take one from the character's first tracker", "player"),
        Key("plus,equals_sign", "more", "", "Add one to the first tracker", "player"),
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
            self._row,
            header=lambda width: self._roster(width).header(),
            is_heading=lambda at: not isinstance(self._items[at], Character),
        )
        rows.when_moved = self._follow_cursor
        super().__init__(desk, rows, "Find by name, player or notes")
        self._found: list[Character] = []
        self._items: list[Character | SkillsOf | str] = []
        self._last_rolls: dict[int, Entry | None] = {}
        self._laid_out: Roster | None = None
        self._drawn_from: object = None
        self._profile = Lines(self._draw_profile, id="profile", classes="panel padded")

    def compose(self) -> ComposeResult:
        yield self.finder
        yield Layout(self.rows, self._profile, classes="stacked")

    @property
    def selected(self) -> Character | None:
        item = self._items[self.rows.cursor] if self._items else None
        return item if isinstance(item, Character) else None

    def notice(self, entries: Sequence[Entry] | None) -> None:
        self._drawn_from = None
        if entries is None or any(entry.kind in ("undo", "reveal") for entry in entries):
            self._last_rolls.clear()
        else:
            self._last_rolls |= {each.character: each for each in entries if each.kind == "roll"}

    def redraw(self) -> None:
        session, view = self.desk.session, self.desk.view
        is_drawn = self._drawn_from == (drawn_from := (view, self.finder.value, self.rows.size))
        if is_drawn and self.selected and self.selected.id == session.focus:
            return
        self._drawn_from, words = drawn_from, fold(self.finder.value).split()
        found = [
            each
            for each in view.characters
            if all(word in fold(f"{each.name} {each.player} {each.notes}") for word in words)
        ]
        self._found, self._laid_out = sorted(found, key=_group), None
        self._items = self._arranged()
        self.rows.when_empty = with_keys(self.desk, self._advice(bool(words)))
        self.rows.entitle("Party", counted(len(found), "character") if found else "")
        ids = [item.id if isinstance(item, Character) else None for item in self._items]
        self.rows.show(len(self._items), ids.index(session.focus) if session.focus in ids else None)
        self._follow_cursor()

    def _advice(self, searching: bool) -> str:
        if searching:
            return "No one matches. Press {party.clear} to clear the search."
        if self.desk.may("gm"):
            return (
                "No one is here yet. Press {party.add} to make the first character,"
                " or {table.help} for help."
            )
        return "No one is here yet. The GM will add the party."

    def _arranged(self) -> list[Character | SkillsOf | str]:
        """Three lines for each character where there is room, else two, else one."""
        groups = [(GROUPS[at], list(each)) for at, each in groupby(self._found, _group)]
        room = self.rows.size.height - 1 - len(groups)
        lines = max(min(room // max(len(self._found), 1), 3), 1)
        items: list[Character | SkillsOf | str] = []
        for title, members in groups:
            items.append(title)
            for each in members:
                items += (each, SkillsOf(each), "")[:lines]
        return items

    def on_rows_resized(self) -> None:
        self.redraw()

    def _roster(self, width: int) -> Roster:
        if self._laid_out is None or self._laid_out.width != width:
            spacious = any(isinstance(item, SkillsOf) for item in self._items[:3])
            self._laid_out = Roster(self.desk.view, self._found, width, spacious=spacious)
        return self._laid_out

    def _row(self, at: int, width: int) -> Line:
        item = self._items[at]
        if isinstance(item, str):
            return line(item, "title")
        if isinstance(item, SkillsOf):
            return [("  ", ""), *self._roster(width).best(item.character, width - 2, "dim")]
        if item.id not in self._last_rolls:
            self._last_rolls[item.id] = next(self.desk.view.rolls_of(item), None)
        return self._roster(width).row(item, self._last_rolls[item.id])

    def _draw_profile(self, width: int, height: int) -> Sequence[Line]:
        character = self.selected
        return profile_lines(self.desk.view, character, width, height) if character else []

    def _follow_cursor(self) -> None:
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
        else:
            self.desk.app.tell(self.rows.when_empty)

    def action_edit(self) -> None:
        self._open("characters:edit")

    def action_copy(self) -> None:
        self._open("characters:copy")

    def action_delete(self) -> None:
        self._open("characters:delete")

    def action_trackers(self) -> None:
        self._open("scene:trackers")

    def action_conditions(self) -> None:
        self._open("scene:conditions")

    def action_less(self) -> None:
        self._count(-1)

    def action_more(self) -> None:
        self._count(1)

    def _count(self, sign: int) -> None:
        if (character := self.selected) and character.trackers:
            self.desk.act(ChangeTracker(character.id, next(iter(character.trackers)), sign, 1))
        else:
            self.action_trackers()

    def action_award(self) -> None:
        self._open("sheets:perform", "award")

    def action_retire(self) -> None:
        if character := self.selected:
            self.desk.act(EditCharacter(character.id, {"retired": yes_no(not character.retired)}))

    def action_show(self) -> None:
        if (character := self.selected) and character.npc:
            self.desk.act(EditCharacter(character.id, {"shown": yes_no(not character.shown)}))
        elif character:
            self.desk.app.tell(f"Only an NPC can be hidden, and {character.name} is not one.")
