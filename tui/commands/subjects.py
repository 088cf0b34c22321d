"""Reading who a command is about, and what they roll, from words typed without quotes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from domain.character import Character
from domain.checks import is_modifier
from domain.dice.spotting import as_typed, starts_like_dice
from domain.errors import Refused
from domain.names import matches, same_name
from domain.skills import rollable_names, skill_to_roll
from domain.systems.protocol import System
from domain.text import excerpt, listed, name_key
from domain.view import View, character_names
from tui.session import Session

RestT = TypeVar("RestT")

#: No name has more words than this, so no more are tried as one.
NAME_WORDS = 8


class SkillRoll(NamedTuple):
    character: Character
    skill: str
    modifiers: tuple[str, ...]


class DiceRoll(NamedTuple):
    character: Character | None
    expression: str


def with_character(
    session: Session, words: Sequence[str], read_rest: Callable[[Character, Sequence[str]], RestT]
) -> RestT:
    """Split `words` into a name, which may be left out, and a rest that `read_rest` accepts."""
    view = session.view
    by_name = {each.name: each for each in view.characters}
    names = [character_names(each) for each in by_name.values()]
    readings: dict[str, RestT] = {}
    refusals: list[Refused] = []
    for length in range(_longest_name(words), 0, -1):
        text = " ".join(words[:length])
        found = matches(text, names)
        try:
            if len(found) == 1:
                name = found[0].name
                rest = read_rest(by_name[name], words[length:])
                if name_key(name) == name_key(text) and not readings:
                    return rest
                readings.setdefault(name, rest)
            elif found:
                view.character_named(text)
        except Refused as refusal:
            refusals.append(refusal)
    if default := session.default_character():
        try:
            readings.setdefault(default.name, read_rest(default, words))
        except Refused as refusal:
            refusals.append(refusal)
    if len(readings) == 1:
        return readings.popitem()[1]
    if readings:
        raise Refused(f'"{excerpt(" ".join(words))}" could be for {listed(readings)}; name them.')
    if not refusals and words and by_name:
        view.character_named(words[0])
    if refusals:
        raise refusals[0]
    raise Refused("Name a character." if by_name else "There are no characters yet; `add` one.")


def _longest_name(words: Sequence[str]) -> int:
    head = words[:NAME_WORDS]
    return next((at for at, word in enumerate(head) if at and word[:1] in "+-−"), len(head))


def only_character(session: Session, words: Sequence[str]) -> Character:
    """All the words are a name; with none, it is the default character."""
    if words:
        return session.view.character_named(" ".join(words))
    return with_character(session, words, lambda character, _: character)


def require_sheet(view: View, character: Character) -> None:
    if not view.has_sheet(character):
        raise Refused(f"Only the GM sees {character.name}'s sheet.")


def take_modifiers(rules: System, words: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The text before the trailing modifiers, and those: `sword-10`, `sword - 10`, `dex x5`."""
    text, modifiers = " ".join(words).strip(), []
    if len(text) > 500:
        raise Refused("That is too long for a skill and its modifiers.")
    while True:
        head, _, last = text.rpartition(" ")
        typed = as_typed(text)
        sign = max(typed.rfind("+"), typed.rfind("-"))
        size = typed[sign + 1 :].removeprefix(" ")
        if sign >= 0 and size.isascii() and size.isdigit():
            head, last = text[:sign], typed[sign] + size
        elif not is_modifier(rules, last):
            break
        modifiers.append(last.lower())
        text = head.rstrip()
    return text, tuple(reversed(modifiers))


def read_skill_roll(view: View, character: Character, words: Sequence[str]) -> SkillRoll:
    require_sheet(view, character)
    text, modifiers = take_modifiers(view.rules, words)
    if not text:
        raise Refused(f"Name a skill or dice for {character.name} to roll.")
    if modifiers and words[-1][:1].isalpha():
        # What looks like a modifier may be the end of a name, as in Area Knowledge: Route-66.
        names = (each.name for each in rollable_names(view.rules, character))
        if whole := same_name(" ".join(words), names):
            return SkillRoll(character, whole, ())
    return SkillRoll(character, skill_to_roll(view.rules, character, text), modifiers)


def read_roll(session: Session, words: Sequence[str]) -> SkillRoll | DiceRoll:
    """`[NAME] SKILL [MODIFIERS]` or `[NAME] EXPRESSION`."""

    def read_rest(character: Character, rest: Sequence[str]) -> SkillRoll | DiceRoll:
        if starts_like_dice(" ".join(rest)):
            return DiceRoll(character, " ".join(rest))
        return read_skill_roll(session.view, character, rest)

    if not words:
        raise Refused("Say what to roll, such as `mara sword -10` or `2d6+3`.")
    named = (each.name for each in session.view.characters)
    if starts_like_dice(" ".join(words)) and not (words[1:] and same_name(words[0], named)):
        # Not the character picked in the app: bare dice must not give away a hidden NPC.
        return DiceRoll(session.own_character(), " ".join(words))
    return with_character(session, words, read_rest)
