"""What a file of the right shape can still have wrong with it, in words that follow a colon."""

from collections.abc import Iterable, Iterator

from domain.actions.settings import advancement_choices
from domain.arithmetic import total
from domain.campaign import Campaign
from domain.consistency import check_campaign
from domain.entry import Entry
from domain.errors import Refused

#: The year 3000, after which some systems cannot show a date.
LATEST_TIME = 32_503_680_000


def campaign_problems(campaign: Campaign) -> Iterator[str]:
    ruleset = campaign.ruleset
    try:
        if ruleset.advancement not in ("none", *advancement_choices(type(campaign.rules))):
            raise Refused(f"it names an unknown advancement, {ruleset.advancement!r}")
        _ = ruleset.growth_rule, ruleset.table  # each reads its options
        check_campaign(campaign)
    except Refused as refusal:
        yield str(refusal).rstrip(".")


def entry_problems(campaign: Campaign, entries: Iterable[Entry]) -> Iterator[str]:
    """What a file can hold, and be of the right shape, that could not be shown or undone."""
    outcomes = {each.name for each in campaign.rules.outcomes}
    for entry in entries:
        roll = entry.roll
        if not 0 <= entry.time < LATEST_TIME:
            yield f"entry #{entry.number} has an impossible time"
        elif not 0 <= entry.follows < entry.number or (
            entry.refers and not 0 < min(entry.refers) <= max(entry.refers) < entry.number
        ):
            yield f"entry #{entry.number} points at an entry that is not before it"
        elif entry.kind == "roll" and not (roll and (roll.expression or roll.outcome in outcomes)):
            yield f"entry #{entry.number} is a roll with no outcome of this game"
        elif roll and roll.value is not None and roll.value + total(roll.modifiers) != roll.target:
            yield f"the target of entry #{entry.number} is not the sum of its parts"
