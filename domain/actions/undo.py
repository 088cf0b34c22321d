"""Undo and reveal: entries that point at earlier ones."""

from itertools import chain, takewhile

from attrs import frozen

from domain.actions.draft import Draft
from domain.actions.growth import release_growth
from domain.actions.rolls import show_to_players
from domain.campaign import Campaign
from domain.changes import Overtaken, reverted
from domain.consistency import check_campaign
from domain.entry import Entry
from domain.errors import Refused
from domain.log import Log
from domain.text import excerpt
from domain.view import View

#: How far back a plain `undo` looks, and how far ahead for the entry in an undo's way.
REACH = 5000


def latest_undoable(view: View, *, as_gm: bool) -> Entry:
    """The GM's undo takes back whatever happened last, a player's their own last action."""
    for entry in view.entries(view.last - REACH, backward=True):
        own = as_gm or (view.seat.member and view.seat.made(entry))
        passed_over = entry.kind in ("undo", "talk", "member") or view.is_undone(entry)
        if own and not passed_over:
            return entry
    raise Refused("There is nothing to undo.")


@frozen
class Undo:
    """Take back the whole action that an entry belongs to. Undoing an undo does it again."""

    #: 0 for the latest action.
    number: int = 0

    def apply(self, draft: Draft) -> None:
        view = draft.view
        chosen = view.entry(self.number or latest_undoable(view, as_gm=view.seat.is_gm).number)
        if chosen is None:
            raise Refused(f"The log has no entry #{self.number}.")
        entries = _whole_action(draft.history, chosen)
        first = entries[0]
        _require_own(draft, entries)
        if any(each.kind == "member" for each in entries):
            # It could let a revoked member back in, or bring a spent code back to life.
            raise Refused("Who may join is never undone. Use `invite`, `members` or `revoke`.")
        if view.is_undone(first):
            raise Refused(f"#{chosen.number} is already undone.")
        redo = first.kind == "undo"
        if redo and draft.history.entry(first.refers[-1]).kind == "undo":
            raise Refused(f"#{first.number} put #{first.refers[0]} back; undo that one.")
        numbers = [*(first.refers if redo else ()), *(each.number for each in entries)]
        self._revert(draft, entries)
        subject = _main_entry(view, _whole_action(draft.history, draft.history.entry(numbers[0])))
        about = excerpt(" ".join(filter(None, (subject.name, subject.subject))), 60)
        if subject.kind == "reveal":  # its words tell of what is being hidden again
            about = "a reveal"
        draft.log(
            "undo",
            f"{'redoes' if redo else 'undoes'} #{subject.number}: {about}",
            # The words of that entry are quoted, so no more may see this than saw that.
            audience="gm" if view.is_hidden(subject) else "public",
            refers=numbers,
        )

    def _revert(self, draft: Draft, entries: list[Entry]) -> None:
        before = draft.campaign
        try:
            draft.campaign = reverted(before, [*chain(*(each.changes for each in entries))])
            check_campaign(draft.campaign, since=before)
            _keep_later_gains(draft, before)
        except (Overtaken, Refused) as error:
            draft.campaign = before
            blocker = _in_the_way(draft, entries)
            advice = f"Undo #{blocker} first" if blocker else "Set the value by hand"
            raise Refused(
                f"#{entries[0].number} cannot be undone: later changes build on it. {advice}."
            ) from error


def _keep_later_gains(draft: Draft, before: Campaign) -> None:
    """What a first gain did to the sheet must outlast its undoing, where later gains stand."""
    for character in list(draft.campaign.characters.values()):
        if character is not before.characters.get(character.id):
            for skill in character.progress.earned:
                character = draft.campaign.rules.before_gain(character, skill)
            draft.put(character)


def _whole_action(log: Log, entry: Entry) -> list[Entry]:
    first = log.entry(entry.follows or entry.number)
    later = chain.from_iterable(log.chunks(first.number + 1))
    return [first, *takewhile(lambda each: each.follows == first.number, later)]


def _main_entry(view: View, entries: list[Entry]) -> Entry:
    """A new call or a night's end first closes what was open, and is best known by its last."""
    first, last = entries[0], entries[-1]
    return last if first.kind in ("scene", "growth") and not view.is_hidden(last) else first


def _require_own(draft: Draft, entries: list[Entry]) -> None:
    """A player may take back their own purchases and trackers, but never dice."""
    if draft.seat.is_gm:
        return
    draft.require_player("undo")
    for entry in entries:
        if entry.roll:
            draft.require_gm("undo a roll")
        if not draft.seat.made(entry) or entry.kind in ("member", "undo"):
            draft.require_gm("undo that")
        if entry.character:
            draft.own(entry.character)


def _in_the_way(draft: Draft, entries: list[Entry]) -> int:
    """The latest entry that the member can see and that changed the same character or value."""
    touched = {change.path[:2] for entry in entries for change in entry.changes}
    view, first = draft.view, max(entries[-1].number + 1, draft.history.last - REACH)
    for later in chain.from_iterable(draft.history.chunks(first, backward=True)):
        stands = later.kind not in ("undo", "member") and not view.is_undone(later)
        overlaps = any(change.path[:2] in touched for change in later.changes)
        if stands and overlaps and view.entry(later.number):
            return later.number
    return 0


@frozen
class Reveal:
    """Show a secret or blind roll to everyone. Growth that waited on it happens now."""

    #: 0 for the latest hidden roll.
    number: int = 0

    def apply(self, draft: Draft) -> None:
        draft.require_gm("reveal a roll")
        view = draft.view

        def is_waiting(entry: Entry) -> bool:
            hidden = entry.audience in ("secret", "blind") and view.is_hidden(entry)
            return hidden and not view.is_undone(entry)

        if self.number:
            chosen = view.entry(self.number)
            if not (chosen and is_waiting(chosen)):
                raise Refused(f"#{self.number} is not a hidden roll.")
        else:
            chosen = next(filter(is_waiting, view.entries(view.last - REACH, backward=True)), None)
            if chosen is None:
                raise Refused("There is no hidden roll to reveal.")
        # A verdict is revealed with the rolls that it sums up.
        summed_up = filter(None, map(view.entry, chosen.refers))
        entries = [*filter(is_waiting, summed_up), chosen]
        for entry in entries:
            # One who has since been renamed, or become an NPC, may be a new secret.
            now = draft.campaign.characters.get(entry.character)
            if entry.npc and now and now.name == entry.name:
                show_to_players(draft, entry.character)
        numbers = [entry.number for entry in entries]
        about = " ".join(filter(None, (chosen.name, chosen.subject)))
        draft.log("reveal", f"reveals #{chosen.number}: {about}", refers=numbers)
        release_growth(draft, numbers)
