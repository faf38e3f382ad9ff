"""The yardstick: a discord.py bot whose one command does nothing but answer. Run only through the loopback."""

import os

import discord


class Bare(discord.AutoShardedClient):
    async def setup_hook(self):
        tree = discord.app_commands.CommandTree(self)

        @tree.command(description="Do nothing")
        async def nothing(interaction: discord.Interaction, target: str):
            await interaction.response.send_message("Done.")

        await tree.sync()


if __name__ == "__main__":
    Bare(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
