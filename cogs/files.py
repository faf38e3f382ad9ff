"""/sheet import and /sheet export."""

from typing import Literal

import discord
from discord import app_commands

from cogs.host.table import Table
from cogs.play import people
from cogs.play.options import Name
from cogs.play.transfers import export_files, import_file, whole_sheets
from cogs.sheets import OWN_SHEETS, sheet
from data import sheets
from rules.combat.state import Combatant
from rules.errors import InputError


@sheet.command(name="import", description="Make sheets from a file: text, CSV, TSV, xlsx or this bot's JSON")
@app_commands.describe(file="One character or many, up to 2 MB", player="For a server's DM: whose sheets they are")
async def import_sheets(
    interaction: discord.Interaction, file: discord.Attachment, player: discord.User | None = None
) -> None:
    await import_file(interaction, file, (player or interaction.user).id)


@sheet.command(name="export", description="Get your sheets as a file")
@app_commands.describe(
    who="Which sheet. Default: all of yours",
    format="Default: json, which imports to an equal sheet on any server",
    everyone="For a server's DM: every player's sheets",
)
@app_commands.autocomplete(who=OWN_SHEETS)
async def export_sheets(
    interaction: discord.Interaction,
    who: Name = "",
    format: Literal["json", "csv", "text"] = "json",
    everyone: bool = False,
) -> None:
    def gather(table: Table) -> list[Combatant]:
        if who:
            return [people.own_sheet(table, who)]
        if everyone:
            table.as_server_dm("export everyone's sheets")
        found = sheets.listing(table.db, table.server, owner=None if everyone else table.user)
        if not found:
            raise InputError("Nobody has a sheet on this server." if everyone else people.NO_SHEET)
        # The last one imported becomes the active one, as it is here.
        return whole_sheets(table, found if everyone else found[::-1])

    await export_files(interaction, gather, format, "sheets")
