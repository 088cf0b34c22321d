"""Where a form's captions and editors go."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from textual.containers import Container
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from domain.fields import Field
from tui.render.lines import Line, fitted, line, width_of
from tui.widgets.lines import Lines

#: A label longer than this is cut short, however wide the form.
LONGEST_LABEL = 38
_SHORT_LABEL = 14
#: Numbers stand side by side: at most so many, each with at least so many cells.
_ACROSS, _NUMBER_WIDTH = 3, 21


class _Plan(NamedTuple):
    captions: list[Line]
    #: By the field's key.
    regions: dict[str, Region]


class FormGrid(Container):
    """One widget draws all the captions, as a widget for each takes far longer to open."""

    def __init__(self, fields: Sequence[Field], editors: Mapping[str, Widget]) -> None:
        self._captions = Lines(lambda width, height: self._plan(width).captions, id="captions")
        super().__init__(self._captions, *editors.values())
        self._fields, self._editors = fields, editors

    @property
    def layout(self) -> Layout:
        return _Planned()

    def placements(self, width: int) -> ArrangeResult:
        captions, regions = self._plan(width)
        behind = Region(0, 0, width, len(captions))
        return [
            WidgetPlacement(behind, NULL_OFFSET, NULL_SPACING, self._captions),
            *(
                WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, self._editors[key], order=1)
                for key, region in regions.items()
            ),
        ]

    def _plan(self, width: int) -> _Plan:
        plan = _Plan([], {})
        for group, fields in groupby(self._fields, lambda field: field.group):
            if group:
                plan.captions.append(line(group, "title"))
            for row, columns, room in _rows(list(fields), width):
                top, captions = len(plan.captions), []
                height = max(self._height_of(field) for field in row)
                for at, field in enumerate(row):
                    left, right = width * at // columns, width * (at + 1) // columns
                    plan.regions[field.key] = Region(left + room, top, right - left - room, height)
                    captions += fitted(_caption(field, room), right - left)
                plan.captions.extend([captions, *[[]] * (height - 1)])
        return plan

    def _height_of(self, field: Field) -> int:
        height = self._editors[field.key].styles.height
        return (height and height.cells) or 1


class _Planned(Layout):
    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, FormGrid)
        return parent.placements(size.width)


def _rows(fields: Sequence[Field], width: int) -> Iterator[tuple[Sequence[Field], int, int]]:
    """Each row of a group: its fields, how many would fill it, and the room for a caption."""
    room = min(_SHORT_LABEL + 2, width // 2)
    numbers = [each for each in fields if each.kind == "number"]
    if len(numbers) > _ACROSS and all(_is_short(each) or each.key.isupper() for each in numbers):
        columns = max(min(width // _NUMBER_WIDTH, _ACROSS), 1)
        for start in range(0, len(numbers), columns):
            yield numbers[start : start + columns], columns, room
        fields = [each for each in fields if each not in numbers]
    if not all(map(_is_short, fields)):
        room += width // _ACROSS
    for field in fields:
        yield [field], 1, room


def _is_short(field: Field) -> bool:
    return width_of(field.label) <= _SHORT_LABEL


def _caption(field: Field, room: int) -> Line:
    """A stat whose name will not fit goes by its abbreviation."""
    abbreviated = field.key.isupper() and width_of(field.label) > room - 2
    text = field.key if abbreviated else field.label
    return [(" ", ""), *fitted(line(text), max(room - 2, 0), right=True)]
