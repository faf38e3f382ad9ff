"""Writing creatures as a line that reads back the same."""

import re
from collections.abc import Sequence

from data.statlines.amending import size_for
from data.statlines.blocks import heading
from data.statlines.classes import SCORES
from data.statlines.clauses import scan
from data.statlines.gear import NATURAL
from rules.combat.adnd.character import strength_words
from rules.combat.adnd.stats import AdndStats, Weapon
from rules.combat.adnd.weapons import rate_words
from rules.combat.hooks import TRAITS
from rules.combat.state import Combatant
from rules.names import singular

_USUAL = AdndStats()


def _title(name: str, count: int) -> str:
    simple = re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*", name) and heading(name, 0, len(name), len(name)).name == name
    safe = simple and not any(scan(f"{name}: 1", loose=False)) and (count == 1 or singular(name) == name)
    return (name if safe else f'"{name}"') + f" ({count})" * (count > 1)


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


def write(creatures: Sequence[Combatant]) -> str:
    """All are of one kind."""
    first, stats = creatures[0], creatures[0].stats
    assert isinstance(stats, AdndStats)

    def marked(field: str, text: str) -> str:
        return text + " (assumed)" * (field in first.assumed)

    def if_given(field: str, label: str) -> str:
        value = getattr(stats, field)
        return marked(field, label.format(value)) if value != getattr(_USUAL, field) else ""

    scores = {each: if_given(each, f"{each[:3].title()} {{}}") for each in SCORES}
    if stats.percentile:
        scores["strength"] = marked("strength", f"Str {strength_words(18, stats.percentile)}")
    dice, plus = stats.hit_dice or (0, 0)
    hit_dice = marked("hit_dice", f"HD {dice or '1/2'}{f'{plus:+}' * bool(plus)}") * bool(stats.hit_dice)
    parts = "".join(f", {ac} ({part})" for part, ac in stats.part_acs[1:])
    if stats.part_acs and stats.part_acs[0][1] == stats.ac and parts:
        parts = f" ({stats.part_acs[0][0]}){parts}"
    else:
        parts = "".join(f", {ac} ({part})" for part, ac in stats.part_acs)
    hp = ", ".join(str(e.max_hp) if e.hp == e.max_hp or len(creatures) > 1 else f"{e.hp}/{e.max_hp}" for e in creatures)
    hp = f"hp {hp}" + " (rolled)" * ("hp" in first.assumed)
    blows = max(len(stats.weapons[0].damage), 1) if stats.weapons else 1
    attacks = f"#AT {rate_words((stats.rate or 1) * blows)}" * (stats.rate is not None or not stats.classes)
    weapons = [_weapon(stats, each) for each in stats.weapons]
    if any(each.damage for each in stats.weapons) or (weapons and not stats.classes):
        weapons = [f"D {' or '.join(weapons)}"]
    xp = [str(each.xp) for each in creatures]
    figures = [if_given("ac", "AC {}") + parts, if_given("move", 'MV {}"'), hit_dice, hp, attacks]
    build = [
        marked("height", f"{stats.height:g} ft"),
        f"SZ {stats.size}" * (stats.size != size_for(stats.height)),
        if_given("legs", "{} legs"),
    ]
    armour = [
        _plus(stats.armour, stats.armour_plus) * (stats.armour != "none"),
        _plus({"medium": "shield", "buckler": "buckler"}.get(stats.shield, f"{stats.shield} shield"), stats.shield_plus)
        * bool(stats.shield),
        {"none": "no helmet", "great": "great helm"}.get(stats.helmet, ""),
        if_given("protection", "protection +{}"),
    ]
    rest = [
        if_given("thac0", "THAC0 {}"),
        f"saves {'/'.join(map(str, stats.saves))}" * bool(stats.saves),
        if_given("morale", "ML {}"),
        if_given("hit_only_by", "hit only by {}"),
        if_given("regeneration", "regenerates {}"),
        if_given("surprises", "surprises on {}"),
        if_given("surprised", "surprised on {}"),
        if_given("beast", "beast"),
        if_given("fearless", "fearless"),
        *(f"{name} {value}".strip() for name, value in first.traits if name in TRAITS),
        f"XP {', '.join(xp if len(set(xp)) > 1 else xp[:1])}" * any(each.xp for each in creatures),
    ]
    race = f"race: {stats.race}" * bool(stats.race)
    classes = "/".join(f"{name} {level}" for name, level in stats.classes)
    free = [if_given("special", "SA {}").replace(";", ","), f"notes: {first.notes}" * bool(first.notes)]
    title = _title(first.name, len(creatures))
    if stats.classes and len(creatures) == 1 and not any(each.damage for each in stats.weapons):
        line = [title, classes, race, *scores.values(), *figures, *build, *armour, *weapons, *rest]
        return "; ".join(filter(None, [", ".join(filter(None, line)), *free]))
    mind = [scores.pop("intelligence"), *scores.values()]
    return f"{title}: " + "; ".join(
        filter(None, [classes, *figures, *weapons, *mind, race, *build, *armour, *rest, *free])
    )
