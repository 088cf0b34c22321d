"""`lab`."""

from collections.abc import Iterator
from pathlib import Path

from domain.advancement.lab import Comparison, Forecast, compare
from domain.advancement.registry import RULES
from domain.advancement.tables import TABLES, Table
from domain.campaign import Ruleset
from domain.errors import Refused
from domain.names import resolve
from domain.records import Record
from storage.exchange.output import csv_lines, write_export
from storage.library import expanded
from tui.commands.values import Reply, Request
from tui.commands.words import take_pairs
from tui.render import lab as drawn
from tui.render.lines import Line, line, table

WIDTH, HEIGHT = 78, 15


def lab(request: Request) -> Reply:
    flags, ruleset = request.flags, request.session.view.campaign.ruleset
    if "out" in flags and not request.session.is_local:
        raise Refused("--out works only at the host's own terminal; use --csv.")
    if "csv" in flags and "json" in flags:
        raise request.misuse("Choose --csv or --json.")
    name = resolve(flags.get("table", "summary"), TABLES, "table")
    rules, typed = take_pairs(request.words)
    comparison = compare(ruleset.rules, ruleset.options, typed, rules or RULES)
    if not flags.keys() & {"table", "csv", "out"}:
        records = (_record(comparison, each) for each in comparison.forecasts)
        return Reply(_lines(ruleset, comparison), records)
    numbers = TABLES[name](comparison)
    if "out" in flags:
        path = export(numbers, flags["out"], overwrite="force" in flags)
        written = line(f"Wrote the {name} table to {path}.")
        return Reply([written], [{"table": name, "path": str(path)}])
    if "csv" in flags:
        return Reply(csv_text(numbers))
    rows = [[line(str(cell)) for cell in row] for row in numbers.rows]
    return Reply(
        table([[line(title, "dim") for title in numbers.header], *rows]),
        (dict(zip(numbers.header, row, strict=True)) for row in numbers.rows),
    )


def export(numbers: Table, file: str, *, overwrite: bool) -> Path:
    path = expanded(file)
    write_export(path, csv_lines([numbers.header, *numbers.rows]), overwrite=overwrite)
    return path


def csv_text(numbers: Table) -> list[Line]:
    return [line(each.rstrip("\r\n")) for each in csv_lines([numbers.header, *numbers.rows])]


def _lines(ruleset: Ruleset, comparison: Comparison) -> Iterator[Line]:
    forecasts, value_name = comparison.forecasts, ruleset.rules.value_name
    alone = forecasts[0].rule if len(forecasts) == 1 else ""
    yield line(drawn.question_text(comparison, value_name), "title")
    yield from drawn.summary_lines(comparison, ruleset.advancement)
    if any(each.rule == ruleset.advancement for each in forecasts):
        yield [("●", "good"), (" is the campaign's rule.", "dim")]
    for plot in (drawn.chance_plot, drawn.growth_plot):
        yield from [[], *plot(forecasts, alone, value_name, WIDTH, HEIGHT)]
    yield from [[], *drawn.assumption_lines(comparison, WIDTH)]


def _record(comparison: Comparison, forecast: Forecast) -> Record:
    journey = forecast.journey
    return {
        "rule": forecast.rule,
        "from": comparison.question.start,
        "to": comparison.question.goal,
        "checks": journey
        and {"mean": journey.mean, "deviation": journey.deviation, **journey.spread._asdict()},
        "stops_at": forecast.stops_at,
        "method": "exact" if forecast.seed is None else "simulated",
        "seed": forecast.seed,
        "chances": forecast.gain_chances,
        "growth": [{"checks": at, **each._asdict()} for at, each in forecast.growth.items()],
    }
