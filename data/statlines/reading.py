"""What the reader gives back, and what it gathers on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.combat.adnd.stats import Weapon
from rules.combat.state import Combatant
from rules.dice.formula import Formula
from rules.errors import InputError

HIT_POINT_DICE = "hit point dice"
"""A private trait of a kind whose hit points are not rolled on its hit dice."""


@dataclass
class Reading:
    """`remarks` say what was assumed, chosen or not understood."""

    creatures: list[Combatant] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class Unclear(InputError):
    """The text needs a word from its author. `answers` holds the whole text as each answer would have it.

    `draft` is the text to offer for mending by hand.
    """

    def __init__(self, message: str, answers: Mapping[str, str] | None = None, draft: str = "") -> None:
        super().__init__(message)
        self.answers, self.draft = dict(answers or {}), draft


@dataclass
class Draft:
    """What one block of text says. `stats` has the names of `AdndStats`, and `own` those of `Combatant`."""

    text: str
    name: str = ""
    editing: bool = False
    """Of a figure given twice, an edit takes the last, and anything else the first."""
    count: int | None = None
    stats: dict[str, Any] = field(default_factory=dict)
    own: dict[str, Any] = field(default_factory=dict)
    assumed: set[str] = field(default_factory=set)
    hit_points: list[tuple[int, int | None]] = field(default_factory=list)
    """The current figure of each creature, and its most if that was given too."""
    max_hp: int | None = None
    hit_point_dice: Formula | None = None
    each: bool = False
    appearing: str = ""
    class_names: list[str] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    attacks: float | None = None
    weapons: list[Weapon] = field(default_factory=list)
    carried: Weapon | None = None
    """The weapon last named without its damage."""
    lists_damage: bool = False
    armed: bool = False
    saves: dict[int, tuple[int, str]] = field(default_factory=dict)
    """By column, with the words that gave each, until there are five."""
    specialised: list[tuple[str, str]] = field(default_factory=list)
    specials: list[str] = field(default_factory=list)
    traits: dict[str, str] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def put(self, name: str, value: object, mark: str | None = "") -> None:
        """`mark` is the text after the figure, which may say that it is an assumption."""
        self.stats[name] = value
        if mark and "assumed" in mark.lower():
            self.assumed.add(name)


def within(text: str | int, low: int, high: int, what: str) -> int:
    if not low <= int(text) <= high:
        raise InputError(f"{what} has to be from {low} to {high:,}, not {text}.")
    return int(text)
