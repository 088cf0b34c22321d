"""The rounding that all four games share, and sums that remember their parts."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple


class Part(NamedTuple):
    """One term of a sum, with where it came from."""

    label: str
    amount: int


def total(parts: Iterable[Part]) -> int:
    return sum(part.amount for part in parts)


def round_half_up(value: Fraction) -> int:
    """2.5 is 3 and −2.5 is −2; Python's `round` would give 2 and −2."""
    return floor(value + Fraction(1, 2))


def rounded_mean(values: Sequence[int]) -> int:
    return (2 * sum(values) + len(values)) // (2 * len(values))


def held_to(value: int, low: int, high: int) -> tuple[Part, ...]:
    """The part that brings `value` within bounds, or none where it already is."""
    held = min(max(value, low), high)
    return () if held == value else (Part(f"held to {held}", held - value),)


def percent(chance: Fraction | float) -> str:
    """A chance for reading. Only certainty shows as 0% or 100%."""
    tenths = round(Fraction(chance) * 1000)  # halves to even, so that opposites add up to 100%
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths / 10:g}%"
