"""The odds of group and opposed checks. The first line of each is the answer in brief."""

from collections.abc import Sequence
from fractions import Fraction

from domain.arithmetic import percent
from domain.character import Character
from domain.contests import Entrant, OpposedOdds, check_of
from domain.view import View
from tui.render.lines import Line, bar, joined, line, table
from tui.render.sheets import chance_line


def group_odds_lines(
    view: View, able: Sequence[Entrant], unable: Sequence[Character], counts: Sequence[Fraction]
) -> list[Line]:
    """`counts` are the chances of exactly 0, 1, 2… successes."""
    brief = [
        line(", ".join(dict.fromkeys(each.skill for each in able)), "bold"),
        line(f"{len(able)} to roll"),
        line(f"{percent(1 - counts[0])} that someone succeeds", "accent"),
        line(f"{percent(counts[-1])} that all do"),
    ]
    rows = [_entrant_row(view, each) for each in able]
    rows += ([line(each.name, "bold"), line("cannot roll it", "dim")] for each in unable)
    ways = [(f"{count} of {len(able)} succeed", chance) for count, chance in enumerate(counts)]
    return [joined(brief, " · "), [], *table(rows), [], *_chance_lines(ways)]


def opposed_odds_lines(
    view: View, first: Entrant, second: Entrant, odds: OpposedOdds
) -> list[Line]:
    ours, theirs = (view.campaign.characters[each.character].name for each in (first, second))
    brief = [
        [(ours, "bold"), (f" wins {percent(odds.first)}", "accent")],
        [(theirs, "bold"), (f" wins {percent(odds.second)}", "")],
        line(f"neither {percent(odds.tie + odds.both_fail)}"),
    ]
    rows = [_entrant_row(view, each) for each in (first, second)]
    ways = zip((f"{ours} wins", f"{theirs} wins", "A tie", "Both fail"), odds, strict=True)
    return [joined(brief, " · "), [], *table(rows), [], *_chance_lines(list(ways))]


def _entrant_row(view: View, entrant: Entrant) -> list[Line]:
    check = check_of(view.campaign, entrant)
    return [
        line(view.campaign.characters[entrant.character].name, "bold"),
        line(check.label + " (untrained)" * check.untrained),
        line(f"target {check.target}"),
        chance_line(view.rules, check),
    ]


def _chance_lines(ways: Sequence[tuple[str, Fraction]]) -> list[Line]:
    rows = [[line(way), bar(float(chance), 20), line(percent(chance))] for way, chance in ways]
    return table(rows, right=[2])
