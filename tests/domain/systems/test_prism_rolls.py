"""Open-ended rolls, and their odds against brute force."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import cache
from math import inf

import icepool
import pytest

from domain.contests import opposed_odds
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
        result for result in found.keys() | results.keys() if -283 <= result.total - target <= 384
    }
    assert {each: results.get(each) for each in complete} == {
        each: found.get(each) for each in complete
    }
    # Of the rolls that go on, half began high and succeed, and half began low and fail.
    exact = unfinished / 2 + sum(chance for each, chance in found.items() if each.outcome.success)
    assert rules.chance(target) == exact
    assert sum(chance for each, chance in results.items() if each.outcome.success) == exact


@cache
def open_ended():
    """Icepool's die, cut off at a chance of less than 1 in 10²⁶."""
    further = icepool.d100.explode(range(96, 101), depth=20)
    return icepool.d100.map(
        lambda face: face + further if face >= 96 else face - further if face <= 5 else face
    )


@pytest.mark.parametrize(
    "targets", [(50, 40), (-150, 13), (400, 390), (290, 700), (2000, 2100), (9999, 9999)], ids=str
)
def test_opposed_odds_agree_with_icepool_to_eighteen_places(targets):
    die = open_ended()
    ours, theirs = (
        {roll + target: ways for roll, ways in die.items() if roll + target >= 101}
        for target in targets
    )
    whole = die.denominator()
    both_fail = (whole - sum(ours.values())) * (whole - sum(theirs.values()))
    tie = sum(ways * theirs.get(total, 0) for total, ways in ours.items())
    rolls, at_most = die.outcomes(), [0, *die.quantities("<=")]
    wins = [
        sum(ways * at_most[bisect_left(rolls, total - other)] for total, ways in side.items())
        for side, other in ((ours, targets[1]), (theirs, targets[0]))
    ]
    found = opposed_odds(Table("prism").rules, *targets)
    for chance, ways in zip(found, (*wins, tie, both_fail), strict=True):
        assert abs(chance - Fraction(ways, whole**2)) < Fraction(1, 10**18)


@pytest.mark.parametrize("targets", [(9999, 5), (9999, 96), (3500, -3500), (-2000, -2000)], ids=str)
def test_nothing_is_impossible_in_an_opposed_check(targets):
    assert all(opposed_odds(Table("prism").rules, *targets))


@pytest.mark.parametrize("band", [(-5, 5), (1, 1), (75, 200), (1, inf), (-inf, 0)], ids=str)
@pytest.mark.parametrize("target", [0, 50, 199])
def test_the_chance_of_a_band_of_margins_agrees_with_icepool(target, band):
    low, high = band
    die = open_ended()
    ways = sum(each for roll, each in die.items() if low <= roll + target - 76 + 1 <= high)
    found = Table("prism", success_at=76).rules.margin_chance(target, low, high)
    assert found == pytest.approx(ways / die.denominator(), rel=1e-15)
