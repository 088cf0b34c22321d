"""Rollbook's own themes, and what each style name looks like in any theme."""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

CANDLELIGHT = Theme(
    name="candlelight",
    primary="#e2b05f",
    secondary="#c79bf2",
    accent="#7cc4d8",
    success="#8fce7f",
    warning="#e8c468",
    error="#f07f78",
    foreground="#dfdcd3",
    background="#15161d",
    surface="#1d1f29",
    panel="#2a2d3b",
    dark=True,
)
PARCHMENT = Theme(
    name="parchment",
    primary="#8f4f12",
    secondary="#7a3fb0",
    accent="#16657d",
    success="#2c702a",
    warning="#87630a",
    error="#b02e28",
    foreground="#2b2620",
    background="#f8f2e4",
    surface="#efe6d1",
    panel="#e0d3b6",
    dark=False,
)
OWN_THEMES = (CANDLELIGHT, PARCHMENT)
#: The hues of a plot's curves, in degrees.
SERIES_HUES = (42, 190, 275, 110, 2, 222, 322, 160)


class Palette:
    """Rich styles for the style names that lines carry."""

    def __init__(self, theme: Theme, variables: dict[str, str]) -> None:
        def colour(name: str) -> Color:
            # Textual's `text-` shades keep other themes legible; ours were chosen to be.
            tinted = f"text-{name}" if theme not in OWN_THEMES else name
            return Color.parse(variables.get(tinted, variables[name]))

        def ink(shade: Color, *, bold: bool | None = None) -> Style:
            return Style(color=shade.rich_color, bold=bold)

        paper, text = Color.parse(variables["background"]), Color.parse(variables["foreground"])
        primary = colour("primary")
        self._named = {
            "bold": Style(bold=True),
            "italic": Style(italic=True),
            "strike": Style(strike=True),
            "dim": ink(paper.blend(text, 0.58 if theme.dark else 0.68)),
            "faint": ink(paper.blend(text, 0.27)),
            "edge": ink(paper.blend(primary, 0.7)),
            "title": ink(primary, bold=True),
            "accent": ink(colour("accent")),
            "secret": ink(colour("secondary")),
            "great": ink(colour("success"), bold=True),
            "good": ink(colour("success")),
            "mixed": ink(colour("warning")),
            "bad": ink(colour("error")),
            "awful": ink(colour("error"), bold=True),
            "cursor": Style(bgcolor=paper.blend(primary, 0.2).rich_color),
            "resting": Style(bgcolor=paper.blend(text, 0.07).rich_color),
            "badge": Style(color=paper.rich_color, bgcolor=primary.rich_color, bold=True),
        }
        for at, hue in enumerate(SERIES_HUES):
            shade = Color.from_hsl(hue / 360, 0.7, 0.68 if theme.dark else 0.33)
            self._named[f"series-{at}"] = ink(shade)

    def style(self, base: Style, names: str) -> Style:
        return Style.combine([base, *(self._named[name] for name in names.split())])
