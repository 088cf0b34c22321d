"""What is going on just now, on every page: the turn order, conditions, and a call for a roll."""

from collections.abc import Sequence

from textual import events

from domain.calls import answers, awaited_from, called_for
from domain.entry import Roll
from domain.turns import acting
from tui.desk import Desk
from tui.render.lines import Line, fitted, joined, line, line_width
from tui.render.scene import order_line
from tui.render.sheets import conditions_line
from tui.widgets.lines import Lines


class SceneStrip(Lines):
    """It takes no room while nothing is going on."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def _parts(self) -> list[tuple[Line, dict[str, str], str]]:
        """For each line: its text, the tools hinted at its end, and the tool that a click opens."""
        view = self._desk.view
        scene, parts = view.campaign.scene, []
        conditions = conditions_line(scene.conditions)
        if scene.order:
            present = acting(view.campaign)
            may_end = view.seat.is_gm or (present and view.seat.controls(present))
            text = joined([conditions, order_line(view)], "  │  ")
            parts.append((text, {"next": "next"} if may_end else {}, "turns"))
        elif conditions:
            parts.append(([("Scene  ", "dim"), *conditions], {}, "scene-conditions"))
        if scene.call:
            asked = awaited_from(view)
            hints = {"answer": "roll", "answer-typed": "real dice"} if asked else {}
            parts.append((self._call_line(bool(asked) and not view.seat.is_gm), hints, "call"))
        return parts

    def _call_line(self, is_prompt: bool) -> Line:
        view = self._desk.view
        call = view.campaign.scene.call
        if call is None:
            return []
        results = []
        for answer in answers(view, call):
            sign = ("?", "secret") if answer.answered else ("…", "dim")
            if answer.entry:
                outcome = view.rules.outcome((answer.entry.roll or Roll()).outcome)
                sign = outcome.sign, outcome.tone
            results.append([(f"{answer.character.name.split()[0]} ", ""), sign])
        hidden = line(call.audience.replace("public", ""), "secret")
        title = f" Roll {called_for(call)} "
        return joined([line(title, "badge" if is_prompt else "title"), hidden, *results])

    def redraw(self) -> None:
        height = len(self._parts())
        self.display, self.styles.height = bool(height), height
        super().redraw()

    def _hints(self, hints: dict[str, str]) -> dict[str, Line]:
        label = self._desk.app.table.tool_key
        return {
            tool: [(f"  {label(tool)}", "title"), (f" {text}", "dim")]
            for tool, text in hints.items()
        }

    def draw(self, width: int, height: int) -> Sequence[Line]:
        lines = []
        for text, hints, _ in self._parts():
            keys = [span for spans in self._hints(hints).values() for span in spans]
            lines.append([*fitted(text, width - line_width(keys)), *keys])
        return lines

    def on_click(self, event: events.Click) -> None:
        for _, hints, tool in self._parts()[event.y : event.y + 1]:
            from_end = self.size.width - event.get_content_offset_capture(self).x
            for hinted, spans in reversed(self._hints(hints).items()):
                if 0 < from_end <= line_width(spans):
                    tool = hinted
                from_end -= line_width(spans)
            self._desk.app.table.action_tool(tool)
