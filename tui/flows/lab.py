"""Typing, adopting and exporting what the lab shows."""

import asyncio

from domain.actions.settings import SetOptions
from domain.advancement.registry import RULES
from domain.advancement.tables import TABLES
from domain.advancement.tuning import Tuning
from storage.exchange.output import file_name
from tui.commands.lab import csv_text, export
from tui.desk import Desk
from tui.flows.dialogs import confirm, pick, read
from tui.flows.saving import save_as
from tui.render import lab as drawn
from tui.render.lines import line
from tui.screens.form import Form, Typed
from tui.screens.lab import LabPage
from tui.screens.picker import Option

_TABLES = {
    "summary": "the checks that each rule takes",
    "chance": "the chance of a gain at each value",
    "growth": "the value after so many checks",
}
_TEXT_WIDTH = 70


async def type_values(desk: Desk, page: LabPage) -> None:
    values = page.tuning.values
    fields = [
        field._replace(default=values[field.key], group="")
        for field in page.tuning.fields_of(page.rule)
    ]

    def rehearse(typed: Typed) -> str:
        page.tuning.with_values(typed)
        return "This changes the lab, not the campaign."

    async def save(typed: Typed) -> None:
        page.tune(page.tuning.with_values(typed))

    title = f"Tune {RULES[page.rule].title}"
    await desk.app.push_screen_wait(Form(title, fields, save, rehearse=rehearse, deed="tune"))


async def adopt(desk: Desk, tuning: Tuning, rule: str) -> None:
    options, title = tuning.options_for(rule), RULES[rule].title
    if not options:
        desk.app.tell(f"The campaign already plays {title} with these constants.")
        return
    action = SetOptions(options)
    lines = [
        *(line(entry.text) for entry in desk.session.rehearsal().do(action)),
        line("Everyone keeps the points and pips that they have earned.", "dim"),
    ]
    if await confirm(desk, f"Adopt {title}?", lines, "adopt"):
        await desk.do(action)


async def export_table(desk: Desk, tuning: Tuning) -> None:
    """A file is written on the host, so a remote member is shown the CSV instead."""
    name = await pick(desk, "Export as CSV", [Option(each, each, _TABLES[each]) for each in TABLES])
    if name is None:
        return
    numbers = TABLES[name](await asyncio.to_thread(tuning.compare))
    if not desk.session.is_local:
        await read(desk, f"lab --table {name} --csv", csv_text(numbers))
        return
    usual = file_name(f"{desk.view.campaign.name} lab {name}", "csv")
    await save_as(
        desk,
        f"Export the {name} table",
        usual,
        lambda _, to, __: export(numbers, str(to.path), overwrite=to.overwrite),
        has_secrets=False,
    )


async def explain(desk: Desk, tuning: Tuning) -> None:
    comparison, ruleset = await asyncio.to_thread(tuning.compare), tuning.ruleset
    lines = [
        *drawn.summary_lines(comparison, ruleset.advancement),
        [],
        *drawn.assumption_lines(comparison, _TEXT_WIDTH),
    ]
    await read(desk, drawn.question_text(comparison, ruleset.rules.value_name), lines)
