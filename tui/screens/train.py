"""Development: what there is to spend, what it can buy, and what each purchase would do."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from domain.actions.batch import Batch
from domain.actions.sheets import Develop
from domain.character import Character
from domain.errors import Refused
from domain.skills import held_skills, skill_to_learn, split_subject
from domain.systems.values import Offer, Plan
from domain.text import fold
from tui.commands.dispatch import TROUBLE
from tui.desk import Desk
from tui.render.lines import Line, fitted, line, name_cell, width_of, wrapped
from tui.render.offers import effects_within, offer_lines, plan_lines
from tui.screens.dialog import Dialog
from tui.widgets.lines import Layout, Lines
from tui.widgets.rows import Rows
from tui.widgets.text_box import TextBox

#: Stands among the skills for the ways to spend what is left.
PLANS = "Spend what is left"


class _Pane(Rows):
    """The search box keeps the focus, so nothing typed is lost. The lit pane has the arrows."""

    def allow_focus(self) -> bool:
        return False


class TrainDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "choose, then buy", priority=True),
        Binding("tab", "switch", "skills or offers", priority=True),
        Binding("left", "back", show=False, priority=True),
        Binding("home", "jump(False)", show=False, priority=True),
        Binding("end", "jump(True)", show=False, priority=True),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
    ]

    def __init__(self, desk: Desk, character: Character, skill: str) -> None:
        super().__init__(f"Train {character.name}", large=True)
        self._desk, self._character, self._first_skill = desk, character, skill
        #: Every skill that could be trained, with its value where it is held; and those found.
        self._values: dict[str, str] = {}
        self._skills: list[str] = []
        self._plans: Sequence[Plan] = ()
        self._choices: Sequence[Offer | Plan] = ()
        self._outcome = ("", "")
        self._box = TextBox(placeholder="Type to find a skill")
        self._balance = Lines(self._draw_balance, classes="strip")
        self._skill_rows = _Pane(self._skill_row, id="skills")
        self._offer_rows = _Pane(self._offer_row, id="offers")
        self._skill_rows.when_moved = self._follow_skill
        self._offer_rows.when_moved = self._follow_offer
        self._effects = Lines(self._draw_effects, id="effects")

    def body(self) -> Iterable[Widget]:
        yield self._balance
        yield self._box
        offers = Layout(self._offer_rows, self._effects)
        yield Layout(self._skill_rows, offers, classes="side-by-side")

    def on_mount(self) -> None:
        self._skill_rows.entitle("Skills")
        self._take_stock(self._first_skill)
        self._light(self._skill_rows)
        self.set_focus(self._box)

    @property
    def _skill(self) -> str:
        return self._skills[self._skill_rows.cursor] if self._skills else ""

    @property
    def _lit(self) -> Rows:
        return self._offer_rows if self._offer_rows.is_lit else self._skill_rows

    def _light(self, pane: Rows) -> None:
        for each in (self._skill_rows, self._offer_rows):
            each.light(each is pane)
        if pane is self._offer_rows:
            self._box.select_all()  # what is typed from here is a new search

    def redraw(self) -> None:
        super().redraw()
        view = self._desk.view
        character = view.campaign.characters.get(self._character.id)
        if character is None or not view.has_sheet(character):
            self.close(None)
        else:
            self._character = character
            self._take_stock(self._skill)

    def _take_stock(self, wanted: str) -> None:
        rules, character = self._desk.view.rules, self._character
        self._plans = rules.plans(character)
        values = {PLANS: ""} if self._plans else {}
        values |= {row.name: rules.show_value(row.value) for row in held_skills(rules, character)}
        unheld = sorted(each.name for each in rules.listings() if each.name not in values)
        self._values = values | {name: "" for name in unheld if rules.offers(character, name)}
        self._balance.redraw()
        self._list_skills(wanted)

    def _list_skills(self, wanted: str) -> None:
        was, typed = self._skill, fold(self._box.value).strip()
        found = (name for name in self._values if typed in fold(name))
        names = self._skills = list(dict.fromkeys((*found, *self._variant())))
        is_begun = typed.endswith(":")
        self._skill_rows.when_empty = "Now type its subject." if is_begun else "No skill matches."
        self._skill_rows.show(len(names), names.index(wanted) if wanted in names else 0)
        self._list_offers(None if self._skill == was else 0)

    def _variant(self) -> list[str]:
        """The skill that is typed with its subject, as in `Language: French`, if one is."""
        rules, text = self._desk.view.rules, self._box.value
        try:
            name = split_subject(text)[1] and skill_to_learn(rules, self._character, text)
            return [name] if name and rules.offers(self._character, name) else []
        except Refused:
            return []

    def _list_offers(self, cursor: int | None) -> None:
        skill, rules = self._skill, self._desk.view.rules
        self._choices = (
            self._plans if skill == PLANS else rules.offers(self._character, skill) if skill else ()
        )
        self._offer_rows.when_empty = "Nothing can be bought for this skill." * bool(skill)
        self._offer_rows.styles.height = max(len(self._choices), 3) + 2
        self._offer_rows.entitle(skill)
        self._offer_rows.show(len(self._choices), cursor)
        self._effects.redraw()

    def _draw_balance(self, width: int, height: int) -> Sequence[Line]:
        unspent = self._desk.view.rules.unspent(self._character)
        return [[(" To spend: ", "dim"), (unspent or "nothing; the GM awards more", "bold accent")]]

    def _skill_row(self, at: int, width: int) -> Line:
        name = self._skills[at]
        if value := self._values.get(name):
            return [*name_cell(name, width - width_of(value) - 1), (f" {value}", "accent")]
        return name_cell(name, width, "title" if name == PLANS else "dim")

    def _offer_row(self, at: int, width: int) -> Line:
        choice = self._choices[at]
        if isinstance(choice, Plan):
            return line(choice.label)
        cost = f"{'! ' * bool(choice.warning and choice.allowed)}{choice.cost}"
        tone = "dim" if not choice.allowed else "mixed" if choice.warning else "accent"
        costs = max(width_of(each.cost) for each in self._choices if isinstance(each, Offer)) + 3
        labels = min(max(width_of(each.label) for each in self._choices), width - costs)
        return [
            *name_cell(choice.label, labels, "" if choice.allowed else "dim"),
            *fitted(line(cost, tone), costs, right=True),
            (effects_within(choice, width - labels - costs), "dim"),
        ]

    def _draw_effects(self, width: int, height: int) -> Sequence[Line]:
        """Advice has only the room that the purchase leaves."""
        lines = wrapped([self._outcome], width) if self._outcome[0] else []
        choice = self._choices[self._offer_rows.cursor] if self._choices else None
        if isinstance(choice, Plan):
            lines += plan_lines(choice, width)
        elif choice:
            lines += offer_lines(choice, width, warn=choice.warning != self._outcome[0])
        if len(lines) > height:
            return [
                *lines[: height - 1],
                line(f"… and {len(lines) - height + 1} more lines", "dim"),
            ]
        for each in self._desk.view.rules.advice(self._character):
            advice = wrapped(line(each, "dim"), width)
            lines += advice if len(lines) + len(advice) <= height else []
        return lines

    def on_input_changed(self) -> None:
        if self._box.value:
            self._outcome = ("", "")
        self._light(self._skill_rows)
        self._list_skills("" if self._box.value else self._skill)

    def _follow_skill(self) -> None:
        self._outcome = ("", "")
        self._light(self._skill_rows)
        self._list_offers(0)

    def _follow_offer(self) -> None:
        self._outcome = ("", "")
        self._light(self._offer_rows)
        self._effects.redraw()

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        """A click that only brings the offers into play buys nothing."""
        goes_on = event.rows.is_lit or event.rows is self._skill_rows
        self._light(event.rows)
        if goes_on:
            await self.action_go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Among the skills, these keys move in the search box."""
        return action not in ("back", "jump") or self._lit is self._offer_rows

    def action_move(self, rows: int) -> None:
        self._lit.action_move(rows)

    def action_jump(self, to_end: bool) -> None:
        self._offer_rows.action_jump(to_end)

    def action_back(self) -> None:
        self._light(self._skill_rows)

    def action_switch(self) -> None:
        self._light(self._skill_rows if self._lit is self._offer_rows else self._offer_rows)

    async def action_go_on(self) -> None:
        if not self._choices:
            return
        if self._needs_subject():
            self._box.put(f"{self._skill}: ")
        elif self._lit is self._offer_rows:
            await self._buy(self._choices[self._offer_rows.cursor])
        else:
            self._light(self._offer_rows)

    def _needs_subject(self) -> bool:
        listings = () if self._values.get(self._skill) else self._desk.view.rules.listings()
        return any(each.needs_subject and each.name == self._skill for each in listings)

    async def _buy(self, choice: Offer | Plan) -> None:
        offers = choice.offers if isinstance(choice, Plan) else (choice,)
        steps = (Develop(each.verb, self._character.id, each.skill, each.values) for each in offers)
        try:
            if obstacle := next((each.warning for each in offers if not each.allowed), ""):
                raise Refused(obstacle)
            entries = await self._desk.do(Batch(tuple(steps)))
        except TROUBLE as trouble:
            self._outcome = self._desk.app.told(trouble), "bad"
            self._effects.redraw()
            return
        told = " ".join(f"{each.name} {each.text}" for each in entries)
        self._outcome = f"Bought. {choice.label}." if isinstance(choice, Plan) else told, "good"
        self._box.value = ""
        self._light(self._skill_rows)
        self.redraw()
