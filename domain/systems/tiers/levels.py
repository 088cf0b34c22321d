"""What each level of a skill costs, and what it adds to the Rating."""

import re
from typing import NamedTuple

from domain.arithmetic import Part
from domain.errors import Refused
from domain.text import excerpt

#: The game has no last level. Ours is where a sword has cost over 8,000 points.
MAX_LEVEL = 15
#: The last level before prices begin to double.
USUAL_TOP = 6
#: The first and last level of each tier, and what each of its levels adds.
_TIERS = ((1, 3, 5), (4, USUAL_TOP, 10), (USUAL_TOP + 1, MAX_LEVEL, 15))


class Cost(NamedTuple):
    opening: int
    #: The price of each of levels 1–3 and of each of levels 4–6; none for a level-0-only skill.
    tiers: tuple[int, ...] = ()

    def __str__(self) -> str:
        return "/".join(map(str, (self.opening, *(self.tiers or ("N",)))))

    @property
    def top(self) -> int:
        return MAX_LEVEL if self.tiers else 0

    def of_level(self, level: int) -> int:
        if level == 0:
            return self.opening
        lower, upper = self.tiers
        return lower if level <= 3 else upper << max(level - USUAL_TOP, 0)


def read_cost(text: str) -> Cost:
    plain = text.replace(" ", "").upper()
    if not re.fullmatch(r"\d{1,2}/(N|\d{1,2}/\d{1,2})", plain, re.ASCII):
        raise Refused(
            "cost is three numbers up to 99, as in 2/4/8, or 1/N for level 0 only,"
            f' not "{excerpt(text)}".'
        )
    opening, *tiers = map(int, plain.removesuffix("/N").split("/"))
    return Cost(opening, tuple(tiers))


def level_parts(level: int) -> tuple[Part, ...]:
    parts = []
    for first, last, bonus in _TIERS:
        if level >= first:
            reached = min(level, last)
            label = f"levels {first}–{reached}, {bonus} each" if level > first else f"level {first}"
            parts.append(Part(label, bonus * (reached - first + 1)))
    return tuple(parts)
