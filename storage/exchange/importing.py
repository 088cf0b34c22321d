"""An import in two steps: `preview` reads a file and changes nothing, and then the plan is done."""

import re
from collections.abc import Callable
from pathlib import Path

from domain.actions.draft import Action
from domain.entry import Entry
from domain.errors import Refused
from domain.imports.contents import Contents
from domain.imports.planning import ImportPlan, plan_import, require_gm
from domain.reports import Report, no_report
from domain.text import listed
from domain.view import View
from storage.backups import take_backup
from storage.exchange.from_csv import read_csv
from storage.exchange.from_toml import read_toml
from storage.exchange.input import as_text, read_limited
from storage.store import Store

SIZE_LIMIT = 20_000_000

_ADVICE = {
    ".zip": "A whole campaign comes in by `rollbook new NAME --from FILE`.",
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "Save the sheet as CSV UTF-8 first."),
}
# A table's header or a quoted value: standard input has no file name to tell its form by.
_TOML_LINE = re.compile(r"""^ *+(\[\[?+\w[^\n]*\]\s|[\w-]++ *+= *+["'])""", re.MULTILINE)


def preview_file(
    view: View, path: Path, encoding: str = "utf-8", report: Report = no_report
) -> ImportPlan:
    require_gm(view)
    if advice := _ADVICE.get(path.suffix.lower()):
        raise Refused(f"{path.name} is neither CSV nor TOML. {advice}")
    return preview(view, read_limited(path, SIZE_LIMIT), path.name, encoding, report)


def preview(
    view: View, content: bytes, name: str, encoding: str = "utf-8", report: Report = no_report
) -> ImportPlan:
    require_gm(view)
    text, suffix = as_text(content, name, SIZE_LIMIT, encoding), Path(name).suffix.lower()
    contents: Contents | None
    if suffix == ".toml" or (suffix not in (".csv", ".tsv") and _TOML_LINE.search(text[:10_000])):
        contents = read_toml(view.campaign.ruleset, text)
    else:
        contents = read_csv(view.rules, text) if text.strip() else None
    if not (contents and (contents.characters or any(contents.catalog.values()))):
        raise Refused(f"{name} holds no characters and no catalog entries.")
    return plan_import(view, contents, report)


def apply_plan(
    store: Store,
    plan: ImportPlan,
    do: Callable[[Action], list[Entry]],
    *,
    replace: bool = False,
    report: Report = no_report,
) -> list[Entry]:
    """Take a backup, and carry the plan out through `do`, which is the member's way to act."""
    if (taken := plan.overwrites) and not replace:
        names = listed((step.name for step in taken), "and", most=5)
        raise Refused(
            f"{taken[0].place}: This would overwrite {names}. See how with --dry-run, and allow it"
            " with --replace. Nothing was imported."
        )
    if not plan.steps:
        return []
    take_backup(store.folder, store.stored, "import", report)
    return do(plan.action)
