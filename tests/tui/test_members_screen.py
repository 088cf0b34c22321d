"""The Members screen, and hosting from inside the app."""

import re
import signal

import pytest

from storage.hosting import HostSettings, remember_hosted
from tests.hosting import LOOPBACK, connect, hosting, open_screen, until
from tui.app import TableApp
from tui.hub import Hub
from tui.session import Session


class Gm:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys, then):
        await self.pilot.press(*keys)
        await until(lambda: then in self.text, lambda: self.text)


@pytest.fixture
def app(frost, monkeypatch):
    monkeypatch.setattr("tui.ssh.process.warm_up", lambda: None)  # it tunes the whole process
    return TableApp(Hub(frost.store), Session.on(frost.store))


async def test_invite_change_renew_and_revoke(app, frost):
    async with app.run_test(size=(80, 24)) as pilot:
        gm = Gm(pilot)
        await gm.press("H", then="No one is invited yet")
        await gm.press("a", then="Invite someone")
        await gm.press(*"ben", then="invites ben as a player, with Odo")
        await gm.press("enter", then="ssh -p 2222 ben@127.0.0.1")
        code = re.search(r"Your code: (\S+)", gm.text)[1]
        await pilot.press("enter")
        await until(lambda: code in app.clipboard)
        await gm.press("escape", then="a new code, 7 days left")
        await gm.press("e", then="A GM sees every secret")
        await gm.press("s", "enter", then="spectator  ")
        await until(lambda: frost.json("members ben")["role"] == "spectator")
        await gm.press(then="Gets in with")
        await gm.press("n", then="A new code for ben?")
        await gm.press("enter", then="Your code: ")
        assert code not in gm.text
        await gm.press("escape", "x", then="Revoke ben?")
        await gm.press("enter", then="No one is invited yet")
    assert frost.store.state.campaign.members == {}


async def start_hosting(gm):
    await gm.press("H", then="Not hosting")
    await gm.press("h", then="on this computer only")
    await gm.press("enter", then="Host key   SHA256:")


async def test_start_and_stop_hosting(app, frost):
    code = frost.json("invite ada")["code"]
    remember_hosted(frost.store.folder, HostSettings(LOOPBACK, 0))
    before = signal.getsignal(signal.SIGTERM)
    async with app.run_test(size=(80, 24)) as pilot:
        gm = Gm(pilot)
        await start_hosting(gm)
        async with connect(app.desk.hub.host.settings.port, "ada", password=code) as connection:
            ada = await open_screen(connection)
            await gm.press(then="●  ada")
            await gm.press("h", then="That disconnects ada.")
            await gm.press("enter", then="Not hosting")
            assert await ada.ended() == 1
        assert signal.getsignal(signal.SIGTERM) == before


async def test_opening_another_campaign_asks_before_it_disconnects_anyone(app, frost):
    code = frost.json("invite ada")["code"]
    remember_hosted(frost.store.folder, HostSettings(LOOPBACK, 0))
    async with app.run_test(size=(80, 24)) as pilot:
        gm = Gm(pilot)
        await start_hosting(gm)
        async with connect(app.desk.hub.host.settings.port, "ada", password=code) as connection:
            await open_screen(connection)
            await gm.press(then="●  ada")
            await gm.press("escape", "p", then="What would you like to do?")
            await gm.press(*"another", "enter", then="That disconnects ada.")
            await gm.press("escape", then="● GM, ada")


async def test_a_port_in_use_is_said_in_the_form(app, frost):
    async with hosting(frost.store), app.run_test(size=(80, 24)) as pilot:
        await Gm(pilot).press("H", then="Not hosting")
        await Gm(pilot).press("h", then="Host the table")
        await Gm(pilot).press("enter", then="is already in use")


async def test_no_code_is_shown_in_the_players_view(app, frost):
    async with app.run_test(size=(80, 24)) as pilot:
        await Gm(pilot).press(*"v:invite ada", "enter", then="not in the players' view")
    assert frost.store.state.campaign.members == {}
