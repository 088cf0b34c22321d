"""The party grid as lines."""

from domain.grid import Grid, GridRow
from domain.systems.protocol import System
from domain.systems.values import Check
from tui.render.lines import Line, clipped, fitted, line, table

NAME_WIDTH = 10
SKILL_WIDTH = 24


def grid_lines(rules: System, grid: Grid) -> list[Line]:
    if not (grid.characters and grid.rows):
        return [line("Nobody in the party has a skill yet. Try `add` and `learn`.", "dim")]
    names = (clipped(line(each.name, "bold"), NAME_WIDTH) for each in grid.characters)
    rows = [[line("Skill", "dim"), *names]]
    rows += (
        [
            fitted(line(row.skill), SKILL_WIDTH),
            *(grid_cell(rules, row, each) for each in row.checks),
        ]
        for row in grid.rows
    )
    key = line("Targets now. ★ best, (untrained), · cannot roll", "dim")
    return [*table(rows, range(1, len(grid.characters) + 1)), key]


def grid_cell(rules: System, row: GridRow, check: Check | None) -> Line:
    if check is None:
        return line("·", "dim")
    value = rules.show_value(check.target)
    text = f"({value})" if check.untrained else value
    if row.is_best(check):
        return line(f"★ {text}", "great")
    return line(text, "dim" if check.untrained else "")
