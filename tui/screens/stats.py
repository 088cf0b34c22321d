"""What the log adds up to. It is read once, a page at a time, and followed from then on."""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from domain.entry import Entry
from domain.search import Query
from domain.statistics.gathering import Statistics
from tui.commands.dispatch import TROUBLE
from tui.desk import Desk
from tui.keys import Key, bindings, with_keys
from tui.matches import PAGES_A_SLICE, REPORT_SECONDS
from tui.render.findings import Finding
from tui.render.lines import Line, bar, clipped, line, line_width, wrapped
from tui.render.statistics import TOPICS, nightly_plot, overall
from tui.screens.page import Page
from tui.widgets.hints import Clickable, Zone
from tui.widgets.lines import Layout, Lines
from tui.widgets.rows import Rows


class StatsPage(Page):
    KEYS = (
        Key("left,left_square_bracket,shift+tab", "previous", "topic", "Go to the previous topic"),
        Key("right,right_square_bracket,tab", "next", "topic", "Go to the next topic"),
        Key("c", "filter('character')", "character", "Count only one character's rolls"),
        Key("g", "filter('night')", "night", "Count only one game night"),
        Key("enter", "look_into", "look into", "Show the skills of the character or the night"),
        Key("escape", "clear", "clear", "Clear the filters"),
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings("stats", KEYS)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.topic = "characters"
        self.wanted = Query()
        self.rows = Rows(
            lambda at, width: self._findings[at].row(width),
            header=lambda width: TOPICS[self.topic].columns.header(width, []),
        )
        self.rows.when_moved = self._follow_cursor
        self._tabs = Tabs(self)
        self._detail = Lines(self._draw_detail, id="detail", classes="panel padded")
        self._nightly = Lines(self._draw_nightly, id="nightly", classes="panel padded")
        self._statistics: Statistics | None = None
        #: The statistics that a worker is bringing up to date.
        self._reading: Statistics | None = None
        self._findings: list[Finding] = []
        #: The key of the finding that the cursor keeps to as the order changes.
        self._kept: object = None

    def compose(self) -> ComposeResult:
        yield self._tabs
        lists = Layout(self.rows, self._nightly, id="lists")
        yield Layout(lists, self._detail, classes="side-by-side")

    @property
    def main(self) -> Widget:
        return self.rows

    @property
    def selected(self) -> Finding | None:
        return self._findings[self.rows.cursor] if self._findings else None

    def notice(self, entries: Sequence[Entry] | None) -> None:
        statistics, self._statistics = self._statistics, None
        with suppress(*TROUBLE):  # reading anew meets it again, and reports it
            if statistics and entries is not None and statistics.follow(self.desk.view, entries):
                self._statistics = statistics

    def narrow(self, query: Query) -> None:
        self.wanted, self._statistics = query, None
        self.redraw()

    def redraw(self) -> None:
        view = self.desk.view
        # An undo or another view can take away what a filter names.
        character, night = self.wanted.character, self.wanted.night
        still_wanted = Query(
            character=character if character in view.campaign.characters else 0,
            night=night if night in view.campaign.nights else 0,
        )
        if self._statistics is None or still_wanted != self.wanted:
            self.wanted = still_wanted
            self._statistics = Statistics(
                view, still_wanted.character or None, still_wanted.night or None
            )
        try:
            # A page read here and now spares a new roll or a short log a flash of progress.
            if self._reading is not self._statistics and next(self._statistics.read(), 1) < 1:
                self._reading = self._statistics
                self.run_worker(self._read(self._statistics), group="read")
        finally:
            self._show()

    async def _read(self, statistics: Statistics) -> None:
        pages = statistics.read()
        reported = time.monotonic()
        while statistics is self._statistics and statistics.done < 1:
            async with self.desk.hub.slice():
                try:
                    deque(islice(pages, PAGES_A_SLICE), 0)
                except TROUBLE as trouble:
                    self.desk.warn(trouble)
                    break
            if time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                self._detail.redraw()
        if statistics is self._statistics:
            self._reading = None
            self._show()

    @property
    def _finished(self) -> Statistics | None:
        """Numbers from part of the log would only mislead."""
        return self._statistics if self._statistics and self._statistics.done == 1 else None

    def _show(self) -> None:
        view, topic, statistics = self.desk.view, TOPICS[self.topic], self._finished
        self._findings = []
        self.rows.when_empty = "Reading the log…"
        if statistics:
            whole = overall(view, statistics) if topic.is_of_outcomes else []
            self._findings = [*whole, *topic.findings(view, statistics)]
            filtered = "Nothing to count. Press {stats.clear} to clear the filters."
            advice = topic.when_empty + " Press {table.command} to roll." * self.desk.may("player")
            self.rows.when_empty = with_keys(self.desk, filtered if any(self.wanted) else advice)
        keys = [each.key for each in self._findings]
        self.rows.show(len(keys), keys.index(self._kept) if self._kept in keys else 0)
        self.rows.entitle(self.topic.capitalize())
        self.set_class(topic.is_of_outcomes, "tallies")
        self._nightly.entitle("Night by night")
        self._nightly.redraw()
        self._tabs.redraw()
        self._show_detail()

    def _show_detail(self) -> None:
        self._detail.entitle(self.selected.name if self.selected else "")
        self._detail.redraw()

    def _draw_detail(self, width: int, height: int) -> Sequence[Line]:
        if self._statistics and (done := self._statistics.done) < 1:
            return [[], [*bar(done, max(width - 5, 2)), (f"{done:>5.0%}", "")]]
        if self.selected is None:
            return [[], *wrapped(line("The selected row is plotted here.", "dim"), width)]
        return self.selected.detail(width, height)

    def _draw_nightly(self, width: int, height: int) -> Sequence[Line]:
        return nightly_plot(self._finished, width, height) if self._finished else []

    def _follow_cursor(self) -> None:
        self._kept = self.selected.key if self.selected else None
        self._show_detail()

    def on_rows_chosen(self) -> None:
        self.action_look_into()

    def show_topic(self, topic: str) -> None:
        self.topic, self._kept = topic, None
        self._show()

    def _turn(self, step: int) -> None:
        topics = list(TOPICS)
        self.show_topic(topics[(topics.index(self.topic) + step) % len(topics)])

    def action_previous(self) -> None:
        self._turn(-1)

    def action_next(self) -> None:
        self._turn(1)

    def action_filter(self, by: str) -> None:
        self.desk.open("filters:choose", by, self.wanted, self.narrow)

    def action_look_into(self) -> None:
        key, campaign = self.selected and self.selected.key, self.desk.view.campaign
        if self.topic == "characters" and isinstance(key, int) and key in campaign.characters:
            query = self.wanted._replace(character=key)
        elif self.topic == "nights" and isinstance(key, int) and key in campaign.nights:
            query = self.wanted._replace(night=key)
        else:
            return
        self.topic, self._kept = "skills", None
        self.narrow(query)

    def action_clear(self) -> None:
        if any(self.wanted):
            self.narrow(Query())


class Tabs(Clickable):
    """The topics, and then the filters."""

    def __init__(self, page: StatsPage) -> None:
        super().__init__()
        self._page = page

    def zones(self, width: int) -> Sequence[Zone]:
        page = self._page
        tabs: list[Zone] = [
            (
                line(f"[{name.capitalize()}]", "title cursor")
                if name == page.topic
                else line(f" {name.capitalize()} "),
                partial(page.show_topic, name),
            )
            for name in TOPICS
        ]
        room = width - sum(line_width(spans) for spans, _ in tabs)
        character = page.desk.view.campaign.characters.get(page.wanted.character)
        night = page.wanted.night
        when = line(f"night {night} ", "bold accent") if night else line("every night ", "dim")
        who = line(character.name, "bold accent") if character else line("everyone", "dim")
        who = [*clipped(who, max(room - line_width(when) - 4, 1)), (" · ", "dim")]
        return [
            *tabs,
            (line(" " * (room - line_width(who) - line_width(when))), None),
            (who, partial(page.action_filter, "character")),
            (when, partial(page.action_filter, "night")),
        ]
