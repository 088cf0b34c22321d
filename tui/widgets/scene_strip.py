"""What is going on just now, on every page: the turn order, conditions, and a call for a roll."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual import events

from domain.calls import awaited_from
from domain.turns import acting
from domain.view import View
from tui.desk import Desk
from tui.keys import current_key
from tui.render.lines import Line, clipped, fitted, line_width
from tui.render.scene import call_strip, order_line
from tui.render.sheets import conditions_line
from tui.widgets.lines import Lines


class _Part(NamedTuple):
    #: Its text for a width.
    text: Callable[[int], Line]
    #: The tools hinted at its end.
    hints: dict[str, str]
    #: What a click opens.
    tool: str


def _turns_line(view: View, width: int) -> Line:
    """Many conditions must not crowd out whose turn it is."""
    conditions = clipped(conditions_line(view.campaign.scene.conditions), width // 2)
    before = [*conditions, ("  │  ", "dim")] if view.campaign.scene.conditions else []
    return [*before, *order_line(view, max(width - line_width(before), 1))]


class SceneStrip(Lines):
    """It takes no room while nothing is going on."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def _parts(self) -> list[_Part]:
        view = self._desk.view
        scene, parts = view.campaign.scene, []
        if scene.order:
            present = acting(view.campaign)
            may_end = view.seat.is_gm or (present and view.seat.controls(present))
            hints = {"next": "next"} if may_end else {}
            parts.append(_Part(partial(_turns_line, view), hints, "turns"))
        elif scene.conditions:
            text = [("Scene  ", "dim"), *conditions_line(scene.conditions)]
            parts.append(_Part(partial(clipped, text), {}, "scene-conditions"))
        if scene.call:
            hints = {"answer": "roll", "answer-typed": "real dice"} if awaited_from(view) else {}
            parts.append(_Part(partial(call_strip, view), hints, "call"))
        return parts

    def redraw(self) -> None:
        height = len(self._parts())
        self.display, self.styles.height = bool(height), height
        super().redraw()

    def _hints(self, hints: dict[str, str]) -> dict[str, Line]:
        return {
            tool: [("  " + current_key(self._desk, f"table.{tool}"), "title"), (f" {text}", "dim")]
            for tool, text in hints.items()
        }

    def draw(self, width: int, height: int) -> Sequence[Line]:
        lines = []
        for text, hints, _ in self._parts():
            keys = [span for spans in self._hints(hints).values() for span in spans]
            room = max(width - line_width(keys), 1)
            lines.append([*fitted(text(room), room), *keys])
        return lines

    def on_click(self, event: events.Click) -> None:
        for _, hints, tool in self._parts()[event.y : event.y + 1]:
            from_end = self.size.width - event.get_content_offset_capture(self).x
            for hinted, spans in reversed(self._hints(hints).items()):
                if 0 < from_end <= line_width(spans):
                    tool = hinted
                from_end -= line_width(spans)
            self._desk.app.table.action_tool(tool)
