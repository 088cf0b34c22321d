"""Painting only what has changed, all of it, and at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import textual.screen
from textual._compositor import Compositor, CompositorMap, ReflowResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

_Render = tuple[Region, Region, list[Strip]]


def repaint(widget: Widget, regions: Sequence[Region]) -> None:
    """`refresh` would take three messages and a timer to get from here to the terminal."""
    if regions and widget.is_attached and widget.display:
        screen = widget.screen
        widget._set_dirty(*regions)
        if not screen._dirty_widgets:
            screen.call_later(screen._on_timer_update)
        screen._dirty_widgets.add(widget)


@contextmanager
def swapping(old: Widget, new: Widget) -> Iterator[None]:
    """Show `new` in place of `old` as the block ends, in one frame; `display` takes several."""
    old.styles.set_rule("display", "none")
    new.styles.set_rule("display", "block")
    new._nodes.updated()
    yield
    for widget in new.walk_children(Widget):
        widget._check_refresh()
    new.screen._refresh_layout()
    new.screen._dirty_widgets.clear()


class _Compositor(Compositor):
    def __init__(self) -> None:
        super().__init__()
        self._painted: CompositorMap = {}

    def reflow(self, parent: Widget, size: Size) -> ReflowResult:
        """Textual paints what differs from its map, which asking for a size can renew unpainted."""
        self._full_map = self._painted
        result = super().reflow(parent, size)
        self._painted, self._full_map_invalidated = self._full_map, False
        return result

    def reflow_visible(self, parent: Widget, size: Size) -> set[Widget]:
        exposed = super().reflow_visible(parent, size)
        self._painted = self._painted | (self._visible_map or {})
        return exposed

    def _get_renders(self, crop: Region | None = None) -> Iterator[_Render]:
        """Textual renders every widget in sight for any change, and throws most of it away."""
        for widget, (region, clip) in self.visible_widgets.items():
            shown = region.intersection(clip)
            if shown.area and (crop is None or crop.overlaps(shown)):
                yield region, clip, widget.render_lines(shown.translate(-region.offset))


vars(textual.screen).update(Compositor=_Compositor)

# A screen that has just painted waits for its next frame, at 60 a second, and a key with it.
vars(textual.screen).update(UPDATE_PERIOD=1 / 500)
