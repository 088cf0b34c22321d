from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.actions.characters import EditCharacter
from domain.actions.settings import CatalogEdit, EditCatalog, SetOptions
from domain.actions.sheets import Develop, procedure_for
from domain.actions.undo import Undo
from domain.arithmetic import total
from domain.dice.source import TypedDice
from domain.errors import Refused
from tests.table import Table

SMITHING = "Weapon Creation and Repair"


def with_bran(points=30, advancement=""):
    table = Table("tiers", advancement)
    table.add("Bran", MIG=37, FIG=40, points=points)
    return table


def swordsman(level, points=30, advancement=""):
    table = with_bran(points, advancement)
    table.develop("learn", "Bran", "Sword", level=level, prerequisites="yes")
    return table


def catalog(table, name, kind="skill", remove=False, **values):
    return table.do(EditCatalog((CatalogEdit(kind, name, values, remove),)))


def levels(table):
    return {name: skill.level for name, skill in table["Bran"].sheet.skills.items()}


def test_the_worked_example():
    table = Table("tiers")
    table.add("Bran", MIG=37, FIG=40)
    table.develop("learn", "Bran", "Basic Melee")
    table.develop("learn", "Bran", "Sword")
    assert (table.value("Bran", "Basic Melee"), table.value("Bran", "Sword")) == (20, 40)
    table.develop("train", "Bran", "Sword", level=3)
    assert table.value("Bran", "Sword") == 55
    assert table.rules.unspent(table["Bran"]) == "15 skill points"
    assert table.rules.advice(table["Bran"]) == ["Ledger: 30 points in all, 15 paid, 15 left."]
    assert table.check("Bran", "sword", "half", "-10").target == 18


@pytest.mark.parametrize(
    ("level", "rating", "paid"),
    [(0, 40, 2), (3, 55, 14), (6, 85, 38), (7, 100, 54), (8, 115, 86), (15, 220, 8214)],
)
def test_a_level_costs_the_same_at_once_or_step_by_step(level, rating, paid):
    stepwise = swordsman(0, points=9000)
    for _ in range(level):
        stepwise.develop("train", "Bran", "Sword")
    for table in (stepwise, swordsman(level, points=9000)):
        assert table.value("Bran", "Sword") == rating
        assert total(table.rules.explain(table["Bran"], "Sword").parts) == rating
        assert table["Bran"].sheet.skills["Sword"].paid == paid
        assert table["Bran"].sheet.points == 9000 - paid - 1


def test_there_is_a_last_level():
    table = swordsman(15, points=99_999)
    assert table.rules.offers(table["Bran"], "Sword") == []
    with pytest.raises(Refused, match="cannot pass level 15"):
        table.develop("train", "Bran", "Sword")


def test_the_better_attribute_is_followed_unless_one_is_chosen():
    better, chosen = with_bran(), with_bran()
    better.develop("learn", "Bran", "Basic Melee")
    chosen.develop("learn", "Bran", "Basic Melee", attribute="mig")
    assert chosen.value("Bran", "Basic Melee") == 19
    for table in (better, chosen):
        table.do(EditCharacter(1, {"FIG": "61"}))
    assert (better.value("Bran", "Basic Melee"), chosen.value("Bran", "Basic Melee")) == (31, 19)
    with pytest.raises(Refused, match="by choice on MIG"):
        catalog(chosen, "Basic Melee", attribute="FIG")


def test_missing_prerequisites_are_priced_then_bought_together():
    table = with_bran()
    # 1 for Basic Tool Use, 2 + 3 × 3 for Metalworking and 3 + 3 × 4 for the skill itself.
    with pytest.raises(Refused, match=r"Metalworking 3.*prerequisites=yes.* 27 points in all"):
        table.develop("learn", "Bran", SMITHING, level=3)
    table.develop("learn", "Bran", SMITHING, level=3, prerequisites="yes")
    assert levels(table) == {"Basic Tool Use": 0, "Metalworking": 3, SMITHING: 3}
    assert table["Bran"].sheet.points == 3


def test_a_prerequisite_reached_two_ways_is_paid_for_once():
    table = with_bran()
    assert table.rules.offers(table["Bran"], "Armor Creation and Repair")[0].cost == "7 points"


@pytest.mark.parametrize(
    ("verb", "skill", "values", "why"),
    [
        ("train", "Basic Melee", {}, "level 0 only"),
        ("set", "Basic Melee", {"level": 1}, "level 0 only"),
        ("train", "Sword", {"level": 6}, "24 points, and Bran has 15; level 4 can be had for 8"),
        ("train", "Sword", {"level": 2}, "already has Sword at level 3"),
        ("learn", "Sword", {}, "already has Sword"),
        ("forget", "Basic Melee", {}, "needed for Sword"),
    ],
)
def test_a_forbidden_change_says_why(verb, skill, values, why):
    with pytest.raises(Refused, match=why):
        swordsman(3).develop(verb, "Bran", skill, **values)


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 6)), max_size=8))
def test_offers_cost_what_they_say_and_the_ledger_balances(picks):
    table = with_bran(60)
    names = list(table.rules.definitions)
    for skill, which in picks:
        before = table["Bran"]
        for offer in table.rules.offers(before, names[skill % len(names)])[which : which + 1]:
            purchase = Develop(offer.verb, before.id, offer.skill, offer.values)
            if offer.allowed:
                table.do(purchase)
                spent = before.sheet.points - table["Bran"].sheet.points
                assert spent == int(offer.cost.split()[0])
            else:
                with pytest.raises(Refused, match="costs"):
                    table.do(purchase)
    sheet = table["Bran"].sheet
    assert sheet.points + sum(skill.paid for skill in sheet.skills.values()) == 60


@pytest.mark.parametrize(
    ("modifier", "face", "outcome", "margin"),
    [
        ("+0", "39", "success", 1),
        ("+0", "40", "failure", 0),
        ("+0", "00", "success", 40),
        ("+75", "94", "success", 1),
        ("+75", "95", "unlucky break", 0),
        ("+0", "99", "unlucky break", -59),
        ("-40", "00", "failure", 0),
    ],
)
def test_a_roll_must_be_strictly_under(modifier, face, outcome, margin):
    roll = swordsman(0).roll("Bran", "Sword", modifier, faces=face).roll
    assert (roll.outcome, roll.margin) == (outcome, margin)


@pytest.mark.parametrize("target", [-10, 0, 1, 40, 94, 95, 96, 115])
def test_odds_match_every_face(target):
    rules = Table("tiers").rules
    counts = Counter(rules.roll(target, TypedDice(str(face))).outcome for face in range(100))
    assert rules.odds(target) == {each: Fraction(counts[each], 100) for each in rules.outcomes}
    assert rules.chance(target) == Fraction(min(max(target, 0), 95), 100)


def test_halving_comes_first_and_attributes_can_be_rolled():
    table = swordsman(3)
    assert table.check("Bran", "Sword", "-10", "1/2").target == 18
    assert table.check("Bran", "Sword", "half", "HALF").target == 14
    check = table.check("Bran", "might", "half")
    assert (check.target, check.grows) == (19, False)


def test_an_unbought_skill_offers_what_can_be_rolled():
    table = with_bran()
    with pytest.raises(Refused, match=r"roll FIG half \(20\) instead"):
        table.roll("Bran", "Basic Melee")
    table.develop("learn", "Bran", "Basic Melee")
    with pytest.raises(Refused, match=r"roll Basic Melee \(20\) or FIG \(40\) instead"):
        table.roll("Bran", "Sword")


def test_points_earned_by_use_are_not_levels():
    table = swordsman(0, advancement="pips")
    for _ in range(30):
        table.roll("Bran", "Sword", faces="1")
    assert (table.value("Bran", "Sword"), levels(table)["Sword"]) == (45, 0)
    assert table.rules.offers(table["Bran"], "Sword")[0][1:3] == ("Level 1", "4 points")


def test_new_prices_and_options_leave_the_ledger_alone():
    table = swordsman(3)
    before = table["Bran"].sheet
    catalog(table, "Sword", cost="9/9/9")
    table.do(SetOptions({"starting-points": "50"}))
    table.add("Cade")
    assert (table["Bran"].sheet, table["Cade"].sheet.points) == (before, 50)
    table.develop("forget", "Bran", "Sword")
    assert table["Bran"].sheet.points == 29


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("Basic Melee", {"prerequisites": "Sword"}, "circle: .*Sword needs Basic Melee"),
        ("Axe", {"prerequisites": "axe"}, "Axe needs Axe"),
        ("Axe", {"prerequisites": "Juggling"}, 'Axe: No skill is called "Juggling"'),
        ("Axe", {"attribute": "1/2LUCK"}, 'Axe: No attribute is called "LUCK"'),
        ("Axe", {"attribute": "MIG or 1/2MIG"}, "two that differ"),
        ("Axe", {"cost": "2/4"}, "Axe: cost is"),
        ("Sword", {"cost": "2/N"}, "Bran has Sword at level 3"),
        ("Sword", {"prerequisites": "Dodge"}, "needs Dodge at level 3"),
        ("Sword", {"remove": True}, "Bran has Sword"),
        ("mig", {"cost": "1/N", "attribute": "FIG"}, "both a skill and an attribute"),
        ("FIG", {"kind": "stat", "remove": True}, 'No attribute is called "FIG"'),
        ("LCK", {"kind": "stat", "dice": "3d"}, "LCK: "),
        ("Points", {"kind": "stat"}, '"points" would mean two things'),
    ],
)
def test_a_bad_catalog_change_is_refused_by_name(name, values, why):
    with pytest.raises(Refused, match=why):
        catalog(swordsman(3), name, **values)


def test_one_edit_cannot_add_the_same_name_twice():
    values = {"cost": "1/N", "attribute": "MIG"}
    edits = (CatalogEdit("skill", "Rowing", values), CatalogEdit("skill", "rowing", values))
    with pytest.raises(Refused, match="two things"):
        with_bran().do(EditCatalog(edits))


@pytest.mark.parametrize("spelling", ["1/2LCK", "half luck", "½ lck", "LCK/2"])
def test_a_new_attribute_stands_at_its_average(spelling):
    table = with_bran()
    catalog(table, "LCK", "stat", label="Luck", average="51")
    catalog(table, "Gambling", cost="1/n", attribute=spelling)
    table.develop("learn", "Bran", "Gambling")
    assert table.value("Bran", "Gambling") == 26


def test_a_long_chain_can_be_bought_but_not_closed():
    table = with_bran(5000)
    link = {"cost": "0/N", "attribute": "MIG"}
    edits = [
        CatalogEdit("skill", f"Link {n}", link | {"prerequisites": f"Link {n - 1}" if n else ""})
        for n in range(2000)
    ]
    table.do(EditCatalog(tuple(edits)))
    table.develop("learn", "Bran", "Link 400", prerequisites="yes")
    assert len(levels(table)) == 401
    with pytest.raises(Refused, match="at most 500 skills"):
        table.develop("learn", "Bran", "Link 1999", prerequisites="yes")
    with pytest.raises(Refused, match=r"^Prerequisites cannot go in a circle: .{,200}$"):
        catalog(table, "Link 0", prerequisites="Link 1999")


def test_undo_out_of_order_keeps_the_sheet_legal():
    table = with_bran(0)
    award = table.develop("award", "Bran", amount=10)
    melee = table.develop("learn", "Bran", "Basic Melee")
    dodge = table.develop("learn", "Bran", "Dodge")
    table.develop("learn", "Bran", "Sword")
    for entry in (award, melee):
        with pytest.raises(Refused, match="cannot be undone"):
            table.do(Undo(entry.number))
    table.do(Undo(dodge.number))
    assert (levels(table), table["Bran"].sheet.points) == ({"Basic Melee": 0, "Sword": 0}, 7)


@given(st.randoms())
def test_the_forms_copy_a_sheet_in_any_order(random):
    table = swordsman(2, points=60)
    table.develop("learn", "Bran", SMITHING, level=2, attribute="KNO", prerequisites="yes")
    table.develop("set", "Bran", "Metalworking", level=4, earned=3)
    bran, names = table["Bran"], list(levels(table))
    table.add("Copy", MIG=37, FIG=40, points=bran.sheet.points)
    random.shuffle(names)
    for name in names:
        form = procedure_for(table.rules, "set").form(bran, name)
        table.develop("set", "Copy", name, **{field.key: field.default for field in form})
    assert (table["Copy"].sheet, table["Copy"].progress) == (bran.sheet, bran.progress)


def test_every_starter_skill_can_be_bought_by_a_new_character():
    table = with_bran()
    table.rules.validate_catalog()
    listings = table.rules.listings()
    assert len(listings) >= 40
    assert all(table.rules.offers(table["Bran"], each.name)[0].allowed for each in listings)
