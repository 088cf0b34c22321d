"""`roll` and `odds` for a group, or for two sides. A plain roll loads none of this."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.actions.contests import GroupRoll, OpposedCheck
from domain.contests import (
    Entrant,
    able_entrants,
    check_of,
    obstacles,
    opposed_odds,
    require_opponents,
    success_counts,
)
from domain.entry import Audience
from domain.errors import Refused
from domain.records import Record
from domain.view import View
from tui.commands.groups import entrants_for, leading_groups, read_entrants
from tui.commands.macro_words import without_macro
from tui.commands.subjects import DiceRoll, read_roll
from tui.commands.values import Reply
from tui.render.contests import group_odds_lines, opposed_odds_lines
from tui.session import Session


class Contest(NamedTuple):
    entrants: tuple[Entrant, ...]
    opposed: bool = False

    def action(self, faces: str | None, note: str, audience: Audience) -> GroupRoll | OpposedCheck:
        if self.opposed:
            first, second = self.entrants
            return OpposedCheck(first, second, faces, note, audience)
        return GroupRoll(self.entrants, faces, note, audience)


def read_group(session: Session, words: Sequence[str]) -> Contest | None:
    """None where the words do not begin with the party or several characters."""
    view = session.view
    groups = [group for group, _ in leading_groups(view, words)]
    if words[0].lower() != "party" and not (groups and len(groups[-1]) > 1):
        return None
    return Contest(read_entrants(view, words)[0])


def read_opposed(session: Session, ours: Sequence[str], theirs: Sequence[str]) -> Contest:
    """The second side, given only a name, rolls the first side's skill."""
    first = _side(session, ours)
    for group, rest in leading_groups(session.view, theirs):
        if not rest and len(group) == 1 and first.skill:
            [second] = entrants_for(session.view, group, [first.skill])
            break
    else:
        second = _side(session, theirs)
    require_opponents(first, second)
    return Contest((first, second), opposed=True)


def _side(session: Session, words: Sequence[str]) -> Entrant:
    if not words or words[0].lower() == "party":
        raise Refused("Each side is one character and a skill: `mara stealth vs guard awareness`.")
    wanted = read_roll(session, without_macro(session, words))
    if isinstance(wanted, DiceRoll):
        return Entrant(0, dice=wanted.expression)
    return Entrant(wanted.character.id, wanted.skill, wanted.modifiers)


def contest_odds(view: View, contest: Contest) -> Reply:
    if contest.opposed:
        return _opposed_odds(view, *contest.entrants)
    able = able_entrants(view.campaign, contest.entrants)
    counts = success_counts(
        view.rules.chance(check_of(view.campaign, each).target) for each in able
    )
    unable = [view.campaign.characters[id] for id in obstacles(view.campaign, contest.entrants)]
    record = {
        "chance": float(1 - counts[0]),
        "fraction": str(1 - counts[0]),
        "all": float(counts[-1]),
        "mean": float(sum(count * chance for count, chance in enumerate(counts))),
        "distribution": {str(count): float(chance) for count, chance in enumerate(counts)},
        "checks": [_check_record(view, each) for each in able],
        "unable": [each.name for each in unable],
    }
    return Reply(group_odds_lines(view, able, unable, counts), [record])


def _opposed_odds(view: View, first: Entrant, second: Entrant) -> Reply:
    targets = (check_of(view.campaign, each).target for each in (first, second))
    odds = opposed_odds(view.rules, *targets)
    record = {
        "chance": float(odds.first),
        "fraction": str(odds.first),
        "outcomes": {way: float(chance) for way, chance in odds._asdict().items()},
        "checks": [_check_record(view, each) for each in (first, second)],
    }
    return Reply(opposed_odds_lines(view, first, second, odds), [record])


def _check_record(view: View, entrant: Entrant) -> Record:
    check = check_of(view.campaign, entrant)
    return {
        "character": view.campaign.characters[entrant.character].name,
        "skill": check.label,
        "target": check.target,
        "chance": float(view.rules.chance(check.target)),
    }
