"""The odds of a dice expression, drawn as bars."""

from collections.abc import Iterable
from fractions import Fraction

from domain.arithmetic import percent
from domain.dice.odds import Distribution
from tui.render.lines import Line, line, table

MOST_BARS = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"
#: Totals in a tail less likely than this are gathered into the first or last bar.
_TAIL = Fraction(1, 2000)


def blocks(share: float, width: int) -> str:
    """A bar `share` of `width` cells long, to an eighth of a cell."""
    whole, part = divmod(round(share * width * 8), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def summary(odds: Distribution) -> str:
    highest = max(odds.weights) if odds.exact else "no limit"
    return f"mean {float(odds.mean):,.2f}".rstrip("0").rstrip(".") + (
        f", from {min(odds.weights)} to {highest}"
    )


def distribution_lines(odds: Distribution, width: int = 36) -> list[Line]:
    bins = _bins(odds)
    tallest = max(ways for _, ways in bins)
    rows = [[line("Total", "dim"), line("Chance", "dim"), line("At least", "dim"), []]]
    left = odds.denominator
    for label, ways in bins:
        rows.append(
            [
                line(label),
                line(percent(Fraction(ways, odds.denominator))),
                line(percent(Fraction(left, odds.denominator)), "dim"),
                line(blocks(ways / tallest, width), "accent"),
            ]
        )
        left -= ways
    return table(rows, right=(0, 1, 2))


def _bins(odds: Distribution) -> list[tuple[str, int]]:
    weights = odds.weights
    if len(weights) <= MOST_BARS:
        return [(str(total), ways) for total, ways in weights.items()]
    tail = odds.denominator * _TAIL.numerator // _TAIL.denominator
    low, high = (_past_tail(items, tail) for items in (weights.items(), reversed(weights.items())))
    step = (high - low) // MOST_BARS + 1
    groups: dict[int, list[int]] = {}
    for total in weights:
        groups.setdefault((min(max(total, low), high) - low) // step, []).append(total)
    return [
        (
            f"{each[0]} to {each[-1]}" if len(each) > 1 else str(each[0]),
            sum(map(weights.__getitem__, each)),
        )
        for each in groups.values()
    ]


def _past_tail(weights: Iterable[tuple[int, int]], tail: int) -> int:
    for total, ways in weights:
        tail -= ways
        if tail < 0:
            return total
    raise ValueError("the tail is the whole distribution")
