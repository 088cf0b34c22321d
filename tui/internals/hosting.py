"""Textual expects one app to a process, on the process's own terminal. A host has many."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn

import textual.app
from rich.console import Console
from textual import events
from textual._context import active_app
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import Monochrome
from textual.geometry import Size
from textual.message import Message
from textual.worker import WorkerFailed

from domain.errors import Refused

Depth = Literal["standard", "256", "truecolor"]

SMALLEST, USUAL, LARGEST = Size(20, 6), Size(80, 24), Size(400, 120)

# The alternate screen, no cursor, no wrapping, clicks and drags but not hovering, and pastes.
TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
HAND_BACK = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"


def clamped(width: int, height: int) -> Size:
    """A client may claim any size at all, and says 0 where it has none."""
    return Size(
        min(max(width or USUAL.width, SMALLEST.width), LARGEST.width),
        min(max(height or USUAL.height, SMALLEST.height), LARGEST.height),
    )


def depth_of(app: App[Any]) -> Depth:
    """The depth at which an app on the process's own terminal draws."""
    depths: dict[str | None, Depth] = {"truecolor": "truecolor", "256": "256"}
    return depths.get(app.console.color_system, "standard")


class Terminal(NamedTuple):
    write: Callable[[str], None]
    size: Size
    #: The same for every app in the process; see `colours`.
    depth: Depth
    monochrome: bool


class Hosted(App[bool]):
    """Mixed into an app, it keeps the app away from the host's screen, disk and browser."""

    async def run_on(self, terminal: Terminal) -> None:
        """A fault is raised here, for the host to deal with, and shown to no one."""
        self.terminal = terminal
        self.driver_class = _RemoteDriver
        # As made, these follow the host's own TERM and NO_COLOR.
        self.console = Console(
            color_system=terminal.depth,
            file=self.console.file,
            highlight=False,
            emoji=False,
            legacy_windows=False,
            force_terminal=True,
            safe_box=False,
            _environ={},
        )
        self.no_color = terminal.monochrome
        self._filters = [Monochrome()] if terminal.monochrome else []
        try:
            await self.run_async(size=terminal.size)
        finally:
            # These caches are keyed on instances, and would keep the app and its pictures alive.
            XTermParser._parse_extended_key.cache_clear()
            StylesCache.get_inner_outer.cache_clear()
        if fault := self._exception:
            raise fault.error if isinstance(fault, WorkerFailed) else fault

    def receive(self, event: Message) -> None:
        event.set_sender(self)
        self.post_message(event)

    def resize_to(self, size: Size) -> None:
        self.receive(events.Resize(size, size))

    async def started(self) -> None:
        await self._mounted_event.wait()

    async def caught_up(self) -> None:
        """Wait until the input so far has had its effect."""
        reached = asyncio.Event()
        if self.call_later(reached.set):
            await reached.wait()

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback, with every local variable and so every secret."""
        self._exception = self._exception or error
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    def save_screenshot(self, *arguments: object, **options: object) -> NoReturn:
        raise Refused("Nothing is saved to the host's disk over SSH.")


class _RemoteDriver(Driver):
    def __init__(self, app: Hosted, **options: Any) -> None:
        super().__init__(app, **options)
        self._write = app.terminal.write
        self._pieces: list[str] = []

    def write(self, data: str) -> None:
        """On Windows a frame comes in pieces, cut even within an escape code."""
        if not self._pieces:
            self._loop.call_soon(self.flush)  # Textual flushes a frame, but not a bell
        self._pieces.append(data)

    def flush(self) -> None:
        pieces, self._pieces = self._pieces, []
        if pieces:
            self._write("".join(pieces))

    def start_application_mode(self) -> None:
        """Whoever owns the terminal takes it over, so that it is handed back whatever happens."""

    def stop_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open in the host's browser."""

    def deliver_binary(self, binary: object, *, save_path: Path, **options: object) -> None:
        """It would be saved to the host's disk."""


class InputParser:
    """Turns what a terminal sends into keys, pastes and mouse events, and nothing else."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def feed(self, text: str) -> list[Message]:
        # The parser takes an empty string as the end of all input.
        return self._safely(self._parser.feed(text)) if text else []

    def tick(self) -> list[Message]:
        """Call after a pause: only that tells the Escape key from the start of a sequence."""
        return self._safely(self._parser.tick())

    def _safely(self, parsed: Iterable[Message]) -> list[Message]:
        found: list[Message] = []
        try:
            for event in parsed:
                if isinstance(event, events.Key | events.MouseEvent | events.Paste):
                    found.append(event)
        except (ValueError, ArithmeticError):  # such as a key beyond the end of Unicode
            self._parser = XTermParser()
        return found


def _unless_hosted(
    redirect: Callable[[Any], AbstractContextManager[object]], stream: object
) -> AbstractContextManager[object]:
    return nullcontext() if isinstance(active_app.get(), Hosted) else redirect(stream)


# Each app swaps sys.stdout and sys.stderr for its own, and at exit puts back what it found. Apps
# that end in another order than they began would leave the process printing to a dead one.
vars(textual.app).update(
    redirect_stdout=partial(_unless_hosted, redirect_stdout),
    redirect_stderr=partial(_unless_hosted, redirect_stderr),
)
