"""Where a host listens, and how that is told to the GM and to those invited."""

import re
import socket
from collections.abc import Mapping
from ipaddress import ip_address

from attrs import evolve

from domain.actions.members import login_name
from domain.errors import Refused
from domain.text import excerpt
from storage.hosting import HostSettings
from tui.commands.values import Request, whole_number

EVERY_NETWORK = ("0.0.0.0", "::")


def settings_from(typed: Mapping[str, str], usual: HostSettings) -> HostSettings:
    """`usual`, with whichever of listen, port and address were typed."""
    port = whole_number(typed["port"], "A port", 0, 65535) if "port" in typed else usual.port
    listen = _checked(typed.get("listen", usual.listen))
    address = typed.get("address", usual.address).strip()
    return evolve(usual, listen=listen, port=port, address=address and _checked(address))


def requested_settings(request: Request) -> HostSettings:
    """For `host`. Never as last time: the network is opened only by asking for it."""
    if request.words:
        raise request.misuse("`host` takes only flags.")
    return settings_from(request.flags, HostSettings())


def _checked(text: str) -> str:
    """Nothing but a name or an address, for it goes into a line that is pasted into a shell."""
    address = text.strip().removeprefix("[").removesuffix("]")
    if re.fullmatch(r"(?=.{1,253}$)\w[\w-]{0,62}(\.\w[\w-]{0,62})*", address, re.ASCII):
        return address
    if re.fullmatch(r"[\da-fA-F.]*:[\da-fA-F.]*:[\da-fA-F.:]{0,40}(%\w{1,20})?", address, re.ASCII):
        return address
    raise Refused(
        f'An address is a name or an IP address, such as 192.168.1.20, not "{excerpt(text)}".'
    )


def public_address(settings: HostSettings) -> str:
    own = socket.gethostname() if settings.listen in EVERY_NETWORK else settings.listen
    return settings.address or own


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def ssh_line(settings: HostSettings, member: str = "") -> str:
    login = login_name(member) or "MEMBER"
    return f"ssh -p {settings.port} {login}@{public_address(settings)}"


def endpoint(settings: HostSettings) -> str:
    listen = f"[{settings.listen}]" if ":" in settings.listen else settings.listen
    return f"{listen}:{settings.port}"
