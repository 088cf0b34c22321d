"""`options` and `catalog`."""

from domain.actions.settings import (
    CatalogEdit,
    EditCatalog,
    SetOptions,
    catalog_kind,
    setting_fields,
)
from domain.fields import Field
from domain.names import resolve
from domain.systems.protocol import System
from domain.systems.values import CatalogKind
from domain.text import listed
from tui.commands.values import Reply, Request, logged
from tui.commands.words import take_pairs
from tui.render.lines import line, table


def options(request: Request) -> Reply:
    words, values = take_pairs(request.words)
    if words:
        raise request.misuse("Options are set as KEY=VALUE.")
    if values:
        return logged(request.session, request.session.do(SetOptions(values)))
    fields = setting_fields(request.session.view.campaign)
    rows = [
        [line(each.key), line(each.default, "bold"), line(_described(each), "dim")]
        for each in fields
    ]
    return Reply(table(rows), [{each.key: each.default for each in fields}])


def _described(field: Field) -> str:
    allowed = listed(field.choices)
    if field.kind in ("number", "fraction"):
        allowed = f"{field.low} to {field.high}"
    return f"{field.label}: {allowed}" if allowed else field.label


def catalog(request: Request) -> Reply:
    session, (words, values) = request.session, take_pairs(request.words)
    rules = session.view.rules
    kind = catalog_kind(rules, words[0]) if words else rules.catalog_kinds[0]
    name, entries = " ".join(words[1:]), rules.catalog[kind.id]
    if values or "remove" in request.flags:
        if not name:
            raise request.misuse("Give the kind of entry and its name.")
        if values:
            request.refuse_flags("remove", only="a name, and no KEY=VALUE")
        edit = CatalogEdit(kind.id, name, values, remove="remove" in request.flags)
        return logged(session, session.do(EditCatalog((edit,))))
    return _listing(rules, kind, [resolve(name, entries, kind.id)] if name else sorted(entries))


def _listing(rules: System, kind: CatalogKind, names: list[str]) -> Reply:
    entries = rules.catalog[kind.id]
    keys = [each.key for each in kind.fields if any(each.key in entries[name] for name in names)]
    rows = [[line(key, "dim") for key in ("name", *keys, "source")]]
    records = []
    for name in names:
        source = rules.source(kind.id, name)
        cells = (line(entries[name].get(key, "")) for key in keys)
        rows.append([line(name, "bold"), *cells, line(source, "dim")])
        records.append({"kind": kind.id, "name": name, **entries[name], "source": source})
    return Reply(table(rows), records)
