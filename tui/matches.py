"""The numbers of the entries that meet a query, found newest first while the screen stays alive."""

import time
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice

from domain.entry import Entry
from domain.search import Query, search
from domain.view import View
from tui.hub import Hub

#: A long reading lets other work in after so many pages, and shows its progress this often.
PAGES_A_SLICE = 4
REPORT_SECONDS = 0.1


class Matches:
    """A sequence, oldest first, that grows at its start as the search goes on."""

    def __init__(self, view: View, query: Query) -> None:
        self._query = query
        # The GM sees every entry, so with no query there is nothing to search for.
        self._everything = view.seat.is_gm and not any(query)
        self._older: Sequence[int] = range(view.last, 0, -1) if self._everything else ()
        self._newer: list[int] = []
        self._view = view
        self.complete = self._everything

    def __len__(self) -> int:
        return len(self._older) + len(self._newer)

    def __getitem__(self, at: int) -> int:
        older = len(self._older)
        return self._older[older - 1 - at] if at < older else self._newer[at - older]

    def place_of(self, number: int) -> int:
        return bisect_left(self, number)

    def extend(self, entries: Sequence[Entry]) -> None:
        self._newer += _numbers(self._query.select(entries))

    async def find(self, hub: Hub, report: Callable[[int], None]) -> None:
        """`report` is told how many more were found."""
        if self.complete:
            return
        self._older = found = array("I")
        pending = array("I")
        chunks, reported = search(self._view, self._query, backward=True), time.monotonic()
        try:
            while True:
                async with hub.slice():
                    if not (pages := list(islice(chunks, PAGES_A_SLICE))):
                        return
                    pending.extend(_numbers(chain.from_iterable(pages)))
                    if pending and (
                        len(found) < 200 or time.monotonic() > reported + REPORT_SECONDS
                    ):
                        found.extend(pending)
                        report(len(pending))
                        pending, reported = array("I"), time.monotonic()
        finally:
            self.complete = True
            found.extend(pending)
            report(len(pending))


def _numbers(entries: Iterable[Entry]) -> Iterable[int]:
    return [entry.number for entry in entries]
