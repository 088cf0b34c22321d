"""Each thing that can be exported, as text and the file name that suits it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from domain.character import Character
from domain.errors import Refused
from domain.reports import Report, no_report
from domain.search import Query
from domain.systems.values import CatalogKind
from domain.text import excerpt, listed
from domain.view import View
from storage.exchange.output import file_name
from storage.exchange.printing import sheets_html
from storage.exchange.tables import EVERYTHING, catalog_csv, log_csv, log_json_lines
from storage.exchange.to_toml import characters_toml

LOG_FORMS = {"csv": log_csv, "jsonl": log_json_lines}


class Export(NamedTuple):
    #: In the current folder, and safe whatever the names in it hold.
    path: Path
    #: Made as it is read, and only once.
    chunks: Iterable[str]


def export_characters(view: View, characters: Sequence[Character]) -> Export:
    seen = _as_seen(view, characters)
    return Export(file_name(_title(view, seen), "toml"), characters_toml(view, seen))


def export_sheets(view: View, characters: Sequence[Character]) -> Export:
    seen = _as_seen(view, characters)
    return Export(file_name(_title(view, seen), "html"), sheets_html(view, seen))


def export_log(
    view: View, form: str = "csv", query: Query = EVERYTHING, report: Report = no_report
) -> Export:
    if form not in LOG_FORMS:
        raise Refused(f'The log exports as {listed(LOG_FORMS)}, not "{excerpt(form)}".')
    path = file_name(f"{view.campaign.name} log", form)
    return Export(path, LOG_FORMS[form](view, query, report))


def export_catalog(view: View, kind: CatalogKind) -> Export:
    path = file_name(f"{view.campaign.name} {kind.plural}", "csv")
    return Export(path, catalog_csv(view.rules, kind))


def _as_seen(view: View, characters: Sequence[Character]) -> list[Character]:
    """The view's own copies, so that it does not matter which view they were picked in."""
    if not characters:
        raise Refused("There are no characters to export.")
    for each in characters:
        if each.id not in view.campaign.characters or not view.has_sheet(each):
            raise Refused(f"Only the GM's view, --gm, has {each.name}'s sheet.")
    return [view.campaign.characters[each.id] for each in characters]


def _title(view: View, characters: Sequence[Character]) -> str:
    return characters[0].name if len(characters) == 1 else f"{view.campaign.name} characters"
