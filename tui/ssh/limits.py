"""How much a host puts up with. docs/hosting.md lists these."""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple


class Rate(NamedTuple):
    #: How many may come at once.
    burst: int
    per_second: float


class Limits(NamedTuple):
    members_online: int = 32
    #: Beyond this many, a member's oldest screen is closed.
    screens_each: int = 4
    connections_each: int = 40
    sessions_per_connection: int = 4
    pending_logins: int = 100
    #: A whole table may come through one router or tunnel.
    pending_logins_per_address: int = 40
    login_seconds: float = 60
    codes_per_connection: int = 3
    #: For each address and member.
    wrong_codes: Rate = Rate(10, 1 / 30)
    #: For each member, whether through the app or `ssh host COMMAND`.
    commands: Rate = Rate(120, 10)
    #: For each screen: keys, clicks and the like, with slow ones counting as more. The rest wait.
    input: Rate = Rate(2000, 200)
    paste_bytes: int = 64_000
    #: The standard input of `run -` and `import -`.
    input_bytes: int = 1_000_000
    #: A screen whose unsent output passes this is closed.
    backlog_bytes: int = 1_000_000
    #: How long a command waits for its input to end, or for its reply to be read.
    patience_seconds: float = 60
    #: A client that misses three of these in a row has gone.
    keepalive_seconds: float = 15


class Allowance:
    """A token bucket for each key. A full bucket is not kept, so strangers cost no memory."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._full_at: dict[Hashable, float] = {}

    def wait(self, key: Hashable = None) -> float:
        """Seconds until there is a token to spend."""
        owed = self._full_at.get(key, 0) - self._clock()
        return max(owed - (self._rate.burst - 1) / self._rate.per_second, 0)

    def spend(self, key: Hashable = None, tokens: float = 1) -> None:
        now = self._clock()
        self._full_at = {each: at for each, at in self._full_at.items() if at > now}
        self._full_at[key] = self._full_at.get(key, now) + tokens / self._rate.per_second
