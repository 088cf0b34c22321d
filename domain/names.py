"""Finding what a typed name means. An unclear name is refused, never guessed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domain.errors import Refused
from domain.text import excerpt, listed, name_key


class Named(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    #: At hand, such as a skill on the sheet: it wins a prefix shared with one that is not.
    near: bool = False


class UnknownName(Refused):
    """Nothing answers to the name, as opposed to several things."""


def matches(text: str, candidates: Sequence[Named]) -> list[Named]:
    """The best readings of `text`: a full name, else an abbreviation, else a prefix."""
    key = name_key(text)
    if not key:
        return []
    if exact := [each for each in candidates if name_key(each.name) == key]:
        return exact
    abbreviated = [each for each in candidates if key in map(name_key, each.aliases)]
    taken = set(abbreviated)
    begun = [each for each in candidates if each not in taken and _begins(key, each)]
    begun = [each for each in begun if " " in key and name_key(each.name).startswith(key)] or begun
    # What begins Sword begins Sword: Sabre too, and means the first.
    names = {each.name for each in begun}
    begun = [each for each in begun if each.name.rpartition(": ")[0] not in names]
    return _near(abbreviated) or abbreviated + _near(begun) or begun


def _near(candidates: Iterable[Named]) -> list[Named]:
    return [each for each in candidates if each.near]


def _begins(key: str, candidate: Named) -> bool:
    """Whether each typed word begins the word in its place, as `rec long` does Recoil Longarm."""
    typed = key.split()
    # Half an abbreviation is no sign of what was meant, unless the thing is at hand.
    for spelling in (candidate.name, *(candidate.aliases if candidate.near else ())):
        words = name_key(spelling).split()
        if len(typed) <= len(words) and all(map(_begins_word, typed, words)):
            return True
    return False


def _begins_word(typed: str, word: str) -> bool:
    """A number is never short for another: Guard 1 is not Guard 12."""
    return typed == word if word.isdigit() else word.startswith(typed)


def resolve(text: str, candidates: Iterable[Named | str], what: str) -> str:
    """The one name that `text` means. `what` is the kind of thing, for the refusal."""
    named = [Named(each) if isinstance(each, str) else each for each in candidates]
    found = matches(text, named)
    if len(found) == 1:
        return found[0].name
    if found:
        raise Refused(f'"{excerpt(text)}" could be {listed(each.name for each in found)}.')
    raise unknown(text, [each.name for each in named], what)


def unknown(text: str, names: Sequence[str], what: str) -> UnknownName:
    from difflib import get_close_matches  # only a refusal needs it

    by_key = {name_key(name): name for name in names}
    close = [by_key[key] for key in get_close_matches(name_key(text[:200]), by_key)]
    if close:
        hint = f" Did you mean {listed(close)}?"
    else:
        hint = f" Choose from {listed(names, most=20)}." if names else ""
    return UnknownName(f'No {what} is called "{excerpt(text)}".{hint}')


def same_name(text: str, names: Iterable[str]) -> str | None:
    """The name that differs from `text` only in case, accents or punctuation."""
    key = name_key(text)
    return next((name for name in names if name_key(name) == key), None)
