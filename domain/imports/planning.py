"""Working out an import in full before anything changes. The plan is its own preview."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from domain.actions.characters import CHARACTER_LIMIT, profile_fields
from domain.actions.importing import Arrival, Import
from domain.actions.settings import CATALOG_LIMIT, CatalogEdit, EditCatalog, catalog_fields
from domain.campaign import Campaign
from domain.character import Character
from domain.errors import Refused
from domain.fields import Values
from domain.imports.building import Builder
from domain.imports.contents import (
    REMOVE,
    Contents,
    Dossier,
    Listed,
    Misplaced,
    at,
    culprit,
    read_cells,
    texts,
)
from domain.imports.rehearsal import rehearsed
from domain.reports import Report, no_report
from domain.skills import held_skills
from domain.systems.protocol import System
from domain.systems.values import CatalogKind
from domain.text import clean_name, counted, listed, name_key
from domain.view import View


class Step(NamedTuple):
    """One line of the preview."""

    #: `add`, `replace`, `remove`, or `affect` for a sheet that a change of the catalog moves.
    verb: str
    #: `character`, or a kind of catalog entry.
    kind: str
    name: str
    detail: str = ""
    #: Where the file has it.
    place: str = ""


class ImportPlan(NamedTuple):
    action: Import
    steps: tuple[Step, ...]
    remarks: tuple[str, ...]

    @property
    def overwrites(self) -> list[Step]:
        """What needs the GM's consent."""
        return [step for step in self.steps if step.verb in ("replace", "remove")]


def require_gm(view: View) -> None:
    if not view.seat.is_gm:
        raise Refused("Only the GM can import.")


def plan_import(view: View, contents: Contents, report: Report = no_report) -> ImportPlan:
    require_gm(view)
    campaign, remarks = view.campaign, list(contents.remarks)
    changes = list(_catalog_changes(campaign.rules, contents))
    steps = [change.step for change in changes]
    if (same := sum(map(len, contents.catalog.values())) - len(changes)) > 0:
        remarks.append(f"Already so in the catalog: {counted(same, 'entry', 'entries')}.")
    edits = tuple(change.edit for change in changes)
    if changes:
        campaign, moved = _with_catalog(campaign, changes)
        steps += moved
    arrivals = []
    for dossier, arrival in _arrivals(campaign, contents.characters, report):
        verb = "replace" if arrival.replaces else "add"
        name, place = arrival.character.name, dossier.name.place
        steps.append(Step(verb, "character", name, arrival.detail, place))
        arrivals.append(arrival)
    action = Import(view.campaign.ruleset, edits, tuple(arrivals))
    return ImportPlan(action, tuple(steps), tuple(remarks))


class _Change(NamedTuple):
    entry: Listed
    edit: CatalogEdit
    step: Step


def _catalog_changes(rules: System, contents: Contents) -> Iterator[_Change]:
    for kind in rules.catalog_kinds:
        known = {name_key(name): name for name in rules.catalog[kind.id]}
        entries = contents.catalog.get(kind.id, [])
        present = known.keys() | {name_key(each.name.text) for each in entries}
        needs = contents.needs.get(kind.id, ())
        entries = [*entries, *(each for each in needs if name_key(each.name.text) not in present)]
        if len(entries) > CATALOG_LIMIT:
            raise Refused(f"A catalog holds at most {CATALOG_LIMIT:,} {kind.plural}.")
        seen: dict[str, str] = {}
        for entry in entries:
            with at(entry.name.place):
                name = clean_name(entry.name.text, f"{kind.id}'s name")
                _require_new(name, entry.name.place, seen)
                if change := _change(rules, kind, known.get(name_key(name), name), entry):
                    yield change


def _require_new(name: str, place: str, seen: dict[str, str]) -> None:
    if name_key(name) in seen:
        raise Refused(f"{name} is in the file twice; see also {seen[name_key(name)]}.")
    seen[name_key(name)] = place[:1].lower() + place[1:]


def _change(rules: System, kind: CatalogKind, name: str, entry: Listed) -> _Change | None:
    cells = read_cells((*kind.fields, REMOVE), entry.values)
    given, exists = texts(cells), name in rules.catalog[kind.id]
    entry = Listed(entry.name._replace(text=name), cells)
    step = Step("add", kind.id, name, "", entry.name.place)
    if given.pop(REMOVE.key, "") == "yes":
        edit = CatalogEdit(kind.id, name, remove=True)
        return _Change(entry, edit, step._replace(verb="remove")) if exists else None
    values = Values(catalog_fields(rules, kind, name), given)
    moves = [
        f"{key} {field.default or 'none'} → {values[key] or 'none'}" if exists else values[key]
        for key, field in values.fields.items()
        if values[key] != field.default and (exists or field.kind == "text")
    ]
    step = step._replace(verb="replace" if exists else "add", detail=", ".join(moves))
    return _Change(entry, CatalogEdit(kind.id, name, given), step) if moves or not exists else None


def _with_catalog(campaign: Campaign, changes: list[_Change]) -> tuple[Campaign, list[Step]]:
    """The campaign under the new catalog, and the sheets that it moves."""
    try:
        draft = rehearsed(campaign, EditCatalog(tuple(change.edit for change in changes)))
    except Refused as refusal:
        # Entries are checked together, and a refusal names the one at fault before any other.
        cause = str(refusal)
        named = [change.entry for change in changes if change.entry.name.text in cause]
        if not named:
            raise
        entry = min(named, key=lambda each: (cause.index(each.name.text), -len(each.name.text)))
        raise Misplaced(culprit(refusal, *entry), refusal) from refusal
    moved = [
        Step("affect", "character", entry.name or "NPCs", entry.text.partition(": ")[2].rstrip("."))
        for entry in draft.entries[1:]
    ]
    return draft.campaign, moved


def _arrivals(
    campaign: Campaign, dossiers: list[Dossier], report: Report
) -> Iterator[tuple[Dossier, Arrival]]:
    living = {
        name_key(each.name): each for each in campaign.characters.values() if not each.deleted
    }
    newcomers = sum(name_key(dossier.name.text) not in living for dossier in dossiers)
    if len(campaign.characters) + newcomers > CHARACTER_LIMIT:
        raise Refused(f"A campaign holds at most {CHARACTER_LIMIT:,} characters.")
    rules, builder = campaign.rules, Builder(campaign.ruleset)
    seen: dict[str, str] = {}
    for done, dossier in enumerate(dossiers, 1):
        with at(dossier.name.place):
            name = clean_name(dossier.name.text)
            _require_new(name, dossier.name.place, seen)
        before = living.get(name_key(name))
        # A hidden NPC stays hidden, and the GM's notes stay, unless the file says otherwise.
        standing = profile_fields(before)[1:] if before else ()
        character = builder.build(dossier, {field.key: field.default for field in standing})
        if before:
            character = evolve(character, id=before.id)
            detail = _differences(rules, before, character)
        else:
            detail = _summary(rules, dossier, character)
        yield dossier, Arrival(character, before, detail)
        report(done, len(dossiers))


def _summary(rules: System, dossier: Dossier, character: Character) -> str:
    given = set(map(name_key, dossier.values))
    left_out = sum(
        given.isdisjoint(map(name_key, (each.key, each.label))) for each in rules.stats()
    )
    facts = (
        "NPC" * character.npc,
        counted(len(held_skills(rules, character)), "skill"),
        f"{counted(left_out, 'stat')} left at the average" if left_out else "",
    )
    return ", ".join(filter(None, facts))


def _differences(rules: System, before: Character, after: Character) -> str:
    def numbers(character: Character) -> dict[str, str]:
        stats = {each.key: str(rules.stat(character, each.key)) for each in rules.stats()}
        skills = {row.name: rules.show_value(row.value) for row in held_skills(rules, character)}
        return stats | skills | {"to spend": rules.unspent(character) or "none"}

    old, new = numbers(before), numbers(after)
    moves = [
        f"{key} {old.get(key, 'none')} → {new.get(key, 'none')}"
        for key in old | new
        if old.get(key) != new.get(key)
    ]
    # That the GM's notes changed is the GM's business, and this text goes in the log.
    others = ("player", "npc", "retired", "notes", "trackers", "conditions", "macros", "progress")
    moves += (part for part in others if getattr(before, part) != getattr(after, part))
    return listed(moves, "and") or "no value changes"
