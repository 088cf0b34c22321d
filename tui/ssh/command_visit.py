"""`ssh host COMMAND`: one line of the command language, under the member's role."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice, takewhile

import asyncssh

from domain.errors import Refused
from tui.commands.dispatch import carry_out, output, parse, parse_line
from tui.commands.subjects import take_modifiers
from tui.commands.table import NOTE
from tui.commands.values import Request
from tui.commands.words import split_line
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
        async with host.turns[member]:
            await host.catch_up()
        request = self._request()
        if request.command.usage == "FILE|-" and request.words == ["-"]:
            self.session.read_input = BytesIO(await self._input()).read
        async with host.turns[member]:
            reply = await host.hub.work(lambda: carry_out(request))
        lines = output(request, reply, self.wants_colour)
        while text := await self._next_batch(lines):
            if self.dismissal.done() or not await self._deliver(text):
                return 1
        return reply.exit_code

    def _request(self) -> Request:
        text = (self.process.command or "").strip().removeprefix("rollbook ").lstrip()
        if text.startswith(("-c", "--campaign")):
            raise Refused("A host serves one campaign; no other can be picked over SSH.")
        request = parse_line(self.session, "help" if text in ("-h", "--help") else text)
        return _with_whole_note(request, split_line(text))

    async def _input(self) -> bytes:
        """Read before the command starts, so that no thread or lock waits for a client."""
        patience, content = self.host.limits.patience_seconds, bytearray()
        most = self.host.limits.input_bytes
        try:
            async with asyncio.timeout(patience):
                while len(content) <= most and not self.process.stdin.at_eof():
                    with suppress(asyncssh.TerminalSizeChanged):
                        content += await self.process.stdin.read(most)
        except TimeoutError:
            raise Refused(f"The input did not end in {patience:g} seconds; none was run.") from None
        except (asyncssh.Error, asyncssh.BreakReceived, asyncssh.SignalReceived, OSError):
            raise Refused("The input was cut short; none of it was run.") from None
        if self.process.channel.is_closing():
            raise Refused("The input was cut short; none of it was run.")
        if len(content) > most:
            raise Refused(f"Over SSH, a command's input is at most {most:,} bytes.")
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


def _with_whole_note(request: Request, words: list[str]) -> Request:
    """The client's shell takes the quotes off `-m "in the dark"` before ssh sends it."""
    at = next((at for at, word in enumerate(words) if word in (NOTE.short, NOTE.name)), 0)
    if at < 2 or "note" not in request.flags or " " in request.flags["note"]:
        return request
    run = [*takewhile(lambda word: not word.startswith("--"), words[at + 2 :])]
    if not run:
        return request
    more, modifiers = take_modifiers(request.session.view.rules, run)
    mended = [f"{words[at + 1]} {more}", *modifiers, *words[at + 2 + len(run) :]]
    return parse(request.session, [*words[: at + 1], *mended])
