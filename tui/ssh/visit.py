"""One session of one member: what a screen and a command have in common."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh

from domain.errors import Refused
from storage.errors import StorageError
from tui.commands.dispatch import TROUBLE, complaint, told
from tui.session import Session
from tui.ssh.door import Ticket

if TYPE_CHECKING:
    from tui.ssh.host import Host

FAULT = "Something went wrong on the host, and the GM has been told. Nothing saved was lost."


class Visit:
    def __init__(
        self, host: "Host", ticket: Ticket, process: asyncssh.SSHServerProcess[bytes]
    ) -> None:
        self.host, self.ticket, self.process = host, ticket, process
        self.session = Session.on(host.hub.store, ticket.member)
        #: Why the host is ending the visit, once it is.
        self.dismissal: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    async def attend(self) -> int:
        """Serve the member until done or dismissed, and give the exit code."""
        raise NotImplementedError

    def dismiss(self, reason: str) -> None:
        """From this moment nothing more of the campaign is sent."""
        if not self.dismissal.done():
            self.dismissal.set_result(reason)

    async def run(self) -> None:
        try:
            code = await self.attend()
        except TROUBLE as trouble:
            code = self._complain(trouble)
        except Exception as fault:
            await self.host.report_fault(self.ticket.member, fault)
            self.dismiss(FAULT)
            code = 1
        if self.dismissal.done():
            self.send(f"rollbook: {self.dismissal.result()}\n", as_error=True)
            code = 1
        self.process.exit(code)

    def _complain(self, trouble: Refused | StorageError) -> int:
        if isinstance(trouble, StorageError):
            self.host.warn(trouble)
            trouble = StorageError(told(self.session, trouble))
        message, code = complaint(trouble)
        if not self.dismissal.done():
            self.send(f"{message}\n", as_error=True)
        return code

    @property
    def has_terminal(self) -> bool:
        return self.process.term_type is not None

    @property
    def wants_colour(self) -> bool:
        return self.has_terminal and not self.process.env.get("NO_COLOR")

    def send(self, text: str, *, as_error: bool = False) -> None:
        """Lines of text. A client's terminal is raw, so there each needs a carriage return."""
        self.send_raw(text.replace("\n", "\r\n") if self.has_terminal else text, as_error=as_error)

    def send_raw(self, text: str, *, as_error: bool = False) -> None:
        with suppress(BrokenPipeError):  # the client has gone, which its reader will find
            stream = self.process.stderr if as_error else self.process.stdout
            stream.write(text.encode(errors="replace"))
