"""A heap of checks: how they went, and how that compares with their odds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, erfc, floor, sqrt
from typing import NamedTuple

from domain.arithmetic import percent

#: Luck is exact up to this many checks. Past it the normal curve serves, and no chances are kept.
EXACT_CHECKS = 100
#: So many deviations from the mean take in every number of successes worth drawing.
_LIKELY_REACH = 3.5


class Luck(NamedTuple):
    """Successes against what the odds predicted, over the checks whose odds are known."""

    checks: int
    successes: int
    expected: float
    #: The chance of a surplus this large, or of a shortfall where it is one.
    rarity: float

    @property
    def surplus(self) -> float:
        return self.successes - self.expected

    @property
    def verdict(self) -> str:
        if self.rarity >= 0.1:
            return "as expected"
        return f"{'very ' * (self.rarity < 0.01)}{'lucky' if self.surplus > 0 else 'unlucky'}"

    @property
    def text(self) -> str:
        return (
            f"{self.successes:,} of {self.checks:,} succeeded, against {self.expected:,.1f}"
            " expected."
        )

    @property
    def rarity_text(self) -> str:
        way = "well" if self.surplus > 0 else "badly"
        return f"Fair dice do at least this {way} {percent(self.rarity)} of the time."


class Tally:
    __slots__ = ("_chances", "_expected", "_rated", "_squares", "_unrated", "_winning")

    def __init__(self, winning: frozenset[str]) -> None:
        """`winning` names the outcomes that are successes."""
        self._winning = winning
        # By outcome, the checks whose odds are known and those whose odds are not.
        self._rated: defaultdict[str, int] = defaultdict(int)
        self._unrated: defaultdict[str, int] = defaultdict(int)
        self._expected = self._squares = 0.0
        self._chances: list[float] = []

    def add(self, outcome: str, chance: float | None) -> None:
        if chance is None:
            self._unrated[outcome] += 1
            return
        self._rated[outcome] += 1
        self._expected += chance
        self._squares += chance * chance
        if len(self._chances) < EXACT_CHECKS:
            self._chances.append(chance)

    def include(self, other: "Tally") -> None:
        for mine, theirs in ((self._rated, other._rated), (self._unrated, other._unrated)):
            for outcome, count in theirs.items():
                mine[outcome] += count
        self._expected += other._expected
        self._squares += other._squares
        self._chances += other._chances[: EXACT_CHECKS - len(self._chances)]

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(self._rated) + Counter(self._unrated)

    @property
    def checks(self) -> int:
        return self.outcomes.total()

    @property
    def successes(self) -> int:
        return self._won(self.outcomes)

    def _won(self, outcomes: Mapping[str, int]) -> int:
        return sum(outcomes.get(name, 0) for name in self._winning)

    def luck(self) -> Luck | None:
        """None where no check's odds are known, as with an NPC's to a player."""
        checks, won = sum(self._rated.values()), self._won(self._rated)
        if not checks:
            return None
        surplus = won - self._expected
        if checks <= EXACT_CHECKS:
            chances = _successes(self._chances)
            rarity = sum(chances[won:] if surplus > 0 else chances[: won + 1])
        elif self._deviation:
            rarity = self._beyond(abs(surplus) - 0.5)
        else:
            rarity = 1.0
        return Luck(checks, won, self._expected, min(rarity, 1.0))

    def likely_successes(self) -> dict[int, float]:
        """The numbers of successes that fair dice might well have given, and their chances."""
        checks, mean = sum(self._rated.values()), self._expected
        if not self._deviation:
            return {round(mean): 1.0}
        reach = _LIKELY_REACH * self._deviation
        counts = range(max(floor(mean - reach), 0), min(ceil(mean + reach), checks) + 1)
        if checks <= EXACT_CHECKS:
            chances = _successes(self._chances)
            return {count: chances[count] for count in counts}
        return {n: self._beyond(n - mean - 0.5) - self._beyond(n - mean + 0.5) for n in counts}

    @property
    def _deviation(self) -> float:
        return sqrt(max(self._expected - self._squares, 0))

    def _beyond(self, surplus: float) -> float:
        """The normal curve's chance of a greater surplus."""
        return erfc(surplus / self._deviation / sqrt(2)) / 2


def _successes(chances: Sequence[float]) -> list[float]:
    """The chance of no success among checks with these chances, of one, of two…"""
    counts = [1.0]
    for chance in chances:
        pairs = zip((*counts, 0.0), (0.0, *counts), strict=True)
        counts = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return counts
