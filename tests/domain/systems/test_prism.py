"""Prism's sheet, catalog and quick NPCs."""

import subprocess
import sys
from fractions import Fraction

import pytest

from domain.actions.characters import AddCharacter, EditCharacter, character_fields
from domain.actions.settings import CatalogEdit, EditCatalog, SetOptions
from domain.actions.sheets import procedure_for
from domain.arithmetic import total
from domain.errors import Refused
from tests.table import Table

KAYAKING = {"category": "OU", "stats": "SSD", "diff": 0, "untrained": -20}


@pytest.fixture
def table():
    table = Table("prism")
    table.add("Ines", S=6, D=11, OU=4)
    return table


def line(table, skill, name="Ines"):
    row = next(row for row in table.rules.rows(table[name]) if row.name == skill)
    return dict(zip((column.title for column in table.rules.columns), row.cells, strict=True))


def catalog(table, kind, name, remove=False, **values):
    table.do(EditCatalog((CatalogEdit(kind, name, values, remove),)))


def test_a_skill_of_ones_own_is_learned_trained_and_rolled(table):
    table.develop("learn", "Ines", "Kayaking", **KAYAKING)
    assert table.value("Ines", "Kayaking") == -20 + 8
    table.develop("train", "Ines", "Kayaking", dp=4)
    assert list(line(table, "Kayaking").items()) == [
        *(("Cat", "OU"), ("Stat", "SSD"), ("Diff", "4"), ("Base", "0"), ("Train", "5")),
        *(("Stats", "8"), ("A/W", ""), ("Misc", ""), ("SV", "13")),
    ]
    roll = table.roll("Ines", "kayak", faces="97,12").roll
    assert (roll.total, roll.outcome) == (122, "success")
    assert roll.working == "(97 + 12) + 13 = 122 vs 101"
    assert "Kayaking" not in table.rules.catalog["skill"]


@pytest.mark.parametrize(("s", "d", "mean"), [(2, 3, 3), (-2, -3, -2), (-25, 25, 0)])
def test_halves_of_stats_round_up(table, s, d, mean):
    table.add("Odo", S=s, D=d)
    table.develop("learn", "Odo", "Throwing")
    assert line(table, "Throwing", "Odo")["Stats"] == str(mean)


def test_the_category_is_the_best_unless_another_is_chosen(table):
    table.develop("learn", "Ines", "Fletching")
    assert [line(table, "Fletching")[key] for key in ("Cat", "Diff")] == ["OU", "3"]
    table.develop("learn", "Ines", "Bow", category="combat")
    assert [line(table, "Bow")[key] for key in ("Cat", "Diff")] == ["CO", "5"]
    with pytest.raises(Refused, match="Sailing is learned as OU, not CO"):
        table.develop("learn", "Ines", "Sailing", category="CO")


@pytest.mark.parametrize(("training", "cusps"), [(0, 0), (25, 0), (26, 1), (50, 1), (101, 4)])
def test_a_cusp_is_passed_above_each_25(table, training, cusps):
    table.develop("set", "Ines", "Sailing", training=training)
    assert line(table, "Sailing")["Diff"] == str(4 + cusps)


def test_diving_gives_scuba_a_third_and_nothing_comes_back(table):
    table.develop("set", "Ines", "Diving", training=30)
    assert table.check("Ines", "Scuba").value == 10
    table.develop("set", "Ines", "Scuba", training=60)
    assert (line(table, "Scuba")["Base"], line(table, "Diving")["Base"]) == ("10", "0")
    remarks = {
        skill: " ".join(table.rules.explain(table["Ines"], skill).remarks)
        for skill in ("Diving", "Scuba")
    }
    assert "Gives 1/3 to Scuba" in remarks["Diving"]
    assert "Takes 1/3 of Diving (Training 30)" in remarks["Scuba"]


def test_similarity_never_chains(table):
    table.develop("set", "Ines", "Swimming", training=60)
    table.develop("learn", "Ines", "Diving")
    table.develop("learn", "Ines", "Scuba")
    assert (line(table, "Diving")["Base"], line(table, "Scuba")["Base"]) == ("20", "-30")


def test_mutual_skills_take_their_best_donor(table):
    table.develop("set", "Ines", "Force Field Operation", training=30)
    table.develop("set", "Ines", "Force Field Engineering", training=5)
    assert line(table, "Force Field Operation")["Base"] == "3"
    assert line(table, "Force Field Engineering")["Base"] == "10"
    table.develop("set", "Ines", "Electronics Engineering", training=48)
    assert line(table, "Force Field Engineering")["Base"] == "12"


def test_variants_are_separate_skills_similar_to_each_other(table):
    table.develop("set", "Ines", "Area Knowledge: Paris", training=20)
    table.develop("learn", "Ines", "Area Knowledge", subject="Versailles")
    assert table.value("Ines", "Area Knowledge: Versailles") == 15
    assert table.check("Ines", "Area Knowledge").value == 15
    assert table.check("Ines", "Area Knowledge: Lyon").value == 15
    assert table.check("Ines", "paris").value == 20
    table.do(SetOptions({"variant-ratio": "1/2"}))
    assert table.value("Ines", "Area Knowledge: Versailles") == 10
    table.develop("set", "Ines", "Area Knowledge: Versailles", SIM="Area Knowledge: Paris 0")
    assert table.value("Ines", "Area Knowledge: Versailles") == -20


def test_a_general_skill_is_not_mistaken_for_its_variant(table):
    table.develop("learn", "Ines", "Sword: Sabre")
    table.develop("train", "Ines", "Sword", dp=1)
    assert (line(table, "Sword")["Train"], line(table, "Sword: Sabre")["Train"]) == ("1", "0")


def test_a_variant_of_ones_own_skill_keeps_it_on_the_sheet(table):
    table.develop("learn", "Ines", "Kayaking", training=20, **KAYAKING)
    table.develop("learn", "Ines", "Kayaking: Rapids")
    assert table.value("Ines", "Kayaking: Rapids") == 15 + 8
    with pytest.raises(Refused, match="Kayaking: Rapids needs Kayaking"):
        table.develop("forget", "Ines", "Kayaking")


@pytest.mark.parametrize(("verb", "values"), [("learn", {}), ("set", {}), ("train", {"dp": 1})])
def test_a_language_needs_naming(table, verb, values):
    with pytest.raises(Refused, match="needs a specialization"):
        table.develop(verb, "Ines", "Language", **values)


def test_every_catalog_skill_rolls_untrained(table):
    table.add("Odo")
    for name, entry in table.rules.catalog["skill"].items():
        check = table.check("Odo", name)
        assert (check.value, check.untrained, check.grows) == (int(entry["untrained"]), True, False)


def test_a_skill_of_another_genre_is_rolled_but_not_trained(table):
    table.do(SetOptions({"genre": "Historical"}))
    for verb, values in (("learn", {}), ("train", {"dp": 2})):
        with pytest.raises(Refused, match="future genre, and this campaign is Historical"):
            table.develop(verb, "Ines", "Starship Piloting", **values)
    assert not any(each.allowed for each in table.rules.offers(table["Ines"], "Starship Piloting"))
    assert table.check("Ines", "Starship Piloting").value == -50 + 4
    table.develop("train", "Ines", "Musket", dp=1)
    assert line(table, "Musket")["Train"] == "1"


def test_one_cause_bears_on_several_skills(table):
    table.develop("ability", "Ines", cause="Sea legs", amount=10, skills="sail, Diving")
    table.develop("weakness", "Ines", cause="Seasick", amount=25, skills="Sailing")
    table.develop("misc", "Ines", cause="Compass", amount=5, skills="Sailing")
    assert [line(table, "Sailing")[key] for key in ("A/W", "Misc", "SV")] == ["-15", "5", "-31"]
    parts = table.rules.explain(table["Ines"], "Sailing").parts
    assert {("A/W: Sea legs", 10), ("A/W: Seasick", -25), ("Misc: Compass", 5)} <= set(parts)
    assert total(parts) == -31
    table.develop("ability", "Ines", cause="sea legs", amount=0)
    assert (line(table, "Sailing")["A/W"], line(table, "Diving")["A/W"]) == ("-25", "")


def test_points_earned_by_use_are_not_training():
    table = Table("prism", "pips")
    table.add("Odo")
    table.develop("set", "Odo", "Diving", training=25)
    for _ in range(12):
        table.roll("Odo", "Diving", faces="90")
    assert [line(table, "Diving", "Odo")[key] for key in ("Diff", "Train", "SV")] == [
        *("4", "25", "27")
    ]
    assert table.check("Odo", "Scuba").value == 8


def test_a_quick_npc_has_values_by_importance_or_outright(table):
    table.add("Guard", npc="yes", dp=250, S=12)
    assert table.rules.unspent(table["Guard"]) == ""
    table.develop("learn", "Guard", "Sword", importance=10)
    assert (line(table, "Sword", "Guard")["Diff"], table.value("Guard", "Sword")) == ("5", 29)
    table.develop("set", "Guard", "Sword", with_stats="yes")
    assert table.value("Guard", "Sword") == 29 + 8
    table.develop("set", "Guard", "Sword", sv=60, misc="Fine blade +5")
    assert table.check("Guard", "Sword")[2:5] == (60, (), False)
    table.develop("award", "Guard", amount=10)
    with pytest.raises(Refused, match="quick SV"):
        table.develop("train", "Guard", "Sword", dp=1)


def test_the_npc_chart_follows_its_formula(table):
    chart = table.rules.npc_chart
    for importance in range(1, 11):
        for difficulty in range(-3, 15):
            formula = importance * 3.7019 * (1 - difficulty / 45.615) ** 10
            assert chart[importance][str(difficulty)] == f"{formula:.2f}"


def test_the_catalog_takes_its_own_spelling_and_new_stats(table):
    catalog(table, "stat", "L", label="Luck")
    catalog(table, "category", "MA", label="Magic")
    catalog(table, "skill", "Dowsing", C="MA/OU", S="ssl", D="2", U="-20", SIM="diving 1/3")
    table.develop("set", "Ines", "Diving", training=30)
    table.develop("learn", "Ines", "Dowsing")
    assert list(line(table, "Dowsing").values()) == ["OU", "SSL", "6", "10", "0", "4", "", "", "14"]
    assert table.rules.definitions["Dowsing"].similar == {"diving": Fraction(1, 3)}


@pytest.mark.parametrize(
    ("kind", "name", "values", "cause"),
    [
        ("skill", "Rowing", {"C": "OU", "S": "SX"}, 'Rowing: No stat has the letter "X"'),
        ("skill", "Rowing", {"C": "ZZ", "S": "S"}, 'No category is called "ZZ"'),
        ("skill", "Rowing", {"C": "OU", "S": "S", "SIM": "Punting 1/2"}, "Punting, which is not"),
        ("skill", "Rowing", {"C": "OU", "S": "S", "SIM": "Rowing 1/2"}, "similar to itself"),
        ("skill", "Rowing", {"C": "OU", "S": "S", "SIM": "Diving"}, "has a ratio"),
        ("skill", "Rowing", {"C": "OU", "S": "S", "SIM": "Diving 1/0"}, "from 0 to 1"),
        ("skill", "Rowing", {"C": "OU", "S": "S", "SIM": "Diving 3/2"}, "from 0 to 1"),
        ("skill", "Diving", {"remove": True}, "similar to Diving"),
        ("skill", "Sailing", {"remove": True}, "Ines's Sailing needs"),
        ("stat", "Luck", {}, "one letter"),
        ("stat", "S", {"remove": True}, 'letter "S"'),
        ("category", "DP", {}, "development points"),
        ("category", "OU", {"remove": True}, '"OU"'),
    ],
)
def test_a_broken_catalog_is_refused_by_name(table, kind, name, values, cause):
    table.develop("learn", "Ines", "Sailing")
    with pytest.raises(Refused, match=cause):
        catalog(table, kind, name, **values)


@pytest.mark.parametrize(
    ("skill", "values", "cause"),
    [
        ("Punting", {"stats": "S"}, "Give category="),
        ("Sailing", {"aw": "Sea legs"}, "a cause and an amount"),
        ("Sailing", {"aw": "Luck +1, luck +2"}, "twice"),
        ("Sailing", {"misc": "Boat +999"}, "from -200 to 200"),
        ("Sailing", {"sv": "high"}, "whole number"),
        ("Sailing", {"sv": 50, "importance": 3}, "not both"),
        ("Sailing", {"training": 2, "paid": 4, "gained": 5}, "from 5 to"),
    ],
)
def test_bad_values_are_refused(table, skill, values, cause):
    with pytest.raises(Refused, match=cause):
        table.develop("set", "Ines", skill, **values)


def test_a_player_may_choose_but_not_set_values(table):
    for verb in ("learn", "train"):
        form = procedure_for(table.rules, verb).form(table["Ines"], "Fletching")
        open_to_all = {field.key for field in form if not field.gm_only}
        assert open_to_all <= {"category", "subject", "dp", "gain"}


@pytest.mark.parametrize("order", [list, reversed])
def test_the_forms_reproduce_a_whole_sheet(table, order):
    table.develop("forfeit", "Ines")
    table.develop("learn", "Ines", "Kayaking", C="CR/OU", S="SSD", D=1, SIM="Punting 1/2")
    table.develop("learn", "Ines", "Punting", SIM="Kayaking 1/3", training=30, **KAYAKING)
    table.develop("learn", "Ines", "Punting: Racing", earned=3)
    table.develop("train", "Ines", "Kayaking", dp=8, category="CR")
    table.develop("set", "Ines", "Sword", sv=44, aw="Strong arm +5, Level 2 curse -3")
    table.develop("set", "Ines", "Bow", importance=7, with_stats="yes", misc="Yew +5")
    table.develop("set", "Ines", "Language: Basque", training=40, diff=3)
    table.do(EditCharacter(table["Ines"].id, {"dp": "200"}))
    ines, copy = table["Ines"], Table("prism")

    wanted = {field.key for field in character_fields(table.rules)}
    fields = [field for field in character_fields(table.rules, ines) if field.key in wanted]
    copy.do(AddCharacter("Ines", {field.key: field.default for field in fields}))
    for skill in order(ines.sheet.skills):
        form = procedure_for(table.rules, "set").form(ines, skill)
        copy.develop("set", "Ines", skill, **{field.key: field.default for field in form})

    assert copy.rules.rows(copy["Ines"]) == table.rules.rows(ines)
    assert copy.rules.unspent(copy["Ines"]) == "32 DP in period 2, then 50"
    assert copy.rules.offers(copy["Ines"], "Kayaking") == table.rules.offers(ines, "Kayaking")
    assert copy["Ines"].sheet.skills["Sword"] == ines.sheet.skills["Sword"]


def test_a_roll_loads_nothing_of_development():
    script = (
        "import sys; from tests.table import Table; table = Table('prism'); table.add('Ines');"
        "table.roll('Ines', 'Scuba'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert "domain.systems.prism.maneuver" in loaded
    assert not {f"domain.systems.prism.{each}" for each in ("procedures", "training")} & set(loaded)
