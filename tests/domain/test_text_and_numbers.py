import unicodedata
from decimal import ROUND_FLOOR, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.arithmetic import percent, round_half_up, rounded_mean
from domain.errors import Refused
from domain.fields import Field, Values
from domain.text import clean_line, clean_name, clean_note


@pytest.mark.parametrize(("value", "whole"), [("5/2", 3), ("-5/2", -2), ("37/3", 12), ("7/2", 4)])
def test_halves_round_toward_the_larger_number(value, whole):
    assert round_half_up(Fraction(value)) == whole


@given(st.lists(st.integers(-30, 30), min_size=1, max_size=6))
def test_a_mean_rounds_as_decimal_arithmetic_does(values):
    expected = (Decimal(sum(values)) / len(values) + Decimal("0.5")).to_integral(ROUND_FLOOR)
    assert rounded_mean(values) == expected


def test_only_certainty_shows_as_all_or_nothing():
    chances = (0, 1e-9, 0.049, 0.5, 1 - 1e-9, 1)
    assert [percent(each) for each in chances] == ["0%", "<0.1%", "4.9%", "50%", ">99.9%", "100%"]
    assert (percent(Fraction(415, 10_000)), percent(Fraction(9585, 10_000))) == ("4.2%", "95.8%")


@given(st.text(st.characters() | st.sampled_from("\x1b\x9b\x07\u202e\u2028\r\n\ud800")))
def test_no_control_character_gets_in(text):
    kept = clean_note(text).replace("\n", "") + clean_line(text)
    assert not any(unicodedata.category(each) in ("Cc", "Cs") or each == "\u202e" for each in kept)


def test_limits_are_exact():
    assert len(clean_note("x" * 10_000)) == 10_000
    with pytest.raises(Refused, match="10,001 characters; the limit is 10,000"):
        clean_note("x" * 10_001)
    with pytest.raises(Refused, match="letter or digit"):
        clean_name(" [] ")


FIELDS = (
    Field("STR", "Strength", "number", "10", 0, 30),
    Field("ratio", "Ratio", "fraction", "3/4", 0, 1),
    Field("npc", "NPC", "flag", "no"),
)


@pytest.mark.parametrize("typed", ["12", " 12 ", "+12", "12.0", "12,00", "012"])
def test_a_number_reads_the_same_however_it_was_saved(typed):
    assert Values(FIELDS, {"strength": typed}).number("STR") == 12


@pytest.mark.parametrize("typed", ["31", "-1", "12.5", "1.000", "twelve", "", "١٢", "9" * 400])
def test_a_bad_number_is_refused_with_the_range(typed):
    with pytest.raises(Refused, match="STR is a whole number from 0 to 30"):
        Values(FIELDS, {"str": typed})


def test_fields_left_out_stand_at_their_defaults_and_none_is_given_twice():
    values = Values(FIELDS, {"Ratio": "0,5", "NPC": "Y"})
    assert (values.number("STR"), values.fraction("ratio"), values.flag("npc")) == (10, 0.5, True)
    with pytest.raises(Refused, match="given twice"):
        Values(FIELDS, {"str": "1", "Strength": "2"})
