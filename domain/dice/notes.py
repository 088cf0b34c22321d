"""Read the words after a roll, making sure that no notation hides among them."""

import re

from domain.dice.spotting import as_typed
from domain.dice.tokens import Tokens, refusal_at

NOTE_HINT = "; put # before a note"

# Left to `re` to compile on first use, as most rolls have no note.
_NOTATION = r"""(?ix)
    \b x? \d* d (?: \d+ | % | f\b )                                 # a die
  | [-+*/<>=≤≥] [\s(]* \d+ (?: \b | (?=d) )                         # arithmetic
  | \b (?: [kd][hl] (?: \d+ | \b ) | (?: k | ro? | x ) \d+ \b )     # a modifier
  | ^ (?: c[sf] | r[ar] | min? | max? | k[a-z] | [bdefhlmpstwx] ) \s? \d+   # another roller's
  | ^ (?: plus | minus | times | keep | drop | reroll ) \s+ (?: \d+ | highest | lowest )
  | ^ (?: \d+ \b | \.\d | [-+*/<>=≤≥!%^)\[\]{}] | \( (?! [^\W\d] ) )        # a stray number or sign
"""


def read_note(tokens: Tokens) -> str:
    """Whatever follows the notation. After a `#` anything goes."""
    if tokens.peek().text in (",", ";", ":", ".") and not tokens.touching(1):
        tokens.pop()
    first = tokens.peek()
    if first.text != "#" and tokens.touching():
        raise tokens.expected("an operator or a modifier", _hint(first.text))
    words = as_typed(tokens.source[first.start :]).partition("#")[0]
    if words and (found := re.search(_NOTATION, words.rstrip())):
        raise refusal_at(
            first.start + found.start(),
            f'"{" ".join(found[0].split())[:20]}" looks like notation but does not fit here'
            + _hint(first.text),
        )
    return " ".join(tokens.source[first.end if first.text == "#" else first.start :].split())


def _hint(stray: str) -> str:
    if stray in (">=", ">", "<=", "<", "="):
        return "; a comparison counts dice and goes right after them, as in 5d10>=8"
    if stray == "x":
        return "; multiply with *, or repeat as in 6x4d6"
    if stray == "[":
        return "; a label is closed with ]"
    if stray == ".":
        return "; numbers are whole"
    return "; join terms with + - * /, and put # before a note"
