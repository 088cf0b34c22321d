"""The top line: the campaign, the pages, and who is here."""

from collections.abc import Sequence
from functools import partial

from tui.desk import Desk
from tui.render.lines import Line, fitted, joined, line, line_width
from tui.tools import PAGES
from tui.widgets.hints import Clickable, Zone


class Masthead(Clickable):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def zones(self, width: int) -> Sequence[Zone]:
        table, campaign = self._desk.app.table, self._desk.view.campaign
        tabs: list[Zone] = [
            (self._tab(number, page), partial(table.action_page, page))
            for number, page in enumerate(PAGES, 1)
        ]
        room = width - sum(line_width(spans) for spans, _ in tabs)
        status = self._status(room // 2)
        night = f"night {campaign.night}" if campaign.night else ""
        about = [line(f" {campaign.name}", "title"), line(night, "dim")]
        left = room - line_width(status)
        fuller = joined([about[0], line(campaign.rules.title, "dim"), about[1]], " · ")
        title = fuller if line_width(fuller) < left else joined(about, " · ")
        # The tabs keep to the middle where there is room, so they stay put as people come and go.
        before = min(max(room // 2, line_width(title) + 1), left)
        return [
            (fitted(title, before), None),
            *tabs,
            (fitted(status, room - before, right=True), self._list_present),
        ]

    def _tab(self, number: int, page: str) -> Line:
        title = PAGES[page].title
        if page == self._desk.app.table.current:
            return [(f" {number} {title} ", "badge")]
        return [(f" {number}", "dim"), (f" {title} ", "")]

    def _names(self) -> list[str]:
        return [member or "GM" for member in self._desk.hub.present]

    def _status(self, room: int) -> Line:
        if self._desk.session.players_view:
            return line(" PLAYERS' VIEW ", "badge")
        names = self._names()
        if len(names) < 2:
            return line(self._desk.hub.notice if self._desk.session.is_local else "", "dim")
        spellings = (", ".join(names), f"{len(names)} at the table", f"{len(names)} here")
        text = next((each for each in spellings if len(each) + 3 <= room), spellings[-1])
        return [("● ", "good"), (f"{text} ", "")]

    def _list_present(self) -> None:
        self._desk.app.tell(f"At the table: {', '.join(self._names())}.")
