"""Laying what a draft says over a combatant: a blank one, one from a bestiary, or one being edited."""

from typing import Any

from msgspec.structs import replace

from data.statlines.armour import armour_name
from data.statlines.bounds import MAX_NAME, MAX_NOTES, MAX_WEAPONS
from data.statlines.classes import MAX_CLASSES, RACE_HEIGHTS
from data.statlines.gear import NATURAL
from data.statlines.reading import HIT_POINT_DICE, Draft, Unclear, within
from rules.combat.adnd.monsters import HEIGHTS
from rules.combat.adnd.stats import AdndStats, Weapon
from rules.combat.adnd.weapons import rate_words
from rules.combat.hooks import TRAITS
from rules.combat.state import Combatant
from rules.errors import InputError
from rules.names import squash
from rules.tables.gear import MASTERY, weapon_name

_SIZE_LIMITS = (("T", 1.99), ("S", 4.0), ("M", 6.99), ("L", 12.0), ("H", 25.0))
_REMOVABLE = {
    "shield": ("shield", "shield_plus"),
    "buckler": ("shield", "shield_plus"),
    "armour": ("armour", "armour_plus"),
    "armor": ("armour", "armour_plus"),
    "ac": ("ac", "part_acs"),
    "thaco": ("thac0",),
    "offhand": ("off_hand",),
    "attacks": ("rate",),
    "mv": ("move",),
} | {name: (name,) for name in ("saves", "protection", "special", "regeneration", "beast", "fearless", "move")}
_BLANK = AdndStats()


def size_for(height: float) -> str:
    return next((size for size, most in _SIZE_LIMITS if height <= most), "G")


def checked_name(name: str) -> str:
    if len(name) > MAX_NAME:
        raise InputError(f"A name can be at most {MAX_NAME} characters long.")
    return name


def amended(base: Combatant, draft: Draft) -> Combatant:
    """Everything but hit points and XP, which differ within a kind."""
    assert isinstance(base.stats, AdndStats)
    stats = replace(base.stats, **draft.stats | _classes(base.stats, draft))
    assumed = set(base.assumed) - draft.stats.keys() | draft.assumed
    if "ac" in draft.stats and "part_acs" not in draft.stats:
        stats = replace(stats, part_acs=())
    if "ac" not in draft.stats and stats.ac is not None and draft.stats.keys() & {"armour", "shield"}:
        draft.remarks.append(f"AC stays {stats.ac}, as it was given. Add “remove AC” to work it out from the armour.")
    if draft.specials:
        stats = replace(stats, special=", ".join(dict.fromkeys(draft.specials))[:MAX_NOTES])
    stats = _armed(_built(stats, draft, assumed), draft)
    traits = {name: value for name, value in base.traits if name != HIT_POINT_DICE or "hit_dice" not in draft.stats}
    traits |= draft.traits | ({HIT_POINT_DICE: str(draft.hit_point_dice)} if _rolls_its_own(draft) else {})
    for each in draft.removed:
        stats = _without(stats, traits, each, draft)
    notes = draft.own.get("notes", base.notes)
    return replace(base, stats=stats, assumed=tuple(sorted(assumed)), traits=tuple(sorted(traits.items())), notes=notes)


def _rolls_its_own(draft: Draft) -> bool:
    is_sound = draft.hit_point_dice is not None and draft.hit_point_dice.maximum > 0
    return is_sound and (not draft.hit_points or "hp" in draft.assumed) and not draft.max_hp


def _classes(old: AdndStats, draft: Draft) -> dict[str, Any]:
    names, levels = draft.class_names or [name for name, _ in old.classes], draft.levels
    if not draft.class_names and not levels:
        return {}
    if not names and (old.hit_dice or "hit_dice" in draft.stats):
        return {}
    if not names:
        return {"classes": (("fighter", 0),)} if levels == [0] else {"hit_dice": (levels[0], 0)}
    if not levels and len(old.classes) == len(names):
        levels = [level for _, level in old.classes]
    if not levels and (old.hit_dice or "hit_dice" in draft.stats):
        return {}
    if len(levels) == 1 and draft.class_names:
        levels = levels * len(names)
    if len(levels) != len(names):
        example = "/".join(f"{name} 3" for name in names)
        raise Unclear(f"Give each class its level, as in: {example}.", draft=draft.text)
    within(len(names), 1, MAX_CLASSES, "The number of classes")
    return {"classes": tuple(zip(names, levels, strict=True))}


def _built(stats: AdndStats, draft: Draft, assumed: set[str]) -> AdndStats:
    """Height and size each stand in for the other."""
    if "height" in draft.stats:
        return stats if "size" in draft.stats else replace(stats, size=size_for(stats.height))
    if "height" not in assumed:
        return stats
    if "size" in draft.stats:
        return stats if size_for(stats.height) == stats.size else replace(stats, height=HEIGHTS[stats.size])
    if height := RACE_HEIGHTS.get(draft.stats.get("race", "")):
        return replace(stats, height=height, size=size_for(height))
    return stats


def _armed(stats: AdndStats, draft: Draft) -> AdndStats:
    kept = [each for each in stats.weapons if not draft.lists_damage or (stats.classes and not each.damage)]
    weapons, given = {each.name: each for each in kept}, dict[str, Weapon]()
    guessed = stats.weapons and stats.weapons[0].assumed
    for each in draft.weapons:
        if each.name == NATURAL and draft.armed and len(each.damage) == 1:
            guess = "long sword" if each.damage[0].maximum > 6 else "short sword"
            each = replace(each, name=next((e.name for e in stats.weapons if e.armed), guess), assumed=True)
        elif each.name == NATURAL and len(each.damage) == len(draft.weapons) == 1 and guessed:
            each = replace(stats.weapons[0], damage=each.damage, assumed=each.assumed or stats.weapons[0].armed)
        twin = given.get(each.name, each)
        if (twin.plus, twin.metal) != (each.plus, each.metal) and not draft.editing:
            better = max(twin, each, key=lambda weapon: (weapon.plus, bool(weapon.metal)))
            draft.remarks.append(f"A sheet holds one {each.name}, so I kept the {f'{better.metal} {better}'.strip()}.")
            each = replace(better, damage=better.damage or twin.damage or each.damage)
        # The same weapon named twice, once in passing, keeps what was said of it.
        if each.name not in given or each != Weapon(each.name):
            given[each.name] = each
    weapons |= given
    for name, mastery in draft.specialised:
        weapons[name] = replace(weapons.get(name, Weapon(name)), mastery=mastery)
    within(len(weapons), 0, MAX_WEAPONS, "The number of weapons")
    for each in (weapons[name] for name in given | dict(draft.specialised)):
        least = MASTERY[each.mastery].least_level if each.mastery in MASTERY else 0
        if stats.classes and least > max(1, *(level for _, level in stats.classes)):
            draft.remarks.append(f"By the rules a {each.mastery} is of level {least} or more. It is kept as typed.")
    wielding = stats.wielding if stats.wielding in (*weapons, "fist") else ""
    if given and not stats.classes and "wielding" not in draft.stats and next(iter(given)) != next(iter(weapons)):
        wielding = next(iter(given))
    return _with_rate(replace(stats, weapons=tuple(weapons.values()), wielding=wielding), draft)


def _with_rate(stats: AdndStats, draft: Draft) -> AdndStats:
    """`#AT` counts blows, and the rate counts whole routines."""
    if draft.attacks is None or "rate" in draft.stats:
        return stats
    blows = len(stats.weapons[0].damage) if stats.weapons else 1
    rate = draft.attacks if blows < 2 else draft.attacks / blows if draft.attacks % blows == 0 else 1
    if draft.attacks == 1 < blows and draft.lists_damage:
        first, *others = stats.weapons
        draft.remarks.append(f"With one attack, {'/'.join(map(str, first.damage))} is taken as {first.damage[0]}.")
        stats = replace(stats, weapons=(replace(first, damage=first.damage[:1]), *others))
    elif blows > 1 and draft.attacks % blows:
        draft.remarks.append(f"#AT is {rate_words(draft.attacks)}, but {blows} blows are listed, so it has {blows}.")
    return replace(stats, rate=None if rate == 1 and not stats.classes else rate)


def _without(stats: AdndStats, traits: dict[str, str], what: str, draft: Draft) -> AdndStats:
    key = "armour" if armour_name(what) == stats.armour else squash(what)
    if key in _REMOVABLE:
        return replace(stats, **{name: getattr(_BLANK, name) for name in _REMOVABLE[key]})
    if trait := next((name for name in TRAITS if squash(name) == key), None):
        traits.pop(trait, None)
        return stats
    names = {each.name for each in stats.weapons if squash(each.name) == key or each.name == weapon_name(what)}
    if not names:
        draft.remarks.append(f"There is no “{what}” to take away.")
    hands = {hand: "" for hand in ("wielding", "off_hand") if getattr(stats, hand) in names}
    return replace(stats, weapons=tuple(each for each in stats.weapons if each.name not in names), **hands)


def with_hit_points(old: Combatant, draft: Draft) -> Combatant:
    """For an edit: a lone number is the present figure, unless it is above the most."""
    hp, most = old.hp, draft.max_hp or old.max_hp
    hp = min(hp + max(most - old.max_hp, 0), most)
    if len(draft.hit_points) > 1 or (draft.hit_point_dice and not draft.hit_points and "hit_dice" not in draft.stats):
        raise InputError("Give one number of hit points, such as hp 12, or hp 12/20 for now and most.")
    for hp, given in draft.hit_points:
        most = given or max(most, hp)
        if not given and not draft.max_hp and old.hp != hp < most:
            draft.remarks.append(f"Hit points are now {hp} of {most}. To change the most, type max hp {hp}.")
    assumed = tuple(each for each in old.assumed if each != "hp" or "hp" in draft.assumed or not draft.hit_points)
    return replace(old, hp=hp, max_hp=most, temporary=min(old.temporary, most - hp), assumed=assumed)
