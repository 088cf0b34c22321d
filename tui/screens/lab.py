"""The advancement lab: the rules side by side, and their constants to turn."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from domain.advancement.lab import Comparison, Forecast
from domain.advancement.registry import RULES
from domain.advancement.tuning import Tuning
from domain.errors import Refused
from domain.fields import Field
from tui.desk import Desk
from tui.keys import Key, bindings, with_keys
from tui.render import lab as drawn
from tui.render.lines import Line, line, wrapped
from tui.screens.page import Page
from tui.widgets.lines import Layout, Lines
from tui.widgets.rows import Rows

Plot = Callable[[Sequence[Forecast], str, str, int, int], list[Line]]

_RULES = list(RULES)
#: The place of a rule's first constant among its fields, after `from` and `to`.
_FIRST_CONSTANT = 2


class LabPage(Page):
    KEYS = (
        Key("minus,left", "lower", "tune", "Lower the selected constant"),
        Key("plus,equals_sign,right", "raise", "tune", "Raise the selected constant"),
        Key("tab,shift+tab", "cross", "list", "Move between the rules and the constants"),
        Key("g", "graph", "graph", "Change which plot comes first"),
        Key("a", "adopt", "adopt", "Adopt the rule, as tuned, for the campaign", "gm"),
        Key("e", "export", "csv", "Export a table as CSV"),
        Key("s", "solo", "solo", "Plot the selected rule alone, or with the others"),
        Key("enter", "type", "type", "Type the question and the rule's constants"),
        Key("i", "explain", "about", "Show every rule's answer, and what the lab assumes"),
        Key("escape", "reset", "reset", "Go back to the campaign's constants"),
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings("lab", KEYS)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        ruleset = desk.view.campaign.ruleset
        self.tuning = Tuning(ruleset)
        self.comparison: Comparison | None = None
        #: What `comparison`, or else `_refusal`, was worked out from.
        self._answered: Tuning | None = None
        self._refusal = ""
        self._working = self._solo = False
        self._fields: list[Field] = []
        self._rules = Rows(self._rule_row, id="rules")
        self._rules.cursor = (
            _RULES.index(ruleset.advancement) if ruleset.advancement in RULES else 0
        )
        self._constants = Rows(self._field_row, id="constants")
        self._rules.when_moved = self._constants.when_moved = self._show
        self._answer = Lines(self._draw_answer, id="answer", classes="panel padded")
        self._about = Lines(self._draw_about, id="about", classes="panel padded behind")
        self._plots: list[tuple[str, Plot]] = [
            ("Growth", drawn.growth_plot),
            ("Chance of a gain", drawn.chance_plot),
        ]
        self._panels = [
            Lines(partial(self._draw_plot, 0), id="plot", classes="panel padded"),
            Lines(partial(self._draw_plot, 1), classes="panel padded behind"),
        ]
        self._coarse = Rows(lambda at, width: [])

    @property
    def _has_rules(self) -> bool:
        return bool(self.tuning.ruleset.rules.scale)

    def compose(self) -> ComposeResult:
        if self._has_rules:
            controls = Layout(self._rules, self._constants, self._about, id="controls")
            yield Layout(controls, Layout(self._answer, *self._panels), classes="side-by-side")
        else:
            yield self._coarse

    @property
    def main(self) -> Widget:
        return self._rules if self._has_rules else self._coarse

    @property
    def rule(self) -> str:
        return _RULES[self._rules.cursor]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._has_rules and super().check_action(action, parameters)

    def redraw(self) -> None:
        ruleset = self.desk.view.campaign.ruleset
        if not self._has_rules:
            self._coarse.entitle("Advancement lab")
            self._coarse.when_empty = ruleset.rules.title + with_keys(
                self.desk,
                "'s ranks are too coarse for advancement by use, so there are no rules to compare."
                " Its skills rise by advances: the GM awards them with {party.award} on the Party"
                " page, and {sheet.train} on a sheet spends them.",
            )
        elif self._answered is None or ruleset != self.tuning.ruleset:
            self.tune(self.tuning.under(ruleset))

    def tune(self, tuning: Tuning) -> None:
        self.tuning = tuning
        if not self._working:
            self._working = True
            self.run_worker(self._work_out(), group="lab")
        self._show()

    async def _work_out(self) -> None:
        """One thread at a time, always on the latest request, however fast a key repeats."""
        while self._answered is not (asked := self.tuning):
            try:
                self.comparison, self._refusal = await asyncio.to_thread(asked.compare), ""
            except Refused as refusal:
                advice = with_keys(self.desk, "Press {lab.reset} to reset the constants.")
                self.comparison, self._refusal = None, f"{refusal} {advice}"
            self._answered, self._working = asked, asked is not self.tuning
            self._show()
        self._working = False

    def _show(self) -> None:
        rules, values = self.tuning.ruleset.rules, self.tuning.values
        self._rules.show(len(_RULES))
        in_use = "● in use" * (self.tuning.ruleset.advancement in RULES)
        self._rules.entitle(f"Checks from {values['from']} to {values['to']}", in_use)
        kept = self._fields[self._constants.cursor].key if self._fields else ""
        self._fields = self.tuning.fields_of(self.rule)
        keys = [field.key for field in self._fields]
        self._constants.show(len(keys), keys.index(kept) if kept in keys else _FIRST_CONSTANT)
        self._entitle_constants()
        question = drawn.question_text(self.comparison, rules.value_name) if self.comparison else ""
        method = drawn.forecast_of(self.comparison, self.rule).method if self.comparison else ""
        self._answer.entitle(question, "working…" if self._working else method)
        self._answer.redraw()
        self._about.entitle(f"About {RULES[self.rule].title}")
        self._about.redraw()
        for panel, (title, _) in zip(self._panels, self._plots, strict=True):
            others = "alone" if self._solo else "among the rules"
            panel.entitle(f"{title}: {RULES[self.rule].title} {others}")
            panel.redraw()

    def _entitle_constants(self) -> None:
        field = self._fields[self._constants.cursor]
        was = f"was {field.default}" if field.key in self.tuning.changed else field.label
        self._constants.entitle(f"Tune {RULES[self.rule].title}", was)

    def _rule_row(self, at: int, width: int) -> Line:
        return drawn.rule_row(_RULES[at], self.tuning.ruleset.advancement, self.comparison, width)

    def _field_row(self, at: int, width: int) -> Line:
        field = self._fields[at]
        return drawn.field_row(field, self.tuning.values[field.key], width)

    def _draw_answer(self, width: int, height: int) -> Sequence[Line]:
        if self.comparison is None:
            waiting = line("Working out the odds of every rule…", "dim")
            return wrapped(line(self._refusal, "bad") if self._refusal else waiting, width)
        answer = drawn.forecast_of(self.comparison, self.rule).answer
        return wrapped(line(f"{answer.capitalize()}.", "bold"), width)

    def _draw_about(self, width: int, height: int) -> Sequence[Line]:
        assumed = drawn.assumption_lines(self.comparison, width) if self.comparison else []
        return [*wrapped(line(RULES[self.rule].blurb), width), [], *assumed]

    def _draw_plot(self, place: int, width: int, height: int) -> Sequence[Line]:
        if self.comparison is None:
            return []
        forecasts = self.comparison.forecasts
        shown = [each for each in forecasts if each.rule == self.rule or not self._solo]
        value_name = self.tuning.ruleset.rules.value_name
        return self._plots[place][1](shown, self.rule, value_name, width, height)

    def on_rows_chosen(self) -> None:
        self.action_type()

    def _step(self, steps: int) -> None:
        try:
            self.tune(self.tuning.stepped(self._fields[self._constants.cursor].key, steps))
        except Refused as refusal:
            self.app.clear_notifications()  # a held key would pile them up
            self.desk.warn(refusal)

    def action_lower(self) -> None:
        self._step(-1)

    def action_raise(self) -> None:
        self._step(1)

    def action_cross(self) -> None:
        self.screen.set_focus(self._constants if self._rules.has_focus else self._rules)

    def action_graph(self) -> None:
        self._plots.reverse()
        self._show()

    def action_solo(self) -> None:
        self._solo = not self._solo
        self._show()

    def action_reset(self) -> None:
        self.tune(Tuning(self.tuning.ruleset))

    def action_type(self) -> None:
        self.desk.open("lab:type_values", self)

    def action_adopt(self) -> None:
        self.desk.open("lab:adopt", self.tuning, self.rule)

    def action_export(self) -> None:
        self.desk.open("lab:export_table", self.tuning)

    def action_explain(self) -> None:
        self.desk.open("lab:explain", self.tuning)
