"""`odds`: a roll weighed rather than made."""

from collections.abc import Iterator

from domain.arithmetic import percent
from domain.checks import plan_check
from domain.dice import notation
from domain.dice.odds import distribution
from domain.dice.spotting import starts_like_dice
from domain.errors import Refused
from domain.view import View
from tui.commands.rolls import read_any_roll
from tui.commands.subjects import DiceRoll, SkillRoll
from tui.commands.values import Reply, Request
from tui.render.distribution import distribution_lines, summary
from tui.render.lines import Line, joined, line
from tui.render.sheets import check_lines
from tui.session import NoCampaign

WIDTH = 46


def odds(request: Request) -> Reply:
    """The reply's first line is the answer in brief; the command bar shows it as one types."""
    try:
        wanted = read_any_roll(request.session, request.words)
    except NoCampaign:
        if not starts_like_dice(" ".join(request.words)):
            raise
        wanted = DiceRoll(None, " ".join(request.words))
    if isinstance(wanted, DiceRoll):
        return _expression_odds(wanted.expression)
    if isinstance(wanted, SkillRoll):
        return _check_odds(request.session.view, wanted)
    if dice := {each.dice for each in wanted.entrants if each.dice}:
        if len(dice) > 1:
            raise Refused("They would roll different dice; ask for the odds of one at a time.")
        return _expression_odds(dice.pop())
    from tui.commands.contests import contest_odds

    return contest_odds(request.session.view, wanted)


def _expression_odds(text: str) -> Reply:
    expression = notation.parse(text)
    found = distribution(expression)
    each = ", each time" if expression.repeats > 1 else ""

    def lines() -> Iterator[Line]:
        yield [(expression.text, "bold"), (f" · {summary(found)}{each}", "")]
        yield from distribution_lines(found)

    def records() -> Iterator[object]:
        chances = {str(total): ways / found.denominator for total, ways in found.weights.items()}
        yield {
            "expression": expression.text,
            "mean": float(found.mean),
            "distribution": chances,
            "lowest": found.lowest,
            "highest": found.highest,
            "exact": found.exact,
            "repeats": expression.repeats,
        }

    return Reply(lines(), records())


def _check_odds(view: View, wanted: SkillRoll) -> Reply:
    rules, character = view.rules, wanted.character
    check = plan_check(view.campaign, character, wanted.skill, wanted.modifiers)
    chance = rules.chance(check.target)
    brief = [
        line(character.name, "bold"),
        line(check.label + " (untrained)" * check.untrained),
        line(f"target {check.target}"),
        line(f"{percent(chance)} to succeed", "accent"),
    ]
    record = {
        "character": character.name,
        "skill": check.label,
        "value": check.value,
        "modifiers": [part._asdict() for part in check.modifiers],
        "target": check.target,
        "chance": float(chance),
        "fraction": str(chance),
        "outcomes": {way.name: float(each) for way, each in rules.odds(check.target).items()},
    }
    return Reply([joined(brief, " · "), [], *check_lines(view, character, check, WIDTH)], [record])
