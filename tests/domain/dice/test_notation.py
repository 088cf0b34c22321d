import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.dice.notation import parse
from domain.dice.rolling import roll
from domain.dice.source import RandomDice
from domain.dice.spotting import starts_like_dice
from domain.errors import Refused


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        (" 3 D 8 KH 2  -  1 ", "3d8kh2-1"),
        ("d12 – 1", "1d12-1"),
        ("d8\u00a0×\u200b2 ÷ 3\n", "1d8*2/3"),
        ("３ｄ６＋１", "3d6+1"),
        ("d8 - -2 + +1", "1d8--2+1"),
        ("2d20k", "2d20kh1"),
        ("5d8d2", "5d8dl2"),
        ("3DFK2", "3dFkh2"),
        ("d%+007", "1d%+7"),
        ("3 X d4", "3x1d4"),
        ("3xd4", "3x1d4"),
        ("2d8r", "2d8r1"),
        ("2d8 ro = 2 !=8", "2d8ro2!8"),
        ("3dFr-1", "3dFr=-1"),
        ("6d6≥5!", "6d6>=5!"),
        ("d6 [ Holy  Fire ] + 2[d4 – b]", "1d6[Holy Fire]+2[d4 – b]"),
        ("3d6+1.", "3d6+1"),
    ],
)
def test_notation_is_normalised(typed, normal):
    expression = parse(typed)
    assert (expression.text, expression.note) == (normal, "")


@pytest.mark.parametrize(
    "note",
    [
        *("kill the King", "rope", "dodge", "ros", "Dfar", "vs AC 15", "DC15", "2nd attack"),
        *("(sneak attack)", "half-orc – angry!", "李明", "🔥", "a [b]bold[/b] try"),
    ],
)
def test_trailing_words_are_a_note(note):
    for text in (f"3d6+1 {note}", f"3d6 {note}", f"3d6, {note}"):
        assert parse(text).note == note


def test_anything_may_follow_a_hash():
    expression = parse("d8#3 rats,\n+2d6 kh1")
    assert (expression.text, expression.note) == ("1d8", "3 rats, +2d6 kh1")


@pytest.mark.parametrize(
    ("text", "column"),
    [
        *[("d20 5", 5), ("d20 d4", 5), ("d20 2d4", 5), ("d20, d4", 6), ("d8 fire + d6 cold", 11)],
        *[("d20 attack +5", 12), ("d20 attack-5", 11), ("2d20 hit kh1", 10), ("2d6 x2", 5)],
        *[("2d6 x2d6", 5), ("3d6 e6", 5), ("3d6 kq2", 5), ("d20 cs>19", 7), ("d20 plus 3", 5)],
        *[("d20+3 >= 15", 7), ("d20 (3)", 5), ("d6 [fire", 4), ("4d6 drop lowest", 5)],
    ],
)
def test_notation_is_never_taken_for_a_note(text, column):
    with pytest.raises(Refused, match=f"^Column {column}: .* looks like notation"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "expected dice or a number"),
        ("3d", 3, "number of sides"),
        ("3d6kq", 4, 'found "kq"'),
        ("3d6!p", 5, 'found "p"'),
        ("d20 + dex", 7, "put # before a note"),
        ("d20+2 adv", 7, "2d20kh1"),
        ("d6*1.5", 5, "numbers are whole"),
        ("2+(d6", 6, "to close column 3"),
        ("6×4d6", 2, "x to repeat"),
        ("d6 \x1b[2J", 4, "U+001B"),
        ("d6 # \udc80", 6, "U+DC80"),
        ("4+1", 1, "at least one die"),
        ("0d6", 1, "from 1 to 1,000"),
        ("2d0", 3, "from 1 to 1,000,000"),
        ("3d6kh0", 6, "from 1"),
        ("3d6dl2dh1", 7, "drops every die"),
        ("d8/(2-2)", 3, "divide by zero"),
        ("8/dF", 2, "divide by zero"),
        ("5d6>2<5", 6, "one comparison"),
        *[(text, 4, "never end") for text in ("3d1!", "3d6!>0", "3d6r<7", "2dF!>=-1")],
        ("d6r<4r>3", 6, "never end"),
        ("d6r<6!", 6, "never end"),
        *[(f"5d6kh3{tail}", 7, "disagree") for tail in ("dl1", "kl2", "!", "r1")],
        *[(f"5d6dl1{tail}", 7, "disagree") for tail in ("dl1", "kh2")],
        ("9d6dl1dh1dl1", 10, "disagree"),
        ("2d6r1ro2", 6, "disagree"),
        ("2d6!!", 5, "disagree"),
        ("2d6!r1", 5, "disagree"),
    ],
)
def test_a_refusal_names_the_column_and_the_cause(text, column, cause):
    with pytest.raises(Refused, match=f"^Column {column}: .*{re.escape(cause)}"):
        parse(text)


@pytest.mark.parametrize(
    ("at_limit", "past_it", "cause"),
    [
        ("d6 #" + "a" * 996, "d6 #" + "a" * 997, "1,000 characters"),
        ("(" * 32 + "d6" + ")" * 32, "(" * 33 + "d6" + ")" * 33, "32 deep"),
        ("999d6+d4", "999d6+2d4", "1,000 dice"),
        ("100x10d6", "100x11d6", "1,000 dice"),
        ("100xd6", "101xd6", "to 100"),
        ("d1000000", "d1000001", "1,000,000"),
        ("d6+1000000000", "d6+1000000001", "1,000,000,000"),
        ("d1*1000000000*1000000000", "-d2*1000000000*1000000000", "total could pass"),
        ("d2*500000000*1000000000", "2xd2*500000000*1000000000", "total could pass"),
        ("d2!kh1*500000000*1000000000", "d2!*500000000*1000000000", "total could pass"),
    ],
    ids=lambda text: text[:16],
)
def test_limits(at_limit, past_it, cause):
    assert parse(at_limit).pools
    with pytest.raises(Refused, match=cause):
        parse(past_it)


PIECES = [
    *("d", "d6", "2d4", "dF", "d%", "kh", "kl", "dh", "dl", "k", "r", "ro", "99", "[a]", "fire"),
    *"x013!<>=+-*/() #.,[",
]
NEARLY_DICE = st.tuples(
    st.sampled_from(["", "3d6", "4dF", "2x(d8"]), st.lists(st.sampled_from(PIECES), max_size=6)
).map(lambda parts: parts[0] + "".join(parts[1]))


@settings(max_examples=max(400, settings().max_examples))
@given(NEARLY_DICE | st.text() | st.text().map("2d6".__add__))
def test_any_text_is_refused_in_a_line_or_reads_back_the_same(text):
    try:
        expression = parse(text)
    except Refused as refusal:
        assert re.fullmatch(r"Column \d+: .+\.", str(refusal))
    else:
        assert starts_like_dice(text)
        assert parse(expression.text) == expression._replace(note="")
        assert len(roll(expression, RandomDice(1)).working.splitlines()) == 1
