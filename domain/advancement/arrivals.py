"""How many checks it takes a skill to reach each value above its own."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, zip_longest
from math import ceil, inf, log, log1p, sqrt
from random import Random
from typing import NamedTuple

from domain.advancement.trends import POINT, Trends

PERCENTILES = (0.1, 0.5, 0.9)
RUNS = 200
#: The most chances that an exact answer may multiply out: a few hundredths of a second's work.
_EXACT_WORK = 400_000
#: A tail of a distribution is dropped where its chances fall under this.
_NEGLIGIBLE = 1e-10
#: An influence halves with each window, so none outlasts this many.
_TREND_REACH = 64

#: The checks by which a value is reached, at each of `PERCENTILES`; `inf` if past the horizon.
Arrival = tuple[float, ...]


class Rung(NamedTuple):
    """The way from one value to the next: a run of steps, of which any may be the last."""

    #: That a check is a step.
    chance: float
    #: That the point takes exactly one step, exactly two…
    lengths: tuple[float, ...]

    @property
    def steps(self) -> float:
        return sum(steps * chance for steps, chance in enumerate(self.lengths, 1))

    @property
    def mean(self) -> float:
        return self.steps / self.chance

    @property
    def variance(self) -> float:
        mean_steps = self.steps
        of_steps = sum((n - mean_steps) ** 2 * each for n, each in enumerate(self.lengths, 1))
        return (mean_steps * (1 - self.chance) + of_steps) / self.chance**2


class Climb(NamedTuple):
    """When the first point comes, the second… as far as was asked or is possible."""

    arrivals: Sequence[Arrival]
    simulated: bool = False


def lengths_of(finishes: Sequence[float]) -> tuple[float, ...]:
    """From the chance that each step is the last once it is reached, the chance that it is."""
    reached = accumulate(finishes, lambda left, finish: left * (1 - finish), initial=1.0)
    return tuple(left * finish for left, finish in zip(reached, finishes, strict=False))


def climb(rungs: Sequence[Rung], points: int, checks: int, seed: int) -> Climb:
    """Follow a skill up `rungs`, until it has both gained `points` and been checked `checks` times.

    By Cantelli's inequality, the 10th and 90th percentiles are within three deviations of the mean.
    """
    mean = variance = work = 0.0
    horizons: list[int] = []
    for gained, rung in enumerate(rungs, 1):
        mean, variance = mean + rung.mean, variance + rung.variance
        deviation = sqrt(variance)
        if gained > points and mean - 3 * deviation > checks:
            break
        if gained == points:
            horizons = [max(checks, ceil(mean + 3 * deviation))] * points
        else:
            horizons.append(checks)
        width = 10 * deviation if gained <= points else min(10 * deviation, checks)
        work += len(rung.lengths) * width
    rungs = rungs[: len(horizons)]
    if work > _EXACT_WORK:
        return Climb(_simulated(rungs, Random(seed)), simulated=True)
    return Climb(list(_exact(rungs, horizons)))


def _exact(rungs: Sequence[Rung], horizons: Sequence[int]) -> Iterator[Arrival]:
    # `chances[n]` is that of arriving at exactly check `first + n`.
    first, chances = 0, [1.0]
    for rung, horizon in zip(rungs, horizons, strict=True):
        first += 1
        chances = _after_rung(chances, rung, horizon + 1 - first)
        by_then = list(accumulate(chances))
        places = [bisect_left(by_then, share - 1e-7) for share in PERCENTILES]
        yield tuple(first + place if place < len(chances) else inf for place in places)
        too_early = bisect_left(by_then, _NEGLIGIBLE)
        first, chances = first + too_early, chances[too_early:]


def _after_rung(before: list[float], rung: Rung, most: int) -> list[float]:
    """The first `most` chances of arriving one value higher, starting one check later.

    Horner's scheme over the steps: those who need the most set out first, and the rest join in.
    """
    step, wait = rung.chance, 1 - rung.chance
    after: list[float] = []
    for length in reversed(rung.lengths):
        pairs = zip_longest(before, (0.0, *after), fillvalue=0.0)
        last = 0.0
        after = [last := last * wait + (new * length + old) * step for new, old in pairs]
        while len(after) < most and (last := last * wait) > _NEGLIGIBLE * step:
            after.append(last)
        del after[max(most, 0) :]
    while after and after[-1] < _NEGLIGIBLE * step:
        after.pop()
    return after


def _simulated(rungs: Sequence[Rung], random: Random) -> list[Arrival]:
    totals = [0] * RUNS
    arrivals: list[Arrival] = []
    for rung in rungs:
        per_wait = 1 / log1p(-rung.chance) if rung.chance < 1 else 0.0
        lengths = random.choices(range(1, len(rung.lengths) + 1), rung.lengths, k=RUNS)
        for run, steps in enumerate(lengths):
            for _ in range(steps):
                totals[run] += 1 + int(log(1 - random.random()) * per_wait)
        ranked = sorted(totals)
        arrivals.append(tuple(ranked[ceil(share * RUNS) - 1] for share in PERCENTILES))
    return arrivals


def trend_arrivals(rule: Trends, share: int) -> Iterator[int]:
    """The uses that each point takes, where the skill has an even `share` percent of all checks."""

    def uses(windows: int) -> int:
        return windows * rule.window * share // 100

    windows = influence = 0
    for wanted in count(POINT, POINT):
        skip_to = wanted * 100 // (rule.rate * rule.window * share) - _TREND_REACH
        if skip_to > windows:
            windows, influence = skip_to, 0
        # Each use has added its rate in full, but for what the influence still holds.
        while uses(windows) * rule.rate - influence < wanted:
            windows += 1
            influence, _ = rule.settle(influence, uses(windows) - uses(windows - 1))
        yield uses(windows)
