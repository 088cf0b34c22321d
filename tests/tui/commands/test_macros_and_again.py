import pytest

from tests.game_night import ROLLS, all_seen_by, every_system, refusal, seated


@pytest.fixture
def shell():
    shell = seated()
    shell("set mara sword ml=70", "macro mara slash = sword -10", "macro fireball = 2d6[fire]")
    return shell


@every_system
def test_a_macro_stands_wherever_a_skill_does(system):
    shell = seated(system)
    shell(f"macro zap = {ROLLS[system]} +2")
    target = shell.json(f"odds mara {ROLLS[system]} +1")["target"]
    assert shell.json("roll zap -1", "ada")["target"] == target
    for line in ("mara zap-1", "party zap -1", "mara zap -1 vs odo zap"):
        assert shell.json(f"roll {line}")["target"] == target
    shell("call zap -1")
    assert shell.json("answer mara")["target"] == target


def test_dice_macros(shell):
    assert shell.json("roll fireball +2 --dice 3,4")["total"] == 9
    assert shell.json("odds fireball")["mean"] == 7
    shell("track odo HP 20", "track odo hp -fireball --dice 3,4")
    assert shell.json("track odo")["value"] == 13


def test_a_characters_macro_is_theirs_alone_and_comes_first(shell):
    assert shell.json("roll slash", "ada")["target"] == 60
    assert "No skill" in refusal(shell, "roll odo slash")
    shell("macro Fireball = 1d4", member="ada")
    assert shell.json("roll fireball", "ada")["expression"] == "1d4"
    assert shell.json("roll fireball", "bo")["expression"] == "2d6[fire]"


def test_a_macro_in_a_macro_is_written_out_so_none_can_loop(shell):
    shell("macro mara slash = slash -5", "macro mara lunge = slash +1", "macro mara slash --remove")
    assert shell.json("roll mara lunge")["target"] == 56


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("oops = undo", "No skill"),
        ("loop = loop", "No skill"),
        ("sword = 1d6", "already means"),
        ("d20 = 1d6", "already means"),
        ("party = 1d6", "already means"),
        ("7up = 1d6", "begins with a letter"),
        ("big = sword +1000", "at most 999"),
        ("big = 1d6" + "+1" * 100, "limit is 200"),
        ("burn = 1d6 fire", "no note"),
        ("burn =", "Give one word"),
        ("ambush = zealot stealth", "not who makes it"),
        ("zealot = 1d6", "Zealot is hidden"),
        ("smite = 1d6[the zealot]", "Zealot is hidden"),
    ],
)
def test_refusals(shell, words, cause):
    assert cause in refusal(shell, f"macro {words}")


def test_an_npcs_macros_and_own_skills_stay_hidden(shell):
    shell('learn zealot "Language: The Worm"', "macro zealot smite = language: the worm")
    assert "Worm" not in all_seen_by(shell, "ada")
    assert "No skill" in refusal(shell, "roll smite", "ada")


def test_players_change_only_their_own(shell):
    assert "not your character" in refusal(shell, "macro mara slash --remove", "bo")
    assert "No macro" in refusal(shell, "macro fireball --remove", "bo")
    assert refusal(shell, "macro zap = 1d6", "sam")


def test_again_repeats_ones_own_last_roll_with_todays_conditions(shell):
    assert "no recent roll" in refusal(shell, "again", "ada")
    shell("roll slash --dice 5", member="ada")
    shell("roll 2d6", "condition mara Wounded -5")
    entry = shell.json("again +1", "ada")
    assert (entry["skill"], entry["target"], entry["typed"]) == ("Sword", 56, False)
    assert shell.json("again +1")["expression"] == "2d6+1"
    assert shell.json("again mara")["target"] == 56
    assert "not your character" in refusal(shell, "again mara", "bo")


def test_again_keeps_a_stats_multiplier(shell):
    first = shell.json("roll mara dex x3")
    assert shell.json("again")["target"] == first["target"]


def test_a_hidden_roll_is_repeated_hidden(shell):
    shell("roll zealot dodge --secret", "again")
    assert "Zealot" not in all_seen_by(shell, "ada")
    shell("roll sword --blind", member="ada")
    assert shell.json("again", "ada")["dice"] == []


def test_again_does_not_guess_at_one_of_a_group(shell):
    shell("roll party dodge")
    assert "say who" in refusal(shell, "again")
