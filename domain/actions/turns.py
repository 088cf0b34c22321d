"""Rolling the turn order, and moving through it. A hidden NPC's part in it is for the GM alone."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from domain.actions.contests import roll_entrant, with_faces
from domain.actions.draft import Draft
from domain.character import Character
from domain.contests import GROUP_LIMIT, Entrant, able_entrants, obstacles, rank_of, require_group
from domain.entry import Audience, Roll
from domain.errors import Refused
from domain.scene import Scene, Turn
from domain.text import clean_line, counted, listed
from domain.turns import acting, after_turn, in_order, without_order


@frozen
class StartTurns:
    """Roll a new order, in place of any there is."""

    entrants: tuple[Entrant, ...]
    #: What a latecomer is to roll, in a command's words.
    initiative: str = ""
    faces: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_gm("start a turn order")
        _require_in_play(draft, self.entrants)
        able_entrants(draft.campaign, self.entrants)
        order = _sorted(_rolled(draft, self.entrants, self.faces))
        scene = evolve(draft.campaign.scene, initiative=clean_line(self.initiative))
        _put(draft, evolve(scene, order=order, round=1, turn=order[0].character))
        everyone = [character for character, _ in in_order(draft.campaign)]
        named = [each for each in everyone if not _is_unseen(each)] or everyone
        text = f"Turn order: {listed((each.name for each in named), 'and')}."
        draft.log("scene", text, audience=_audience(named))


@frozen
class JoinTurns:
    """Latecomers roll for their places. Whoever has the turn keeps it."""

    entrants: tuple[Entrant, ...]
    faces: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_gm("add to the turn order")
        scene = _running(draft)
        characters = _require_in_play(draft, self.entrants)
        present = {turn.character for turn in scene.order}
        if twice := [each.name for each in characters if each.id in present]:
            raise Refused(f"The turn order already has {listed(twice, 'and')}.")
        if len(present) + len(characters) > GROUP_LIMIT:
            raise Refused(f"A turn order holds at most {GROUP_LIMIT} characters.")
        order = _sorted([*scene.order, *_rolled(draft, self.entrants, self.faces)])
        if len({len(turn.rank) for turn in order if turn.rank}) > 1:
            raise Refused("Checks and plain dice cannot be compared; roll as the others did.")
        _put(draft, evolve(scene, order=order))
        for character in characters:
            _log_of(draft, character, "joins the turn order.")


@frozen
class LeaveTurns:
    character: int

    def apply(self, draft: Draft) -> None:
        draft.require_gm("drop someone from the turn order")
        scene = _running(draft)
        character = draft.own(self.character, deleted=True)
        order = tuple(turn for turn in scene.order if turn.character != character.id)
        if order == scene.order:
            raise Refused(f"{character.name} is not in the turn order.")
        if scene.turn == character.id:
            scene = after_turn(draft.campaign) or scene
        # The turn comes back to the one who leaves only when nobody else is in play.
        is_over = scene.turn == character.id
        _put(draft, without_order(scene) if is_over else evolve(scene, order=order))
        _log_of(draft, character, "leaves the turn order.")


@frozen
class NextTurn:
    """The entry names who is done, not who is next, as that may be a secret."""

    def apply(self, draft: Draft) -> None:
        draft.require_player("end a turn")
        before, character = _running(draft), acting(draft.campaign)
        if not (draft.seat.is_gm or (character and draft.seat.controls(character))):
            raise Refused("It is not your turn.")
        scene = after_turn(draft.campaign)
        if scene is None:
            raise Refused("Nobody in the turn order is still in play; `turns end` clears it.")
        _put(draft, scene)
        begins = f" Round {scene.round} begins." if scene.round > before.round else ""
        if character:
            _log_of(draft, character, f"ends their turn.{begins}")
        else:
            draft.log("scene", f"passes the turn on.{begins}", audience="gm")


@frozen
class EndTurns:
    def apply(self, draft: Draft) -> None:
        draft.require_gm("end the turn order")
        scene = _running(draft)
        audience = _audience(draft.campaign.characters[each.character] for each in scene.order)
        _put(draft, without_order(scene))
        text = f"ends the turn order after {counted(scene.round, 'round')}."
        draft.log("scene", text, audience=audience)


def _running(draft: Draft) -> Scene:
    if not draft.view.campaign.scene.order:
        raise Refused("There is no turn order; the GM starts one with `turns SKILL` or dice.")
    return draft.campaign.scene


def _require_in_play(draft: Draft, entrants: Sequence[Entrant]) -> list[Character]:
    require_group(entrants)
    characters = [draft.own(each.character) for each in entrants]
    if retired := [each.name for each in characters if each.retired]:
        raise Refused(f"The retired take no turns: {listed(retired, 'and')}.")
    return characters


def _rolled(draft: Draft, entrants: Sequence[Entrant], faces: str | None) -> list[Turn]:
    """Whoever cannot roll has no rank, and so goes last."""
    unable = obstacles(draft.campaign, entrants)
    able = [each for each in entrants if each.character not in unable]
    turns = []
    for entrant, typed in with_faces(draft, able, faces):
        # Not `secret`, or a plain `reveal` meant for another roll would show the NPC.
        audience = _audience([draft.campaign.characters[entrant.character]])
        entry = roll_entrant(draft, entrant, typed, audience)
        roll = entry.roll or Roll()
        score = str(roll.total) if roll.expression else f"{roll.outcome}, margin {roll.margin}"
        turns.append(
            Turn(entrant.character, score.replace("-", "−"), rank_of(draft.campaign.rules, roll))
        )
    return [*turns, *(Turn(id, "cannot roll") for id in unable)]


def _sorted(turns: Iterable[Turn]) -> tuple[Turn, ...]:
    return tuple(sorted(turns, key=lambda turn: turn.rank, reverse=True))


def _is_unseen(character: Character) -> bool:
    return character.deleted or character.is_hidden


def _audience(characters: Iterable[Character]) -> Audience:
    return "gm" if all(map(_is_unseen, characters)) else "public"


def _log_of(draft: Draft, character: Character, text: str) -> None:
    draft.log("scene", text, character=character, audience=_audience([character]))


def _put(draft: Draft, scene: Scene) -> None:
    draft.campaign = evolve(draft.campaign, scene=scene)
