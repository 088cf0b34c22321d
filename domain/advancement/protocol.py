"""The one protocol behind which every rule of advancement by use stands."""

from typing import NamedTuple, Protocol

from attrs import evolve

from domain.advancement.bands import Band
from domain.character import Progress
from domain.dice.source import Dice


class Use(NamedTuple):
    """A check that was made."""

    skill: str
    #: The skill's value, earned points included and modifiers not.
    value: int
    success: bool
    margin: int


class Advance(NamedTuple):
    progress: Progress
    #: What happened, such as `pip 3 of 6`; empty where nothing worth saying did.
    text: str = ""


class Rule(Protocol):
    def after(self, progress: Progress, use: Use, dice: Dice) -> Advance:
        """Gains go into `progress.earned`. No table of counts keeps a zero."""

    def meter(self, progress: Progress, skill: str, value: int) -> str:
        """How near the next gain is, in a few cells for the sheet: `●●●●○○` or `52%`."""


class Steps(NamedTuple):
    """The way from one value to the next, as the lab needs it to work out exact odds."""

    #: A check whose margin is in the band is a step with this chance.
    band: Band
    chance: float
    #: The chance that the first step makes the point, then the second… The last is 1.
    finishes: tuple[float, ...]


class StepRule(Rule, Protocol):
    """A rule under which each point is earned afresh, whatever came before it."""

    def steps(self, value: int) -> Steps: ...


def with_point(progress: Progress, skill: str) -> Progress:
    return evolve(progress, earned={**progress.earned, skill: progress.earned.get(skill, 0) + 1})
