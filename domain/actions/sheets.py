"""Whatever a system lets one do to a sheet: learn, train, award and the rest."""

from collections.abc import Mapping

from attrs import Factory, frozen

from domain.actions.draft import Draft
from domain.character import Character
from domain.entry import Kind
from domain.errors import Refused
from domain.fields import Values
from domain.names import UnknownName, same_name
from domain.skills import skill_on_sheet, skill_to_learn
from domain.systems.protocol import System
from domain.systems.values import Procedure
from domain.text import listed

SKILL_LIMIT = 500


def procedure_for(rules: System, verb: str) -> Procedure:
    procedures = {each.verb: each for each in rules.procedures()}
    if verb not in procedures:
        raise Refused(f"{rules.title} has no {verb}; it has {listed(procedures, 'and')}.")
    return procedures[verb]


def skill_for(
    rules: System, procedure: Procedure, character: Character, text: str, typed: Mapping[str, str]
) -> str:
    """The full name of the skill that a procedure is asked to work on."""
    if procedure.takes == "none":
        return ""
    if not text:
        raise Refused(f"Name the skill to {procedure.verb}.")
    new = any(key.lower() in rules.defining_keys for key in typed)
    if procedure.takes == "held":
        return skill_on_sheet(rules, character, text)
    # A catalog skill's full name is never short for a longer one on the sheet.
    in_full = same_name(text, (each.name for each in rules.listings() if not each.needs_subject))
    if procedure.verb != "learn" and not (new or in_full) and ":" not in text:
        try:
            return skill_on_sheet(rules, character, text)
        except UnknownName:
            pass
    return skill_to_learn(rules, character, text, new=new)


@frozen
class Develop:
    """One of the system's procedures."""

    verb: str
    character: int
    #: The skill's full name, as `skill_for` finds it.
    skill: str = ""
    values: Mapping[str, str] = Factory(dict)
    faces: str | None = None

    def apply(self, draft: Draft) -> None:
        rules = draft.campaign.rules
        procedure = procedure_for(rules, self.verb)
        if procedure.gm_only:
            draft.require_gm(procedure.title.lower())
        character = draft.own(self.character)
        if procedure.takes == "held" and all(
            row.name != self.skill for row in rules.rows(character)
        ):
            raise Refused(f"{self.skill} is not on {character.name}'s sheet.")
        values = Values(procedure.form(character, self.skill), self.values)
        draft.require_allowed(values)
        throw = draft.throw(self.faces)
        changed, text = procedure.apply(character, self.skill, values, throw)
        roll = throw.finish()
        rules.validate(changed)
        if len(rules.rows(changed)) > SKILL_LIMIT:
            raise Refused(f"A sheet holds at most {SKILL_LIMIT} skills.")
        draft.put(changed)
        kind: Kind = "award" if self.verb == "award" else "sheet"
        draft.log(kind, text, character=changed, roll=roll if roll.faces else None)
