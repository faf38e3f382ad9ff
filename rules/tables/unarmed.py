"""The results of punching, wrestling and martial arts."""

from typing import NamedTuple

from rules.tables import band, load

PUNCHING, WRESTLING, MARTIAL_ARTS = "punching", "wrestling", "martial arts"


class Move(NamedTuple):
    name: str
    damage: int
    knockout: int
    hold: bool


_TABLE = load("unarmed")
RESULTS = {style: tuple(Move(*row) for row in rows) for style, rows in _TABLE["results"].items()}
ARMOUR_PENALTY: dict[str, int] = _TABLE["armour"]


def row_for(total: int) -> int:
    """The table's row for a modified attack roll."""
    return min(max(total, 0), len(RESULTS[PUNCHING]) - 1)


def system_shock(constitution: int) -> int:
    return band(_TABLE["constitution"]["system_shock"], constitution)[0]
