"""One-line strips whose words can be clicked, and the strip of the keys that work just now."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from textual import events
from textual.binding import ActiveBinding, Binding
from textual.widgets import Input

from tui.keys import NO_KEY, key_label
from tui.render.lines import Line, line_width
from tui.widgets.lines import Lines

#: Some spans, and what a click on them does.
Zone = tuple[Line, Callable[[], object] | None]


class Clickable(Lines):
    def __init__(self) -> None:
        super().__init__(classes="strip")
        self._zones: Sequence[Zone] = ()

    def zones(self, width: int) -> Sequence[Zone]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._zones = self.zones(width)
        return [[span for spans, _ in self._zones for span in spans]]

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for spans, clicked in self._zones:
            x -= line_width(spans)
            if x < 0:
                if clicked:
                    clicked()
                return


class Hints(Clickable):
    """Made from the active bindings, so it cannot fall out of step with them."""

    def __init__(self, *always: str) -> None:
        """The hints named come last, and stay where not all fit."""
        super().__init__()
        self._always = always
        #: Hints for actions whose meaning is not known until they are offered.
        self.renamed: dict[str, str] = {}
        #: Shown in place of the hints.
        self.message: Line = []

    def zones(self, width: int) -> Sequence[Zone]:
        if self.message:
            return [([(" ", ""), *self.message], None)]
        keys: dict[str, list[str]] = {}
        hinted, main = set(), set()
        for binding, usual_key in _as_declared(self.screen.active_bindings.values()):
            text = self.renamed.get(binding.action, binding.description * binding.show)
            if text and binding.action not in hinted and self._works(binding.key):
                hinted.add(binding.action)
                keys.setdefault(text, []).append(binding.key)
                if usual_key == "enter":
                    main.add(text)
        # Keys that share a hint share a place, as in `+ - modifier`, and each can be clicked.
        in_order = sorted(keys, key=lambda text: (text in self._always, text not in main))
        hints = {text: self._hint(text, keys[text]) for text in in_order}
        spare = [text for text in in_order if text not in self._always]
        while spare and _width(hints.values()) > width:
            del hints[spare.pop()]
        return [zone for hint in hints.values() for zone in hint]

    def _works(self, key: str) -> bool:
        """Textual takes `+`, `-` and `/` to be active in a text box, which would type them."""
        label = key_label(key)
        is_typed = isinstance(self.screen.focused, Input) and len(label) == 1 and label.isascii()
        return key != NO_KEY and not is_typed

    def _hint(self, text: str, keys: list[str]) -> list[Zone]:
        presses = [partial(self.app.simulate_key, key) for key in keys]
        labels: list[Zone] = [
            ([(f" {key_label(key)}", "title")], press)
            for key, press in zip(keys, presses, strict=True)
        ]
        return [*labels, ([(f" {text} ", "dim")], presses[-1])]


def _as_declared(active: Iterable[ActiveBinding]) -> Iterator[tuple[Binding, str]]:
    """Each in its usual place and with its usual key, for Textual puts the remapped ones last."""
    for node, group in groupby(active, lambda each: each.node):
        usual = {each.action: each.key for each in node.BINDINGS if isinstance(each, Binding)}
        places = {action: at for at, action in enumerate(usual)}
        for each in sorted(group, key=lambda each: places.get(each.binding.action, -1)):
            yield each.binding, usual.get(each.binding.action, each.binding.key)


def _width(hints: Iterable[list[Zone]]) -> int:
    return sum(line_width(spans) for hint in hints for spans, _ in hint)
