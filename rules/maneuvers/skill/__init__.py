"""The fifteen Melee Maneuvers of the 3d6 skill system, and that system's basic actions."""

from rules.combat.skill import game as game
