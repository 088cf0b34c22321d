"""The log and the catalog as rows for a spreadsheet or a script."""

from collections.abc import Iterator

import msgspec

from domain.records import Record, entry_record
from domain.reports import Report, no_report
from domain.search import Query, search
from domain.systems.protocol import System
from domain.systems.values import CatalogKind
from domain.view import View
from storage.exchange.output import csv_lines

LOG_COLUMNS = (
    *("id", "time", "night", "kind", "by", "character", "skill", "expression", "value"),
    *("modifiers", "target", "dice", "die_kinds", "total", "totals", "outcome", "success"),
    *("margin", "chance", "typed", "untrained", "working", "growth", "growth_dice", "text"),
    *("note", "audience", "undone", "refers"),
)
EVERYTHING = Query()


def log_json_lines(
    view: View, query: Query = EVERYTHING, report: Report = no_report
) -> Iterator[str]:
    return (f"{msgspec.json.encode(each).decode()}\n" for each in _records(view, query, report))


def log_csv(view: View, query: Query = EVERYTHING, report: Report = no_report) -> Iterator[str]:
    yield from csv_lines([LOG_COLUMNS])
    yield from csv_lines(map(_row, _records(view, query, report)))


def _records(view: View, query: Query, report: Report) -> Iterator[Record]:
    for chunk in search(view, query):
        yield from (entry_record(view, entry) for entry in chunk)
        if chunk:
            report(chunk[-1].number, view.last)


def _row(record: Record) -> list[object]:
    if parts := record.get("modifiers"):
        record["modifiers"] = ", ".join(f"{each['label']} {each['amount']:+}" for each in parts)
    if growth := record.get("growth"):
        gains = (f"{skill} rises to {value}" for skill, value in growth["gains"].items())
        record["growth"] = ", ".join(filter(None, (*gains, growth["text"])))
        record["growth_dice"] = growth["dice"]
    # Spaces part the faces, for a spreadsheet would read `6,7` as a number in half the world.
    cells = map(record.get, LOG_COLUMNS)
    return [" ".join(map(str, cell)) if isinstance(cell, list) else cell for cell in cells]


def catalog_csv(rules: System, kind: CatalogKind) -> Iterator[str]:
    """As `import` reads it, so a catalog can go to a spreadsheet and come back."""
    keys = [field.key for field in kind.fields]
    entries = rules.catalog[kind.id].items()
    rows = ([name, *(entry.get(key, "") for key in keys)] for name, entry in entries)
    return csv_lines([[kind.id, *keys], *rows])
