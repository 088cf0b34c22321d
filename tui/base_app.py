"""What the welcome and the table share: the look, the preferences, and keys taken in order."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.message_pump import MessagePump

from domain.text import printable
from storage.preferences import load_preferences, save_preferences
from tui.internals.bindings import run_binding
from tui.internals.crashes import Discreet
from tui.styles.themes import CANDLELIGHT, OWN_THEMES, Palette

ResultT = TypeVar("ResultT")

#: Keys waiting beyond this many are dropped; no one types so far ahead.
TYPE_AHEAD = 4000
#: With no key waiting, painting the last one comes before making sure that it is done with.
PAINT_SECONDS = 0.012


class OnlyBindings:
    """Marks a widget that, like its ancestors, has no `on_key`, so that keys need not visit it."""


class BaseApp(Discreet[ResultT]):
    CSS_PATH = Path(__file__).parent / "styles" / "rollbook.tcss"
    TITLE = "Rollbook"
    # Textual's palette can write screenshots to the host's disk; ours is in flows/palette.py.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", "quit", show=False)]

    def __init__(self, preferences_file: Path, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class)
        self._preferences_file = preferences_file
        self.preferences = load_preferences(preferences_file)
        self._keys: asyncio.Queue[events.Event] = asyncio.Queue(TYPE_AHEAD)
        self._palettes: dict[str, Palette] = {}
        self.animation_level = "none"
        for theme in OWN_THEMES:
            self.register_theme(theme)
        known = self.preferences.theme in self.theme_names()
        self.theme = self.preferences.theme if known else CANDLELIGHT.name

    def theme_names(self) -> list[str]:
        """Ours first. Themes that leave colours to the terminal cannot be blended."""
        own = [theme.name for theme in OWN_THEMES]
        others = (name for name, theme in self.available_themes.items() if not theme.ansi)
        return [*dict.fromkeys([*own, *others])]

    @property
    def palette(self) -> Palette:
        if self.theme not in self._palettes:
            variables = self.current_theme.to_color_system().generate()
            self._palettes[self.theme] = Palette(self.current_theme, variables)
        return self._palettes[self.theme]

    async def save_preferences(self) -> None:
        self.preferences.theme = self.theme
        await asyncio.to_thread(save_preferences, self._preferences_file, self.preferences)

    def told(self, trouble: Exception) -> str:
        """As much of some trouble as this app's user may be told."""
        return str(trouble)

    def tell(self, message: object) -> None:
        self.notify(printable(str(message)), markup=False)

    def warn(self, trouble: object) -> None:
        self.notify(printable(str(trouble)), severity="error", timeout=8, markup=False)

    def on_mount(self) -> None:
        self.run_worker(self._pass_keys(), "keys", group="keys")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            with suppress(asyncio.QueueFull):
                self._keys.put_nowait(event)
        else:
            await super().on_event(event)

    async def _pass_keys(self) -> None:
        """Give each key its effect before the next is routed.

        Textual routes a burst of keys all to the widget focused when the burst arrives. Over a
        slow link, `:mara run` would reach the page as hotkeys, and its `u` would undo a roll.
        """
        while True:
            event = await self._keys.get()
            if isinstance(event, events.Key) and isinstance(self.focused, OnlyBindings):
                await run_binding(self, event.key)
            else:
                await super().on_event(event)
            if self._keys.empty():
                await asyncio.sleep(PAINT_SECONDS)
            await self._settle()
            self._keys.task_done()

    async def _settle(self) -> None:
        """Wait until messages have bubbled up from the focus, and the focus has stopped moving."""
        seen = None
        while self.screen_stack and seen != (seen := (self.screen, self.focused)):
            for node in (self.focused or self.screen).ancestors_with_self:
                await _drained(node)

    async def caught_up(self) -> None:
        """Wait until every key pressed so far has had its effect."""
        await self._keys.join()
        await self._settle()


async def _drained(node: MessagePump) -> None:
    for _ in range(2):  # the second pass follows whatever the first set off
        reached = asyncio.Event()
        if node.call_later(reached.set):
            with suppress(TimeoutError):  # a widget being removed never answers
                async with asyncio.timeout(1):
                    await reached.wait()
