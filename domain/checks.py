"""From a skill and some modifiers to a target. Rolls and odds both come this way."""

import re
from collections.abc import Iterator, Sequence

from domain.arithmetic import Part
from domain.campaign import Campaign
from domain.character import Character
from domain.dice.spotting import as_typed
from domain.errors import Refused
from domain.systems.protocol import System
from domain.systems.values import Check
from domain.text import excerpt, listed

MODIFIER_LIMIT = 999
_FLAT = r"[-+]\d+"


def is_modifier(rules: System, word: str) -> bool:
    pattern = "|".join(filter(None, (_FLAT, rules.modifier_pattern)))
    return bool(re.fullmatch(pattern, as_typed(word), re.IGNORECASE | re.ASCII))


def plan_check(
    campaign: Campaign, character: Character, skill: str, modifiers: Sequence[str] = ()
) -> Check:
    """The check, with every condition that bears on it. `skill` is a full name."""
    rules = campaign.rules
    flat = list(conditions_on(campaign, character, skill))
    words = []
    for word in modifiers:
        if not is_modifier(rules, word):
            allowed = listed(filter(None, ("+10", "-10", rules.modifier_example)))
            raise Refused(f'"{excerpt(word)}" is not a modifier; one looks like {allowed}.')
        if as_typed(word)[0] in "+-":
            flat.append(Part("modifier", flat_amount(word)))
        else:
            words.append(word.lower())
    return rules.check(character, skill, flat, words)


def flat_amount(word: str) -> int:
    if len(word) > 10 or int(word[1:]) > MODIFIER_LIMIT:
        raise Refused(f"A modifier is at most {MODIFIER_LIMIT} either way, not {excerpt(word)}.")
    return int(word[1:]) * (1 if as_typed(word)[0] == "+" else -1)


def conditions_on(campaign: Campaign, character: Character, skill: str) -> Iterator[Part]:
    """A condition on a skill bears on its subjects and specializations too."""
    for conditions in (campaign.scene.conditions, character.conditions):
        for name, condition in conditions.items():
            covered = (f"{skill}:".startswith(f"{each}:") for each in condition.skills)
            if not condition.skills or any(covered):
                yield Part(name, condition.amount)
