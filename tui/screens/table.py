"""The main screen: one page at a time, between the masthead and the command bar."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.reactive import Reactive
from textual.widget import Widget

from domain.entry import Entry
from domain.view import View
from tui.commands.dispatch import TROUBLE
from tui.desk import Desk
from tui.internals.bindings import FixedBindings
from tui.internals.painting import swapping
from tui.keys import Key, bindings, current_key
from tui.render.lines import Line
from tui.screens.calls import call_prompt
from tui.screens.page import Page
from tui.tools import PAGES, TOOLS, page_type
from tui.widgets.command_bar import CommandBar
from tui.widgets.hints import Hints
from tui.widgets.latest import Latest
from tui.widgets.masthead import Masthead
from tui.widgets.rows import Rows
from tui.widgets.scene_strip import SceneStrip
from tui.widgets.text_box import TextBox

#: With more new entries than this at once, pages start afresh rather than take them one by one.
BURST = 500

KEYS = (
    *(
        Key(str(number), f"page('{page}')", "", f"Go to the {spec.title} page")
        for number, (page, spec) in enumerate(PAGES.items(), 1)
    ),
    Key("colon,r", "command", "", "Type a roll or a command"),
    Key("full_stop", "again", "", "Repeat your last roll", "player"),
    Key("apostrophe", "talk", "", "Talk to the table"),
    Key("u", "undo", "undo", "Undo the last action", "player"),
    Key("v", "players_view", "", "Switch between the GM's view and the players'", "gm"),
    Key("q", "quit", "", "Quit; everything is already saved"),
    *(
        Key(tool.key, f"tool('{name}')", tool.hint, tool.title, tool.who)
        for name, tool in TOOLS.items()
        if tool.key
    ),
)


class TableScreen(FixedBindings[None], inherit_bindings=False):
    BLANK = True
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = bindings("table", KEYS)
    # Textual's own repaints the whole screen at each move to or from the command bar.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, desk: Desk) -> None:
        super().__init__(id="_default")
        self.desk = desk
        own = next(
            (each for each in desk.view.campaign.party if each.id in desk.view.seat.characters),
            None,
        )
        desk.session.focus = own.id if own else 0
        self.current = "sheet" if own else "party"
        self.bar = CommandBar(desk)
        self._masthead, self._latest, self._hints = (
            Masthead(desk),
            Latest(desk),
            Hints("menu", "help"),
        )
        self._scene = SceneStrip(desk)
        self._pages: dict[str, Page] = {self.current: page_type(self.current)(desk)}
        self._seen = desk.view

    @property
    def page(self) -> Page:
        return self._pages[self.current]

    def compose(self) -> ComposeResult:
        yield self._masthead
        yield self._scene
        yield self.page
        yield self._latest
        yield self.bar
        yield self._hints

    def on_mount(self) -> None:
        self._scene.redraw()
        self._redraw_page()
        self.focus_page()

    def on_screen_suspend(self) -> None:
        """A dialog shows the messages itself, and they would show through it a second time."""
        self.query("ToastRack").set(display=False)

    def focus_page(self) -> None:
        self.set_focus(main := self.page.main, scroll_visible=False)
        if isinstance(main, Rows):
            main.light(True)  # now, and not in a later frame

    def say(self, spans: Line) -> None:
        """Put a line in place of the hints, or, given none, bring them back."""
        if spans or self._hints.message:
            self._hints.message = spans
            self._hints.redraw()

    def unsay(self, spans: Line) -> None:
        if self._hints.message is spans:
            self.say([])

    def on_descendant_focus(self) -> None:
        if self.focused is not self.bar:
            self._hints.message = []
        self._hints.redraw()

    def redraw(self) -> None:
        view, before = self.desk.view, self._seen
        self._masthead.redraw()
        if view is before:
            return
        self._seen = view
        fresh = _entries_since(before, view)
        if view.last < before.last:
            self.desk.app.tell(f"The campaign was restored, as it was at entry {view.last:,}.")
        for page in self._pages.values():
            page.notice(fresh)
        for entry in fresh or ():
            for skill, value in entry.growth.gains if entry.growth else ():
                self.desk.app.tell(f"▲ {entry.name}'s {skill} rises to {value}.")
        if view.seat != before.seat:
            self._hints.redraw()
        self._prompt(before, view)
        self._scene.redraw()
        self._latest.redraw()
        self._redraw_page()

    def _prompt(self, before: View, view: View) -> None:
        """A player may be looking elsewhere when the GM calls for a roll."""
        call, earlier = view.campaign.scene.call, before.campaign.scene.call
        is_new = call and not (earlier and earlier.number == call.number)
        if call and is_new and (prompt := call_prompt(self.desk, self.app.screen)):
            self.app.bell()
            self.desk.app.tell(f"{prompt}. {call.note}")

    def _redraw_page(self) -> None:
        try:
            self.page.redraw()
        except TROUBLE as trouble:
            self.desk.warn(trouble)

    def action_page(self, name: str) -> None:
        self.call_next(self.show_page, name)

    async def show_page(self, name: str) -> Page:
        if name in self._pages:
            self._turn_to(name)
        else:
            with self.app.batch_update():
                page = self._pages[name] = page_type(name)(self.desk)
                page.display = False
                await self.mount(page, before=self._latest)
                self._turn_to(name)
        return self.page

    def _turn_to(self, name: str) -> None:
        with swapping(self.page, self._pages[name]):
            self.current = name
            self._redraw_page()
            self.focus_page()
            self._masthead.redraw()
            self._hints.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "players_view":
            return self.desk.session.players_view or self.desk.may("gm")
        if action == "tool":
            return self.desk.may(TOOLS[str(parameters[0])].who)
        return all(self.desk.may(key.who) for key in KEYS if key.action == action)

    def action_command(self) -> None:
        self.bar.open()

    def action_talk(self) -> None:
        self.bar.open("say ")

    def action_again(self) -> None:
        self.desk.open("commands:run", "again", False)

    def action_undo(self) -> None:
        self.desk.open("commands:run", "undo", False)

    def action_tool(self, name: str) -> None:
        if self.desk.may(TOOLS[name].who):
            self.desk.open(TOOLS[name].flow)

    def action_players_view(self) -> None:
        session = self.desk.session
        session.players_view = not session.players_view
        # Whatever was typed or said in the other view goes with it.
        self.app.clear_notifications()
        for box in self.query(TextBox):
            box.value = ""
        self.redraw()
        if session.players_view:
            key = current_key(self.desk, "table.players-view")
            self.desk.app.tell(f"Secrets hidden. Press {key} to go back.")

    async def action_quit(self) -> None:
        await self.app.action_quit()


def _entries_since(before: View, view: View) -> list[Entry] | None:
    """None where it is not merely the same log grown longer."""
    if view.seat != before.seat or not 0 <= view.last - before.last <= BURST:
        return None
    try:
        return list(view.entries(before.last + 1)) if view.carries_on_from(before) else None
    except TROUBLE:
        return None
