"""How often each face of a die came up, and whether a fair die would do the same."""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil, erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

from domain.arithmetic import percent
from domain.dice.source import Die
from domain.text import counted

#: Pearson's test wants every group of faces to expect at least this many rolls.
LEAST_EXPECTED = 5
#: With fewer groups, too much of the die is lumped together for the test to mean much.
FEWEST_GROUPS = 5
MOST_GROUPS = 100
SUSPICIOUS = 0.01


class Bar(NamedTuple):
    """The faces from `low` to `high`."""

    low: int
    high: int
    rolls: int
    expected: float


class Fairness(NamedTuple):
    """Pearson's chi-square test."""

    chi_square: float
    #: The groups of neighbouring faces that were compared; one more than the degrees of freedom.
    groups: int
    p_value: float

    @property
    def suspicious(self) -> bool:
        return self.p_value < SUSPICIOUS


class Histogram(NamedTuple):
    die: Die
    #: Real dice typed in, rather than generated ones.
    typed: bool
    #: By face, leaving out those that never came up.
    counts: Mapping[int, int]

    @property
    def rolls(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in self.counts.items()) / self.rolls

    @property
    def rolls_needed(self) -> int:
        """The fewest rolls that can be tested."""
        sides = len(self.die.faces)
        return ceil(LEAST_EXPECTED * sides / max(sides // FEWEST_GROUPS, 1))

    def bars(self, most: int = 20) -> list[Bar]:
        """A bar for each face, or for `most` groups of neighbours as even as can be."""
        sides, rolls, low = len(self.die.faces), self.rolls, self.die.low
        groups = min(sides, most)
        counts = [0] * groups
        for face, count in self.counts.items():
            counts[(face - low) * groups // sides] += count
        edges = pairwise(low + ceil(group * sides / groups) for group in range(groups + 1))
        return [
            Bar(first, beyond - 1, count, rolls * (beyond - first) / sides)
            for (first, beyond), count in zip(edges, counts, strict=True)
        ]

    def fairness(self) -> Fairness | None:
        """None where there are too few rolls to tell."""
        sides, rolls = len(self.die.faces), self.rolls
        if rolls < self.rolls_needed or sides == 1:
            return None
        faces_to_a_group = ceil(LEAST_EXPECTED * sides / rolls)
        bars = self.bars(min(sides // faces_to_a_group, MOST_GROUPS))
        chi_square = sum((bar.rolls - bar.expected) ** 2 / bar.expected for bar in bars)
        return Fairness(chi_square, len(bars), chi_square_tail(chi_square, len(bars) - 1))

    @property
    def verdict(self) -> str:
        if self.die.low == self.die.high:
            return "A die with one face cannot be biased."
        test = self.fairness()
        if test is None:
            return f"Too few to tell: {counted(self.rolls, 'roll')}, of {self.rolls_needed} needed."
        finding = "Suspicious" if test.suspicious else "No sign of bias"
        return f"{finding}: a fair die is at least this uneven {percent(test.p_value)} of the time."


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large. Whole degrees of freedom make a finite sum."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = (doubled / 2 for doubled in range(freedom - 2, -1, -2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(series + (erfc(sqrt(half)) if freedom % 2 else 0.0), 1.0)
