"""A reading of every file of a campaign, against every rule that it should keep."""

from collections.abc import Iterator

from domain.log import PAGE_SIZE, LogIndex
from storage.errors import StorageError
from storage.pages import page_content
from storage.soundness import campaign_problems, entry_problems
from storage.store import Store


def problems(store: Store) -> Iterator[str]:
    """What is wrong, a line each."""
    store.refresh()
    stored = store.stored
    campaign, log = stored.state
    for problem in campaign_problems(campaign):
        yield f"{store.folder} breaks its rules: {problem}."
    marks, whole = LogIndex(), True
    for page in range(1, log.pages + 2):
        entries = log.newest
        if page <= log.pages:
            try:
                # The file may have been damaged since its entries were cached.
                page_content(store.folder, page, stored.checksums[page - 1])
                entries = tuple(log.page(page))
            except StorageError as error:
                whole = False
                yield str(error)
                continue
            numbers = range((page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE + 1)
            if [entry.number for entry in entries] != list(numbers):
                yield f"Page {page} of the log has entries missing or out of order."
        marks = marks.after(entries)
        yield from (f"In the log, {problem}." for problem in entry_problems(campaign, entries))
    if whole and marks != log.marks:
        yield f"The index in {store.folder} does not match the log."
