"""A line of the log. It keeps the numbers of its moment, so later edits never rewrite history."""

from typing import Any, Literal, NamedTuple

from domain.arithmetic import Part
from domain.frozen import frozen

#: `secret` is for the GM and the roller, `blind` hides the result from the roller too.
Audience = Literal["public", "secret", "blind", "gm"]

Kind = Literal[
    "roll",  # a check or plain dice
    "sheet",  # a character made, changed or trained
    "award",
    "growth",  # growth that waited for a hidden roll
    "tracker",
    "scene",  # conditions, calls, turns and the verdicts of group and opposed checks
    "talk",
    "note",
    "night",
    "setting",  # options, catalog and macros
    "member",
    "reveal",
    "undo",
]


@frozen(slots=True)
class Roll:
    """Dice that fell. A check also has a skill and an outcome; plain dice have an expression."""

    faces: tuple[int, ...] = ()
    #: The kind of die behind each face, such as `d6`.
    dice: tuple[str, ...] = ()
    total: int | None = None
    #: How the faces make the result, such as `15 vs 71`.
    working: str = ""
    typed: bool = False
    expression: str = ""
    #: The total of each repeat, where there are several.
    totals: tuple[int, ...] = ()
    skill: str = ""
    #: The skill's own value; with the modifiers it adds up to the target.
    value: int | None = None
    modifiers: tuple[Part, ...] = ()
    target: int | None = None
    chance: float | None = None
    outcome: str = ""
    success: bool | None = None
    margin: int | None = None
    untrained: bool = False
    #: The modifiers as they were typed, so that the check can be repeated.
    words: tuple[str, ...] = ()


class Growth(NamedTuple):
    """What a check did for a skill under the campaign's advancement rule."""

    text: str
    #: Each skill that rose, with its new value.
    gains: tuple[Part, ...] = ()
    faces: tuple[int, ...] = ()
    dice: tuple[str, ...] = ()


class Change(NamedTuple):
    """One value of the campaign, before and after, in stored form. `None` is absence."""

    path: tuple[str, ...]
    before: Any
    after: Any
    counter: bool = False


@frozen(slots=True)
class Entry:
    number: int
    kind: Kind
    #: Seconds since 1970. Only for show: order is by number.
    time: int
    text: str = ""
    #: The member who acted; empty for the GM at the host's own terminal.
    by: str = ""
    character: int = 0
    #: The character's name, and whether they were an NPC, at the time.
    name: str = ""
    npc: bool = False
    note: str = ""
    audience: Audience = "public"
    night: int = 0
    #: The first entry of the same action, where that is another.
    follows: int = 0
    roll: Roll | None = None
    growth: Growth | None = None
    #: The entries that this one undoes, reveals or sums up.
    refers: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def subject(self) -> str:
        """What the entry is about, without its result."""
        if self.kind == "roll" and self.roll:
            return self.roll.skill or self.roll.expression
        return self.text
