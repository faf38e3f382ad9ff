"""What is written on a sheet in the 3d6 system."""

from msgspec import Struct


class SkillStats(Struct, frozen=True, omit_defaults=True, tag="skill", tag_field="system"):
    st: int = 10
    dx: int = 10
    ht: int = 10
    dr: int = 0
    skills: tuple[tuple[str, int], ...] = ()
