from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.actions.characters import EditCharacter
from domain.actions.sheets import procedure_for
from domain.arithmetic import total
from domain.dice.source import TypedDice
from domain.errors import Refused
from tests.table import Table


def with_mara(**sword):
    table = Table("spheres")
    table.add("Mara", DEX=10, STR=12, TCH=15)
    table.develop("learn", "Mara", "Sword", **sword)
    return table


def test_the_catalogs_counts():
    rules = Table("spheres").rules
    skills = rules.definitions
    assert (len(rules.stats()), len(skills)) == (14, 131)
    assert len({each.group for each in skills.values()}) == 8
    assert sum(each.automatic for each in skills.values()) == 14
    assert sum(each.needs_subject for each in skills.values()) == 25
    assert sum(each.varies for each in skills.values()) == 3
    assert {name: each.omls for name, each in skills.items() if len(each.omls) > 1} == {
        "Language": (5, 2, 1),
        "Script": (5, 2),
        "Sign-Language": (2, 1),
        "Area Knowledge": (5, 2),
    }
    abbreviations = Counter(each.abbreviation for each in skills.values())
    assert {each for each, count in abbreviations.items() if count > 1} == {"PHY", "TRD"}


def test_a_shared_abbreviation_is_never_guessed():
    with pytest.raises(Refused, match="Trading or Truck Driving"):
        with_mara().roll("Mara", "TRD")


def test_a_skill_answers_to_the_games_own_spelling():
    table = with_mara()
    assert table.check("Mara", "Weapon systems: Low-energy").skill == "Weapon Systems (Low-Energy)"


def test_a_new_character_has_the_automatic_skills():
    table = Table("spheres")
    table.add("Odo", language="Urdu", area="Ur")
    assert len(table.rules.rows(table["Odo"])) == 14
    assert table.value("Odo", "Language: Urdu") == table.value("Odo", "Area Knowledge: Ur") == 50
    table.develop("learn", "Odo", "Language: Hindi", oml=2)
    table.develop("learn", "Odo", "Language: Thai")
    assert [table.value("Odo", f"Language: {each}") for each in ("Hindi", "Thai")] == [20, 10]


def test_the_worked_opening():
    table = with_mara()
    assert "SB 12, ML 36" in table.develop("learn", "Mara", "Recoil Longarm").text


@pytest.mark.parametrize(
    ("ml", "face", "outcome"),
    [
        (71, "15", "critical success"),
        (71, "32", "marginal success"),
        (71, "71", "marginal success"),
        (71, "72", "marginal failure"),
        (71, "75", "critical failure"),
        (120, "95", "critical success"),
        (120, "96", "marginal failure"),
        (120, "00", "critical failure"),
    ],
)
def test_the_worked_rolls(ml, face, outcome):
    assert with_mara(ml=ml).roll("Mara", "Sword", faces=face).roll.outcome == outcome


@pytest.mark.parametrize(
    ("ml", "modifier", "eml"), [(120, "-50", 70), (90, "-50", 40), (90, "+10", 95), (30, "-50", 0)]
)
def test_the_eml_is_held_after_its_modifiers(ml, modifier, eml):
    assert with_mara(ml=ml).check("Mara", "Sword", modifier).target == eml


@given(st.integers(0, 95))
def test_odds_match_every_face(eml):
    rules = Table("spheres").rules
    results = [rules.roll(eml, TypedDice(str(face))) for face in range(1, 101)]
    counts = Counter(each.outcome for each in results)
    assert rules.odds(eml) == {each: Fraction(counts[each], 100) for each in rules.outcomes}
    assert (rules.chance(eml) * 100, counts[rules.outcome("critical success")]) == (eml, eml // 5)
    assert all(each.outcome.success == (each.margin >= 1) for each in results)


@pytest.mark.parametrize(
    ("ml", "words"),
    [(9, "SI 0: not at all"), (71, "SI 7: proficiently"), (120, "SI 12: quite masterfully")],
)
def test_the_skill_index(ml, words):
    table = with_mara(ml=ml)
    explanation = table.rules.explain(table["Mara"], "Sword")
    assert (explanation.headline, total(explanation.parts)) == (f"ML {ml}, {words}", ml)


def test_characteristic_rolls():
    table = with_mara()
    assert table.check("Mara", "dex", "x5").target == 50
    assert table.check("Mara", "touch", "x7").target == 95
    with pytest.raises(Refused, match="one multiple"):
        table.check("Mara", "dex")
    with pytest.raises(Refused, match="Sword is a skill"):
        table.check("Mara", "Sword", "x5")


def test_an_unopened_skill_rolls_at_its_base():
    roll = with_mara().roll("Mara", "Recoil Longarm").roll
    assert (roll.target, roll.untrained) == (12, True)


def test_a_subject_makes_a_skill_of_its_own():
    table = with_mara()
    with pytest.raises(Refused, match="needs a subject"):
        table.develop("learn", "Mara", "Biology")
    table.develop("learn", "Mara", "Biology: Botany", ml=50)
    assert table.check("Mara", "botany").target == 50
    assert table.check("Mara", "Biology: Zoology").untrained
    assert table.rules.free_slots(table["Mara"], "Biology: Botany") == 1


def test_characteristics_vary_only_where_the_game_says():
    table = with_mara()
    table.develop("learn", "Mara", "Sports: Darts", stats="TCH,TCH,TCH")
    assert table.value("Mara", "Sports: Darts") == 30
    with pytest.raises(Refused, match="stats"):
        table.develop("learn", "Mara", "Axe", stats="TCH,TCH,TCH")


@pytest.mark.parametrize(("sword", "ml"), [({}, 30), ({"ml": 22}, 30), ({"ml": 23}, 23)])
def test_only_an_opening_value_follows_the_characteristics(sword, ml):
    table = with_mara(**sword)
    table.do(EditCharacter(1, {"DEX": "16"}))
    assert table.value("Mara", "Sword") == ml


@pytest.mark.parametrize(("ml", "slots"), [(49, 0), (50, 1), (69, 1), (70, 2), (90, 3), (110, 4)])
def test_slots_open_with_mastery(ml, slots):
    table = with_mara(ml=ml)
    for slot in range(slots):
        table.develop("specialize", "Mara", "Sword", field=f"Blade {slot}")
    with pytest.raises(Refused, match="no free specialization"):
        table.develop("specialize", "Mara", "Sword", field="Foil")


def test_nested_specializations_add_up():
    table = with_mara(ml=110)
    for field, within in [("Sabre", "none"), ("Cavalry", "Sabre"), ("Hussar", "Cavalry")]:
        table.develop("specialize", "Mara", "Sword", field=field, within=within)
    table.develop("specialize", "Mara", "Sword", field="Foil")
    names = ("Sword", "Foil", "Sabre", "Cavalry", "Hussar")
    assert [table.check("Mara", name, "-60").target for name in names] == [50, 60, 60, 70, 80]
    with pytest.raises(Refused, match="at most 4"):
        table.develop("set", "Mara", "Sword", fields="A > B > C, D, E")


def test_the_forms_copy_a_sheet_whose_ml_has_fallen():
    table = with_mara(ml=70, fields="Sabre > Cavalry")
    table.develop("set", "Mara", "Sword", ml=40)
    mara = table["Mara"]
    table.add("Copy", **mara.stats)
    for name in mara.sheet.skills:
        form = procedure_for(table.rules, "set").form(mara, name)
        table.develop("set", "Copy", name, **{field.key: field.default for field in form})
    assert table["Copy"].sheet == mara.sheet


def test_a_development_roll_must_pass_the_ml():
    table = with_mara(ml=71)
    with pytest.raises(Refused, match="no development rolls"):
        table.develop("train", "Mara", "Sword")
    table.develop("award", "Mara", amount=3)
    assert table.rules.offers(table["Mara"], "Sword")[0].effects[0].startswith("40% ")
    table.develop("train", "Mara", "Sword", faces="60")
    assert table.value("Mara", "Sword") == 71
    table.develop("train", "Mara", "Sword", faces="61")
    assert table.value("Mara", "Sword") == 72
    assert table.rules.unspent(table["Mara"]) == "1 development roll"


def test_an_improved_skill_stops_following():
    table = with_mara()
    table.develop("award", "Mara", amount=1)
    table.develop("train", "Mara", "Sword", faces="99")
    table.do(EditCharacter(1, {"DEX": "16"}))
    assert table.value("Mara", "Sword") == 23


def test_rolls_that_could_gain_nothing_stay_unspent():
    table = with_mara(ml=110)
    table.develop("award", "Mara", amount=3)
    table.develop("train", "Mara", "Sword", rolls=3, faces="100")
    assert (table.value("Mara", "Sword"), table["Mara"].sheet.development_rolls) == (111, 2)
    with pytest.raises(Refused, match="would be wasted"):
        table.develop("train", "Mara", "Sword")
