"""Dice notation in three steps: `parse` the text, `roll` the script, and show each result's `working`."""

from functools import lru_cache

from rules.dice.parser import read
from rules.dice.questions import Dice
from rules.dice.rolling import roll
from rules.dice.syntax import Script
from rules.dice.working import working
from rules.errors import InputError

__all__ = ["parse", "roll", "roll_total", "working"]


@lru_cache(maxsize=1024)
def parse(text: str) -> Script:
    return read(text)


def roll_total(text: str, dice: Dice) -> tuple[int, str]:
    """One number and its plain working, as in (-7, "−2d4 (3, 4) = −7"). Any label is left out."""
    script = parse(text)
    if len(script.expressions) > 1 or script.expressions[0].test:
        raise InputError("This needs one total, such as 5 or 2d4+1, with no repeat, routine or comparison.")
    result = roll(script, dice)[0]
    return result.total, working(result, most=20)
