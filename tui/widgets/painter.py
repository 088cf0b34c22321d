"""From our lines to Textual's strips."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.cache import LRUCache
from textual.color import Color
from textual.filter import LineFilter
from textual.strip import Strip

from domain.text import printable
from tui.render.lines import Line, Span, fitted
from tui.styles.themes import Palette

#: A tall terminal's worth, so that a line that only moves is not painted again.
REMEMBERED_LINES = 120


class Painter:
    """For one widget, for as long as its width and colours stay the same."""

    def __init__(
        self, width: int, palette: Palette, base: Style, filters: Sequence[LineFilter]
    ) -> None:
        self.width, self.palette = width, palette
        self._base, self._filters = base, filters
        self._styles: dict[str, Style] = {}
        self._strips: LRUCache[tuple[Span, ...], Strip] = LRUCache(REMEMBERED_LINES)

    def strip(self, spans: Line) -> Strip:
        """The first and last spans are the sides of the frame, and the rest is fitted between."""
        key = tuple(spans)
        if (known := self._strips.get(key)) is not None:
            return known
        left, *middle, right = spans
        room = max(self.width - len(left[0]) - len(right[0]), 0)
        safe = fitted([(printable(text), style) for text, style in middle], room)
        strip = self._strips[key] = Strip(self._segments((left, *safe, right)), self.width)
        return strip

    def _segments(self, spans: Sequence[Span]) -> list[Segment]:
        """As few as will do, for each costs the terminal, or the network, some forty bytes."""
        runs: list[tuple[str, Style]] = []
        for text, names in spans:
            style = self._style(names)
            if runs and (style is runs[-1][1] or _continues(runs[-1][1], text, style)):
                runs[-1] = runs[-1][0] + text, runs[-1][1]
            elif text:
                runs.append((text, style))
        return [Segment(*run) for run in runs]

    def _style(self, names: str) -> Style:
        """Filters, such as that for NO_COLOR, change only styles, so each is filtered once."""
        if names not in self._styles:
            sample = [Segment(" ", self.palette.style(self._base, names))]
            for line_filter in self._filters:
                sample = line_filter.apply(sample, Color(0, 0, 0))
            self._styles[names] = sample[0].style or Style()
        return self._styles[names]


def _continues(before: Style, text: str, style: Style) -> bool:
    """Whether the text is blank, and looks the same in either style."""
    return text.isspace() and (before.bgcolor, before.strike) == (style.bgcolor, style.strike)
