"""The app under Textual's pilot, read as a user reads it: by what is on the screen."""

import asyncio
from contextlib import asynccontextmanager

from tui.app import TableApp
from tui.hub import Hub


def screen_text(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text.replace("\xa0", " ") for strip in strips)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return screen_text(self.app)

    def line_with(self, text):
        return next(line for line in self.screen.splitlines() if text in line)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self._caught_up()
        await self.settle()

    async def type(self, text):
        await self.press(*text)

    async def command(self, text):
        await self.press(":", *text, "enter")

    async def click_on(self, text):
        y, line = next(each for each in enumerate(self.screen.splitlines()) if text in each[1])
        await self.pilot.click(offset=(line.index(text), y))
        await self.settle()

    async def _caught_up(self):
        """An app that has crashed never catches up, and must fail the test rather than hang it."""
        waiting = asyncio.create_task(self.app.caught_up())
        while self.app.is_running and not waiting.done():
            await asyncio.wait([waiting], timeout=0.2)
        waiting.cancel()

    async def settle(self):
        await self._caught_up()
        if isinstance(self.app, TableApp):
            await self.app.desk.finish()
        await self.pilot.pause()

    async def sees(self, text):
        """Wait for what comes in its own time: another process's roll, or a search."""
        for _ in range(500):
            if text in self.screen:
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{text!r} never appeared in:\n{self.screen}")


@asynccontextmanager
async def driving(app, size=(80, 24)):
    async with app.run_test(size=size, notifications=True) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player


def playing(shell, member="", size=(80, 24), hub=None):
    return driving(TableApp(hub or Hub(shell.store), shell.session(member)), size)
