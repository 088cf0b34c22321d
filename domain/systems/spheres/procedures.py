"""What can be done to a Spheres sheet."""

from attrs import evolve

from domain.dice.source import D100, Dice
from domain.errors import Refused
from domain.fields import Field, Values
from domain.names import same_name
from domain.skills import move_progress, split_subject, with_subject
from domain.systems.spheres.catalog import OML_LIMIT, read_stats
from domain.systems.spheres.sheet import Adventurer, Skill, with_skill
from domain.systems.spheres.system import MAX_ML, SLOT_LEVELS, SPECIALIZATION_BONUS, Spheres
from domain.systems.values import Edited, Procedure
from domain.text import clean_name, counted, listed

NO_FIELD = "none"


class Procedures:
    def __init__(self, rules: Spheres) -> None:
        self.rules = rules

    def all(self) -> list[Procedure]:
        return [
            Procedure("learn", "Learn a skill", "any", self.skill_form, self.learn),
            Procedure("train", "Spend a development roll", "held", self.train_form, self.train),
            Procedure(
                "specialize",
                "Choose a specialization",
                "held",
                self.specialize_form,
                self.specialize,
                example="specialize Mara Sword Sabre [within=FIELD]",
            ),
            Procedure("set", "Edit a skill", "any", self.skill_form, self.set, gm_only=True),
            Procedure(
                "forget", "Remove a skill", "held", self.forget_form, self.forget, gm_only=True
            ),
            Procedure(
                "award",
                "Award development rolls",
                "none",
                self.award_form,
                self.award,
                gm_only=True,
            ),
        ]

    def skill_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        general, subject = split_subject(name)
        definition = self.rules.definitions.get(general)
        held = character.sheet.skills.get(name)
        fields = []
        if definition and definition.needs_subject:
            fields.append(Field("subject", "Subject", default=subject, help="such as Botany"))
        if definition is None or definition.varies:
            stats = (held and held.stats) or (definition.stats if definition else ())
            fields.append(
                Field(
                    "stats",
                    "Characteristics",
                    default=" ".join(stats),
                    help="three, such as DEX,DEX,STR",
                    required=True,
                    gm_only=definition is None,
                )
            )
        omls = definition.omls if definition else (1,)
        oml = Field("oml", "OML", "number", str(held.oml if held else min(omls)), 1, OML_LIMIT)
        if len(omls) > 1:
            notes = definition.notes if definition else ""
            fields.append(oml._replace(kind="choice", choices=tuple(map(str, omls)), help=notes))
        ml = str(self.rules.ml(character, name)) if held else ""
        hint = "Leave empty to open at OML × SB" if not held else ""
        fields.append(Field("ml", "ML", "number", ml, 0, MAX_ML, help=hint, gm_only=True))
        if len(omls) == 1:
            fields.append(oml._replace(gm_only=True))
        if held and held.specializations:
            paths = ", ".join(" > ".join(held.path(each)) for each in held.specializations)
        else:
            paths = ""
        hint = "Such as Sabre, Sabre > Cavalry sabre"
        fields.append(Field("fields", "Specializations", default=paths, help=hint, gm_only=True))
        return tuple(fields)

    def learn(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        name = self._full_name(character, name, values)
        if name in character.sheet.skills:
            ml = self.rules.ml(character, name)
            raise Refused(f"{character.name} already has {name} at ML {ml}; train or set it.")
        character = self._written(character, name, Skill(values.number("oml")), values)
        base, ml = self.rules.skill_base(character, name), self.rules.ml(character, name)
        return Edited(character, f"learns {name}: SB {base}, ML {ml}.")

    def set(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        held = character.sheet.skills.get(name)
        if held is None:
            return self.learn(character, name, values, dice)
        if not values.given:
            raise Refused(f"Give {listed(f'{key}=…' for key in values.fields)} to set.")
        before, new_name = self.rules.ml(character, name), self._full_name(character, name, values)
        if new_name != name:
            if new_name in character.sheet.skills:
                raise Refused(f"{character.name} already has {new_name}.")
            character = move_progress(_without(character, name), name, new_name)
        changed = self._written(character, new_name, evolve(held, oml=values.number("oml")), values)
        others = "".join(f", {key} {values[key] or 'none'}" for key in values.given if key != "ml")
        return Edited(changed, f"{name}: ML {before} → {self.rules.ml(changed, new_name)}{others}.")

    def _full_name(self, character: Adventurer, name: str, values: Values) -> str:
        general, subject = split_subject(name)
        if "subject" not in values.fields:
            if subject and general in self.rules.definitions:
                raise Refused(f"{general} takes no subject; specialize in it from ML 50.")
            return name
        if not values["subject"]:
            raise Refused(f'{general} needs a subject, as in "{general}: SUBJECT".')
        full = with_subject(general, values["subject"])
        return same_name(full, character.sheet.skills.keys() - {name}) or full

    def _written(
        self, character: Adventurer, name: str, skill: Skill, values: Values
    ) -> Adventurer:
        if "stats" in values:
            skill = evolve(skill, stats=read_stats(values["stats"]))
        if "fields" in values:
            skill = evolve(skill, specializations=_read_fields(values))
        if "ml" in values:
            opening = self.rules.opening(with_skill(character, name, skill), name)
            # A sheet copied in at its opening values goes on following its characteristics.
            if skill.ml is not None or values.number("ml") != opening:
                skill = evolve(skill, ml=values.number("ml"))
            # The ML given is the whole of it, whatever use had added.
            earned = {key: each for key, each in character.progress.earned.items() if key != name}
            character = evolve(character, progress=evolve(character.progress, earned=earned))
        return with_skill(character, name, skill)

    def forget_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        return ()

    def forget(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        text = f"loses {name} (ML {self.rules.ml(character, name)})."
        return Edited(move_progress(_without(character, name), name), text)

    def train_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        return (Field("rolls", "Development rolls to spend", "number", "1", 1, 100),)

    def train(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        rolls, before = values.number("rolls"), self.rules.ml(character, name)
        if 0 < character.sheet.development_rolls < rolls:
            raise Refused(f"{character.name} has only {self.rules.unspent(character)}.")
        if obstacle := self.rules.development_obstacle(character, name):
            raise Refused(obstacle)
        base = self.rules.skill_base(character, name)
        tries: list[str] = []
        # Rolls that could no longer raise the skill stay unspent.
        while len(tries) < rolls and not self.rules.development_obstacle(character, name):
            ml, face = self.rules.ml(character, name), dice.roll(D100)
            tries.append(f"{face} + SB {base} vs {ml}")
            character = _with_rolls(character, -1)
            if face + base > ml:
                character = self.rules.before_gain(character, name)
                skill = character.sheet.skills[name]
                character = with_skill(character, name, evolve(skill, ml=(skill.ml or 0) + 1))
        after = self.rules.ml(character, name)
        result = f"ML {before} → {after}" if after > before else f"ML stays {before}"
        left = self.rules.unspent(character) or "no rolls"
        return Edited(character, f"develops {name} ({'; '.join(tries)}): {result}, {left} left.")

    def specialize_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        fields = character.sheet.skills[name].specializations
        return (
            Field("field", "Field", required=True, help="the narrower field, such as Sabre"),
            Field("within", "Deepens", "choice", NO_FIELD, choices=(NO_FIELD, *fields)),
        )

    def specialize(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        skill, ml = character.sheet.skills[name], self.rules.ml(character, name)
        if not self.rules.free_slots(character, name):
            raise Refused(
                f"{name} at ML {ml} has no free specialization;"
                f" one opens at each of ML {listed(SLOT_LEVELS, 'and')}."
            )
        field = _field_name(values["field"])
        if same_name(field, skill.specializations):
            raise Refused(f"{character.name} already specializes in {field}.")
        outer = "" if values["within"] == NO_FIELD else values["within"]
        skill = evolve(skill, specializations={**skill.specializations, field: outer})
        bonus = SPECIALIZATION_BONUS * len(skill.path(field))
        return Edited(
            with_skill(character, name, skill), f"specializes in {name}: {field}, +{bonus}."
        )

    def award_form(self, character: Adventurer, name: str) -> tuple[Field, ...]:
        return (Field("amount", "Development rolls", "number", "", 1, 999, required=True),)

    def award(self, character: Adventurer, name: str, values: Values, dice: Dice) -> Edited:
        amount = values.number("amount")
        character = _with_rolls(character, amount)
        unspent = character.sheet.development_rolls
        return Edited(
            character, f"is awarded {counted(amount, 'development roll')}, {unspent} unspent."
        )


def _field_name(text: str) -> str:
    field = clean_name(text, "specialization")
    if set(field) & set(":>,;") or field.lower() == NO_FIELD:
        raise Refused(f'A specialization cannot be called "{field}"; leave out : > , and ;.')
    return field


def _read_fields(values: Values) -> dict[str, str]:
    """`Sabre, Sabre > Cavalry sabre` as each field and the one that it deepens."""
    fields: dict[str, str] = {}
    for path in values.items("fields"):
        outer = ""
        for step in map(_field_name, path.split(">")):
            field = same_name(step, fields) or step
            fields.setdefault(field, outer)
            outer = field
    return fields


def _without(character: Adventurer, name: str) -> Adventurer:
    skills = {key: skill for key, skill in character.sheet.skills.items() if key != name}
    return evolve(character, sheet=evolve(character.sheet, skills=skills))


def _with_rolls(character: Adventurer, more: int) -> Adventurer:
    rolls = character.sheet.development_rolls + more
    return evolve(character, sheet=evolve(character.sheet, development_rolls=rolls))
