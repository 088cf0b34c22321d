"""The app over SSH, in good times and under strain."""

import asyncio
import errno

import pytest

from domain.actions.rolls import RollDice
from storage.errors import StorageError
from storage.hosting import HostSettings
from storage.restoring import restore_backup
from storage.store import Store
from tests.hosting import LOOPBACK, open_screen, until
from tui.commands.dispatch import carry_out, parse_line
from tui.hub import Hub
from tui.internals.hosting import HAND_BACK
from tui.session import Session
from tui.ssh.host import Host
from tui.ssh.limits import Allowance, Rate


async def test_a_player_opens_on_their_own_sheet_and_everyone_sees_a_roll(venue):
    ada, sam = await venue.join("ada"), await venue.join("sam")
    await ada.sees("Recoil Longarm")
    await ada.sees("ada, sam")
    ada.type(":sword --dice 15\r")
    Session.on(Store(venue.store.folder)).do(RollDice("1d1+41"))
    for player in (ada, sam):
        await player.sees("15 vs 71")
        await player.sees("= 42")
    ada.type("q")
    assert await ada.ended() == 0
    assert ada.received.decode().endswith(HAND_BACK)
    await sam.loses_sight_of("ada, sam")
    await until(lambda: venue.news[-1] == "ada leaves the table.")


async def test_resize_mouse_and_paste(venue):
    ada = await venue.join("ada")
    ada.resize(130, 40)
    await until(lambda: "Press :" in ada.screen.display[38], lambda: ada.text)
    column = ada.screen.display[0].index("Party") + 1
    ada.type(f"\x1b[<0;{column};1M\x1b[<0;{column};1m")
    await ada.sees("Player characters")
    ada.type("'\x1b[200~quit, 李 [/b]\x1b[201~\r")
    await ada.sees("“quit, 李 [/b]”")


async def test_each_member_keeps_their_own_theme(venue):
    ada, ben = await venue.join("ada"), await venue.join("ben")
    dark = ben.screen.buffer[0][0].bg
    ada.type("T")
    await ada.sees("parchment")
    ada.type("parch\r")
    await until(lambda: venue.app_of("ada").theme == "parchment")
    ada.type("q")
    await ada.ended()
    assert (await venue.join("ada")).screen.buffer[0][0].bg != dark
    assert (await venue.join("ben")).screen.buffer[0][0].bg == dark


async def test_someone_who_drops_and_returns_has_missed_nothing(venue):
    (await venue.join("ada")).connection.abort()
    await until(lambda: not venue.host.online)
    await venue.run("ben", "say while you were out")
    await (await venue.join("ada")).sees("while you were out")


async def test_two_people_editing_one_character_both_keep_their_changes(venue, frost):
    ada = await venue.join("ada")
    ada.type("1e")
    await ada.sees("Edit Mara")
    await venue.run("gil", "set mara STR=17")
    ada.type("Owes Odo\x13")
    await ada.loses_sight_of("Edit Mara")  # the form shows the change before it is saved
    await ada.sees("Notes edited")
    sheet = frost.json("sheet mara")
    assert (sheet["stats"]["STR"], sheet["notes"]) == (17, "Owes Odo")


async def test_a_player_makes_a_character_once_allowed(venue):
    venue.enrol("cy")
    assert "own-characters" in (await venue.run("cy", "add Pip")).stderr
    await venue.run("gil", "options own-characters=yes")
    await venue.run("cy", "add Pip")
    assert "Pip" in (await venue.run("cy", "roll awareness")).stdout


async def test_a_remote_gm_invites_from_the_app_and_no_file_keeps_the_code(venue, home):
    gil = await venue.join("gil")
    gil.type(":invite cy\r")
    await gil.sees("Your code: ")
    code = gil.text.split("Your code: ")[1].split()[0]
    await venue.connect("cy", password=code)
    gil.type("qq")
    await gil.ended()
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"invite cy" in kept
    assert code.encode() not in kept


async def test_a_full_table_turns_away_only_newcomers(open_venue):
    venue = await open_venue(members_online=1, screens_each=2)
    first, _ = await venue.join("ada"), await venue.join("ada")
    ben = await open_screen(await venue.connect("ben"))
    assert await ben.ended() == 2
    assert ben.received.startswith(b"rollbook: The table is full")
    await venue.join("ada")
    await first.ended()
    assert b"too many terminals" in first.received


async def test_a_stalled_client_is_dropped_while_others_play(open_venue):
    venue = await open_venue(backlog_bytes=30_000)
    ada = await venue.join("ada")
    connection = await venue.connect("sam")
    stalled = await connection.create_process(term_type="xterm", encoding=None, window=1024)
    await until(lambda: "sam" in venue.host.hub.present)
    for number in range(1000):
        await ada.connection.run(f"say round {number}")
        await ada.sees(f"round {number}")
        if "sam" not in venue.host.online:
            break
    assert venue.host.online == ["ada"]
    assert b"fell too far behind" in (await stalled.wait(timeout=30)).stderr


async def test_a_client_that_vanishes_is_noticed(open_venue):
    venue = await open_venue(keepalive_seconds=0.1)
    ada = await venue.join("ada")
    ada.connection._transport.pause_reading()
    await until(lambda: not venue.host.doors and not venue.host.online)


async def test_a_flood_of_input_waits_its_turn_while_others_play(open_venue):
    venue = await open_venue(input=Rate(100, 50))
    sam, ada = await venue.join("sam"), await venue.join("ada")
    sam.type("jk" * 500_000)
    await sam.sees("faster than anyone types")
    ada.type(":1d1+41\r")
    await ada.sees("= 42")
    assert sam.process.channel.get_write_buffer_size() > 800_000
    sam.connection.abort()
    await until(lambda: venue.host.online == ["ada"])


async def test_a_huge_paste_is_left_out_and_none_of_it_becomes_keys(open_venue):
    venue = await open_venue(paste_bytes=2000)
    ada = await venue.join("ada")
    before = venue.store.state.log.last
    ada.type("\x1b[200~" + ":1d6\r" * 5000 + "\x1b[201~")
    await ada.sees("A paste is at most 2,000 bytes")
    ada.type(":1d1+41\r")
    await until(lambda: b"= 42" in ada.received)
    assert venue.store.state.log.last == before + 1


async def test_nonsense_from_a_terminal_is_survived(venue):
    ada = await venue.join("ada")
    ada.type(b"\xff\xfe\x1b[99999999u")
    await ada.connection.run("party")
    ada.type("\x1b[48;0;0;0;0t\x1b[<0;5;5M")
    ada.process.send_break(1)
    ada.process.send_signal("INT")
    await ada.connection.run("party")
    ada.type(":1d1+41\r")
    await ada.sees("= 42")


async def test_what_is_typed_just_before_the_input_ends_is_saved(venue):
    ada = await open_screen(await venue.connect("ada"))
    ada.type("'last words\r")
    ada.process.stdin.write_eof()
    assert await ada.ended() == 0
    assert venue.store.state.log.newest[-1].text == "last words"


async def test_a_port_in_use_gets_a_plain_message(venue):
    second = Host(Hub(venue.store), print)
    with pytest.raises(StorageError, match=f"Port {venue.port} is already in use"):
        await second.start(HostSettings(LOOPBACK, venue.port))
    assert second.hub.host is None


@pytest.mark.parametrize(("port", "advice"), [(22, "one above 1023"), (2222, "another")])
async def test_a_forbidden_port_gets_advice_that_fits_it(frost, monkeypatch, port, advice):
    def forbidden(*arguments, **options):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("asyncssh.listen", forbidden)
    with pytest.raises(StorageError, match=f"may not use port {port}. Choose {advice} with"):
        await Host(Hub(frost.store), print).start(HostSettings(LOOPBACK, port))


async def test_stopping_does_not_wait_for_a_client_that_has_stalled(venue):
    ada = await venue.join("ada")
    ada.connection._transport.pause_reading()
    await asyncio.wait_for(venue.host.stop(), 30)
    assert venue.host.hub.present == []


def test_an_allowance_gives_a_burst_and_then_its_rate():
    now = 100.0
    allowance = Allowance(Rate(3, 2), lambda: now)
    for _ in range(3):
        assert allowance.wait("ada") == 0
        allowance.spend("ada")
    assert (allowance.wait("ada"), allowance.wait("ben")) == (0.5, 0)
    now += 0.5
    assert allowance.wait("ada") == 0
    now += 1000
    allowance.spend("ada", 4)
    assert allowance.wait("ada") == 1


async def test_a_restore_is_told_to_those_it_leaves_seated_and_those_it_does_not(venue):
    gm = Session.on(venue.store)
    carry_out(parse_line(gm, "backup"))
    carry_out(parse_line(gm, "roll d6"))
    venue.enrol("latecomer")
    ada, latecomer = await venue.join("ada"), await venue.join("latecomer")
    restore_backup(venue.store.folder, 1)
    await ada.sees("The campaign was restored")
    await latecomer.ended()
    assert b"Please join again" in latecomer.received
    await venue.join("latecomer")
