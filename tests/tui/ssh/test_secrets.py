"""Marked secrets are planted, everything is driven, and no mark may be in the bytes received.

The pages, keys, tools and commands come from their registries, so new ones are covered as they are.
"""

import asyncio
import re

import pytest
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.keys import _character_to_key

from tests.hosting import hosting, until
from tests.shell import Shell
from tui.commands.dispatch import all_commands
from tui.screens import table as table_screen
from tui.ssh.limits import Limits, Rate
from tui.tools import PAGES, TOOLS, page_type

#: Each secret starts with `Zqx`, which is never typed here; `Zq` is, to tempt completion.
MARK = re.compile(r"zqx\w*|\b7331\b|\b8642\b", re.IGNORECASE)
PLANTED = (
    "night start The Vault",
    "add Mara gm-notes=Zqxtraitor",
    "add Odo",
    "add Zqxlich --npc gm-notes=Zqxphylactery notes=Zqxlair",
    "add Guard --npc gm-notes=Zqxbribed notes=Zqxlimp",
    "add Zqxghost --npc",
    "delete Zqxghost",
    "learn Guard Biology: Zqxvenom",
    "track Guard Zqxmana 7331/7331",
    "condition Guard Zqxcursed -10",
    "macro Guard zqxsmite = 1d6",
    "roll Guard awareness",
    "turns party Guard Zqxlich initiative",
    "roll Zqxlich awareness --secret -m Zqxwhisper",
    "roll Mara awareness --blind -m Zqxblindnote",
    "roll 1d10000 --dice 8642 --secret",
    "note --gm Zqxplot",
    "roll 1d6 --secret -m Zqxundone",
    "undo",
    "call party awareness --blind",
    "invite cy",
)
BY_ANOTHER_PLAYER = ("roll awareness --secret -m Zqxsneak",)
SECRETS = {each.lower() for each in MARK.findall(" ".join(PLANTED + BY_ANOTHER_PLAYER))}
#: What happens while the member is watching.
LIVE = (
    "roll Zqxlich stealth --secret -m Zqxwhisper",
    "roll Mara awareness --blind -m Zqxblindnote",
    "set Mara gm-notes=Zqxtraitor2",
    "undo",
    "track Guard Zqxmana max",
    "next",
)
WORDS = ("", "zq", "Zpxlich", "guard", "guard zq", "mara", "party", "guard awareness", "14", "1")
WORDS += ("mara stealth vs guard awareness", "mara stealth vs zq awareness")
UNLIMITED = Limits(commands=Rate(10**6, 1), input=Rate(10**9, 10**6))
ROLES = {"ada": {"characters": "Mara"}, "sam": {"role": "spectator"}, "gil": {"role": "gm"}}


@pytest.fixture
async def vault():
    shell = Shell("spheres", "pips", name="Vault")
    shell(*PLANTED)
    shell.seat("ben", "player", "Odo")
    shell(*BY_ANOTHER_PLAYER, member="ben")
    async with hosting(shell.store, limits=UNLIMITED) as venue:
        venue.shell = shell
        for name, values in ROLES.items():
            venue.enrol(name, **values)
        yield venue
        assert not [each for each in venue.news if "fault" in each]


def marks_in(text):
    """Styles are taken out too, since a completion is drawn in another style than what it ends."""
    unstyled = re.sub(r"\x1b\[[\d;]*m", "", text)
    return {each.lower() for each in MARK.findall(f"{text} {unstyled}")}


def every_command_line(session):
    for command in all_commands(session).values():
        switches = [each.name for each in command.flags if not each.takes]
        yield from (f"{command.name} {words}" for words in WORDS)
        yield from (f"{command.name} {words} --json" for words in ("", "guard", "mara"))
        yield from (*command.examples, f"help {command.name}")
        # The alternatives in a usage, such as the kinds of thing to export.
        for lead in ("", *dict.fromkeys(re.findall(r"\b[a-z]{3,}\b", command.usage))):
            for rest in ("", "guard", "mara") if lead else ("",):
                yield from (f"{command.name} {lead} {rest} {each}" for each in ("", *switches))
        for flag in (each for each in command.flags if each.takes):
            yield from (f"{command.name} {flag.name} {value}" for value in ("zq", "guard", "note"))


async def replies(vault, member, lines):
    connection, received = await vault.connect(member), ""
    for line in dict.fromkeys(lines):
        done = await connection.run(line, stdin=asyncio.subprocess.DEVNULL)
        assert done.exit_status in (0, 2), (line, done.stderr)
        received += f"{done.stdout}{done.stderr}"
        assert member == "gil" or not marks_in(done.stdout + done.stderr), line
    return received


@pytest.mark.parametrize("member", ["ada", "sam"])
async def test_no_command_gives_away_a_secret(vault, member):
    received = await replies(vault, member, every_command_line(vault.shell.session()))
    assert "Guard" in received
    assert marks_in(received) == set()


async def test_the_same_commands_give_a_gm_every_secret(vault):
    lines = ("log --all --json", "sheet guard --json", "sheet mara --json", "sheet zq --json")
    assert marks_in(await replies(vault, "gil", lines)) == SECRETS


class Tour:
    """Drives a screen from the far end, looking at the host's app only to know when it is done."""

    def __init__(self, vault, member, player):
        self.vault, self.player, self.app = vault, player, vault.app_of(member)
        self.events = 0
        receive = self.app.receive

        def counted(event):
            self.events += 1
            receive(event)

        self.app.receive = counted

    async def press(self, *keys):
        """Each is painted before the next, or a secret could pass unsent."""
        for key in keys:
            before = self.events
            self.player.type(as_sent(key))
            await until(lambda: self.events > before, lambda: key)  # noqa: B023
            await self.settle()

    async def paste(self, text):
        await self.press(f"\x1b[200~{text}\x1b[201~")

    async def settle(self):
        await self.app.caught_up()
        await self.app.desk.finish()
        painted = asyncio.Event()
        self.app.screen.call_after_refresh(painted.set)
        await asyncio.wait([asyncio.create_task(painted.wait())], timeout=0.5)

    async def look_round(self):
        """Into whatever has opened, and out again."""
        if len(self.app.screen_stack) > 1:
            await self.press("end", "enter")
        await self.back_out()

    async def back_out(self):
        for _ in range(6):
            if len(self.app.screen_stack) == 1 and self.app.focused is self.app.table.page.main:
                return
            await self.press("escape")

    async def pages(self):
        for number, page in enumerate(PAGES, 1):
            for place in ("home", "end"):
                for key in page_type(page).KEYS if place == "end" or page == "party" else ():
                    await self.press(*[str(number)] * (self.app.table.current != page), place)
                    await self.press(key.keys.split(",")[0])
                    await self.look_round()
            await self.press(str(number), "slash")
            await self.paste("zq")
            await self.press("escape")
            await self.back_out()
            await self.vault.host.hub.work(lambda: self.vault.shell(*LIVE))
            await self.settle()

    async def keys_and_tools(self):
        for key in table_screen.KEYS:
            if key.action != "quit" and not key.action.startswith(("page", "tool")):
                await self.press(key.keys.split(",")[0])
                await self.look_round()
        # Whether or not the role is offered it: hiding a tool is not what keeps a secret.
        for tool in TOOLS.values():
            if tool.flow != "settings:leave":
                self.app.call_later(self.app.desk.open, tool.flow)
                await self.settle()
                await self.look_round()

    async def completion(self):
        for text in ("zq", "roll zq", "guard zq", "guard biology: z", "lift zq", "Zpxlich 1d6"):
            await self.press("colon")
            await self.paste(text)
            await self.press("tab", "tab", "enter")
            await self.back_out()
        await self.press("p")
        await self.paste("zq")
        await self.back_out()


SEQUENCES = {
    keys[0].value: sequence
    for sequence, keys in reversed(ANSI_SEQUENCES_KEYS.items())
    if isinstance(keys, tuple) and len(keys) == 1
} | {"escape": "\x1b[27u"}  # the Escape that needs no pause after it
CHARACTERS = {_character_to_key(chr(code)): chr(code) for code in range(33, 127)}


def as_sent(key):
    return key if key[0] == "\x1b" else SEQUENCES.get(key) or CHARACTERS[key]


async def toured(vault, member, part):
    player = await vault.join(member, size=(120, 34))
    await part(Tour(vault, member, player))
    await vault.host.stop()
    await player.ended()
    return player.received.decode()


@pytest.mark.parametrize("part", [Tour.pages, Tour.keys_and_tools, Tour.completion])
@pytest.mark.parametrize("member", ["ada", "sam"])
async def test_no_screen_gives_away_a_secret(vault, member, part):
    received = await toured(vault, member, part)
    assert "Guard" in received
    assert marks_in(received) == set()


async def test_a_gms_screen_receives_the_secrets(vault):
    async def glance(tour):
        await tour.press("down", "down", "down", "2", "3", "pageup")
        await tour.completion()

    assert marks_in(await toured(vault, "gil", glance)) == SECRETS


async def test_a_revealed_roll_reaches_the_table(vault):
    sam = await vault.join("sam")
    await vault.run("gil", "roll 1d10000 --dice 8642 --blind")
    await vault.run("gil", "say ready?")
    await sam.sees("ready?")
    assert b"8642" not in sam.received
    await vault.run("gil", "reveal")
    await sam.sees("= 8642")
