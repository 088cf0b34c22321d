"""Saving a roll under a name, and making the last one again."""

import re

from attrs import evolve, frozen

from domain.actions.draft import Draft
from domain.actions.rolls import RollCheck, RollDice
from domain.actions.undo import REACH
from domain.character import Character
from domain.checks import flat_amount, is_modifier, plan_check
from domain.dice import notation
from domain.dice.spotting import starts_like_dice
from domain.entry import Audience, Entry, Roll
from domain.errors import Refused
from domain.names import resolve, same_name
from domain.skills import known_skills
from domain.text import clean_line, clean_name, excerpt, name_key

MACRO_LIMIT = 100
LENGTH_LIMIT = 200
#: Stands for the campaign where a character's id is asked for.
CAMPAIGN = 0
#: Words with a meaning of their own where a roll may stand.
RESERVED_WORDS = ("party", "scene", "vs", "and", "add", "drop", "end", "roll")


@frozen
class SetMacro:
    """A macro says what is rolled and never who rolls it. One of the same name is replaced."""

    character: int
    name: str
    #: A skill's full name, or else dice.
    skill: str = ""
    modifiers: tuple[str, ...] = ()
    dice: str = ""

    def apply(self, draft: Draft) -> None:
        character, macros = _held(draft, self.character)
        holders = [character] if character else draft.campaign.party
        skills = [each.name for each in known_skills(draft.campaign.rules, holders)]
        name = same_name(self.name, macros) or _new_name(self.name, skills)
        written = _dice(self.dice) if self.dice else self._check(draft, character, skills)
        macros[name] = clean_line(written, "macro", LENGTH_LIMIT)
        if len(macros) > MACRO_LIMIT:
            raise Refused(f"A character or a campaign has at most {MACRO_LIMIT} macros.")
        if not character:
            _require_no_hidden_name(draft, f"{name} {written}")
        _put(draft, character, macros, f"saves the macro {name} = {macros[name]}")

    def _check(self, draft: Draft, character: Character | None, skills: list[str]) -> str:
        if character:
            plan_check(draft.campaign, character, self.skill, self.modifiers)
        elif self.skill not in skills:
            raise Refused(f"{excerpt(self.skill)} is not in the catalog or on the party's sheets.")
        for word in self.modifiers:
            if not is_modifier(draft.campaign.rules, word):
                raise Refused(f'"{excerpt(word)}" is not a modifier.')
            if word[1:].isdigit() and not word[0].isalnum():
                flat_amount(word)
        return " ".join((self.skill, *self.modifiers))


@frozen
class RemoveMacro:
    character: int
    name: str

    def apply(self, draft: Draft) -> None:
        character, macros = _held(draft, self.character)
        name = resolve(self.name, macros, "macro")
        del macros[name]
        _put(draft, character, macros, f"removes the macro {name}.")


def _new_name(text: str, skills: list[str]) -> str:
    name = clean_name(text, "macro's name")
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise Refused(f'A macro\'s name is one word that begins with a letter, not "{name}".')
    if starts_like_dice(name) or same_name(name, [*RESERVED_WORDS, *skills]):
        raise Refused(f'"{name}" already means something in a roll; choose another name.')
    return name


def _dice(text: str) -> str:
    expression = notation.parse(text)
    if expression.note:
        raise Refused("A macro holds a roll and no note; label the dice instead, as in 8d6[fire].")
    return expression.text


def _require_no_hidden_name(draft: Draft, text: str) -> None:
    words = f" {name_key(text)} "
    for each in draft.view.characters:
        if each.is_hidden and f" {name_key(each.name)} " in words:
            raise Refused(
                f"Players see the campaign's macros, and {each.name} is hidden."
                f" Give it to the NPC instead: `macro {each.name} WORD = ROLL`."
            )


def _held(draft: Draft, id: int) -> tuple[Character | None, dict[str, str]]:
    if id == CAMPAIGN:
        draft.require_gm("change the campaign's macros")
        return None, dict(draft.campaign.macros)
    character = draft.own(id)
    return character, dict(character.macros)


def _put(draft: Draft, character: Character | None, macros: dict[str, str], text: str) -> None:
    if character:
        draft.put(evolve(character, macros=macros))
    else:
        draft.campaign = evolve(draft.campaign, macros=macros)
    draft.log("setting", text, character=character)


@frozen
class RollAgain:
    """The member's last roll, or a character's, with new dice and today's conditions."""

    character: int = 0
    #: Added to those of the roll before.
    modifiers: tuple[str, ...] = ()
    faces: str | None = None
    note: str = ""
    #: None keeps the roll as hidden as it was.
    audience: Audience | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_player("roll")
        last = self._last(draft)
        roll, audience = last.roll or Roll(), self.audience or last.audience
        if roll.expression:
            if stray := [word for word in self.modifiers if word[0] not in "+-"]:
                raise Refused(f'"{excerpt(stray[0])}" is for a skill; dice take +N or -N.')
            dice = " ".join((roll.expression, *self.modifiers))
            RollDice(dice, last.character, self.faces, self.note, audience).apply(draft)
        else:
            words = (*roll.words, *self.modifiers)
            RollCheck(last.character, roll.skill, words, self.faces, self.note, audience).apply(
                draft
            )

    def _last(self, draft: Draft) -> Entry:
        view = draft.view
        if self.character:
            character = draft.own(self.character)
            if entry := next(view.rolls_of(character, REACH), None):
                return entry
            raise Refused(f"{character.name} has no recent roll to repeat.")
        for entry in view.entries(view.last - REACH, backward=True):
            if entry.kind == "roll" and draft.seat.made(entry) and not view.is_undone(entry):
                if entry.follows:
                    raise Refused("Several rolled together last; say who rolls again.")
                return entry
        raise Refused("You have no recent roll to repeat.")
