"""Named counters, such as hit points or arrows. One stays between 0 and its maximum."""

from attrs import evolve, frozen

from domain.actions.draft import Draft
from domain.actions.rolls import roll_expression
from domain.character import Character, Tracker
from domain.entry import Roll
from domain.errors import Refused
from domain.names import resolve, same_name
from domain.text import clean_line, clean_name, signed

TRACKER_LIMIT = 20
VALUE_LIMIT = 999_999_999


def tracker_named(character: Character, text: str) -> str:
    return resolve(text, character.trackers, f"tracker of {character.name}'s")


@frozen
class SetTracker:
    """Make a tracker, or set one outright."""

    character: int
    name: str
    #: A number or dice. None keeps the value, and starts a new tracker full.
    value: int | str | None = None
    #: None keeps the maximum, and 0 takes it away.
    maximum: int | None = None
    faces: str | None = None
    note: str = ""

    def apply(self, draft: Draft) -> None:
        character = draft.own(self.character)
        known = same_name(self.name, character.trackers)
        if not known and len(character.trackers) >= TRACKER_LIMIT:
            raise Refused(f"A character has at most {TRACKER_LIMIT} trackers.")
        name = known or clean_name(self.name, "tracker's name")
        before = character.trackers.get(name, Tracker(self.maximum or 0))
        maximum = (before.maximum if self.maximum is None else self.maximum) or None
        top = maximum or VALUE_LIMIT
        if not 0 < top <= VALUE_LIMIT:
            raise Refused(f"A tracker's maximum is from 1 to {VALUE_LIMIT:,}.")
        if isinstance(self.value, int) and not 0 <= self.value <= top:
            raise Refused(f"{name} runs from 0 to {top:,}, so it cannot be {self.value:,}.")
        wanted = before.value if self.value is None else self.value
        value, roll, note = _amount(draft, wanted, self.faces, self.note)
        after = Tracker(min(value, top), maximum)
        was = f"{_count(before)} → " if known else ""
        _put(draft, character, name, after, f"{name} {was}{_count(after)}", roll, note)


@frozen
class ChangeTracker:
    character: int
    name: str
    #: 1 to add the amount, −1 to take it away.
    sign: int
    #: A number or dice.
    amount: int | str
    faces: str | None = None
    note: str = ""

    def apply(self, draft: Draft) -> None:
        character = draft.own(self.character)
        name = tracker_named(character, self.name)
        before = character.trackers[name]
        amount, roll, note = _amount(draft, self.amount, self.faces, self.note)
        wanted = before.value + self.sign * amount
        after = evolve(before, value=min(max(wanted, 0), before.maximum or VALUE_LIMIT))
        text = f"{name} {signed(self.sign * amount)}: {before.value} → {_count(after)}"
        if spare := abs(wanted - after.value):
            text += f", {spare} past {'0' if wanted < 0 else 'the maximum'}"
        _put(draft, character, name, after, text, roll, note)


@frozen
class RemoveTracker:
    character: int
    name: str

    def apply(self, draft: Draft) -> None:
        character = draft.own(self.character)
        name = tracker_named(character, self.name)
        trackers = {key: each for key, each in character.trackers.items() if key != name}
        draft.put(evolve(character, trackers=trackers))
        draft.log("tracker", f"no longer tracks {name}.", character=character)


def _amount(
    draft: Draft, amount: int | str, faces: str | None, note: str
) -> tuple[int, Roll | None, str]:
    """Dice that come to less than 0 count as 0, so that a feeble blow does not heal."""
    if isinstance(amount, str):
        roll, note = roll_expression(amount, draft.throw(faces), note)
        return max(roll.total or 0, 0), roll, note
    if faces is not None:
        raise Refused("Faces were typed, but the amount has no dice in it.")
    return amount, None, clean_line(note)


def _count(tracker: Tracker) -> str:
    return f"{tracker.value}/{tracker.maximum}" if tracker.maximum else str(tracker.value)


def _put(
    draft: Draft,
    character: Character,
    name: str,
    tracker: Tracker,
    text: str,
    roll: Roll | None,
    note: str,
) -> None:
    draft.put(evolve(character, trackers={**character.trackers, name: tracker}))
    working = f" ({roll.working})" if roll else ""
    draft.log("tracker", text + working, character=character, roll=roll, note=note)
