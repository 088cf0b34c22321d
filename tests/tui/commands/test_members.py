"""`invite`, `members` and `revoke`, and what they leave on disk."""

import os
import re
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.actions.members import (
    CODE_DAYS,
    MEMBER_LIMIT,
    Invite,
    UseCode,
    code_fits,
    hash_of,
    login_name,
)
from domain.errors import Refused
from domain.names import same_name
from storage.errors import StorageError
from storage.hosting import HostSettings, host_key_path, remember_hosted
from tests.game_night import refusal
from tests.hosting import new_key
from tests.table import Table
from tui.commands.host import settings_from, ssh_line
from tui.ssh.keys import host_key


def members(shell):
    return shell.store.state.campaign.members


def test_an_invitation_gives_the_line_the_code_and_the_fingerprint(frost):
    text = frost("invite Ada --character mara")
    assert "Join Frost as a player, with Mara:" in text
    assert "ssh -p 2222 ada@127.0.0.1" in text
    assert host_key().get_fingerprint() in text
    assert re.search(r"Your code: (\w{4}-){4}\w{4}\n", text)
    assert "listen on 0.0.0.0" in text


def test_an_invitation_follows_how_the_campaign_was_last_hosted(frost):
    remember_hosted(frost.store.folder, HostSettings("0.0.0.0", 4000, "table.example.org"))
    assert frost.json("invite Mary Ann")["command"] == "ssh -p 4000 mary-ann@table.example.org"
    assert "--listen" not in frost("invite bo")
    assert frost.json("invite cy --address ::1 --port 5")["command"] == "ssh -p 5 cy@::1"


def test_a_host_on_every_network_is_known_by_its_name(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "attic")
    assert ssh_line(HostSettings("0.0.0.0"), "Zoë") == "ssh -p 2222 zoe@attic"


@pytest.mark.parametrize("address", ["a;b", "-oProxyCommand", "a b", "host:22", "a..b", "$HOME"])
def test_an_address_is_only_an_address(address):
    with pytest.raises(Refused, match="name or an IP address"):
        settings_from({"address": address}, HostSettings())


def test_no_file_holds_the_code(frost, home):
    code = frost.json("invite ada")["code"]
    frost("roll 1d6", "undo")
    everything = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert code.encode() not in everything
    assert code.replace("-", "").encode() not in everything
    assert hash_of(code) not in frost("log --all --json") + frost("members --json")


def test_a_code_lapses_unless_it_is_used():
    table, week = Table("spheres"), CODE_DAYS * 24 * 60 * 60
    sent = table.do(Invite("ada", code_hash=hash_of("01ab-cd")))[0].time
    assert code_fits(table.campaign.members["ada"], "Ol AB CD", sent + week - 1)
    assert not code_fits(table.campaign.members["ada"], "01ab-cd", sent + week)
    table.do(UseCode("01ab-cd"), "ada")
    assert code_fits(table.campaign.members["ada"], "01ab-cd", sent + 100 * week)
    assert table.do(UseCode("01ab-cd"), "ada") == []


def test_a_code_registers_one_key_only():
    table = Table("spheres")
    table.do(Invite("ada", code_hash=hash_of("abc")))
    table.do(UseCode("abc", "first"), "ada")
    with pytest.raises(Refused, match="no longer works"):
        table.do(UseCode("abc", "second"), "ada")
    with pytest.raises(Refused, match="no longer works"):
        table.do(UseCode("", "second"), "ada")
    assert table.campaign.members["ada"].keys == ("first",)


def test_inviting_again_replaces_the_code_and_keeps_the_seat(frost):
    first = frost.json("invite ada --character Mara,Odo --role gm")
    second = frost.json("invite ADA")
    assert (second["member"], second["role"]) == ("ada", "gm")
    assert second["characters"] == ["Mara", "Odo"]
    assert not code_fits(members(frost)["ada"], first["code"], 0)
    assert code_fits(members(frost)["ada"], second["code"], 0)


def test_a_newcomer_gets_the_character_whose_sheet_names_them(frost):
    assert frost.json("invite ben")["characters"] == ["Odo"]


def test_a_key_file_takes_the_place_of_a_code(frost, tmp_path):
    key = new_key()
    key.set_comment("ada@her-laptop")
    key.write_public_key(tmp_path / "id.pub")
    record = frost.json(f'invite ada --key "{tmp_path / "id.pub"}"')
    assert (record["code"], record["keys"]) == (None, 1)
    assert members(frost)["ada"].keys == (key.export_public_key().decode().rsplit(" ", 1)[0],)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (new_key().export_private_key(), "private key"),
        (b"", "not an SSH public key"),
        (b"ssh-ed25519 AAAA", "not an SSH public key"),
        (bytes(range(256)), "not an SSH public key"),
    ],
    ids=["private", "empty", "cut short", "binary"],
)
def test_a_bad_key_file_is_refused(frost, tmp_path, content, why):
    (tmp_path / "key").write_bytes(content)
    assert why in refusal(frost, f'invite ada --key "{tmp_path / "key"}"')


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("invite", "Give the member's name"),
        ("invite a`b`", "letters and digits"),
        ("invite " + "a" * 33, "up to 32"),
        ("invite GM", "Only a GM can be called"),
        ("invite cy --role king", "gm, player or spectator"),
        ("invite cy --character Nobody", "No character is called"),
        ("invite cy --character Wraith", "is an NPC"),
        ("invite cy --role spectator --character Mara", "plays no characters"),
        ("invite cy --port 70000", "65,535"),
        ("members cy role=gm", "No member is called"),
        ("members role=gm", "Name the member"),
        ("members ada code=1234", "No field is called"),
        ("revoke cy", "No member is called"),
    ],
)
def test_refusals(frost, line, why):
    frost("invite ada")
    assert why in refusal(frost, line)


def test_the_number_of_members_is_limited():
    table = Table("spheres")
    for number in range(MEMBER_LIMIT):
        table.do(Invite(f"m{number}"))
    with pytest.raises(Refused, match="at most 200 members"):
        table.do(Invite("one more"))


@given(st.text(max_size=12))
def test_a_login_is_safe_in_a_shell_and_finds_its_member(text):
    table = Table("spheres")
    try:
        table.do(Invite(text, {"role": "gm"}))
    except Refused:
        return
    (name,) = table.campaign.members
    login = login_name(name)
    assert not login.startswith("-")
    assert all(char.isalnum() or char == "-" for char in login if char.isascii())
    assert same_name(login, [name]) == name


def test_changing_a_seat_leaves_the_code_alone(frost):
    code = frost.json("invite ada --character Mara")["code"]
    assert "a player, with Odo and Mara" in frost("members ada characters=odo, mara")
    frost("members ada role=spectator")
    assert frost.json("members ada")["characters"] == []
    assert code_fits(members(frost)["ada"], code, 0)


@pytest.mark.parametrize("line", ["invite cy", "revoke sam", "members ada role=gm"])
@pytest.mark.parametrize("member", ["ada", "sam"])
def test_only_a_gm_decides_who_joins(frost, line, member):
    frost("invite ada", "invite sam --role spectator")
    assert "Only the GM can" in refusal(frost, line, member)


def test_a_remote_gm_invites_but_reads_no_file(frost):
    frost("invite gil --role gm")
    assert frost.json("invite ada", "gil")["code"]
    assert "host's own terminal" in refusal(frost, "invite cy --key cy.pub", "gil")
    assert "yourself" in refusal(frost, "revoke gil", "gil")


def test_players_are_not_told_how_others_get_in(frost):
    frost("invite ada")
    assert frost.json("members", "ada").keys() == {"member", "login", "role", "characters"}
    assert "invites" not in frost("log --all", member="ada")


def test_undo_never_changes_who_may_join(frost):
    frost("options own-characters=yes", "invite ada", "invite ada", "members ada character=Mara")
    frost("add Pip", member="ada")
    frost("revoke ada")
    for entry in frost.records("log --all --kind member"):
        assert "never undone" in refusal(frost, f"undo {entry['id']}")
    with pytest.raises(Refused):
        frost("undo")  # Pip, whose making changed Ada's seat
    assert members(frost) == {}


def test_the_host_key_is_made_once_private_and_outside_the_campaign(frost):
    with ThreadPoolExecutor(4) as pool:
        fingerprints = set(pool.map(lambda _: host_key().get_fingerprint(), range(4)))
    assert len(fingerprints) == 1
    assert frost.store.folder not in host_key_path().resolve().parents
    assert os.name == "nt" or stat.S_IMODE(host_key_path().stat().st_mode) == 0o600


def test_a_damaged_host_key_is_reported_and_left(frost):
    host_key()
    host_key_path().write_bytes(b"junk")
    with pytest.raises(StorageError, match="damaged"):
        frost("invite ada")
    assert (host_key_path().read_bytes(), members(frost)) == (b"junk", {})
