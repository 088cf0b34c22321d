"""Tell dice notation from names and skills, without loading the parser."""

import re

_OPENING = r"""(?ix)
    (?: \s* \d+ \s* x )?                                        # repeats
    (?: (?: [\s(]* \d[\d.]* (?: [\s)] | \[ [^]]* ] )*+ )?       # arithmetic before the die
        [\s(]* [-+*/] )*+
    [\s(]*
    (?: \d[\d.]* d (?! [a-eg-z][a-z] )                          # 2d6, and the unfinished 3d
      | (?: \d+ \s* )? d \s* (?: \d | % | f (?: k[hl]? | d[hl] | ro? )? (?! [^\W\d] ) ) )
"""

# One character for one, so that columns stay true.
_TYPOGRAPHY = {
    **dict.fromkeys(map(ord, "−‐‑‒–—"), "-"),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), " "),
    ord("×"): "*",
    ord("÷"): "/",
    **{code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)},
}


def as_typed(text: str) -> str:
    """Pasted dashes, signs, full-width forms and invisible spaces, as a keyboard has them."""
    return text.translate(_TYPOGRAPHY)


def starts_like_dice(text: str) -> bool:
    """Whether the text opens with notation that has a die in it, well formed or not."""
    typed = " ".join(as_typed(text).split())
    # Most text is settled by its start, which spares a quick roll the compiling of the pattern.
    start = typed.lower().lstrip("0123456789")[:2]
    if start[:1] == "d" and start[1:].isdecimal():
        return True
    if typed[:2].isalpha() and start != "df":
        return False
    return re.match(_OPENING, typed) is not None
