"""The log, which only grows. Its older entries lie in pages that are read when wanted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import Factory

from domain.entry import Entry
from domain.frozen import frozen

PAGE_SIZE = 250


@frozen
class LogIndex:
    """What would otherwise take a reading of the whole log. It follows from the entries alone."""

    undone: frozenset[int] = frozenset()
    #: For each revealed roll, the entry that last revealed it.
    revealed: dict[int, int] = Factory(dict)
    #: For each character, their latest roll.
    last_rolls: dict[int, int] = Factory(dict)

    def after(self, entries: Iterable[Entry]) -> "LogIndex":
        undone, revealed, last_rolls = self.undone, dict(self.revealed), dict(self.last_rolls)
        for entry in entries:
            if entry.kind == "undo":
                # Undoing an undo names the same entries again, which brings them back.
                undone = undone.symmetric_difference(entry.refers)
            elif entry.kind == "reveal":
                revealed.update(dict.fromkeys(entry.refers, entry.number))
            elif entry.kind == "roll" and entry.character:
                last_rolls[entry.character] = entry.number
        return LogIndex(undone, revealed, last_rolls)

    def is_revealed(self, number: int) -> bool:
        return number in self.revealed and self.revealed[number] not in self.undone


class Log(NamedTuple):
    #: Gives a full page by its number, counted from 1.
    page: Callable[[int], Sequence[Entry]]
    pages: int
    #: The entries after the last full page.
    newest: tuple[Entry, ...]
    marks: LogIndex

    @property
    def last(self) -> int:
        """The number of the latest entry, which is also how many there are."""
        return self.pages * PAGE_SIZE + len(self.newest)

    def entry(self, number: int) -> Entry:
        page, place = divmod(number - 1, PAGE_SIZE)
        if page < self.pages:
            return self.page(page + 1)[place]
        return self.newest[number - 1 - self.pages * PAGE_SIZE]

    def chunks(
        self, first: int = 1, last: int | None = None, *, backward: bool = False
    ) -> Iterator[Sequence[Entry]]:
        """The entries from `first` to `last`, a page or so at a time."""
        first, last = max(first, 1), self.last if last is None else min(last, self.last)
        if first > last:
            return
        low, high = (min((number - 1) // PAGE_SIZE, self.pages) for number in (first, last))
        for page in range(high, low - 1, -1) if backward else range(low, high + 1):
            entries = self.page(page + 1) if page < self.pages else self.newest
            before = page * PAGE_SIZE
            chunk = entries[max(first - 1 - before, 0) : last - before]
            yield chunk[::-1] if backward else chunk

    def extended(self, entries: Sequence[Entry]) -> "Log":
        return self._replace(newest=(*self.newest, *entries), marks=self.marks.after(entries))


def _no_page(number: int) -> Sequence[Entry]:
    raise LookupError(number)


EMPTY_LOG = Log(_no_page, 0, (), LogIndex())
