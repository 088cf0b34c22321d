"""The turn order. The deleted and the retired keep their places in it, but are passed over."""

from attrs import evolve

from domain.campaign import Campaign
from domain.character import Character
from domain.scene import Scene, Turn


def in_order(campaign: Campaign) -> list[tuple[Character, Turn]]:
    """Those who take turns, first to last."""
    places = ((campaign.characters[turn.character], turn) for turn in campaign.scene.order)
    return [(character, turn) for character, turn in places if character.active]


def acting(campaign: Campaign) -> Character | None:
    """Whose turn it is. With None it is the GM's, for someone unseen or gone."""
    character = campaign.characters.get(campaign.scene.turn)
    return character if character and character.active else None


def after_turn(campaign: Campaign) -> Scene | None:
    """The scene once the present turn has ended; None where nobody is left to take one."""
    scene = campaign.scene
    ids = [turn.character for turn in scene.order]
    present = ids.index(scene.turn)
    for step in range(present + 1, present + 1 + len(ids)):
        rounds, place = divmod(step, len(ids))
        if campaign.characters[ids[place]].active:
            return evolve(scene, turn=ids[place], round=scene.round + rounds)
    return None


def without_order(scene: Scene) -> Scene:
    return evolve(scene, order=(), round=0, turn=0, initiative="")
