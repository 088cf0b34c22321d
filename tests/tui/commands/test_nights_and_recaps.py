import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from domain.actions.talk import Note
from tests.game_night import GOOD, ROLLS, every_system, refusal, seated
from tui.commands.words import quoted


@every_system
def test_a_night_from_start_to_recap(system):
    shell = seated(system)
    shell("note Before", "night start The Bridge", "note It fell", "note Oops", "undo")
    shell(f"roll mara {ROLLS[system]} --dice {GOOD[system]} -m leap")
    shell("award odo 30" if system == "prism" else "award odo 1")
    assert "Game night 1: The Bridge" in shell("night end")
    shell("note After")
    recap = shell.json("recap")
    assert [each["text"] for each in recap["notes"]] == ["It fell"]
    assert [each["note"] for each in recap["memorable"]] == ["leap"]
    assert [each["character"] for each in recap["awards"]] == ["Odo"]
    assert (recap["rolls"], recap["successes"], recap["ended"]) == (1, 1, True)
    assert "Odo" in recap["unspent"]


def test_nights_follow_one_another():
    shell = seated()
    assert "no game night yet" in refusal(shell, "recap")
    assert "No game night is going on" in refusal(shell, "night end")
    assert "Only the GM" in refusal(shell, "night start", "ada")
    shell("night start One")
    assert "still going on" in refusal(shell, "night start Two")
    assert "Only the GM" in refusal(shell, "night end", "ada")
    shell("night end", "night start Two")
    assert [shell.json(line)["title"] for line in ("recap 1", "recap")] == ["One", "Two"]
    assert "the latest is 2" in refusal(shell, "recap 3")


def test_hidden_growth_waits_for_the_nights_end():
    shell = seated("spheres", "pips")
    shell("set mara sword ml=5", "night start", *["roll mara sword --blind --dice 1"] * 12)
    assert shell.json("recap")["gains"] == []
    shell("night end")
    [gain] = shell.json("recap", "sam")["gains"]
    assert (gain["character"], gain["skill"]) == ("Mara Voss", "Sword")
    assert gain["value"] == shell.json("odds mara sword")["target"] > 5
    assert "Game night 1" in shell("undo")
    assert shell.json("odds mara sword")["target"] == 5


def test_a_call_ends_with_the_night_and_a_fight_does_not():
    shell = seated()
    shell("night start", "turns party zealot d10", "call party awareness", "answer mara --dice 1")
    before = shell("turns"), shell("call")
    assert "Odo did not roll" in shell("night end")
    assert shell.json("call") == {"call": None}
    assert shell("turns") == before[0]
    assert {each["night"] for each in shell.records("log")[-4:]} == {1}
    assert "Zealot" not in shell("log --all", member="ada")
    assert "Game night 1" in shell("undo")
    assert (shell("turns"), shell("call")) == before


def test_the_least_likely_rolls_are_remembered():
    shell = seated()
    shell("set mara sword ml=50", "night start", "roll mara sword --dice 21")
    shell(*["roll mara sword --dice 20"] * 9, "roll mara sword -45 --dice 1")
    faces = [each["dice"] for each in shell.json("recap")["memorable"]]
    assert faces == [[20]] * 7 + [[1]]


def test_markdown_is_the_players_unless_the_gm_asks():
    shell = seated()
    shell("night start", "note --gm The twist", "roll zealot dodge --secret -m lurks")
    shell("award zealot 2")
    for word in ("twist", "Zealot", "1 roll"):
        assert word not in shell("recap --markdown") + shell("recap", member="ada")
        assert word in shell("recap --markdown --gm")
    assert "Only the GM" in refusal(shell, "recap --markdown --gm", "ada")


@pytest.mark.parametrize(
    "text",
    ["<script>x</script>", "[a](b) ![c](d)", "# *a* _b_ `c` ~~d~~ #", "1. a", "- - -", "&amp; \\"],
)
def test_users_text_stays_text_in_markdown(text):
    shell = seated()
    shell(f'night start "{text}"', f'note "{text}"')
    markdown = shell("recap --markdown")
    tokens = MarkdownIt().enable("strikethrough").parse(markdown)
    texts = [[(bit.type, bit.content) for bit in each.children] for each in tokens if each.children]
    assert texts[0] == [("text", f"Game night 1: {text}")]
    assert texts[-1] == [("text", text)]


def test_no_mix_of_signs_becomes_markup():
    shell = seated()
    bits = [*"\\`*_[]()<>!&;#|~=+-.:/ 1a", "&lt;", "<b>", "](x)", "<1@a.b>"]

    @given(st.lists(st.sampled_from(bits), min_size=1, max_size=8).map("".join))
    def check(signs):
        text = " ".join(f"{signs} end".split())
        shell("night start", f"roll mara d6 --note={quoted(text)}")
        shell.session().do(Note(text))
        tokens = MarkdownIt().enable("strikethrough").parse(shell("night end", "recap --markdown"))
        note, roll = [each.children for each in tokens if each.children][-3::2]
        assert [(bit.type, bit.content) for bit in note] == [("text", text)]
        assert any(text in bit.content for bit in roll if bit.type == "text")

    check()


def test_a_remembered_roll_has_its_modifiers_and_says_what_was_unlikely():
    shell = seated()
    shell("set mara sword ml=50", "night start", "roll mara sword -40 --dice 1")
    recap = shell("recap --markdown")
    assert "Sword −40" in recap and "10% chance to succeed" in recap


def test_a_file_is_written_only_at_the_host_and_never_overwritten_unasked(tmp_path):
    shell, path = seated(), tmp_path / "night.md"
    shell.seat("cogm", "gm")
    shell("night start Été")
    assert "host's own terminal" in refusal(shell, f'recap --out "{path}"', "cogm")
    assert not path.exists()
    shell(f'recap --out "{path}"', "note Later")
    assert path.read_text(encoding="utf-8").startswith("# Game night 1: Été\n")
    assert "--force" in refusal(shell, f'recap --out "{path}"')
    shell(f'recap --out "{path}" --force')
    assert "Later" in path.read_text(encoding="utf-8")
