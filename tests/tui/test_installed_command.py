"""The `rollbook` executable itself: its exit codes, its streams, and a real pseudo-terminal."""

import json
import os
import subprocess
import sys

import platformdirs
import pytest

from storage import library
from tests.terminal import ROLLBOOK, Terminal

on_unix = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


def rollbook(*words, **options):
    return subprocess.run([ROLLBOOK, *words], capture_output=True, encoding="utf-8", **options)


def test_dice_roll_with_no_campaign_and_make_none(home):
    done = rollbook("roll", "2d6+3", "--dice", "3,4")
    assert (done.returncode, done.stderr) == (0, "")
    assert "= 10" in done.stdout and "Not logged" in done.stdout and not home.exists()


def test_exit_codes_and_one_line_errors(frost):
    assert rollbook("roll", "mara", "sword", "--dice", "99").returncode == 0
    refused = rollbook("roll", "mara", "swrd")
    (frost.store.folder / "campaign.json").write_bytes(b"")
    broken = rollbook("party")
    assert (refused.returncode, broken.returncode) == (2, 1)
    for done in (refused, broken):
        assert done.stdout == "" and len(done.stderr.splitlines()) == 1


def test_only_the_shells_help_has_the_prefix_and_the_campaign_flag(frost):
    frost.seat("ben", "player", "Odo")
    for words in ("help odds", "odds --help", "help"):
        in_shell, remote = rollbook(*words.split()).stdout, frost(words, member="ben")
        assert "usage: rollbook " in in_shell and "NAME|PATH" in in_shell
        assert "rollbook" not in remote and "NAME|PATH" not in remote
    assert "Make a campaign" in rollbook("--help").stdout
    assert "Make a campaign" not in frost("help")


def test_the_campaign_is_the_flag_then_the_variable_then_the_folder_then_the_last(tmp_path):
    for name in ("flag", "variable", str(tmp_path / "folder"), "last"):
        assert rollbook("new", name, "--system", "tiers").returncode == 0

    def chosen(*words, **options):
        return json.loads(rollbook("party", "--json", *words, **options).stdout)["campaign"]

    there = {"cwd": tmp_path / "folder"}
    named = {"env": os.environ | {"ROLLBOOK_CAMPAIGN": "variable"}, **there}
    found = [chosen("-c", "FLAG", **named), chosen(**named), chosen(**there), chosen()]
    assert found == ["flag", "variable", "folder", "last"]
    assert rollbook("-c", "missing", "roll", "d6").returncode == 2


def test_the_data_folder_is_the_platforms_own(monkeypatch):
    monkeypatch.delenv("ROLLBOOK_HOME")
    assert library.home() == platformdirs.user_data_path("rollbook", appauthor=False)


def test_a_roll_loads_nothing_heavy(frost):
    timed = [sys.executable, "-X", "importtime", "-c", "from tui.shell import main; main()"]
    done = subprocess.run([*timed, "roll", "mara", "sword"], capture_output=True, encoding="utf-8")
    loaded = {each.split("|")[-1].strip() for each in done.stderr.splitlines()}
    assert "tinydb.table" in loaded and not loaded & {"textual", "asyncssh", "rich", "asyncio"}


def test_what_start_up_defers_still_works_when_it_is_used():
    uses = (
        "from tui.startup import load_libraries; load_libraries(); import msgspec, pathlib, random;"
        "print(pathlib.Path('a b').absolute().as_uri()[-5:], random.choices('ab', [0, 1])[0],"
        " msgspec.json.schema(int)['type'], msgspec.toml.decode('a = 1'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", uses], encoding="utf-8")
    assert printed.strip() == "a%20b b integer {'a': 1}"


@on_unix
def test_colour_only_on_a_terminal_and_not_under_no_color(frost):
    def printed(**environment):
        with Terminal(ROLLBOOK, "roll", "mara", "sword", **environment) as terminal:
            assert terminal.exit_code() == 0
            return terminal.received

    assert b"\x1b[" in printed()
    assert b"\x1b[" not in printed(NO_COLOR="1")
    assert "\x1b[" not in rollbook("roll", "mara", "sword").stdout


@on_unix
def test_a_crash_shows_the_table_no_secrets(frost):
    broken = (
        "from tui.screens.party import PartyPage; from tui.shell import main\n"
        "def fail(self): npc = self.desk.view.characters[-1]; raise ZeroDivisionError\n"
        "PartyPage.action_add = fail; main()"
    )
    with Terminal(sys.executable, "-c", broken) as terminal:
        terminal.wait_for("Wraith")
        terminal.send("a")
        assert terminal.exit_code() == 1
        assert b"ZeroDivisionError" in terminal.received and b"phylactery" not in terminal.received


@on_unix
def test_a_first_evening_from_the_welcome_to_a_roll_from_another_terminal():
    with Terminal(ROLLBOOK) as terminal:
        terminal.wait_for("New campaign")
        terminal.send("\rFrost\r")
        terminal.wait_for("Press a to make the first character")
        terminal.send("aMara\r2\r")
        terminal.wait_for("vs 30")  # Unarmed opens at 3 × SB 10
        assert rollbook("roll", "mara", "dodge", "--dice", "5", "-m", "afar").returncode == 0
        terminal.wait_for("afar")
        terminal.send("q")
        assert terminal.exit_code() == 0
        assert terminal.received.rfind(b"\x1b[?1049l") > terminal.received.rfind(b"\x1b[?1049h")
