"""Exact odds: every maneuver and the full comparison in a fight of 20, and 100d100 beside icepool."""

import time
from statistics import median

import icepool
from msgspec.structs import replace

from rules.combat.state import MONSTERS, Seat
from rules.dice.chances import chances
from rules.dice.notation import parse
from rules.maneuvers.registry import RULE_SETS
from rules.odds.actions import action_odds
from rules.odds.comparison import compare
from tests.support.fight import Fight, character, monster
from tests.support.odds import every_case

CROWD = 20


def _milliseconds(function, *arguments, turns=5):
    times = []
    for _ in range(turns):
        start = time.perf_counter()
        function(*arguments)
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


def _crowded(scene):
    """Filled up with idle copies of the last combatant."""
    extra = [
        replace(scene.combatants[-1], id=f"x{number}", name=f"extra {number}", effects=(), seat=Seat(MONSTERS))
        for number in range(CROWD - len(scene.combatants))
    ]
    return replace(scene, combatants=(*scene.combatants, *extra))


def _maneuvers():
    by_set = {}
    for fight, request in every_case():
        took = _milliseconds(action_odds, _crowded(fight.scene), request, fight.settings)
        by_set.setdefault(request.action.rpartition(".")[0] or "basic", []).append((took, request.action))
    for name, times in by_set.items():
        slowest, action = max(times)
        yield f"One `{name}` entry, median of {len(times)}", median(took for took, _ in times), "20"
        yield f"The slowest, `{action}`", slowest, "20"


def _comparisons():
    four = ["d30.parry", "d30.feint", "d30.body-bash", "d30.stun"]
    nine = [each.id for each in RULE_SETS["d30"].entries]
    for level, known, kind, hp in (7, four, "orc", 6), (7, four, "ogre", 26), (13, four, "troll", 36), (22, nine, "ogre", 26):
        fight = Fight(character(level=level, known=known, strength=17, dexterity=16), monster(kind, hp=hp))
        asked = _crowded(fight.scene), fight.id("Brann"), fight.id(kind), fight.settings
        options = len(compare(*asked).options)
        yield f"Comparison of {options} options, level {level} against the {kind}", _milliseconds(compare, *asked), "250"


def run() -> None:
    print(f"| Odds, with {CROWD} combatants | ms | Aim, ms |\n|---|--:|--:|")
    for name, took, aim in (*_maneuvers(), *_comparisons()):
        print(f"| {name} | {took:.1f} | {aim} |")
    ours = _milliseconds(chances, parse("100d100").expressions[0])
    theirs = _milliseconds(lambda: 100 @ icepool.d100, turns=1)
    print("\n| Distribution | ms | icepool, ms | Times faster |\n|---|--:|--:|--:|")
    print(f"| `100d100` | {ours:.1f} | {theirs:,.0f} | {theirs / ours:,.0f} |")


if __name__ == "__main__":
    run()
