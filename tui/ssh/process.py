"""What hosting asks of the process as a whole."""

import asyncio
import gc
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tui.startup import collect_garbage_from_now

LULL_SECONDS = 0.3
APPS_A_SWEEP = 8
#: More than the limits on screens and commands can use. Each is made only when first needed.
MOST_THREADS = 1000
#: Windows has no SIGHUP, and only Windows has SIGBREAK.
STOP_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]


@cache
def warm_up() -> None:
    """Load now what an app would load when first wanted, for that would hold up every screen.

    Only once: whatever is alive at the time is never collected, and later that would be apps.
    """
    for package in map(import_module, ("tui.commands", "tui.flows", "tui.screens")):
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    collect_garbage_from_now()


def allow_a_thread_for_each_job() -> None:
    """Python's own pool has as few as five, and a roll would queue behind others' heavy odds."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(MOST_THREADS))


class Sweeper:
    """Collects garbage between rolls, so that the collector seldom breaks into one."""

    def __init__(self) -> None:
        self._due: asyncio.TimerHandle | None = None
        self._departures = 0

    def after_a_lull(self) -> None:
        if self._due:
            self._due.cancel()
        # The caller's context may name an app, which the timer would then keep alive.
        loop = asyncio.get_running_loop()
        self._due = loop.call_later(LULL_SECONDS, self._sweep, context=Context())

    def note_departure(self) -> None:
        self._departures += 1
        if self._departures >= 2 * APPS_A_SWEEP:  # a client that keeps reconnecting allows no lull
            self._sweep()
        self.after_a_lull()

    def _sweep(self) -> None:
        """An app is a tangle of old cycles, which nothing but a full collection frees."""
        if self._departures < APPS_A_SWEEP:
            gc.collect(1)
        else:
            self._departures = 0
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
