"""The advancement lab's comparison as plots and words."""

from collections.abc import Sequence
from math import log
from string import ascii_uppercase

from domain.advancement.lab import Comparison, Forecast
from domain.advancement.registry import RULES
from domain.fields import Field
from tui.render.lines import Line, fitted, line, table, wrapped
from tui.render.plot import Axis, Curve, curve_plot, percent_label

_PLACES = {rule: at for at, rule in enumerate(RULES)}
#: From this width on, a row has room for a rule's spread, or a field's label.
ROOMY = 44
#: The least stretch of values that the plot of chances shows.
_USUAL_SPAN = 100


def _style(rule: str) -> str:
    return f"series-{_PLACES[rule]}"


def _letter(rule: str) -> str:
    return ascii_uppercase[_PLACES[rule]]


def rule_name(rule: str, in_use: str) -> Line:
    """With the letter and the colour of its curves."""
    return [
        (f"{_letter(rule)} ", f"{_style(rule)} bold"),
        (RULES[rule].title, ""),
        (" ●" * (rule == in_use), "good"),
    ]


def field_row(field: Field, text: str, width: int) -> Line:
    """A star marks a value that is not the campaign's."""
    name = field.label if width >= ROOMY else field.key
    value = line(f" {text}", "bold") if text == field.default else line(f"*{text}", "bold accent")
    return [*fitted(line(name), max(width - len(text) - 1, 1)), *value]


def rule_row(rule: str, in_use: str, comparison: Comparison | None, width: int) -> Line:
    """The mean of the checks that the rule takes, and where there is room their spread."""
    name = rule_name(rule, in_use)
    if comparison is None:
        return name
    journey = forecast_of(comparison, rule).journey
    mean = line(_briefly(journey.mean), "bold") if journey else line("never", "dim")
    if width < ROOMY:
        return [*fitted(name, max(width - 7, 1)), *fitted(mean, 7, right=True)]
    return [
        *fitted(name, 18),
        *fitted(mean, 7, right=True),
        ("  ", ""),
        *_whiskers(comparison, rule, width - 27),
    ]


def _briefly(checks: float) -> str:
    return f"{checks:,.0f}" if checks < 999_999.5 else f"{checks:.1e}".replace("e+0", "e")


def _whiskers(comparison: Comparison, rule: str, width: int) -> Line:
    """On a scale of ratios, since one rule can take a hundred times as long as another."""
    spreads = {each.rule: each.journey.spread for each in comparison.forecasts if each.journey}
    if rule not in spreads:
        return []
    least = min(each.low for each in spreads.values())
    span = log(max(each.high for each in spreads.values()) / least) or 1
    low, median, high = (round(log(each / least) / span * (width - 1)) for each in spreads[rule])
    drawn = f"{'━' * (median - low)}◆{'━' * (high - median)}"
    return [("·" * low, "dim"), (drawn, _style(rule))]


def forecast_of(comparison: Comparison, rule: str) -> Forecast:
    return next(each for each in comparison.forecasts if each.rule == rule)


def question_text(comparison: Comparison, value_name: str) -> str:
    question = comparison.question
    return f"How many checks from {value_name} {question.start} to {question.goal}?"


def summary_lines(comparison: Comparison, in_use: str) -> list[Line]:
    rows = [[line(title, "dim") for title in ("Rule", "Mean", "Median", "8 times in 10", "Method")]]
    for forecast in comparison.forecasts:
        cells = ["never", "", f"stops at {forecast.stops_at}"]
        if forecast.journey:
            mean, _, (low, median, high) = forecast.journey
            cells = [f"{mean:,.0f}", f"{median:,}", f"{low:,} to {high:,}"]
        name = rule_name(forecast.rule, in_use)
        rows.append([name, *map(line, cells), line(forecast.method, "dim")])
    return table(rows, right=(1, 2, 3))


def _chosen_last(forecasts: Sequence[Forecast], chosen: str) -> list[Forecast]:
    return sorted(forecasts, key=lambda each: each.rule == chosen)


def _curve(rule: str, points: Sequence[tuple[float, float]], chosen: str) -> Curve:
    """Beside a chosen rule, the others are dotted."""
    return Curve(points, _style(rule), _letter(rule), spacing=1 if chosen in ("", rule) else 2)


def _levels_off(chances: Sequence[float]) -> int:
    """A little past the value from which the chance hardly changes: a flat tail only takes room."""
    slight = max(chances) / 25
    moving = (at for at, each in enumerate(chances) if abs(each - chances[-1]) > slight)
    return min(max([_USUAL_SPAN, *moving]) + 20, len(chances))


def _cut_at(curve: Curve, top: float) -> Curve:
    """A rising curve, as far as where it leaves the plot."""
    inside = [point for point in curve.points if point[1] <= top]
    leaving = [(checks, top) for checks, _ in curve.points[len(inside) :][:1]]
    return curve._replace(points=[*inside, *leaving])


def chance_plot(
    forecasts: Sequence[Forecast], chosen: str, value_name: str, width: int, height: int
) -> list[Line]:
    end = max(_levels_off(each.gain_chances) for each in forecasts)
    curves = [
        _curve(each.rule, [(at, 100 * p) for at, p in enumerate(each.gain_chances[:end])], chosen)
        for each in _chosen_last(forecasts, chosen)
    ]
    top = max(100 * max(each.gain_chances) for each in forecasts)
    x = Axis(value_name, 0, end)
    y = Axis("chance of a gain per check", 0, top, percent_label, 0.01)
    return curve_plot(curves, x, y, width, height)


def growth_plot(
    forecasts: Sequence[Forecast], chosen: str, value_name: str, width: int, height: int
) -> list[Line]:
    """Each rule's median, and the chosen rule's 10th and 90th percentiles.

    The chosen rule has at least half of the height, and faster ones run off the top.
    """
    curves: list[Curve] = []
    for forecast in _chosen_last(forecasts, chosen):
        low, median, high = (
            [(checks, spread[place]) for checks, spread in forecast.growth.items()]
            for place in range(3)
        )
        if forecast.rule == chosen:
            curves += (Curve(edge, _style(chosen)) for edge in (low, high))
        curves.append(_curve(forecast.rule, median, chosen))
    values = [value for curve in curves for _, value in curve.points]
    start, top = min(values), max(values)
    if chosen:
        gained = max(value for curve in curves[-3:] for _, value in curve.points) - start
        top = min(top, start + max(2 * gained, 30))
    x = Axis("checks made", 0, max(forecasts[0].growth))
    y = Axis(f"{value_name}, median{' and 10–90%' * bool(chosen)}", start, top)
    return curve_plot([_cut_at(each, top) for each in curves], x, y, width, height)


def assumption_lines(comparison: Comparison, width: int) -> list[Line]:
    return wrapped(line(" ".join(comparison.assumptions), "dim"), width)
