"""Remake every picture here from the installed app, running on a real pseudo-terminal.

    pip install -e '.[test,screenshots]' && python -m screenshots.make

The pictures use Fira Code, and DejaVu Sans Mono for the signs that it lacks.
"""

import subprocess
import tempfile
from html import escape
from itertools import groupby
from os import environ
from pathlib import Path

import resvg_py

from tests.terminal import ROLLBOOK, Terminal

WIDE, SMALL = (120, 34), (80, 24)
DOWN = "\x1b[B"
FIGHT = (
    "turns party toll guard initiative",
    "call party awareness -10",
    "answer zoë",
    "answer odo",
)

#: Name: the demo (none for the welcome), size, keys, and commands to run beforehand.
SHOTS = {
    "sheet": ("spheres", WIDE, ["2", DOWN, ":mara sword -20"], ()),
    "welcome": (None, SMALL, [], ()),
    "party": ("spheres", WIDE, [], FIGHT),
    "log": ("spheres", WIDE, ["3"], ()),
    "stats": ("spheres", WIDE, ["4"], ()),
    "lab": ("spheres", WIDE, ["5"], ()),
    "new-character": ("spheres", SMALL, ["a", "Wren", "\x12"], ()),
    "light": ("spheres", SMALL, ["T", "parch\r", "2", DOWN], ()),
    "prism": ("prism", (140, 30), ["2", DOWN], ()),
    "prism-training": ("prism", (120, 24), ["2", "t", "swim\r", DOWN * 3], ()),
    "tiers": ("tiers", (120, 20), ["2", "t", "armor\r", DOWN * 2], ()),
    "turbopulp": ("turbopulp", SMALL, ["2", DOWN], ()),
}

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 9.6, 19.6, 15.6, 12


def svg(cells):
    """Each sign is drawn apart, or one missing from the font would change its neighbours' font."""
    paper = cells[-1][-1].bg
    backs, texts = [], []
    for y, row in enumerate(cells):
        top, x = MARGIN + y * CELL_HEIGHT, MARGIN
        for back, run in groupby(row, lambda cell: cell.bg):
            width = len(list(run)) * CELL_WIDTH
            backs.append(
                f'<rect x="{x}" y="{top}" width="{width}" height="{CELL_HEIGHT}" fill="#{back}"/>'
            )
            x += width
        texts += (_glyph(cell, at, top) for at, cell in enumerate(row) if cell.data.strip())
    width, height = len(cells[0]) * CELL_WIDTH + 2 * MARGIN, len(cells) * CELL_HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}"'
        f' font-family="Fira Code" font-size="{FONT_SIZE}">'
        f'<rect width="100%" height="100%" rx="10" fill="#{paper}"/>'
        f'<g shape-rendering="crispEdges">{"".join(backs)}</g>{"".join(texts)}</svg>'
    )


def _glyph(cell, column, top):
    x, y = MARGIN + column * CELL_WIDTH, top + CELL_HEIGHT * 0.76
    looks = [
        'font-weight="bold"' * cell.bold,
        'text-decoration="line-through"' * cell.strikethrough,
        'font-family="DejaVu Sans Mono"' * (cell.data in "✗✖★▸◆✎↶↳"),
    ]
    return f'<text x="{x}" y="{y}" fill="#{cell.fg}" {" ".join(looks)}>{escape(cell.data)}</text>'


def picture(terminal):
    while terminal.read(0.7):
        pass
    return bytes(resvg_py.svg_to_bytes(svg_string=svg(terminal.cells)))


def shoot(system, size, keys, commands):
    with tempfile.TemporaryDirectory() as home:
        for command in (f"demo {system}", *commands) if system else ():
            words, env = [ROLLBOOK, *command.split()], environ | {"ROLLBOOK_HOME": home}
            subprocess.run(words, env=env, check=True, stdout=subprocess.DEVNULL)
        with Terminal(ROLLBOOK, size=size, ROLLBOOK_HOME=home) as terminal:
            terminal.wait_for("enter")
            for key in keys:
                terminal.seconds_to_paint(key, quiet=0.3)
            return picture(terminal)


if __name__ == "__main__":
    for name, shot in SHOTS.items():
        path = Path(__file__).with_name(f"{name}.png")
        path.write_bytes(shoot(*shot))
        print(path.name)
