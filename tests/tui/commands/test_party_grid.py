from tests.game_night import ROLLS, every_system, seated


def best(shell, words, member=""):
    return {
        row["skill"]: [each["character"] for each in row["checks"] if each["best"]]
        for row in shell.records(f"grid {words}", member)
    }


@every_system
def test_the_best_is_judged_with_conditions_and_without_npcs(system):
    shell, skill = seated(system), ROLLS[system]
    assert best(shell, skill) == {skill: ["Mara Voss", "Odo"]}
    shell("condition odo Keen +1", "condition zealot Inspired +3")
    assert best(shell, skill) == best(shell, skill, "sam") == {skill: ["Odo"]}


def test_with_no_skill_named_it_has_all_that_the_party_holds():
    shell = seated("tiers")
    shell("set odo MIG=37 FIG=40", "learn odo basic melee", "learn zealot basic missiles")
    assert best(shell, "") == {"Basic Melee": ["Odo"]}
    assert shell("grid").splitlines()[1].split() == ["Basic", "Melee", "·", "★", "20"]


def test_modifiers_apply_to_every_cell():
    shell = seated()
    shell("set mara DEX=14", "set odo DEX=9")
    assert [each["target"] for each in shell.json("grid dex x5")["checks"]] == [70, 45]
