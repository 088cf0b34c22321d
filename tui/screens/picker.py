"""A list to pick one thing from, narrowed by typing."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Generic, TypeVar

from attrs import frozen
from textual.binding import Binding, BindingType
from textual.widget import Widget

from domain.text import fold
from tui.render.lines import Line, name_cell, width_of
from tui.screens.dialog import Dialog
from tui.widgets.rows import Rows
from tui.widgets.text_box import TextBox

ValueT = TypeVar("ValueT")


@frozen
class Option(Generic[ValueT]):
    value: ValueT
    label: str
    detail: str = ""


class Picker(Dialog[ValueT]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", priority=True),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        options: Sequence[Option[ValueT]],
        *,
        prompt: str = "Type to narrow the list",
        instead: Callable[[str], Sequence[Option[ValueT]]] = lambda typed: (),
    ) -> None:
        """For text that is no search, `instead` gives options in the places of the first ones."""
        super().__init__(title)
        self._instead = instead
        self._options = self._shown = options
        self._label_width = min(max((width_of(each.label) for each in options), default=0), 50)
        self._box = TextBox(placeholder=prompt)
        self._rows = Rows(self._row, classes=None)
        self._rows.can_focus = False
        self._rows.when_empty = "Nothing matches."
        self._rows.styles.height = "1fr"
        self.frame.styles.height = min(max(len(options), 3), 20) + 4

    def body(self) -> Iterable[Widget]:
        yield self._box
        yield self._rows

    def on_mount(self) -> None:
        self._rows.show(len(self._shown))
        self.set_focus(self._box)

    def _row(self, at: int, width: int) -> Line:
        option = self._shown[at]
        label = name_cell(option.label, min(self._label_width, width))
        return [*label, (f"  {option.detail}", "dim")]

    def on_input_changed(self) -> None:
        if others := self._instead(self._box.value.strip()):
            self._shown, cursor = others, self._rows.cursor
            self._rows.show(len(others), cursor if cursor < len(others) else 0)
            return
        typed = fold(self._box.value).strip()
        found = [
            each
            for each in self._options
            if all(word in fold(f"{each.label} {each.detail}") for word in typed.split())
        ]
        self._shown = sorted(
            found,
            key=lambda each: (
                not fold(each.label).startswith(typed),
                typed not in fold(each.label),
            ),
        )
        self._rows.show(len(self._shown), 0)

    def action_move(self, rows: int) -> None:
        self._rows.action_move(rows)

    def action_choose(self) -> None:
        if self._shown:
            self.close(self._shown[self._rows.cursor].value)

    def on_rows_chosen(self) -> None:
        self.action_choose()
