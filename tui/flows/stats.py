"""Choosing a filter for the statistics."""

from tui.desk import Desk
from tui.flows.dialogs import pick
from tui.flows.log import filter_options
from tui.screens.stats import StatsPage


async def choose_filter(desk: Desk, page: StatsPage, by: str) -> None:
    chosen = await pick(desk, f"Count only one {by}", filter_options(desk.view, by))
    if chosen is not None:
        page.narrow(page.wanted._replace(**{by: chosen}))
