"""How long work says how far it has come."""

from collections.abc import Callable

#: Is given the steps done, and the steps in all.
Report = Callable[[int, int], object]


def no_report(done: int, total: int) -> None:
    """For when no one is watching."""
