"""Sheets as one HTML page to print. It needs no other file, and runs and fetches nothing."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby

from domain.arithmetic import percent
from domain.character import Character, Tracker
from domain.checks import plan_check
from domain.errors import Refused
from domain.systems.values import SheetRow
from domain.text import listed, signed
from domain.view import View

#: A longer sheet goes in two columns, and leaves out the columns that can best be spared.
ONE_COLUMN_ROWS = 26
#: A tracker with no higher a maximum than this gets boxes to cross off.
BOX_LIMIT = 30


class Html(str):
    """Text that is markup already. Any other text is escaped as it goes into an element."""


def element(name: str, *children: object, kind: str = "") -> Html:
    inside = "".join(each if isinstance(each, Html) else escape(str(each)) for each in children)
    attribute = f' class="{kind}"' if kind else ""
    end = "\n" if name in ("tr", "section", "header", "footer", "article") else ""
    return Html(f"<{name}{attribute}>{inside}</{name}>{end}")


def sheets_html(view: View, characters: Sequence[Character]) -> Iterator[str]:
    """`characters` are the view's own, with sheets that it may see. Each starts a printed page."""
    title = characters[0].name if len(characters) == 1 else view.campaign.name
    style = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"{element('title', title)}\n<style>\n{style}</style>\n</head>\n<body>\n"
    )
    for character in characters:
        yield element(
            "article",
            _header(view, character),
            *_stats(view, character),
            *_status(character),
            _skills(view, character),
            *_notes(character),
            element("footer", f"Rollbook · as of log entry {view.last:,}"),
        )
    yield "</body>\n</html>\n"


def _header(view: View, character: Character) -> Html:
    unspent = view.rules.unspent(character)
    facts = (
        "NPC" * character.npc,
        character.player and f"Played by {character.player}",
        "Retired" * character.retired,
        unspent and f"To spend: {unspent}",
    )
    return element(
        "header",
        element("p", f"{view.campaign.name} · {view.rules.title}", kind="campaign"),
        element("h1", character.name),
        element("p", " · ".join(filter(None, facts)), kind="facts"),
    )


def _section(title: str, *children: Html, kind: str = "") -> Html:
    return element("section", element("h2", title), *children, kind=kind)


def _stats(view: View, character: Character) -> Iterator[Html]:
    for group, stats in groupby(view.rules.stats(), lambda stat: stat.group):
        boxes = (
            element(
                "div",
                element("dt", stat.key),
                element("dd", view.rules.stat(character, stat.key)),
                element("dd", stat.label, kind="label"),
            )
            for stat in stats
        )
        yield _section(group, element("dl", *boxes, kind="stats"))


def _status(character: Character) -> Iterator[Html]:
    items = [_tracker(*each) for each in character.trackers.items()]
    for name, (amount, skills) in character.conditions.items():
        scope = f" to {listed(skills, 'and')}" if skills else ""
        items.append(element("li", element("b", name), f" {signed(amount)}{scope}"))
    if items:
        yield _section("As things stand", element("ul", *items, kind="status"))


def _tracker(name: str, tracker: Tracker) -> Html:
    maximum = tracker.maximum or 0
    boxes = range(maximum if maximum <= BOX_LIMIT else 0)
    return element(
        "li",
        element("b", name),
        f" {tracker.value} / {maximum} " if maximum else f" {tracker.value}",
        *(element("i", kind="box full" if at < tracker.value else "box") for at in boxes),
    )


def _skills(view: View, character: Character) -> Html:
    rules, rows = view.rules, view.rules.rows(character)
    is_long = len(rows) > ONE_COLUMN_ROWS
    shown = [at for at, column in enumerate(rules.columns) if not is_long or column.spare < 2]
    kinds = {
        at: f"{'number' * column.numeric} {'value' * (not column.spare)}".strip()
        for at, column in enumerate(rules.columns)
    }
    grows = view.campaign.ruleset.growth_rule
    tables = []
    for group, members in groupby(rows, lambda row: row.group):
        head = (
            element("th", group),
            *(element("th", rules.columns[at].title, kind=kinds[at]) for at in shown),
            element("th", "Chance", kind="number"),
            *([element("th", "Growth", kind="growth")] if grows else []),
        )
        body = (
            element(
                "tr",
                element("td", row.label or row.name, kind=f"depth-{row.depth}"),
                *(element("td", row.cells[at], kind=kinds[at]) for at in shown),
                element("td", _chance(view, character, row), kind="number"),
                *([element("td", _meter(view, character, row), kind="growth")] if grows else []),
            )
            for row in members
        )
        tables.append(
            element("table", element("thead", element("tr", *head)), element("tbody", *body))
        )
    inside = element("div", *tables or [element("p", "None yet.")], kind="two" * is_long)
    return _section("Skills", inside)


def _chance(view: View, character: Character, row: SheetRow) -> str:
    try:
        return percent(view.rules.chance(plan_check(view.campaign, character, row.name).target))
    except Refused:
        return ""


def _meter(view: View, character: Character, row: SheetRow) -> str:
    rule = view.campaign.ruleset.growth_rule
    return rule.meter(character.progress, row.name, row.value) if rule and not row.within else ""


def _notes(character: Character) -> Iterator[Html]:
    for title, text in (("Notes", character.notes), ("For the GM alone", character.gm_notes)):
        if text:
            yield _section(title, element("p", text, kind="notes"))
