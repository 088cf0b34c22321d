"""The A/W and Misc columns as they are typed: `Keen eyes +10, Clumsy -5`."""

import re
from collections.abc import Iterable, Mapping

from domain.errors import Refused
from domain.fields import Field
from domain.names import same_name
from domain.text import clean_line, excerpt, name_key

# Small enough that a full column still fits in one field of a form.
CAUSE_LIMIT = 10
CAUSE_LENGTH = 40
AMOUNT = Field("amount", "Bonus or penalty", "number", "", -200, 200, required=True)
UNSTATED = "unstated"


def show_causes(causes: Mapping[str, int]) -> str:
    return ", ".join(f"{cause} {amount:+}" for cause, amount in causes.items())


def read_causes(items: Iterable[str]) -> dict[str, int]:
    causes: dict[str, int] = {}
    for item in items:
        if item.lower() == "none":
            continue
        found = re.fullmatch(r"(?:(.*) )?([-+−]?\d+)", item)
        if not found:
            raise Refused(
                f'Give a cause and an amount, as in Keen eyes +10, not "{excerpt(item)}".'
            )
        cause = read_cause(found[1] or UNSTATED)
        if same_name(cause, causes):
            raise Refused(f"{cause} is given twice.")
        causes = with_cause(causes, cause, int(AMOUNT.read(found[2])))
    return causes


def read_cause(text: str) -> str:
    cause = clean_line(text, "cause", CAUSE_LENGTH)
    if not name_key(cause) or set(cause) & set(",;"):
        raise Refused("A cause needs a letter or digit, and has no comma or semicolon.")
    return cause


def with_cause(causes: Mapping[str, int], cause: str, amount: int) -> dict[str, int]:
    """An amount of 0 takes the cause out."""
    changed = {**causes, same_name(cause, causes) or cause: amount}
    changed = {each: value for each, value in changed.items() if value}
    if len(changed) > CAUSE_LIMIT:
        raise Refused(f"A skill has at most {CAUSE_LIMIT} causes in one column.")
    return changed
