"""Dice notation cut into numbers, words, signs and labels."""

import re
from typing import NamedTuple

from domain.dice.spotting import as_typed
from domain.errors import Refused

# Words stay whole, so that "kill" is never "k", but for the joins in 4dFkh3 and 6xd6.
_TOKEN = re.compile(r"\[[^][]*]|[0-9]+|[<>=]=|df(?=[dkr])|x(?=d[0-9%f])|[^\W\d]+|\S", re.IGNORECASE)
_SPELLINGS = {"≥": ">=", "≤": "<=", "==": "="}


class Token(NamedTuple):
    """A piece of the text, in lower case. The empty token marks the end."""

    text: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()

    def refusal(self, cause: str) -> Refused:
        return refusal_at(self.start, cause)


def refusal_at(index: int, cause: str) -> Refused:
    return Refused(f"Column {index + 1}: {cause}.")


class Tokens:
    """A cursor over the tokens of a text."""

    def __init__(self, text: str) -> None:
        self.source = text
        self._tokens = [
            Token(_SPELLINGS.get(found[0], found[0].lower()), *found.span())
            for found in _TOKEN.finditer(as_typed(text))
        ]
        self._end = Token("", len(text), len(text))
        self._position = 0

    def peek(self, ahead: int = 0) -> Token:
        position = self._position + ahead
        return self._tokens[position] if position < len(self._tokens) else self._end

    def touching(self, ahead: int = 0) -> bool:
        """Whether no space parts a token from the one before it."""
        token = self.peek(ahead)
        return bool(token.text) and self.peek(ahead - 1).end == token.start

    def pop(self) -> Token:
        token = self.peek()
        self._position += 1
        return token

    def take(self, *texts: str) -> str:
        """Step over the next token and return its text if it is one of these; else return ""."""
        return self.pop().text if self.peek().text in texts else ""

    def number(self, what: str, least: int, most: int) -> int:
        if not self.peek().is_number:
            raise self.expected(what)
        token = self.pop()
        if not least <= int(token.text) <= most:
            raise token.refusal(f"{what} must be from {least:,} to {most:,}")
        return int(token.text)

    def expected(self, what: str, hint: str = "") -> Refused:
        token = self.peek()
        found = f'"{token.text[:20]}"' if token.text else "nothing"
        return token.refusal(f"expected {what} but found {found}{hint}")
