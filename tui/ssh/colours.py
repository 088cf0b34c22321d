"""Each terminal's share of colour.

Textual caches escape codes on styles that every app shares, so the whole process draws at one
depth. A terminal that shows less has the finished codes rewritten on their way out.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from math import dist

from rich.color import Color

_TRUE_COLOUR = re.compile(r"(?<=[\[;])([34]8);2;(\d+);(\d+);(\d+)(?=[;m])")
_STYLE = re.compile(r"\x1b\[[\d;]+m")
_TRUE_COLOUR_TERMINALS = ("direct", "kitty", "ghostty", "alacritty", "wezterm", "foot")


def shows_true_colour(term: str, environment: Mapping[str, str]) -> bool:
    announced = environment.get("COLORTERM") in ("truecolor", "24bit")
    return announced or any(name in term for name in _TRUE_COLOUR_TERMINALS)


def in_256_colours(output: str) -> str:
    return _STYLE.sub(lambda style: _reduced(style[0]), output)


@lru_cache(maxsize=4096)
def _reduced(style: str) -> str:
    return _TRUE_COLOUR.sub(lambda found: f"{found[1]};5;{_nearest(found.groups()[1:])}", style)


@lru_cache(maxsize=4096)
def _nearest(channels: tuple[str, ...]) -> int:
    """Rich's own rounding turns a dark tinted grey to black or navy."""
    wanted, palette = [*map(int, channels)], _palette()
    return min(palette, key=lambda number: dist(palette[number], wanted))


@cache
def _palette() -> dict[int, tuple[int, int, int]]:
    """The first sixteen colours are left out, since each terminal has its own."""
    return {number: Color.from_ansi(number).get_truecolor() for number in range(16, 256)}
