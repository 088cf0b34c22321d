"""One finding of the statistics: a row, and a closer look with a plot."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from typing import NamedTuple, Protocol

from domain.arithmetic import percent
from domain.statistics.fairness import Histogram
from domain.statistics.gathering import Course, Milestone
from domain.statistics.tally import Luck, Tally
from domain.systems.protocol import System
from domain.text import counted, signed
from tui.render.lines import Line, bar, fitted, joined, line, line_width, wrapped
from tui.render.plot import (
    LEAST_HEIGHT,
    Axis,
    Column,
    Curve,
    column_plot,
    curve_plot,
    percent_label,
)

#: From this width on, a row has all its columns.
ROOMY = 60
_SPARKS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 25


class Finding(Protocol):
    @property
    def key(self) -> Hashable:
        """Stays the same as the numbers change."""

    @property
    def name(self) -> str: ...

    def row(self, width: int) -> Line: ...

    def detail(self, width: int, height: int) -> list[Line]: ...


class Columns(NamedTuple):
    """The columns after a row's name: a title, and widths when narrow and when roomy."""

    specs: tuple[tuple[str, int, int], ...]
    right: tuple[int, ...]

    def row(self, name: Line, cells: Sequence[Line], width: int) -> Line:
        widths = [roomy if width >= ROOMY else narrow for _, narrow, roomy in self.specs]
        for at in self.right:  # a value is never cut: the name gives way
            widths[at] = widths[at] and max(widths[at], line_width(cells[at]))
        rest = (
            fitted(cell, room, right=at in self.right)
            for at, (cell, room) in enumerate(zip(cells, widths, strict=True))
        )
        room = width - sum(each + 1 for each in widths if each)
        return joined([fitted(name, max(room, 1)), *rest], " ", "")

    def header(self, width: int, name: Line) -> Line:
        return self.row(name, [line(title, "dim") for title, _, _ in self.specs], width)


OUTCOME_COLUMNS = Columns(
    (("Checks", 6, 7), (" Outcomes", 0, 13), ("Won", 4, 4), ("Luck", 6, 7), ("", 1, 13)), (0, 2, 3)
)
GROWTH_COLUMNS = Columns((("", 0, 16), ("Now", 4, 11), ("Gain", 4, 5)), (1, 2))
FACE_COLUMNS = Columns((("Rolls", 7, 8), ("Mean", 0, 8), ("Verdict", 12, 17)), (0, 1))


def _above(text: list[Line], plot: Callable[[int], list[Line]], height: int) -> list[Line]:
    """The plot is drawn for the height that is left, and whole or not at all."""
    room = height - len(text)
    return [*text, *plot(room)] if room >= LEAST_HEIGHT else text


def _luck_tone(luck: Luck) -> str:
    return "dim" if luck.verdict == "as expected" else "good" if luck.surplus > 0 else "bad"


class Outcomes(NamedTuple):
    key: Hashable
    name: str
    tally: Tally
    rules: System

    def row(self, width: int) -> Line:
        tally, luck = self.tally, self.tally.luck()
        surplus: Line = []
        verdict: Line = []
        if luck:
            tone, figures = _luck_tone(luck), 1 if abs(luck.surplus) < 100 else 0
            surplus = line(f"{luck.surplus:+z.{figures}f}".replace("-", "−"), tone)
            sign = {"good": "▲", "bad": "▼"}.get(tone, "")
            verdict = line(f" {luck.verdict}" if width >= ROOMY else sign, tone)
        cells = [
            line(f"{tally.checks:,}"),
            [(" ", ""), *self._stacked(12)],
            line(f"{tally.successes / tally.checks:.0%}"),
            surplus,
            verdict,
        ]
        return OUTCOME_COLUMNS.row(
            line(self.name, "" if self.key is not None else "bold"), cells, width
        )

    def _stacked(self, width: int) -> Line:
        counts, checks = self.tally.outcomes, self.tally.checks
        spans: Line = []
        so_far = 0
        for outcome in reversed(self.rules.outcomes):
            start = round(so_far / checks * width)
            so_far += counts[outcome.name]
            cells = round(so_far / checks * width) - start
            spans.append((("▰" if outcome.success else "▱") * cells, outcome.tone))
        return spans

    def detail(self, width: int, height: int) -> list[Line]:
        counts, checks, luck = self.tally.outcomes, self.tally.checks, self.tally.luck()
        names = max(len(each.name) for each in self.rules.outcomes) + 3
        figures = len(f"{checks:,}") + 1
        room = min(width - names - figures - 6, 40)
        lines = [
            [
                *fitted(line(f"{each.sign} {each.name.capitalize()}", each.tone), names),
                *(bar(counts[each.name] / checks, room, each.tone) if room > 3 else []),
                (f"{counts[each.name]:>{figures},}", ""),
                (f"{percent(counts[each.name] / checks):>6}", "dim"),
            ]
            for each in reversed(self.rules.outcomes)
        ]
        gap: list[Line] = [[]] if height > 16 else []
        if luck is None:
            unknown = line("Only the GM knows the odds of these checks, and so their luck.", "dim")
            return [*lines, [], *wrapped(unknown, width)]
        tone = _luck_tone(luck).replace("dim", "")
        unrated = checks - luck.checks
        aside = f"Leaving out {counted(unrated, 'NPC check')}, " if unrated else ""
        verdict = [(f"{luck.verdict.capitalize()}. ", f"bold {tone}"), (aside + luck.text, "")]
        told = wrapped([*verdict, (f" {luck.rarity_text}", "")], width)
        brief = wrapped(verdict, width)
        # The plot shows the rarity too, so that sentence makes way for it.
        if len(brief) <= height - len(lines) - 2 * len(gap) - LEAST_HEIGHT < len(told):
            told = brief
        y = Axis("chance", 0, 0, percent_label, 0.1)
        plot = partial(column_plot, partial(self._chances, luck), "successes", y, width)
        return _above([*lines, *gap, *told, *gap], plot, height)

    def _chances(self, luck: Luck, most: int) -> list[Column]:
        """What fair dice might have given, with a pointer at what these gave."""
        chances, won = self.tally.likely_successes(), luck.successes
        low, high = min(*chances, won), max(*chances, won)
        step = ceil((high - low + 1) / max(most - 1, 1))
        sums = dict.fromkeys(range((low - won) // step, (high - won) // step + 1), 0.0)
        for count, chance in chances.items():
            sums[(count - won) // step] += chance * 100
        tone = _luck_tone(luck).replace("dim", "title")
        return [
            Column(f"{max(won + at * step, 0):,}", total, "dim" if at else tone, marked=not at)
            for at, total in sums.items()
        ]


class Growth(NamedTuple):
    key: Hashable
    name: str
    course: Course
    #: The entry that the plot runs to.
    last: int
    rules: System

    def row(self, width: int) -> Line:
        gain, now = self.course.gain, self.course.now
        cells = [
            line(self._spark(16), "accent"),
            line("·", "dim") if now is None else line(self.rules.show_value(now)),
            line(signed(gain) if gain else "", "good" if gain > 0 else "bad"),
        ]
        return GROWTH_COLUMNS.row(line(self.name), cells, width)

    def _spark(self, width: int) -> str:
        values = [each.value for each in self.course.milestones]
        if self.course.final != values[-1]:
            values.append(self.course.final)
        low, span = min(values), max(values) - min(values) or 1
        sampled = (values[round(at * (len(values) - 1) / (width - 1))] for at in range(width))
        return "".join(_SPARKS[(value - low) * 6 // span] for value in sampled)

    def _story(self) -> Line:
        (milestones, now, _), show = self.course, self.rules.show_value
        first, latest = milestones[0], milestones[-1]
        story = [(f"{self.rules.value_name} {show(first.value)}", "bold"), (f" {_when(first)}", "")]
        if latest is not first:
            story += [(", then ", ""), (show(latest.value), "bold"), (f" {_when(latest)}", "")]
        if now is None:
            story.append((", and not on the sheet now", ""))
        elif now != latest.value:
            story += [(", and ", ""), (show(now), "bold"), (" now", "")]
        elif latest is first:
            story.append((", and the same now", ""))
        return [*story, (".", "")]

    def _label(self, tick: float) -> str:
        """Where values have names, the scale has nothing past the last of them."""
        value, show = round(tick), self.rules.show_value
        has_names = show(self.course.final) != str(self.course.final)
        return "" if has_names and show(value) == str(value) else show(value)

    def detail(self, width: int, height: int) -> list[Line]:
        milestones, _, final = self.course
        first, latest = milestones[0], milestones[-1]
        points = [(first.number, first.value)]
        for before, after in pairwise(milestones):
            points += [(after.number, before.value), (after.number, after.value)]
        last = max(self.last, latest.number + 1)
        points += [(last, latest.value), (last, final)]
        values = [value for _, value in points]
        y = Axis(self.rules.value_name, min(values), max(values), self._label)
        x = Axis("log entry", first.number, last)
        plot = partial(curve_plot, [Curve(points, "good")], x, y, width)
        return _above([*wrapped(self._story(), width), []], plot, height)


def _when(milestone: Milestone) -> str:
    day = time.strftime("%d %b %Y", time.localtime(milestone.time)).lstrip("0")
    return f"on night {milestone.night} ({day})" if milestone.night else f"on {day}"


class Faces(NamedTuple):
    key: Hashable
    name: str
    histogram: Histogram

    def _verdict(self, roomy: bool) -> Line:
        if len(self.histogram.die.faces) == 1:
            return line("one face", "dim")
        test = self.histogram.fairness()
        if test is None:
            return line("? too few to tell" if roomy else "? too few", "dim")
        if test.suspicious:
            return line("! suspicious", "bad")
        return line("✓ no sign of bias" if roomy else "✓ looks fair", "good")

    def row(self, width: int) -> Line:
        cells = [
            line(f"{self.histogram.rolls:,}"),
            line(f"{self.histogram.mean:,.{2 if self.histogram.die.high < 1000 else 0}f}"),
            self._verdict(width >= ROOMY),
        ]
        return FACE_COLUMNS.row(line(self.name), cells, width)

    def detail(self, width: int, height: int) -> list[Line]:
        histogram, die = self.histogram, self.histogram.die
        fair = f"Mean {histogram.mean:,.2f}; a fair die's is {(die.low + die.high) / 2:,.10g}."
        lines = [
            *wrapped(line(histogram.verdict, self._verdict(True)[0][1].replace("dim", "")), width),
            *wrapped(line(fair, "dim"), width),
            [],
        ]
        y = Axis("rolls (╌ expected)", 0, 0)
        return _above(lines, partial(column_plot, self._columns, "face", y, width), height)

    def _columns(self, most: int) -> list[Column]:
        """With a gap between them for the expected line, and of equal groups where that can be."""
        sides, most = len(self.histogram.die.faces), max(min(most // 2, _MOST_BARS), 1)
        even = next((n for n in range(most, most // 2, -1) if sides % n == 0), most)
        return [
            Column(
                str(each.low) if each.low == each.high else f"{each.low}–{each.high}",
                each.rolls,
                level=each.expected,
            )
            for each in self.histogram.bars(most if sides <= most else even)
        ]
