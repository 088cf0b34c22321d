"""The welcome: open a campaign, make one, or try a demo."""

import asyncio
import textwrap
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from domain.actions.settings import advancement_choices, new_campaign
from domain.fields import Field
from domain.systems.registry import SYSTEMS, system_type
from storage import library
from storage.preferences import preferences_path
from storage.store import Store
from tui.base_app import BaseApp
from tui.commands.campaigns import create_campaign
from tui.commands.dispatch import TROUBLE
from tui.demo.build import open_demo
from tui.render.lines import Line, fitted, line
from tui.screens.form import Form, Typed
from tui.widgets.hints import Hints
from tui.widgets.lines import Lines
from tui.widgets.rows import Rows

WORDMARK = (
    "┏━┓┏━┓╻  ╻  ┏┓ ┏━┓┏━┓╻┏ ",
    "┣┳┛┃ ┃┃  ┃  ┣┻┓┃ ┃┃ ┃┣┻┓",
    "╹┗╸┗━┛┗━╸┗━╸┗━┛┗━┛┗━┛╹ ╹",
)
TAGLINE = "Your party, their skills, and every roll they ever made."
_DETAIL_WIDTH = 49
_GAMES = {system_type(each).title: each for each in SYSTEMS}


class Item(NamedTuple):
    label: str
    detail: str = ""
    #: None for a heading, or for the rest of the detail above.
    open: Callable[[], Coroutine[Any, Any, Store | None]] | None = None


class WelcomeScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "open"),
        Binding("q", "app.quit", "quit"),
    ]

    def __init__(self, owner: BaseApp[Store]) -> None:
        super().__init__()
        self._owner = owner
        recent = [*map(_recent, library.known_campaigns())]
        demos = []
        for title, system in _GAMES.items():
            first, *rest = textwrap.wrap(system_type(system).blurb, _DETAIL_WIDTH)
            demos.append(Item(title, first, partial(asyncio.to_thread, open_demo, system)))
            demos += (Item("", more) for more in rest)
        self._items = [
            *([Item("Carry on"), *recent] if recent else []),
            Item("Begin"),
            Item("New campaign…", "Name it and choose its game", self._make),
            Item("Try a demo"),
            *demos,
        ]
        self._rows = Rows(self._row, is_heading=lambda at: not self._items[at].open, id="choices")
        self._rows.styles.height = len(self._items) + 2

    def compose(self) -> ComposeResult:
        yield Lines(_banner, id="banner")
        yield self._rows
        yield Hints()

    def on_mount(self) -> None:
        self._rows.show(len(self._items))

    def _row(self, at: int, width: int) -> Line:
        item = self._items[at]
        if item.label and not item.open:
            return line(item.label, "title")
        return [*fitted(line(f" {item.label}"), 21), (f" {item.detail}", "dim")]

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self.run_worker(self._open(self._items[self._rows.cursor]), exclusive=True)

    async def _open(self, item: Item) -> None:
        try:
            if item.open and (store := await item.open()):
                self._owner.exit(store)
        except TROUBLE as trouble:
            self._owner.warn(trouble)

    async def _make(self) -> Store | None:
        made: list[Store] = []

        async def save(typed: Typed) -> None:
            made.append(await asyncio.to_thread(create_campaign, *_arguments(typed)))

        def rehearse(typed: Typed) -> str:
            _, system, advancement = _arguments(typed)
            return new_campaign("any", system, advancement).rules.blurb

        form = Form("New campaign", _fields({}), save, rehearse=rehearse, narrow=_fields)
        await self._owner.push_screen_wait(form)
        return made[0] if made else None


def _recent(folder: Path) -> Item:
    """One that cannot be opened is listed all the same; choosing it says why."""
    try:
        campaign = Store(folder).state.campaign
        name, game = campaign.name, campaign.rules.title
    except TROUBLE:
        name, game = folder.name, "Cannot be opened"
    return Item(name, f"{game} · {_shortened(folder)}", partial(asyncio.to_thread, Store, folder))


def _fields(typed: Typed) -> Sequence[Field]:
    first = next(iter(_GAMES))
    rules = advancement_choices(system_type(_GAMES[typed.get("system", first)]))
    own = "the game's own"
    return (
        Field("name", "Name"),
        Field("system", "Game", "choice", first, choices=tuple(_GAMES)),
        Field(
            "advancement",
            "Skills grow by",
            "choice",
            own,
            choices=(own, *rules[1:]),
            help="You can change this later, after comparing the rules in the lab.",
        ),
    )


def _arguments(typed: Typed) -> tuple[str, str, str]:
    system = _GAMES[typed.get("system", next(iter(_GAMES)))]
    return typed.get("name", ""), system, typed.get("advancement", "")


def _banner(width: int, height: int) -> Sequence[Line]:
    wordmark = [line(each.center(width), "title") for each in WORDMARK]
    return [*wordmark, [], line(TAGLINE.center(width), "dim")]


def _shortened(folder: Path) -> str:
    home = Path.home()
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)


class WelcomeApp(BaseApp[Store]):
    """Exits with the campaign to open."""

    def __init__(self) -> None:
        super().__init__(preferences_path())

    def get_default_screen(self) -> WelcomeScreen:
        return WelcomeScreen(self)
