"""Forms and keys say what they need, in the words on the screen."""

import pytest

from domain.fields import Field
from tests.pilot import playing
from tests.shell import Shell
from tui.render.fields import with_labels

FIELDS = (Field("ml", "Mastery"), Field("port", "Port"), Field("free", "At no cost"))


@pytest.mark.parametrize(
    ("refusal", "reworded"),
    [
        ('ml is a number, not "--port".', 'Mastery is a number, not "--port".'),
        ("Give ml=… or rank=… to set.", "Give “Mastery” or rank=… to set."),
        ("Add free=yes to take it.", "Add “At no cost” to take it."),
        ("Choose another with --port, or --portal.", "Choose another with “Port”, or --portal."),
    ],
)
def test_a_refusal_in_a_form_names_labels_rather_than_keys(refusal, reworded):
    assert with_labels(refusal, FIELDS) == reworded


async def test_enter_goes_to_what_is_still_to_fill_in(frost):
    async with playing(frost) as gm:
        await gm.press("h", *"HP", "enter")
        assert "Fill in “Starts at”." in gm.screen
        await gm.press(*"7/9", "enter")
    assert frost.records("log")[-1]["text"] == "HP 7/9"


async def test_a_note_says_how_to_save_as_enter_begins_a_line(frost):
    frost.seat("ben", "player", "Odo")
    async with playing(frost, "ben") as ben:
        await ben.press("E", "a", "enter", "b")
        assert "ctrl+s save" in ben.screen
        await ben.press("ctrl+s")
    assert frost.json("sheet Odo")["notes"] == "a\nb"


async def test_a_paper_sheets_ml_is_the_first_thing_typed(frost):
    async with playing(frost) as gm:
        await gm.press("2", "a", *"axe", "enter", *"6x")
        assert "ML is a whole number" in gm.screen
        await gm.press("backspace", "4", "enter")
    assert frost.json("odds mara axe")["target"] == 64


async def test_the_other_side_rolls_the_same_skill_unless_given_one(frost):
    async with playing(frost) as gm:
        await gm.press("V", "enter", *"dodge", "enter", *"odo", "enter")
    rolls = frost.records("log --kind roll")
    assert [(each["character"], each["skill"]) for each in rolls] == [
        ("Mara", "Dodge"),
        ("Odo", "Dodge"),
    ]


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        (["minus"], "New tracker · Mara"),
        (["s"], "Only an NPC can be hidden"),
        (["2", "end", "x"], "That is a stat, not a skill."),
        (["2", "d"], "Type the faces that came up"),
        (["2", "s", "enter"], "every roll: secret"),
        (["v"], "Press v to go back."),
    ],
)
async def test_a_key_says_what_it_is_waiting_for(frost, keys, answer):
    async with playing(frost) as gm:
        await gm.press(*keys)
        await gm.sees(answer)


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        (["1", "a"], "Only the GM makes characters"),
        (["1", "up", "e"], "Mara is not your character."),
        (["left", "a"], "Mara is not your character."),
        (["left", "h"], "Mara is not your character."),
        (["V"], "Only the GM can roll an opposed"),
    ],
)
async def test_a_player_is_refused_before_filling_in_a_form(frost, keys, answer):
    frost.seat("ben", "player", "Odo")
    async with playing(frost, "ben") as ben:
        await ben.press(*keys)
        await ben.sees(answer)
        assert "esc close" not in ben.screen


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_message_never_covers_the_latest_entries(frost, size):
    async with playing(frost, size=size) as gm:
        before = gm.screen.splitlines()
        await gm.press("y")
        await gm.sees("No roll is being asked of you.")
        assert gm.screen.splitlines()[-5:] == before[-5:]


async def test_a_long_refusal_goes_when_its_command_does(frost):
    async with playing(frost) as gm:
        await gm.command("mara xyzzy")
        await gm.sees("No skill is called")
        await gm.press("escape")
        assert "No skill is called" not in gm.screen


async def test_an_npcs_sheet_is_exported_as_the_gm_sees_it(frost, tmp_path):
    path = tmp_path / "wraith.html"
    async with playing(frost) as gm:
        await gm.press("end", "p", *"export a sheet", "enter", "enter", *str(path), "enter")
        await gm.sees("Wrote")
    assert "phylactery" in path.read_text(encoding="utf-8")


async def test_a_sheet_of_stats_alone_says_how_to_learn():
    steps = Shell("tiers")
    steps("add Kit")
    async with playing(steps) as gm:
        await gm.press("2")
        assert "No skills yet. Press a" in gm.screen


async def test_learning_is_not_offered_where_the_skills_are_fixed():
    pulp = Shell("turbopulp")
    pulp("add Rex")
    async with playing(pulp) as gm:
        await gm.press("2")
        assert "a learn" not in gm.screen
        await gm.press("question_mark")
        assert "Roll the skill" in gm.screen and "Learn a skill" not in gm.screen
