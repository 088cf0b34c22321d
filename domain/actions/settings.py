"""A campaign's name, options and catalog."""

from collections import Counter
from collections.abc import Mapping

from attrs import Factory, evolve, frozen

from domain.actions.characters import character_fields
from domain.actions.draft import Draft
from domain.advancement.registry import RULES, option_fields
from domain.campaign import TABLE_OPTIONS, Campaign, Ruleset
from domain.character import Character
from domain.consistency import check_campaign
from domain.errors import Refused
from domain.fields import Field, Values, stored_values
from domain.names import resolve, same_name
from domain.skills import held_skills
from domain.systems.protocol import REMOVED, System
from domain.systems.registry import SYSTEMS, system_type
from domain.systems.values import CatalogKind
from domain.text import clean_name, listed, name_key

CATALOG_LIMIT = 5000


def advancement_choices(system: type[System]) -> tuple[str, ...]:
    """The system's own way first, then the rules of advancement by use that it can take."""
    return (system.own_advancement, *(RULES if system.scale else ()))


def _advancement(system: type[System], text: str) -> str:
    if text.lower() in ("", "none"):
        return system.own_advancement
    if not system.scale:
        raise Refused(f"{system.title}'s ranks are too coarse for advancement by use.")
    return resolve(text, advancement_choices(system), "advancement rule")


def new_campaign(name: str, system: str, advancement: str = "") -> Campaign:
    system_id = resolve(system, SYSTEMS, "system")
    ruleset = Ruleset(system_id, _advancement(system_type(system_id), advancement))
    return Campaign(clean_name(name, "campaign's name"), ruleset)


def setting_fields(campaign: Campaign, advancement: str = "") -> tuple[Field, ...]:
    """Every option at its present value, with the constants of `advancement` if not in use yet."""
    rules, ruleset = campaign.rules, campaign.ruleset
    rule = advancement or ruleset.advancement
    options = (
        *TABLE_OPTIONS,
        *(field._replace(group=rules.title) for field in rules.option_fields),
        *(option_fields(rule, rules) if rule in RULES else ()),
    )
    present = stored_values(options, ruleset.options)
    choices = advancement_choices(type(rules))
    return (
        Field("name", "Campaign", default=campaign.name),
        Field("advancement", "Advancement", "choice", ruleset.advancement, choices=choices),
        *(field._replace(default=present[field.key]) for field in options),
    )


@frozen
class SetOptions:
    values: Mapping[str, str]

    def apply(self, draft: Draft) -> None:
        draft.require_gm("change options")
        campaign = draft.campaign
        typed = {key.lower(): text for key, text in self.values.items()}
        advancement = campaign.ruleset.advancement
        if "advancement" in typed:
            advancement = typed["advancement"] = _advancement(
                type(campaign.rules), typed["advancement"]
            )
        values = Values(setting_fields(campaign, advancement), typed)
        if not values.given:
            raise Refused("Give at least one KEY=VALUE to set.")
        options = {key: values[key] for key in values.given if key not in ("name", "advancement")}
        ruleset = evolve(
            campaign.ruleset, advancement=advancement, options=campaign.ruleset.options | options
        )
        _ = ruleset.growth_rule  # refuses constants that do not fit together
        draft.campaign = evolve(campaign, name=clean_name(values["name"], "campaign's name"))
        steps = (f"{key} {values.fields[key].default} → {values[key]}" for key in values.given)
        change_rules(draft, ruleset, f"Options: {', '.join(steps)}.")


def catalog_kind(rules: System, text: str) -> CatalogKind:
    kinds = {kind.plural: kind for kind in rules.catalog_kinds}
    singular = next((kind for kind in kinds.values() if kind.id == text.lower()), None)
    return singular or kinds[resolve(text, kinds, "kind of catalog entry")]


def catalog_fields(rules: System, kind: CatalogKind, name: str) -> tuple[Field, ...]:
    """The kind's fields, holding the entry's present values where there is one."""
    entry = rules.catalog[kind.id].get(name, {})
    return tuple(each._replace(default=entry.get(each.key, each.default)) for each in kind.fields)


@frozen
class CatalogEdit:
    """An entry to add, change or remove."""

    kind: str
    name: str
    values: Mapping[str, str] = Factory(dict)
    remove: bool = False


@frozen
class EditCatalog:
    """The edits are checked together, so that entries may point at one another in any order."""

    edits: tuple[CatalogEdit, ...]

    def apply(self, draft: Draft) -> None:
        draft.require_gm("change the catalog")
        rules, ruleset = draft.campaign.rules, draft.campaign.ruleset
        catalog = {kind: dict(entries) for kind, entries in ruleset.catalog.items()}
        steps = []
        for edit in self.edits:
            kind = catalog_kind(rules, edit.kind)
            entries, known = catalog.setdefault(kind.id, {}), rules.catalog[kind.id]
            name = same_name(edit.name, known) or clean_name(edit.name, f"{kind.id}'s name")
            if edit.remove:
                name = resolve(edit.name, known, kind.id)
                entries.pop(name, None)
                if name in rules.shipped[kind.id]:
                    entries[name] = REMOVED
            else:
                values = Values(catalog_fields(rules, kind, name), edit.values)
                entries[name] = {key: values[key] for key in values.fields if values[key]}
            if len(entries) > CATALOG_LIMIT:
                raise Refused(f"A catalog holds at most {CATALOG_LIMIT:,} {kind.plural}.")
            verb = "removed" if edit.remove else "changed" if name in known else "added"
            steps.append(f"{kind.id} {name} {verb}")
        catalog = {kind: entries for kind, entries in catalog.items() if entries}
        ruleset = evolve(ruleset, catalog=catalog)
        _require_distinct_names(ruleset.rules)
        change_rules(draft, ruleset, f"Catalog: {listed(steps, 'and')}.")


def _require_distinct_names(rules: System) -> None:
    """Entries must differ from one another, and those that `set` takes from its other keys."""
    fields = character_fields(rules, Character(0, "", rules.sheet_type()))
    for names in (*rules.catalog.values(), [field.key for field in fields]):
        for key, count in Counter(map(name_key, names)).items():
            if count > 1:
                raise Refused(f'"{key}" would mean two things; choose another name.')


def change_rules(draft: Draft, ruleset: Ruleset, text: str) -> None:
    """Put new rules in force, and log for each character every value that they move."""
    before = draft.campaign
    draft.campaign = evolve(before, ruleset=ruleset)
    check_campaign(draft.campaign)
    draft.log("setting", text)
    npc_moves = []
    for character in before.characters.values():
        old = {row.name: row.value for row in held_skills(before.rules, character)}
        moves = [
            f"{row.name} {old[row.name]} → {row.value}"
            for row in held_skills(ruleset.rules, character)
            if old.get(row.name, row.value) != row.value
        ]
        if moves and (character.npc or character.deleted):
            npc_moves.append(f"{character.name} ({listed(moves, 'and')})")
        elif moves:
            draft.log("sheet", f"is affected: {listed(moves, 'and')}.", character=character)
    if npc_moves:
        draft.log("setting", f"Also affected: {listed(npc_moves, 'and')}.", audience="gm")
