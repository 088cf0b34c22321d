"""What the pages of the table have in common."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from domain.entry import Audience, Entry
from tui.desk import Desk
from tui.keys import Key
from tui.widgets.rows import Rows
from tui.widgets.text_box import Finder


class Page(Vertical):
    """Only the page in sight is redrawn; another catches up when it is next shown."""

    BLANK = True
    KEYS: ClassVar[Sequence[Key]] = ()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    @property
    def main(self) -> Widget:
        """What has the focus when nothing else does."""
        raise NotImplementedError

    @property
    def audience(self) -> Audience | None:
        """Who sees the rolls made here, on a page that has a say in that."""
        return None

    def redraw(self) -> None:
        """Show the view as it is now."""
        raise NotImplementedError

    def notice(self, entries: Sequence[Entry] | None) -> None:
        """Told of new entries, in sight or not. None: earlier entries may have changed too."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return all(self.desk.may(key.who) for key in self.KEYS if key.action == action)


class ListPage(Page):
    """A page whose main part is a list that can be searched."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
    ]

    def __init__(self, desk: Desk, rows: Rows, find_prompt: str) -> None:
        super().__init__(desk)
        self.rows = rows
        self.finder = Finder(placeholder=find_prompt)

    @property
    def main(self) -> Widget:
        return self.rows

    def action_find(self) -> None:
        self.finder.open()

    def action_clear(self) -> None:
        self.screen.set_focus(self.rows)
        self.finder.close()

    def action_move(self, rows: int) -> None:
        """Reached only from the search box: the arrows go back to the list."""
        self.screen.set_focus(self.rows)
        self.rows.action_move(rows)

    def on_input_submitted(self) -> None:
        self.screen.set_focus(self.rows)
