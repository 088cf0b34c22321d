import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.errors import Refused
from storage.store import Store
from tests.shell import Shell
from tui.commands.endings import completions
from tui.commands.preview import preview
from tui.commands.table import COMMANDS
from tui.commands.words import quoted, split_line


def skills(shell, name):
    return {each["name"]: each["value"] for each in shell.json(f"sheet {name}")["skills"]}


@pytest.mark.parametrize(
    "words",
    ["recoil longarm -10", "RCL -10", "recoil long-10", "rcl - 10", "rcl −10", "rcl +5 -15"],
)
def test_a_roll_is_read_however_it_is_spaced(frost, words):
    rolled = frost.json(f"roll mara {words} --dice 26")
    assert (rolled["skill"], rolled["target"], rolled["success"]) == ("Recoil Longarm", 26, True)


@pytest.mark.parametrize(
    ("words", "character", "total", "note"),
    [
        ("-1d4 --dice 3", None, -3, ""),
        ("2d6 - 1 --dice 3,4", None, 6, ""),
        ("mara 1d20+6 dex save --dice 9", "Mara", 15, "dex save"),
        ("d% --dice=00 -m 'well then'", None, 100, "well then"),
        ("4dF --dice -1,0,1,1", None, 1, ""),
        ("2d6 --dice 6 5", None, 11, ""),
        ("3d6 --dice 6, 5, 1 -m high", None, 12, "high"),
        ("2d6 --dice 6 5 # fire", None, 11, "fire"),
        ("--dice 4 3 + 1d6", None, 7, ""),
    ],
)
def test_dice_are_told_from_flags_and_names(frost, words, character, total, note):
    rolled = frost.json(f"roll {words}")
    assert (rolled["character"], rolled["total"], rolled["note"]) == (character, total, note)


def test_a_longer_name_is_not_taken_for_a_shorter_one(frost):
    frost("add Guard", "copy Guard x2", 'add "Mara Voss" DEX=16')
    assert frost.json("roll guard 2 dodge")["character"] == "Guard 2"
    assert frost.json("roll guard 2d6")["character"] == "Guard"
    assert frost.json("odds mara dex x5")["target"] == 50
    assert frost.json("odds voss dex x5")["target"] == 80


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll mara sword --dice 101", "not a face of a d100"),
        ("roll mara sword --dice 1,2", "Too many faces"),
        ("roll mara sword --secret --blind", "not both"),
        ("roll mara sword --dce 5", "There is no --dce"),
        ("roll mara sword +1000", "at most 999"),
        ("roll mara dex", "one multiple"),
        ("roll 1001d6", "1,000"),
        ("roll d6 -m " + "x" * 10_001, "limit is 10,000"),
        ("odds 1000d1000kh500", "too large"),
        ("add Mara", "already a character called Mara"),
        ("add Zed STRR=4", "Did you mean STR"),
        ("add party", "means something in commands"),
        ("learn Mara Biology", "needs a subject"),
        ("train Mara Sword", "no development rolls"),
        ("award Mara", "Give amount"),
        ("set Mara", "KEY=VALUE"),
        ("undo 99", "no entry #99"),
        ("undo 1", "Undo #3 first"),
        ("rol mara sword", "Did you mean roll"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(frost, line, cause):
    before = (frost.store.folder / "campaign.json").read_bytes()
    with pytest.raises(Refused, match=cause):
        frost(line)
    assert (frost.store.folder / "campaign.json").read_bytes() == before


def test_undo_goes_back_action_by_action_and_strikes_entries_through(frost):
    frost("set Mara Sword ml=80", "say well now", "roll mara sword", "undo", "undo")
    assert skills(frost, "Mara")["Sword"] == 71
    undone = [each["id"] for each in frost.records("log") if each["undone"]]
    assert undone == [6, 8]


def test_an_entry_keeps_the_target_of_its_moment(frost):
    frost("roll mara recoil longarm --dice 36", "set Mara DEX=1 name=Mira")
    entry = frost.records("log --kind roll")[0]
    assert (entry["character"], entry["target"], entry["success"]) == ("Mara", 36, True)


def test_undoing_a_first_gain_leaves_a_later_one_standing():
    shell = Shell("spheres", "pips")
    shell("options pips-needed=1", "add Mara", *["roll mara dodge --dice 1"] * 2, "undo 3")
    shell("set Mara AGL=20")
    assert skills(shell, "Mara")["Dodge"] == 41


def test_a_deleted_character_comes_back_whole_beside_a_namesake(frost):
    frost("delete Mara", "add Mara", "recover Mara")
    assert skills(frost, "Mara 1")["Sword"] == 71 and "Sword" not in skills(frost, "Mara")


def test_run_is_all_or_nothing(frost, tmp_path):
    script = tmp_path / "party.txt"
    script.write_text("# the twins\nrollbook add Ann  # first\n\nadd Ann\n", encoding="utf-8")
    with pytest.raises(Refused, match=r"Line 4: .*already.* Nothing was saved"):
        frost(f"run {quoted(str(script))}")
    assert Store(frost.store.folder).state.log.last == frost.store.state.log.last == 5


def test_a_catalog_change_logs_every_value_that_it_moves(frost):
    printed = frost("catalog skill Recoil Longarm stats=TCH,TCH,TCH")
    assert "Recoil Longarm 36 → 45" in printed
    with pytest.raises(Refused, match="Mara needs Sword"):
        frost("catalog skill Sword --remove")


def test_a_player_may_take_a_name_without_learning_of_a_hidden_npc(frost):
    frost("options own-characters=yes")
    frost.seat("ben")
    assert "NPC" not in frost("add Wraith", member="ben")
    assert frost.json("sheet Wraith NPC")["gm_notes"] == "phylactery"
    assert frost.json("roll dodge", member="ben")["character"] == "Wraith"


def test_growth_from_a_hidden_roll_waits_for_its_reveal():
    shell = Shell("spheres", "pips")
    shell("options pips-needed=1", "add Mara", "roll mara dodge --dice 1 --blind")
    assert skills(shell, "Mara")["Dodge"] == 40
    shell("reveal")
    assert skills(shell, "Mara")["Dodge"] == 41


@given(
    st.lists(
        st.text(
            st.characters(exclude_characters="'", exclude_categories=["C", "Z"]) | st.just(" "),
            min_size=1,
        )
    )
)
def test_quoted_words_split_back_to_themselves(words):
    assert split_line(" ".join(map(quoted, words))) == words


_WORDS = [
    *("mara", "odo", "wraith", "party", "sword", "dex", "skill", "stat", "vs", "end", "start"),
    *("x5", "half", "-10", "+1", "3", "0", "#2", "2d6", "d%", "1/0", ":", "a:b", "=", '"', "李"),
    *("ml=7", "level=2", "dp=4", "STR=", "stats=DEX", "name=", "cost=1/N", "SIM=a 1/0", "--json"),
    *("--dice", "--all", "--blind", "--remove", "-m", "-n", "--", "--skill", "--night", "--roll"),
]


@pytest.mark.parametrize("system", ["spheres", "prism", "tiers", "turbopulp"])
def test_any_words_give_a_reply_or_a_clean_refusal(system, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell = Shell(system)
    shell("add Mara --roll", "add Odo", "add Wraith --npc")
    shell.seat("ben", "player", "Odo")
    verbs = [each.verb for each in shell.store.state.campaign.rules.procedures()]
    names = [name for name, each in COMMANDS.items() if each.where == "anywhere"]
    reads_files = ("run", "import", "invite")

    @settings(max_examples=settings().max_examples * 5, suppress_health_check=list(HealthCheck))
    @given(
        st.sampled_from([name for name in (*names, *verbs) if name not in reads_files]),
        st.lists(st.sampled_from(_WORDS) | st.text("ab1 -=:\x1b", max_size=5), max_size=5),
        st.sampled_from(["", "ben"]),
    )
    def check(name, words, member):
        text = " ".join([name, *words])
        with contextlib.suppress(Refused):
            preview(shell.session(member), text)
            completions(shell.session(member), text)
            assert "\x1b" not in shell(text, member=member)

    check()
    assert shell.json("verify")["ok"]


def test_an_undo_is_named_for_the_action_and_not_for_what_it_first_closed(frost):
    frost("night start", "call party dodge", "call party awareness")
    assert "calls on Mara and Odo for Awareness" in frost("undo")
    frost("night end")
    assert "Game night 1 ends." in frost("undo")


def test_a_target_is_shown_as_a_true_sum(frost):
    frost("condition mara Wounded -20")
    assert "target 56 = 71 − 20 (Wounded) + 5 (modifier)" in frost("roll mara sword +5")
