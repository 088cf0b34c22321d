from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.actions.characters import AddCharacter, EditCharacter, character_fields, roll_up
from domain.actions.settings import CatalogEdit, EditCatalog, SetOptions
from domain.actions.sheets import Develop
from domain.actions.undo import Undo
from domain.dice.source import TypedDice
from domain.errors import Refused
from tests.table import Table

#: Rank, rating, then percent chances of a miss, a victory and any success.
ODDS = [
    ("Abysmal", 1, 81, 1, 19),
    ("Terrible", 2, 64, 4, 36),
    ("Poor", 3, 49, 9, 51),
    ("Fair", 4, 36, 16, 64),
    ("Good", 5, 25, 25, 75),
    ("Great", 6, 16, 36, 84),
    ("Superb", 7, 9, 49, 91),
    ("Spectacular", 8, 4, 64, 96),
    ("Legendary", 9, 1, 81, 99),
    ("Mythical", 10, 0, 100, 100),
]
PEAKS = ["Fair", "Good", "Great", "Superb", "Spectacular"]


def with_rex(**options):
    table = Table("turbopulp", **options)
    table.add("Rex", Daring="great", Flair="good", Audacity="fair")
    return table


def ranks(table, name="Rex"):
    return sorted((row.value for row in table.rules.rows(table[name])), reverse=True)


def catalog(table, name, remove=False):
    table.do(EditCatalog((CatalogEdit("skill", name, remove=remove),)))


@pytest.mark.parametrize(("rank", "rating", "miss", "victory", "success"), ODDS)
def test_the_odds_table(rank, rating, miss, victory, success):
    table = Table("turbopulp")
    table.add("Ape", npc="yes", Ferocity=rank)
    rules = table.rules
    assert (table.check("Ape", "Ferocity").target, rules.show_value(rating)) == (rating, rank)
    pairs = product(range(1, 11), repeat=2)
    counts = Counter(rules.roll(rating, TypedDice(f"{a},{b}")).outcome for a, b in pairs)
    assert rules.odds(rating) == {each: Fraction(counts[each], 100) for each in rules.outcomes}
    assert (counts[rules.outcome("miss")], counts[rules.outcome("victory")]) == (miss, victory)
    assert rules.chance(rating) == Fraction(success, 100)


@pytest.mark.parametrize(
    ("faces", "outcome", "margin"),
    [("6,7", "indecisive", 1), ("7,0", "miss", 0), ("6,2", "victory", 5), ("9,9", "miss", -2)],
)
def test_dice_at_or_under_are_counted(faces, outcome, margin):
    roll = with_rex().roll("Rex", "daring", faces=faces).roll
    assert (roll.outcome, roll.margin) == (outcome, margin)


@pytest.mark.parametrize(
    ("shift", "modifiers", "target"),
    [(2, (), 8), (-2, (), 4), (2, ("+4",), 10), (2, ("+4", "-3"), 9), (-2, ("-5", "+3"), 2)],
)
def test_the_rating_is_held_only_after_every_modifier(shift, modifiers, target):
    table = with_rex(skill_modifier=shift)
    assert table.check("Rex", "Daring", *modifiers).target == target
    assert table.value("Rex", "Daring") == 6


def test_the_worked_advances():
    table = with_rex()
    assert ranks(table) == [6, 5, 4, 3, 3, 3]
    table.develop("award", "Rex", amount=5)
    for skill in ("Tinkering", "Ferocity", "Shenanigans"):
        table.develop("train", "Rex", skill)
    assert ranks(table) == [6, 6, 5, 5, 4, 4]
    with pytest.raises(Refused, match="Flair is Good; choose Audacity or Tinkering"):
        table.develop("train", "Rex", "Flair")
    table.develop("train", "Rex", "Tinkering")
    assert (table.value("Rex", "Tinkering"), ranks(table)) == (7, [7, 6, 6, 5, 5, 4])
    table.develop("train", "Rex", "Audacity")
    assert table.value("Rex", "Audacity") == 8
    with pytest.raises(Refused, match="no further"):
        table.develop("train", "Rex", "Flair")
    with pytest.raises(Refused, match="no more"):
        table.develop("award", "Rex", amount=1)


def test_an_advance_must_be_awarded():
    table = with_rex()
    assert [offer.allowed for offer in table.rules.offers(table["Rex"], "Tinkering")] == [False]
    with pytest.raises(Refused, match="the GM awards them"):
        table.develop("train", "Rex", "Tinkering")


def test_an_advance_that_would_lift_nothing_is_passed_over():
    table = Table("turbopulp")
    table.add("Rex", npc="yes", **dict.fromkeys(table.rules.skills, "Good"))
    table.develop("award", "Rex", amount=1)
    table.develop("train", "Rex", "Flair")
    assert ranks(table) == [6, 5, 5, 5, 5, 5]


@pytest.mark.parametrize(
    "values", [{"Daring": "superb"}, {"Daring": "terrible"}, {"Daring": "good", "Flair": "good"}]
)
def test_only_an_npc_starts_outside_the_spread(values):
    table = Table("turbopulp")
    with pytest.raises(Refused, match="one Great, one Good and one Fair, and the rest Poor"):
        table.add("Rex", **values)
    table.add("Rex", npc="yes", **values)
    assert table.rules.unspent(table["Rex"]) == ""


def test_the_gm_may_leave_the_spread_but_not_the_players_bounds():
    table = with_rex()
    table.develop("set", "Rex", "Flair", rank="spectacular")
    assert table.value("Rex", "Flair") == 8
    for rank in ("legendary", "terrible"):
        with pytest.raises(Refused, match="from Poor to Spectacular"):
            table.do(EditCharacter(1, {"Flair": rank}))


def test_ranks_left_out_are_placed_later():
    table = Table("turbopulp")
    table.add("Rex", Flair="good")
    assert table.rules.unspent(table["Rex"]) == "Great and Fair to place"
    table.develop("train", "Rex", "Audacity", rank="fair")
    table.do(EditCharacter(1, {"Daring": "great"}))
    assert table["Rex"].sheet == with_rex()["Rex"].sheet


@given(st.sampled_from(PEAKS), st.randoms())
def test_the_guided_form_and_the_offers_lead_to_the_legal_spread(peak, random):
    table = Table("turbopulp", peak=peak)
    rules, so_far = table.rules, {}
    for skill in rules.skills:
        fields = {field.key: field for field in rules.narrowed(character_fields(rules), so_far)}
        so_far[skill] = random.choice(fields[skill].choices)
    table.add("Rex", **so_far)
    while rules.unspent(table["Rex"]):
        offers = [each for skill in rules.skills for each in rules.offers(table["Rex"], skill)]
        offer = random.choice([each for each in offers if each.allowed])
        table.do(Develop(offer.verb, table["Rex"].id, offer.skill, offer.values))
    assert ranks(table) == [*range(4 + PEAKS.index(peak), 3, -1), 3, 3, 3, 3, 3][:6]


def test_an_npcs_form_is_not_narrowed():
    rules = Table("turbopulp").rules
    fields = rules.narrowed(rules.sheet_fields(None), {"npc": "yes", "Flair": "Great"})
    assert {len(field.choices) for field in fields} == {10}


@given(st.integers(0, 999))
def test_rolled_characters_are_legal(seed):
    table = Table("turbopulp", seed=seed)
    table.add("Rex", **roll_up(table.rules, table.dice))
    assert ranks(table) == [6, 5, 4, 3, 3, 3]
    table.do(AddCharacter("Ida", {"Daring": "great"}, rolled=True))
    assert (table.value("Ida", "Daring"), ranks(table, "Ida").count(6)) == (6, 1)


def test_a_seventh_skill_is_held_at_poor():
    table = with_rex()
    with pytest.raises(Refused, match="two things"):
        catalog(table, "Notes")
    catalog(table, "Weird Science")
    assert table.value("Rex", "Weird Science") == 3
    with pytest.raises(Refused, match="six skills or seven, not 8"):
        catalog(table, "Occult")
    with pytest.raises(Refused, match="Rex has a rank in Daring"):
        catalog(table, "Daring", remove=True)


def test_a_new_peak_leaves_old_characters_alone():
    table = with_rex()
    table.do(SetOptions({"peak": "Fair"}))
    assert (ranks(table), table.rules.unspent(table["Rex"])) == ([6, 5, 4, 3, 3, 3], "")


def test_advances_are_undone_last_first():
    table = with_rex()
    award = table.develop("award", "Rex", amount=2)
    first, second = (table.develop("train", "Rex", skill) for skill in ("Tinkering", "Ferocity"))
    for entry in (award, first):
        with pytest.raises(Refused, match="cannot be undone"):
            table.do(Undo(entry.number))
    for entry in (second, first, award):
        table.do(Undo(entry.number))
    assert table["Rex"].sheet == with_rex()["Rex"].sheet


def test_the_forms_copy_a_played_sheet():
    table = with_rex()
    table.develop("award", "Rex", amount=2)
    table.develop("train", "Rex", "Tinkering")
    table.add("Copy")
    values = {field.key: field.default for field in table.rules.sheet_fields(table["Rex"])}
    table.do(EditCharacter(table["Copy"].id, values))
    assert table["Copy"].sheet == table["Rex"].sheet


def test_there_is_no_advancement_by_use():
    with pytest.raises(Refused, match="too coarse"):
        Table("turbopulp", "pips")
