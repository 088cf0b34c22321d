"""What a Spheres sheet stores."""

from attrs import Factory, evolve, field

from domain.character import COUNTER, Character
from domain.frozen import frozen


@frozen
class Skill:
    oml: int
    #: Set once the skill is improved or edited. Until then its ML follows the characteristics.
    #: Points earned by use come on top.
    ml: int | None = None
    #: Given only where they are not the catalog's: they vary, or the skill is the character's own.
    stats: tuple[str, ...] = ()
    #: Each field, with the one it deepens or "".
    specializations: dict[str, str] = Factory(dict)

    def path(self, specialization: str) -> list[str]:
        """The field and those it lies within, broadest first."""
        outer = self.specializations[specialization]
        return [*(self.path(outer) if outer else ()), specialization]


@frozen
class Sheet:
    skills: dict[str, Skill] = Factory(dict)
    development_rolls: int = field(default=0, metadata=COUNTER)


Adventurer = Character[Sheet]


def with_skill(character: Adventurer, name: str, skill: Skill) -> Adventurer:
    skills = {**character.sheet.skills, name: skill}
    return evolve(character, sheet=evolve(character.sheet, skills=skills))
