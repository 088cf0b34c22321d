"""Count the ways that dice can fall, in whole numbers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import comb
from typing import NamedTuple

# The number of ways to reach each total.
Weights = dict[int, int]


class Run(NamedTuple):
    """Neighbouring scores on a die, each of which comes up in `weight` ways."""

    scores: range
    weight: int


def ways_of(die: Sequence[Run]) -> int:
    return sum(len(scores) * weight for scores, weight in die)


def ends_of(die: Sequence[Run]) -> tuple[int, int]:
    return min(run.scores[0] for run in die), max(run.scores[-1] for run in die)


def summed(die: Sequence[Run], count: int) -> Weights:
    """The totals of `count` dice, in a few steps for each total however many dice there are.

    The weights are the coefficients of f = Pⁿ, where P is the die's polynomial. P is level along
    each run, so Q = (1 − x)P has two terms a run. Differentiating f = Qⁿ / (1 − x)ⁿ gives
    (1 − x)Q f′ = n((1 − x)Q′ + Q) f, which yields each coefficient from a few earlier ones.
    """
    low, high = ends_of(die)
    # f[k] is the sum, over these lags, of (fixed − k × slope) × f[k − lag], over k × slopes[0].
    slopes: Weights = defaultdict(int)
    fixed: Weights = defaultdict(int)
    for scores, weight in die:
        for power, term in ((scores.start - low, weight), (scores.stop - low, -weight)):
            slopes[power] += term
            slopes[power + 1] -= term
            fixed[power] += term * power * (count + 1)
            fixed[power + 1] += term * (count * (1 - power) - power - 1)
    lags = [(lag, fixed[lag], slope) for lag, slope in slopes.items() if lag]

    lowest = slopes[0]
    series = [lowest**count]
    for k in range(1, count * (high - low) + 1):
        total = 0
        for lag, constant, slope in lags:
            if lag <= k:
                total += (constant - k * slope) * series[k - lag]
        series.append(total // (k * lowest))
    return {total: ways for total, ways in enumerate(series, count * low) if ways}


def ranked(die: Sequence[Run], count: int, kept: range) -> Weights:
    """The totals of the `kept` ranks among `count` dice, whose runs go from the lowest face up.

    Faces are dealt out in order, starting from the end nearer the kept ranks. Once the last kept
    rank is filled, the other dice only multiply the ways. Each polynomial is packed into one
    integer, a coefficient every `width` bytes, so that adding and shifting it are single steps.
    """
    faces = [(score, weight) for scores, weight in die for score in scores]
    if count - kept.start < kept.stop:
        faces.reverse()
        kept = range(count - kept.stop, count - kept.start)
    low, high = ends_of(die)
    undealt = ways_of(die)
    width = (undealt**count).bit_length() // 8 + 1
    kept_among = [max(0, dealt - kept.start) for dealt in range(kept.stop + 1)]

    # by_dealt[n] holds the totals when n dice have a face; the last entry is the answer.
    by_dealt = [1] + [0] * kept.stop
    for score, weight in faces:
        shift = (score - low) * width * 8
        undealt -= weight
        rest = [undealt ** (count - dealt) for dealt in range(kept.stop)]
        for dealt in reversed(range(kept.stop)):
            if not (packed := by_dealt[dealt]):
                continue
            filling = (undealt + weight) ** (count - dealt) - rest[dealt]
            for now in range(dealt + 1, kept.stop):
                ways = comb(count - dealt, now - dealt) * weight ** (now - dealt)
                by_dealt[now] += packed * ways << shift * (kept_among[now] - kept_among[dealt])
                filling -= ways * rest[now]
            by_dealt[-1] += packed * filling << shift * (len(kept) - kept_among[dealt])

    data = by_dealt[-1].to_bytes((len(kept) * (high - low) + 1) * width, "little")
    series = (int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width))
    return {total: ways for total, ways in enumerate(series, len(kept) * low) if ways}


def paired(operation: Callable[[int, int], int], left: Weights, right: Weights) -> Weights:
    """The results of an operation on two independent totals."""
    results: Weights = defaultdict(int)
    for a, ways_to_a in left.items():
        for b, ways_to_b in right.items():
            results[operation(a, b)] += ways_to_a * ways_to_b
    return results


def mixed(factors: Sequence[int], *cases: Weights) -> Weights:
    """The totals over cases that exclude each other, each arising in `factor` ways."""
    results: Weights = defaultdict(int)
    for factor, case in zip(factors, cases, strict=True):
        for total, ways in case.items():
            results[total] += factor * ways
    return results
