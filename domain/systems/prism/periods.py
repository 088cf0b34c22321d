"""A character's development periods, as `add` and `set` take them and as they must stand."""

import re

from attrs import evolve

from domain.errors import Refused
from domain.fields import Field, Values
from domain.systems.prism.sheet import Adventurer, Sheet

#: A new character's.
OPENING = Sheet(periods=3, left={1: 60, 2: 40, 3: 50}, acquired=150)
PERIOD_DP = Field("amount", "DP in the period", "number", "", 1, 999, required=True)
WAITING_LIMIT = 50
ACQUIRED_LIMIT = 9999
NONE = "none"


def period_fields(sheet: Sheet) -> tuple[Field, ...]:
    left = ", ".join(str(dp) for _, dp in sorted(sheet.left.items())) or NONE
    fields = (
        Field("periods", "DP to spend", default=left, help="The open period, then those waiting"),
        Field("period", "Open period", "number", str(sheet.period), 1, help="1 is childhood"),
        Field(
            "dp",
            "DP acquired in all",
            "number",
            str(sheet.acquired),
            0,
            ACQUIRED_LIMIT,
            help="For skills given by importance",
        ),
    )
    return tuple(each._replace(group="Development", gm_only=True) for each in fields)


def with_periods(sheet: Sheet, values: Values) -> Sheet:
    first, size = values.number("period"), PERIOD_DP._replace(key="Each of periods", low=0)
    words = re.findall(r"[^\s,;/]+", values["periods"].lower())
    sizes = [dp for word in words if word != NONE and (dp := int(size.read(word)))]
    # A purchase can be redone in its own period, so none may pass for one of a new period.
    latest = first if sizes and first == sheet.period else first - 1
    skills = {
        name: evolve(
            skill, purchases={n: each for n, each in skill.purchases.items() if n <= latest}
        )
        for name, skill in sheet.skills.items()
    }
    return Sheet(skills, first + len(sizes) - 1, dict(enumerate(sizes, first)), values.number("dp"))


def validate_periods(character: Adventurer) -> None:
    sheet, name = character.sheet, character.name
    if any(dp <= 0 for dp in sheet.left.values()) or sheet.acquired < 0:
        raise Refused(f"{name} has spent more DP than were awarded.")
    if len(sheet.left) > WAITING_LIMIT:
        raise Refused(f"At most {WAITING_LIMIT} development periods can be waiting.")
    if sheet.acquired > ACQUIRED_LIMIT:
        raise Refused(f"A character acquires at most {ACQUIRED_LIMIT:,} DP.")
    in_turn = sorted(sheet.left) == list(
        range(sheet.periods - len(sheet.left) + 1, sheet.periods + 1)
    )
    latest = max((n for skill in sheet.skills.values() for n in skill.purchases), default=0)
    if not in_turn or latest > min(sheet.period, sheet.periods):
        raise Refused(f"{name} has begun a development period before finishing the last.")
