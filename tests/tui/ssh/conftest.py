from contextlib import AsyncExitStack

import pytest

from tests.hosting import hosting
from tui.ssh.limits import Limits


@pytest.fixture
async def open_venue(frost):
    """Hosts Frost for two players, a spectator and a remote GM, each with a key."""
    async with AsyncExitStack() as stack:

        async def opened(**limits):
            venue = await stack.enter_async_context(hosting(frost.store, limits=Limits(**limits)))
            venue.enrol("ada", characters="Mara")
            venue.enrol("ben")
            venue.enrol("sam", role="spectator")
            venue.enrol("gil", role="gm")
            return venue

        yield opened


@pytest.fixture
async def venue(open_venue):
    return await open_venue()
