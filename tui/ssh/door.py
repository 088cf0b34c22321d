"""Who gets in: one connection, from its first packet to its last."""

import math
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import asyncssh

from domain.actions.members import WRONG_CODE, UseCode, code_fits
from domain.campaign import Campaign
from domain.errors import Refused
from domain.members import Member
from domain.names import same_name
from storage.errors import StorageError
from tui.commands.dispatch import told
from tui.session import Session
from tui.ssh.keys import stored_form

if TYPE_CHECKING:
    from tui.ssh.host import Host


class Ticket(NamedTuple):
    member: str
    since: int

    def holds(self, campaign: Campaign) -> bool:
        """False once the member is revoked, even if the name has been invited again."""
        member = campaign.members.get(self.member)
        return member is not None and member.since == self.since


class Door(asyncssh.SSHServer):
    """What is not allowed here, such as any kind of forwarding, asyncssh refuses."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, host: "Host") -> None:
        self._host = host
        self._wrong_codes = 0
        #: What the attempt under way would earn, and a key that the client has shown it holds.
        self._earned: Ticket | None = None
        self._proved: asyncssh.SSHKey | None = None
        #: None until the client has logged in.
        self.ticket: Ticket | None = None

    @property
    def address(self) -> str:
        return str(self.connection.get_extra_info("peername", ("",))[0])

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._host.doors[conn] = self

    def connection_lost(self, exc: Exception | None) -> None:
        del self._host.doors[self.connection]

    async def begin_auth(self, username: str) -> bool:
        self._earned = self._proved = None
        await self._host.catch_up()
        return True  # False would let anyone in

    def auth_completed(self) -> None:
        ticket, campaign = self._earned, self._host.hub.store.state.campaign
        if ticket and ticket.holds(campaign):
            self.ticket = ticket
        else:
            self.connection.abort()

    def _find(self, username: str) -> tuple[str, Member] | None:
        members = self._host.hub.store.state.campaign.members
        name = same_name(username, members)
        return (name, members[name]) if name else None

    def _has_room(self, name: str) -> bool:
        most = self._host.limits.connections_each
        tickets = (door.ticket for door in self._host.doors.values())
        if sum(ticket is not None and ticket.member == name for ticket in tickets) < most:
            return True
        self._say(f"You have {most} connections open, which is the limit. Close one first.")
        return False

    def _say(self, message: str) -> None:
        self.connection.send_auth_banner(f"{message}\n")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Whether to ask for the key's signature. Anyone can offer anyone's public key."""
        self._earned = None
        if not (found := self._find(username)):
            return False
        name, member = found
        if stored_form(key) in member.keys:
            self._earned = Ticket(name, member.since)
            return self._has_room(name)
        if self._proved or not member.has_code(int(time.time())):
            return False
        self._witness(key)
        return True

    def _witness(self, key: asyncssh.SSHKey) -> None:
        """Note a good signature, but have it fail, so that the client goes on to give the code."""
        verify = key.verify

        def note_and_fail(data: bytes, sig: bytes) -> bool:
            if verify(data, sig):
                self._proved = key
            return False

        key.verify = note_and_fail  # type: ignore[method-assign]

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        promise = ""
        if self._proved:
            promise = f"From now on your key {self._proved.get_fingerprint()} will let you in."
        return "", promise, "en", [("Invitation code (password): ", False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self.validate_password(username, "".join(responses))

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        self._earned = None
        found = self._find(username)
        guesser = (self.address, found and found[0])
        if wait := self._host.wrong_codes.wait(guesser):
            self._turn_away(f"Too many wrong codes. Try again in {math.ceil(wait)} seconds.")
        elif not (found and code_fits(found[1], password, int(time.time()))):
            self._host.wrong_codes.spend(guesser)
            self._host.report(f"A wrong code came from {self.address}.")
            self._say(WRONG_CODE)
            self._wrong_codes += 1
            if self._wrong_codes >= self._host.limits.codes_per_connection:
                self._turn_away("Too many wrong codes.")
        elif self._has_room(found[0]) and await self._use_code(found[0], password):
            self._earned = Ticket(found[0], found[1].since)
        return self._earned is not None

    async def _use_code(self, name: str, code: str) -> bool:
        """The code is checked again under the lock, so that it cannot register two keys."""
        session = Session.on(self._host.hub.store, name)
        action = UseCode(code, stored_form(self._proved) if self._proved else "")
        try:
            await self._host.hub.work(lambda: session.do(action))
        except (Refused, StorageError) as trouble:
            self._say(told(session, trouble))
            return False
        return True

    def _turn_away(self, reason: str) -> None:
        self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, reason)
