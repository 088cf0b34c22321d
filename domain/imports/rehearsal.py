"""Trying actions out as the GM, so that an import is held to the rules that they keep."""

from domain.actions.draft import Action, Draft, State
from domain.campaign import Campaign, Ruleset
from domain.character import Character
from domain.dice.source import RandomDice
from domain.log import EMPTY_LOG


def rehearsed(campaign: Campaign, *actions: Action) -> Draft:
    draft = Draft(State(campaign, EMPTY_LOG), "", 0, RandomDice())
    for action in actions:
        action.apply(draft)
    return draft


def after(ruleset: Ruleset, character: Character | None, *actions: Action) -> Character:
    """A character, alone in a campaign, once these actions have made or changed them."""
    alone = Campaign("", ruleset, {character.id: character} if character else {})
    return next(iter(rehearsed(alone, *actions).campaign.characters.values()))
