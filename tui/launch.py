"""Opening the app from the shell: on a campaign, on a demo, or on the welcome."""

import gc
import sys

from domain.errors import Refused
from storage import library
from storage.preferences import load_keymap
from storage.store import Store
from tui.commands.values import Reply, Request
from tui.render.lines import line
from tui.session import NoCampaign, Session
from tui.startup import collect_garbage_from_now


def app(request: Request) -> Reply:
    if not _has_terminal():
        raise Refused("The app needs a terminal. `rollbook help` lists the commands that do not.")
    try:
        store = request.session.store
    except (NoCampaign, library.Gone):
        store = None
    _play(store)
    return Reply([])


def demo(request: Request) -> Reply:
    from tui.demo.build import open_demo

    store = open_demo(" ".join(request.words) or "spheres")
    if _has_terminal() and "json" not in request.flags:
        _play(store)
        return Reply([])
    name = store.state.campaign.name
    ready = line(f"{name} is ready at {store.folder}, and commands now use it.")
    return Reply([ready], [{"name": name, "path": str(store.folder)}])


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _play(store: Store | None) -> None:
    gc.disable()
    from tui.app import TableApp
    from tui.hub import Hub
    from tui.keymap import check_keymap

    collect_garbage_from_now()
    keymap = check_keymap(load_keymap())
    while store := store or _welcome():
        library.remember(store.folder)
        table = TableApp(Hub(store), Session.on(store))
        table.keymap = keymap
        if not table.run():
            if table.return_code:
                raise SystemExit(table.return_code)
            return
        store = None


def _welcome() -> Store | None:
    from tui.screens.welcome import WelcomeApp

    return WelcomeApp().run()
