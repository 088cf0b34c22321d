"""`members` and `revoke`. `invite` needs the host key, so it is in `tui.ssh`."""

import time
from datetime import UTC, datetime

from domain.actions.members import ChangeMember, Revoke, login_name, played_by
from domain.members import Member
from domain.names import resolve
from domain.text import counted
from domain.view import View
from tui.commands.values import Reply, Request, logged
from tui.commands.words import take_pairs
from tui.render.lines import Line, joined, line, table

HEADINGS = ("Member", "Role", "Plays", "Gets in with")


def members(request: Request) -> Reply:
    session = request.session
    words, values = take_pairs(request.words)
    if values:
        if not words:
            raise request.misuse("Name the member to change.")
        return logged(session, session.do(ChangeMember(" ".join(words), values)))
    view, now = session.view, int(time.time())
    everyone = view.campaign.members
    names = [resolve(" ".join(words), everyone, "member")] if words else list(everyone)
    if not names:
        return Reply([line("No one is invited yet. `invite NAME` gives a line to send.")])
    rows = [[line(each, "dim") for each in HEADINGS], *(cells(view, each, now) for each in names)]
    shown = rows if view.seat.is_gm else [row[:-1] for row in rows]
    return Reply(table(shown), (member_record(view, each) for each in names))


def revoke(request: Request) -> Reply:
    session = request.session
    return logged(session, session.do(Revoke(request.text("the member's name"))))


def cells(view: View, name: str, now: int) -> list[Line]:
    """One for each of `HEADINGS`."""
    member = view.campaign.members[name]
    return [
        line(name, "bold"),
        line("GM", "secret") if member.role == "gm" else line(member.role),
        line(", ".join(played_by(view.campaign, member))),
        _way_in(member, now),
    ]


def _way_in(member: Member, now: int) -> Line:
    ways = [line(counted(len(member.keys), "key"), "good")] if member.keys else []
    if member.has_code(now) and member.code_expires:
        days = -((now - member.code_expires) // (24 * 60 * 60))
        ways.append(line(f"a new code, {counted(days, 'day')} left", "mixed"))
    elif member.has_code(now):
        ways.append(line("a code", "good"))
    return joined(ways, ", ") or line("nothing; invite again", "bad")


def member_record(view: View, name: str) -> dict[str, object]:
    member = view.campaign.members[name]
    record: dict[str, object] = {
        "member": name,
        "login": login_name(name),
        "role": member.role,
        "characters": played_by(view.campaign, member),
    }
    if not view.seat.is_gm:
        return record
    lapses = member.code_expires and datetime.fromtimestamp(member.code_expires, UTC).isoformat()
    return record | {
        "keys": len(member.keys),
        "has_code": member.has_code(int(time.time())),
        "code_expires": lapses or None,
    }
