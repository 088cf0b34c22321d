"""Commands on the log: reading it, adding words to it, and pointing back into it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import get_args

from domain.actions.talk import Note, Say
from domain.actions.undo import Reveal, Undo, latest_undoable
from domain.entry import Entry, Kind
from domain.errors import Refused
from domain.names import Named, resolve
from domain.records import entry_record
from domain.search import ANY_FAILURE, ANY_SUCCESS, Query, outcome_choices, search
from domain.skills import known_skills
from domain.view import View
from tui.commands.values import Reply, Request, logged, whole_number
from tui.render.entries import local_time, numbered_line
from tui.render.lines import Line, line

LATEST = 20
COLUMNS = (14, 22)


def _entry_number(request: Request) -> int:
    return whole_number(" ".join(request.words), "An entry's number") if request.words else 0


def undo(request: Request) -> Reply:
    session, number = request.session, _entry_number(request)
    if session.players_view and not number:  # what is out of sight must not be undone unawares
        number = latest_undoable(session.view, as_gm=True).number
    return logged(session, session.do(Undo(number)))


def reveal(request: Request) -> Reply:
    session = request.session
    entries = session.do(Reveal(_entry_number(request)))
    shown = [
        entry for each in entries[:1] for entry in map(session.view.entry, each.refers) if entry
    ]
    return logged(session, [*shown, *entries])


def say(request: Request) -> Reply:
    return logged(request.session, request.session.do(Say(request.text("something to say"))))


def note(request: Request) -> Reply:
    action = Note(request.text("the note"), for_gm="gm" in request.flags)
    return logged(request.session, request.session.do(action))


def log(request: Request) -> Reply:
    view, flags = request.session.view, request.flags
    query = read_query(view, request)
    entries: Iterable[Entry]
    if "all" in flags and "last" not in flags:
        entries = chain.from_iterable(search(view, query))
    else:
        count = whole_number(flags.get("last", str(LATEST)), "--last", high=100_000)
        newest = chain.from_iterable(search(view, query, backward=True))
        entries = list(islice(newest, count))[::-1]
    return Reply(_dated_lines(view, entries, query), (entry_record(view, each) for each in entries))


def read_query(view: View, request: Request) -> Query:
    flags, query = request.flags, Query(" ".join(request.words))
    if "character" in flags:
        query = query._replace(character=view.character_named(flags["character"]).id)
    if "skill" in flags:
        sheets = filter(view.has_sheet, view.characters)
        query = query._replace(
            skill=resolve(flags["skill"], known_skills(view.rules, sheets), "skill")
        )
    if "outcome" in flags:
        aliases = {ANY_SUCCESS: ("success",), ANY_FAILURE: ("failure",)}
        choices = [Named(name, aliases.get(name, ())) for name in outcome_choices(view)]
        query = query._replace(outcome=resolve(flags["outcome"], choices, "outcome"))
    if "kind" in flags:
        query = query._replace(kind=resolve(flags["kind"], get_args(Kind), "kind of entry"))
    if "night" in flags:
        query = query._replace(night=whole_number(flags["night"], "--night"))
        if query.night not in view.campaign.nights:
            raise Refused(f"There has been no game night {query.night}.")
    return query


def _dated_lines(view: View, entries: Iterable[Entry], query: Query) -> Iterator[Line]:
    day = ""
    for entry in entries:
        if day != (day := local_time(entry, "%A %d %B %Y")):
            yield line(day, "title")
        yield numbered_line(view, entry, COLUMNS) + line(" (undone)" * view.is_undone(entry), "dim")
    if not day:
        yield line("Nothing matches." if any(query) else "The log is empty. Try `roll 2d6`.", "dim")
