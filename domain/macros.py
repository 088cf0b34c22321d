"""Macros: one word that stands for a skill with its modifiers, or for dice."""

import re
from collections.abc import Sequence

from domain.campaign import Campaign
from domain.character import Character
from domain.checks import is_modifier
from domain.names import same_name


def macros_for(campaign: Campaign, character: Character | None) -> dict[str, str]:
    """The character's own come first, and so win a name shared with one of the campaign's."""
    own = character.macros if character else {}
    return own | {name: roll for name, roll in campaign.macros.items() if name not in own}


def expanded(campaign: Campaign, character: Character | None, words: Sequence[str]) -> list[str]:
    """`MACRO [MODIFIERS]` written out, or nothing where the words are not that.

    What a macro holds is never looked up again, so there can be no loop.
    """
    macros = macros_for(campaign, character)
    found = re.fullmatch(r"(?s)(\w+)\s*(.*)", " ".join(words)) if macros else None
    name = found and same_name(found[1], macros)
    if not (found and name):
        return []
    extra = found[2].split()
    if extra and extra[0][0] not in "+-−–*/" and not is_modifier(campaign.rules, extra[0]):
        return []
    return [*macros[name].split(), *extra]
