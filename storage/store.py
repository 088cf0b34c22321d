"""One campaign's folder, which any number of threads and processes may share."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import locket

from domain.actions.draft import Action, State, perform
from domain.campaign import Campaign
from domain.dice.source import Dice
from domain.entry import Entry
from domain.errors import Refused
from domain.log import EMPTY_LOG, PAGE_SIZE
from storage.errors import Damaged, StorageError, reporting
from storage.files import keeping, sync_folder, write_atomically
from storage.format import CAMPAIGN_FILE, PREVIOUS_FILE, Stored, dump, load, paged_log
from storage.pages import write_page

LOCK_FILE = ".lock"
LOCK_SECONDS = 10.0
#: A routine backup falls due each time the log passes a multiple of this.
ROUTINE_ENTRIES = 250


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The operating system frees this lock when its holder dies, so it is never left behind."""
    lock = locket.lock_file(str(folder / LOCK_FILE), timeout=LOCK_SECONDS, retry_period=0.002)
    with reporting(f"write to {folder}"):
        try:
            lock.acquire()
        except locket.LockError:
            raise StorageError(
                f"Another program has kept {folder} locked for {LOCK_SECONDS:g} seconds."
                " Nothing was saved; resume or close that program and try again."
            ) from None
    try:
        yield
    finally:
        lock.release()


class Transaction:
    """Actions that will be saved together or not at all."""

    def __init__(self, state: State) -> None:
        self.state = state

    def apply(
        self, action: Action, member: str = "", dice: Dice | None = None, now: int | None = None
    ) -> list[Entry]:
        now = int(time.time()) if now is None else now
        self.state, entries = perform(self.state, action, member, now, dice)
        return entries


class Store:
    """`state` is immutable and swapped whole, so any thread may read it at any time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._path = self.folder / CAMPAIGN_FILE
        self._guard = threading.RLock()
        self._stamp: tuple[int, ...] = ()
        self._stored = self._read(None)

    @classmethod
    def create(cls, folder: Path, campaign: Campaign) -> "Store":
        with reporting(f"create {folder}"):
            folder.mkdir(parents=True, exist_ok=True)
            require_empty(folder)
            with locked(folder):
                require_empty(folder)
                stored = dump(State(campaign, EMPTY_LOG), (), None)
                write_atomically(folder / CAMPAIGN_FILE, stored.content)
            sync_folder(folder.resolve().parent)
        return cls(folder)

    @property
    def state(self) -> State:
        return self._stored.state

    @property
    def stored(self) -> Stored:
        return self._stored

    def is_stale(self) -> bool:
        """A quick look for another process's commit; cheap enough to ask many times a second."""
        return self._current_stamp() != self._stamp

    def refresh(self) -> None:
        with self._guard:
            self._stored = self._read(self._stored)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Saved when the block ends without an exception. Blocks for the lock and the disk."""
        with locked(self.folder), self._guard:
            self.refresh()
            before = self.state
            transaction = Transaction(before)
            yield transaction
            if transaction.state is before:
                return
            self._commit(transaction.state)
            saved = self._stored
        # The lock is free again, so no one else waits for a backup.
        if reason := _reason_to_back_up(before, saved.state):
            from storage.backups import back_up_unasked  # few commits need it

            back_up_unasked(self.folder, saved, reason, before.log.pages)

    def _current_stamp(self) -> tuple[int, ...]:
        try:
            stat = self._path.stat()
        except OSError:
            return ()
        return stat.st_ino, stat.st_mtime_ns, stat.st_size

    def _read(self, known: Stored | None) -> Stored:
        self._stamp = self._current_stamp()
        with reporting(f"read {self._path}"):
            try:
                content = self._path.read_bytes()
            except FileNotFoundError:
                raise Damaged(self._path, "it is missing") from None
        if known and known.content == content:
            return known
        return load(self.folder, content, known)

    def _commit(self, state: State) -> None:
        campaign, log = state
        checksums, newest = self._stored.checksums, log.newest
        with reporting(f"save to {self.folder}"):
            # A page is written before the commit that counts it. If that commit never comes, the
            # page is only a spare file, and the next page turn replaces it.
            while len(newest) >= PAGE_SIZE:
                checksums += (write_page(self.folder, len(checksums) + 1, newest[:PAGE_SIZE]),)
                newest = newest[PAGE_SIZE:]
            state = State(campaign, paged_log(self.folder, checksums, newest, log.marks))
            stored = dump(state, checksums, self._stored)
            self._replace_main_file(stored.content)
        self._stored, self._stamp = stored, self._current_stamp()

    def _replace_main_file(self, content: bytes) -> None:
        try:
            with keeping(self._path, self.folder / PREVIOUS_FILE):
                write_atomically(self._path, content)
        except OSError as error:
            # To call this a failure would have the action done twice.
            if self._path.read_bytes() == content:
                raise StorageError(
                    f"That was saved, but the disk did not confirm it ({error.strerror}), so a"
                    " power cut could lose it. `rollbook log` shows it."
                ) from error
            raise


def _reason_to_back_up(before: State, after: State) -> Literal["night", "routine"] | None:
    if len(after.campaign.nights) > len(before.campaign.nights):
        return "night"
    if after.log.last // ROUTINE_ENTRIES > before.log.last // ROUTINE_ENTRIES:
        return "routine"
    return None


def require_empty(folder: Path) -> None:
    names = {path.name for path in folder.iterdir()}
    if CAMPAIGN_FILE in names:
        raise Refused(f"There is already a campaign at {folder}.")
    if any(not name.startswith(".") for name in names):
        raise Refused(f"{folder} is not empty; a campaign needs a folder of its own.")
