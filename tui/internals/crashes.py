"""What a crash may show."""

from traceback import format_exc
from typing import TypeVar

from rich.text import Text
from textual.app import App

ResultT = TypeVar("ResultT")


class Discreet(App[ResultT]):
    def _fatal_error(self) -> None:
        """Textual's traceback prints every local variable, on a screen that the table may see."""
        self.panic(Text(f"{format_exc()}\nThat is a fault of ours. Every roll shown is saved."))
