"""The command bar: the shell's language, with completion, history and live odds."""

import asyncio
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.color import Color
from textual.suggester import Suggester
from textual.widgets import Input

from tui.desk import Desk
from tui.keys import current_key
from tui.render.lines import Line, line
from tui.widgets.text_box import TextBox


class _Completer(Suggester):
    def __init__(self, desk: Desk) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._desk = desk

    def all(self, text: str) -> list[str]:
        from tui.commands.endings import completions  # not needed for the first paint

        return completions(self._desk.session, text)

    async def get_suggestion(self, value: str) -> str | None:
        return next((each for each in self.all(value) if each.startswith(value)), None)


class CommandBar(TextBox):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "run"),
        Binding("tab", "complete", "complete"),
        Binding("up", "recall(-1)", "history"),
        Binding("down", "recall(1)", "history"),
        Binding("escape", "leave", "back"),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.add_class("bar")
        self._desk = desk
        self.suggester = self._completer = _Completer(desk)
        #: The completions that Tab is going through.
        self._ring: list[str] = []
        self._back = 0
        self._previewing = False
        self._refused = ""

    def open(self, text: str = "") -> None:
        self.screen.set_focus(self)
        if text:
            self.put(text)

    def on_focus(self) -> None:
        self.placeholder = "mara sword -10, or 2d6+3, or help"

    def on_mount(self) -> None:
        self.on_blur()

    def on_blur(self) -> None:
        key = current_key(self._desk, "table.command")
        self.placeholder = f"Press {key} to roll or give a command"

    def watch_has_focus(self, _has_focus: bool) -> None:
        """A `:focus` rule would have Textual match the whole stylesheet again at every roll."""
        lit = Color.parse(self.app.current_theme.primary).with_alpha(0.22)
        self.styles.background = lit if _has_focus else None

    def action_leave(self) -> None:
        if self._refused:
            self.app.clear_notifications()  # a long reason is shown as one
        self.value, self._back, self._refused = "", 0, ""
        self._desk.app.table.focus_page()

    def action_complete(self) -> None:
        is_key_found = len(self._ring) == 2 and self.value.endswith("=")  # its value comes next
        if self.value not in self._ring or is_key_found:
            self._ring = [*self._completer.all(self.value), self.value]
        if self.value in self._ring[:-1] and len(self._ring) == 2:
            self.put(f"{self.value} ")
        else:
            self.put(self._ring[(self._ring.index(self.value) + 1) % len(self._ring)])

    def action_recall(self, step: int) -> None:
        # The GM's history may name what the table should not see.
        history = [] if self._desk.session.players_view else self._desk.app.preferences.history
        self._back = max(min(self._back + step, 0), -len(history))
        self.put(history[self._back] if self._back else "")

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if not self._previewing and not (self.value and self.value == self._refused):
            self._previewing = True
            self._desk.start(self._preview())

    async def _preview(self) -> None:
        """Odds can take a while, so they are found in a thread, for the latest text only."""
        from tui.commands.preview import preview

        shown = None
        try:
            while shown != (shown := self.value):
                session = self._desk.session.fork()
                spans = await asyncio.to_thread(preview, session, shown) if shown.strip() else []
                if shown == self.value and not (shown and shown == self._refused):
                    self._say(spans if self.has_focus else [])
        finally:
            self._previewing = False

    def _say(self, spans: Line) -> None:
        self._desk.app.table.say(spans)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        text = self.value.strip()
        self.action_leave()
        if text:
            self._desk.app.preferences.remember(text)
            self._desk.open("commands:run", text)

    def give_back(self, text: str, reason: str) -> None:
        """Put a refused command back for mending, unless the user has gone on to something else."""
        if self.value or not self.screen.is_active:
            self._desk.app.warn(reason)
            return
        self._refused = text
        self.open(text)
        if len(reason) < self.size.width:
            self._say(line(reason, "bad"))
        else:
            self._desk.app.warn(reason)
