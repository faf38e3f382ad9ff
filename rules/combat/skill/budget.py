"""What a fighter has done this round, and effects that wait for its next turn."""

from collections.abc import Mapping
from typing import Any

from rules.combat.fighter import Fighter
from rules.combat.state import ROUND, Effect
from rules.combat.turn import Turn
from rules.names import counted

ACTIONS_A_ROUND = 3
LAUNCHED, STRUCK, MOVED = "launched", "struck", "moved"
"""Tallies: 1 once an attack is begun, the blows rolled on its own turn, and the hexes covered."""
TALLY, _SINCE = "skill.tally", "since"


def tally(fighter: Fighter, what: str) -> int:
    effect = fighter.effect(f"{TALLY}.{what}")
    return effect.number("count") if effect else 0


def add_to_tally(fighter: Fighter, what: str, amount: int = 1) -> None:
    data = {"count": tally(fighter, what) + amount}
    fighter.gain(f"{TALLY}.{what}", what, data=data, until=fighter.world.round_end, quiet=True)


def next_turn(fighter: Fighter) -> int:
    """When the round of its next turn begins: this one, unless it has already had its turn."""
    spent_otherwise = fighter.left <= 0 < fighter.state.round.spent and not tally(fighter, LAUNCHED)
    return fighter.world.now + ROUND * (tally(fighter, STRUCK) > 0 or spent_otherwise)


def gain_for_turn(fighter: Fighter, kind: str, name: str, gives: Mapping[str, int] | None = None, **terms: Any) -> None:
    """An effect for this round. Begun after a foe has struck, it runs on until the fighter's next turn.

    Otherwise whoever acts last would never pay for an All Out Attack, nor gain by a wait.
    """
    world = fighter.world
    late = any(tally(each, STRUCK) for each in fighter.enemies)
    fighter.gain(kind, name, gives, until=world.round_end + ROUND * late, data={_SINCE: world.now}, **terms)
    if late:
        fighter.note(f"It ends as soon as {fighter.name}'s next turn begins.", secret=terms.get("secret", False))


def afford(turn: Turn, actions: int = 1) -> None:
    """Refuse a maneuver that costs more than the round has left."""
    actor = turn.actor
    if turn.world.scene.running and actions > actor.left:
        left = "too few" if actor.secret else actor.left if actor.left > 0 else "none"
        turn.refuse(f"{turn.action.name} takes {counted(actions, 'action')}, and {actor.name} has {left} left.")


def is_from_this_round(fighter: Fighter, effect: Effect | None) -> bool:
    return effect is not None and effect.number(_SINCE) == fighter.world.now


def take_actions(turn: Turn, count: int = 1) -> None:
    """Spend actions on the actor's own turn, which ends whatever was running on until then."""
    actor = turn.actor
    for effect in actor.state.effects:
        if effect.kind.startswith("skill.") and effect.text(_SINCE) and effect.number(_SINCE) < turn.world.now:
            actor.end(effect)
    turn.spend(count)
