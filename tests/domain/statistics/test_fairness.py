from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.dice.source import D00, D100, FUDGE, numbered
from domain.statistics.fairness import Histogram, chi_square_tail


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (9.210, 2, 0.01),
        (1.610, 5, 0.9),
        (11.070, 5, 0.05),
        (27.877, 9, 0.001),
        (18.307, 10, 0.05),
        (36.191, 19, 0.01),
        (123.225, 99, 0.05),
        (0, 5, 1),
        (1e6, 99, 0),
    ],
)
def test_tails_match_the_published_table(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_d6_worked_by_hand():
    histogram = Histogram(numbered(6), True, dict(enumerate((5, 8, 9, 8, 10, 20), 1)))
    test = histogram.fairness()
    assert (test.chi_square, test.groups) == (pytest.approx(13.4), 6)
    assert 0.01 < test.p_value < 0.025
    assert histogram.mean == pytest.approx(250 / 60)
    assert histogram.verdict.startswith("No sign of bias")


def test_too_few_rolls_are_not_judged():
    assert (
        Histogram(numbered(6), True, {6: 29}).verdict == "Too few to tell: 29 rolls, of 30 needed."
    )
    assert Histogram(numbered(6), True, {6: 30}).verdict.startswith("Suspicious")
    assert Histogram(numbered(1), False, {1: 50}).fairness() is None


@given(
    st.sampled_from([FUDGE, D00])
    | st.integers(2, 1_000_000).map(numbered)
    | st.integers(2, 30).map(numbered),
    st.integers(1, 700),
)
def test_pooling_covers_each_face_once_and_expects_five(die, rolls):
    faces = Random(rolls).choices(die.faces, k=rolls)
    histogram = Histogram(die, False, Counter(faces))
    test = histogram.fairness()
    bars = histogram.bars(test.groups if test else 7)
    assert [bar.low for bar in bars] == [die.low, *(bar.high + 1 for bar in bars[:-1])]
    assert bars[-1].high == die.high
    for bar in bars:
        assert bar.rolls == sum(bar.low <= face <= bar.high for face in faces)
        assert not test or bar.expected >= 5


def test_a_fair_die_is_seldom_suspected_and_a_loaded_one_is_caught():
    random = Random(1)

    def suspected(weights):
        faces = Counter(random.choices(D100.faces, weights, k=120))
        return Histogram(D100, True, faces).fairness().suspicious

    assert sum(suspected([1] * 100) for _ in range(500)) <= 12
    assert sum(suspected([5] * 50 + [1] * 50) for _ in range(50)) >= 45
