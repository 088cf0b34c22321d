"""A game night's recap, as lines and as Markdown."""

import re
import time
from collections.abc import Iterator

from domain.arithmetic import percent
from domain.entry import Entry, Roll
from domain.recap import LONG_ODDS, Memorable, Recap
from domain.text import counted, printable
from domain.view import View
from tui.render.entries import dice_cells, outcome_line, who
from tui.render.lines import Line, joined, line

MOST_SHEET_CHANGES = 20

# Whatever Markdown, or a chat's dialect of it, would obey within a line.
_MARKUP = re.compile(
    r"""(?x) [\\`*~#@$]
    | (?<![^\W_]) _ | _ (?![^\W_])      # not within a word
    | \] (?=[(\[]) | \[ (?=[\[^])       # a link; dice have plain brackets
    | < (?![\s\d=]) | & (?=\w+;) | \| (?=\|)
    """
)
# And at the start of one: a list, a quotation, or the definition of a link.
_OPENING = re.compile(r"^\s*(?:[-+>\[]|\d+[.)](?=\s|$))")


def recap_lines(view: View, recap: Recap) -> list[Line]:
    lines = [line(_title(recap), "title"), line(_summary(view, recap), "dim")]
    for heading, items in _sections(view, recap):
        lines += [[], line(heading, "accent"), *([("  ", ""), *item] for item in items)]
    return lines


def recap_markdown(view: View, recap: Recap) -> str:
    lines = [f"# {_escaped(_title(recap))}", "", _paragraph(line(_summary(view, recap)))]
    if view.seat.is_gm:
        lines += ["", "**For the GM: this holds secrets.**"]
    for heading, items in _sections(view, recap):
        lines += ["", f"## {heading}", "", *(f"- {_paragraph(item)}" for item in items)]
    return "\n".join(lines) + "\n"


def _paragraph(spans: Line) -> str:
    return _OPENING.sub(_last_escaped, "".join(_marked_up(*span) for span in spans))


def _escaped(text: str) -> str:
    return _MARKUP.sub(_last_escaped, printable(text))


def _last_escaped(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def _marked_up(text: str, style: str) -> str:
    mark = {"bold": "**", "italic": "*"}.get(style, "")
    return f"{mark}{_escaped(text)}{mark}"


def _title(recap: Recap) -> str:
    return ": ".join(filter(None, (f"Game night {recap.number}", recap.night.title)))


def _summary(view: View, recap: Recap) -> str:
    parts = (
        view.campaign.name,
        time.strftime("%Y-%m-%d", time.localtime(recap.began)),
        counted(recap.rolls, "roll"),
        f"{recap.successes:,} of {counted(recap.checks, 'check')} passed" if recap.checks else "",
        "" if recap.night.last else "still going on",
    )
    return " · ".join(filter(None, parts))


def _sections(view: View, recap: Recap) -> Iterator[tuple[str, list[Line]]]:
    sheets = [_deed(view, each) for each in recap.sheets[:MOST_SHEET_CHANGES]]
    if more := len(recap.sheets) - len(sheets):
        sheets.append(line(f"and {more:,} more", "dim"))
    sections = {
        "Notes": [_item(view, each, line(each.text)) for each in recap.notes],
        "Memorable rolls": [_roll(view, each) for each in recap.memorable],
        "Gains": [
            [(name, "bold"), (f" raises {skill} to {value}.", "")]
            for name, skill, value in recap.gains
        ],
        "Training and sheets": sheets,
        "Awards": [_deed(view, each) for each in recap.awards],
        "Unspent now": [
            [(name, "bold"), (f" has {left}.", "")] for name, left in recap.unspent.items()
        ],
    }
    return ((heading, items) for heading, items in sections.items() if items)


def _item(view: View, entry: Entry, *parts: Line) -> Line:
    hidden = line("hidden" * view.is_hidden(entry), "secret")
    return joined([*parts, line(entry.note, "italic"), hidden], " · ")


def _deed(view: View, entry: Entry) -> Line:
    return _item(view, entry, [(who(entry), "bold"), (f" {entry.text}", "")])


def _roll(view: View, memorable: Memorable) -> Line:
    entry = memorable.entry
    roll = entry.roll or Roll()
    subject = entry.subject + "".join(f" {word}" for word in roll.words).replace("-", "−")
    if roll.skill:
        cells = [outcome_line(view.rules, roll.outcome), line(roll.working, "dim")]
    else:
        cells = dice_cells(roll)
    odds = line(_long_odds(memorable, roll), "dim")
    return _item(view, entry, line(who(entry), "bold"), line(subject), *cells, odds)


def _long_odds(memorable: Memorable, roll: Roll) -> str:
    if memorable.chance is None or memorable.chance > LONG_ODDS:
        return ""
    of_what = "" if memorable.is_of_outcome else " to succeed" if roll.success else " to fail"
    return f"{percent(memorable.chance)} chance{of_what}"
