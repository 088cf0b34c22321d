"""Parse dice notation, in Roll20's dialect.

roll    = [number "x"] sum [note]
sum     = product {("+" | "-") product}
product = factor {("*" | "/") factor}
factor  = {"+" | "-"} (pool | number | "(" sum ")") [label]
"""

from collections.abc import Callable

from domain.dice import limits
from domain.dice.notes import NOTE_HINT, read_note
from domain.dice.pools import at_pool, read_pool
from domain.dice.tokens import Token, Tokens, refusal_at
from domain.dice.tree import Chain, Expression, Node, Pool, Wrapped, written


def parse(text: str) -> Expression:
    """Read a roll and its note."""
    if len(text) > limits.MAX_LENGTH:
        raise refusal_at(limits.MAX_LENGTH, f"a roll has at most {limits.MAX_LENGTH:,} characters")
    for index, character in enumerate(text):
        if _is_control(character):
            raise refusal_at(index, f"U+{ord(character):04X} is not a printable character")
    expression = _Parser(Tokens(text)).expression()
    if not expression.pools:
        raise refusal_at(0, "a roll needs at least one die, as in 2d6+3")
    return expression


def _is_control(character: str) -> bool:
    unprintable = character < " " or "\x7f" <= character <= "\x9f"
    return (unprintable and not character.isspace()) or "\ud800" <= character <= "\udfff"


class _Parser:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._pools: list[Pool] = []
        self._repeats = 1
        self._depth = 0

    def expression(self) -> Expression:
        self._read_repeats()
        root = self._sum()
        self._check_advantage()
        prefix = f"{self._repeats}x" if self._repeats > 1 else ""
        note = read_note(self._tokens)
        return Expression(prefix + written(root), note, self._repeats, root, tuple(self._pools))

    def _read_repeats(self) -> None:
        tokens = self._tokens
        count, times = tokens.peek(), tokens.peek(1)
        if count.is_number and times.text == "x":
            self._repeats = tokens.number("the number of repeats", 1, limits.MAX_REPEATS)
            tokens.pop()
        elif count.is_number and tokens.source[times.start : times.end] == "×":
            raise times.refusal("× could mean two things here; write x to repeat, * to multiply")

    def _check_advantage(self) -> None:
        """Other rollers obey `1d20 adv`, so taking it as a note would cost the player a die."""
        word = self._tokens.peek()
        if word.text in ("adv", "dis") and all(pool.size == 1 for pool in self._pools):
            raise word.refusal(f"advantage is 2d20kh1 and disadvantage is 2d20kl1{NOTE_HINT}")

    def _sum(self) -> Node:
        return self._chain(("+", "-"), self._product)

    def _product(self) -> Node:
        return self._chain(("*", "/"), self._factor)

    def _chain(self, symbols: tuple[str, str], read_part: Callable[[], Node]) -> Node:
        first = read_part()
        reach = limits.bounds(first)
        steps = []
        while self._tokens.peek().text in symbols:
            symbol = self._tokens.pop()
            part = read_part()
            reach = self._checked(reach, symbol, limits.bounds(part))
            steps.append((symbol.text, part))
        return Chain(first, tuple(steps)) if steps else first

    def _checked(self, left: limits.Bounds, symbol: Token, right: limits.Bounds) -> limits.Bounds:
        if symbol.text == "/" and right[0] <= 0 <= right[1]:
            raise symbol.refusal("cannot divide by zero, or by a roll whose range includes zero")
        low, high = limits.combined(left, symbol.text, right)
        if max(-low, high) * self._repeats > limits.MAX_TOTAL:
            raise symbol.refusal(f"the total could pass the limit of {limits.MAX_TOTAL:,}")
        return low, high

    def _factor(self) -> Node:
        negative = False
        while sign := self._tokens.take("+", "-"):
            negative ^= sign == "-"
        node = self._atom()
        label = self._tokens.peek()
        if label.text.startswith("[") and label.text.endswith("]"):
            self._tokens.pop()
            words = self._tokens.source[label.start + 1 : label.end - 1].split()
            node = Wrapped("", node, f"[{' '.join(words)}]")
        return Wrapped("-", node, "") if negative else node

    def _atom(self) -> Node:
        tokens = self._tokens
        if at_pool(tokens):
            return self._pool()
        if tokens.peek().is_number:
            return tokens.number("a number", 0, limits.MAX_NUMBER)
        if tokens.peek().text == "(":
            return self._group()
        wordy = self._pools and tokens.peek().text.isalpha()
        raise tokens.expected("dice or a number", NOTE_HINT if wordy else "")

    def _pool(self) -> Pool:
        start = self._tokens.peek()
        self._pools.append(read_pool(self._tokens))
        if self._repeats * sum(pool.size for pool in self._pools) > limits.MAX_DICE:
            raise start.refusal(f"a roll has at most {limits.MAX_DICE:,} dice, repeats included")
        return self._pools[-1]

    def _group(self) -> Node:
        opening = self._tokens.pop()
        self._depth += 1
        if self._depth > limits.MAX_DEPTH:
            raise opening.refusal(f"brackets nest at most {limits.MAX_DEPTH} deep")
        inner = self._sum()
        if not self._tokens.take(")"):
            raise self._tokens.expected(f'")" to close column {opening.start + 1}')
        self._depth -= 1
        return Wrapped("(", inner, ")")
