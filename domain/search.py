"""Picking entries out of the log."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.entry import Entry
from domain.text import fold
from domain.view import View

#: Stand for every outcome of their kind, whatever the game calls them.
ANY_SUCCESS, ANY_FAILURE = "any success", "any failure"


class Query(NamedTuple):
    """An entry must meet every part that is given."""

    #: Words that must all appear, in any case and with or without accents.
    text: str = ""
    character: int = 0
    #: A skill's full name; its subjects and specializations count too.
    skill: str = ""
    outcome: str = ""
    kind: str = ""
    night: int = 0

    def select(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        if self.character:
            entries = [each for each in entries if each.character == self.character]
        if self.night:
            entries = [each for each in entries if each.night == self.night]
        if self.kind:
            entries = [each for each in entries if each.kind == self.kind]
        if self.skill:
            entries = [each for each in entries if self._has_skill(each)]
        if self.outcome:
            entries = [each for each in entries if self._has_outcome(each)]
        for word in fold(self.text).split():
            entries = [each for each in entries if word in _words(each)]
        return entries

    def _has_skill(self, entry: Entry) -> bool:
        return bool(entry.roll and f"{entry.roll.skill}:".startswith(f"{self.skill}:"))

    def _has_outcome(self, entry: Entry) -> bool:
        if entry.roll is None:
            return False
        if self.outcome in (ANY_SUCCESS, ANY_FAILURE):
            return entry.roll.success is (self.outcome == ANY_SUCCESS)
        return entry.roll.outcome == self.outcome


#: Names and notes come again and again, and taking off their accents is most of a search.
_folded = lru_cache(4096)(fold)


def _words(entry: Entry) -> str:
    words = f"{entry.by} {entry.text}"
    if roll := entry.roll:
        words = f"{words} {roll.skill} {roll.expression} {roll.outcome} {roll.working}"
    if entry.growth:
        words = f"{words} {entry.growth.text}"
    return f"{_folded(entry.name)} {_folded(entry.note)} {fold(words)}"


def search(
    view: View, query: Query, first: int = 1, *, backward: bool = False
) -> Iterator[Sequence[Entry]]:
    """What matches from entry `first` on, a page at a time."""
    last = None
    if night := view.campaign.nights.get(query.night):
        first, last = max(first, night.first), night.last or None
    # Nothing is logged about a character before the entry that made them.
    for chunk in view.chunks(max(first, query.character), last, backward=backward):
        yield query.select(chunk)


def outcome_choices(view: View) -> list[str]:
    return [*(each.name for each in reversed(view.rules.outcomes)), ANY_SUCCESS, ANY_FAILURE]
