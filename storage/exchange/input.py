"""Reading a file that a user hands over: never more than a limit, and as text."""

from pathlib import Path

from domain.errors import Refused
from domain.text import excerpt
from storage.errors import reporting


def read_limited(path: Path, limit: int) -> bytes:
    """One byte more than `limit` at most, which is enough for `as_text` to refuse it."""
    with reporting(f"read {path}"), path.open("rb") as file:
        return file.read(limit + 1)


def as_text(content: bytes, name: str, limit: int, encoding: str = "utf-8") -> str:
    if len(content) > limit:
        raise Refused(f"{name} is over the limit of {limit // 10**6} MB.")
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise Refused(f'No encoding is called "{excerpt(encoding)}"; try cp1252.') from None
    except ValueError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Refused(
            f"{name} is not {encoding.upper()} text (line {line}). Save it as UTF-8 (in Excel,"
            ' "CSV UTF-8"), or name its encoding, as in --encoding cp1252.'
        ) from None
