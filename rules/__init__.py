"""The game, and nothing else: no Discord, storage, clock or source of chance. These names are the public ones."""

import rules.maneuvers  # noqa: F401  (fills the registry)
from rules.combat.engine import resolve
from rules.combat.state import Combatant, Request, Scene
from rules.dice.explore import explore
from rules.dice.questions import RandomDice
from rules.errors import InputError, Refusal
from rules.settings import Settings

__all__ = ["Combatant", "InputError", "RandomDice", "Refusal", "Request", "Scene", "Settings", "explore", "resolve"]
