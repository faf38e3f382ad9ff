"""Making new creatures from a draft: what it leaves out is taken from a bestiary, assumed, rolled or asked for."""

import re
from itertools import pairwise

from msgspec.structs import replace

from data.statlines.amending import amended, checked_name
from data.statlines.bounds import MAX_HP
from data.statlines.gear import NATURAL
from data.statlines.reading import HIT_POINT_DICE, Draft, Unclear, within
from rules.combat.adnd.monsters import assumed_strength, from_bestiary, hit_point_dice, roll_hit_points
from rules.combat.adnd.stats import AdndStats, Weapon
from rules.combat.roster import MAX_COMBATANTS
from rules.combat.state import Combatant
from rules.dice.formula import Formula, formula
from rules.dice.questions import Dice
from rules.names import close_matches, counted, fold, singular, squash
from rules.tables.bestiary import BESTIARY
from rules.tables.classes import CLASSES

AVERAGE_INTELLIGENCE, BEAST_INTELLIGENCE, AVERAGE_HIT_DIE = 9, 1, 4.5
_KINDS = {squash(name): name for name in BESTIARY}
_KINDS |= {squash(" ".join(reversed(name.split()))): name for name in BESTIARY} | {
    "bear": "brown bear",
    "boar": "wild boar",
}
_BUILD = ("strength", "intelligence", "height", "size", "legs", "beast")


def built_in(name: str) -> str | None:
    return _KINDS.get(squash(name)) or _KINDS.get(squash(singular(name)))


def _kind_within(text: str) -> str | None:
    """The built-in kind in "orc chief" or "Grukk (ogre"."""
    words = re.findall(r"[a-z-]+", fold(text))[:8]
    return next(filter(None, map(built_in, [*map(" ".join, pairwise(words)), *words])), None)


def blank(name: str) -> Combatant:
    return Combatant(name, AdndStats(), 1, 1, assumed=("height",))


def is_complete(draft: Draft) -> bool:
    """As a line that the bot wrote is, so that it takes nothing from a bestiary."""
    return draft.stats.keys() >= {"strength", "intelligence", "height"} and bool(draft.hit_points)


def _base(draft: Draft, about: str, dice: Dice) -> Combatant:
    """The built-in monster that the name mentions: all of it if figures are missing, or else only its build."""
    if not (kind := _kind_within(about)) or draft.class_names or draft.levels or is_complete(draft):
        return blank(draft.name)
    like = from_bestiary(kind, dice)
    if not draft.stats.keys() >= {"ac", "hit_dice"}:
        draft.remarks.append(f"{draft.name}: what was not given is an ordinary {kind}'s.")
        return replace(like, assumed=(*like.assumed, "hp"))
    build = AdndStats(**{name: getattr(like.stats, name) for name in _BUILD})
    return replace(blank(draft.name), stats=build, assumed=("height", "intelligence", "strength"))


def _with_assumptions(creature: Combatant, draft: Draft) -> Combatant:
    stats = creature.stats
    assert isinstance(stats, AdndStats)
    guesses: dict[str, object] = {}
    if not stats.classes and not stats.hit_dice:
        if not draft.hit_points:
            raise Unclear(f"{creature.name} needs hit dice or hit points, such as HD 2.", draft=f"{draft.text}; HD ")
        guesses["hit_dice"] = (min(round(max(draft.hit_points)[0] / AVERAGE_HIT_DIE), 100) or 1, 0)
        stats = replace(stats, hit_dice=guesses["hit_dice"])
    if stats.ac is None and stats.armour == "none" and not stats.classes and not stats.shield:
        guesses["ac"] = 10
    if stats.intelligence is None:
        guesses["intelligence"] = BEAST_INTELLIGENCE if stats.beast else AVERAGE_INTELLIGENCE
    if stats.strength is None:
        guesses["strength"] = assumed_strength(stats.size, stats.hit_dice[0] if stats.hit_dice else 1)
    if not stats.weapons and not stats.classes:
        stats = replace(stats, weapons=(Weapon(NATURAL, damage=(Formula(1, 6),), assumed=True),))
    return replace(creature, stats=replace(stats, **guesses), assumed=tuple(sorted({*creature.assumed, *guesses})))


def _hit_points(kind: Combatant, draft: Draft, dice: Dice) -> tuple[int, int]:
    """For one that has none listed."""
    assert isinstance(kind.stats, AdndStats)
    hit_dice, like = kind.stats.hit_dice, BESTIARY.get(built_in(kind.kind) or "")
    if draft.max_hp:
        return draft.max_hp, draft.max_hp
    own = dict(kind.traits).get(HIT_POINT_DICE)
    if special := draft.hit_point_dice or (own and formula(own)):
        rolled = roll_hit_points(dice, special)
    elif hit_dice and like and like.hit_dice == hit_dice:
        rolled = from_bestiary(str(built_in(kind.kind)), dice).hp
    elif hit_dice:
        rolled = roll_hit_points(dice, hit_point_dice(hit_dice))
    else:
        raise Unclear(f"How many hit points has {kind.name}? Add them, as in hp 20.", draft=f"{draft.text}; hp ")
    return min(rolled, MAX_HP), min(rolled, MAX_HP)


def _listed(draft: Draft) -> list[tuple[int, int]]:
    return [(hp, within(most or draft.max_hp or hp, max(hp, 1), MAX_HP, "Hit points")) for hp, most in draft.hit_points]


def monsters(draft: Draft, known: Combatant | None, about: str, dice: Dice) -> list[Combatant]:
    """`known` is the kind of that very name, if there is one. `about` is the text before the first figure."""
    base = known or _base(draft, about, dice)
    name = checked_name(draft.name)
    kind = _with_assumptions(amended(replace(base, name=name, id="", owner=None), draft), draft)
    listed, count = _listed(draft), within(draft.count or len(draft.hit_points) or 1, 1, MAX_COMBATANTS, "The number")
    if not listed and "hp" not in base.assumed and known and "hit_dice" not in draft.stats and not draft.max_hp:
        listed = [(known.max_hp, known.max_hp)]
    rolled = "hp" in draft.assumed or not (listed or draft.max_hp)
    points = listed * (count // len(listed)) if listed else [_hit_points(kind, draft, dice) for _ in range(count)]
    assumed = tuple(sorted({*kind.assumed} - {"hp"} | ({"hp"} if rolled else set())))
    xp = draft.own.get("xp", [base.xp])
    if len(xp) not in (1, count):
        draft.remarks.append(f"{name}: {counted(len(xp), 'XP figure')} for {count}, so each has the first.")
    kind = replace(kind, kind=name, assumed=assumed)
    return [
        replace(kind, hp=hp, max_hp=most, xp=xp[place if len(xp) == count else 0])
        for place, (hp, most) in enumerate(points)
    ]


def one_for_all(made: list[Combatant], draft: Draft) -> Combatant:
    """For a bestiary, where hit points that differ become a roll."""
    first = made[0]
    assert isinstance(first.stats, AdndStats)
    if len({each.max_hp for each in made}) == 1:
        return first
    if not first.stats.hit_dice:
        draft.remarks.append(f"Each {first.name} will have {first.max_hp} hit points, the first of those listed.")
        return first
    draft.remarks.append(f"Each {first.name} will roll its own hit points.")
    own = ((HIT_POINT_DICE, str(draft.hit_point_dice)),) if draft.hit_point_dice and draft.hit_point_dice.count else ()
    return replace(first, assumed=tuple(sorted({*first.assumed, "hp"})), traits=tuple(sorted({*first.traits, *own})))


def character(draft: Draft, dice: Dice) -> Combatant:
    if not draft.class_names and "hit_dice" not in draft.stats and draft.levels != [0]:
        words = re.findall(r"[^\W\d]{4,20}", " ".join(draft.unread))[:20]
        near = next((match for word in words for match in close_matches(word, CLASSES, 1, 75)), "")
        hint = f" Did you mean {near}?" if near else ""
        mend = draft.text if near else f"{draft.text}, fighter "
        raise Unclear(f"{draft.name} needs a class and a level, such as fighter 3.{hint}", draft=mend)
    made = amended(blank(checked_name(draft.name)), draft)
    if len(draft.hit_points) > 1:
        raise Unclear("A sheet has one number of hit points, or two as in hp 12/20.", draft=draft.text)
    hp, most = _listed(draft)[0] if draft.hit_points else _hit_points(made, draft, dice)
    assumed = tuple(sorted({*made.assumed, *["hp"] * (not draft.hit_points and not draft.max_hp)}))
    return replace(made, hp=hp, max_hp=most, xp=draft.own.get("xp", [0])[0], assumed=assumed)
