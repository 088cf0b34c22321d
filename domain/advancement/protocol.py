"""The one protocol behind which every rule of advancement by use stands."""

from typing import NamedTuple, Protocol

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
