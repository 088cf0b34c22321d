"""`party` and `sheet`."""

from collections.abc import Iterator
from itertools import groupby

from domain.character import Character
from domain.records import character_record
from domain.view import View
from tui.commands.subjects import only_character, require_sheet
from tui.commands.values import Reply, Request
from tui.render import sheets
from tui.render.entries import brief_roll
from tui.render.lines import Line, joined, line, table, wrapped

WIDTH = 80


def party(request: Request) -> Reply:
    view = request.session.view
    everyone = view.campaign.characters.values()
    characters = sorted(
        (each for each in everyone if each.active or "all" in request.flags),
        key=lambda each: each.npc,
    )

    def records() -> Iterator[object]:
        listed = [character_record(view, each) | {"deleted": each.deleted} for each in characters]
        yield {
            "campaign": view.campaign.name,
            "system": view.campaign.ruleset.system,
            "characters": listed,
        }

    return Reply(_party_lines(view, characters), records())


def _party_lines(view: View, characters: list[Character]) -> Iterator[Line]:
    yield [(view.campaign.name, "title"), (f" · {view.rules.title}", "dim")]
    if not characters:
        yield line("No characters yet. `add NAME` makes one.", "dim")
    rows = []
    for each in characters:
        latest = next(view.rolls_of(each), None)
        known = view.has_sheet(each)
        rows.append(
            [
                line(each.name, "bold"),
                line("deleted" if each.deleted else sheets.tags(view, each), "dim"),
                sheets.status_line(each),
                sheets.best_line(view.rules, each, 2) if known else [],
                [("last ", "dim"), *brief_roll(view, latest)] if latest else [],
            ]
        )
    yield from table(rows)


def sheet(request: Request) -> Reply:
    view = request.session.view
    character = only_character(request.session, request.words)
    require_sheet(view, character)
    return Reply(_sheet_lines(view, character), [character_record(view, character)])


def _sheet_lines(view: View, character: Character) -> Iterator[Line]:
    rules = view.rules
    about = (sheets.tags(view, character), rules.unspent(character))
    yield joined([line(character.name, "title"), *(line(each, "dim") for each in about)], " · ")
    notes = [
        *(line(text, "italic") for text in character.notes.splitlines()),
        *(line(f"GM: {text}", "secret") for text in character.gm_notes.splitlines()),
    ]
    for spans in (*sheets.stat_lines(rules, character), sheets.status_line(character), *notes):
        yield from wrapped(spans, WIDTH) if spans else ()
    yield []
    skills = rules.rows(character)
    if not skills:
        yield line("No skills yet. `learn` adds one.", "dim")
        return
    growth = "Growth" if view.campaign.ruleset.growth_rule else ""
    titles = ["Skill", *(column.title for column in rules.columns), "Chance", growth]
    rows = [[line(title, "dim") for title in titles]]
    for group, members in groupby(skills, lambda row: row.group):
        rows.append([line(group, "accent")])
        rows += (
            [
                line(f"  {sheets.row_label(row)}"),
                *map(line, row.cells),
                sheets.chance_line(rules, sheets.row_check(view, character, row.name)),
                line(sheets.meter(view, character, row), "accent"),
            ]
            for row in members
        )
    yield from table(rows, (at for at, column in enumerate(rules.columns, 1) if column.numeric))
