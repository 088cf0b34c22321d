"""`rollbook host` as a process of its own, joined by the real OpenSSH client."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

from tests.hosting import PATIENCE
from tui.internals.hosting import HAND_BACK
from tui.ssh.keys import host_key

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not shutil.which("ssh"), reason="needs OpenSSH and a pseudo-terminal"
)

ROLLBOOK = (sys.executable, "-c", "from tui.shell import main; main()")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


@pytest.fixture
def spawn():
    started = []

    def start(*words, **options):
        cwd = Path(__file__).parents[3]
        started.append(subprocess.Popen(words, cwd=cwd, start_new_session=True, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def host(frost, spawn):
    process = spawn(*ROLLBOOK, "host", "--port", "0", **PIPES)
    process.greeting = "".join(process.stdout.readline() for _ in range(5))
    assert process.greeting.startswith("Hosting Frost on 127.0.0.1:"), process.stderr.read()
    return process


class Ssh:
    """Knows only the host's key, and uses no agent and nothing in the real ~/.ssh."""

    def __init__(self, folder):
        self.folder = folder
        known, self.askpass = folder / "known_hosts", folder / "askpass"
        known.write_bytes(b"* " + host_key().export_public_key())
        self.askpass.write_text('#!/bin/sh\necho "$CODE"\n', encoding="utf-8")
        self.askpass.chmod(0o700)
        (folder / "config").write_text(
            f'UserKnownHostsFile "{known}"\nGlobalKnownHostsFile none\nStrictHostKeyChecking yes\n'
            "IdentityAgent none\nIdentitiesOnly yes\nIdentityFile none\nLogLevel INFO\n",
            encoding="utf-8",
        )

    def new_key(self, kind="ed25519"):
        path = self.folder / kind
        subprocess.run(["ssh-keygen", "-q", "-N", "", "-t", kind, "-f", path], check=True)
        return path

    def words(self, invitation, key=None):
        """The invitation's own line, with this client's settings."""
        program, *rest = invitation["command"].split()
        return [program, "-F", self.folder / "config", *(["-i", key] if key else []), *rest]

    def environment(self, code):
        asking = {"SSH_ASKPASS": str(self.askpass), "SSH_ASKPASS_REQUIRE": "force", "CODE": code}
        return {"PATH": os.environ["PATH"], "TERM": "xterm-256color", **asking}

    def run(self, invitation, command, *, key=None, code="", input=""):
        words, env = [*self.words(invitation, key), *command.split()], self.environment(code)
        return subprocess.run(words, env=env, input=input, timeout=PATIENCE, **PIPES)


@pytest.fixture
def ssh(tmp_path):
    return Ssh(tmp_path)


class Pty:
    def __init__(self, spawn, words, env):
        import termios

        self.near, far = os.openpty()
        termios.tcsetwinsize(far, (24, 80))
        self.process = spawn(*words, env=env, stdin=far, stdout=far, stderr=far)
        os.close(far)
        self.screen, self.received = pyte.Screen(80, 24), b""
        self._stream = pyte.ByteStream(self.screen)

    def type(self, keys):
        os.write(self.near, keys.encode())

    def read_to_the_end(self):
        with suppress(OSError):  # how Linux says that the far side has closed
            while select.select([self.near], [], [], PATIENCE)[0] and os.read(self.near, 2**16):
                pass

    def sees(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in (shown := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, shown
            if select.select([self.near], [], [], 0.1)[0]:
                self.received += (data := os.read(self.near, 2**16))
                self._stream.feed(data)


def test_codes_keys_and_commands(frost, host, ssh, spawn):
    assert host_key().get_fingerprint() in host.greeting
    assert "--listen 0.0.0.0" in host.greeting
    ada, key = frost.json("invite ada --character Mara"), ssh.new_key()

    wrong = ssh.run(ada, "party", code="wrong")
    assert (wrong.returncode, wrong.stdout) == (255, "")
    assert "Ask the GM" in wrong.stderr
    rolled = ssh.run(ada, "roll sword -10 --json", code=ada["code"])
    assert (rolled.returncode, json.loads(rolled.stdout)["target"]) == (0, 61)
    assert ssh.run(ada, "party", key=key).returncode == 255
    assert ssh.run(ada, "party", key=key, code=ada["code"]).returncode == 0
    assert "“hello”" in ssh.run(ada, "run -", key=key, input="say hello\n").stdout
    refused = ssh.run(ada, "award mara 3", key=key)
    assert (refused.returncode, refused.stdout) == (2, "")
    frost("revoke ada")
    assert ssh.run(ada, "party", key=key).returncode == 255

    key = ssh.new_key("rsa")
    assert "Odo" in ssh.run(frost.json(f'invite ben --key "{key}.pub"'), "sheet", key=key).stdout

    second = spawn(*ROLLBOOK, "host", "--port", str(ada["port"]), **PIPES)
    out, err = second.communicate(timeout=PATIENCE)
    assert (second.returncode, out, err.count("\n")) == (1, "", 1)
    assert "already in use" in err


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_stops_the_host_and_restores_the_terminal(frost, host, ssh, spawn, name):
    ada = frost.json("invite ada --character Mara")
    terminal = Pty(spawn, ssh.words(ada), ssh.environment(ada["code"]))
    terminal.sees("Recoil Longarm")
    terminal.type(":sword --dice 15\r")
    terminal.sees("15 vs 71")
    frost("say from the shell")
    terminal.sees("“from the shell”")
    host.send_signal(signal.Signals[name])
    terminal.sees("stopped hosting")
    assert HAND_BACK.encode() in terminal.received
    out, err = host.communicate(timeout=PATIENCE)
    assert (host.returncode, err) == (0, "")
    assert "Hosting has stopped." in out


@pytest.mark.parametrize("ending", ["quit", "SIGTERM"])
def test_hosting_from_inside_the_app(frost, ssh, spawn, ending):
    gm = Pty(spawn, ROLLBOOK, os.environ | {"TERM": "xterm-256color"})
    gm.sees("Wraith")
    gm.type(":host --port 0\r")
    gm.sees("Hosting on 127.0.0.1:")
    invitation = frost.json("invite ada --character Mara")
    ada = Pty(spawn, ssh.words(invitation), ssh.environment(invitation["code"]))
    ada.sees("GM, ada")
    gm.type(":mara sword --dice 15\r")
    ada.sees("15 vs 71")
    if ending == "quit":
        gm.type("q")
        gm.sees("That disconnects ada.")
        gm.type("\r")
    else:
        gm.process.terminate()
    gm.read_to_the_end()
    ada.sees("stopped hosting")
    assert HAND_BACK.encode() in ada.received
    assert gm.process.wait(PATIENCE) == 0
