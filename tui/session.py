"""One person's use of one campaign, whether in the shell, the app or over SSH."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from domain.actions.draft import Action, State
from domain.character import Character
from domain.dice.source import Dice
from domain.entry import Entry
from domain.errors import Refused
from domain.members import ONLOOKER
from domain.view import View
from storage.store import Store, Transaction


class NoCampaign(Refused):
    def __init__(self) -> None:
        super().__init__(
            "There is no campaign yet. Make one with `rollbook new NAME --system spheres`,"
            " or try `rollbook demo`."
        )


class Session:
    """Reads go through `view` and writes through `do`; there is no other way to the campaign."""

    def __init__(
        self,
        open_store: Callable[[], Store],
        member: str = "",
        dice: Dice | None = None,
        read_input: Callable[[int], bytes] | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._open_store = open_store
        self._dice = dice
        self._clock = clock
        self._transaction: Transaction | None = None
        self._seen: tuple[State, bool, View] | None = None
        #: Empty for the GM at the host's own terminal.
        self.member = member
        #: Reads up to so many bytes of standard input, where there is one.
        self.read_input = read_input
        #: Show only what the whole table may see, while still acting as the GM.
        self.players_view = False
        #: The character picked in the app, who rolls when none is named.
        self.focus = 0

    @classmethod
    def on(cls, store: Store, member: str = "", dice: Dice | None = None) -> "Session":
        return cls(lambda: store, member, dice)

    @cached_property
    def store(self) -> Store:
        return self._open_store()

    @property
    def is_local(self) -> bool:
        """Only a local session may touch the host's files or its other campaigns."""
        return not self.member

    @property
    def view(self) -> View:
        state = self._transaction.state if self._transaction else self.store.state
        seen = self._seen
        if seen is None or seen[0] is not state or seen[1] != self.players_view:
            seat = state.campaign.seat(self.member)
            view = View(*state, ONLOOKER if self.players_view else seat)
            seen = self._seen = state, self.players_view, view
        return seen[2]

    def view_to_pass_on(self, *, as_gm: bool = False) -> View:
        """What goes in an export: what the whole table may see, unless the GM asks for theirs."""
        twin = self.fork()
        twin._transaction, twin.players_view = self._transaction, not as_gm
        if as_gm and not twin.view.seat.is_gm:
            raise Refused("Only the GM can export the GM's view.")
        return twin.view

    def do(self, action: Action) -> list[Entry]:
        """Carry out and save an action, and give those of its entries that this member sees."""
        with self.batch() as transaction:
            entries = transaction.apply(action, self.member, self._dice, int(self._clock()))
            view = self.view
        return [seen for entry in entries if (seen := view.entry(entry.number))]

    def rehearsal(self) -> "Session":
        """A twin on a copy of the campaign: what it does is never saved."""
        twin = self.fork()
        twin._transaction, twin._dice = Transaction(self.store.state), None
        return twin

    @contextmanager
    def batch(self) -> Iterator[Transaction]:
        """Everything done inside is saved together, or not at all."""
        if self._transaction:
            yield self._transaction
            return
        try:
            with self.store.transaction() as self._transaction:
                yield self._transaction
        finally:
            self._transaction = None

    def fork(self) -> "Session":
        """A twin for work in another thread, so that this one never shows what is not yet saved."""
        twin = Session(lambda: self.store, self.member, self._dice, self.read_input, self._clock)
        twin.players_view, twin.focus, twin._seen = self.players_view, self.focus, self._seen
        return twin

    def own_character(self) -> Character | None:
        """A player's one character in play."""
        view = self.view
        own = [each for each in view.campaign.party if each.id in view.seat.characters]
        return own[0] if len(own) == 1 else None

    def default_character(self) -> Character | None:
        """Who is meant when a command names no one."""
        view = self.view
        picked = view.campaign.characters.get(self.focus)
        if picked and not picked.deleted and (self.is_local or view.seat.controls(picked)):
            return picked
        return self.own_character()
