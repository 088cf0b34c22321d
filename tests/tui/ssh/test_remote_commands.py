"""`ssh host COMMAND`."""

import asyncio
import json
import sys
from contextlib import contextmanager

import pytest

from domain.actions.talk import Note
from storage.store import Store
from tests.hosting import until
from tui.commands.dispatch import all_commands
from tui.session import Session
from tui.ssh.limits import Rate


@pytest.mark.parametrize(
    "words",
    [
        'sword -10 -m "in the dark"',
        "sword -10 -m in the dark",
        "sword -m in the dark -10",
        "-m 'in the dark' mara sword -10",
    ],
)
async def test_a_roll_is_for_the_players_own_character_with_its_whole_note(venue, words):
    done = await venue.run("ada", f"roll {words} --dice 15 --json")
    record = json.loads(done.stdout)
    assert (record["character"], record["target"], record["by"]) == ("Mara", 61, "ada")
    assert (record["note"], record["typed"]) == ("in the dark", True)
    assert (done.exit_status, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("member", "command", "why"),
    [
        ("ada", "roll odo awareness", "not your character"),
        ("ada", "set mara STR=18", "Only the GM"),
        ("ada", "award mara 5", "Only the GM"),
        ("sam", "roll 1d6", "spectator"),
        ("gil", "-c other party", "one campaign"),
        ("gil", "party --campaign other", "no --campaign here"),
        ("gil", "use other", "host's own terminal"),
        ("gil", "host", "host's own terminal"),
        ("gil", "say " + "x" * 40_000, "the limit is 30,000"),
        ("gil", None, "ssh -t"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_refusal_is_one_line_on_stderr_and_exit_2(venue, member, command, why):
    before = venue.store.state
    done = await venue.run(member, command)
    assert (done.exit_status, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert why in done.stderr
    assert venue.store.state is before


async def test_trouble_with_files_is_exit_1_and_names_no_path(venue):
    (venue.store.folder / "campaign.json").write_bytes(b"{")
    done = await venue.run("ada", "roll 1d6")
    assert (done.exit_status, "Tell the GM" in done.stderr) == (1, True)
    assert "campaign.json" not in done.stderr
    assert any("campaign.json is damaged" in each for each in venue.news)


async def test_colour_only_with_a_terminal(venue):
    plain = (await venue.run("ada", "sheet")).stdout
    coloured = (await venue.run("ada", "sheet", term_type="xterm")).stdout
    declined = (await venue.run("ada", "sheet", term_type="xterm", env={"NO_COLOR": "1"})).stdout
    assert "\x1b" not in plain
    assert "\x1b[" in coloured
    assert declined == plain.replace("\n", "\r\n")


async def test_a_script_is_all_or_nothing(venue):
    before = venue.store.state.log.last
    assert (await venue.run("ada", "run -", input="say one\nroll odo 1d6\n")).exit_status == 2
    assert "at most 1,000,000" in (await venue.run("ada", "run -", input="#" * 1_000_001)).stderr
    assert (await venue.run("ada", "run -", input="say one\nsay two\n")).exit_status == 0
    assert venue.store.state.log.last == before + 2


async def test_a_remote_gm_imports_and_exports_through_the_connection(venue):
    assert (await venue.run("gil", "import -", input="name,STR\nPip,14\n")).exit_status == 0
    assert "STR = 14" in (await venue.run("gil", "export character pip")).stdout


async def test_a_script_that_is_cut_off_or_never_ends_is_not_run(open_venue):
    venue = await open_venue(patience_seconds=0.3)
    before, cut, slow = venue.store.state, await venue.connect("ada"), await venue.connect("ada")
    scripts = [await each.create_process("run -") for each in (cut, slow)]
    for script in scripts:
        script.stdin.write("say half of it\n")
    await cut.run("party")
    cut.close()
    assert "did not end" in (await scripts[1].wait(timeout=30)).stderr
    await until(lambda: not venue.host._visits)
    assert venue.store.state is before


async def test_a_long_reply_comes_whole_but_a_stalled_reader_is_dropped(open_venue):
    venue = await open_venue(patience_seconds=0.3)
    with venue.store.transaction() as transaction:
        for _ in range(1200):
            transaction.apply(Note("x" * 200))
    lines = (await venue.run("gil", "log --all --json")).stdout.splitlines()
    assert [json.loads(each)["id"] for each in lines] == [*range(1, venue.store.state.log.last + 1)]
    stalled = await (await venue.connect("gil")).create_process("log --all --json", window=4096)
    await until(lambda: not venue.host._visits)
    assert len((await stalled.wait(timeout=30)).stdout.splitlines()) < len(lines)


async def test_no_roll_is_lost_between_members_and_the_hosts_shell(venue):
    shell, before = Session.on(Store(venue.store.folder)), venue.store.state.log.last
    remote = [venue.run(name, "roll 1d6") for name in ("ada", "ben", "gil") for _ in range(5)]
    local = asyncio.to_thread(lambda: [shell.do(Note("local")) for _ in range(5)])
    await asyncio.gather(*remote, local)
    assert Store(venue.store.folder).state.log.last == before + 20


async def test_the_rate_of_commands_is_limited_for_each_member(open_venue):
    venue = await open_venue(commands=Rate(2, 0.001))
    results = [await venue.run("ada", "roll 1d6") for _ in range(3)]
    assert [each.exit_status for each in results] == [0, 0, 2]
    assert "Too many commands" in results[-1].stderr
    assert (await venue.run("ben", "roll 1d6")).exit_status == 0
    ada = await venue.join("ada")
    ada.type(":1d6\r")
    await ada.sees("Too many commands")


async def test_a_fault_in_a_command_shows_the_member_nothing(venue, monkeypatch, home):
    def broken(request):
        raise KeyError("phylactery")

    monkeypatch.setattr("tui.commands.looking.party", broken)
    done = await venue.run("ada", "party")
    assert (done.exit_status, done.stdout) == (1, "")
    assert done.stderr.startswith("rollbook: Something went wrong on the host")
    assert "phylactery" not in done.stderr
    assert "KeyError: 'phylactery'" in (home / "host/last-fault.txt").read_text(encoding="utf-8")


_watches = []
sys.addaudithook(lambda event, details: _watches and _watches[-1](event, details))


@contextmanager
def paths_touched():
    """Whatever this process opens, lists, makes or moves."""
    touched = []
    _watches.append(
        lambda event, details: (
            event.startswith(("open", "os.", "shutil.", "glob.")) and touched.append(repr(details))
        )
    )
    try:
        yield touched
    finally:
        _watches.pop()


async def test_no_remote_command_touches_a_path_on_the_host(open_venue, frost, tmp_path):
    venue = await open_venue(commands=Rate(10_000, 1))
    gil, bait = await venue.connect("gil"), tmp_path / "bait"
    bait.mkdir()
    (bait / "old.csv").write_text("name\nHemlock\n", encoding="utf-8")
    frost("night start", "roll 1d6")
    lines = [
        f"{command.name} {words}"
        for command in all_commands(frost.session()).values()
        for path in (f'"{bait / "old.csv"}"', f'"{bait / "new.json"}"')
        for lead in ("", "mara", "party", "log")
        for flag in ("", *(each.name for each in command.flags if each.takes in ("FILE", "PATH")))
        if flag or not lead or any(word in command.usage for word in ("FILE", "PATH", "FOLDER"))
        for words in [f"{lead} {flag} {path}"]
    ]
    with paths_touched() as touched:
        for line in lines:
            done = await gil.run(line, stdin=asyncio.subprocess.DEVNULL)
            assert done.exit_status in (0, 2), (line, done.stderr)
            assert str(venue.store.folder) not in done.stdout + done.stderr, line
        assert (await gil.run("run -", input=f"run {bait / 'old.csv'}")).exit_status == 2
    assert [each for each in touched if "bait" in each] == []
    assert [each.name for each in bait.iterdir()] == ["old.csv"]
    with paths_touched() as touched:
        frost(f'recap --out "{bait / "new.md"}"')
    assert any("bait" in each for each in touched), "the watch should see a local command"
