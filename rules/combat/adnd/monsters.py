"""Making combatants from the bestiary, and guessing what a stat line leaves out."""

from rules.combat.adnd.stats import AdndStats, Weapon
from rules.combat.state import Combatant
from rules.dice.formula import Formula, formula
from rules.dice.questions import Dice, Question
from rules.tables.bestiary import BESTIARY

HEIGHTS = {"T": 1.0, "S": 3.0, "M": 6.0, "L": 9.0, "H": 15.0, "G": 30.0}


def assumed_strength(size: str, hit_dice: int) -> int:
    """From size and hit dice, in line with the bestiary: 11 for a man-sized creature of one die, 18 for an ogre."""
    if size in "TS":
        return min(8 + hit_dice, 16)
    return min(10 + hit_dice, 18) if size == "M" else min(14 + hit_dice, 18) + min(max(hit_dice - 7, 0), 7)


def hit_point_dice(hit_dice: tuple[int, int]) -> Formula:
    return Formula(hit_dice[0], 8, hit_dice[1]) if hit_dice[0] else Formula(1, 4)


def roll_hit_points(dice: Dice, *parts: Formula) -> int:
    rolled = [dice.ask(Question("Hit points", part.count, part.sides)).total for part in parts if part.count]
    return max(sum(rolled) + sum(part.plus for part in parts), 1)


def from_bestiary(name: str, dice: Dice) -> Combatant:
    """One monster of a built-in kind, with its hit points rolled."""
    row = BESTIARY[name]
    damage = tuple(formula(each) for each in row.damage)
    hit_dice = (row.hit_dice[0], 0) if row.extra_hit_points else row.hit_dice
    parts = [formula(row.hit_points) if row.hit_points else hit_point_dice(hit_dice)]
    hp = roll_hit_points(dice, *parts, *([formula(row.extra_hit_points)] if row.extra_hit_points else []))
    stats = AdndStats(
        hit_dice=row.hit_dice,
        strength=assumed_strength(row.size, row.hit_dice[0]) if row.strength is None else row.strength,
        intelligence=row.intelligence,
        height=row.height,
        size=row.size,
        legs=row.legs,
        beast=row.beast,
        ac=row.ac,
        weapons=(Weapon(row.weapon or "natural weapons", damage=damage, assumed=bool(row.weapon)),),
        rate=row.rate,
        move=row.move,
        special=row.special,
        hit_only_by=row.hit_only_by,
        regeneration=row.regeneration,
        surprises=row.surprises,
        surprised=row.surprised,
        fearless=row.fearless,
    )
    assumed = tuple(dict.fromkeys([*row.assumed, *(["strength"] if row.strength is None else [])]))
    traits = tuple(sorted((each, "") for each in row.traits))
    return Combatant(name, stats, hp, hp, kind=name, assumed=assumed, traits=traits)
