"""How a half-typed command might go on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from domain.errors import Refused
from domain.fields import field_named
from domain.text import fold
from storage.library import is_path
from tui.commands.dispatch import TROUBLE, all_commands
from tui.commands.suggestions import command_names, fields_after, flag_values, names_after
from tui.commands.table import CAMPAIGN, COMMANDS, HELP, JSON
from tui.commands.values import Command, Flag
from tui.commands.words import quoted, split_line
from tui.session import Session

#: No name is looked for further back than this many words.
_NAME_WORDS = 6
#: Stands for the cursor while a line is split, so that an empty last word is a word too.
CURSOR = "\0"


class Ending(NamedTuple):
    """What carries the last word on to the end of a name."""

    rest: str
    #: A flag's value must stay one word, whatever spaces it holds.
    is_one_word: bool = False


class _Place(NamedTuple):
    """Where in a command the cursor is."""

    command: Command
    flags: Sequence[Flag]
    #: The words after the command's name, flags aside, up to the one being typed.
    words: Sequence[str]
    typed: str
    #: The flag whose value is being typed, if one is.
    flag: Flag | None


def completions(session: Session, text: str) -> list[str]:
    """Whole lines for the command bar that carry `text` on to the end of a name."""
    closer = '"' if re.search('(?:^|[ =])"[^"]*$', text) else ""
    try:
        *before, last = split_line(text + CURSOR + closer)
    except Refused:
        return []
    last = last.removesuffix(CURSOR)
    return [
        text.removesuffix(last) + quoted(last + rest)
        if is_one_word and not closer
        else text + rest + closer
        for rest, is_one_word in endings(session, before, last, in_shell=False)
        if rest
    ]


def endings(session: Session, before: Sequence[str], last: str, *, in_shell: bool) -> list[Ending]:
    """How the word `last` could go on, likeliest first."""
    found: dict[Ending, None] = {}
    with suppress(*TROUBLE):  # such as having no campaign; what needs none comes first
        for ending in _endings(session, before, last, in_shell):
            found[ending] = None
    return list(found)


def wants_file(session: Session, before: Sequence[str], last: str) -> bool:
    place = _place(session, before, last, in_shell=True)
    if place.flag is None and (place.words or last.startswith("-")):
        return False
    takes = place.flag.takes if place.flag else place.command.usage
    return takes.startswith("FILE") or ("PATH" in takes and is_path(place.typed))


def _place(session: Session, before: Sequence[str], last: str, in_shell: bool) -> _Place:
    name = before[0].lower() if before else ""
    command = COMMANDS.get(name) or (all_commands(session).get(name) if name.isalpha() else None)
    pending = iter(before[1:] if command else before)
    command = command or (Command("", "", "", "") if in_shell else COMMANDS["roll"])
    flags = (*command.flags, *((CAMPAIGN, JSON, HELP) if in_shell else ()))
    valued = {
        each: flag for flag in flags if flag.takes for each in (flag.name, flag.short) if each
    }
    words, awaiting = [], None
    for word in pending:
        if word in valued:
            awaiting = valued[word] if next(pending, None) is None else None
        elif not word.startswith("--"):
            words.append(word)
    spelling, equals, value = last.partition("=")
    if equals and spelling in valued and not awaiting:
        return _Place(command, flags, words, value, valued[spelling])
    return _Place(command, flags, words, last, awaiting)


def _endings(
    session: Session, before: Sequence[str], last: str, in_shell: bool
) -> Iterator[Ending]:
    command, flags, words, typed, flag = _place(session, before, last, in_shell)
    if command.where != "anywhere" and not session.is_local:
        return
    key, equals, value = typed.partition("=")
    if flag:
        yield from _matching(typed, flag_values(session, flag), is_one_word=True)
    elif typed.startswith("--"):
        yield from _matching(typed, (each.name for each in flags))
    elif equals:
        field = field_named(key, fields_after(session, command, words))
        yield from _matching(value, ("yes", "no") if field.kind == "flag" else field.choices)
    elif command.usage and not command.prose:
        for start in range(max(len(words) + 1 - _NAME_WORDS, 0), len(words) + 1):
            names = names_after(session, command, words[:start])
            yield from _matching(" ".join([*words[start:], typed]), names)
        fields = fields_after(session, command, words)
        yield from _matching(typed, (f"{each.key}=" for each in fields))
    if not before:
        yield from _matching(last, command_names(session))


def _matching(typed: str, names: Iterable[str], *, is_one_word: bool = False) -> Iterator[Ending]:
    begun = fold(typed)
    for name in names:
        if fold(name).startswith(begun):
            # Not simply the length typed: `ae` is all of Æ.
            cuts = (at for at in range(len(name), -1, -1) if fold(name[:at]) == begun)
            if (cut := next(cuts, None)) is not None:
                yield Ending(name[cut:].lower() if typed.islower() else name[cut:], is_one_word)
