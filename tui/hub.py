"""One open campaign and everyone in this process who is looking at it."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

from storage.errors import StorageError
from storage.store import Store

ResultT = TypeVar("ResultT")

#: How often to look for another process's commit.
POLL_SECONDS = 0.05


class Watcher(Protocol):
    @property
    def member(self) -> str: ...

    def changed(self) -> None:
        """The campaign, or who is present, may have changed. Must return at once."""

    def warn(self, trouble: object) -> None: ...


class Hub:
    """Lives on one event loop. Whatever can block, it sends to a thread."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._watchers: list[Watcher] = []
        self._poller: asyncio.Task[None] | None = None
        #: A few words for the host's own masthead while no one else is here.
        self.notice = ""

    @property
    def present(self) -> list[str]:
        """The members at the table, each once; "" is the GM at the host's own terminal."""
        return [*dict.fromkeys(watcher.member for watcher in self._watchers)]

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
        try:
            return await asyncio.to_thread(job)
        finally:
            if self.store.state is not before:
                self.publish()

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
