"""The parts of a character that a file gives as stored data. No form has checked these."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from attrs import evolve

from domain.actions.conditions import SetCondition
from domain.actions.draft import Action
from domain.actions.macros import LENGTH_LIMIT, MACRO_LIMIT
from domain.actions.sheets import SKILL_LIMIT, procedure_for
from domain.actions.trackers import SetTracker
from domain.campaign import Ruleset
from domain.character import Character, Condition, Progress, Tracker
from domain.documents import from_document, to_document
from domain.errors import Refused
from domain.fields import LINE_LIMIT
from domain.imports.contents import Part, at, read_value
from domain.imports.rehearsal import after
from domain.names import unknown
from domain.skills import held_skills
from domain.systems.protocol import System
from domain.text import clean_line, clean_name, excerpt, name_key

#: Progress is counted in billionths, so its numbers are the largest.
NUMBER_LIMIT = 10**15

_NAMED = {
    "trackers": dict[str, Tracker],
    "conditions": dict[str, Condition],
    "macros": dict[str, str],
}
PARTS = ("sheet", "progress", *_NAMED)


def with_parts(ruleset: Ruleset, character: Character, parts: Mapping[str, Part]) -> Character:
    rules = ruleset.rules
    kinds: dict[str, type] = {"sheet": rules.sheet_type, "progress": Progress, **_NAMED}
    for name in filter(parts.__contains__, PARTS):
        with at(parts[name].place):
            value = _value(parts[name].document, kinds[name])
            if name in _NAMED:
                _require_distinct(list(value), name.removesuffix("s"))
                after(ruleset, character, *_settings(character.id, name, value))
            character = evolve(character, **{name: value})
            if name == "sheet":
                _check_sheet(rules, character)
    return character


def _value(document: object, kind: type[Any]) -> Any:
    try:
        value = from_document(document, kind)
    except msgspec.ValidationError as error:
        raise Refused(f"{str(error).replace('$.', '')}.") from error
    _require_known_keys(document, to_document(value, defaults=True))
    for leaf in _leaves(document):
        if isinstance(leaf, int) and abs(leaf) > NUMBER_LIMIT:
            raise Refused("A number is too large.")
        if isinstance(leaf, str) and clean_line(leaf, "text", LINE_LIMIT) != leaf:
            raise Refused(f'"{excerpt(leaf)}" has spare spaces or characters that cannot be shown.')
    return value


def _require_known_keys(given: object, known: object) -> None:
    """A misspelt key would otherwise be dropped without a word."""
    if isinstance(given, dict) and isinstance(known, dict):
        for key, item in given.items():
            if key not in known:
                raise unknown(key, list(known), "key")
            _require_known_keys(item, known[key])


def _leaves(document: object) -> Iterator[object]:
    if isinstance(document, dict | list | tuple):
        for item in (*document, *document.values()) if isinstance(document, dict) else document:
            yield from _leaves(item)
    else:
        yield document


def _check_sheet(rules: System, character: Character) -> None:
    """Each number must be one that the sheet's own forms would take."""
    rules.validate(character)
    skills, form = held_skills(rules, character), procedure_for(rules, "set").form
    if len(skills) > SKILL_LIMIT:
        raise Refused(f"A sheet holds at most {SKILL_LIMIT} skills.")
    _require_distinct([row.name for row in skills], "skill")
    for row in skills:
        try:
            for field in form(character, row.name):
                if field.kind == "number":
                    read_value(field, field.default)
        except Refused as refusal:
            raise Refused(f"{row.name}: {refusal}") from refusal


def _settings(id: int, part: str, values: Mapping[str, Any]) -> Iterator[Action]:
    """The actions that would have made these, for the sake of their checks."""
    for name, value in values.items():
        if part == "trackers":
            yield SetTracker(id, name, value.value, value.maximum)
        elif part == "conditions":
            yield SetCondition(id, name, *value)
        else:
            # Its skill may since have been forgotten, so its roll is checked only when it is used.
            clean_line(value, "macro", LENGTH_LIMIT)
            if len(values) > MACRO_LIMIT or " " in name:
                raise Refused(
                    f"A character has at most {MACRO_LIMIT} macros, each named by one word."
                )


def _require_distinct(names: list[str], what: str) -> None:
    seen = set()
    for name in names:
        if (key := name_key(clean_name(name, f"{what}'s name"))) in seen:
            raise Refused(f"The {what} {name} is given twice.")
        seen.add(key)
