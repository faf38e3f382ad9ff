"""What is written on a sheet in the 3d6 system. Field names are a stored format."""

from msgspec import Struct

from rules.tables.skill import WEAPONS, WeaponKind

EMPTY = "none"
"""As `off_hand`: nothing there, and the shield slung."""
DEFENCES = ("best", "dodge", "parry", "block", "none")


class Arm(Struct, frozen=True, omit_defaults=True):
    """A weapon and the skill with it. `own` describes one that differs from the table, or is not in it."""

    name: str
    skill: int
    own: WeaponKind | None = None

    @property
    def kind(self) -> WeaponKind:
        return self.own or WEAPONS[self.name]


class Shield(Struct, frozen=True, omit_defaults=True):
    """With no `size` it is assumed to be medium. `bashing` says that it is made for striking with."""

    skill: int
    size: str = ""
    bashing: bool = False


class SkillStats(Struct, frozen=True, omit_defaults=True, tag="skill", tag_field="system"):
    """`speed`, `move` and the three defences are worked out unless given; given defences leave out the shield.

    `wielding` is empty for the first weapon, and `off_hand` for the shield, if there is one. `skills` are those that
    are only ever checked, and `defence` is the one that it prefers.
    """

    st: int = 10
    dx: int = 10
    ht: int = 10
    dr: int = 0
    dr_crushing: int | None = None
    speed: float | None = None
    move: int | None = None
    encumbrance: int = 0
    dodge: int | None = None
    parry: int | None = None
    block: int | None = None
    weapons: tuple[Arm, ...] = ()
    shield: Shield | None = None
    skills: tuple[tuple[str, int], ...] = ()
    wielding: str = ""
    off_hand: str = ""
    defence: str = "best"
