"""The built-in monsters, as rows. `rules.combat.adnd.monsters` turns one into a combatant."""

import msgspec

from rules.tables import load


class MonsterRow(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ac: int
    hit_dice: tuple[int, int]
    move: int
    size: str
    height: float
    intelligence: int
    hit_points: str = ""
    extra_hit_points: str = ""
    damage: tuple[str, ...] = ()
    weapon: str = ""
    strength: int | None = None
    legs: int = 2
    beast: bool = False
    rate: float | None = None
    special: str = ""
    hit_only_by: str = ""
    regeneration: int = 0
    surprises: int = 2
    surprised: int = 2
    fearless: bool = False
    traits: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()


BESTIARY = msgspec.convert(load("bestiary"), dict[str, MonsterRow])
