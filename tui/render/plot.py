"""Plots with labelled axes: curves in braille dots, and columns in blocks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from tui.render.lines import Line, Span, line

Point = tuple[float, float]

#: The rows that a plot spends on its title, its lower axis and that axis's labels.
_FRAME_ROWS = 3
#: A plot given less than this takes it all the same.
LEAST_HEIGHT = _FRAME_ROWS + 2
_BLANK: Span = (" ", "")
_BRAILLE = 0x2800
#: The bit of each dot of a braille cell, by row and column.
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 8


def number_label(value: float) -> str:
    return f"{value:,.10g}"


def percent_label(value: float) -> str:
    return f"{value:.4g}%"


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    label: Callable[[float], str] = number_label
    #: The least step between ticks.
    finest: float = 1

    def steps(self, least: float, figures: Iterable[float]) -> list[float]:
        """Round steps between ticks, from `least` up."""
        least = max(least, self.finest)
        unit = 10.0 ** floor(log10(least))
        steps = sorted(figure * unit * power for figure in figures for power in (1, 10, 100))
        return [each for each in steps if each >= least and round(each / self.finest, 6) % 1 == 0]

    def ticks(self, most: int) -> list[float]:
        step = self.steps((self.high - self.low) / max(most, 1), (1, 2, 5))[0]
        return [at * step for at in range(ceil(self.low / step), floor(self.high / step) + 1)]

    def place(self, value: float, places: int) -> int:
        return round((value - self.low) / (self.high - self.low or 1) * (places - 1))


class _Scale(NamedTuple):
    """An upright axis whose ticks fall on whole rows."""

    low: float
    step: float
    rows_to_a_tick: int

    @classmethod
    def fitting(cls, axis: Axis, rows: int) -> "_Scale":
        """The one that fills so many rows best."""
        scales = (
            cls(floor(axis.low / step) * step, step, apart)
            for apart in (1, 2, 3, 4)
            for step in axis.steps((axis.high - axis.low) / rows, (1, 1.5, 2, 2.5, 3, 4, 5))
            if apart <= rows and (apart > 1 or rows < 4)
        )
        return min(
            (each for each in scales if each.rows_up(axis.high) <= rows + 0.3),
            key=lambda each: each.step / each.rows_to_a_tick,
        )

    def rows_up(self, value: float) -> float:
        return (value - self.low) / self.step * self.rows_to_a_tick

    def tick(self, rows_up: int) -> float | None:
        ticks, between = divmod(rows_up, self.rows_to_a_tick)
        return None if between else self.low + ticks * self.step


class Curve(NamedTuple):
    """Points from left to right, all within the axes."""

    points: Sequence[Point]
    style: str = "accent"
    #: A letter set on the curve, so that it can be told from the others without colour.
    mark: str = ""
    #: Only every so many dots are drawn.
    spacing: int = 1


class Column(NamedTuple):
    label: str
    value: float
    style: str = "accent"
    #: Where to draw a dashed line to compare the column with.
    level: float | None = None
    #: Pointed at from below.
    marked: bool = False


class _Frame:
    """The axes, and the grid of cells within them."""

    def __init__(self, y: Axis, width: int, height: int, *, standing: bool = False) -> None:
        """The scale starts in the lowest row, or for things `standing` on it, at the lower axis."""
        self.rows = max(height, LEAST_HEIGHT) - _FRAME_ROWS
        top = self.rows - 1 + standing
        self._title, self.scale = y.title, _Scale.fitting(y, top)
        ticks = (self.scale.tick(top - row) for row in range(top + 1))
        self._labels = ["" if tick is None else y.label(tick) for tick in ticks]
        self._labels += [""] * (not standing)
        self._margin = max(map(len, self._labels))
        self.columns = max(width - self._margin - 1, 2)
        self.cells = [[_BLANK] * self.columns for _ in range(self.rows)]

    def lines(self, title: str, ticks: Mapping[int, str], pointer: int | None = None) -> list[Line]:
        """`ticks` are labels by column. One that would touch an earlier one is left out."""
        rule, labels = [("─", "dim")] * self.columns, [_BLANK] * self.columns
        for column, text in ticks.items():
            start = max(min(column - len(text) // 2, self.columns - len(text)), 0)
            if all(cell is _BLANK for cell in labels[max(start - 1, 0) : start + len(text) + 1]):
                style = "bold" if column == pointer else "dim"
                labels[start : start + len(text)] = [(char, style) for char in text]
                rule[column] = ("▲", "bold") if column == pointer else ("┬", "dim")
        heading = f"↑ {self._title}"
        gap = max(self._margin + 1 + self.columns - len(heading) - len(title) - 2, 2)
        return [
            line(f"{heading}{' ' * gap}{title} →", "dim"),
            *(self._row(at, cells) for at, cells in enumerate(self.cells)),
            _merged([(f"{self._labels[-1]:>{self._margin}}└", "dim"), *rule]),
            _merged([(" " * (self._margin + 1), ""), *labels]),
        ]

    def _row(self, at: int, cells: Iterable[Span]) -> Line:
        label = self._labels[at]
        return _merged([(f"{label:>{self._margin}}{'┤' if label else '│'}", "dim"), *cells])


def _merged(cells: Iterable[Span]) -> Line:
    runs = groupby(cells, lambda cell: cell[1])
    return [("".join(text for text, _ in run), style) for style, run in runs]


def curve_plot(curves: Sequence[Curve], x: Axis, y: Axis, width: int, height: int) -> list[Line]:
    """A cell has one colour, so where two colours meet, the later one has it."""
    frame = _Frame(y, width, height)
    traces = [_trace(curve, x, frame) for curve in curves]
    for curve, trace in zip(curves, traces, strict=True):
        for (row, column), dots in trace.items():
            text, style = frame.cells[row][column]
            under = ord(text) if style == curve.style else _BRAILLE
            frame.cells[row][column] = (chr(under | dots), curve.style)
    for curve, trace in reversed(list(zip(curves, traces, strict=True))):
        if curve.mark:
            row, column = _clearest(trace, curve.style, frame)
            frame.cells[row][column] = (curve.mark, f"{curve.style} bold")
    spacing = max(len(x.label(x.high)) + 4, 7)
    ticks = x.ticks(frame.columns // spacing) or [x.low]
    columns = {x.place(tick, frame.columns * 2) // 2: x.label(tick) for tick in ticks}
    return frame.lines(x.title, columns)


def _trace(curve: Curve, x: Axis, frame: _Frame) -> dict[tuple[int, int], int]:
    """By row and column, the dots of the cells that a curve crosses."""
    across, down = frame.columns * 2, frame.rows * 4
    corners = [
        (x.place(a, across), max(down - 2 - round(frame.scale.rows_up(b) * 4), 0))
        for a, b in curve.points
    ]
    cells: dict[tuple[int, int], int] = {}
    for left, top in list(_joined_up(corners))[:: curve.spacing]:
        cell = top // 4, left // 2
        cells[cell] = cells.get(cell, 0) | _DOTS[top % 4][left % 2]
    return cells


def _joined_up(corners: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    yield from corners[:1]
    for (x0, y0), (x1, y1) in pairwise(corners):
        steps = max(abs(x1 - x0), abs(y1 - y0))
        for step in range(1, steps + 1):
            yield x0 + round((x1 - x0) * step / steps), y0 + round((y1 - y0) * step / steps)


def _clearest(cells: Iterable[tuple[int, int]], style: str, frame: _Frame) -> tuple[int, int]:
    """The cell of a curve where its letter is least likely to be taken for another's."""

    def crowding(cell: tuple[int, int]) -> tuple[bool, bool, int, int]:
        row, column = cell
        beside = frame.cells[row][max(column - 2, 0) : column + 3]
        return (
            frame.cells[row][column][0].isalpha(),
            any(text.isalpha() for text, _ in beside),
            sum(each not in ("", style) for _, each in beside),
            abs(column - frame.columns * 3 // 4),
        )

    return min(cells, key=crowding)


def column_plot(
    columns_for: Callable[[int], Sequence[Column]], title: str, y: Axis, width: int, height: int
) -> list[Line]:
    """`columns_for` is told how many columns there is room for. They set the top of the axis."""
    columns = columns_for(max(width - 8, 2))
    tallest = max(max(each.value, each.level or 0) for each in columns)
    frame = _Frame(y._replace(high=tallest), width, height, standing=True)
    pitch = min(max(frame.columns // len(columns), 1), _WIDEST_COLUMN)
    thickness = max(pitch - 1, 1)
    indent = max(frame.columns - pitch * len(columns), 0) // 2
    middles = {}
    for start, column in zip(
        range(indent, frame.columns - pitch + 1, pitch), columns, strict=False
    ):
        # The lower axis runs through the middle of its row, half a row under the columns' feet.
        eighths = max(round(frame.scale.rows_up(column.value) * 8) - 4, column.value > 0)
        if column.level is not None:
            row = frame.rows - max(round(frame.scale.rows_up(column.level)), 1)
            frame.cells[row][start : start + pitch] = [("╌", "")] * pitch
        for up in range(ceil(eighths / 8)):
            block = (_EIGHTHS[min(eighths - up * 8, 8)], column.style)
            frame.cells[-1 - up][start : start + thickness] = [block] * thickness
        middles[start + thickness // 2] = column
    pointer = next((at for at, each in middles.items() if each.marked), None)
    every = ceil((max(len(each.label) for each in columns) + 2) / pitch)
    labelled = [*([] if pointer is None else [pointer]), *list(middles)[::every]]
    return frame.lines(title, {at: middles[at].label for at in labelled}, pointer)
