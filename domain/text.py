"""Users' text as it enters the domain: bounded, and free of anything a terminal would obey."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from domain.errors import Refused

NAME_LIMIT = 80
NOTE_LIMIT = 10_000

# Controls, lone surrogates, and the marks that reorder a line or break it.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# The accents, and the letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = dict.fromkeys(range(0x300, 0x370), "") | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def printable(text: str) -> str:
    """One line with no control characters. Line breaks and tabs become spaces."""
    if text.isprintable():
        return text
    return "".join(" " if char.isspace() else char for char in text if _is_safe(char))


def _is_safe(char: str) -> bool:
    return char.isspace() or (
        unicodedata.category(char) not in _UNSAFE_CATEGORIES
        and unicodedata.bidirectional(char) not in _REORDERING
    )


def clean_line(text: str, what: str = "note", limit: int = NOTE_LIMIT) -> str:
    return " ".join(clean_note(text, what, limit).split())


def clean_note(text: str, what: str = "note", limit: int = NOTE_LIMIT) -> str:
    """Text that may run over several lines."""
    if len(text) > limit:
        raise Refused(f"That {what} has {len(text):,} characters; the limit is {limit:,}.")
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join(printable(line).rstrip() for line in lines).strip()


def clean_name(text: str, what: str = "name") -> str:
    name = clean_line(text, what, NAME_LIMIT)
    if not name_key(name):
        raise Refused(f"A {what} needs at least one letter or digit.")
    return name


def fold(text: str) -> str:
    """Text without case or accents, for searching."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """What is left of a name once case, accents and punctuation are set aside."""
    if name.replace(" ", "").isalnum():
        return " ".join(fold(name).split())
    letters = (
        " " if unicodedata.category(char)[0] in "PZ" else char
        for char in fold(name)
        if char not in "'’"
    )
    return " ".join("".join(letters).split())


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], word: str = "or", most: int = 12) -> str:
    """`a, b or c`, cut short where the list is long."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most:] = [f"{len(names) - most:,} more"]
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def excerpt(text: str, most: int = 40) -> str:
    """What the user typed, fit to quote in a one-line message."""
    return printable(text if len(text) <= most else text[: most - 1] + "…")
