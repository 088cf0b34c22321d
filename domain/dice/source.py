"""Where faces come from: a generator, or real dice typed in at the table."""

import re
from random import Random, SystemRandom
from typing import NamedTuple, Protocol

from domain.errors import Refused
from domain.text import excerpt


class Die(NamedTuple):
    """A fair die whose faces are the whole numbers from `low` to `high`."""

    name: str
    low: int
    high: int

    @property
    def faces(self) -> range:
        return range(self.low, self.high + 1)


def numbered(sides: int) -> Die:
    return Die(f"d{sides}", 1, sides)


D10 = numbered(10)
D100 = numbered(100)
D00 = Die("d00", 0, 99)
FUDGE = Die("dF", -1, 1)


def die_named(name: str) -> Die:
    """The die that a log entry names."""
    special = {die.name: die for die in (D00, FUDGE)}
    return special.get(name) or numbered(int(name.removeprefix("d")))


class Dice(Protocol):
    def roll(self, die: Die) -> int: ...


class RandomDice:
    """Faces from the operating system's generator, or from a seeded one."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = SystemRandom() if seed is None else Random(seed)

    def roll(self, die: Die) -> int:
        return self._random.randint(die.low, die.high)


class TypedDice:
    """Faces read off real dice, such as `6,7`. Call `finish` to refuse any left over."""

    def __init__(self, text: str) -> None:
        self._faces = re.findall(r"[^\s,;]+", text.replace("−", "-"))
        self._used = 0

    def roll(self, die: Die) -> int:
        if self._used == len(self._faces):
            raise Refused(f"Too few faces typed: the roll needs another {die.name}.")
        typed = self._faces[self._used]
        self._used += 1
        face = _read_face(typed, die)
        if face is None or face not in die.faces:
            raise Refused(
                f"{excerpt(typed)} is not a face of a {die.name} ({die.low} to {die.high})."
            )
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refused(
                f"Too many faces typed: the roll takes {self._used}, not {len(self._faces)}."
            )


def _read_face(typed: str, die: Die) -> int | None:
    # Real percentile and ten-sided dice print their highest face as zeros.
    if (die, typed) in {(D100, "00"), (D10, "0")}:
        return die.high
    if die == FUDGE and typed in {"+", "-"}:
        return int(f"{typed}1")
    return int(typed) if re.fullmatch(r"[+-]?[0-9]{1,9}", typed) else None


class Tray:
    """Dice that remember what fell, so that the log can show every face."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self.faces: list[int] = []
        self.dice: list[str] = []

    def roll(self, die: Die) -> int:
        face = self._source.roll(die)
        self.faces.append(face)
        self.dice.append(die.name)
        return face
