"""What a host keeps in the home, outside any campaign, so that a shared folder lets no one in."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from attrs import frozen

from storage.errors import reporting
from storage.files import sync_folder, write_atomically
from storage.library import home
from storage.store import locked


@frozen
class HostSettings:
    listen: str = "127.0.0.1"
    port: int = 2222
    #: This computer's name in invitations; empty to work it out.
    address: str = ""


def _folder() -> Path:
    folder = home() / "host"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def host_key_path() -> Path:
    return home() / "host" / "ssh_host_key"


def load_host_key(generate: Callable[[], bytes]) -> bytes:
    """The private key, made on first use. No one else can read it, even for a moment."""
    path = host_key_path()
    with reporting(f"keep the host key at {path}"), locked(_folder()):
        if not path.exists():
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
                file.write(generate())
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(path)
            sync_folder(path.parent)
        return path.read_bytes()


def _settings_name(campaign: Path) -> str:
    return f"{sha256(os.fsencode(campaign)).hexdigest()[:20]}.json"


def last_hosted(campaign: Path) -> HostSettings:
    """How the campaign was last hosted, which is what its invitations should say."""
    try:
        content = (home() / "host" / _settings_name(campaign)).read_bytes()
        return msgspec.json.decode(content, type=HostSettings)
    except (OSError, msgspec.DecodeError):
        return HostSettings()


def remember_hosted(campaign: Path, settings: HostSettings) -> None:
    with suppress(OSError):  # not worth refusing to host over
        path = _folder() / _settings_name(campaign)
        write_atomically(path, msgspec.json.encode(settings), shared=True)


def record_fault(report: str) -> Path:
    """Keep the latest fault's traceback where the GM can find it."""
    path = home() / "host" / "last-fault.txt"
    with reporting(f"write {path}"):
        _folder()
        write_atomically(path, report.encode(errors="replace"), shared=True)
    return path
