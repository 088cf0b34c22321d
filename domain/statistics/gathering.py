"""One pass over the log, a page at a time, for everything that the statistics show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple, TypeVar

from domain.dice.source import die_named
from domain.entry import Entry
from domain.errors import Refused
from domain.log import PAGE_SIZE
from domain.statistics.fairness import Histogram
from domain.statistics.tally import Tally
from domain.text import counted
from domain.view import View

KeyT = TypeVar("KeyT")
#: By the dice of a throw, the faces of all such throws, end to end.
_Throws = defaultdict[tuple[str, ...], list[int]]


class Milestone(NamedTuple):
    """A value that a skill was seen to have, and the log entry that first showed it."""

    number: int
    night: int
    time: int
    value: int


class Course(NamedTuple):
    """How a character's skill has gone."""

    #: Each new value that a check or a gain showed.
    milestones: Sequence[Milestone]
    #: What the sheet says; None where the skill is not on a sheet that this seat sees.
    now: int | None
    #: The same; or the last value seen, without that or where only a night that is over counts.
    final: int

    @property
    def gain(self) -> int:
        return self.final - self.milestones[0].value


class _SkillRecord:
    __slots__ = ("milestones", "tally", "value")

    def __init__(self, winning: frozenset[str]) -> None:
        self.tally = Tally(winning)
        self.milestones: list[Milestone] = []
        self.value: int | None = None

    def reach(self, value: int, entry: Entry) -> None:
        self.value = value
        self.milestones.append(Milestone(entry.number, entry.night, entry.time, value))


class Statistics:
    """The rolls that one seat can see and that stand. The answers can be read at any time."""

    def __init__(self, view: View, character: int | None = None, night: int | None = None) -> None:
        """Only one character's rolls, or one game night's, where given. Night 0 is between them."""
        nights = view.campaign.nights
        if night and night not in nights:
            raise Refused(
                f"There is no game night {night};"
                f" the campaign has had {counted(len(nights), 'night')}."
            )
        self._view, self._character, self._night = view, character, night
        # A character's id is the number of their first entry.
        self._first = max(character or 1, nights[night].first if night else 1)
        self._unread = self._first
        self._skills: dict[int, defaultdict[str, _SkillRecord]] = {}
        self._winning = frozenset(each.name for each in view.rules.outcomes if each.success)
        self._nights: defaultdict[int, Tally] = defaultdict(partial(Tally, self._winning))
        #: By kind of die and whether it was typed, how often each face came up.
        self._faces: defaultdict[tuple[str, bool], Counter[int]] = defaultdict(Counter)
        self._logged_names: dict[int, str] = {}

    @property
    def last(self) -> int:
        """The number of the last entry that can count."""
        night = self._view.campaign.nights.get(self._night or 0)
        return (night.last if night else 0) or self._view.last

    @property
    def done(self) -> float:
        """The share of the log that has been read."""
        if self._unread > self.last:
            return 1.0
        return (self._unread - self._first) / (self.last + 1 - self._first)

    @property
    def names(self) -> dict[int, str]:
        """By id, everyone in the answers, as they are now called."""
        known = self._view.campaign.characters
        return {
            id: known[id].name if id in known else name for id, name in self._logged_names.items()
        }

    def follow(self, view: View, fresh: Iterable[Entry]) -> bool:
        """Go on with the same log, grown by `fresh`. False where it must be read anew instead."""
        if not view.seat.is_gm and any(map(view.changes_who_sees, fresh)):
            return False
        # Not judged by `fresh`: a player does not see the undo of their own secret roll.
        if view.undone is not self._view.undone:
            turned = (view.entry(each) for each in view.undone ^ self._view.undone)
            if any(each and each.kind in ("roll", "growth", "night") for each in turned):
                return False
        self._view = view
        return True

    def read(self) -> Iterator[float]:
        """Take in what is unread, pausing after each page with the share that is done."""
        while self._unread <= self.last:
            page_end = min(self._unread + -self._unread % PAGE_SIZE, self.last)
            for chunk in self._view.chunks(self._unread, page_end):
                self._add(chunk)
            self._unread = page_end + 1
            yield self.done

    def _add(self, chunk: Sequence[Entry]) -> None:
        """This loop sets the pace of it all."""
        if self._character is not None:
            chunk = [entry for entry in chunk if entry.character == self._character]
        if self._night is not None:
            chunk = [entry for entry in chunk if entry.night == self._night]
        undone, skills, nights = self._view.undone, self._skills, self._nights
        generated: _Throws = defaultdict(list)
        typed: _Throws = defaultdict(list)
        for entry in chunk:
            if entry.number in undone:
                continue
            if (roll := entry.roll) is not None:
                (typed if roll.typed else generated)[roll.dice].extend(roll.faces)
                if outcome := roll.outcome:
                    record = (skills.get(entry.character) or self._skills_of(entry))[roll.skill]
                    record.tally.add(outcome, roll.chance)
                    nights[entry.night].add(outcome, roll.chance)
                    if roll.value != record.value and roll.value is not None:
                        record.reach(roll.value, entry)
            # Growth's own dice are left out: under a chance rule only those that gain are logged.
            if entry.growth is not None:
                for skill, value in entry.growth.gains:
                    self._skills_of(entry)[skill].reach(value, entry)
        self._count_faces(generated, typed=False)
        self._count_faces(typed, typed=True)

    def _count_faces(self, throws: _Throws, *, typed: bool) -> None:
        for dice, faces in throws.items():
            if len(set(dice)) == 1:
                self._faces[dice[0], typed].update(faces)
            else:
                for die, face in zip(cycle(dice), faces):
                    self._faces[die, typed][face] += 1

    def _skills_of(self, entry: Entry) -> defaultdict[str, _SkillRecord]:
        if entry.character not in self._skills:
            self._logged_names[entry.character] = entry.name
            self._skills[entry.character] = defaultdict(partial(_SkillRecord, self._winning))
        return self._skills[entry.character]

    def _merged(self, tallies: Iterable[Tally]) -> Tally:
        whole = Tally(self._winning)
        for tally in tallies:
            whole.include(tally)
        return whole

    def overall(self) -> Tally:
        return self._merged(self._nights.values())

    def by_character(self) -> dict[int, Tally]:
        """By id, the busiest first."""
        tallies = {
            id: self._merged(record.tally for record in skills.values())
            for id, skills in self._skills.items()
        }
        return _busiest_first(tallies)

    def by_skill(self) -> dict[str, Tally]:
        """The busiest first."""
        parts = defaultdict(list)
        for skills in self._skills.values():
            for skill, record in skills.items():
                parts[skill].append(record.tally)
        return _busiest_first({skill: self._merged(each) for skill, each in parts.items()})

    def by_night(self) -> dict[int, Tally]:
        """In order; 0 holds the checks made outside any game night."""
        return dict(sorted(self._nights.items()))

    def growth(self) -> dict[tuple[int, str], Course]:
        """By character and skill; top risers first."""
        courses = [((id, skill), each) for id in self._skills for skill, each in self._courses(id)]
        return dict(sorted(courses, key=lambda each: -each[1].gain))

    def _courses(self, id: int) -> Iterator[tuple[str, Course]]:
        view = self._view
        character = view.campaign.characters.get(id)
        sheet = view.rules.sheet(character) if character and view.has_sheet(character) else ()
        rows = {row.name: row for row in sheet}
        stats = {each.key for each in view.rules.rollable_stats()}
        night = view.campaign.nights.get(self._night or 0)
        for skill, record in self._skills[id].items():
            if skill in stats or not (seen := record.milestones):
                continue
            row = rows.get(skill)
            if row and row.within:  # a check logs the skill's value, and the bonus apart from it
                bonus = row.value - rows[row.within].value
                seen = [each._replace(value=each.value + bonus) for each in seen]
            final = row.value if row and not (night and night.last) else seen[-1].value
            yield skill, Course(seen, row.value if row else None, final)

    def dice(self) -> list[Histogram]:
        """Each kind of die, typed and generated apart, the most rolled first."""
        histograms = (
            Histogram(die_named(die), typed, each) for (die, typed), each in self._faces.items()
        )
        return sorted(histograms, key=lambda histogram: -histogram.rolls)


def _busiest_first(tallies: dict[KeyT, Tally]) -> dict[KeyT, Tally]:
    ranked = sorted(tallies.items(), key=lambda each: -each[1].checks)
    return {key: tally for key, tally in ranked if tally.checks}


def gather(view: View, character: int | None = None, night: int | None = None) -> Statistics:
    """The statistics at one go, for a caller with no screen to keep alive."""
    statistics = Statistics(view, character, night)
    for _ in statistics.read():
        pass
    return statistics
