"""Every action and maneuver. Importing this fills the registry from the packages beside it."""

from importlib import import_module
from pkgutil import walk_packages

from rules.combat.adnd import game as game

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
