"""One step from many scenes that differ only in hit points, without running it in each.

If it goes the same way with the fewest hit points and with the most, it goes that way for all in between.
"""

from collections.abc import Callable, Hashable, Sequence

from msgspec.structs import replace

from rules.combat.state import Scene
from rules.odds.paths import Leaves

HitPoints = tuple[int, ...]


def apart_from_hit_points(start: Scene, scene: Scene) -> Hashable:
    """Equal for scenes, grown from `start`, that differ only in the hit points of those still above 0."""
    pairs = zip(start.combatants, scene.combatants, strict=True)
    changed = [
        (was, replace(now, hp=was.hp) if min(was.hp, now.hp) > 0 else now) for was, now in pairs if was is not now
    ]
    return tuple(now for was, now in changed if was != now), replace(scene, combatants=())


def results_of_each(scenes: Sequence[Scene], run: Callable[[Scene], Leaves]) -> list[Leaves]:
    """The scenes are all equal by `apart_from_hit_points`."""
    if len(scenes) < 3:
        return [run(each) for each in scenes]
    model, wanted = scenes[0], [_hit_points(each) for each in scenes]
    found: dict[HitPoints, Leaves] = {}
    groups = [sorted(set(wanted))]
    while groups:
        group = groups.pop()
        corners = [tuple(map(pick, zip(*group, strict=True))) for pick in (min, max)] if len(group) > 2 else group
        for corner in corners:
            if corner not in found:
                found[corner] = run(_shifted(model, _gains(wanted[0], corner)))
        if len(group) <= 2:
            continue
        low, high = corners
        if _go_alike(found[low], found[high], _gains(low, high)):
            found |= {each: _moved(found[low], _gains(low, each)) for each in group if each not in found}
        else:
            groups += [group[: len(group) // 2 + 1], group[len(group) // 2 :]]
    return [found[each] for each in wanted]


def _hit_points(scene: Scene) -> HitPoints:
    return tuple([each.hp for each in scene.combatants])


def _gains(start: HitPoints, end: HitPoints) -> dict[int, int]:
    return {place: now - was for place, (was, now) in enumerate(zip(start, end, strict=True)) if was != now}


def _shifted(scene: Scene, gains: dict[int, int]) -> Scene:
    combatants = list(scene.combatants)
    for place, gain in gains.items():
        combatants[place] = replace(combatants[place], hp=combatants[place].hp + gain)
    return replace(scene, combatants=tuple(combatants))


def _moved(leaves: Leaves, gains: dict[int, int]) -> Leaves:
    return [(result._replace(scene=_shifted(result.scene, gains)), chance) for result, chance in leaves]


def _go_alike(low: Leaves, high: Leaves, gains: dict[int, int]) -> bool:
    return len(low) == len(high) and all(
        (chance, one.tags, one.steps) == (other_chance, other.tags, other.steps)
        and all((one.scene.combatants[at].hp > 0) == (other.scene.combatants[at].hp > 0) for at in gains)
        and _shifted(one.scene, gains) == other.scene
        for (one, chance), (other, other_chance) in zip(low, high, strict=True)
    )
