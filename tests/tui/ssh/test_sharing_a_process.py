"""What goes wrong when Textual apps, which expect a process each, share one."""

import asyncio
import gc
import re
import sys
import threading
import weakref
from pathlib import Path

import pytest
from textual.widgets import Input, TextArea

from domain.errors import Refused
from storage.store import locked
from tests.hosting import open_screen, until
from tui.internals.hosting import HAND_BACK, TAKE_OVER, InputParser
from tui.screens.sheet import SheetPage
from tui.ssh.colours import in_256_colours


async def test_overlapping_apps_leave_stdout_and_stderr_alone(venue):
    streams = sys.stdout, sys.stderr
    players = [await venue.join("ada"), await venue.join("ben")]
    assert (sys.stdout, sys.stderr) == streams
    for player in players:
        player.type("q")
        await player.ended()
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.parametrize("where", ["drawing", "a key", "a flow", "starting"])
async def test_a_crash_shows_no_traceback_and_the_others_play_on(
    venue, monkeypatch, home, capfd, where
):
    def broken(*arguments):
        secret = "phyl" + "actery"
        raise LookupError(len(secret))

    async def broken_flow(desk):
        broken()

    sam = await venue.join("sam")
    if where == "starting":
        monkeypatch.setattr(SheetPage, "redraw", broken)
        ada = await open_screen(await venue.connect("ada"))
    else:
        ada = await venue.join("ada")
        table = venue.app_of("ada").table
        monkeypatch.setattr("tui.flows.help.show_help", broken_flow)
        monkeypatch.setattr(table, "action_talk", broken)
        monkeypatch.setattr(table._latest, "render_lines", broken) if where == "drawing" else None
        ada.type({"drawing": ":1d6\r", "a key": "'", "a flow": "?"}[where])
    assert await ada.ended() == 1
    assert f"{HAND_BACK}rollbook: Something went wrong" in ada.received.decode()
    assert not re.search(b"Traceback|LookupError|phylactery|\\.py", ada.received)
    recorded = (home / "host/last-fault.txt").read_text(encoding="utf-8")
    assert "in broken" in recorded
    assert "phylactery" not in recorded
    assert capfd.readouterr() == ("", "")
    sam.type("'still here\r")
    await sam.sees("“still here”")
    assert venue.host.hub.present == ["sam"]


@pytest.mark.parametrize("politely", [True, False])
async def test_an_app_is_freed_once_its_member_has_gone(venue, politely):
    ada, ben = await venue.join("ada"), await venue.join("ben")
    ada.type("\x1b[B\x1b[97u\x1b[27u:1d1+41\r")
    await ada.sees("= 42")
    app = weakref.ref(venue.app_of("ada"))
    ada.type("q") if politely else ada.connection.abort()
    await until(lambda: venue.host.online == ["ben"])
    ben.type("'gone?\r")  # an app holds on to the last message it had, and so to its sender
    await ben.sees("“gone?”")
    await until(lambda: gc.collect() is not None and app() is None)


async def test_colour_follows_each_terminal_and_not_the_host_or_the_first(venue, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    grey = await venue.join("sam", env={"NO_COLOR": "1"})
    usual = await venue.join("ada")
    full = await venue.join("ben", env={"COLORTERM": "truecolor"})
    assert b"48;2;21;22;29" in full.received  # the theme's #15161d
    assert b"48;5;234" in usual.received  # #1c1c1c
    assert not re.search(b"[34]8;2;", usual.received)
    inks = {cell.fg for row in grey.screen.buffer.values() for cell in row.values()} - {"default"}
    assert inks
    assert all(ink[:2] == ink[2:4] == ink[4:] for ink in inks)


async def test_a_windows_host_keeps_to_256_colours_though_its_frames_come_in_pieces(
    venue, monkeypatch
):
    ada = await venue.join("ada", size=(200, 60))
    monkeypatch.setattr("textual.app.WINDOWS", True)
    ada.type("1")
    await ada.sees("enter sheet")
    assert not re.search(b"[34]8;2;", ada.received)


def test_only_colour_codes_are_rewritten():
    text = "\x1b[1;38;2;255;0;0;48;2;21;22;29m[38;2;1;2;3m\x1b[38;2H"
    assert in_256_colours(text) == "\x1b[1;38;5;196;48;5;234m[38;2;1;2;3m\x1b[38;2H"


async def test_nothing_reaches_the_hosts_disk_or_browser(venue, monkeypatch, tmp_path):
    opened, downloads = [], tmp_path / "downloads"
    downloads.mkdir()
    monkeypatch.setattr("webbrowser.open", opened.append)
    gil, app = await venue.join("gil"), venue.app_of("gil")
    threads = set(threading.enumerate())
    app.open_url("https://example.invalid")
    with app._context():
        app.action_screenshot(path=str(downloads))
    with pytest.raises(Refused):
        app.save_screenshot(path=str(downloads))
    assert set(threading.enumerate()) <= threads
    gil.type("\x10screenshot")
    await gil.sees("Nothing matches")
    assert (opened, list(downloads.iterdir())) == ([], [])


async def test_escape_codes_in_shared_text_reach_no_terminal(venue):
    ada, sam = await venue.join("ada"), await venue.join("sam")
    await venue.run("ben", "say one\x1b]0;title\x07\x9b31m")
    await venue.run("ben", 'roll 1d6 -m "two\x1b]0;title\x07"')
    ada.type("'\x1b[200~three\x1b]0;title\x07\x1b[201~\r")
    await sam.sees("three")
    await ada.sees("three")
    logged = (await venue.run("sam", "log", term_type="xterm")).stdout
    for received in (ada.received.decode(), sam.received.decode(), logged):
        assert "one]0;title" in received
        assert not re.search("\x1b]0|title\x07|\x9b", received)


async def test_stopping_hands_back_every_terminal(venue):
    players = [await venue.join("ada"), await venue.join("sam")]
    await venue.host.stop()
    for player in players:
        await player.ended()
        before, _, after = player.received.decode().partition(HAND_BACK)
        assert before.startswith(TAKE_OVER)
        assert after == "rollbook: The GM has stopped hosting. Everything is saved.\r\n"


def test_every_mode_that_is_set_is_reset():
    def modes(codes):
        return dict(re.findall(r"\[\?(\d+)([hl])", codes))

    opposite = {"h": "l", "l": "h"}
    assert modes(HAND_BACK) == {mode: opposite[to] for mode, to in modes(TAKE_OVER).items()}


async def test_an_idle_screen_is_sent_nothing(venue):
    gil = await venue.join("gil")
    gil.type("e")
    await gil.sees("Edit Mara")
    boxes = [box for screen in venue.app_of("gil").screen_stack for box in screen.query("*")]
    boxes = [box for box in boxes if isinstance(box, Input | TextArea)]
    assert boxes
    assert not any(box.cursor_blink for box in boxes)
    for _ in range(10):
        sent = len(gil.received)
        await asyncio.sleep(0.6)  # a cursor blinks every half second
        if len(gil.received) == sent:
            break
    assert len(gil.received) == sent


async def test_a_lone_escape_arrives_and_half_a_letter_is_not_the_end(venue):
    ada = await venue.join("ada")
    ada.type("?")
    await ada.sees("Everywhere")
    ada.type("\x1b")
    await ada.loses_sight_of("Everywhere")
    for piece in (b"'caf", b"\xc3", b"\xa9\r"):
        ada.type(piece)
        await ada.connection.run("party")
    await ada.sees("“café”")
    parser = InputParser()
    assert [event.key for text in ("", "a") for event in parser.feed(text)] == ["a"]


@pytest.mark.parametrize(
    ("claimed", "used"), [((0, 0), (80, 24)), ((1, 1), (20, 6)), ((2**31, 500), (400, 120))]
)
async def test_sizes_are_clamped(venue, claimed, used):
    ada = await open_screen(await venue.connect("ada"), claimed=claimed)
    await until(lambda: b"Press" in ada.received)
    app = venue.app_of("ada")
    assert app.size == used
    ada.process.change_terminal_size(90, 30)
    await until(lambda: app.size == (90, 30))
    ada.process.change_terminal_size(*claimed)
    await until(lambda: app.size == used)


async def test_a_held_lock_freezes_no_one_and_a_roll_outlives_its_roller(venue):
    ada, sam = await venue.join("ada"), await venue.join("sam")
    with locked(venue.store.folder):
        ada.type(":1d1+41\r")
        await until(venue.app_of("ada").desk._turn.locked)
        ada.connection.abort()
        await until(lambda: venue.host.online == ["sam"])
        sam.type("?")
        await sam.sees("Everywhere")
        sam.type("q")
        assert "Mara" in (await venue.run("ben", "party")).stdout
    await sam.sees("= 42")


def test_textuals_private_modules_are_used_in_one_place():
    folder = Path(sys.modules["tui"].__file__).parent
    users = [
        path.parent.name
        for path in folder.rglob("*.py")
        if re.search(r"textual\._|app\._", path.read_text(encoding="utf-8"))
    ]
    assert set(users) == {"internals"}
