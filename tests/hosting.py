"""A host on loopback, and clients whose screens can be read."""

import asyncio
from contextlib import asynccontextmanager, suppress

import asyncssh
import pyte

from domain.actions.members import Invite
from storage.hosting import HostSettings
from tui.hub import Hub
from tui.session import Session
from tui.ssh.host import Host
from tui.ssh.keys import stored_form

LOOPBACK = "127.0.0.1"
#: Only a test that is failing waits this long.
PATIENCE = 30


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(port, name, **options):
    """With nothing of this computer's own: no config, agent, keys or known hosts."""
    alone = {"config": None, "agent_path": None, "client_keys": None, "known_hosts": None}
    alone |= {"gss_host": None, "x509_trusted_certs": None}
    return asyncssh.connect(LOOPBACK, port, username=name, **alone | options)


async def until(condition, what=lambda: ""):
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.005)
            return
    raise AssertionError(f"It never happened.\n{what()}")


class Player:
    """A terminal at the far end of a connection."""

    def __init__(self, connection, process, size):
        self.connection, self.process = connection, process
        self.received = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream, self._shown = pyte.ByteStream(self._screen), 0
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(asyncssh.Error, OSError):
            while data := await self.process.stdout.read(2**16):
                self.received += data

    @property
    def screen(self):
        self._stream.feed(bytes(self.received[self._shown :]))
        self._shown = len(self.received)
        return self._screen

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        self.process.stdin.write(keys.encode() if isinstance(keys, str) else keys)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.process.change_terminal_size(width, height)

    async def sees(self, text):
        await until(lambda: text in self.text, lambda: self.text)

    async def loses_sight_of(self, text):
        await until(lambda: text not in self.text, lambda: self.text)

    async def ended(self):
        """The exit code."""
        async with asyncio.timeout(PATIENCE):
            await self._reading
            await self.process.wait_closed()
        return self.process.exit_status


async def open_screen(connection, size=(100, 30), term="xterm-256color", claimed=None, **options):
    process = await connection.create_process(
        term_type=term, term_size=claimed or size, encoding=None, stderr=asyncssh.STDOUT, **options
    )
    return Player(connection, process, size)


class Venue:
    def __init__(self, host, news):
        self.host, self.news, self.store = host, news, host.hub.store
        self.port = host.settings.port
        self.keys = {}
        self.connections = []

    def enrol(self, name, **values):
        self.keys[name] = new_key()
        Session.on(self.store).do(Invite(name, values, key=stored_form(self.keys[name])))

    async def connect(self, name, **options):
        """With the member's key, unless told another way to log in."""
        if not options.keys() & {"password", "client_keys", "client_factory"}:
            options["client_keys"] = [self.keys[name]]
        self.connections.append(connection := await connect(self.port, name, **options))
        return connection

    async def run(self, name, command, **options):
        async with await self.connect(name) as connection:
            return await connection.run(command, timeout=PATIENCE, **options)

    async def join(self, name, **options):
        player = await open_screen(await self.connect(name), **options)
        await player.sees("Press :")
        return player

    def app_of(self, name):
        return next(each for each in reversed(self.host.hub._watchers) if each.member == name)


@asynccontextmanager
async def hosting(store, **options):
    news = []
    host = Host(Hub(store), news.append, **options)
    await host.start(HostSettings(LOOPBACK, 0))
    venue = Venue(host, news)
    try:
        yield venue
    finally:
        for connection in venue.connections:
            connection.abort()
        await host.stop()
