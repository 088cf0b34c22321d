"""What a Tiers sheet stores."""

from attrs import Factory, evolve, field

from domain.character import COUNTER, Character
from domain.frozen import frozen

POINT_LIMIT = 999_999


@frozen
class Skill:
    level: int = 0
    #: The points handed over, at the prices of the day. A catalog change leaves them alone.
    paid: int = 0
    #: The player's pick where the skill has a choice of attribute; empty for the better one.
    attribute: str = ""


@frozen
class Sheet:
    skills: dict[str, Skill] = Factory(dict)
    #: Skill points not yet spent.
    points: int = field(default=0, metadata=COUNTER)


Hero = Character[Sheet]


def with_skills(character: Hero, skills: dict[str, Skill]) -> Hero:
    sheet = character.sheet
    return evolve(character, sheet=evolve(sheet, skills=sheet.skills | skills))


def with_points(character: Hero, points: int) -> Hero:
    return evolve(character, sheet=evolve(character.sheet, points=points))
