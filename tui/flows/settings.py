"""Options, the catalog and the theme in the app."""

from domain.actions.settings import (
    CatalogEdit,
    EditCatalog,
    SetOptions,
    catalog_fields,
    setting_fields,
)
from domain.errors import Refused
from domain.fields import Field
from domain.names import same_name
from domain.systems.values import CatalogKind
from tui.desk import Desk
from tui.flows import hosting
from tui.flows.dialogs import fill, pick
from tui.screens.form import Typed
from tui.screens.picker import Option

_SOURCES = {"house": "house values", "GM": "yours", "game": ""}


async def choose_theme(desk: Desk) -> None:
    app = desk.app
    options = [
        Option(name, name, "dark" if app.available_themes[name].dark else "light")
        for name in app.theme_names()
    ]
    if theme := await pick(desk, "Theme", options):
        app.theme = theme
        await app.save_preferences()


async def options(desk: Desk) -> None:
    """A new advancement rule brings constants of its own, so the form opens again to show them."""
    while True:
        fields = setting_fields(desk.view.campaign)
        typed = await fill(desk, "Options", fields, lambda typed: _set_options(desk, typed))
        after = setting_fields(desk.view.campaign)
        if typed is None or {each.key for each in after} <= {each.key for each in fields}:
            return


def _set_options(desk: Desk, typed: Typed) -> SetOptions | None:
    kept = {each.key for each in setting_fields(desk.view.campaign, typed.get("advancement", ""))}
    return SetOptions({key: text for key, text in typed.items() if key in kept}) if typed else None


async def catalog(desk: Desk) -> None:
    while chosen := await pick(desk, "Catalog", _catalog_options(desk)):
        await _edit_entry(desk, *chosen)


def _catalog_options(desk: Desk) -> list[Option[tuple[CatalogKind, str]]]:
    rules = desk.view.rules
    options = [Option((kind, ""), f"Add a {kind.id}…") for kind in rules.catalog_kinds]
    for kind in rules.catalog_kinds:
        for name, entry in sorted(rules.catalog[kind.id].items()):
            about = (kind.id, _SOURCES[rules.source(kind.id, name)], *entry.values())
            options.append(Option((kind, name), name, " · ".join(filter(None, about))))
    return options


async def _edit_entry(desk: Desk, kind: CatalogKind, name: str) -> None:
    rules = desk.view.rules
    remove = Field("remove", "Remove it", "flag", "no")
    own = remove if name else Field("name", "Name", required=True)

    def action(typed: Typed) -> EditCatalog | None:
        values = {key: text for key, text in typed.items() if key != own.key}
        if name:
            edit = CatalogEdit(kind.id, name, values, remove=own.key in typed)
            return EditCatalog((edit,)) if typed else None
        if taken := same_name(typed.get("name", ""), rules.catalog[kind.id]):
            raise Refused(f"The catalog already has {taken}.")
        return EditCatalog((CatalogEdit(kind.id, typed.get("name", ""), values),))

    fields = catalog_fields(rules, kind, name)
    await fill(desk, name or f"New {kind.id}", (*fields, own) if name else (own, *fields), action)


async def leave(desk: Desk) -> None:
    if await hosting.stop(desk):
        await desk.finish()
        desk.app.exit(True)
