"""The panel beside a sheet: how one skill's number is made, and what it is good for."""

from collections.abc import Sequence
from itertools import islice

from domain.character import Character
from domain.checks import plan_check
from domain.errors import Refused
from domain.view import View
from tui.render import sheets
from tui.render.lines import Line, line, name_cell, table, wrapped

_SMALL_PARTY = 8


class Explained:
    """Worked out once. Only the last rolls are found afresh, as only they change with each roll."""

    def __init__(
        self, view: View, character: Character, skill: str, modifiers: Sequence[str], width: int
    ) -> None:
        self._character, self._skill, self.width = character, skill, width
        self._remarks: list[Line] = []
        self._party: list[Line] = []
        is_stat = any(stat.key == skill for stat in view.rules.rollable_stats())
        if is_stat and view.rules.stat_modifiers:
            self._sum = _stat_lines(view, character, skill, modifiers, width)
            return
        try:
            check = plan_check(view.campaign, character, skill, modifiers)
        except Refused as refusal:
            self._sum = wrapped(line(str(refusal), "dim"), width)
            return
        parts = sheets.check_lines(view, character, check, width)
        self._sum = [piece for each in parts for piece in wrapped(each, width)]
        if not is_stat:
            remarks = view.rules.explain(character, check.skill).remarks
            self._remarks = [
                piece for each in remarks for piece in wrapped(line(each, "dim"), width)
            ]
            self._party = _party_lines(view, skill, modifiers, width)

    def lines(self, view: View, height: int) -> list[Line]:
        lines = [*self._sum, *self._last_rolls(view), [], *self._remarks]
        if len(self._party) > 1 and len(lines) + len(self._party) + 2 <= height:
            return [*lines, [], line("In the party", "dim"), *self._party]
        return lines if len(lines) <= height else [each for each in lines if each]

    def _last_rolls(self, view: View) -> list[Line]:
        entries = view.rolls_of(self._character, sheets.LATELY)
        rolls = (each.roll for each in entries if each.roll)
        names = (each.outcome for each in rolls if each.skill == self._skill and each.outcome)
        last = [view.rules.outcome(name) for name in islice(names, max(self.width - 10, 0) // 2)]
        signs = [(f" {each.sign}", each.tone) for each in reversed(last)]
        return [[("Last rolls", "dim"), *signs]] if signs else []


def _stat_lines(
    view: View, character: Character, stat: str, modifiers: Sequence[str], width: int
) -> list[Line]:
    """The target at each of the modifiers that a stat is rolled with."""
    rules = view.rules
    rows = [[line(title, "dim") for title in ("", rules.target_name, "Chance")]]
    for word in rules.stat_modifiers:
        check = plan_check(view.campaign, character, stat, (word, *modifiers))
        chance = sheets.chance_line(rules, check, min(max(width - 18, 0), 20))
        rows.append([line(word), line(str(check.target), "bold"), chance])
    return [line(f"{stat} {rules.stat(character, stat)}", "bold"), *table(rows, right=(1,))]


def _party_lines(view: View, skill: str, modifiers: Sequence[str], width: int) -> list[Line]:
    """Who in the party would do best at this, best first. A large party has the grid instead."""
    party = view.campaign.party
    if len(party) > _SMALL_PARTY:
        return []
    checks = ((each.name, sheets.row_check(view, each, skill, modifiers)) for each in party)
    able = [(name, check) for name, check in checks if check]
    return [
        [
            *name_cell(f"  {name}", width - 16, "dim" if check.untrained else ""),
            *sheets.chance_line(view.rules, check),
        ]
        for name, check in sorted(able, key=lambda each: -each[1].target)
    ]
