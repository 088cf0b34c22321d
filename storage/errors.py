"""Trouble with files, put in words that say what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class StorageError(Exception):
    """A file could not be read or written. The message is one line for the user."""


class Damaged(StorageError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). It was left as it is;"
            " `rollbook restore` lists the ways back."
        )
        self.path, self.cause = path, cause


@contextmanager
def reporting(deed: str) -> Iterator[None]:
    """Turn the operating system's errors into `Could not DEED: cause`."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Could not {deed}: {error.strerror or error}.") from error
