"""Inviting members, changing their seats and shutting them out. None of it can be undone."""

import unicodedata
from collections.abc import Mapping
from hashlib import sha256
from hmac import compare_digest

from attrs import Factory, evolve, field, frozen

from domain.actions.draft import Draft
from domain.campaign import Campaign
from domain.errors import Refused
from domain.fields import Field, Values
from domain.members import ROLES, Member
from domain.names import resolve, same_name
from domain.text import clean_name, excerpt, listed, name_key
from domain.view import View

MEMBER_LIMIT = 200
KEY_LIMIT = 10
LOGIN_LIMIT = 32
#: A code that has not been used by then lapses.
CODE_DAYS = 7
#: Crockford's base 32, which has no letters to mistake for digits. Twenty of them are 100 bits.
CODE_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
CODE_LENGTH = 20
WRONG_CODE = "That code is wrong, or no longer works. Ask the GM for a new one."

_MISREAD = str.maketrans("oil", "011", " -")


def hash_of(code: str) -> str:
    """A code is too strong to guess, so it needs no salt and no slow hash."""
    return sha256(code.lower().translate(_MISREAD).encode()).hexdigest()


def code_fits(member: Member, code: str, now: int) -> bool:
    return member.has_code(now) and compare_digest(
        member.code_hash.encode(), hash_of(code).encode()
    )


def login_name(name: str) -> str:
    """As it is typed before the @: `mary-ann` for Mary Ann."""
    return name_key(name).replace(" ", "-")


def played_by(campaign: Campaign, member: Member) -> list[str]:
    played = (campaign.characters[id] for id in member.characters)
    return [each.name for each in played if not each.deleted]


def seat_fields(campaign: Campaign, member: Member | None = None) -> tuple[Field, ...]:
    member = member or Member("player")
    played = ", ".join(played_by(campaign, member))
    return (
        Field("role", "Role", "choice", member.role, choices=ROLES, help="A GM sees every secret"),
        Field(
            "characters",
            "Characters",
            default=played,
            aliases=("character",),
            help="Whom they play; several with commas",
        ),
    )


def seat_text(campaign: Campaign, member: Member) -> str:
    """`a player, with Mara and Odo`."""
    played = listed(played_by(campaign, member), "and")
    role = "a GM" if member.role == "gm" else f"a {member.role}"
    return f"{role}, with {played}" if played else role


@frozen
class Invite:
    """Give someone a way in: a code, which replaces any they had, or else one more key."""

    name: str
    values: Mapping[str, str] = Factory(dict)
    code_hash: str = ""
    key: str = ""

    def apply(self, draft: Draft) -> None:
        draft.require_gm("invite")
        members = draft.campaign.members
        name = same_name(self.name, members) or _new_name(self.name, len(members))
        member = _seated(draft, name, members.get(name) or _newcomer(draft, name), self.values)
        if self.key:
            member = _with_key(member, self.key)
        else:
            lapses = draft.now + CODE_DAYS * 24 * 60 * 60
            member = evolve(member, code_hash=self.code_hash, code_expires=lapses)
        again = " again" * (name in members)
        _put(draft, name, member, f"invites {name}{again} as {seat_text(draft.campaign, member)}.")


@frozen
class ChangeMember:
    name: str
    values: Mapping[str, str]

    def apply(self, draft: Draft) -> None:
        draft.require_gm("change a member")
        name = resolve(self.name, draft.campaign.members, "member")
        if not self.values:
            raise Refused("Give role=… or characters=… to change.")
        member = _seated(draft, name, draft.campaign.members[name], self.values)
        _put(draft, name, member, f"makes {name} {seat_text(draft.campaign, member)}.")


@frozen
class Revoke:
    name: str

    def apply(self, draft: Draft) -> None:
        draft.require_gm("revoke a member")
        members = dict(draft.campaign.members)
        name = resolve(self.name, members, "member")
        if name == draft.seat.member:
            raise Refused("You cannot revoke yourself; another GM can.")
        del members[name]
        draft.campaign = evolve(draft.campaign, members=members)
        draft.log("member", f"revokes {name}.", audience="gm")


@frozen
class UseCode:
    """The acting member logs in. The code no longer lapses, or gives way to their own key."""

    code: str = field(repr=False)
    #: A key that they have proved they hold.
    key: str = ""

    def apply(self, draft: Draft) -> None:
        name = draft.seat.member
        member = draft.campaign.members[name]
        if not code_fits(member, self.code, draft.now):
            raise Refused(WRONG_CODE)
        if self.key:
            _put(draft, name, _with_key(member, self.key), "registers an SSH key.")
        elif member.code_expires:
            _put(draft, name, evolve(member, code_expires=0), "accepts the invitation.")


def _put(draft: Draft, name: str, member: Member, text: str) -> None:
    draft.campaign = evolve(draft.campaign, members={**draft.campaign.members, name: member})
    draft.log("member", text, audience="gm")


def _new_name(text: str, count: int) -> str:
    name = clean_name(text, "member's name")
    # The name goes into a line that someone will paste into a shell.
    plain = all(unicodedata.category(char)[0] in "LMN" for char in name_key(name).replace(" ", ""))
    if not plain or len(name) > LOGIN_LIMIT:
        raise Refused(
            f'A member\'s name is up to {LOGIN_LIMIT} letters and digits, not "{excerpt(name)}".'
        )
    if count >= MEMBER_LIMIT:
        raise Refused(f"A campaign has at most {MEMBER_LIMIT} members; revoke one first.")
    return name


def _newcomer(draft: Draft, name: str) -> Member:
    """They play the characters whose sheets already name them as the player."""
    theirs = (each.id for each in draft.campaign.party if same_name(each.player, [name]))
    return Member("player", tuple(theirs), since=draft.next_number)


def _seated(draft: Draft, name: str, member: Member, typed: Mapping[str, str]) -> Member:
    values = Values(seat_fields(draft.campaign, member), typed)
    role = next(each for each in ROLES if each == values["role"])
    if name_key(name) == "gm" and role != "gm":
        raise Refused(f"Only a GM can be called {name}.")
    characters = () if role == "spectator" else member.characters
    if "characters" in values:
        characters = _characters(draft.view, values)
    if characters and role == "spectator":
        raise Refused("A spectator plays no characters.")
    return evolve(member, role=role, characters=characters)


def _characters(view: View, values: Values) -> tuple[int, ...]:
    whole = same_name(values["characters"], (each.name for each in view.characters))
    chosen = [
        view.character_named(each) for each in ([whole] if whole else values.items("characters"))
    ]
    if npcs := [each.name for each in chosen if each.npc]:
        raise Refused(f"{npcs[0]} is an NPC, and only the GM plays those.")
    return tuple(dict.fromkeys(each.id for each in chosen))


def _with_key(member: Member, key: str) -> Member:
    """A key spends the code. Beyond the limit, the oldest key is forgotten."""
    keys = (*(each for each in member.keys if each != key), key)[-KEY_LIMIT:]
    return evolve(member, keys=keys, code_hash="", code_expires=0)
