"""Any list of fields as a form, which says as one types what saving it would do."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.suggester import SuggestFromList
from textual.widget import Widget

from domain.fields import Field
from domain.text import printable
from tui.commands.dispatch import TROUBLE
from tui.render.fields import about_field, with_labels
from tui.render.lines import Line, line, width_of, wrapped
from tui.screens.dialog import Dialog
from tui.screens.form_grid import LONGEST_LABEL, FormGrid
from tui.widgets.choice import Choice
from tui.widgets.lines import Lines
from tui.widgets.note_box import NoteBox
from tui.widgets.text_box import TextBox

Typed = dict[str, str]
Editor = TextBox | Choice | NoteBox


class Form(Dialog[Typed]):
    """Closes with the values that the user changed, once `save` has accepted them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save_on_enter", "save", priority=True),
        Binding("ctrl+s", "save", show=False, priority=True),
        Binding("tab,down", "app.focus_next", "next"),
        Binding("up", "app.focus_previous", show=False),
        Binding("ctrl+r,f2", "fill", "roll the stats"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        save: Callable[[Typed], Awaitable[object]],
        *,
        rehearse: Callable[[Typed], str] | None = None,
        narrow: Callable[[Typed], Sequence[Field]] | None = None,
        fill: Callable[[], Mapping[str, str]] | None = None,
        deed: str = "save",
    ) -> None:
        """`rehearse` says what saving would do, `narrow` gives the choices still open, and `fill`
        gives rolled values. `save` and `rehearse` may refuse. `deed` is the hint for Enter."""
        super().__init__(title)
        self.hints.renamed["save_on_enter"] = deed
        self._fields = {field.key: field for field in fields}
        self._editors = {field.key: _editor(field) for field in fields}
        self._save, self._rehearse, self._narrow, self._fill = save, rehearse, narrow, fill
        self._verdict: Line = []
        self._footing = Lines(self._draw_footing, id="verdict")

    def compose(self) -> Iterable[Widget]:
        with self.frame:
            yield FormGrid([*self._fields.values()], self._editors)
            yield Vertical(self._footing, self.hints, id="footing")

    def on_mount(self) -> None:
        first = self._missing() or next(iter(self._fields.values()), None)
        self.set_focus(self._editors[first.key] if first else None)
        self._reconsider()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "save_on_enter":
            return not isinstance(self.focused, NoteBox)
        return action != "fill" or self._fill is not None

    @property
    def typed(self) -> Typed:
        """What differs from the form as it opened. An emptied number counts as left out."""
        return {
            key: editor.value
            for key, editor in self._editors.items()
            if editor.value != self._fields[key].default
            and (editor.value.strip() or self._fields[key].kind in ("text", "note"))
        }

    def _missing(self) -> Field | None:
        """The first field that must be filled in and is not."""
        values = {key: field.default for key, field in self._fields.items()} | self.typed
        required = (field for field in self._fields.values() if field.required)
        return next((field for field in required if not values[field.key].strip()), None)

    def _draw_footing(self, width: int, height: int) -> Sequence[Line]:
        field = next(
            (self._fields[key] for key, each in self._editors.items() if each.has_focus), None
        )
        about = about_field(field) if field else ""
        if field and width_of(field.label) > LONGEST_LABEL:
            about = f"{field.label}. {about}"
        return [line(about, "dim"), *wrapped(self._verdict, width)]

    def on_descendant_focus(self) -> None:
        self._footing.redraw()

    def on_input_changed(self) -> None:
        self._reconsider()

    def on_choice_changed(self) -> None:
        self._reconsider()

    def on_text_area_changed(self) -> None:
        self._reconsider()

    def _reconsider(self) -> None:
        for field in self._narrow(self.typed) if self._narrow else ():
            editor = self._editors.get(field.key)
            if isinstance(editor, Choice) and field.kind == "choice":
                editor.choices = field.choices
                editor.redraw()
        try:
            foreseen = self._rehearse(self.typed) if self._rehearse and not self._missing() else ""
            self._say(line(foreseen, "accent"))
        except TROUBLE as trouble:
            self._say(line(self._told(trouble), "mixed"))

    def _told(self, trouble: Exception) -> str:
        return with_labels(self._footing.base_app.told(trouble), self._fields.values())

    def _say(self, verdict: Line) -> None:
        self._verdict = verdict
        self._footing.redraw()

    def action_fill(self) -> None:
        for key, text in (self._fill() if self._fill else {}).items():
            editor = self._editors.get(key)
            if isinstance(editor, Choice):
                editor.choose(text)
            elif isinstance(editor, TextBox):
                editor.put(text)

    async def action_save_on_enter(self) -> None:
        await self.action_save()

    async def action_save(self) -> None:
        typed = self.typed
        if not self.is_active:
            return
        if missing := self._missing():
            self.set_focus(self._editors[missing.key])
            self._say(line(f"Fill in “{missing.label}”.", "mixed"))
            return
        try:
            await self._save(typed)
        except TROUBLE as trouble:
            self._say(line(self._told(trouble), "bad"))
        else:
            self.close(typed)


def _editor(field: Field) -> Editor:
    match field.kind:
        case "choice":
            return Choice(field.choices, field.default)
        case "flag":
            return Choice(("no", "yes"), field.default)
        case "note":
            return NoteBox(field.default)
    box = TextBox(field.default, replace=True)
    if field.choices:
        box.suggester = SuggestFromList(map(printable, field.choices), case_sensitive=False)
    return box
