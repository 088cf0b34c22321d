"""The eight rules of advancement by use, and the options that tune them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domain.advancement import chances
from domain.advancement.pips import AdversityPips, Pips
from domain.advancement.protocol import StepRule
from domain.advancement.trends import Trends
from domain.errors import Refused
from domain.fields import Field, Values, stored_values
from domain.systems.protocol import System

_LARGEST = 9999


class RuleKind(NamedTuple):
    title: str
    blurb: str
    build: Callable[[Values], StepRule | Trends]
    fields: tuple[Field, ...]


def _whole(key: str, label: str, default: int, low: int = 1, high: int = _LARGEST) -> Field:
    return Field(key, label, "number", str(default), low, high)


def _fraction(key: str, label: str, default: str, high: int = 1) -> Field:
    return Field(key, label, "fraction", default, 0, high)


#: Its default is the system's own.
_SCALE = _whole("scale", "Skill value at the top of the curve", 100)._replace(group="Curves")
_BAND = tuple(
    field._replace(group="Margin band")
    for field in (
        Field(
            "band",
            "Margins that count",
            "choice",
            "close",
            choices=("close", "near-failure", "near-success", "superlative"),
        ),
        _whole("band-width", "Width of the close and near bands", 5, high=100),
        _whole("superlative-from", "Lowest superlative margin", 75, high=200),
        _whole("superlative-to", "Highest superlative margin", 100, high=200),
    )
)

RULES = {
    "rising": RuleKind(
        "Rising",
        "Any check may give a point, and the better the skill, the likelier that is.",
        chances.rising,
        (
            _whole("rising-bottom", "Lowest rating", 1, low=0),
            _whole("rising-top", "Highest rating", 250),
            _whole("rising-divisor", "Divisor", 280),
            _fraction("rising-floor", "Least chance", "0.02"),
            _SCALE,
        ),
    ),
    "inverted": RuleKind(
        "Inverted",
        "Any check may give a point. The chance falls evenly as the skill grows.",
        chances.inverted,
        (
            _whole("inverted-top", "Highest rating", 250),
            _whole("inverted-divisor", "Divisor", 250),
            _fraction("inverted-floor", "Least chance", "0.02"),
            _SCALE,
        ),
    ),
    "quadratic": RuleKind(
        "Quadratic",
        "Any check may give a point. The chance stays high for long, then drops to nothing.",
        chances.quadratic,
        (
            _whole("quadratic-top", "Highest rating", 1000),
            _whole("quadratic-divisor", "Divisor", 1000),
            _whole("quadratic-power", "Power", 2, high=9),
            _SCALE,
        ),
    ),
    "hyperbolic": RuleKind(
        "Hyperbolic",
        "Any check may give a point. The chance falls along an S-curve.",
        chances.hyperbolic,
        (
            _whole("hyperbolic-top", "Highest rating", 99),
            _whole("hyperbolic-middle", "Rating at the middle of the S", 50, low=0),
            _fraction("hyperbolic-steepness", "Steepness", "0.01"),
            _fraction("hyperbolic-lift", "Lift", "0.481", high=5),
            _SCALE,
        ),
    ),
    "pips": RuleKind(
        "Pips",
        "Each success stores a pip, and a full row of pips makes a point.",
        Pips,
        (_whole("pips-needed", "Pips to a point", 6, high=20),),
    ),
    "adversity-pips": RuleKind(
        "Adversity pips",
        "A check in the band stores a pip; a die at or under the pips makes them a point.",
        AdversityPips,
        (_whole("pips-die", "Die rolled against pips", 6, 2, 20), *_BAND),
    ),
    "adversity": RuleKind(
        "Adversity",
        "A check in the band has a fixed chance of a point.",
        chances.adversity,
        (
            _whole("adversity-threshold", "Highest number that gains", 25, low=0),
            _whole("adversity-top", "Highest number drawn", 100),
            *_BAND,
        ),
    ),
    "trends": RuleKind(
        "Trends",
        "Skills creep up by how often they have lately been used, with no dice.",
        Trends,
        (
            _whole("trend-window", "Checks in a window", 10, high=100),
            _fraction("trend-rate", "Influence of one use", "0.01"),
            _whole("trend-memory", "Influences kept", 10, high=100),
        ),
    ),
}


def option_fields(rule_id: str, system: System) -> tuple[Field, ...]:
    """The rule's constants, with the scale or the band where it has one."""
    if not system.scale:
        raise Refused(f"{system.title}'s ranks are too coarse for advancement by use.")
    kind = RULES[rule_id]
    return tuple(
        field._replace(
            default=str(system.scale) if field is _SCALE else field.default,
            group=field.group or kind.title,
        )
        for field in kind.fields
    )


def rule_for(rule_id: str, options: Mapping[str, str], system: System) -> StepRule | Trends:
    """The rule as tuned by a campaign's options, which may hold any other options too."""
    return RULES[rule_id].build(stored_values(option_fields(rule_id, system), options))
