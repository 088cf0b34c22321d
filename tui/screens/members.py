"""The Members screen: who is invited, who is here, and whether the table is being hosted."""

import time
from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from tui.commands.host import endpoint, is_loopback, ssh_line
from tui.commands.members import HEADINGS, cells
from tui.desk import Desk
from tui.render.lines import Line, clipped, line, table
from tui.screens.dialog import Dialog
from tui.widgets.lines import Lines
from tui.widgets.rows import Rows

#: Longer names and lists of characters are cut, so that the last column stays in sight.
CELL_WIDTHS = (16, 9, 18, 40)


class MembersDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a,i", "invite", "invite"),
        Binding("e,enter", "on_member('edit')", "edit"),
        Binding("n", "on_member('renew')", "new code"),
        Binding("x,delete", "on_member('revoke')", "revoke"),
        Binding("h", "switch", "start/stop hosting"),
        Binding("q", "close", show=False),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__("Members")
        self._desk = desk
        self._names: list[str] = []
        self._table: list[Line] = [[]]
        self._status = Lines(self._draw_status)
        self._status.styles.height = 4
        self._rows = Rows(
            lambda at, width: self._table[at + 1], header=lambda width: self._table[0], classes=None
        )
        self._rows.styles.height = "1fr"
        self._rows.when_empty = "No one is invited yet. Press a for a line to send to a player."
        self.frame.styles.width = 80

    def body(self) -> Iterable[Widget]:
        yield self._status
        yield self._rows

    def on_mount(self) -> None:
        self.redraw()
        self.set_focus(self._rows)

    def redraw(self) -> None:
        super().redraw()
        view, now, present = self._desk.view, int(time.time()), self._desk.hub.present
        self._names = list(view.campaign.members) if view.seat.is_gm else []
        rows = [
            [
                line("●", "good") if name in present else line("○", "dim"),
                *map(clipped, cells(view, name, now), CELL_WIDTHS),
            ]
            for name in self._names
        ]
        self._table = table([[line(each, "dim") for each in ("", *HEADINGS)], *rows])
        self.frame.styles.height = max(len(rows), 4) + 9
        self._rows.show(len(rows))
        self._status.redraw()
        self.hints.redraw()

    def _draw_status(self, width: int, height: int) -> Sequence[Line]:
        host = self._desk.hub.host
        if host is None:
            return [
                [("○ Not hosting from this app.", "bold"), (" Press h to start.", "")],
                line("  Members join with the ssh they already have, and each gets", "dim"),
                line("  the app as their role sees it.", "dim"),
            ]
        reach = ", for this computer only" * is_loopback(host.settings.listen)
        return [
            [("● ", "good"), (f"Hosting on {endpoint(host.settings)}", "bold"), (reach, "mixed")],
            [("  Join with  ", "dim"), (ssh_line(host.settings), "accent")],
            [("  Host key   ", "dim"), (host.fingerprint, "")],
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "switch":
            return self._desk.may("host")
        return action != "on_member" or bool(self._names)

    def action_invite(self) -> None:
        self._desk.open("members:invite")

    def action_on_member(self, flow: str) -> None:
        self._desk.open(f"members:{flow}", self._names[self._rows.cursor])

    def on_rows_chosen(self) -> None:
        self.action_on_member("edit")

    def action_switch(self) -> None:
        self._desk.open("hosting:switch")
