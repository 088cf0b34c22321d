"""Development: what there is to spend, what it can buy, and what each purchase would do."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from domain.actions.batch import Batch
from domain.actions.sheets import Develop
from domain.character import Character
from domain.skills import held_skills
from domain.systems.values import Offer, Plan
from domain.text import fold
from tui.commands.dispatch import TROUBLE
from tui.desk import Desk
from tui.render.lines import Line, fitted, line, width_of, wrapped
from tui.screens.dialog import Dialog
from tui.widgets.lines import Layout, Lines
from tui.widgets.rows import Rows
from tui.widgets.text_box import TextBox

#: Stands among the skills for the ways to spend what is left.
PLANS = "Spend what is left"


class TrainDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "choose, then buy", priority=True),
        Binding("tab", "switch", "skills or offers", priority=True),
        Binding("left", "switch", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
    ]

    def __init__(self, desk: Desk, character: Character, skill: str) -> None:
        super().__init__(f"Train {character.name}", large=True)
        self._desk, self._character, self._first_skill = desk, character, skill
        self._skills: list[tuple[str, str]] = []
        self._plans: Sequence[Plan] = ()
        self._choices: Sequence[Offer | Plan] = ()
        self._outcome: Line = []
        self._box = TextBox(placeholder="Type to find a skill")
        self._balance = Lines(self._draw_balance, classes="strip")
        self._skill_rows = Rows(self._skill_row, id="skills")
        self._skill_rows.can_focus = False
        self._skill_rows.when_empty = "No skill matches."
        self._offer_rows = Rows(self._offer_row)
        self._offer_rows.when_empty = "Nothing can be bought for this skill."
        self._skill_rows.when_moved = self._follow_skill
        self._offer_rows.when_moved = self._follow_offer
        self._effects = Lines(self._draw_effects, id="effects")

    def body(self) -> Iterable[Widget]:
        yield self._balance
        yield self._box
        yield Layout(self._skill_rows, self._offer_rows, classes="side-by-side")
        yield self._effects

    def on_mount(self) -> None:
        self._skill_rows.entitle("Skills")
        self._list_skills(self._first_skill)
        self.set_focus(self._box)

    @property
    def _skill(self) -> str:
        return self._skills[self._skill_rows.cursor][0] if self._skills else ""

    def redraw(self) -> None:
        super().redraw()
        view = self._desk.view
        character = view.campaign.characters.get(self._character.id)
        if character is None or not view.has_sheet(character):
            self.close(None)
        else:
            self._character = character
            self._list_skills(self._skill)

    def _list_skills(self, wanted: str) -> None:
        rules, character = self._desk.view.rules, self._character
        self._plans = rules.plans(character)
        skills = {PLANS: "plans"} if self._plans else {}
        skills |= {row.name: rules.show_value(row.value) for row in held_skills(rules, character)}
        unheld = sorted(each.name for each in rules.listings() if each.name not in skills)
        skills |= {name: "" for name in unheld if rules.offers(character, name)}
        typed = fold(self._box.value).strip()
        self._skills = [each for each in skills.items() if typed in fold(each[0])]
        names = [name for name, _ in self._skills]
        self._skill_rows.show(len(names), names.index(wanted) if wanted in names else 0)
        self._balance.redraw()
        self._list_offers(None)

    def _list_offers(self, cursor: int | None) -> None:
        skill, rules = self._skill, self._desk.view.rules
        self._choices = (
            self._plans if skill == PLANS else rules.offers(self._character, skill) if skill else ()
        )
        self._offer_rows.entitle(skill)
        self._offer_rows.show(len(self._choices), cursor)
        self._effects.redraw()

    def _draw_balance(self, width: int, height: int) -> Sequence[Line]:
        unspent = self._desk.view.rules.unspent(self._character)
        return [[(" To spend: ", "dim"), (unspent or "nothing; the GM awards more", "bold accent")]]

    def _skill_row(self, at: int, width: int) -> Line:
        name, value = self._skills[at]
        style = "title" if name == PLANS else "" if value else "dim"
        return [*fitted(line(name, style), width - width_of(value) - 1), (f" {value}", "accent")]

    def _offer_row(self, at: int, width: int) -> Line:
        choice = self._choices[at]
        if isinstance(choice, Plan):
            return line(choice.label)
        cost = f"{'! ' * bool(choice.warning and choice.allowed)}{choice.cost}"
        label = line(choice.label, "" if choice.allowed else "dim")
        tone = "dim" if not choice.allowed else "mixed" if choice.warning else "accent"
        costs = max(width_of(each.cost) for each in self._choices if isinstance(each, Offer)) + 3
        labels = min(max(width_of(each.label) for each in self._choices), width - costs)
        effects = "  " + " · ".join(choice.effects) if width - labels - costs > 16 else ""
        return [
            *fitted(label, labels),
            *fitted(line(cost, tone), costs, right=True),
            (effects, "dim"),
        ]

    def _draw_effects(self, width: int, height: int) -> Sequence[Line]:
        paragraphs = [self._outcome]
        if self._choices:
            choice = self._choices[self._offer_rows.cursor]
            for offer in choice.offers if isinstance(choice, Plan) else [choice]:
                paragraphs += [line(" · ".join(offer.effects)), line(offer.warning, "mixed")]
        paragraphs += (line(each, "dim") for each in self._desk.view.rules.advice(self._character))
        return [
            piece for each in paragraphs if each and each[0][0] for piece in wrapped(each, width)
        ]

    def on_input_changed(self) -> None:
        self._list_skills("" if self._box.value else self._skill)

    def _follow_skill(self) -> None:
        self._outcome = []
        self._list_offers(0)

    def _follow_offer(self) -> None:
        self._outcome = []
        self._effects.redraw()

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if event.rows is self._offer_rows:
            await self._buy()

    def action_move(self, rows: int) -> None:
        self._skill_rows.action_move(rows)

    def action_switch(self) -> None:
        self.set_focus(self._box if self._offer_rows.has_focus else self._offer_rows)

    async def action_go_on(self) -> None:
        if self.focused is self._offer_rows:
            await self._buy()
        elif self._choices:
            self.set_focus(self._offer_rows)

    async def _buy(self) -> None:
        if not self._choices:
            return
        choice = self._choices[self._offer_rows.cursor]
        offers = choice.offers if isinstance(choice, Plan) else (choice,)
        steps = (Develop(each.verb, self._character.id, each.skill, each.values) for each in offers)
        try:
            entries = await self._desk.do(Batch(tuple(steps)))
            self._outcome = line(" ".join(f"{each.name} {each.text}" for each in entries), "good")
        except TROUBLE as trouble:
            self._outcome = line(self._desk.app.told(trouble), "bad")
        self._effects.redraw()
