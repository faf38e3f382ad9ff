"""The Discord client, with every command module loaded."""

import secrets
from importlib import import_module
from pkgutil import iter_modules

import discord
from discord import app_commands

import cogs
from cogs.host.config import Config
from cogs.host.pipeline import dispatch, report
from cogs.host.routes import COMMANDS
from cogs.host.trackers import Trackers
from data.store import Store
from rules.dice.questions import Face

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def system_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def load_commands() -> None:
    for module in iter_modules(cogs.__path__, "cogs."):
        import_module(module.name)


class Tree(app_commands.CommandTree["Riposte"]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)


class Riposte(discord.AutoShardedClient):
    def __init__(self, config: Config, face: Face = system_face) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shard_count,
            shard_ids=list(config.shard_ids) or None,  # type: ignore[arg-type]
        )
        self.config, self.face = config, face
        self.store = Store(config.database)
        self.trackers = Trackers(self.store, config.tracker_delay)
        self.tree = Tree(self)
        load_commands()
        for command in COMMANDS.values():
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED:
            await dispatch(interaction)

    async def close(self) -> None:
        await self.trackers.finish()
        await super().close()
        await self.store.close()
