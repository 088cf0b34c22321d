"""What hosting asks of the process as a whole."""

import asyncio
import gc
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pkgutil import iter_modules

from tui.startup import collect_garbage_from_now

LULL_SECONDS = 0.3
APPS_A_SWEEP = 8
#: Windows has no SIGHUP, and only Windows has SIGBREAK.
STOP_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]


def warm_up() -> None:
    """Load now what an app would load when first wanted, for that would hold up every screen."""
    for package in map(import_module, ("tui.commands", "tui.flows", "tui.screens")):
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    collect_garbage_from_now()


class Sweeper:
    """Collects garbage between rolls, so that the collector seldom breaks into one."""

    def __init__(self) -> None:
        self._due: asyncio.TimerHandle | None = None
        self._departures = 0

    def after_a_lull(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = asyncio.get_running_loop().call_later(LULL_SECONDS, gc.collect, 1)

    def note_departure(self) -> None:
        """An app is a tangle of old cycles, which nothing but a full collection frees."""
        self._departures += 1
        if self._departures % APPS_A_SWEEP == 0:
            gc.collect()


@contextmanager
def on_stop_signals(stop: Callable[[], object]) -> Iterator[None]:
    """A host that simply died would leave each terminal in the alternate screen."""
    loop = asyncio.get_running_loop()
    before = {
        each: signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop))
        for each in STOP_SIGNALS
        if each.name != "SIGHUP" or signal.getsignal(each) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
