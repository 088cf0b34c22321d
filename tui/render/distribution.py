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
    mean = f"mean {float(odds.mean):z,.2f}".rstrip("0").rstrip(".")
    match odds.lowest, odds.highest:
        case None, None:
            return f"{mean}, with no limit either way"
        case None, highest:
            return f"{mean}, up to {highest} with no lower limit"
        case lowest, None:
            return f"{mean}, from {lowest} with no upper limit"
    return f"{mean}, from {odds.lowest} to {odds.highest}"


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
        return [(_label(odds, total, total), ways) for total, ways in weights.items()]
    tail = odds.denominator * _TAIL.numerator // _TAIL.denominator
    low, high = (_past_tail(items, tail) for items in (weights.items(), reversed(weights.items())))
    step = (high - low) // MOST_BARS + 1
    groups: dict[int, list[int]] = {}
    for total in weights:
        groups.setdefault((min(max(total, low), high) - low) // step, []).append(total)
    return [
        (_label(odds, each[0], each[-1]), sum(map(weights.__getitem__, each)))
        for each in groups.values()
    ]


def _label(odds: Distribution, first: int, last: int) -> str:
    """Where a tail was cut is no fact about the dice."""
    if first == next(iter(odds.weights)) != odds.lowest:
        return f"{last} or less"
    if last == next(reversed(odds.weights)) != odds.highest:
        return f"{first} or more"
    return str(first) if first == last else f"{first} to {last}"


def _past_tail(weights: Iterable[tuple[int, int]], tail: int) -> int:
    for total, ways in weights:
        tail -= ways
        if tail < 0:
            return total
    raise ValueError("the tail is the whole distribution")
