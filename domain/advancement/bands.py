"""Bands of margins: which checks a rule learns from."""

from math import inf
from typing import NamedTuple

from domain.errors import Refused
from domain.fields import Values


class Band(NamedTuple):
    """The margins from `low` to `high`. The narrowest success is 1, the narrowest failure 0."""

    low: float
    high: float

    def holds(self, margin: int) -> bool:
        return self.low <= margin <= self.high


EVERY_CHECK = Band(-inf, inf)
SUCCESSES = Band(1, inf)


def chosen_band(options: Values) -> Band:
    width = options.number("band-width")
    superlative = Band(options.number("superlative-from"), options.number("superlative-to"))
    if superlative.low > superlative.high:
        raise Refused(
            f"superlative-from ({superlative.low}) cannot be over"
            f" superlative-to ({superlative.high})."
        )
    return {
        "close": Band(-width, width),
        "near-failure": Band(1, width),
        "near-success": Band(-width, 0),
        "superlative": superlative,
    }[options["band"]]
