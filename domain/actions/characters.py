"""Making, editing, copying and deleting characters."""

from collections.abc import Mapping

from attrs import Factory, evolve, frozen

from domain.actions.draft import Draft
from domain.character import Character
from domain.dice import notation, rolling
from domain.dice.source import Dice
from domain.errors import Refused
from domain.fields import Field, Values, yes_no
from domain.names import same_name
from domain.systems.protocol import System
from domain.text import NAME_LIMIT, clean_name, listed, name_key

CHARACTER_LIMIT = 5000
COPY_LIMIT = 50
#: Words with a meaning of their own where a character's name may stand.
RESERVED_NAMES = ("party", "scene", "vs")


def profile_fields(character: Character | None = None) -> tuple[Field, ...]:
    """What every character has, whatever the game."""
    known = character or Character(0, "", None)
    fields = (
        Field("player", "Player", default=known.player, gm_only=True),
        Field("npc", "NPC", "flag", yes_no(known.npc), gm_only=True),
        Field("notes", "Notes", "note", known.notes, help="Seen by all who see the sheet"),
        Field("gm-notes", "GM notes", "note", known.gm_notes, help="For the GM", gm_only=True),
    )
    if character is None:
        return fields
    return (
        Field("name", "Name", default=known.name, gm_only=True),
        *fields[:2],
        Field("shown", "Name shown", "flag", yes_no(known.shown), gm_only=True),
        Field("retired", "Retired", "flag", yes_no(known.retired), gm_only=True),
        *fields[2:],
    )


def character_fields(rules: System, character: Character | None = None) -> tuple[Field, ...]:
    """What `add` takes, or, given a character, `set`."""
    stats = (
        Field(
            stat.key,
            stat.label,
            "number",
            str(rules.stat(character, stat.key) if character else stat.average),
            stat.low,
            stat.high,
            group=stat.group,
        )
        for stat in rules.stats()
    )
    game = (*stats, *rules.sheet_fields(character))
    if character:
        game = tuple(field._replace(gm_only=True) for field in game)
    return (*profile_fields(character), *game)


def roll_up(rules: System, dice: Dice) -> dict[str, str]:
    """Rolled values for a new character's form."""
    rolled = {
        stat.key: min(max(rolling.roll(notation.parse(stat.dice), dice).total, stat.low), stat.high)
        for stat in rules.stats()
    }
    return {key: str(value) for key, value in rolled.items()} | rules.rolled_fields(dice)


@frozen
class AddCharacter:
    name: str
    values: Mapping[str, str] = Factory(dict)
    #: Roll the stats left out, rather than start them at the average.
    rolled: bool = False

    def apply(self, draft: Draft) -> None:
        draft.require_player("make a character")
        if not draft.campaign.ruleset.table.flag("own-characters"):
            draft.require_gm("make characters here, until the option own-characters is on")
        rules = draft.campaign.rules
        fields = character_fields(rules)
        values = Values(fields, self.values)
        draft.require_allowed(values)
        left_out = [stat for stat in rules.stats() if stat.key not in values]
        if self.rolled:
            # What was typed stands, so a rolled choice that it rules out is dropped.
            left = {each.key: each.choices for each in rules.narrowed(fields, values.given)}
            rolled = roll_up(rules, draft.dice).items()
            fitting = {key: text for key, text in rolled if not left[key] or text in left[key]}
            values = Values(fields, fitting | values.given)
        name = _free_name(draft, self.name)
        displaced = _make_way(draft, name)
        blank = Character(
            id=draft.next_number,
            name=name,
            sheet=rules.sheet_type(),
            stats={stat.key: values.number(stat.key) for stat in rules.stats()},
            npc=values.flag("npc"),
            player=values["player"] if draft.seat.is_gm else draft.seat.member,
            notes=values["notes"],
            gm_notes=values["gm-notes"],
        )
        character, remark = rules.create(blank, values)
        rules.validate(character)
        admit(draft, character)
        starts = ""
        if left_out:
            stats = ", ".join(f"{stat.key} {character.stats[stat.key]}" for stat in left_out)
            starts = f"Rolled: {stats}." if self.rolled else f"Left at the average: {stats}."
        joins = "is a new NPC." if character.npc else "joins the party."
        draft.log("sheet", " ".join(filter(None, (joins, remark, starts))), character=character)
        if not draft.seat.is_gm:
            _give_to_member(draft, character)
            # Logged with or without a displaced NPC, so that the numbering tells players nothing.
            draft.log("sheet", f"now plays {name}.{displaced}", audience="gm")


def admit(draft: Draft, character: Character) -> None:
    if len(draft.campaign.characters) >= CHARACTER_LIMIT:
        raise Refused(f"A campaign holds at most {CHARACTER_LIMIT:,} characters.")
    draft.put(character)


def _give_to_member(draft: Draft, character: Character) -> None:
    member = draft.campaign.members[draft.seat.member]
    member = evolve(member, characters=(*member.characters, character.id))
    members = {**draft.campaign.members, draft.seat.member: member}
    draft.campaign = evolve(draft.campaign, members=members)


def _free_name(draft: Draft, text: str, keeper: int = 0) -> str:
    """A name that, as far as the acting member knows, no character but `keeper` has."""
    name = clean_name(text)
    if name_key(name) in RESERVED_NAMES:
        raise Refused(f'"{name}" means something in commands; choose another name.')
    if taken := same_name(name, (each.name for each in draft.view.characters if each.id != keeper)):
        raise Refused(f"There is already a character called {taken}.")
    return name


def _make_way(draft: Draft, name: str) -> str:
    """Rename a hidden NPC who has this name, as a refusal would give them away. Says so, if so."""
    by_name = {each.name: each for each in _living(draft)}
    if not (taken := same_name(name, by_name)):
        return ""
    renamed = evolve(by_name[taken], name=_numbered(draft, f"{taken} NPC"))
    draft.put(renamed)
    return f" The hidden NPC of that name is now {renamed.name}."


def _living(draft: Draft) -> list[Character]:
    return [each for each in draft.campaign.characters.values() if not each.deleted]


def _numbered(draft: Draft, stem: str) -> str:
    """The first of `Guard 1`, `Guard 2`… that is free."""
    taken = {name_key(each.name) for each in _living(draft)}
    names = (f"{stem[: NAME_LIMIT - 5]} {count}" for count in range(1, CHARACTER_LIMIT + 2))
    return next(name for name in names if name_key(name) not in taken)


@frozen
class EditCharacter:
    """Only the values given change, so two people editing at once both keep their work."""

    character: int
    values: Mapping[str, str]

    def apply(self, draft: Draft) -> None:
        rules = draft.campaign.rules
        before = draft.own(self.character)
        values = Values(character_fields(rules, before), self.values)
        draft.require_allowed(values)
        if not values.given:
            raise Refused("Give at least one KEY=VALUE to set.")
        stats = {each.key: values.number(each.key) for each in rules.stats() if each.key in values}
        character = evolve(
            before,
            name=_free_name(draft, values["name"], before.id) if "name" in values else before.name,
            stats=before.stats | stats,
            npc=values.flag("npc"),
            shown=values.flag("shown"),
            retired=values.flag("retired"),
            player=values["player"],
            notes=values["notes"],
            gm_notes=values["gm-notes"],
        )
        character = rules.edit(character, values)
        rules.validate(character)
        draft.put(character)
        public = [key for key in values.given if key not in ("gm-notes", "shown")]
        # An NPC's old values were never the players' to see.
        private = before.npc or character.npc or not public
        text = listed((_described(values, key) for key in public or values.given), "and", most=40)
        draft.log("sheet", text, character=character, audience="gm" if private else "public")


def _described(values: Values, key: str) -> str:
    field = values.fields[key]
    if field.kind == "note":
        return f"{field.label} edited"
    return f"{key} {field.default or 'none'} → {values[key] or 'none'}"


@frozen
class CopyCharacter:
    """One copy under a new name, or several numbered ones: Guard 1 to Guard 6."""

    character: int
    name: str = ""
    count: int = 1

    def apply(self, draft: Draft) -> None:
        draft.require_gm("copy a character")
        original = draft.own(self.character)
        if not 1 <= self.count <= COPY_LIMIT:
            raise Refused(f"Make from 1 to {COPY_LIMIT} copies, not {self.count}.")
        stem = clean_name(self.name) if self.name else original.name.rstrip("0123456789 ")
        for _ in range(self.count):
            name = self.name if self.name and self.count == 1 else _numbered(draft, stem)
            copy = evolve(
                original,
                id=draft.next_number,
                name=_free_name(draft, name),
                shown=False,
                retired=False,
            )
            admit(draft, copy)
            draft.log("sheet", f"is a copy of {original.name}.", character=copy)


@frozen
class DeleteCharacter:
    """The character is kept, out of sight, for `RecoverCharacter`."""

    character: int

    def apply(self, draft: Draft) -> None:
        draft.require_gm("delete a character")
        character = evolve(draft.own(self.character), deleted=True)
        draft.put(character)
        draft.log("sheet", "is deleted, and can be recovered.", character=character)


@frozen
class RecoverCharacter:
    character: int

    def apply(self, draft: Draft) -> None:
        draft.require_gm("recover a character")
        character = draft.own(self.character, deleted=True)
        if not character.deleted:
            raise Refused(f"{character.name} is not deleted.")
        name = character.name
        if same_name(name, (each.name for each in _living(draft))):
            name = _numbered(draft, name)
        character = evolve(character, name=name, deleted=False)
        draft.put(character)
        draft.log("sheet", "is recovered.", character=character)
