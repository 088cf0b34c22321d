"""The open-ended d100, and its exact odds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import isinf

from domain.dice.source import D100, Dice

HIGH = range(96, 101)
LOW = range(1, 6)
#: To pass this either way takes sixteen dice, a chance of less than 1 in 10¹⁹.
REACH = 1500


def roll_open_ended(dice: Dice) -> int:
    first = dice.roll(D100)
    if first not in HIGH and first not in LOW:
        return first
    further = [dice.roll(D100)]
    while further[-1] in HIGH:
        further.append(dice.roll(D100))
    return first + sum(further) * (1 if first in HIGH else -1)


def show_faces(faces: Sequence[int]) -> str:
    """`42`, `(97 + 12)` or `(3 − 40)`."""
    shown = (" − " if faces[0] in LOW else " + ").join(map(str, faces))
    return f"({shown})" if len(faces) > 1 else shown


@lru_cache(maxsize=4 * REACH)
def between(low: float, beyond: float) -> Fraction:
    """The chance of at least `low` and less than `beyond`. Either may be infinite."""
    return at_least(low) - at_least(beyond)


@cache
def at_least(amount: float) -> Fraction:
    """The chance that the open-ended roll comes to `amount` or more."""
    if isinf(amount):
        return Fraction(amount < 0)
    amount = int(amount)
    # Above the low faces, the first die is like any other. Below, only a low face falls short.
    if amount >= LOW.stop:
        return _further_at_least(amount)
    return 1 - sum((_further_at_least(face - amount + 1) for face in LOW), Fraction()) / 100


@cache
def _further_at_least(amount: int) -> Fraction:
    """The same for the dice after the first, which only ever go on upward."""
    if amount <= 1:
        return Fraction(1)
    stopping = len(range(amount, HIGH.start))
    return Fraction(stopping + sum(_further_at_least(amount - face) for face in HIGH), 100)
