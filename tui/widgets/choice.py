"""One of a few values, on one line."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from domain.text import fold
from tui.render.lines import Line, line, line_width
from tui.widgets.lines import Lines


class Choice(Lines, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "step(1)", "choose"),
        Binding("left", "step(-1)", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__()
        self.choices, self.value = choices, value

    def draw(self, width: int, height: int) -> Sequence[Line]:
        side_by_side = [
            (
                f"{'●' if each == self.value else '○'} {each}  ",
                "bold" if each == self.value else "dim",
            )
            for each in self.choices
        ]
        if line_width(side_by_side) <= width:
            return [side_by_side]
        return [[("‹ ", "dim"), *line(self.value or "choose", "bold"), (" ›", "dim")]]

    def choose(self, value: str) -> None:
        if value != self.value:
            self.value = value
            self.redraw()
            self.post_message(self.Changed())

    def action_step(self, step: int) -> None:
        if self.choices:
            at = self.choices.index(self.value) + step if self.value in self.choices else 0
            self.choose(self.choices[at % len(self.choices)])

    def on_key(self, event: events.Key) -> None:
        """A letter goes to the next choice that begins with it."""
        if event.character and event.character.isalnum():
            fitting = [
                each for each in self.choices if fold(each).startswith(fold(event.character))
            ]
            if fitting:
                at = fitting.index(self.value) + 1 if self.value in fitting else 0
                self.choose(fitting[at % len(fitting)])

    def on_click(self, event: events.Click) -> None:
        x = event.get_content_offset_capture(self).x
        spans = self.draw(self.size.width, 1)[0]
        if spans[0][0] == "‹ ":
            self.action_step(-1 if x < 2 else 1)
            return
        for choice, span in zip(self.choices, spans, strict=True):
            if (x := x - line_width([span])) < 0:
                self.choose(choice)
                return
