"""What a Prism sheet stores."""

from typing import NamedTuple

from attrs import Factory, evolve, field

from domain.character import COUNTER, Character
from domain.frozen import frozen


class Purchase(NamedTuple):
    """What was paid and what it bought. No later change of the rules alters either."""

    dp: int
    gain: int


@frozen
class Skill:
    category: str = ""
    training: int = 0
    #: By development period.
    purchases: dict[int, Purchase] = Factory(dict)
    #: The A/W and Misc columns, by cause.
    traits: dict[str, int] = Factory(dict)
    misc: dict[str, int] = Factory(dict)
    #: Catalog fields that hold for this character alone: all of them, for a skill of their own.
    own: dict[str, str] = Factory(dict)
    #: A quick skill has one of these two in place of its Base, Training and Stats.
    importance: int = 0
    assigned: int | None = None
    #: Whether Stats are added to a value that comes from importance.
    with_stats: bool = False

    @property
    def quick(self) -> bool:
        return bool(self.importance) or self.assigned is not None


@frozen
class Sheet:
    skills: dict[str, Skill] = Factory(dict)
    #: How many development periods there have been or are waiting. They are numbered from 1.
    periods: int = 0
    #: The DP left in each period that has any.
    left: dict[int, int] = field(factory=dict, metadata=COUNTER)
    #: All the DP ever given, spent or not.
    acquired: int = field(default=0, metadata=COUNTER)

    @property
    def period(self) -> int:
        """The open period; with nothing to spend, the one that the next award will open."""
        return min(self.left, default=self.periods + 1)

    @property
    def dp(self) -> int:
        return self.left.get(self.period, 0)


Adventurer = Character[Sheet]


def with_skill(character: Adventurer, name: str, skill: Skill) -> Adventurer:
    skills = {**character.sheet.skills, name: skill}
    return evolve(character, sheet=evolve(character.sheet, skills=skills))


def with_dp(character: Adventurer, dp: int) -> Adventurer:
    """With `dp` left in the open period. At 0 it closes."""
    sheet = character.sheet
    left = {period: each for period, each in {**sheet.left, sheet.period: dp}.items() if each}
    return evolve(character, sheet=evolve(sheet, left=left))
