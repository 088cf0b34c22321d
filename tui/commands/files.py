"""The files that a command names. Over SSH there are only standard input and output."""

from pathlib import Path

from domain.errors import Refused
from storage.library import expanded
from tui.session import Session


def local_path(session: Session, text: str) -> Path | None:
    """None for `-`."""
    if text == "-":
        return None
    if not session.is_local:
        raise Refused("Over SSH, give - in place of a file, and redirect it with < or >.")
    return expanded(text)


def standard_input(session: Session, limit: int) -> bytes:
    """One byte more than `limit` at most."""
    if session.read_input is None:
        raise Refused("There is no standard input here; run this from a shell, or give a file.")
    return session.read_input(limit + 1)
