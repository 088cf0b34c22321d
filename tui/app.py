"""The full-screen app on one campaign, for the GM at the host or a member over SSH."""

from textual.driver import Driver

from domain.errors import Refused
from storage.preferences import preferences_path
from tui.base_app import BaseApp
from tui.commands.dispatch import told
from tui.desk import Desk
from tui.hub import Hub
from tui.screens.dialog import Dialog
from tui.screens.table import TableScreen
from tui.session import Session


class TableApp(BaseApp[bool]):
    """Exits with True where the user wants another campaign."""

    def __init__(
        self, hub: Hub, session: Session, driver_class: type[Driver] | None = None
    ) -> None:
        super().__init__(preferences_path(hub.store.folder, session.member), driver_class)
        self.desk = Desk(self, hub, session)
        self.table = TableScreen(self.desk)
        #: Other keys for some actions, by the names in `keys.toml`.
        self.keymap: dict[str, str] = {}
        self._redraw_due = False

    @property
    def member(self) -> str:
        return self.desk.session.member

    def get_default_screen(self) -> TableScreen:
        return self.table

    def on_mount(self) -> None:
        if self.keymap:
            self.set_keymap(self.keymap)
        self.desk.hub.join(self)

    async def on_unmount(self) -> None:
        self.desk.hub.leave(self)
        if self.desk.session.is_local and self.desk.hub.host:
            await self.desk.hub.host.stop()
        await self.save_preferences()

    def told(self, trouble: Exception) -> str:
        return told(self.desk.session, trouble)

    def changed(self) -> None:
        # However many commits come in a burst, they cost this app one redraw.
        if not self._redraw_due:
            self._redraw_due = self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        try:
            self.desk.view  # noqa: B018
        except Refused as revoked:
            self.exit(message=str(revoked))
            return
        self.table.redraw()
        for screen in self.screen_stack:
            if isinstance(screen, Dialog):
                screen.redraw()

    async def action_quit(self) -> None:
        if self.desk.session.is_local and self.desk.hub.host:
            self.desk.open("hosting:stop_and_quit")
            return
        await self.desk.finish()
        self.exit(False)
