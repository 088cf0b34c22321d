"""A campaign on disk, driven by command lines in this process."""

import json

from attrs import evolve, frozen

from domain.dice.source import RandomDice
from domain.members import Member
from tui.commands.campaigns import create_campaign
from tui.commands.dispatch import carry_out, output, parse_line
from tui.session import Session


@frozen
class Seated:
    """Adds a member with no way to log in."""

    name: str
    member: Member

    def apply(self, draft):
        members = {**draft.campaign.members, self.name: self.member}
        draft.campaign = evolve(draft.campaign, members=members)
        draft.log("member", f"seats {self.name}", audience="gm")


class Shell:
    def __init__(self, system="spheres", advancement="", name="Test", seed=1):
        self.store = create_campaign(name, system, advancement)
        self.dice = RandomDice(seed)

    def session(self, member=""):
        return Session(lambda: self.store, member, self.dice)

    def seat(self, name, role="player", *characters):
        ids = tuple(self.session().view.character_named(each).id for each in characters)
        self.session().do(Seated(name, Member(role, ids)))

    def __call__(self, *lines, member=""):
        """What the last line prints. A refusal is raised."""
        for line in lines:
            request = parse_line(self.session(member), line)
            printed = "\n".join(output(request, carry_out(request), colour=False))
        return printed

    def records(self, line, member=""):
        return [json.loads(each) for each in self(f"{line} --json", member=member).splitlines()]

    def json(self, line, member=""):
        return self.records(line, member)[0]
