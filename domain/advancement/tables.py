"""The lab's results as plain tables, for a terminal or a spreadsheet."""

from collections.abc import Callable
from typing import NamedTuple

from domain.advancement.lab import Comparison, Spread

Cell = str | int | float


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def summary_table(comparison: Comparison) -> Table:
    """A row for each rule: the checks that it takes from the start to the goal."""
    question = comparison.question
    rows: list[tuple[Cell, ...]] = []
    for forecast in comparison.forecasts:
        checks: tuple[Cell, ...] = ("never", "", "", "", "")
        if journey := forecast.journey:
            checks = (round(journey.mean, 2), round(journey.deviation, 2), *journey.spread)
        rows.append((forecast.rule, question.start, question.goal, *checks, forecast.method))
    header = ("rule", "from", "to", "mean checks", "deviation", *Spread._fields, "method")
    return Table(header, rows)


def chance_table(comparison: Comparison) -> Table:
    """A row for each skill value, and a column for each rule: the chance of a gain per check."""
    by_value = zip(*(each.gain_chances for each in comparison.forecasts), strict=True)
    return Table(
        ("value", *(each.rule for each in comparison.forecasts)),
        [(value, *(round(each, 6) for each in row)) for value, row in enumerate(by_value)],
    )


def growth_table(comparison: Comparison) -> Table:
    """A row for each rule and number of checks: the skill's value by then."""
    return Table(
        ("rule", "checks", *Spread._fields, "method"),
        [
            (forecast.rule, checks, *spread, forecast.method)
            for forecast in comparison.forecasts
            for checks, spread in forecast.growth.items()
        ],
    )


TABLES: dict[str, Callable[[Comparison], Table]] = {
    "summary": summary_table,
    "chance": chance_table,
    "growth": growth_table,
}
