"""One open campaign and everyone in this process who is looking at it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Protocol, TypeVar

from storage.errors import StorageError
from storage.store import Store

if TYPE_CHECKING:
    from tui.ssh.host import Host

ResultT = TypeVar("ResultT")

#: How often to look for another process's commit.
POLL_SECONDS = 0.05
#: A key takes many turns of the loop, and a pause of 0 would give it only one.
PAUSE_SECONDS = 0.0005


class Watcher(Protocol):
    @property
    def member(self) -> str | None:
        """None for a watcher that is no person."""

    def changed(self) -> None:
        """The campaign, or who is present, may have changed. Must return at once."""

    def warn(self, trouble: object) -> None: ...


class Hub:
    """Lives on one event loop. Whatever can block, it sends to a thread."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._watchers: list[Watcher] = []
        self._reading = asyncio.Lock()
        self._poller: asyncio.Task[None] | None = None
        #: A few words for the host's own masthead while no one else is here.
        self.notice = ""
        #: The SSH server, while there is one.
        self.host: Host | None = None

    @property
    def present(self) -> list[str]:
        """The members at the table, each once; "" is the GM at the host's own terminal."""
        return [*dict.fromkeys(each.member for each in self._watchers if each.member is not None)]

    def join(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)
        self._poller = self._poller or asyncio.create_task(self._poll())
        self.publish()

    def leave(self, watcher: Watcher) -> None:
        if watcher in self._watchers:
            self._watchers.remove(watcher)
        if self._poller and not self._watchers:
            self._poller.cancel()
            self._poller = None
        self.publish()

    def publish(self) -> None:
        for watcher in list(self._watchers):
            watcher.changed()

    async def work(self, job: Callable[[], ResultT]) -> ResultT:
        """Run a job that may wait for the lock or the disk, then tell everyone what it changed."""
        before = self.store.state

        def finished(_: object) -> None:
            if self.store.state is not before:
                self.publish()

        running = asyncio.get_running_loop().run_in_executor(None, job)
        running.add_done_callback(finished)
        # Whoever asked may hang up meanwhile. The job goes on, and the others must hear of it.
        return await asyncio.shield(running)

    @asynccontextmanager
    async def slice(self) -> AsyncIterator[None]:
        """For one short step of a long reading. Readers take turns, and keys get in between."""
        async with self._reading:
            yield
            await asyncio.sleep(PAUSE_SECONDS)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self.store.is_stale():
                try:
                    await self.work(self.store.refresh)
                except StorageError as error:
                    # It names a path on the host.
                    for watcher in self._watchers:
                        if not watcher.member:
                            watcher.warn(error)
