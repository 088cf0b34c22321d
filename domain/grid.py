"""Skills against the party: who is best at what, with today's conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.character import Character
from domain.checks import plan_check
from domain.errors import Refused
from domain.skills import held_skills
from domain.systems.values import Check
from domain.text import name_key
from domain.view import View

CELL_LIMIT = 10_000


class GridRow(NamedTuple):
    skill: str
    #: One for each character; None for one who cannot roll the skill.
    checks: tuple[Check | None, ...]


class Grid(NamedTuple):
    characters: list[Character]
    rows: list[GridRow]


def party_grid(view: View, skills: Sequence[str] = (), modifiers: Sequence[str] = ()) -> Grid:
    """Of these skills, by their full names, or else of all that anyone in the party has."""
    party = view.campaign.party
    skills = skills or sorted(
        {row.name for each in party for row in held_skills(view.rules, each)}, key=name_key
    )
    if len(skills) * len(party) > CELL_LIMIT:
        raise Refused(f"A grid has at most {CELL_LIMIT:,} cells; name fewer skills.")
    rows = [
        GridRow(skill, tuple(_check(view, each, skill, modifiers) for each in party))
        for skill in skills
    ]
    return Grid(party, rows)


def _check(view: View, character: Character, skill: str, modifiers: Sequence[str]) -> Check | None:
    try:
        return plan_check(view.campaign, character, skill, modifiers)
    except Refused:
        return None
