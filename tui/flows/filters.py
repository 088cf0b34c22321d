"""Choosing a filter for the log or the statistics."""

from collections.abc import Callable
from typing import Any, get_args

from domain.entry import Kind
from domain.search import Query, outcome_choices
from domain.skills import known_skills
from domain.view import View
from tui.desk import Desk
from tui.flows.dialogs import pick
from tui.render.sheets import tags
from tui.screens.picker import Option


def _options(view: View, by: str) -> list[Option[Any]]:
    """The values that one field of a query can take, the first being no filter at all."""
    match by:
        case "character":
            people = (Option(each.id, each.name, tags(view, each)) for each in view.characters)
            return [Option(0, "Everyone"), *people]
        case "night":
            nights = reversed(view.campaign.nights.items())
            return [
                Option(0, "Every night"),
                *(Option(number, f"Night {number}", night.title) for number, night in nights),
            ]
        case "skill":
            skills = known_skills(view.rules, filter(view.has_sheet, view.characters))
            names = [
                each.name for each in sorted(skills, key=lambda each: (not each.near, each.name))
            ]
        case "outcome":
            names = outcome_choices(view)
        case _:
            names = list(get_args(Kind))
    return [Option("", f"Every {by}"), *(Option(name, name) for name in names)]


async def choose(desk: Desk, by: str, query: Query, narrow: Callable[[Query], None]) -> None:
    chosen = await pick(desk, f"Filter by {by}", _options(desk.view, by))
    if chosen is not None:
        narrow(query._replace(**{by: chosen}))
