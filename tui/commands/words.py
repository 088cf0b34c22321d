"""From a typed line to words, flags and KEY=VALUE pairs.

Neither `shlex` nor `argparse` will do: O'Neil is a name, and `-10` and `-1d4` are not options.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from domain.errors import Refused
from domain.text import NOTE_LIMIT, excerpt, listed
from tui.commands.values import Flag

LINE_LIMIT = 3 * NOTE_LIMIT
WORD_LIMIT = 5000

# A word, and the key and opening quote that it may start with.
_WORD = r"""(?=\S)(?:([^\s="'“]+=)?(["'“]))?\S*"""


def split_line(text: str) -> list[str]:
    if len(text) > LINE_LIMIT:
        raise Refused(f"That command has {len(text):,} characters; the limit is {LINE_LIMIT:,}.")
    if len(text.split(maxsplit=WORD_LIMIT)) > WORD_LIMIT:
        raise Refused(f"A command has at most {WORD_LIMIT:,} words.")
    return list(_words(text))


def _words(text: str) -> Iterator[str]:
    """A quote counts only where it opens a word or a value, and closes it."""
    closers = {opener: re.compile(rf"{closer}(?!\S)") for opener, closer in ('""', "''", "“”")}
    word, at = re.compile(_WORD), 0
    while found := word.search(text, at):
        key, quote = found.groups("")
        if quote in closers and (end := closers[quote].search(text, found.end(2))):
            yield key + text[found.end(2) : end.start()]
            at = end.end()
        else:
            closers.pop(quote, None)  # no later one is closed either, so the search is made once
            yield found[0]
            at = found.end()


def quoted(word: str) -> str:
    """As `split_line` will read it back."""
    if re.fullmatch(r"""[^\s"'“]\S*""", word) and not re.search("""=["'“]""", word):
        return word
    return f"'{word}'" if '"' in word else f'"{word}"'


def audience_words(audience: str) -> list[str]:
    return [] if audience == "public" else [f"--{audience}"]


def take_flags(words: Sequence[str], flags: Iterable[Flag]) -> tuple[list[str], dict[str, str]]:
    """The other words, and the flags by long name. `--` ends the flags."""
    known = {spelling: flag for flag in flags for spelling in (flag.name, flag.short) if spelling}
    rest: list[str] = []
    found: dict[str, str] = {}
    pending = iter(_with_faces_joined(words))
    for word in pending:
        spelling, equals, value = word.partition("=")
        if word == "--":
            rest += pending
        elif flag := known.get(spelling):
            if flag.takes and not equals:
                value = next(pending, "")
                # `-m --secret` must not make a public roll with an odd note.
                value = "" if value in known else value
            if bool(value) != bool(flag.takes):
                raise Refused(f"{spelling} takes {flag.takes or 'no value'}.")
            if flag.name[2:] in found:
                raise Refused(f"{flag.name} is given twice.")
            found[flag.name[2:]] = value or "yes"
        elif word.startswith("--") and word[2].isalpha():
            options = listed(dict.fromkeys(flag.name for flag in known.values()), most=20)
            raise Refused(f"There is no {excerpt(spelling)} here, only {options}.")
        elif meant := _mistyped_flag(word, known):
            raise Refused(f"There is no {word} here; did you mean {meant}?")
        else:
            rest.append(word)
    return rest, found


def _with_faces_joined(words: Sequence[str]) -> Sequence[str]:
    """`--dice 6 7` is `--dice 6,7`, where only flags, a note or nothing come after the numbers."""
    if "--dice" not in words or "--" in words:
        return words
    first = words.index("--dice") + 1
    faces = list(takewhile(lambda word: word.removesuffix(",").isdecimal(), words[first:]))
    rest = words[first + len(faces) :]
    if not faces or (rest and not re.match("--?[a-z]|#", rest[0])):
        return words
    return [*words[:first], " ".join(faces), *rest]


def _mistyped_flag(word: str, spellings: Iterable[str]) -> str:
    """`-gm`, `—gm` or `-g`. Taken for a word, it would leave a secret in the open."""
    name = word.lstrip("-−–—").lower()
    if len(name) in (0, len(word)):
        return ""
    flags = (each for each in spellings if each.startswith("--"))
    return listed(each for each in flags if name in (each[2:], each[2]))


def take_pairs(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The words before the first KEY=VALUE, and the pairs. A bare word continues a value."""
    lead: list[str] = []
    pairs: dict[str, str] = {}
    key = ""
    for word in words:
        if found := re.fullmatch(r"(?s)(\w[\w /'’-]*)=(.*)", word):
            key = found[1]
            if key in pairs:
                raise Refused(f"{key} is given twice.")
            pairs[key] = found[2]
        elif key:
            pairs[key] += f" {word}"
        elif lead and word.startswith("="):
            raise Refused(f"Write {excerpt(lead[-1])}=VALUE, with no space before the = sign.")
        else:
            lead.append(word)
    return lead, pairs
