"""`ssh host`: the whole app on a member's terminal."""

import asyncio
from functools import partial

from domain.errors import Refused
from tui.app import TableApp
from tui.internals.hosting import HAND_BACK, TAKE_OVER, Hosted, Terminal, clamped
from tui.ssh.colours import in_256_colours, shows_true_colour
from tui.ssh.keyboard import Keyboard
from tui.ssh.visit import Visit

STALLED = "Your connection fell too far behind. Join again; you will have missed nothing."


class HostedTable(TableApp, Hosted):
    async def caught_up(self) -> None:
        await Hosted.caught_up(self)  # the keys reach the queue that the app then works through
        await super().caught_up()


def table_for(visit: Visit) -> Hosted:
    app = HostedTable(visit.host.hub, visit.session)
    app.desk.ration = partial(visit.host.ration, visit.ticket.member)
    return app


class ScreenVisit(Visit):
    async def attend(self) -> int:
        if not self.has_terminal:
            raise Refused("The app needs a terminal: use `ssh -t`. `help` lists the commands.")
        with self.host.seating(self):
            self.send_raw(TAKE_OVER)
            try:
                await self._play(self.host.make_app(self))
            finally:
                self.send_raw(HAND_BACK)
        return 0

    async def _play(self, app: Hosted) -> None:
        process = self.process
        in_full = shows_true_colour(process.term_type or "", process.env)
        write = self._write if in_full else lambda text: self._write(in_256_colours(text))
        size = clamped(*process.term_size[:2])
        terminal = Terminal(write, size, self.host.depth, not self.wants_colour)
        playing = asyncio.create_task(app.run_on(terminal))
        typing = asyncio.create_task(self._type(app))
        closing = asyncio.create_task(process.channel.wait_closed())
        try:
            ends = (playing, typing, closing, self.dismissal)
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            closing.cancel()
            typed = not typing.cancel()
            app.exit()
            await playing
        if typed:
            typing.result()

    async def _type(self, app: Hosted) -> None:
        await app.started()
        await Keyboard(self.process, app, self.host.limits).run()
        await app.action_quit()

    def _write(self, text: str) -> None:
        # asyncssh only advises a writer to pause, and would buffer without end.
        if self.process.channel.get_write_buffer_size() > self.host.limits.backlog_bytes:
            self.dismiss(STALLED)
        if not self.dismissal.done():
            self.send_raw(text)
