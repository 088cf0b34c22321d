from tests.pilot import playing


async def test_an_import_is_previewed_and_waits_for_consent(frost, tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("Name;DEX\nMara;17\nAnn;9\n", encoding="utf-8")
    async with playing(frost) as gm:
        await gm.press("p", *"import char", "enter", *str(path), "enter")
        await gm.sees("replacing those marked ~")
        assert "Ann" in gm.screen and frost.json("sheet Mara")["stats"]["DEX"] == 10
        await gm.press("enter")
        await gm.sees("4 characters")
    assert frost.json("sheet Mara")["stats"]["DEX"] == 17


async def test_an_export_is_the_players_view_and_does_not_overwrite(frost, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with playing(frost) as gm:
        for _ in range(2):
            await gm.press("p", *"export a", "enter", *"log csv", "enter", *"log.csv", "enter")
        await gm.sees("already")
        assert "Wraith" not in (tmp_path / "log.csv").read_text(encoding="utf-8")
        await gm.press("tab", "right", "tab", "y", "enter")
    assert "Wraith" in (tmp_path / "log.csv").read_text(encoding="utf-8")


async def test_every_open_page_follows_a_restore_to_a_shorter_log(frost):
    async with playing(frost) as gm:
        await gm.press("p", *"take a backup", "enter")
        await gm.command("add Latecomer")
        await gm.command("latecomer dodge")
        await gm.press("4", "2", "3", "p", *"restore a", "enter", *"5 entries", "enter", "enter")
        await gm.sees("Restored: the log has 5 entries")
        await gm.press("escape")
        for page in "1234":
            await gm.press(page)
            assert "Latecomer" not in gm.screen
