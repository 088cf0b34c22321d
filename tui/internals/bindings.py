"""A shorter way from a key to its action."""

from typing import Any, TypeVar

from textual.app import App
from textual.binding import BindingsMap
from textual.dom import DOMNode
from textual.screen import Screen

ResultT = TypeVar("ResultT")


async def run_binding(app: App[Any], key: str) -> None:
    """What Textual does with a key once it has bubbled up, unhandled, through every ancestor."""
    if not await app._check_bindings(key, priority=True):
        await app._check_bindings(key)


class FixedBindings(Screen[ResultT]):
    """Textual gathers every binding afresh, twice for each key. Ours change only with the focus."""

    _chain: tuple[object, list[tuple[DOMNode, BindingsMap]]] = (None, [])

    @property
    def _binding_chain(self) -> list[tuple[DOMNode, BindingsMap]]:
        inputs = self.focused, dict(self.app._keymap)
        if self._chain[0] != inputs:
            self._chain = inputs, super()._binding_chain
        return self._chain[1]
