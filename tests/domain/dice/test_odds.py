from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from icepool import d

from domain.dice.notation import parse
from domain.dice.odds import distribution
from domain.dice.rolling import roll
from domain.errors import Refused

TAIL = Fraction(1, 10**12)


def odds(text):
    return distribution(parse(text))


def chances_of(result):
    return {total: Fraction(ways, result.denominator) for total, ways in result.weights.items()}


class ScriptEnded(Exception):
    pass


class Script:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, die):
        if (face := next(self.faces, None)) is None:
            raise ScriptEnded(die)
        return face


def brute_force(expression, most_draws):
    """The chance of each total, over every way to finish the roll within so many draws."""
    chances = Counter()
    scripts = [((), 1)]
    while scripts:
        faces, ways = scripts.pop()
        try:
            chances[roll(expression, Script(faces)).total] += Fraction(1, ways)
        except ScriptEnded as ended:
            (die,) = ended.args
            if len(faces) < most_draws:
                scripts += [((*faces, face), ways * len(die.faces)) for face in die.faces]
    return chances


@given(
    st.tuples(
        st.sampled_from(["d4", "2d3", "3d2", "2dF", "3d3"]),
        st.sampled_from(["", "ro1", "ro>1", "ro1ro3"]),
        st.sampled_from(["", "kh1", "kl2", "dl1", "dh1dl1", "kh9"]),
        st.sampled_from(["", ">=2", "<2", "=1"]),
        st.sampled_from(["", "-d2", "*-3", "/2", "/-d2+1"]),
    ).map("".join)
)
def test_odds_equal_a_count_of_every_possible_roll(text):
    assume(not (text.startswith("d4") and "dl" in text) and not (text[0] == "2" and "dh" in text))
    result = odds(text)
    assert chances_of(result) == brute_force(parse(text), most_draws=7)
    assert result.exact
    assert list(result.weights) == sorted(result.weights)


@pytest.mark.parametrize(
    "text",
    [
        *("2d3!", "2d3!1", "2dF!", "2d3!3>=2", "1d3ro1!", "1d4r1!", "2d3r2", "2d3r1kl1"),
        *("2d3!kh2", "2d3!dl1", "2d3!1kl2", "2d3!2kh2", "3d3!2dh1dl1", "2dF!kh2>=0"),
    ],
)
def test_endless_rolls_agree_with_every_short_roll(text):
    short = brute_force(parse(text), most_draws=9)
    unexplored = 1 - sum(short.values())
    chances = chances_of(odds(text))
    assert unexplored < 0.01
    assert 0 <= 1 - sum(chances.values()) < TAIL
    for total in {*short, *chances}:
        assert -TAIL < chances.get(total, 0) - short[total] <= unexplored


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("20d6", lambda: 20 @ d(6)),
        ("10d10kh3", lambda: d(10).highest(10, 3)),
        ("9d12kl4", lambda: d(12).lowest(9, 4)),
        ("8d8dl1dh3", lambda: d(8).pool(8)[1:-3].sum()),
        ("6d10r3r>8", lambda: 6 @ icepool.Die([1, 2, 4, 5, 6, 7, 8])),
        ("4d6ro<3kh3", lambda: d(6).reroll([1, 2], depth=1).highest(4, 3)),
        ("12d10>7", lambda: 12 @ d(10).map(lambda face: int(face > 7))),
        ("(2d6-d20)*d4/3", lambda: (2 @ d(6) - d(20)) * d(4) // 3),
    ],
)
def test_odds_equal_icepools(text, oracle):
    expected = oracle()
    result = odds(text)
    assert chances_of(result) == dict(
        zip(expected.outcomes(), expected.probabilities(), strict=True)
    )
    assert result.mean == expected.mean()


def test_explosions_lose_less_than_the_stated_tail_in_all():
    expected = 3 @ d(6).explode(depth=24) - d(4).explode([3, 4], depth=60)
    result = odds("3d6!-d4!>2")
    chances = chances_of(result)
    assert not result.exact
    assert sum(abs(expected.probability(t) - chances.get(t, 0)) for t in expected) < TAIL


def test_an_explosion_that_cannot_happen_is_exact():
    assert chances_of(odds("d6r6!")) == dict.fromkeys(range(1, 6), Fraction(1, 5))
    assert chances_of(odds("d2!9")) == dict.fromkeys((1, 2), Fraction(1, 2))


def test_a_hundred_percentile_dice():
    result = odds("100d100")
    middle = sum((-1) ** k * comb(100, k) * comb(5049 - 100 * k, 99) for k in range(50))
    assert chances_of(result)[5050] == Fraction(middle, 100**100)
    assert result.mean == 5050


def test_odds_are_for_one_repeat():
    assert odds("6x4d6kh3").mean == Fraction(15869, 1296)


def test_the_longest_sum_needs_no_recursion():
    assert chances_of(odds("d1" + "+1" * 499)) == {500: 1}


@pytest.mark.parametrize(
    "text", ["1000d1000000", "d1000000", "1000d100kh500", "d9999*d9999", "d1000!>1", "900d6!3dl1"]
)
def test_odds_too_large_are_refused(text):
    with pytest.raises(Refused, match="too large to compute"):
        odds(text)


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("2d6+1", 3, 13),
        ("1d6!", 1, None),
        ("10-1d6!", None, 9),
        ("d6!-d6!", None, None),
        ("2d6!kl1", 1, 5),  # a die that explodes is followed by one that does not
        ("3d6!kh2", 2, 12),
        ("1d6!kh3", 1, 18),
        ("2d6!1", 4, None),
        ("3d6>=6!", 0, None),
        ("3d6<3!", 0, 3),
        ("10/d6!", 0, 10),
    ],
)
def test_the_range_is_that_of_the_dice_and_not_of_a_cut_tail(text, lowest, highest):
    result = odds(text)
    assert (result.lowest, result.highest) == (lowest, highest)
