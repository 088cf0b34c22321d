"""Who is let in, who is not, and who is put out."""

import asyncio

import asyncssh
import pytest

from domain.actions.members import Invite, Revoke, hash_of
from storage.store import Store
from tests.hosting import new_key, open_screen, until
from tui.internals.hosting import HAND_BACK
from tui.session import Session
from tui.ssh.keys import host_key, stored_form
from tui.ssh.limits import Rate


class Listener(asyncssh.SSHClient):
    """Gives its codes in turn, and keeps what the host says."""

    def __init__(self, *codes):
        self.codes, self.heard = list(codes), ""

    def auth_banner_received(self, msg, lang):
        self.heard += msg

    def password_auth_requested(self):
        return self.codes.pop(0) if self.codes else None


async def turned_away(venue, name, *codes, **options):
    """All that the host said."""
    client = Listener(*codes)
    with pytest.raises(asyncssh.DisconnectError) as caught:
        await venue.connect(name, client_factory=lambda: client, kbdint_auth=False, **options)
    return client.heard + caught.value.reason


def keys_of(venue, name):
    return venue.store.state.campaign.members[name].keys


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
async def test_a_code_alone_gets_in_again_and_again(venue, frost, method):
    code = frost.json("invite Zoë --character Mara")["code"]
    for typed in (code, code.upper().replace("-", " ")):
        connection = await venue.connect("zoe", password=typed, preferred_auth=method)
        assert "Mara" in (await connection.run("sheet")).stdout
    assert connection.get_server_host_key().get_fingerprint() == host_key().get_fingerprint()


async def test_a_key_is_registered_with_the_code_which_is_then_spent(venue, frost):
    code, key = frost.json("invite cy")["code"], new_key()
    await turned_away(venue, "cy", client_keys=[key])
    await turned_away(venue, "cy", "wrong", client_keys=[key])
    assert keys_of(venue, "cy") == ()
    await venue.connect("cy", client_keys=[key], password=code)
    assert (await (await venue.connect("cy", client_keys=[key])).run("party")).exit_status == 0
    assert "no longer works" in await turned_away(venue, "cy", code)


def offered_only(public):
    """A key pair that shows this public key, but signs with another."""
    (pair,) = asyncssh.load_keypairs([new_key()])
    pair.public_data = public.public_data
    return pair


async def test_a_key_that_was_only_offered_is_not_registered(venue, frost):
    code, borrowed, own = frost.json("invite cy")["code"], new_key(), new_key()
    await venue.connect("cy", client_keys=[offered_only(borrowed)], password=code)
    assert keys_of(venue, "cy") == ()
    await venue.connect("cy", client_keys=[offered_only(borrowed), own], password=code)
    assert keys_of(venue, "cy") == (stored_form(own),)


async def test_no_one_gets_in_uninvited(venue, frost):
    code = frost.json("invite cy")["code"]
    for name in ("nobody", "", "ada", "cy", "GM", "root"):
        await turned_away(venue, name)
        await turned_away(venue, name, "", client_keys=[new_key(), venue.keys["gil"]])
    await turned_away(venue, "ada", client_keys=[offered_only(venue.keys["ada"])])
    await turned_away(venue, "cy", venue.store.state.campaign.members["cy"].code_hash)
    assert await turned_away(venue, "gil", code) == (
        await turned_away(venue, "nobody", code)
    ).replace("nobody", "gil")


async def test_a_lapsed_code_is_refused(venue):
    with venue.store.transaction() as transaction:
        transaction.apply(Invite("cy", code_hash=hash_of("abcd")), now=1_000_000)
    assert "no longer works" in await turned_away(venue, "cy", "abcd")


async def test_an_invitation_from_another_process_works_at_once(venue):
    Session.on(Store(venue.store.folder)).do(Invite("cy", code_hash=hash_of("abcd")))
    assert (await (await venue.connect("cy", password="abcd")).run("party")).exit_status == 0


async def test_wrong_codes_are_limited_across_connections(open_venue, frost):
    venue = await open_venue(wrong_codes=Rate(4, 0.001))
    code, other = (frost.json(f"invite {name}")["code"] for name in ("ada", "cy"))
    assert "Too many wrong codes." in await turned_away(venue, "ada", "a", "b", "c", code)
    assert "Try again in" in await turned_away(venue, "ada", "d", code)
    await venue.connect("ada")
    await venue.connect("cy", password=other)
    assert venue.news.count("A wrong code came from 127.0.0.1.") == 4


async def test_revoking_from_another_process_cuts_screens_commands_and_idlers(venue):
    ada, ben = await venue.join("ada"), await venue.join("ben")
    idle = await venue.connect("ada")
    script = await (await venue.connect("ada")).create_process("run -")
    script.stdin.write("say too late\n")
    await until(lambda: len(venue.host._visits) == 3)
    Session.on(Store(venue.store.folder)).do(Revoke("ada"))
    assert await ada.ended() == 1
    assert ada.received.decode().endswith(
        f"{HAND_BACK}rollbook: You are no longer a member of this campaign.\r\n"
    )
    assert "no longer a member" in (await script.wait(timeout=30)).stderr
    await until(lambda: idle.is_closed() and ada.connection.is_closed())
    await turned_away(venue, "ada", client_keys=[venue.keys["ada"]])
    ben.type(":1d1+41\r")
    await ben.sees("= 42")
    assert not any(entry.kind == "talk" for entry in venue.store.state.log.newest)


async def test_a_new_member_of_the_same_name_does_not_keep_the_old_one_in(venue, frost):
    ada = await venue.join("ada")
    await venue.run("gil", "run -", input="revoke ada\ninvite ada --role gm\nnote --gm hemlock")
    assert await ada.ended() == 1
    assert b"hemlock" not in ada.received


async def test_a_new_role_holds_at_once(venue):
    gil = await venue.join("gil")
    await gil.sees("Wraith")
    Session.on(Store(venue.store.folder)).do(Invite("gil", {"role": "spectator"}))
    await gil.loses_sight_of("Wraith")
    assert (await gil.connection.run("roll 1d6")).exit_status == 2


async def test_there_is_nothing_here_but_rollbook(venue, tmp_path):
    connection = await venue.connect("gil")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", venue.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", venue.port)
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_unix_connection(str(tmp_path / "socket"))
    for command in (f"scp -t {tmp_path}", "sh"):
        assert "No command is called" in (await connection.run(command)).stderr
    options = venue.host._listener._options
    assert not (options.agent_forwarding or options.x11_forwarding or options.line_editor)


async def test_a_login_that_dawdles_is_dropped(open_venue):
    venue = await open_venue(login_seconds=0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", venue.port)
    assert (await asyncio.wait_for(reader.read(), 30)).startswith(b"SSH-2.0-Rollbook")
    writer.close()


async def test_pending_logins_are_limited_and_members_play_on(open_venue):
    venue = await open_venue(pending_logins_per_address=2)
    ada = await venue.connect("ada")
    waiting = [await asyncio.open_connection("127.0.0.1", venue.port) for _ in range(3)]
    greetings = sorted([(await reader.readline()).strip() for reader, _ in waiting])
    assert greetings == [b"Not allowed at this time", *[b"SSH-2.0-Rollbook"] * 2]
    assert (await ada.run("roll 1d6")).exit_status == 0
    for _, writer in waiting:
        writer.close()


async def test_a_members_connections_and_sessions_are_limited(open_venue):
    venue = await open_venue(connections_each=1, sessions_per_connection=1)
    ada = await venue.join("ada")
    assert "is the limit" in await turned_away(venue, "ada", client_keys=[venue.keys["ada"]])
    with pytest.raises(asyncssh.ChannelOpenError, match="Too many open sessions"):
        await open_screen(ada.connection)
