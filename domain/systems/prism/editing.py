"""Writing a skill onto the sheet, as `learn` and `set` do. The form holds a whole line of it."""

from attrs import evolve

from domain.errors import Refused
from domain.fields import Field, Values, yes_no
from domain.systems.prism.catalog import CATEGORY, DIFF, SIMILAR, STATS, UNTRAINED, read_categories
from domain.systems.prism.causes import read_causes, show_causes
from domain.systems.prism.reckoning import Reckoning
from domain.systems.prism.sheet import Adventurer, Purchase, Skill, with_skill
from domain.systems.prism.system import MAX_IMPORTANCE, MAX_TRAINING
from domain.systems.prism.training import NOTHING
from domain.text import listed

#: The form's fields that define the skill, by their keys in a catalog entry.
_DEFINING = {
    "category": CATEGORY._replace(key="categories", required=False),
    **{each.key: each for each in (STATS, DIFF, UNTRAINED, SIMILAR)},
}
_OUTRIGHT = Field("sv", "Outright SV", "number")


def is_defined(reckoning: Reckoning, name: str) -> bool:
    return bool(reckoning.inherited(name) or reckoning.skill(name).own)


def category_field(reckoning: Reckoning, name: str) -> Field:
    defined = is_defined(reckoning, name)
    choices = reckoning.definition(name).categories if defined else reckoning.rules.aptitudes
    return Field(
        "category",
        "Category",
        default=reckoning.category(name) if defined else "",
        aliases=("cat",),
        help=listed(f"{each} (aptitude {reckoning.aptitude(each)})" for each in choices),
    )


def skill_fields(reckoning: Reckoning, name: str) -> tuple[Field, ...]:
    character, skill = reckoning.character, reckoning.skill(name)
    entry = reckoning.definition(name).entry() if is_defined(reckoning, name) else {}
    made = skill.purchases.get(character.sheet.period, NOTHING)
    earned = character.progress.earned.get(name, 0)
    outright = "" if skill.assigned is None else str(reckoning.sv(name))
    groups = {
        "Values": [
            Field("training", "Training", "number", str(skill.training), 0, MAX_TRAINING),
            Field("aw", "A/W", default=show_causes(skill.traits), help="Such as Keen eyes +10"),
            Field("misc", "Misc", default=show_causes(skill.misc), help="Such as Fine tools +5"),
            Field("earned", "Earned by use", "number", str(earned), 0),
        ],
        "Definition": [
            each._replace(default=entry.get(key, each.default)) for key, each in _DEFINING.items()
        ],
        "Bought in the open period": [
            Field("paid", "DP paid", "number", str(made.dp), 0, 50),
            Field("gained", "Training gained", "number", str(made.gain), 0, 25),
        ],
        "Quick NPC": [
            Field("importance", "Importance", "number", str(skill.importance), 0, MAX_IMPORTANCE),
            Field("with-stats", "Add Stats to it", "flag", yes_no(skill.with_stats)),
            _OUTRIGHT._replace(kind="text", default=outright, help="Empty to work it out"),
        ],
    }
    return (
        category_field(reckoning, name),
        *(each._replace(group=group, gm_only=True) for group in groups for each in groups[group]),
    )


def written(reckoning: Reckoning, name: str, values: Values) -> Adventurer:
    """The character with the values given; the rest of the skill stays as it is."""
    rules, character = reckoning.rules, reckoning.character
    skill = _defined(reckoning, name, values)
    if "training" in values:
        skill = evolve(skill, training=values.number("training"), importance=0, assigned=None)
    if "aw" in values:
        skill = evolve(skill, traits=read_causes(values.items("aw")))
    if "misc" in values:
        skill = evolve(skill, misc=read_causes(values.items("misc")))
    if "with-stats" in values:
        skill = evolve(skill, with_stats=values.flag("with-stats"))
    if "earned" in values:
        earned = {**character.progress.earned, name: values.number("earned")}
        earned = {each: points for each, points in earned.items() if points}
        character = evolve(character, progress=evolve(character.progress, earned=earned))
    skill = _with_open_purchase(skill, character.sheet.period, values)
    if skill.purchases.get(character.sheet.period) and not character.sheet.left:
        raise Refused(f"{character.name} has no open period for paid and gained to belong to.")

    importance = values.number("importance") if "importance" in values else 0
    outright = "sv" in values and values["sv"].lower() not in ("", "none")
    if importance and outright:
        raise Refused("Give importance or sv, not both.")
    if "importance" in values or outright:
        skill = evolve(skill, importance=importance)
    if "sv" in values or importance:
        skill = evolve(skill, assigned=0 if outright else None)
    if outright:
        # The SV given is the whole of it, whatever A/W, Misc and use add.
        extras = Reckoning(rules, with_skill(character, name, skill)).sv(name)
        skill = evolve(skill, assigned=int(_OUTRIGHT.read(values["sv"])) - extras)
    return with_skill(character, name, skill)


def _with_open_purchase(skill: Skill, period: int, values: Values) -> Skill:
    dp, gain = skill.purchases.get(period, NOTHING)
    dp = values.number("paid") if "paid" in values else dp
    gain = values.number("gained") if "gained" in values else min(gain, skill.training)
    purchases = {**skill.purchases, period: Purchase(dp, gain)}
    return evolve(skill, purchases={n: each for n, each in purchases.items() if each != NOTHING})


def _defined(reckoning: Reckoning, name: str, values: Values) -> Skill:
    """The skill with its category chosen, keeping as its own what differs from the catalog."""
    rules, skill, inherited = reckoning.rules, reckoning.skill(name), reckoning.inherited(name)
    own = skill.own | {
        key: values[each.key] for key, each in _DEFINING.items() if each.key in values
    }
    wanted = read_categories(values["category"], rules.aptitudes) if "category" in values else ()
    if wanted and "categories" not in values:
        on_offer = reckoning.definition(name).categories if is_defined(reckoning, name) else ()
        # Where the skill is being defined, or is the character's own, any category will do.
        if not set(wanted) <= set(on_offer) and ("stats" in values or not inherited):
            own["category"] = "/".join(wanted)
    definition = rules.define(name, inherited | own)
    require_listed(name, wanted, definition.categories)
    standard = rules.define(name, inherited).entry() if inherited else {}
    own = {
        key: text
        for key, text in definition.entry().items()
        if text != standard.get(key) or text == skill.own.get(key)
    }
    kept = (skill.category,) if skill.category in definition.categories else ()
    category = reckoning.best_category(wanted or kept or definition.categories)
    return evolve(skill, own=own, category=category)


def require_listed(name: str, wanted: tuple[str, ...], categories: tuple[str, ...]) -> None:
    if stray := [each for each in wanted if each not in categories]:
        raise Refused(f"{name} is learned as {listed(categories)}, not {listed(stray)}.")
