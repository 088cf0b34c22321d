"""The whole log, searched and filtered. It follows new entries while the cursor is at its end."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from domain.actions.undo import Reveal, Undo
from domain.entry import Entry
from domain.search import Query
from domain.text import counted
from tui.commands.dispatch import TROUBLE
from tui.desk import Desk
from tui.keys import Key, bindings, with_keys
from tui.matches import Matches
from tui.render.entries import (
    column_widths,
    detail_lines,
    local_time,
    numbered_line,
    without_cut_asides,
)
from tui.render.lines import Line
from tui.screens.page import ListPage
from tui.widgets.rows import Rows


class LogPage(ListPage):
    KEYS = (
        Key("enter", "details", "details", "Show everything about the entry"),
        Key("slash", "find", "search", "Search the log"),
        Key(
            "x,delete", "strike", "strike out", "Undo the selected entry, or redo an undo", "player"
        ),
        Key("R", "reveal", "reveal", "Reveal the selected hidden roll", "gm"),
        Key("c", "filter('character')", "character", "Filter by character"),
        Key("s", "filter('skill')", "skill", "Filter by skill"),
        Key("o", "filter('outcome')", "outcome", "Filter by outcome"),
        Key("g", "filter('night')", "night", "Filter by game night"),
        Key("f", "filter('kind')", "kind", "Filter by kind of entry"),
        Key("escape", "clear", "", "Clear the search and the filters"),
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings("log", KEYS)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Rows(self._row), "Search names, skills, notes and outcomes")
        self.wanted = Query()
        self._matches: Matches | None = None
        #: The entry to put the cursor back on once a new search reaches it.
        self._return_to = 0

    def compose(self) -> ComposeResult:
        yield self.finder
        yield self.rows

    @property
    def selected(self) -> Entry | None:
        return self.desk.view.entry(self._matches[self.rows.cursor]) if self._matches else None

    @property
    def _following(self) -> bool:
        return self.rows.cursor >= self.rows.count - 1

    def notice(self, entries: Sequence[Entry] | None) -> None:
        view = self.desk.view
        if entries is None:
            self.wanted, self._matches = Query(self.finder.value), None
        elif not view.seat.is_gm and any(view.changes_who_sees(each) for each in entries):
            if self._matches and not self._following:
                self._return_to = self._matches[self.rows.cursor]
            self._matches = None
        elif self._matches is not None:
            self._matches.extend(entries)

    def narrow(self, query: Query) -> None:
        self.wanted, self._matches, self._return_to = query, None, 0
        self.redraw()

    def redraw(self) -> None:
        following = self._following
        if self._matches is None:
            self._matches, following = Matches(self.desk.view, self.wanted), True
            self.run_worker(self._search(self._matches), group="search", exclusive=True)
        count = len(self._matches)
        self._show(count - 1 if following else None)

    async def _search(self, matches: Matches) -> None:
        def report(more: int) -> None:
            if matches is self._matches:
                reached = self._return_to and matches and matches[0] <= self._return_to
                cursor = matches.place_of(self._return_to) if reached else None
                self._return_to *= not reached
                self._show(len(matches) - 1 if not self.rows.count else cursor, more)

        try:
            await matches.find(self.desk.hub, report)
        except TROUBLE as trouble:
            self.desk.warn(trouble)

    def _show(self, cursor: int | None, shift: int = 0) -> None:
        matches = self._matches
        if matches is None:
            return
        if not matches.complete:
            advice = "Searching…"
        elif any(self.wanted):
            advice = "Nothing matches. Press {log.clear} to clear the search and the filters."
        else:
            advice = "Nothing has happened yet. Press {table.command} and type 2d6 to roll."
        self.rows.when_empty = with_keys(self.desk, advice)
        self.rows.show(len(matches), cursor, shift=shift)
        found = counted(len(matches), "entry", "entries") + "…" * (not matches.complete)
        self.rows.entitle(" · ".join(["Log", *self._filters()]), found)

    def _filters(self) -> list[str]:
        query, campaign = self.wanted, self.desk.view.campaign
        character = campaign.characters.get(query.character)
        night = f"night {query.night}" if query.night else ""
        words = (character.name if character else "", query.skill, query.outcome, query.kind, night)
        return [word for word in words if word]

    def _row(self, at: int, width: int) -> Line:
        view = self.desk.view
        entry = view.entry(self._matches[at]) if self._matches else None
        if entry is None:
            return []
        spans = numbered_line(view, entry, column_widths(width))
        if width > 115:
            spans = [(local_time(entry, "%d %b %H:%M  "), "dim"), *spans]
        return without_cut_asides(spans, width)

    def on_input_changed(self) -> None:
        if self.finder.value.strip() != self.wanted.text:
            self.narrow(self.wanted._replace(text=self.finder.value.strip()))

    def on_rows_chosen(self) -> None:
        self.action_details()

    def action_clear(self) -> None:
        super().action_clear()
        self.narrow(Query())

    def action_filter(self, by: str) -> None:
        self.desk.open("filters:choose", by, self.wanted, self.narrow)

    def action_details(self) -> None:
        self.desk.start(self._details())

    async def _details(self) -> None:
        if entry := self.selected:
            self.desk.open(
                "dialogs:read", f"Entry {entry.number}", detail_lines(self.desk.view, entry)
            )

    def action_strike(self) -> None:
        if self._matches:
            self.desk.act(Undo(self._matches[self.rows.cursor]))

    def action_reveal(self) -> None:
        if self._matches:
            self.desk.act(Reveal(self._matches[self.rows.cursor]))
