"""`ssh host COMMAND`: one line of the command language, under the member's role."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice

import asyncssh

from domain.errors import Refused
from tui.commands.dispatch import carry_out, output, parse_line
from tui.commands.scripts import BYTE_LIMIT
from tui.commands.values import Request
from tui.ssh.visit import Visit

#: A long reply is made and sent this many lines at a time, as the client reads it.
BATCH_LINES = 500


class CommandVisit(Visit):
    async def attend(self) -> int:
        running = asyncio.create_task(self._carry_out())
        await asyncio.wait((running, self.dismissal), return_when=asyncio.FIRST_COMPLETED)
        return 1 if running.cancel() else running.result()

    async def _carry_out(self) -> int:
        host, member = self.host, self.ticket.member
        host.ration(member)
        await host.catch_up()
        request = self._request()
        if request.command.name == "run" and request.words == ["-"]:
            self.session.read_input = BytesIO(await self._input()).read
        # However many sessions a member opens, they hold one thread at a time.
        async with host.turns[member]:
            reply = await host.hub.work(lambda: carry_out(request))
        lines = output(request, reply, self.wants_colour)
        while text := await self._next_batch(lines):
            if self.dismissal.done() or not await self._deliver(text):
                return 1
        return reply.exit_code

    def _request(self) -> Request:
        text = (self.process.command or "").strip()
        if text.startswith(("-c", "--campaign")):
            raise Refused("A host serves one campaign; no other can be picked over SSH.")
        return parse_line(self.session, "help" if text in ("-h", "--help") else text)

    async def _input(self) -> bytes:
        """Read before the command starts, so that no thread or lock waits for a client."""
        patience, content = self.host.limits.patience_seconds, bytearray()
        try:
            async with asyncio.timeout(patience):
                while len(content) <= BYTE_LIMIT and not self.process.stdin.at_eof():
                    with suppress(asyncssh.TerminalSizeChanged):
                        content += await self.process.stdin.read(BYTE_LIMIT)
        except TimeoutError:
            raise Refused(f"The input did not end in {patience:g} seconds; none was run.") from None
        except (asyncssh.Error, asyncssh.BreakReceived, asyncssh.SignalReceived, OSError):
            raise Refused("The input was cut short; none of it was run.") from None
        if self.process.channel.is_closing():
            raise Refused("The input was cut short; none of it was run.")
        return bytes(content)

    async def _next_batch(self, lines: Iterator[str]) -> str:
        async with self.host.turns[self.ticket.member]:
            batch = await asyncio.to_thread(lambda: [*islice(lines, BATCH_LINES)])
        return "".join(f"{each}\n" for each in batch)

    async def _deliver(self, text: str) -> bool:
        self.send(text)
        try:
            async with asyncio.timeout(self.host.limits.patience_seconds):
                await self.process.stdout.drain()
        except (asyncssh.Error, OSError):  # TimeoutError too
            self.process.channel.abort()
        return not self.process.channel.is_closing()
