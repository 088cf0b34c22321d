"""Characters, their skills and their odds as lines."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from domain.arithmetic import Part, percent
from domain.character import Character, Condition, Tracker
from domain.checks import plan_check
from domain.errors import Refused
from domain.skills import best_skills
from domain.systems.protocol import System
from domain.systems.values import Check, SheetRow
from domain.text import listed, signed
from domain.view import View
from tui.render.lines import (
    Line,
    bar,
    fitted,
    joined,
    line,
    line_width,
    name_cell,
    wrapped,
)

#: A list of someone's last rolls looks this many entries back.
LATELY = 1000


def tags(view: View, character: Character) -> str:
    hidden = view.seat.is_gm and character.is_hidden
    words = ("hidden " * hidden + "NPC" * character.npc, character.player)
    return ", ".join(filter(None, (*words, "retired" * character.retired)))


def stat_lines(rules: System, character: Character) -> list[Line]:
    """One line for each group of stats. A no-break space keeps each name with its number."""
    return [
        joined(
            [(f"{stat.key}\u00a0", "dim"), (str(rules.stat(character, stat.key)), "bold")]
            for stat in stats
        )
        for _, stats in groupby(rules.stats(), lambda stat: stat.group)
    ]


def tracker_line(name: str, tracker: Tracker, width: int = 5) -> Line:
    if not tracker.maximum:
        return [(f"{name}\u00a0", "dim"), (str(tracker.value), "bold")]
    share = tracker.value / tracker.maximum
    tone = "good" if share > 0.5 else "mixed" if share > 0.25 else "bad"
    count = f"{tracker.value}/{tracker.maximum}"
    drawn = [*bar(share, width, tone), (f"\u00a0{count}", "")] if width else line(count, tone)
    return [(f"{name}\u00a0", "dim"), *drawn]


def conditions_line(conditions: Mapping[str, Condition]) -> Line:
    def described(name: str, condition: Condition) -> Line:
        scope = f" ({listed(condition.skills, 'and', most=3)})" if condition.skills else ""
        tone = "bad" if condition.amount < 0 else "good"
        return line(f"{name}\u00a0{signed(condition.amount)}{scope}", tone)

    return joined(described(*each) for each in conditions.items())


def status_line(character: Character) -> Line:
    trackers = (tracker_line(*each) for each in character.trackers.items())
    return joined([*trackers, conditions_line(character.conditions)])


def brief_status(character: Character, width: int) -> Line:
    """What fits of the status. The bars go first, then later trackers, then conditions."""
    if line_width(whole := status_line(character)) <= width:
        return whole
    trackers = [tracker_line(*each, width=0) for each in character.trackers.items()]
    conditions = [conditions_line({name: each}) for name, each in character.conditions.items()]
    more: Line = []
    left_out = 0
    while line_width(spans := joined([*trackers, *conditions, more])) > width:
        if not (trackers or conditions):
            return []
        (trackers if trackers[1:] or not conditions else conditions).pop()
        left_out += 1
        more = line(f"+{left_out} more", "dim")
    return spans


def heading_lines(view: View, character: Character, width: int) -> list[Line]:
    """The top of a sheet."""
    about = [
        line(character.name, "title"),
        line(tags(view, character), "dim"),
        line(view.rules.unspent(character), "accent"),
        status_line(character),
    ]
    stats = stat_lines(view.rules, character)
    return [piece for each in (joined(about, " · "), *stats) for piece in wrapped(each, width)]


def best_line(rules: System, character: Character, count: int) -> Line:
    best = best_skills(rules, character, count)
    return joined(
        ([(f"{row.name} ", ""), (rules.show_value(row.value), "accent")] for row in best), ", "
    )


def row_label(row: SheetRow) -> str:
    return f"{'  ' * (row.depth - 1)}↳ {row.label}" if row.depth else row.label or row.name


def row_check(
    view: View, character: Character, skill: str, modifiers: Iterable[str] = ()
) -> Check | None:
    """None for a row that the rules do not let one roll."""
    try:
        return plan_check(view.campaign, character, skill, tuple(modifiers))
    except Refused:
        return None


def chance_line(rules: System, check: Check | None, width: int = 10) -> Line:
    if check is None:
        return []
    chance = rules.chance(check.target)
    tone = "good" if chance >= 0.6 else "mixed" if chance >= 0.35 else "bad"
    drawn = [*bar(float(chance), width, tone), (" ", "")] if width else []
    return [*drawn, (f"{percent(chance):>5}", "")]


def meter(view: View, character: Character, row: SheetRow) -> str:
    rule = view.campaign.ruleset.growth_rule
    if rule is None or row.within or row.value == view.rules.ceiling:
        return ""
    return rule.meter(character.progress, row.name, row.value)


def part_lines(parts: Iterable[Part], width: int, *, first_plain: bool = True) -> list[Line]:
    """The terms of a sum, one under another."""
    return [
        [
            *name_cell(f"  {part.label}", width - 5),
            (f"{part.amount if first_plain and not at else signed(part.amount):>5}", "accent"),
        ]
        for at, part in enumerate(parts)
    ]


def odds_lines(rules: System, target: int, width: int) -> list[Line]:
    """Each outcome and its chance, best first."""
    names = max(len(each.name) for each in rules.outcomes) + 3
    return [
        [
            *fitted(line(f"{outcome.sign} {outcome.name.capitalize()}", outcome.tone), names),
            *bar(float(chance), max(min(width - names - 7, 20), 0), outcome.tone),
            (f"{percent(chance):>7}", ""),
        ]
        for outcome, chance in reversed(rules.odds(target).items())
    ]


def check_lines(view: View, character: Character, check: Check, width: int) -> list[Line]:
    """Where a target comes from, from the stats to the last modifier, and then its odds."""
    rules = view.rules
    if check.skill in (stat.key for stat in rules.rollable_stats()):
        lines = part_lines([Part(check.skill, check.value)], width)
    else:
        explanation = rules.explain(character, check.skill)
        lines = [line(explanation.headline, "bold"), *part_lines(explanation.parts, width)]
    lines += part_lines(check.modifiers, width, first_plain=False)
    lines.append([*name_cell(rules.target_name, width - 5, "bold"), (f"{check.target:>5}", "bold")])
    return [*lines, [], *odds_lines(rules, check.target, width)]
