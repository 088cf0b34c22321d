"""Read one term of dice with its modifiers, such as `4d6r1kh3`."""

from domain.dice.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES
from domain.dice.source import D100, FUDGE, Die, numbered
from domain.dice.tokens import Token, Tokens
from domain.dice.tree import Pool

_COMPARISONS = (">=", ">", "<=", "<", "=")
_SELECTIONS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh"}
_ORDER = "write one kind of reroll, then one !, then keep or drop, as in 4d6r1!kh3"


def at_pool(tokens: Tokens) -> bool:
    return tokens.peek(1 if tokens.peek().is_number else 0).text in ("d", "df")


def read_pool(tokens: Tokens) -> Pool:
    size = tokens.number("the number of dice", 1, MAX_DICE) if tokens.peek().is_number else 1
    if tokens.pop().text == "df" or tokens.take("f"):
        pool = Pool(f"{size}dF", size, FUDGE)
    elif tokens.take("%"):
        pool = Pool(f"{size}d%", size, D100)
    else:
        die = numbered(tokens.number("the number of sides", 1, MAX_SIDES))
        pool = Pool(f"{size}{die.name}", size, die)

    stage = ""
    while True:
        token = tokens.peek()
        if token.text in _COMPARISONS:
            pool = _read_successes(tokens, pool)
            continue
        if token.text in ("r", "ro") and stage in ("", token.text):
            pool = _read_reroll(tokens, pool)
        elif token.text == "!" and stage in ("", "r", "ro"):
            pool = _read_explosion(tokens, pool)
        elif token.text in ("r", "ro", "!"):
            raise token.refusal(f"dice rollers disagree on what this chain means; {_ORDER}")
        # A lone d drops only in 4d6d1: in "1d20 d4" it is a die that lacks its plus.
        elif token.text in _SELECTIONS and (token.text != "d" or tokens.touching()):
            pool = _read_selection(tokens, pool, stage)
        else:
            return pool
        stage = _SELECTIONS.get(token.text, token.text)
        _check_ends(pool, token)


def _read_reroll(tokens: Tokens, pool: Pool) -> Pool:
    word = tokens.pop().text
    if _at_comparison(tokens) or pool.die == FUDGE:
        text, faces, words = _read_comparison(tokens, pool.die)
    else:
        text, faces, words = "=1", range(1, 2), "1"
    return _extended(pool, word, text, f"rerolling {words}")._replace(
        rerolls=(*pool.rerolls, faces), reroll_once=word == "ro"
    )


def _read_explosion(tokens: Tokens, pool: Pool) -> Pool:
    tokens.pop()
    if not _at_comparison(tokens):
        return pool._replace(text=f"{pool.text}!", explodes=pool.die.faces[-1:])
    text, faces, words = _read_comparison(tokens, pool.die)
    return _extended(pool, "!", text, f"exploding on {words}")._replace(explodes=faces)


def _extended(pool: Pool, word: str, comparison: str, remark: str) -> Pool:
    """The pool with a modifier written out. A single face needs neither its = nor a remark."""
    if comparison[0] == "=" and comparison[1:].isdigit():
        return pool._replace(text=pool.text + word + comparison[1:])
    return pool._replace(text=pool.text + word + comparison, remarks=(*pool.remarks, remark))


def _read_successes(tokens: Tokens, pool: Pool) -> Pool:
    if pool.successes is not None:
        raise tokens.peek().refusal("successes are counted by one comparison only")
    text, faces, words = _read_comparison(tokens, pool.die)
    return pool._replace(
        text=pool.text + text, successes=faces, remarks=(*pool.remarks, f"counting {words}")
    )


def _read_selection(tokens: Tokens, pool: Pool, previous: str) -> Pool:
    token = tokens.pop()
    word = _SELECTIONS[token.text]
    start, stop = pool.keeps
    if (start or stop) and ({previous, word} != {"dh", "dl"} or (start and stop)):
        raise token.refusal(
            "dice rollers disagree on what this chain means; keep once, or drop once from each end"
        )
    implied = token.text != "d" and not tokens.peek().is_number
    count = 1 if implied else tokens.number("the number to keep or drop", 1, MAX_DICE)
    keeps = {"kh": (-count, None), "kl": (None, count), "dl": (count, stop), "dh": (start, -count)}
    pool = pool._replace(text=f"{pool.text}{word}{count}", keeps=keeps[word])
    if not pool.kept(pool.size):
        raise token.refusal(f"{pool.text} drops every die")
    return pool


def _at_comparison(tokens: Tokens) -> bool:
    return tokens.peek().is_number or tokens.peek().text in _COMPARISONS


def _read_comparison(tokens: Tokens, die: Die) -> tuple[str, range, str]:
    """A comparison's notation, the die's faces that meet it, and its meaning in words."""
    symbol = tokens.take(*_COMPARISONS) or "="
    sign = -1 if die.low < 0 and tokens.take("-") else 1
    number = sign * tokens.number("a face", 0, MAX_NUMBER)
    edge = number + (symbol == ">") - (symbol == "<")
    low, high, words = {
        ">": (edge, die.high, f"{edge} or more"),
        "<": (die.low, edge, f"{edge} or less"),
        "=": (edge, edge, f"exactly {edge}"),
    }[symbol[0]]
    return f"{symbol}{number}", range(max(low, die.low), min(high, die.high) + 1), words


def _check_ends(pool: Pool, modifier: Token) -> None:
    """Refuse a pool in which every face calls for another draw."""
    endless = [pool.explodes, *(() if pool.reroll_once else pool.rerolls)]
    clear = pool.die.low
    for faces in sorted(endless, key=lambda faces: faces.start):
        if clear in faces:
            clear = faces.stop
    if clear > pool.die.high:
        raise modifier.refusal(f"{pool.text} would never end, as every face rolls again")
