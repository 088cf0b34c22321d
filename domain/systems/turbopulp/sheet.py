"""What a TurboPulp sheet stores."""

from collections.abc import Mapping

from attrs import Factory, evolve, field

from domain.character import COUNTER, Character
from domain.frozen import frozen
from domain.systems.turbopulp.ranks import POOR


@frozen
class Sheet:
    #: Poor is left out, so a skill added to the catalog is everyone's at once.
    ranks: dict[str, int] = Factory(dict)
    #: Starting ranks not yet given to a skill, highest first.
    unplaced: tuple[int, ...] = ()
    #: Advances awarded and not yet taken.
    advances: int = field(default=0, metadata=COUNTER)
    #: No counter: each advance builds on the one before, so only the last can be undone.
    taken: int = 0

    def rank(self, skill: str) -> int:
        return self.ranks.get(skill, POOR)


Hero = Character[Sheet]


def with_ranks(character: Hero, ranks: Mapping[str, int]) -> Hero:
    """A starting rank counts as placed once a skill is moved to it, by whatever means."""
    sheet = character.sheet
    placed = {rank for skill, rank in ranks.items() if rank != sheet.rank(skill)}
    sheet = evolve(
        sheet,
        ranks={skill: rank for skill, rank in {**sheet.ranks, **ranks}.items() if rank != POOR},
        unplaced=tuple(rank for rank in sheet.unplaced if rank not in placed),
    )
    return evolve(character, sheet=sheet)
