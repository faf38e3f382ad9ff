"""What ability scores give."""

from functools import cache
from typing import NamedTuple

from rules.tables import band, load

_TABLE = load("abilities")
ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
INTELLIGENCE_WORDS: dict[str, int] = _TABLE["intelligence"]
EXCEPTIONAL_STEPS = tuple(row[1] for row in _TABLE["strength"] if row[1])


class StrengthRow(NamedTuple):
    to_hit: int
    damage: int
    bend_bars: int


@cache
def strength_row(score: int, percentile: int = 0) -> StrengthRow:
    """18/00 is a percentile of 100."""
    rows = [row for row in _TABLE["strength"] if (row[0], row[1]) <= (score, percentile)] or _TABLE["strength"][:1]
    return StrengthRow(*rows[-1][2:])


@cache
def reaction_adjustment(dexterity: int, second_edition: bool = False) -> int:
    return 2 if second_edition and dexterity == 18 else band(_TABLE["adjustments"], dexterity)[0]


@cache
def defensive_adjustment(dexterity: int) -> int:
    """Added to AC, so a good score gives a negative number."""
    return band(_TABLE["adjustments"], dexterity)[1]


@cache
def magical_attack_adjustment(wisdom: int) -> int:
    return band(_TABLE["adjustments"], wisdom)[2]
