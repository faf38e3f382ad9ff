"""What these rules leave on a blow for each other, and storing a blow whose damage is to be dealt later."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from rules.combat.adnd.blow import Blow
from rules.combat.adnd.character import larger_than_ogre
from rules.combat.adnd.position import quarter
from rules.combat.adnd.stats import SIZES, Weapon
from rules.combat.events import Bonus
from rules.combat.fighter import Fighter
from rules.combat.turn import Turn
from rules.combat.world import World
from rules.dice.formula import Formula
from rules.dice.questions import CoarserDice

SOURCE = "Combat & Tactics"
BEHIND = frozenset({"rear", "rear flank", "backstab"})


def size_of(fighter: Fighter) -> str:
    """First edition calls everything over man size large. Here a giant is huge."""
    return "H" if fighter.adnd.size == "L" and larger_than_ogre(fighter) else fighter.adnd.size


def sizes_above_man(fighter: Fighter) -> int:
    return SIZES.index(size_of(fighter)) - SIZES.index("M")


def mark(name: str, amount: int) -> str:
    """A mark for `Blow.how` that carries a number."""
    return f"{name}={amount}"


def die_of_a_hit(natural: int, margin: int) -> int:
    """A reading for a rule that uses the die itself, but only if the blow hits."""
    return natural if margin >= 0 or natural == 20 else 0


@contextmanager
def reading_only(world: World, merge: Callable[[Any], Hashable]) -> Iterator[None]:
    """For rolls of which odds need less than `check` reads. `merge` keeps what matters of each reading."""
    dice, world.dice = world.dice, CoarserDice(world.dice, merge)
    try:
        yield
    finally:
        world.dice = dice


def marked(blow: Blow, name: str) -> int:
    return sum(int(each.partition("=")[2]) for each in blow.how if each.startswith(f"{name}="))


class _Stored(msgspec.Struct, omit_defaults=True):
    """Kept in open choices, so its field names are a format."""

    weapon: Weapon
    damage: Formula
    bonuses: tuple[Bonus, ...] = ()
    how: tuple[str, ...] = ()
    part: str = ""
    multiplier: int = 1
    maximum: bool = False
    subdues: bool = False
    stopped: str = ""


def can_be_stored(blow: Blow) -> bool:
    return blow.melee and blow.real_part in (None, quarter)


def stored(blow: Blow) -> str:
    """A melee hit with its damage settled, as text for a step's option. Nothing that happens later changes it."""
    fields = blow.weapon, blow.damage, tuple(blow.damage_bonuses), tuple(sorted(blow.how)), blow.part, blow.multiplier
    return msgspec.json.encode(_Stored(*fields, blow.maximum, blow.real_part is not None, blow.stopped)).decode()


def restored(turn: Turn, text: str, target: int = 0) -> Blow:
    """The stored hit, by the turn's actor on one of its targets, ready to `deal`."""
    kept = msgspec.json.decode(text, type=_Stored)
    return Blow(
        turn,
        turn.actor,
        turn.targets[target],
        kept.weapon,
        kept.damage,
        how=set(kept.how),
        part=kept.part,
        damage_bonuses=list(kept.bonuses),
        multiplier=kept.multiplier,
        maximum=kept.maximum,
        real_part=quarter if kept.subdues else None,
        stopped=kept.stopped,
        hit=True,
    )
