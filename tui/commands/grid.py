"""`grid`."""

from domain.grid import party_grid
from tui.commands.groups import read_skills
from tui.commands.subjects import take_modifiers
from tui.commands.values import Reply, Request
from tui.render.grid import best_target, grid_lines


def grid(request: Request) -> Reply:
    view = request.session.view
    text, modifiers = take_modifiers(view.rules, request.words)
    found = party_grid(view, read_skills(view, view.campaign.party, text.split()), modifiers)
    records = (
        {
            "skill": row.skill,
            "checks": [
                {
                    "character": character.name,
                    "target": check.target,
                    "chance": float(view.rules.chance(check.target)),
                    "untrained": check.untrained,
                    "best": check.target == best,
                }
                for character, check in zip(found.characters, row.checks, strict=True)
                if check
            ],
        }
        for row, best in zip(found.rows, map(best_target, found.rows), strict=True)
    )
    return Reply(grid_lines(view.rules, found), records)
