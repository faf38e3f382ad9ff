"""Writing creatures as a line that reads back the same."""

import re
from collections.abc import Sequence

from data.statlines.amending import size_for
from data.statlines.clauses import quoted, scan
from data.statlines.gear import NATURAL
from data.statlines.headings import heading
from data.statlines.reading import HIT_POINT_DICE
from data.statlines.tidying import on_one_line
from rules.combat.adnd.character import strength_words
from rules.combat.adnd.stats import AdndStats, Weapon
from rules.combat.adnd.weapons import rate_words
from rules.combat.hooks import TRAITS
from rules.combat.state import Combatant
from rules.names import singular
from rules.tables.abilities import ABILITIES

LABELS = {
    **dict.fromkeys(("class", "height", "armour", "weapons", "other"), ""),
    **{score: score[:3].title() for score in ABILITIES},
    "race": "race:",
    "ac": "AC",
    "move": "MV",
    "hd": "HD",
    "hp": "hp",
    "attacks": "#AT",
    "damage": "D",
    "size": "SZ",
    "thac0": "THAC0",
    "saves": "saves",
    "morale": "ML",
    "xp": "XP",
    "special": "SA",
    "notes": "notes:",
}
_FREE = ("special", "notes")
_USUAL = AdndStats()


def _is_labelled(name: str, value: str) -> bool:
    """Whether the name, or its last word, would be taken for the label of what comes after it."""
    found = scan(f"{name}: {value}", loose=False)
    return any(each.start < len(name) for each in found)


def _title(name: str, count: int) -> str:
    name = on_one_line(name)
    simple = re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*", name) and heading(name, 0, len(name), len(name)).name == name
    safe = (
        simple
        and not any(_is_labelled(name, value) for value in ("1", "fighter 1", "AC 1"))
        and (count == 1 or singular(name) == name)
    )
    return (name if safe else quoted(name)) + f" ({count})" * (count > 1)


def _weapon(stats: AdndStats, weapon: Weapon) -> str:
    marks = [
        weapon.metal,
        weapon.mastery * (weapon.mastery != "proficient"),
        "assumed" * weapon.assumed,
        "in hand" * (weapon.name == stats.wielding),
        "off hand" * (weapon.name == stats.off_hand),
    ]
    lead = "/".join(map(str, weapon.damage)) or str(weapon)
    details = ", ".join(filter(None, [str(weapon) * bool(weapon.damage and str(weapon) != NATURAL), *marks]))
    return f"{lead} ({details})" if details else lead


def _plus(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name


def _free(text: str) -> str:
    """In quotes if any of it could be taken for figures."""
    text = on_one_line(text)
    is_plain = re.fullmatch(r"[a-z][a-z0-9 ,'+-]{0,400}[a-z]", text) and text not in ("nil", "none")
    return text if not text or (is_plain and not any(scan(f"{text};"))) else quoted(text)


def _marked(creature: Combatant, field: str, text: str) -> str:
    return text + " (assumed)" * (field in creature.assumed)


def _given(creature: Combatant, field: str, form: str = "{}") -> str:
    value = getattr(creature.stats, field)
    return _marked(creature, field, form.format(value)) if value != getattr(_USUAL, field) else ""


def _armour_class(creature: Combatant, stats: AdndStats) -> str:
    parts = [f"{ac} ({part})" for part, ac in stats.part_acs]
    leads = len(parts) > 1 and stats.part_acs[0][1] == stats.ac
    return ", ".join(parts if leads else [_given(creature, "ac"), *parts]) if stats.ac is not None else ""


def _hit_points(creatures: Sequence[Combatant]) -> str:
    first = creatures[0]
    figures = [str(e.max_hp) if e.hp == e.max_hp or len(creatures) > 1 else f"{e.hp}/{e.max_hp}" for e in creatures]
    dice = dict(first.traits).get(HIT_POINT_DICE, "")
    return ", ".join(figures) + f" (rolled{f' on {dice}' * bool(dice)})" * ("hp" in first.assumed)


def _armour(stats: AdndStats) -> list[str]:
    shield = {"medium": "shield", "buckler": "buckler"}.get(stats.shield, f"{stats.shield} shield")
    return [
        _plus(stats.armour, stats.armour_plus) * (stats.armour != "none"),
        _plus(shield, stats.shield_plus) * bool(stats.shield),
        {"none": "no helmet", "great": "great helm"}.get(stats.helmet, ""),
        _plus("protection", stats.protection) * bool(stats.protection),
    ]


def values(creatures: Sequence[Combatant]) -> dict[str, str]:
    """Each part of the line without its label, by the keys of LABELS."""
    first, stats = creatures[0], creatures[0].stats
    assert isinstance(stats, AdndStats)
    dice, plus = stats.hit_dice or (0, 0)
    blows, rate = max(len(stats.weapons[0].damage), 1) if stats.weapons else 1, 1 if stats.rate is None else stats.rate
    is_uneven = blows > 1 and rate % 1 > 0
    weapons = [_weapon(stats, each) for each in stats.weapons]
    as_damage = any(each.damage for each in stats.weapons) or not stats.classes
    xp = [str(each.xp) for each in creatures]
    others = [
        f"rate {rate_words(rate)}" * is_uneven,
        _given(first, "legs", "{} legs"),
        _given(first, "hit_only_by", "hit only by {}"),
        _given(first, "regeneration", "regenerates {}"),
        _given(first, "surprises", "surprises on {}"),
        _given(first, "surprised", "surprised on {}"),
        "beast" * stats.beast,
        "fearless" * stats.fearless,
        *(f"{name} {value}".strip() for name, value in first.traits if name in TRAITS),
    ]
    found = {each: _given(first, each) for each in ABILITIES} | {
        "class": "/".join(f"{name} {level}" for name, level in stats.classes),
        "race": stats.race,
        "ac": _armour_class(first, stats),
        "move": _given(first, "move", '{}"'),
        "hd": _marked(first, "hit_dice", f"{dice or '1/2'}{f'{plus:+}' * bool(plus)}") * bool(stats.hit_dice),
        "hp": _hit_points(creatures),
        "attacks": rate_words(rate * blows) * (not is_uneven and (stats.rate is not None or not stats.classes)),
        "damage": " or ".join(weapons) * as_damage,
        "height": _marked(first, "height", f"{stats.height:g} ft" + " tall" * (stats.height > 9)),
        "size": _marked(first, "size", stats.size) * (stats.size != size_for(stats.height) or "size" in first.assumed),
        "armour": ", ".join(filter(None, _armour(stats))),
        "weapons": ", ".join(weapons) * (not as_damage),
        "thac0": _given(first, "thac0"),
        "saves": "/".join(map(str, stats.saves)),
        "morale": _given(first, "morale"),
        "other": ", ".join(filter(None, others)),
        "xp": ", ".join(xp if len(set(xp)) > 1 else xp[:1]) * any(each.xp for each in creatures),
        "special": stats.special,
        "notes": first.notes,
    }
    if stats.percentile:
        found["strength"] = _marked(first, "strength", strength_words(18, stats.percentile))
    return found


def write(creatures: Sequence[Combatant]) -> str:
    """All are of one kind. A character is written as players type one, and a monster as modules print one."""
    found, title = values(creatures), _title(creatures[0].name, len(creatures))
    found |= {key: _free(found[key]) for key in _FREE}

    def parts(*keys: str) -> list[str]:
        return [f"{LABELS[key]} {found[key]}".strip() for key in keys if found[key]]

    figures = ("ac", "move", "hd", "hp", "attacks")
    rest = ("height", "size", "armour", "weapons", "thac0", "saves", "morale", "other", "xp")
    if found["class"] and len(creatures) == 1 and not found["damage"]:
        return "; ".join([", ".join([title, *parts("class", "race", *ABILITIES, *figures, *rest)]), *parts(*_FREE)])
    mind = ("intelligence", "strength", *ABILITIES[2:])
    return f"{title}: " + "; ".join(parts("class", *figures, "damage", *mind, "race", *rest, *_FREE))
