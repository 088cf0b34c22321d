"""A player on a page whose plots are worked out in the background."""

from contextlib import asynccontextmanager

from tests.pilot import Player, playing


class Visit(Player):
    def __init__(self, pilot, shell):
        super().__init__(pilot)
        self._shell = shell

    @property
    def text(self):
        """The screen, with each run of spaces as one."""
        return "\n".join(" ".join(line.split()) for line in self.screen.splitlines())

    async def settle(self):
        await super().settle()
        for worker in [each for each in self.app.workers if each.group in ("read", "lab")]:
            await worker.wait()
            await self.pilot.pause()

    async def until(self, text):
        await self.sees(text)
        await self.settle()

    async def elsewhere(self, *lines, member=""):
        """Commands given by someone else at the table."""
        self._shell(*lines, member=member)
        self.app.desk.hub.publish()
        await self.settle()


@asynccontextmanager
async def visiting(shell, key, member="", size=(80, 24)):
    async with playing(shell, member, size) as player:
        visit = Visit(player.pilot, shell)
        await visit.press(key)
        yield visit
