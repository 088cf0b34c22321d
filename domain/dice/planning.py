"""Price each step of an odds calculation before any of it is done."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from domain.dice import counting
from domain.dice.counting import Run, Weights
from domain.dice.limits import Bounds, combined
from domain.dice.tree import OPERATIONS
from domain.errors import Refused

# Prices are rough nanoseconds, so this is about a second.
_MAX_WORK = 1_000_000_000
# Far more than a step's overhead, which keeps planning itself brief.
_STEP_WORK = 100_000
# Python will not print an integer much longer than this.
_MAX_BITS = 14_000


class Planned(NamedTuple):
    """What is known of a step's weights beforehand."""

    step: int
    bounds: Bounds
    most_totals: int
    denominator: int


class Plan:
    """Steps to be run later. Adding one that takes the work past the limit is refused."""

    def __init__(self) -> None:
        self._steps: list[tuple[Callable[..., Weights], Sequence[Planned]]] = []
        self._work = 0

    def constant(self, total: int, ways: int = 1) -> Planned:
        return self._add(lambda: {total: ways}, (), (total, total), 1, ways, work=0)

    def dice(self, die: Sequence[Run], count: int, kept: range) -> Planned:
        """The sum of the `kept` ranks among `count` dice."""
        ways = counting.ways_of(die) ** count
        if not kept:
            return self.constant(0, ways)
        low, high = counting.ends_of(die)
        totals = len(kept) * (high - low) + 1
        digits = _digits(ways)
        if len(kept) == count:
            compute = partial(counting.summed, die, count)
            work = totals * (3 * len(die) + 2) * (150 + 6 * digits)
        else:
            compute = partial(counting.ranked, die, count, kept)
            depth = min(kept.stop, count - kept.start)
            faces = sum(len(run.scores) for run in die)
            # A face's ways to fall on several dice are a multiplier of about this length.
            factor = 1 + depth * (count * max(run.weight for run in die)).bit_length() // 120
            packed = totals * digits
            dealing = depth * (depth - 1) // 2 * (600 + (packed + 4 * digits) * (2 + factor) // 2)
            filling = depth * (1500 + packed * (5 + digits // 2) + 2 * digits**2)
            work = faces * (dealing + filling) + 400 * totals
        return self._add(compute, (), (len(kept) * low, len(kept) * high), totals, ways, work)

    def operation(self, left: Planned, symbol: str, right: Planned) -> Planned:
        pairs = left.most_totals * right.most_totals
        return self._add(
            partial(counting.paired, OPERATIONS[symbol]),
            (left, right),
            combined(left.bounds, symbol, right.bounds),
            pairs,
            left.denominator * right.denominator,
            pairs * _product_work(left.denominator, right.denominator),
        )

    def mixture(self, cases: Sequence[tuple[int, Planned]], denominator: int) -> Planned:
        """One of several cases, each with the number of ways that it arises."""
        factors, parts = zip(*cases, strict=True)
        return self._add(
            partial(counting.mixed, factors),
            parts,
            (min(part.bounds[0] for part in parts), max(part.bounds[1] for part in parts)),
            sum(part.most_totals for part in parts),
            denominator,
            sum(part.most_totals * _product_work(ways, part.denominator) for ways, part in cases),
        )

    def run(self, goal: Planned) -> Weights:
        # Whoever asks for odds goes on to divide each weight by the denominator.
        digits = _digits(goal.denominator)
        self.charge(goal.most_totals * (3000 + 200 * digits + 2 * digits**2), goal.denominator)
        results: list[Weights] = []
        for compute, inputs in self._steps:
            results.append(compute(*(results[planned.step] for planned in inputs)))
        return results[goal.step]

    def charge(self, work: int, denominator: int) -> None:
        """Count one step's work, on numbers up to `denominator`, against the limit."""
        self._work += _STEP_WORK + work
        if self._work > _MAX_WORK or denominator.bit_length() > _MAX_BITS:
            raise Refused("These odds are too large to compute. Try fewer or smaller dice.")

    def _add(
        self,
        compute: Callable[..., Weights],
        inputs: Sequence[Planned],
        bounds: Bounds,
        most_totals: int,
        denominator: int,
        work: int,
    ) -> Planned:
        self.charge(work, denominator)
        self._steps.append((compute, inputs))
        most_totals = min(most_totals, bounds[1] - bounds[0] + 1)
        return Planned(len(self._steps) - 1, bounds, most_totals, denominator)


def _digits(number: int) -> int:
    """The number's length in the 30-bit digits that Python computes with."""
    return number.bit_length() // 30 + 1


def _product_work(left: int, right: int) -> int:
    return 250 + 2 * (_digits(left) + 1) * (_digits(right) + 1)
