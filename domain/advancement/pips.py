"""The rules that store pips on a skill until they make a point."""

from attrs import evolve

from domain.advancement.bands import SUCCESSES, chosen_band
from domain.advancement.protocol import Advance, Steps, Use, with_point
from domain.character import Progress
from domain.dice.source import Dice, numbered
from domain.fields import Values

#: A longer row of pips would not fit the sheet, and is shown as a fraction.
_WIDEST_METER = 8


class Pips:
    def __init__(self, options: Values) -> None:
        self._needed = options.number("pips-needed")

    def after(self, progress: Progress, use: Use, dice: Dice) -> Advance:
        if not use.success:
            return Advance(progress)
        pips = progress.pips.get(use.skill, 0) + 1
        text = f"pip {pips} of {self._needed}"
        if pips >= self._needed:
            # An undo or a lowered option can leave more than a point takes. Those stay.
            progress, pips = with_point(progress, use.skill), pips - self._needed
        return Advance(_with_pips(progress, use.skill, pips), text)

    def meter(self, progress: Progress, skill: str, value: int) -> str:
        return _meter(progress.pips.get(skill, 0), self._needed)

    def steps(self, value: int) -> Steps:
        return Steps(SUCCESSES, 1.0, (0.0,) * (self._needed - 1) + (1.0,))


class AdversityPips:
    def __init__(self, options: Values) -> None:
        self._band = chosen_band(options)
        self._die = numbered(options.number("pips-die"))

    def after(self, progress: Progress, use: Use, dice: Dice) -> Advance:
        if not self._band.holds(use.margin):
            return Advance(progress)
        pips, face = progress.pips.get(use.skill, 0) + 1, dice.roll(self._die)
        text = f"pip {pips}; {self._die.name} shows {face}, needs {pips} or less"
        if face <= pips:
            progress, pips = with_point(progress, use.skill), 0
        return Advance(_with_pips(progress, use.skill, pips), text)

    def meter(self, progress: Progress, skill: str, value: int) -> str:
        return _meter(progress.pips.get(skill, 0), self._die.high)

    def steps(self, value: int) -> Steps:
        return Steps(self._band, 1.0, tuple(pips / self._die.high for pips in self._die.faces))


def _with_pips(progress: Progress, skill: str, count: int) -> Progress:
    pips = {**progress.pips, skill: count}
    return evolve(progress, pips={name: each for name, each in pips.items() if each})


def _meter(pips: int, full: int) -> str:
    return "●" * pips + "○" * (full - pips) if pips <= full <= _WIDEST_METER else f"{pips}/{full}"
