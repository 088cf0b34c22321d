"""`invite`: a way in for one person, and the words to send them."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from domain.actions.members import CODE_DAYS, CODE_LENGTH, CODE_LETTERS, Invite, hash_of, seat_text
from domain.errors import Refused
from domain.names import resolve
from storage.hosting import HostSettings, last_hosted
from tui.commands.host import is_loopback, public_address, settings_from, ssh_line
from tui.commands.members import member_record
from tui.commands.values import Reply, Request
from tui.render.lines import Line, line
from tui.session import Session
from tui.ssh.keys import host_key, read_public_key


class Invitation(NamedTuple):
    member: str
    #: Such as `Frostmarch as a player, with Mara`.
    seat: str
    settings: HostSettings
    fingerprint: str
    #: Shown this once and stored nowhere. Empty where a key was given.
    code: str

    def message(self) -> list[Line]:
        """What to send to the member."""
        code: Line = [("Your code: ", ""), (self.code, "bold accent")]
        lapses = line(f"Type it when asked, within {CODE_DAYS} days, and keep it to yourself.")
        return [
            line(f"Join {self.seat}:"),
            [],
            [("    ", ""), (ssh_line(self.settings, self.member), "bold accent")],
            [],
            *([code, lapses] if self.code else [line("Your SSH key lets you in.")]),
            line("The first time, ssh shows the host's fingerprint. It should be"),
            line(self.fingerprint),
        ]

    def advice(self) -> list[Line]:
        """For the GM."""
        notes = ["The code is not shown again; inviting again replaces it."] if self.code else []
        if is_loopback(public_address(self.settings)):
            notes += [
                "That address works only on the host's own computer. For others,",
                "have the host listen on 0.0.0.0, and send the address that it shows.",
            ]
        return [line(each, "dim") for each in notes]


def new_code() -> str:
    letters = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return "-".join(letters[at : at + 4] for at in range(0, CODE_LENGTH, 4))


def issue(session: Session, name: str, typed: Mapping[str, str]) -> Invitation:
    """`typed` may hold role, characters, key (a file), address and port."""
    # Before any file is opened; and a code is not for a screen that the table can see.
    if not session.view.seat.is_gm:
        raise Refused("Only the GM can invite, and not in the players' view.")
    if typed.get("key") and not session.is_local:
        raise Refused("--key reads a file, so it works only at the host's own terminal.")
    settings = settings_from(typed, last_hosted(session.store.folder))
    key = read_public_key(typed["key"]) if typed.get("key") else ""
    code = "" if key else new_code()
    fingerprint = host_key().get_fingerprint()
    values = {each: typed[each] for each in ("role", "character", "characters") if each in typed}
    with session.batch():
        session.do(Invite(name, values, code and hash_of(code), key))
        campaign = session.view.campaign
    member = resolve(name, campaign.members, "member")
    seat = f"{campaign.name} as {seat_text(campaign, campaign.members[member])}"
    return Invitation(member, seat, settings, fingerprint, code)


def invite(request: Request) -> Reply:
    invitation = issue(request.session, request.text("the member's name"), request.flags)
    record = member_record(request.session.view, invitation.member) | {
        "command": ssh_line(invitation.settings, invitation.member),
        "code": invitation.code or None,
        "address": public_address(invitation.settings),
        "port": invitation.settings.port,
        "fingerprint": invitation.fingerprint,
    }
    advice = invitation.advice()
    heading = line(f"Send this to {invitation.member}.", "title")
    return Reply([heading, [], *invitation.message(), *([[], *advice] if advice else [])], [record])
