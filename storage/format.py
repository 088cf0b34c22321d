"""`campaign.json`: a campaign and its newest entries as TinyDB tables. See docs/files.md."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import msgspec
from attrs import evolve
from tinydb import TinyDB
from tinydb.table import Document

from domain.actions.draft import State
from domain.campaign import Campaign
from domain.character import Character
from domain.documents import from_document, of_sheet, to_document
from domain.entry import Entry
from domain.errors import Refused
from domain.log import PAGE_SIZE, Log, LogIndex
from domain.members import Member
from domain.systems.registry import SYSTEMS
from storage.errors import Damaged, StorageError
from storage.files import Tables, database, decoded
from storage.pages import entry_documents, read_page

FORMAT = 1
CAMPAIGN_FILE = "campaign.json"
BACKUPS = "backups"
#: The main file as it was before the last save.
PREVIOUS_FILE = f"{BACKUPS}/previous.json"
ValueT = TypeVar("ValueT")


class Stored(NamedTuple):
    """One version of the file, as bytes, as tables and as what they mean."""

    content: bytes
    tables: Tables
    state: State
    #: One for each full page of the log.
    checksums: tuple[int, ...]
    #: The JSON of the characters' table, if we wrote it. Most rolls leave it as it is.
    characters_json: msgspec.Raw | None = None


def load(folder: Path, content: bytes, known: Stored | None = None) -> Stored:
    """Whatever is as it was in `known` is kept, so an unchanged character is the same object."""
    path = folder / CAMPAIGN_FILE
    try:
        tables = decoded(content)
        tables.pop("seal", None)
        stored = _load(folder, content, tables, known)
        if not content.endswith(_seal(content.rpartition(b',"seal":')[0])):
            _require_sound(stored.state)
        return stored
    except (msgspec.DecodeError, ValueError, RecursionError, Refused) as error:
        raise Damaged(path, str(error).rstrip(".") if content else "it is empty") from error


def _seal(body: bytes) -> bytes:
    """The file's last table. It spares a file that no one has edited a check of every rule."""
    return b',"seal":{"1":{"crc32":%d}}}' % crc32(body)


def _require_sound(state: State) -> None:
    from storage.soundness import campaign_problems, entry_problems  # seldom needed

    campaign, log = state
    for problem in chain(campaign_problems(campaign), entry_problems(campaign, log.newest)):
        raise ValueError(problem)


def _load(folder: Path, content: bytes, tables: Tables, known: Stored | None) -> Stored:
    db = database(tables)
    head = _only_document(db, "campaign")
    _require_format(folder, head.get("format"))
    index = _only_document(db, "index")
    campaign = from_document(head, Campaign)
    if campaign.ruleset.system not in SYSTEMS:
        raise ValueError(f"it names an unknown system, {campaign.ruleset.system!r}")
    if known and known.state.campaign.ruleset == campaign.ruleset:
        campaign = evolve(campaign, ruleset=known.state.campaign.ruleset)
    old_tables, old_characters, old_entries = {}, {}, {}
    if known and known.state.campaign.ruleset.system == campaign.ruleset.system:
        old_tables, old_characters = known.tables, known.state.campaign.characters
        old_entries = {entry.number: entry for entry in known.state.log.newest}

    kind = of_sheet(Character, campaign.rules.sheet_type)
    characters = dict(sorted(_values(db, "characters", kind, old_tables, old_characters).items()))
    if any(id != character.id for id, character in characters.items()):
        raise ValueError("a character is filed under another's number")
    newest = tuple(_values(db, "log", Entry, old_tables, old_entries).values())
    checksums = from_document(index.get("pages"), tuple[int, ...])
    numbers = range(len(checksums) * PAGE_SIZE + 1, from_document(index.get("entries"), int) + 1)
    if len(newest) != len(numbers) or any(
        a.number != b for a, b in zip(newest, numbers, strict=True)
    ):
        raise ValueError("entries of the log are missing or out of order")
    if len(characters) != index.get("characters"):
        raise ValueError("characters are missing or were added by hand")
    log = paged_log(folder, checksums, newest, from_document(index, LogIndex))
    return Stored(content, tables, State(evolve(campaign, characters=characters), log), checksums)


def _only_document(db: TinyDB, table: str) -> Document:
    documents = db.table(table).all()
    if len(documents) != 1:
        raise ValueError(f"its {table} table should hold one document")
    return documents[0]


def _require_format(folder: Path, version: object) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise StorageError(
            f"{folder} was saved by a newer Rollbook (format {version}; this one reads up to"
            f" {FORMAT}). Upgrade Rollbook to open it. It was left as it is."
        )
    if version != FORMAT:
        raise ValueError("it has no format version")


def _values(
    db: TinyDB, table: str, kind: type[ValueT], old_tables: Tables, old: Mapping[int, ValueT]
) -> dict[int, ValueT]:
    documents, before = db.table(table).all(), old_tables.get(table, {})
    fresh = [each for each in documents if before.get(str(each.doc_id)) != each]
    list_of: Any = list
    values = dict(
        zip((each.doc_id for each in fresh), from_document(fresh, list_of[kind]), strict=True)
    )
    return {each.doc_id: values.get(each.doc_id) or old[each.doc_id] for each in documents}


def paged_log(
    folder: Path, checksums: Sequence[int], newest: tuple[Entry, ...], marks: LogIndex
) -> Log:
    return Log(partial(_page, folder, checksums), len(checksums), newest, marks)


def _page(folder: Path, checksums: Sequence[int], number: int) -> Sequence[Entry]:
    return read_page(folder, number, checksums[number - 1])


def dump(state: State, checksums: tuple[int, ...], before: Stored | None) -> Stored:
    """The file that holds `state`. Only the documents that differ from `before` are remade."""
    campaign, log = state
    db = database(before.tables if before else None)
    head = {"format": FORMAT, **to_document(evolve(campaign, characters={}))}
    _put(db, "campaign", [Document(head, 1)])

    old = before.state.campaign.characters if before else {}
    changed = [each for id, each in campaign.characters.items() if old.get(id) is not each]
    _put(db, "characters", [Document(to_document(each), each.id) for each in changed])
    if gone := old.keys() - campaign.characters.keys():
        db.table("characters").remove(doc_ids=gone)

    if before and before.checksums == checksums:
        unsaved = log.newest[len(before.state.log.newest) :]
    else:
        unsaved = log.newest
        db.table("log").truncate()
    db.table("log").insert_multiple(entry_documents(unsaved))

    counts = {"entries": log.last, "characters": len(campaign.characters), "pages": list(checksums)}
    _put(db, "index", [Document(counts | to_document(log.marks), 1)])
    tables = db.storage.read() or {}
    kept = before.characters_json if before and not (changed or gone) else None
    characters = kept or msgspec.Raw(msgspec.json.encode(tables.get("characters", {})))
    body = msgspec.json.encode(tables | {"characters": characters}).removesuffix(b"}")
    return Stored(body + _seal(body), tables, state, checksums, characters)


def with_members(stored: Stored, members: dict[str, Member]) -> Stored:
    campaign, log = stored.state
    if members == campaign.members:
        return stored
    return dump(State(evolve(campaign, members=members), log), stored.checksums, stored)


def _put(db: TinyDB, name: str, documents: list[Document]) -> None:
    """Replace whole documents: `upsert` would merge, keeping fields now back at their default."""
    if documents:
        table = db.table(name)
        table.remove(
            doc_ids=[each.doc_id for each in documents if table.contains(doc_id=each.doc_id)]
        )
        table.insert_multiple(documents)
