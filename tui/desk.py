"""One person's place at the table: all that pages and flows may see and do."""

import asyncio
from collections.abc import Callable, Coroutine
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from domain.actions.draft import Action
from domain.character import Character
from domain.entry import Audience, Entry
from domain.errors import Refused
from domain.view import View
from tui.commands.dispatch import TROUBLE
from tui.hub import Hub
from tui.session import Session

if TYPE_CHECKING:
    from tui.app import TableApp

ResultT = TypeVar("ResultT")

NOTICEABLE_SECONDS = 0.4
_WORKING = [("Working…", "accent")]

#: Who is offered a key or a tool. This only tidies the screen; the domain does the refusing.
Who = Literal["anyone", "player", "gm", "host"]


class Desk:
    def __init__(self, app: "TableApp", hub: Hub, session: Session) -> None:
        self.app = app
        self.hub = hub
        self.session = session
        self._turn = asyncio.Lock()
        #: Called before each job, which it may refuse.
        self.ration: Callable[[], None] = lambda: None

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def picked(self) -> Character | None:
        """The character whose sheet is open, or would be."""
        character = self.view.campaign.characters.get(self.session.focus)
        return None if character is None or character.deleted else character

    def may(self, who: Who) -> bool:
        """In the players' view the GM can still roll, but is offered nothing that shows secrets."""
        seat = self.view.seat
        return {
            "anyone": True,
            "player": self.session.is_local or seat.role != "spectator",
            "gm": seat.is_gm,
            "host": seat.is_gm and self.session.is_local,
        }[who]

    @property
    def acts_as_gm(self) -> bool:
        """Even in the players' view."""
        return self.session.players_view or self.view.seat.is_gm

    def audience_for(self, character: Character | None) -> Audience:
        """As the open sheet has it. Elsewhere, a hidden NPC's rolls are secret too."""
        usual: Audience = "secret" if character and character.is_hidden else "public"
        return self.app.table.page.audience or usual

    def require_control(self, character: Character) -> None:
        """Refuse before a form is filled in, rather than when it is saved."""
        if not (self.acts_as_gm or self.view.seat.controls(character)):
            raise Refused(f"{character.name} is not your character.")

    async def work(self, job: Callable[[Session], ResultT]) -> ResultT:
        """Run a job in a thread, after this person's earlier ones."""
        self.ration()
        session = self.session.fork()
        table = self.app.table
        slow = asyncio.get_running_loop().call_later(NOTICEABLE_SECONDS, table.say, _WORKING)
        try:
            async with self._turn:
                return await self.hub.work(lambda: job(session))
        finally:
            slow.cancel()
            table.unsay(_WORKING)

    async def do(self, action: Action) -> list[Entry]:
        return await self.work(lambda session: session.do(action))

    def act(self, action: Action) -> None:
        """Carry out an action without waiting for it. A refusal is shown."""
        self.start(self.do(action))

    def start(self, flow: Coroutine[Any, Any, object]) -> None:
        """Let a flow run beside the screen. A refusal ends it, and is shown."""

        async def guarded() -> None:
            try:
                await flow
            except TROUBLE as trouble:
                self.warn(trouble)

        self.app.run_worker(guarded(), group="flows")

    def open(self, flow: str, *arguments: object) -> None:
        """Start `module:function` of `tui.flows`, which is loaded only now."""
        module, function = flow.split(":")
        self.start(getattr(import_module(f"tui.flows.{module}"), function)(self, *arguments))

    def warn(self, trouble: Exception) -> None:
        self.app.warn(self.app.told(trouble))

    async def finish(self) -> None:
        """Wait until every action begun has been saved."""
        async with self._turn:
            pass
