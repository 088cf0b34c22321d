"""The advancement lab: what each rule would do to a skill, worked out before anyone plays it."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from math import sqrt
from typing import NamedTuple

from domain.advancement.arrivals import RUNS, Climb, Rung, climb, lengths_of, trend_arrivals
from domain.advancement.bands import EVERY_CHECK, Band
from domain.advancement.protocol import StepRule
from domain.advancement.registry import RULES, option_fields, rule_for
from domain.advancement.trends import POINT, Trends
from domain.errors import Refused
from domain.fields import Field, Values, stored_values
from domain.names import resolve
from domain.systems.protocol import System

#: How far the lab follows a skill in a system that has no ceiling.
HIGHEST_VALUE = 200
MOST_CHECKS = 5000
#: The points of a growth curve, besides its start.
CURVE_POINTS = 100


class Question(NamedTuple):
    start: int
    goal: int
    #: How far the growth curves run.
    checks: int
    #: For `trends`: the percentage of the character's checks that are of this skill.
    share: int
    seed: int


class Spread(NamedTuple):
    """The 10th, 50th and 90th percentiles."""

    low: int
    median: int
    high: int


class Journey(NamedTuple):
    """The checks that it takes from the start to the goal."""

    mean: float
    deviation: float
    spread: Spread


class Forecast(NamedTuple):
    rule: str
    title: str
    #: Points gained per check in the long run, by skill value from 0.
    gain_chances: tuple[float, ...]
    #: The skill's value, by checks made.
    growth: Mapping[int, Spread]
    #: None where the goal is never reached.
    journey: Journey | None
    #: The value past which the skill cannot grow, where it meets one.
    stops_at: int | None
    #: The seed, where the percentiles are simulated. Chances, means and deviations never are.
    seed: int | None = None

    @property
    def method(self) -> str:
        return "exact" if self.seed is None else f"simulated ({RUNS} runs, seed {self.seed})"

    @property
    def answer(self) -> str:
        """How many checks, in words."""
        if self.journey is None:
            return f"never: it stops at {self.stops_at}"
        mean, _, (low, _, high) = self.journey
        if low == high:
            return f"{mean:,.0f} checks"
        return f"{mean:,.0f} checks on average, {low:,} to {high:,} eight times in ten"


class Comparison(NamedTuple):
    question: Question
    forecasts: tuple[Forecast, ...]
    assumptions: tuple[str, ...]


def highest_value(system: System) -> int:
    return system.ceiling or HIGHEST_VALUE


def lab_fields(system: System, options: Mapping[str, str]) -> tuple[Field, ...]:
    """The question, then the constants of every rule as they stand in a campaign's `options`."""
    constants = {field.key: field for rule in RULES for field in option_fields(rule, system)}
    present = stored_values(constants.values(), options)
    groups = list(dict.fromkeys(field.group for field in constants.values()))
    grouped = sorted(constants.values(), key=lambda field: groups.index(field.group))
    top = highest_value(system)
    question = (
        Field("from", "Starting value", "number", "30", 0, top - 1),
        Field("to", "Goal", "number", "60", 1, top),
        Field("checks", "Checks to plot", "number", "500", 1, MOST_CHECKS),
        Field("share", "Percent of all checks, for trends", "number", "25", 1, 100),
        Field("seed", "Seed", "number", "1", 0, 999_999),
    )
    return (
        *(field._replace(group="Question") for field in question),
        *(field._replace(default=present[field.key]) for field in grouped),
    )


def read_question(values: Values) -> Question:
    question = Question(*map(values.number, ("from", "to", "checks", "share", "seed")))
    if question.goal <= question.start:
        raise Refused(f"to ({question.goal}) must be over from ({question.start}).")
    return question


def compare(
    system: System,
    options: Mapping[str, str],
    typed: Mapping[str, str] | None = None,
    rules: Iterable[str] = RULES,
) -> Comparison:
    """The rules side by side. `typed` holds any of `lab_fields`, and overrides the `options`."""
    values = Values(lab_fields(system, options), typed or {})
    question = read_question(values)
    forecasts = []
    for rule_id in dict.fromkeys(resolve(text, RULES, "advancement rule") for text in rules):
        constants = tuple((field.key, values[field.key]) for field in RULES[rule_id].fields)
        forecasts.append(_forecast(system, rule_id, constants, question))
    assumptions = (
        f"One skill starts at {system.value_name} {question.start} with no pips,"
        " and is checked with no modifier and never trained.",
        "Only the checks of that skill are counted.",
        f"Under trends, it has an even {question.share}% of the character's checks.",
        f"Values are followed up to {highest_value(system)}.",
        "A spread runs from the 10th to the 90th percentile.",
    )
    return Comparison(question, tuple(forecasts), assumptions)


@lru_cache(maxsize=64)
def _forecast(
    system: System, rule_id: str, constants: tuple[tuple[str, str], ...], question: Question
) -> Forecast:
    """Remembered, so that tuning a constant works out only the rules that have it."""
    rule = rule_for(rule_id, dict(constants), system)
    points, room = question.goal - question.start, highest_value(system) - question.start
    if isinstance(rule, Trends):
        chances = [rule.rate / POINT] * highest_value(system)
        uses = list(islice(trend_arrivals(rule, question.share), room)) if rule.rate else []
        reach, climbed = len(uses), Climb([(each, each, each) for each in uses])
        mean, variance = float(uses[points - 1]) if uses else 0.0, 0.0
    else:
        every_rung = [_rung(system, rule, value) for value in range(highest_value(system))]
        chances = [rung.chance / rung.steps for rung in every_rung]
        rungs = list(takewhile(lambda rung: rung.chance, every_rung[question.start :]))
        reach, needed = len(rungs), rungs[:points] if len(rungs) >= points else []
        climbed = climb(rungs, len(needed), question.checks, question.seed)
        mean, variance = sum(each.mean for each in needed), sum(each.variance for each in needed)
    journey = None
    if reach >= points:
        journey = Journey(mean, sqrt(variance), Spread(*map(int, climbed.arrivals[points - 1])))
    return Forecast(
        rule=rule_id,
        title=RULES[rule_id].title,
        gain_chances=tuple(chances),
        growth=_growth(climbed.arrivals, question),
        journey=journey,
        stops_at=question.start + reach if reach < room else system.ceiling,
        seed=question.seed if climbed.simulated else None,
    )


def _rung(system: System, rule: StepRule, value: int) -> Rung:
    band, chance, finishes = rule.steps(value)
    in_band = _in_band(system, min(value, system.highest_target or value), band)
    return Rung(in_band * chance, lengths_of(finishes))


@lru_cache(maxsize=8 * HIGHEST_VALUE)
def _in_band(system: System, target: int, band: Band) -> float:
    return 1.0 if band == EVERY_CHECK else min(system.margin_chance(target, *band), 1.0)


def _growth(arrivals: Sequence[Sequence[float]], question: Question) -> dict[int, Spread]:
    # The slowest tenth to arrive are the lowest tenth in value.
    slow_first = [[arrival[place] for arrival in arrivals] for place in (2, 1, 0)]
    moments = (question.checks * point // CURVE_POINTS for point in range(CURVE_POINTS + 1))
    return {
        checks: Spread(*(question.start + bisect_right(times, checks) for times in slow_first))
        for checks in moments
    }
