"""Styled text that is never markup: a line is a list of (text, style) pairs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import itemgetter

from domain.text import printable

#: A style is any of the names in `ANSI_CODES`, separated by spaces.
Span = tuple[str, str]
Line = list[Span]
_TEXT = itemgetter(0)

ANSI_CODES = {
    "bold": "1",
    "dim": "2",
    "italic": "3",
    "strike": "9",
    "title": "1;36",
    "accent": "36",
    "secret": "35",
    "great": "1;32",
    "good": "32",
    "mixed": "33",
    "bad": "31",
    "awful": "1;31",
    **{
        f"series-{at}": code
        for at, code in enumerate(["33", "36", "35", "32", "31", "94", "95", "96"])
    },
}


def line(text: str, style: str = "") -> Line:
    return [(text, style)]


def plain(spans: Iterable[Span]) -> str:
    return "".join(map(_TEXT, spans))


def to_terminal(spans: Iterable[Span], colour: bool) -> str:
    """A file edited by hand may hold anything, so text is made safe here too."""
    if not colour:
        return printable(plain(spans)).rstrip()
    return "".join(
        _coloured(style).format(printable(text)) for text, style in spans if text
    ).rstrip()


@cache
def _coloured(style: str) -> str:
    codes = ";".join(ANSI_CODES[name] for name in style.split())
    return f"\x1b[{codes}m{{}}\x1b[0m" if codes else "{}"


def restyled(spans: Iterable[Span], extra: str) -> Line:
    return [(text, f"{style} {extra}") for text, style in spans]


def joined(parts: Iterable[Line], separator: str = "  ", style: str = "dim") -> Line:
    """The parts that are not empty, with a separator between them."""
    spans: Line = []
    for part in parts:
        if any(map(_TEXT, part)):
            spans += [(separator, style), *part] if spans else part
    return spans


def width_of(text: str) -> int:
    """In terminal cells, of which 李 takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # most rolls never measure anything

    return cell_len(text)


def line_width(spans: Iterable[Span]) -> int:
    return width_of("".join(map(_TEXT, spans)))


def clipped(spans: Line, width: int) -> Line:
    """At most `width` cells, ending in … where some were cut."""
    if line_width(spans) <= width:
        return spans
    from rich.cells import set_cell_size

    kept: Line = []
    room = width - 1
    for text, style in spans:
        if width_of(text) > room:
            start = set_cell_size(text, room)
            if text[len(start) : len(start) + 1].isdigit():  # part of a number is a wrong number
                start = start.rstrip("0123456789")
            return [*kept, (f"{start}…", style)] if room >= 0 else []
        kept.append((text, style))
        room -= width_of(text)
    return kept


def shortened(name: str, width: int) -> str:
    """A name in at most `width` cells. A number at its end stays, as it tells copies apart."""
    if width_of(name) <= width:
        return name
    stem, _, number = name.rpartition(" ")
    if number.isdigit() and len(number) + 3 <= width:
        return f"{plain(clipped(line(stem), width - len(number) - 1))} {number}"
    return plain(clipped(line(name), width))


def skipped(spans: Line, cells: int) -> Line:
    """Without its first `cells` cells."""
    kept: Line = []
    for text, style in spans:
        while text and cells > 0:
            cells, text = cells - width_of(text[0]), text[1:]
        kept.append((text, style))
    return kept


def fitted(spans: Line, width: int, *, right: bool = False) -> Line:
    """Exactly `width` cells."""
    if (used := line_width(spans)) > width:
        used = line_width(spans := clipped(spans, width))
    padding = (" " * (width - used), "")
    return [padding, *spans] if right else [*spans, padding]


def name_cell(name: str, width: int, style: str = "") -> Line:
    """Exactly `width` cells, with any number that ends the name."""
    return fitted(line(shortened(name, width), style), width)


def padded(spans: Line, width: int) -> Line:
    """At least `width` cells."""
    return [*spans, (" " * (width - line_width(spans)), "")]


def bar(share: float, width: int = 10, style: str = "accent") -> Line:
    """Full only at the whole, and empty only at nothing."""
    filled = round(min(max(share, 0), 1) * width)
    if 0 < share < 1:
        filled = min(max(filled, 1), width - 1)
    return [("▰" * filled, style), ("▱" * (width - filled), "dim")]


def table(rows: Sequence[Sequence[Line]], right: Iterable[int] = ()) -> list[Line]:
    """Cells in columns; `right` are the columns to align right. A row of one cell is a heading."""
    right = set(right)
    columns = max(map(len, rows), default=0)
    widths = [
        max((line_width(row[at]) for row in rows if len(row) > max(at, 1)), default=0)
        for at in range(columns)
    ]

    def laid_out(row: Sequence[Line]) -> Line:
        cells = (fitted(cell, widths[at], right=at in right) for at, cell in enumerate(row))
        return joined((cell for cell, width in zip(cells, widths, strict=False) if width), style="")

    return [row[0] if len(row) == 1 else laid_out(row) for row in rows]


def wrapped(spans: Line, width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces where it can be; lines after the first are indented."""
    if line_width(spans) <= width:
        return [spans]
    indent = min(indent, width // 2)
    lines: list[Line] = [[]]
    used = 0
    for word in _words(spans, max(width - indent, 2)):
        needed = width_of(plain(word).rstrip(" "))
        if needed and used + needed > width:
            lines.append([(" " * indent, "")])
            used = indent
        lines[-1] += word
        used += line_width(word)
    return [_trimmed(each) for each in lines]


def _words(spans: Line, longest: int) -> Iterator[Line]:
    """Each with the space after it. A word may run across styles, and a huge one is cut up."""
    from rich.cells import chop_cells

    word: Line = []
    for text, style in spans:
        for piece in re.findall("[^ ]+ ?| ", text):
            for part in chop_cells(piece, longest) if width_of(piece) > longest else [piece]:
                if line_width(word) + width_of(part.rstrip(" ")) > longest:
                    yield word
                    word = []
                word.append((part, style))
            if piece.endswith(" "):
                yield word
                word = []
    yield word


def _trimmed(spans: Line) -> Line:
    while spans and not spans[-1][0].strip(" "):
        spans = spans[:-1]
    return [*spans[:-1], *((text.rstrip(" "), style) for text, style in spans[-1:])]
