"""Open-ended rolls, and their odds against brute force."""

from collections import Counter
from fractions import Fraction

import pytest

from domain.errors import Refused
from tests.table import Table


@pytest.mark.parametrize(
    ("faces", "total", "margin", "working"),
    [
        ("51", 101, 1, "51 + 50 = 101 vs 101"),
        ("50", 100, 0, "50 + 50 = 100 vs 101"),
        ("95", 145, 45, "95 + 50 = 145 vs 101"),
        ("6", 56, -44, "6 + 50 = 56 vs 101"),
        ("96,3", 149, 49, "(96 + 3) + 50 = 149 vs 101"),
        ("00,96,5", 251, 151, "(100 + 96 + 5) + 50 = 251 vs 101"),
        ("5,2", 53, -47, "(5 − 2) + 50 = 53 vs 101"),
        ("1,97,10", -56, -156, "(1 − 97 − 10) + 50 = −56 vs 101"),
    ],
)
def test_a_roll_is_open_at_both_ends(faces, total, margin, working):
    table = Table("prism")
    table.add("Ines")
    table.develop("set", "Ines", "Sailing", training=60)
    roll = table.roll("Ines", "Sailing", "-10", faces=faces).roll
    assert (roll.target, roll.total, roll.margin, roll.working) == (50, total, margin, working)
    assert roll.success == (margin > 0)


@pytest.mark.parametrize(("sv", "percent"), [(50, 50), (0, 4.9), (120, 96.1)])
def test_the_worked_chances(sv, percent):
    assert round(float(Table("prism").rules.chance(sv)) * 100, 1) == percent


def test_the_total_that_succeeds_is_an_option():
    assert Table("prism", success_at=76).rules.chance(50) == Fraction(3, 4)


def test_an_absurd_target_is_refused_and_a_huge_one_is_not_certain():
    table = Table("prism")
    table.add("Ines")
    with pytest.raises(Refused, match="at most 9,999"):
        table.check("Ines", "Sailing", *["+999"] * 11)
    assert 0 < table.rules.chance(-2000) < table.rules.chance(2000) < 1


class Scripted:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, die):
        return next(self.faces)


def brute_force(rules, target, depth):
    """Every roll of up to `depth` dice, and the chance of needing more."""
    counts, unfinished = Counter(), [()]
    for dice in range(1, depth + 1):
        begun, unfinished = [(*each, face) for each in unfinished for face in range(1, 101)], []
        for faces in begun:
            try:
                counts[rules.roll(target, Scripted(faces))] += 100 ** (depth - dice)
            except StopIteration:
                unfinished.append(faces)
    whole = 100**depth
    found = {result: Fraction(count, whole) for result, count in counts.items()}
    return found, Fraction(len(unfinished), whole)


@pytest.mark.parametrize("target", [-150, -20, 0, 13, 50, 120, 290])
def test_odds_agree_with_every_roll_of_four_dice(target):
    rules = Table("prism").rules
    found, unfinished = brute_force(rules, target, 4)
    results = rules.results(target)
    assert sum(results.values()) == 1
    # Five dice come to more than 384 or less than −283, so between those the count is complete.
    complete = {
        result
        for result in found.keys() | results.keys()
        if -283 <= result.total - target <= 384 and abs(result.margin) <= 300
    }
    assert {each: results.get(each) for each in complete} == {
        each: found.get(each) for each in complete
    }
    # Of the rolls that go on, half began high and succeed, and half began low and fail.
    exact = unfinished / 2 + sum(chance for each, chance in found.items() if each.outcome.success)
    assert rules.chance(target) == exact
    assert sum(chance for each, chance in results.items() if each.outcome.success) == exact
