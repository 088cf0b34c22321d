"""What a game night came to, as one seat saw it."""

from collections import defaultdict
from heapq import nsmallest
from typing import NamedTuple

from domain.campaign import Night
from domain.entry import Entry, Roll
from domain.errors import Refused
from domain.systems.protocol import System
from domain.view import View

MEMORABLE_LIMIT = 8
#: A result no likelier than this is worth retelling.
LONG_ODDS = 0.2


class Gain(NamedTuple):
    character: str
    skill: str
    #: The last value that use brought the skill to.
    value: int


class Memorable(NamedTuple):
    entry: Entry
    #: How likely the result was, where this seat can know.
    chance: float | None
    #: Whether that is the chance of this very outcome, and not of any success or any failure.
    is_of_outcome: bool = False


class Recap(NamedTuple):
    number: int
    night: Night
    #: Seconds since 1970.
    began: int
    rolls: int
    checks: int
    successes: int
    notes: list[Entry]
    memorable: list[Memorable]
    gains: list[Gain]
    #: The party's training, and other changes to their sheets.
    sheets: list[Entry]
    awards: list[Entry]
    #: By character, what they have to spend now.
    unspent: dict[str, str]


def recap(view: View, number: int = 0) -> Recap:
    """Of the latest night, unless another is given. What was undone is left out."""
    nights = view.campaign.nights
    if not nights:
        raise Refused("There has been no game night yet; `night start TITLE` begins one.")
    number = number or len(nights)
    if number not in nights:
        raise Refused(f"There has been no game night {number}; the latest is {len(nights)}.")
    night = nights[number]
    kinds: defaultdict[str, list[Entry]] = defaultdict(list)
    gains = {}
    for entry in view.entries(night.first, night.last or None):
        if not view.is_undone(entry):
            kinds[entry.kind].append(entry)
            for skill, value in entry.growth.gains if entry.growth else ():
                gains[entry.character, skill] = Gain(entry.name, skill, value)
    rolls = [(each, each.roll) for each in kinds["roll"] if each.roll and each.roll.faces]
    opening = view.entry(night.first)
    return Recap(
        number=number,
        night=night,
        began=opening.time if opening else 0,
        rolls=len(rolls),
        checks=sum(bool(roll.skill) for _, roll in rolls),
        successes=sum(bool(roll.success) for _, roll in rolls),
        notes=kinds["note"],
        memorable=_memorable([_weighed(view.rules, each, roll) for each, roll in rolls]),
        gains=list(gains.values()),
        sheets=[each for each in kinds["sheet"] if each.character and not each.npc],
        awards=kinds["award"],
        unspent={
            each.name: left for each in view.campaign.party if (left := view.rules.unspent(each))
        },
    )


def _weighed(rules: System, entry: Entry, roll: Roll) -> Memorable:
    if roll.target is None or roll.chance is None:
        return Memorable(entry, None)
    outcome = rules.outcome(roll.outcome)
    if outcome.tone in ("great", "awful"):
        return Memorable(entry, float(rules.odds(roll.target)[outcome]), is_of_outcome=True)
    return Memorable(entry, roll.chance if roll.success else round(1 - roll.chance, 9))


def _memorable(rolls: list[Memorable]) -> list[Memorable]:
    """The least likely results, and then rolls with a note, in the order they fell."""

    def likelihood(roll: Memorable) -> float:
        return 1 if roll.chance is None else roll.chance

    worthy = (each for each in rolls if likelihood(each) <= LONG_ODDS or each.entry.note)
    return sorted(
        nsmallest(MEMORABLE_LIMIT, worthy, likelihood), key=lambda each: each.entry.number
    )
