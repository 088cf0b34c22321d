"""What must hold of any campaign, however it came about: an undo, an import or a text editor."""

from collections import Counter

from domain.campaign import Campaign
from domain.character import Character
from domain.errors import Refused
from domain.text import name_key


def check_campaign(campaign: Campaign, since: Campaign | None = None) -> None:
    """Refuse a campaign that breaks its rules. Only what changed `since` is looked at."""
    same_rules = since is not None and since.ruleset == campaign.ruleset
    if not same_rules:
        campaign.rules.validate_catalog()
    for character in campaign.characters.values():
        if not (same_rules and since and since.characters.get(character.id) is character):
            _check_character(campaign, character)
    names = Counter(
        name_key(each.name) for each in campaign.characters.values() if not each.deleted
    )
    for name, count in names.items():
        if count > 1:
            raise Refused(f'{count} characters are called "{name}".')
    scene = campaign.scene
    mentioned = {
        *(turn.character for turn in scene.order),
        *(scene.call.characters if scene.call else ()),
        *(id for member in campaign.members.values() for id in member.characters),
        *(attempt.character for attempt in campaign.waiting.values()),
    }
    if missing := mentioned - campaign.characters.keys():
        raise Refused(f"Character {min(missing)} is in play but not in the campaign.")
    if scene.turn not in ([turn.character for turn in scene.order] or [0]):
        raise Refused("The turn is with someone who is not in the turn order.")
    nights = [campaign.nights.get(number) for number in range(1, len(campaign.nights) + 1)]
    if not all(nights) or not all(night and night.last for night in nights[:-1]):
        raise Refused("The game nights are out of order.")


def _check_character(campaign: Campaign, character: Character) -> None:
    rules = campaign.rules
    rules.validate(character)
    for name, tracker in character.trackers.items():
        if not 0 <= tracker.value <= (tracker.maximum or tracker.value):
            raise Refused(f"{character.name}'s {name} is not between 0 and its maximum.")
    held = {row.name for row in rules.sheet(character)}
    progress = character.progress
    for skill, count in (
        *progress.earned.items(),
        *progress.pips.items(),
        *progress.window.items(),
    ):
        if count < 0 or skill not in held:
            raise Refused(f"{character.name}'s progress in {skill} does not fit the sheet.")
