"""Who is at the table, and in what role."""

from typing import Literal, NamedTuple

from domain.character import Character
from domain.entry import Entry
from domain.frozen import frozen

Role = Literal["gm", "player", "spectator"]
ROLES: tuple[Role, ...] = ("gm", "player", "spectator")


@frozen
class Member:
    """Someone invited to join over SSH."""

    role: Role
    characters: tuple[int, ...] = ()
    #: OpenSSH public keys.
    keys: tuple[str, ...] = ()
    #: The hash of the invitation code, and when it lapses; 0 once it has been used.
    code_hash: str = ""
    code_expires: int = 0
    #: The entry that first invited them. It tells them from a revoked member of the same name.
    since: int = 0

    def has_code(self, now: int) -> bool:
        return bool(self.code_hash) and (not self.code_expires or now < self.code_expires)


class Seat(NamedTuple):
    """A member as the rules of who may see and do what need them."""

    #: Empty at the host's own terminal.
    member: str
    role: Role
    characters: tuple[int, ...] = ()
    since: int = 0

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def made(self, entry: Entry) -> bool:
        """Not so of what a revoked member of the same name did."""
        return entry.by == self.member and entry.number > self.since

    def controls(self, character: Character) -> bool:
        plays = self.role == "player" and character.id in self.characters
        return self.is_gm or (plays and not character.npc)


HOST = Seat("", "gm")
#: What the whole table may see.
ONLOOKER = Seat("", "spectator")
