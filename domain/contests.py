"""Rolls that several characters make together: who does best, and the odds beforehand."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from domain.campaign import Campaign
from domain.checks import plan_check
from domain.entry import Entry, Roll
from domain.errors import Refused
from domain.systems.protocol import System
from domain.systems.values import Check, Outcome
from domain.text import listed

GROUP_LIMIT = 100

#: An outcome's place from worst to best, then the margin. The greater is the better.
Standing = tuple[int, int]


class Entrant(NamedTuple):
    """A character and what they roll: a skill, by its full name, or else dice."""

    character: int
    skill: str = ""
    modifiers: tuple[str, ...] = ()
    dice: str = ""


class OpposedOdds(NamedTuple):
    first: Fraction
    second: Fraction
    tie: Fraction
    both_fail: Fraction


def check_of(campaign: Campaign, entrant: Entrant) -> Check:
    character = campaign.characters[entrant.character]
    return plan_check(campaign, character, entrant.skill, entrant.modifiers)


def obstacles(campaign: Campaign, entrants: Iterable[Entrant]) -> dict[int, str]:
    """For each character whom the rules do not let roll, the reason."""
    found = {}
    for entrant in entrants:
        try:
            if not entrant.dice:
                check_of(campaign, entrant)
        except Refused as refusal:
            found[entrant.character] = str(refusal)
    return found


def require_group(entrants: Sequence[Entrant]) -> None:
    if not 1 <= len(entrants) <= GROUP_LIMIT:
        raise Refused(f"From 1 to {GROUP_LIMIT} characters roll together, not {len(entrants)}.")
    if len({each.character for each in entrants}) < len(entrants):
        raise Refused("A character is named twice.")
    if len({bool(each.dice) for each in entrants}) > 1:
        raise Refused("Checks and plain dice cannot be compared; have all roll one or the other.")


def able_entrants(campaign: Campaign, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who can roll. It is a refusal only when nobody can."""
    require_group(entrants)
    unable = obstacles(campaign, entrants)
    if len(unable) == len(entrants):
        raise Refused(unable[entrants[0].character])
    return [each for each in entrants if each.character not in unable]


def require_opponents(first: Entrant, second: Entrant) -> None:
    if first.dice or second.dice:
        raise Refused("An opposed check takes a skill on each side, not dice.")
    if first.character == second.character:
        raise Refused("An opposed check takes two different characters.")


def _standing(rules: System, outcome: Outcome, margin: int) -> Standing:
    return rules.outcomes.index(outcome), margin


def rank_of(rules: System, roll: Roll) -> tuple[int, ...]:
    """What rolls of one kind are compared by."""
    if roll.expression:
        return (roll.total or 0,)
    return _standing(rules, rules.outcome(roll.outcome), roll.margin or 0)


def opposed_verdict(rules: System, first: Entry, second: Entry) -> str:
    """The better outcome wins, then the larger margin. Two failures have no winner."""
    (high, winner), (low, loser) = sorted(
        ((rank_of(rules, each.roll or Roll()), each) for each in (first, second)),
        key=lambda pair: pair[0],
        reverse=True,
    )
    contest = f"{first.name}'s {first.subject} vs {second.name}'s {second.subject}"
    if not rules.outcomes[high[0]].success:
        return f"Both fail, and nobody wins: {contest}."
    if high == low:
        return f"A tie: {contest}."
    if high[0] > low[0]:
        return f"{winner.name} wins: {contest}."
    # An NPC's margin would give their target away.
    margins = "" if winner.npc or loser.npc else f", {high[1]} to {low[1]}"
    return f"{winner.name} wins on margin{margins}: {contest}."


def group_verdict(entries: Sequence[Entry]) -> str:
    rolls = [(each.name, each.roll) for each in entries if each.roll]
    subject = listed(dict.fromkeys(each.subject for each in entries), "and")
    if any(roll.expression for _, roll in rolls):
        return f"{subject}: {', '.join(f'{name} {roll.total}' for name, roll in rolls)}."
    names = [name for name, roll in rolls if roll.success]
    if not names:
        return f"{subject}: nobody succeeds."
    verb = "succeeds" if len(names) == 1 else "succeed"
    return f"{subject}: {len(names)} of {len(rolls)} {verb} ({listed(names, 'and')})."


def opposed_odds(rules: System, first_target: int, second_target: int) -> OpposedOdds:
    ours, theirs = (_successes(rules, target) for target in (first_target, second_target))
    we_fail, they_fail = (1 - sum(each.values(), Fraction()) for each in (ours, theirs))
    wins = ties = Fraction()
    beaten = they_fail
    for standing in sorted(ours.keys() | theirs.keys()):
        wins += ours[standing] * beaten
        ties += ours[standing] * theirs[standing]
        beaten += theirs[standing]
    both_fail = we_fail * they_fail
    return OpposedOdds(wins, 1 - wins - ties - both_fail, ties, both_fail)


def _successes(rules: System, target: int) -> defaultdict[Standing, Fraction]:
    chances: defaultdict[Standing, Fraction] = defaultdict(Fraction)
    for result, chance in rules.results(target).items():
        if result.outcome.success:
            chances[_standing(rules, result.outcome, result.margin)] += chance
    return chances


def success_counts(chances: Iterable[Fraction]) -> list[Fraction]:
    """The chance that exactly 0, 1, 2… of these checks succeed."""
    counts = [Fraction(1)]
    for chance in chances:
        counts = [
            same * (1 - chance) + fewer * chance
            for same, fewer in zip([*counts, Fraction()], [Fraction(), *counts], strict=True)
        ]
    return counts
