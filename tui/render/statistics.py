"""The topics of the statistics, each a list of findings."""

from collections.abc import Callable
from typing import NamedTuple

from domain.statistics.gathering import Statistics
from domain.view import View
from tui.render.findings import (
    FACE_COLUMNS,
    GROWTH_COLUMNS,
    OUTCOME_COLUMNS,
    Columns,
    Faces,
    Finding,
    Growth,
    Outcomes,
)
from tui.render.lines import Line, line, wrapped
from tui.render.plot import Axis, Curve, curve_plot, percent_label


def _night_name(view: View, number: int) -> str:
    night = view.campaign.nights.get(number)
    if not number:
        return "Between nights"
    return f"Night {number}: {night.title}" if night and night.title else f"Night {number}"


def overall(view: View, statistics: Statistics) -> list[Finding]:
    tally = statistics.overall()
    return [Outcomes(None, "All checks", tally, view.rules)] if tally.checks else []


def _characters(view: View, statistics: Statistics) -> list[Finding]:
    names, tallies = statistics.names, statistics.by_character()
    return [Outcomes(id, names[id], tally, view.rules) for id, tally in tallies.items()]


def _skills(view: View, statistics: Statistics) -> list[Finding]:
    tallies = statistics.by_skill()
    return [Outcomes(skill, skill, tally, view.rules) for skill, tally in tallies.items()]


def _nights(view: View, statistics: Statistics) -> list[Finding]:
    latest_first = reversed(statistics.by_night().items())
    return [Outcomes(at, _night_name(view, at), tally, view.rules) for at, tally in latest_first]


def _growth(view: View, statistics: Statistics) -> list[Finding]:
    names, last = statistics.names, statistics.last
    return [
        Growth((id, skill), f"{names[id]} · {skill}", course, last, view.rules)
        for (id, skill), course in statistics.growth().items()
    ]


def _dice(view: View, statistics: Statistics) -> list[Finding]:
    named = (
        (f"{each.die.name} {'typed' if each.typed else 'generated'}", each)
        for each in statistics.dice()
    )
    return [Faces(name, name, each) for name, each in named]


class Topic(NamedTuple):
    findings: Callable[[View, Statistics], list[Finding]]
    columns: Columns
    when_empty: str

    @property
    def is_of_outcomes(self) -> bool:
        return self.columns is OUTCOME_COLUMNS


_NO_CHECKS = "No checks yet. Roll a skill, and it is counted here."
_NO_GROWTH = "No growth yet. Roll a skill, and it is followed from then."
_NO_DICE = "No dice yet. Roll some, such as 2d6, and they are counted here."
TOPICS = {
    "characters": Topic(_characters, OUTCOME_COLUMNS, _NO_CHECKS),
    "skills": Topic(_skills, OUTCOME_COLUMNS, _NO_CHECKS),
    "nights": Topic(_nights, OUTCOME_COLUMNS, _NO_CHECKS),
    "growth": Topic(_growth, GROWTH_COLUMNS, _NO_GROWTH),
    "dice": Topic(_dice, FACE_COLUMNS, _NO_DICE),
}


def nightly_plot(statistics: Statistics, width: int, height: int) -> list[Line]:
    """Each game night's share of successes, beside what its odds predicted."""
    tallies = statistics.by_night().items()
    nights = {number: luck for number, tally in tallies if number and (luck := tally.luck())}
    if len(nights) < 2:
        advice = "This plot needs checks on two game nights. The GM begins one with `night start`."
        return wrapped(line(advice, "dim"), width)
    won = [(number, 100 * luck.successes / luck.checks) for number, luck in nights.items()]
    expected = [(number, 100 * luck.expected / luck.checks) for number, luck in nights.items()]
    shares = [share for _, share in (*won, *expected)]
    y = Axis("won (dotted: expected)", min(shares), max(shares), percent_label)
    x = Axis("game night", min(nights), max(nights))
    return curve_plot([Curve(expected, "dim", spacing=3), Curve(won)], x, y, width, height)
