"""A step's results, recalled for a scene that differs only in shock or defence tallies which the step never read.

Rules can read these only in ways that a result lists as `relied`, so one that no path relied on can't have mattered.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from rules.combat.skill.budget import TALLY
from rules.combat.skill.defence import BLOCKS, PARRIES
from rules.combat.skill.vitals import SHOCK
from rules.combat.state import Effect, Request, Scene
from rules.odds.paths import Leaves
from rules.odds.walk import Stepper

DEFENCES_MADE = (f"{TALLY}.{PARRIES}", f"{TALLY}.{BLOCKS}")
_Spot = tuple[int, str]
"""A combatant's place in the scene, and an effect's key."""


class _Run(NamedTuple):
    """`leaves` hold wherever the effects are those `needed`, whatever is in the spots `unread`."""

    needed: dict[_Spot, Effect]
    unread: frozenset[_Spot]
    leaves: Leaves


class Recall:
    """For scenes grown from `start`."""

    def __init__(self, start: Scene, stepper: Stepper) -> None:
        self.start, self.stepper = start, stepper
        self._runs: defaultdict[Hashable, list[_Run]] = defaultdict(list)

    def results(self, scene: Scene, request: Request, *, skips: bool = True) -> Leaves:
        """A run says nothing of effects that were absent from it, so ask about the scenes with most of them first."""
        rest, tracked = self._split(scene)
        runs = self._runs[rest, request, skips]
        for run in runs:
            if run.needed == {spot: effect for spot, effect in tracked.items() if spot not in run.unread}:
                return [(each._replace(scene=_with(each.scene, run.unread, tracked)), p) for each, p in run.leaves]
        leaves = self.stepper.results(scene, request, skips=skips)
        unread = frozenset(spot for spot, effect in tracked.items() if _is_unread(scene, spot[0], effect, leaves))
        runs.append(_Run({spot: effect for spot, effect in tracked.items() if spot not in unread}, unread, leaves))
        return leaves

    def _split(self, scene: Scene) -> tuple[Hashable, dict[_Spot, Effect]]:
        changed = []
        tracked: dict[_Spot, Effect] = {}
        for place, (was, now) in enumerate(zip(self.start.combatants, scene.combatants, strict=True)):
            if was is not now:
                tracked |= {(place, each.key): each for each in now.effects if _is_tracked(each, scene)}
                others = tuple([each for each in now.effects if (place, each.key) not in tracked])
                changed.append(replace(now, effects=others))
        return (tuple(changed), replace(scene, combatants=())), tracked


def _is_tracked(effect: Effect, scene: Scene) -> bool:
    """Shock that gives no penalty yet is passed over without being relied on, though a worse one would not be."""
    felt = effect.group == SHOCK and bool(effect.mods)
    return effect.start <= scene.now and (felt or effect.kind.startswith(DEFENCES_MADE))


def _is_unread(scene: Scene, place: int, effect: Effect, leaves: Leaves) -> bool:
    """A refused step lists nothing that it relied on, and an injury adds to shock without relying on it."""
    was = scene.combatants[place]
    return all(
        result.relied and (was.id, effect.key) not in result.relied and now.hp == was.hp and effect in now.effects
        for result, _ in leaves
        for now in [result.scene.combatants[place]]
    )


def _with(scene: Scene, spots: frozenset[_Spot], tracked: dict[_Spot, Effect]) -> Scene:
    """With whatever `tracked` has, or lacks, in those spots."""
    combatants = list(scene.combatants)
    for place, key in spots:
        effects = [each for each in combatants[place].effects if each.key != key]
        effects += [tracked[place, key]] if (place, key) in tracked else []
        combatants[place] = replace(combatants[place], effects=tuple(sorted(effects, key=lambda each: each.key)))
    return replace(scene, combatants=tuple(combatants))
