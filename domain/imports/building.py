"""A whole character from a dossier, by the same forms and procedures as `add` and `set`."""

from attrs import evolve

from domain.actions.characters import AddCharacter, EditCharacter, character_fields
from domain.actions.sheets import SKILL_LIMIT, procedure_for, skill_for
from domain.campaign import Campaign, Ruleset
from domain.character import Character
from domain.consistency import check_campaign
from domain.dice.source import RandomDice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.imports.contents import (
    VALUE,
    Cell,
    Dossier,
    Listed,
    Misplaced,
    at,
    culprit,
    read_cells,
    texts,
)
from domain.imports.parts import with_parts
from domain.imports.rehearsal import after
from domain.systems.protocol import System
from domain.text import name_key

#: What a skill's cell holds to say only that the character has it.
_TICKS = {"x", "yes", "y", "true", "✓"}


def blank_character(rules: System) -> Character:
    return Character(0, "", rules.sheet_type())


def importable_fields(rules: System) -> tuple[Field, ...]:
    """What `add` takes, and what only `set` does."""
    fields = (*character_fields(rules, blank_character(rules)), *character_fields(rules))
    return tuple({field.key: field for field in fields if field.key != "name"}.values())


class Builder:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset, self._empty = ruleset, Campaign("", ruleset)
        self._rules = rules = ruleset.rules
        self._fields = importable_fields(rules)
        self._new_keys = {field.key for field in character_fields(rules)}
        self._edit_keys = {field.key for field in character_fields(rules, blank_character(rules))}
        self._game_keys = {field.key for field in rules.sheet_fields(None)}
        self._set = procedure_for(rules, "set")
        self._listed = {name_key(each.name): each.name for each in rules.listings()}
        self._dice = RandomDice()

    def build(self, dossier: Dossier, standing: dict[str, str]) -> Character:
        """`standing` are the values to use where the dossier has none."""
        cells = read_cells(self._fields, dossier.values)
        try:
            character = self._with_values(dossier, standing | texts(cells))
        except Misplaced:
            raise
        except Refused as refusal:
            raise Misplaced(culprit(refusal, dossier.name, cells), refusal) from refusal
        if len(dossier.skills) > SKILL_LIMIT:
            raise Misplaced(dossier.name.place, f"A sheet holds at most {SKILL_LIMIT} skills.")
        written: dict[str, dict[str, Cell]] = {}
        for skill in dossier.skills:
            with at(skill.name.place):
                name = self._skill_name(character, skill)
                if name in written:
                    raise Refused(f"{character.name} is given {name} twice.")
                character, written[name] = self._with_skill(character, name, skill)
        for name, given in written.items():
            self._require_held(character, name, given)
        with at(dossier.name.place):
            check_campaign(self._empty.with_character(character), since=self._empty)
        return character

    def _with_values(self, dossier: Dossier, values: dict[str, str]) -> Character:
        at_creation = values.keys() & self._new_keys
        later = at_creation & self._game_keys & self._edit_keys
        try:
            character = self._created(dossier, values, at_creation)
        except Refused:
            # A veteran breaks the rules for a new character, but not those for the GM's `set`.
            at_creation -= later
            character = self._created(dossier, values, at_creation)
        if "sheet" in dossier.parts:
            at_creation -= later
            stats = {key: value for key, value in character.stats.items() if key in values}
            character = evolve(character, stats=stats)
        character = with_parts(self._ruleset, character, dossier.parts)
        if rest := {key: text for key, text in values.items() if key not in at_creation}:
            edited = after(self._ruleset, character, EditCharacter(character.id, rest))
            # A sheet that came whole stays exactly as it is, unless a value is given for it.
            is_whole = "sheet" in dossier.parts and rest.keys() <= {"shown", "retired"}
            character = evolve(edited, sheet=character.sheet) if is_whole else edited
        return character

    def _created(self, dossier: Dossier, values: dict[str, str], keys: set[str]) -> Character:
        action = AddCharacter(dossier.name.text, {key: values[key] for key in keys})
        return after(self._ruleset, None, action)

    def _skill_name(self, character: Character, skill: Listed) -> str:
        return self._listed.get(name_key(skill.name.text)) or skill_for(
            self._rules, self._set, character, skill.name.text, texts(skill.values)
        )

    def _with_skill(
        self, character: Character, name: str, skill: Listed
    ) -> tuple[Character, dict[str, Cell]]:
        form, cells = self._set.form(character, name), dict(skill.values)
        if (value := cells.pop(VALUE, None)) and value.text.lower() not in _TICKS:
            # The number that the sheet shows, where the form has it; else the form's first field.
            keys = [field.key for field in form]
            key = next((each for each in keys if each == self._rules.value_name.lower()), keys[0])
            if key in cells:
                raise Misplaced(value.place, f"{key} is given twice.")
            cells[key] = value
        cells = read_cells(form, cells)
        if not cells and any(row.name == name for row in self._rules.sheet(character)):
            return character, cells
        try:
            edited = self._set.apply(character, name, Values(form, texts(cells)), self._dice)
        except Refused as refusal:
            raise Misplaced(culprit(refusal, skill.name, cells), refusal) from refusal
        return edited.character, cells

    def _require_held(self, character: Character, name: str, given: dict[str, Cell]) -> None:
        """One skill can move another, as when it brings its prerequisites up with it."""
        if given and "subject" not in given:
            for field in self._set.form(character, name):
                cell = given.get(field.key)
                if cell and field.kind == "number" and field.default != cell.text:
                    raise Misplaced(
                        cell.place,
                        f"{name} cannot have {field.key} {cell.text};"
                        f" the rest of the sheet makes it {field.default}.",
                    )
