"""Log entries as lines."""

import time
from collections.abc import Sequence
from itertools import groupby

from domain.arithmetic import percent
from domain.entry import Entry, Growth, Roll
from domain.systems.protocol import System
from domain.text import signed
from domain.view import View
from tui.render.lines import (
    Line,
    fitted,
    joined,
    line,
    line_width,
    padded,
    plain,
    restyled,
    shortened,
    width_of,
)

_HIDDEN = {"secret": "secret", "blind": "blind", "gm": "GM only"}
_ASIDES = ("dim", "secret")
_WORKING_WIDTH = 11
_SHORTEST_SKILL = 9
_STYLES = {"night": "title", "note": "italic", "undo": "dim", "reveal": "secret", "talk": "accent"}


def outcome_line(rules: System, name: str) -> Line:
    """Word, sign and colour, so that it reads without the colour."""
    outcome = rules.outcome(name)
    return line(f"{outcome.sign} {name.capitalize()}", outcome.tone)


def who(entry: Entry) -> str:
    return entry.name or entry.by or "GM"


def without_cut_asides(spans: Line, width: int) -> Line:
    """Remarks at the end of an entry are shown whole or not at all. Its mark says as much."""
    while line_width(spans) > width and spans[-1][1] in _ASIDES and spans[-2] == ("  ", ""):
        if line_width(spans[:-2]) < width - 20:
            break
        spans = spans[:-2]
    return spans


def column_widths(width: int) -> tuple[int, int]:
    """The room for names and skills in a log `width` cells wide."""
    return (10, 18) if width < 100 else (16, 26)


def entry_line(view: View, entry: Entry, columns: tuple[int, int] | None = None) -> Line:
    """`columns` are the widths that line up names and skills from one entry to the next."""
    name = line(
        shortened(who(entry), columns[0]) if columns else who(entry),
        "bold" if entry.name else "dim",
    )
    growth = entry.growth or Growth("")
    if entry.kind == "roll" and entry.roll:
        cells = _roll_cells(view.rules, entry.roll, columns)
    else:
        text = f"“{entry.text}”" if entry.kind == "talk" else entry.text
        cells = [line(text, _STYLES.get(entry.kind, ""))]
    # A roll without its faces already reads "rolled blind".
    is_tagged = view.is_hidden(entry) and not (entry.roll and not entry.roll.faces)
    is_typed = entry.roll and entry.roll.typed
    has_pencil = columns and entry.roll and entry.roll.skill
    spans = joined(
        [
            fitted(name, columns[0]) if columns else name,
            *cells,
            *(_gain(entry, *each) for each in growth.gains),
            line(entry.note, "italic"),
            line(_HIDDEN[entry.audience] if is_tagged else "", "secret"),
            line("typed" if is_typed and not has_pencil else "", "dim"),
            line(growth.text, "dim"),
        ],
        style="",
    )
    if view.is_undone(entry):
        spans = restyled(((text, "") for text, _ in spans), "dim strike")
    return spans


def numbered_line(view: View, entry: Entry, columns: tuple[int, int] | None = None) -> Line:
    """With a mark between number and name that shows, colour or not, what is undone or hidden."""
    number = f"{entry.number:>{len(str(view.last))}}" if columns else f"#{entry.number}"
    mark = (" ↶ ", "dim") if view.is_undone(entry) else (" ◆ ", "secret")
    if not (view.is_undone(entry) or view.is_hidden(entry)):
        mark = ("   " if columns else "  ", "")
    return [(number, "dim"), mark, *entry_line(view, entry, columns)]


def _roll_cells(rules: System, roll: Roll, columns: tuple[int, int] | None) -> list[Line]:
    words = "".join(f" {word}" for word in roll.words).replace("-", "−")
    skill = roll.skill
    if columns and words:  # the modifiers say more than the end of a long name does
        skill = shortened(skill, max(columns[1] - width_of(words), _SHORTEST_SKILL))
    subject = [(skill or roll.expression, ""), *([(words, "dim")] if words else [])]
    if not roll.faces:
        return [subject, line("rolled blind", "secret")]
    if roll.expression:
        return [padded(subject, columns[1]) if columns else subject, *dice_cells(roll)]
    working, outcome = line(roll.working), outcome_line(rules, roll.outcome)
    untrained = line("untrained" * roll.untrained, "dim")
    if columns:
        widest = max(len(each.name) for each in rules.outcomes) + 2
        # The word "typed" would come last and be cut off, so a pencil marks the dice themselves.
        working = padded([*working, (" ✎" * roll.typed, "dim")], _WORKING_WIDTH)
        return [fitted(subject, columns[1]), fitted(outcome, widest), working, untrained]
    return [subject, working, outcome, untrained]


def _gain(entry: Entry, skill: str, value: int) -> Line:
    """The skill just rolled needs no naming again."""
    named = "" if skill == entry.subject else f"{skill} "
    return line(f"▲ {named}rises to {value}", "great")


def dice_cells(roll: Roll) -> list[Line]:
    """The total comes first, where a long working cannot push it out of sight."""
    total = ", ".join(map(str, roll.totals)) or str(roll.total)
    return [line(f"= {total}", "bold accent"), line(roll.working, "dim")]


def brief_roll(view: View, entry: Entry) -> Line:
    """A roll in a few cells: `★ Sword`."""
    roll = entry.roll or Roll()
    if not roll.faces:
        return line(f"? {entry.subject}", "secret")
    if roll.expression:
        return [(str(roll.total), "accent"), (" on ", "dim"), (roll.expression, "")]
    outcome = view.rules.outcome(roll.outcome)
    return [(f"{outcome.sign} ", outcome.tone), (roll.skill, "")]


def target_line(roll: Roll) -> Line:
    """How the target was made: `target 61 = 71 − 10 (Wounded)`."""
    if roll.value is None:
        return []
    if not roll.modifiers:
        return line(f"target {roll.target}", "dim")
    parts = (
        f"{'−' if amount < 0 else '+'} {abs(amount)} ({why})" for why, amount in roll.modifiers
    )
    return line(f"target {roll.target} = {roll.value} {' '.join(parts)}", "dim")


def local_time(entry: Entry, pattern: str = "%Y-%m-%d %H:%M") -> str:
    return time.strftime(pattern, time.localtime(entry.time))


def detail_lines(view: View, entry: Entry) -> list[Line]:
    """Everything that this view knows of an entry."""
    roll, growth = entry.roll or Roll(), entry.growth
    night = view.campaign.nights.get(entry.night)
    facts = {
        "When": local_time(entry, "%A %d %B %Y, %H:%M:%S"),
        "Game night": f"{entry.night} {night.title}" if night else "",
        "By": entry.by or "the GM",
        "Dice": _faces(roll.dice, roll.faces) + ", typed in" * roll.typed,
        "Target": plain(target_line(roll)).removeprefix("target "),
        "Chance": "" if roll.chance is None else percent(roll.chance),
        "Margin": ""
        if roll.margin is None
        else f"{signed(roll.margin)} (+1 just succeeds, 0 just fails)",
        "Growth dice": _faces(growth.dice, growth.faces) if growth else "",
        "Undone": "yes" * view.is_undone(entry),
    }
    lines = [[(f"{name:<12}", "dim"), (text, "")] for name, text in facts.items() if text]
    referred = filter(None, map(view.entry, entry.refers[:50]))
    return [entry_line(view, entry), [], *lines, *(numbered_line(view, each) for each in referred)]


def _faces(dice: Sequence[str], faces: Sequence[int]) -> str:
    runs = groupby(zip(dice, faces, strict=True), lambda pair: pair[0])
    return "; ".join(f"{die}: {', '.join(str(face) for _, face in run)}" for die, run in runs)
