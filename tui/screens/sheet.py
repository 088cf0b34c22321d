"""One character's skills, how the selected value is made, and the keys that roll it."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from domain.actions.rolls import RollCheck
from domain.character import Character
from domain.entry import Audience, Entry
from domain.systems.values import SheetRow
from tui.commands.words import audience_words, quoted
from tui.desk import Desk
from tui.keys import Key, bindings, with_keys
from tui.render import sheets
from tui.render.explanation import Explained
from tui.render.lines import Line, line
from tui.render.sheet_table import CATALOG, STATS, SheetTable, sheet_items, usual_modifiers
from tui.screens.next_roll import NextRoll
from tui.screens.page import ListPage
from tui.widgets.lines import Layout, Lines
from tui.widgets.rows import Rows


class SheetPage(ListPage):
    KEYS = (
        Key("enter", "roll", "roll", "Roll the skill", "player"),
        Key("plus,equals_sign", "easier", "modifier", "Raise the next roll's modifier"),
        Key("minus", "harder", "modifier", "Lower the next roll's modifier"),
        Key("f", "halve", "half", "Halve the next roll, in a game with that penalty"),
        Key("d", "type_dice", "dice", "Log the skill with real dice", "player"),
        Key("t", "train", "train", "Train: see what can be bought, and buy it", "player"),
        Key("a", "learn", "learn", "Learn a skill from the catalog", "player"),
        Key("slash", "find", "find", "Find a skill on the sheet or in the catalog"),
        Key("m", "more", "more", "More for this skill: specialize, edit, remove", "player"),
        Key("s", "audience", "secret", "Roll in public, in secret or blind", "player"),
        Key("left,left_square_bracket", "previous", "who", "Go to the previous character"),
        Key("right,right_square_bracket", "next", "who", "Go to the next character"),
        Key("w", "write", "", "Write the roll in the command bar, to add a note", "player"),
        Key("i", "explain", "", "Show the whole explanation of the skill"),
        Key("c", "columns", "", "Give the explanation's room to the sheet's columns, or back"),
        Key("e", "edit_skill", "", "Edit the skill", "gm"),
        Key("x,delete", "forget", "", "Remove the skill", "gm"),
        Key("h", "trackers", "", "Trackers, such as hit points: change, add, remove", "player"),
        Key("o", "conditions", "", "Conditions on the character: add or lift", "gm"),
        Key("E", "edit", "", "Edit the character", "player"),
        Key("escape", "clear", "", "Clear the search and the modifier"),
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings("sheet", KEYS)

    def __init__(self, desk: Desk) -> None:
        rows = Rows(
            self._row,
            header=lambda width: self._table(width).header(),
            is_heading=lambda at: isinstance(self._items[at], str),
        )
        rows.when_moved = self._follow_cursor
        super().__init__(desk, rows, "Find a skill")
        self._items: list[SheetRow | str] = []
        self._character: Character | None = None
        self._laid_out: SheetTable | None = None
        self._drawn_from: object = None
        self._explained: Explained | None = None
        self._has_rolled = False
        self._next = NextRoll(desk.view.rules)
        self._heading = Lines(lambda width, height: self._heading_lines(width), id="heading")
        self._explanation = Lines(self._explain, id="explanation", classes="panel padded")

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self.finder
        yield Layout(self.rows, self._explanation, classes="side-by-side")

    @property
    def selected(self) -> SheetRow | None:
        item = self._items[self.rows.cursor] if self._items else None
        return item if isinstance(item, SheetRow) else None

    @property
    def audience(self) -> Audience:
        return self._next.audience

    @property
    def next_roll(self) -> tuple[str, tuple[str, ...]]:
        """The selected skill or stat, if any, and the modifiers that it would be rolled with."""
        row = self.selected
        usual = usual_modifiers(self.desk.view.rules, row.group) if row else ()
        return row.name if row else "", (*usual, *self._next.modifiers)

    def _with_sheets(self) -> list[Character]:
        view = self.desk.view
        everyone = filter(view.has_sheet, view.characters)
        return sorted(everyone, key=lambda each: (each.retired, each.npc))

    def notice(self, entries: Sequence[Entry] | None) -> None:
        if entries is None or any(each.kind != "roll" or each.growth for each in entries):
            self._explained = None
        self._has_rolled |= any(each.character == self.desk.session.focus for each in entries or ())

    def redraw(self) -> None:
        view = self.desk.view
        character = self.desk.picked or self.desk.session.own_character()
        character = character or next(iter(self._with_sheets()), None)
        self.desk.session.focus = character.id if character else 0
        known = character if character and view.has_sheet(character) else None
        self._next.turn_to(known)
        inputs = (character, view.campaign.ruleset, view.campaign.scene.conditions, view.seat)
        # Most rolls at the table change nothing on this sheet.
        if self._drawn_from != (drawn_from := (*inputs, self.finder.value, self._next.modifiers)):
            self._drawn_from, self._character, self._laid_out = drawn_from, known, None
            self._explained = None
            self._show_items(character)
            self.on_resize()
        self.rows.entitle("Skills", self._next.text)
        if self._explained is None:
            self._follow_cursor()
        elif self._has_rolled:
            self._explanation.redraw()
        self._has_rolled = False

    def _show_items(self, character: Character | None) -> None:
        was = self.selected
        # On a sheet with no skills, the cursor is on a stat only for want of anything else.
        was_bare = self._items[:1] == [self._no_skills]
        view, search = self.desk.view, self.finder.value
        self._items = sheet_items(view, self._character, search) if self._character else []
        self.rows.when_empty = self._advice(character)
        if self._character and self._items and not (search or view.rules.sheet(self._character)):
            self._items.insert(0, self._no_skills)
        names = [item.name if isinstance(item, SheetRow) else None for item in self._items]
        has_first_skills = was_bare and self._items[:1] != [self._no_skills]
        keep = was and was.name in names and not (self.finder.has_focus or has_first_skills)
        self.rows.show(len(self._items), names.index(was.name) if was and keep else 0)

    def _advice(self, character: Character | None) -> str:
        if character is None and self.desk.may("gm"):
            advice = "There is no one yet. Press {table.party} for the party, then {party.add}."
            return with_keys(self.desk, advice)
        if character is None:
            return "There is no one yet. The GM will add the party."
        if self._character is None:
            return f"Only the GM sees {character.name}'s sheet."
        if self.finder.value:
            return with_keys(self.desk, "No skill matches. Press {sheet.clear} to see them all.")
        return self._no_skills

    @property
    def _no_skills(self) -> str:
        return with_keys(self.desk, "No skills yet. Press {sheet.learn} to learn one.")

    def select(self, skill: str) -> None:
        for at, item in enumerate(self._items):
            if isinstance(item, SheetRow) and item.name == skill:
                self.rows.go_to(at)

    def on_resize(self) -> None:
        lines = self._heading_lines(max((self.size.width or self.app.size.width) - 2, 10))
        self._heading.styles.height = min(len(lines), 5)
        self._heading.redraw()

    def _table(self, width: int) -> SheetTable:
        assert self._character, "there are rows only where there is a character"
        if self._laid_out is None or self._laid_out.width != width:
            self._laid_out = SheetTable(
                self.desk.view,
                self._character,
                self._next.modifiers,
                width,
                every_column=not self._explanation.display,
            )
        return self._laid_out

    def _row(self, at: int, width: int) -> Line:
        item = self._items[at]
        return line(item, "title") if isinstance(item, str) else self._table(width).row(item)

    def _heading_lines(self, width: int) -> Sequence[Line]:
        character = self._character
        return sheets.heading_lines(self.desk.view, character, width) if character else []

    def _explain(self, width: int, height: int) -> Sequence[Line]:
        view, character, row = self.desk.view, self._character, self.selected
        if character is None or row is None:
            return []
        if self._explained is None or self._explained.width != width:
            self._explained = Explained(view, character, row.name, self._next.modifiers, width)
        return self._explained.lines(view, height)

    def _follow_cursor(self) -> None:
        self._explained = None
        self._explanation.entitle(self.selected.name if self.selected else "")
        self._explanation.redraw()

    def on_rows_chosen(self) -> None:
        self.action_roll()

    def on_input_changed(self) -> None:
        self.redraw()

    def action_easier(self) -> None:
        self._next.adjust(1)
        self.redraw()

    def action_harder(self) -> None:
        self._next.adjust(-1)
        self.redraw()

    def action_halve(self) -> None:
        self._next.switch_halving()
        self.redraw()

    def action_audience(self) -> None:
        self._next.switch_audience()
        self.redraw()

    def action_clear(self) -> None:
        super().action_clear()
        self.take_modifiers()

    def take_modifiers(self) -> tuple[str, ...]:
        if modifiers := self._next.take_modifiers():
            self.redraw()
        return modifiers

    def action_roll(self) -> None:
        character, row = self._character, self.selected
        if character and row:
            if usual := usual_modifiers(self.desk.view.rules, row.group):
                self._write(" ".join(usual))
            else:
                modifiers = self.take_modifiers()
                self.desk.act(RollCheck(character.id, row.name, modifiers, audience=self.audience))

    def action_type_dice(self) -> None:
        self._write("--dice ")

    def action_write(self) -> None:
        self._write("")

    def _write(self, ending: str) -> None:
        if self._character and (row := self.selected):
            hidden = audience_words(self.audience)
            names = map(quoted, (self._character.name, row.name))
            self.desk.app.table.bar.open(
                " ".join(["roll", *names, *self.take_modifiers(), *hidden, ending])
            )

    def _step(self, step: int) -> None:
        if ids := [each.id for each in self._with_sheets()]:
            focus = self.desk.session.focus
            self.desk.session.focus = ids[
                (ids.index(focus) + step) % len(ids) if focus in ids else 0
            ]
            self.redraw()

    def action_next(self) -> None:
        self._step(1)

    def action_previous(self) -> None:
        self._step(-1)

    @property
    def _skill(self) -> str:
        row = self.selected
        return (row.within or row.name) if row and row.group != STATS else ""

    def _open(self, flow: str, *arguments: object) -> None:
        if self._character:
            self.desk.open(flow, self._character, *arguments)
        else:
            self.desk.app.tell(self.rows.when_empty)

    def _perform(self, verb: str) -> None:
        if self._skill:
            self._open("sheets:perform", verb, self._skill)
        elif self.selected:
            self.desk.app.tell("That is a stat, not a skill. Edit the character to change it.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A game with a fixed set of skills has none to learn or forget, and few games halve."""
        if action in ("learn", "forget") and not self._has_procedure(action):
            return False
        if action == "halve":
            return bool(self.desk.view.rules.halving)
        return super().check_action(action, parameters)

    def _has_procedure(self, verb: str) -> bool:
        return any(each.verb == verb for each in self.desk.view.rules.procedures())

    def action_explain(self) -> None:
        if self.selected:
            self.desk.open("dialogs:read", self.selected.name, self._explain(60, 1000))

    def action_columns(self) -> None:
        self._explanation.display = not self._explanation.display

    def action_learn(self) -> None:
        listed = self.selected and self.selected.group == CATALOG
        self._open("sheets:learn", self._skill if listed else "")

    def action_train(self) -> None:
        self._open("sheets:train", self._skill)

    def action_more(self) -> None:
        self._open("sheets:more", self._skill)

    def action_edit_skill(self) -> None:
        self._perform("set")

    def action_forget(self) -> None:
        self._perform("forget")

    def action_trackers(self) -> None:
        self._open("scene:trackers")

    def action_conditions(self) -> None:
        self._open("scene:conditions")

    def action_edit(self) -> None:
        self._open("characters:edit")
