"""Every result of one step, without running it again for each point of damage.

Where two totals of a roll give results that differ only in one combatant's hit points, and by just the difference
between the totals, those in between are filled in. Anything else, such as the total that fells the foe, is run.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from fractions import Fraction

from msgspec.structs import replace

from rules.combat.world import Result
from rules.dice.explore import Branch, ExploringDice
from rules.dice.questions import Dice

Step = Callable[[Dice], Result]
Leaves = list[tuple[Result, Fraction]]
_CERTAIN = Fraction(1)


def every_path(step: Step) -> Leaves:
    leaves = _below(step, ())
    return _merged(leaves) if len(leaves) > 1 else leaves


def one_path(dice: Dice) -> Callable[[Step], Leaves]:
    """Takes whatever the dice give as certain."""
    return lambda step: [(step(dice), _CERTAIN)]


def _merged(leaves: Leaves) -> Leaves:
    """Results that differ only in what was said become one."""
    merged: Leaves = []
    places: dict[Hashable, list[int]] = {}
    for result, chance in leaves:
        # Scenes share most of their parts, which makes them far quicker to compare than to hash.
        similar = places.setdefault((result.tags, result.steps, *[each.hp for each in result.scene.combatants]), [])
        for place in similar:
            first, so_far = merged[place]
            if first.scene == result.scene:
                merged[place] = first._replace(relied=first.relied | result.relied), so_far + chance
                break
        else:
            similar.append(len(merged))
            merged.append((result, chance))
    return merged


def _below(step: Step, path: tuple[Branch, ...]) -> Leaves:
    """The results once `path` has been taken, with their chances from there on."""
    dice = ExploringDice(path, [])
    leaves = [(step(dice), _CERTAIN)]
    for depth in reversed(range(len(path), len(dice.path))):
        branches = dice.forks[depth - len(path)]
        found = _all_branches(step, dice.path[:depth], branches, leaves)
        leaves = [
            (result, Fraction(chance.numerator * branch.ways, chance.denominator * branch.out_of))
            for place, branch in enumerate(branches)
            for result, chance in found[place]
        ]
    return leaves


def _all_branches(step: Step, path: tuple[Branch, ...], branches: list[Branch], first: Leaves) -> dict[int, Leaves]:
    found, last = {0: first}, len(branches) - 1
    if last:
        found[last] = _below(step, (*path, branches[last]))
    gaps = [(0, last)]
    while gaps:
        low, high = gaps.pop()
        if high - low < 2:
            continue
        more = _more_damage([branch.reading for branch in branches[low : high + 1]])
        victims = _victims(found[low], found[high], more[-1]) if more else None
        if victims is None:
            middle = low + _split(found[low][0][0], found[high][0][0], more, high - low)
            found[middle] = _below(step, (*path, branches[middle]))
            gaps += [(low, middle), (middle, high)]
            continue
        for place, extra in enumerate(more[1:-1], low + 1):
            leaves = zip(found[low], victims, strict=True)
            found[place] = [(_hurt(result, victim, extra), chance) for (result, chance), victim in leaves]
    return found


def _more_damage(readings: list[Hashable]) -> list[int]:
    """How far each reading is above the first, if they are rising numbers."""
    numbers = [each for each in readings if isinstance(each, int)]
    return [each - numbers[0] for each in numbers] if sorted(numbers) == readings else []


def _split(low: Result, high: Result, more: list[int], gap: int) -> int:
    """Where to look next: at the last total that leaves the victim above 0, or else half way."""
    for was, now in zip(low.scene.combatants, high.scene.combatants, strict=True) if more else ():
        if was.hp > 0 >= now.hp:
            return min(max(bisect_left(more, was.hp) - 1, 1), gap - 1)
    return gap // 2


def _victims(low: Leaves, high: Leaves, extra: int) -> list[int] | None:
    """For each pair of results, the place of the one who took `extra` more damage, if that is all the difference."""
    if len(low) != len(high):
        return None
    victims = []
    for (one, chance), (other, other_chance) in zip(low, high, strict=True):
        if (chance, one.tags, one.steps) != (other_chance, other.tags, other.steps):
            return None
        pairs = enumerate(zip(one.scene.combatants, other.scene.combatants, strict=True))
        hurt = [place for place, (was, now) in pairs if was.hp != now.hp and (was.hp > 0) == (now.hp > 0)]
        if len(hurt) != 1 or _hurt(one, hurt[0], extra).scene != other.scene:
            return None
        victims += hurt
    return victims


def _hurt(result: Result, place: int, extra: int) -> Result:
    combatants = list(result.scene.combatants)
    combatants[place] = replace(combatants[place], hp=combatants[place].hp - extra)
    return Result(replace(result.scene, combatants=tuple(combatants)), (), result.tags, result.relied, result.steps)
