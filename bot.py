"""Riposte's command line."""

from cogs.host.client import Riposte, system_face
from cogs.host.config import Config
from rules.dice.questions import Face


def create_bot(config: Config, face: Face = system_face) -> Riposte:
    return Riposte(config, face)
