"""The SSH server for one campaign, on the event loop of whoever starts it."""

import asyncio
import errno
import math
import socket
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context

import asyncssh
from attrs import evolve

from domain.errors import Refused
from storage.errors import StorageError
from storage.hosting import HostSettings, record_fault, remember_hosted
from tui.commands.host import endpoint
from tui.hub import Hub
from tui.internals.hosting import Depth, Hosted
from tui.ssh.command_visit import CommandVisit
from tui.ssh.door import Door
from tui.ssh.keys import host_key
from tui.ssh.limits import Allowance, Limits
from tui.ssh.process import Sweeper, allow_a_thread_for_each_job
from tui.ssh.screen_visit import ScreenVisit, table_for
from tui.ssh.visit import Visit

REVOKED = "You are no longer a member of this campaign."
RESEATED = "The campaign was restored, or your invitation renewed. Please join again."
STOPPED = "The GM has stopped hosting. Everything is saved."
#: How long a client has to take its last words and hang up.
PARTING_SECONDS = 1.0


class Host:
    #: To the hub it is a watcher, but no one at the table.
    member = None

    def __init__(
        self,
        hub: Hub,
        report: Callable[[str], object],
        *,
        depth: Depth = "truecolor",
        limits: Limits = Limits(),  # noqa: B008
        make_app: Callable[[Visit], Hosted] = table_for,
    ) -> None:
        """`report` is given news for the GM, a line at a time, and must not block."""
        self.hub, self.report = hub, report
        self.depth, self.limits, self.make_app = depth, limits, make_app
        self.settings = HostSettings()
        self.fingerprint = ""
        self.doors: dict[asyncssh.SSHServerConnection, Door] = {}
        self.wrong_codes = Allowance(limits.wrong_codes)
        #: However many commands a member sends at once, they hold one thread at a time.
        self.turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        #: Unwound when the host has stopped.
        self.afterwards = ExitStack()
        self._commands = Allowance(limits.commands)
        self._visits: dict[Visit, asyncio.Task[None]] = {}
        self._screens: list[Visit] = []
        self._sweeper = Sweeper()
        self._partings: dict[Door, asyncio.Task[None]] = {}
        self._listener: asyncssh.SSHAcceptor | None = None
        self._stopping: asyncio.Task[None] | None = None

    async def start(self, settings: HostSettings) -> None:
        # Connections inherit this context, in which the GM's own app must not be the active one.
        await asyncio.create_task(self._start(settings), context=Context())

    async def _start(self, settings: HostSettings) -> None:
        key = await asyncio.to_thread(host_key)
        if running := self.hub.host:
            raise Refused(f"This table is already hosted, on {endpoint(running.settings)}.")
        self.hub.host = self
        try:
            self._listener = await self._listen(settings, key)
        except OSError as error:
            self.hub.host = None
            raise StorageError(_why_not(settings, error)) from error
        allow_a_thread_for_each_job()
        self.settings = evolve(settings, port=self._listener.get_addresses()[0][1])
        self.fingerprint = key.get_fingerprint()
        self.hub.notice = f"hosting :{self.settings.port} "
        self.hub.join(self)
        await asyncio.to_thread(remember_hosted, self.hub.store.folder, self.settings)

    async def _listen(self, settings: HostSettings, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        limits = self.limits
        return await asyncssh.listen(
            settings.listen,
            settings.port,
            server_factory=lambda: Door(self),
            process_factory=self._receive,
            server_host_keys=[key],
            server_version="Rollbook",
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            x509_trusted_certs=None,
            compression_algs=["none"],
            accept_env=["NO_COLOR", "COLORTERM"],
            window=2**16,
            login_timeout=limits.login_seconds,
            keepalive_interval=limits.keepalive_seconds,
            keepalive_count_max=3,
            max_startups=limits.pending_logins,
            per_source_max_startups=limits.pending_logins_per_address,
            # Each key that a client offers is a try, and an agent may hold many.
            max_auth_tries=30,
            max_sessions=limits.sessions_per_connection,
        )

    async def stop(self) -> None:
        """Hand back every terminal, then hang up."""
        if listener := self._listener:
            self._listener = None
            self._stopping = asyncio.create_task(self._stop(listener))
        if self._stopping:
            await asyncio.shield(self._stopping)

    async def _stop(self, listener: asyncssh.SSHAcceptor) -> None:
        listener.close()
        for door in self.doors.values():
            self._show_out(door, STOPPED)
        await asyncio.gather(*self._partings.values(), *self._visits.values())
        self.hub.host, self.hub.notice = None, ""
        self.hub.leave(self)
        self.afterwards.close()

    def changed(self) -> None:
        campaign = self.hub.store.state.campaign
        for door in self.doors.values():
            if door.ticket and not door.ticket.holds(campaign):
                self._show_out(
                    door, RESEATED if door.ticket.member in campaign.members else REVOKED
                )
        self._sweeper.after_a_lull()

    def warn(self, trouble: object) -> None:
        self.report(str(trouble))

    async def report_fault(self, member: str, fault: Exception) -> None:
        text = "".join(traceback.format_exception(fault))
        try:
            where = f"The traceback is in {await asyncio.to_thread(record_fault, text)}."
        except StorageError as error:
            where = str(error)
        self.report(f"A fault ({type(fault).__name__}) ended a session of {member}'s. {where}")

    async def catch_up(self) -> None:
        """Take in what another process saved a moment ago, such as an invitation."""
        with suppress(StorageError):  # the hub's own polling reports it
            await self.hub.work(self.hub.store.refresh)

    def ration(self, member: str) -> None:
        if wait := self._commands.wait(member):
            raise Refused(f"Too many commands at once. Try again in {math.ceil(wait)} s.")
        self._commands.spend(member)

    @property
    def online(self) -> list[str]:
        """The members with a screen open."""
        return [*dict.fromkeys(screen.ticket.member for screen in self._screens)]

    @contextmanager
    def seating(self, screen: Visit) -> Iterator[None]:
        member, most = screen.ticket.member, self.limits.members_online
        own = [each for each in self._screens if each.ticket.member == member]
        if not own and len(self.online) >= most:
            raise Refused(f"The table is full: {most} members are online. Try again later.")
        # The oldest is likeliest to be a connection that dropped without a word.
        for oldest in own[: max(len(own) + 1 - self.limits.screens_each, 0)]:
            oldest.dismiss("You have joined from too many terminals, so this one was closed.")
        if not own:
            self.report(f"{member} joins the table.")
        self._screens.append(screen)
        try:
            yield
        finally:
            self._screens.remove(screen)
            self._sweeper.note_departure()
            if member not in self.online and self._listener:
                self.report(f"{member} leaves the table.")

    def _receive(self, process: asyncssh.SSHServerProcess[bytes]) -> None:
        door = self.doors.get(process.get_extra_info("connection"))
        if not (door and door.ticket) or door in self._partings or not self._listener:
            process.exit(1)
            return
        kind = CommandVisit if process.command else ScreenVisit
        visit = kind(self, door.ticket, process)
        # Our own task, so that an app always gets to shut down, however its connection ends.
        self._visits[visit] = task = asyncio.create_task(visit.run())
        task.add_done_callback(lambda _: self._visits.pop(visit))

    def _show_out(self, door: Door, reason: str) -> None:
        if door not in self._partings:
            visits = {
                each: task for each, task in self._visits.items() if each.ticket is door.ticket
            }
            for visit in visits:
                visit.dismiss(reason)
            self._partings[door] = task = asyncio.create_task(_hang_up(door, visits, reason))
            task.add_done_callback(lambda _: self._partings.pop(door))


async def _hang_up(door: Door, visits: dict[Visit, asyncio.Task[None]], reason: str) -> None:
    await asyncio.gather(*visits.values())
    with suppress(TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS if visits else 0):
            await door.connection.wait_closed()
    door.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)


def _why_not(settings: HostSettings, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {settings.port} is already in use, perhaps by another `rollbook host`."
            " Stop that, or choose another with --port."
        )
    if error.errno == errno.EACCES:
        # Unix keeps the low ports for root; Windows reserves runs of them anywhere.
        other = "one above 1023" if settings.port <= 1023 else "another"
        return f"This account may not use port {settings.port}. Choose {other} with --port."
    if error.errno in (None, errno.EADDRNOTAVAIL) or isinstance(error, socket.gaierror):
        return f"{settings.listen} is not an address of this computer. Try --listen 0.0.0.0."
    return f"Could not listen on {endpoint(settings)}: {error.strerror}."
