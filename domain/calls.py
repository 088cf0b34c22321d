"""Where the GM's call for a roll stands, as one seat sees it."""

from typing import NamedTuple

from domain.campaign import Campaign
from domain.character import Character
from domain.entry import Entry
from domain.scene import Call
from domain.view import View


class Answer(NamedTuple):
    character: Character
    answered: bool
    #: The roll, where this seat may see its result.
    entry: Entry | None


def called_for(call: Call) -> str:
    """`Awareness −10`."""
    return " ".join((call.skill, *(word.replace("-", "−") for word in call.modifiers)))


def awaited(campaign: Campaign) -> list[Character]:
    """Those called who are still in the party and have yet to roll."""
    call = campaign.scene.call
    if call is None:
        return []
    called = (campaign.characters[id] for id in call.characters if id not in call.answers)
    return [each for each in called if each.active and not each.npc]


def awaited_from(view: View) -> list[Character]:
    """Those of them whom this seat can answer for: the ones to prompt."""
    return list(filter(view.seat.controls, awaited(view.campaign)))


def answers(view: View, call: Call) -> list[Answer]:
    waiting = {each.id for each in awaited(view.campaign)}
    found = []
    for id in call.characters:
        if id in call.answers or id in waiting:
            entry = view.entry(call.answers.get(id, 0))
            seen = entry if entry and entry.roll and entry.roll.faces else None
            found.append(Answer(view.campaign.characters[id], id in call.answers, seen))
    return found
