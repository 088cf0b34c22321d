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
    for row in grid.rows:
        best = best_target(row)
        cells = (_cell(rules, each, best) for each in row.checks)
        rows.append([fitted(line(row.skill), SKILL_WIDTH), *cells])
    key = line("Targets now. ★ best, (untrained), · cannot roll", "dim")
    return [*table(rows, range(1, len(grid.characters) + 1)), key]


def best_target(row: GridRow) -> int | None:
    return max((each.target for each in row.checks if each), default=None)


def _cell(rules: System, check: Check | None, best: int | None) -> Line:
    if check is None:
        return line("·", "dim")
    value = rules.show_value(check.target)
    text = f"({value})" if check.untrained else value
    if check.target == best:
        return line(f"★ {text}", "great")
    return line(text, "dim" if check.untrained else "")
