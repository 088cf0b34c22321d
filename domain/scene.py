"""What is going on at the table just now."""

from typing import NamedTuple

from attrs import Factory

from domain.character import Condition
from domain.entry import Audience
from domain.frozen import frozen


class Turn(NamedTuple):
    """A place in the turn order, and the roll that earned it, in words."""

    character: int
    score: str = ""
    #: What the order is sorted by, highest first: an outcome and a margin, or a total.
    rank: tuple[int, ...] = ()


@frozen
class Call:
    """The GM's call for a roll."""

    #: The log entry that made the call.
    number: int
    skill: str
    characters: tuple[int, ...]
    modifiers: tuple[str, ...] = ()
    audience: Audience = "public"
    note: str = ""
    #: For each character who has answered, the log entry of the roll.
    answers: dict[int, int] = Factory(dict)


@frozen
class Scene:
    conditions: dict[str, Condition] = Factory(dict)
    order: tuple[Turn, ...] = ()
    round: int = 0
    #: The character whose turn it is.
    turn: int = 0
    #: What the order was rolled on, as typed, so that a latecomer can roll the same.
    initiative: str = ""
    call: Call | None = None
