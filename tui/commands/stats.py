"""`stats`."""

from collections.abc import Iterator, Sequence

from domain.names import resolve
from domain.records import Record
from domain.statistics.gathering import Statistics, gather
from domain.statistics.records import statistics_record
from domain.text import fold
from domain.view import View
from tui.commands.history import read_query
from tui.commands.values import Reply, Request
from tui.render.findings import Finding
from tui.render.lines import Line, line
from tui.render.statistics import TOPICS, overall

WIDTH, HEIGHT = 78, 18
#: The summary gives this many rows of each topic.
FOREMOST = 8
#: Where a topic has no overall plot, this many of its findings are plotted.
PLOTTED = 4


def stats(request: Request) -> Reply:
    view, words = request.session.view, request.words
    topic = resolve(words[0], TOPICS, "topic of the statistics") if words else ""
    if words[1:] and "json" in request.flags:
        raise request.misuse("--json gives a whole topic, so leave out the words after it.")
    query = read_query(view, request._replace(words=()))
    statistics = gather(view, query.character or None, query.night or None)
    lines = _topic(view, statistics, topic, words[1:]) if topic else _summary(view, statistics)
    return Reply(lines, _records(view, statistics, topic))


def _records(view: View, statistics: Statistics, topic: str) -> Iterator[Record]:
    record = statistics_record(view.rules, statistics)
    yield from record[topic] if topic else [record]


def _summary(view: View, statistics: Statistics) -> Iterator[Line]:
    sections = [_closer_look(each) for each in overall(view, statistics)]
    for name, topic in TOPICS.items():
        if findings := topic.findings(view, statistics):
            sections.append(_listing(name, findings[:FOREMOST]))
        if len(findings) > FOREMOST:
            more = f"…and {len(findings) - FOREMOST:,} more; `stats {name}` lists them all."
            sections[-1].append(line(more, "dim"))
    if not sections:
        yield line("No rolls to count. Try `roll 2d6`, or roll a character's skill.", "dim")
    for at, section in enumerate(sections):
        yield from [[], *section] if at else section


def _topic(view: View, statistics: Statistics, name: str, words: Sequence[str]) -> list[Line]:
    topic, wanted = TOPICS[name], fold(" ".join(words)).split()
    findings = [
        each
        for each in topic.findings(view, statistics)
        if all(word in fold(each.name) for word in wanted)
    ]
    if not findings:
        nothing = f"Nothing matches; `stats {name}` lists them all."
        return [line(nothing if wanted else topic.when_empty, "dim")]
    plotted = overall(view, statistics) if topic.is_of_outcomes and not wanted else findings
    looks = (each for finding in plotted[:PLOTTED] for each in ([], *_closer_look(finding)))
    return [*_listing(name, findings), *looks]


def _listing(topic: str, findings: Sequence[Finding]) -> list[Line]:
    header = TOPICS[topic].columns.header(WIDTH, line(topic.capitalize(), "title"))
    return [header, *(each.row(WIDTH) for each in findings)]


def _closer_look(finding: Finding) -> list[Line]:
    return [line(finding.name, "title"), *finding.detail(WIDTH, HEIGHT)]
