"""A reading of every file of a campaign, against every rule that it should keep."""

from collections.abc import Iterator

from domain.arithmetic import total
from domain.consistency import check_campaign
from domain.entry import Roll
from domain.errors import Refused
from domain.log import LogIndex
from storage.errors import StorageError
from storage.store import Store


def problems(store: Store) -> Iterator[str]:
    """What is wrong, a line each. `campaign.json` itself was checked when the store opened."""
    campaign, log = store.state
    try:
        check_campaign(campaign)
    except Refused as refusal:
        yield f"{store.folder} breaks its rules: {refusal}"
    marks, whole, expected = LogIndex(), True, 1
    for page in range(1, log.pages + 2):
        try:
            entries = log.page(page) if page <= log.pages else log.newest
        except StorageError as error:
            whole = False
            yield str(error)
            continue
        marks = marks.after(entries)
        for entry in entries if whole else ():
            if entry.number != expected:
                yield f"Entry #{entry.number} stands where #{expected} should."
            elif not all(0 < number < entry.number for number in entry.refers):
                yield f"Entry #{entry.number} points at an entry that is not before it."
            elif entry.roll and not _adds_up(entry.roll):
                yield f"The target of entry #{entry.number} is not the sum of its parts."
            expected += 1
    if whole and marks != log.marks:
        yield f"The index in {store.folder} does not match the log."


def _adds_up(roll: Roll) -> bool:
    return roll.value is None or roll.value + total(roll.modifiers) == roll.target
