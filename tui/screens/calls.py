"""Telling a player how to answer the GM's call from wherever they are."""

from typing import TypeVar

from textual.screen import Screen

from domain.calls import awaited_from, called_for
from tui.desk import Desk
from tui.keys import current_key

ResultT = TypeVar("ResultT")

#: The id of the binding that answers, which is also its name in `keys.toml`.
ANSWER = "table.answer"


def call_prompt(desk: Desk, screen: Screen[ResultT]) -> str:
    """Empty unless a roll is awaited from this player."""
    view = desk.view
    call = view.campaign.scene.call
    if call is None or view.seat.is_gm or not awaited_from(view):
        return ""
    works = any(each.binding.id == ANSWER for each in screen.active_bindings.values())
    first = "" if works else "esc, then "
    return f"Roll {called_for(call)}: press {first}{current_key(desk, ANSWER)}"
