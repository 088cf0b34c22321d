"""The rules under which a check gives a chance of a point, and nothing is stored."""

from collections.abc import Callable
from fractions import Fraction
from math import tanh

from domain.advancement.bands import EVERY_CHECK, Band, chosen_band
from domain.advancement.protocol import Advance, Steps, Use, with_point
from domain.arithmetic import percent, round_half_up
from domain.character import Progress
from domain.dice.source import Dice, numbered
from domain.errors import Refused
from domain.fields import Values

#: The largest die rolled for growth. A chance that needs more sides is rounded to fit this one.
FINEST_DIE = 1_000_000


class ChanceRule:
    def __init__(self, formula: Callable[[int], Fraction], band: Band = EVERY_CHECK) -> None:
        self._formula = formula
        self._band = band

    def chance(self, value: int) -> Fraction:
        """The chance of a point from a check within the band."""
        chance = min(max(self._formula(value), Fraction(0)), Fraction(1))
        if chance.denominator <= FINEST_DIE:
            return chance
        return Fraction(round_half_up(chance * FINEST_DIE), FINEST_DIE)

    def after(self, progress: Progress, use: Use, dice: Dice) -> Advance:
        chance = self.chance(use.value)
        if not (chance and self._band.holds(use.margin)):
            return Advance(progress)
        if chance == 1:
            return Advance(with_point(progress, use.skill), "a certain gain")
        die = numbered(_sides_for(chance))
        face, needed = dice.roll(die), int(chance * die.high)
        if face > needed:
            return Advance(progress)
        text = f"{percent(chance)} chance to gain, {face} vs {needed} on {die.name}"
        return Advance(with_point(progress, use.skill), text)

    def meter(self, progress: Progress, skill: str, value: int) -> str:
        return percent(self.chance(value))

    def steps(self, value: int) -> Steps:
        return Steps(self._band, float(self.chance(value)), (1.0,))


def _sides_for(chance: Fraction) -> int:
    """A die that gives the chance exactly. Round ones come first: 52 in 100 reads as 52%."""
    round_dice = (100, 1000, 10_000, 100_000, FINEST_DIE)
    return next((n for n in round_dice if n % chance.denominator == 0), chance.denominator)


def _rating(options: Values, rule: str, lowest: int = 0) -> Callable[[int], Fraction]:
    """Maps a skill's value in proportion onto the range that the rule's formula was written for."""
    top, scale = options.number(f"{rule}-top"), options.number("scale")
    if lowest > top:
        raise Refused(f"{rule}-bottom ({lowest}) cannot be over {rule}-top ({top}).")
    return lambda value: Fraction(min(max(value * top, lowest * scale), top * scale), scale)


def rising(options: Values) -> ChanceRule:
    rating = _rating(options, "rising", options.number("rising-bottom"))
    divisor, floor = options.number("rising-divisor"), options.fraction("rising-floor")
    return ChanceRule(lambda value: rating(value) / divisor + floor)


def inverted(options: Values) -> ChanceRule:
    rating, top = _rating(options, "inverted"), options.number("inverted-top")
    divisor, floor = options.number("inverted-divisor"), options.fraction("inverted-floor")
    return ChanceRule(lambda value: (top - rating(value)) / divisor + floor)


def quadratic(options: Values) -> ChanceRule:
    rating = _rating(options, "quadratic")
    divisor, power = options.number("quadratic-divisor"), options.number("quadratic-power")
    return ChanceRule(lambda value: 1 - (rating(value) / divisor) ** power)


def hyperbolic(options: Values) -> ChanceRule:
    rating, middle = _rating(options, "hyperbolic"), options.number("hyperbolic-middle")
    lift = tanh(options.fraction("hyperbolic-lift"))
    steepness = options.fraction("hyperbolic-steepness")
    return ChanceRule(lambda value: Fraction(lift - tanh((rating(value) - middle) * steepness)))


def adversity(options: Values) -> ChanceRule:
    threshold, top = options.number("adversity-threshold"), options.number("adversity-top")
    if threshold > top:
        raise Refused(f"adversity-threshold ({threshold}) cannot be over adversity-top ({top}).")
    chance = Fraction(threshold + 1, top + 1)  # the numbers start at 0
    return ChanceRule(lambda value: chance, chosen_band(options))
