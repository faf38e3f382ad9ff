"""/maneuver, its shortcuts, and /levelcheck."""

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.host.pipeline import answer, suggests
from cogs.host.routes import anywhere, in_servers
from cogs.host.table import Table
from cogs.play import people
from cogs.play.jobs import Job, run
from cogs.play.options import Line, Modifier, Name, Text, maneuver_names, matching, shared_options
from cogs.play.orders import do
from cogs.views.messages import Reply
from rules.combat.adnd.stats import AdndStats
from rules.combat.state import Combatant, Request
from rules.errors import InputError
from rules.maneuvers.d30.blows import BODY_PARTS

Level = app_commands.Range[int, 0, 100]
Score = app_commands.Range[int, 1, 25]
_SHORTCUTS = {
    "bash": ("bash", "Knock a foe down with your body or shield"),
    "feint": ("feint", "Fool a foe with a false attack"),
    "parry": ("parry", "Turn a foe's blow aside"),
    "dodge": ("dodge", "Keep out of a foe's way"),
    "backout": ("back out", "Leave a melee without turning your back"),
    "feigndeath": ("feign death", "Fall as though a blow had killed you"),
    "stun": ("stun", "Daze a foe with a blunt or flat weapon"),
    "disarm": ("disarm", "Strike the weapon from a foe's hand"),
    "riposte": ("riposte", "Parry, and strike back"),
    "charge": ("charge", "Rush a foe and strike in the same round"),
    "set": ("set weapon", "Brace a spear or pole arm against a charge"),
    "punch": ("punch", "Strike with fists or martial arts"),
    "wrestle": ("wrestle", "Grapple, throw or hold a foe"),
}


def _shortcut(command_name: str, maneuver_name: str, description: str) -> None:
    @in_servers
    @shared_options(maneuver_name)
    @app_commands.command(name=command_name, description=description)
    async def shortcut(
        interaction: discord.Interaction,
        target: Line = "",
        who: Text = "",
        options: Text = "",
        modifier: Modifier = 0,
        rolls: Text = "",
    ) -> None:
        await answer(
            interaction,
            lambda table: do(table, maneuver_name, who, target, options=options, modifier=modifier, rolls=rolls),
        )


for _name, (_maneuver, _description) in _SHORTCUTS.items():
    _shortcut(_name, _maneuver, _description)


@in_servers
@shared_options("d30.target")
@app_commands.command(name="target", description="Aim a blow at an exact part of a foe")
@app_commands.describe(part="The part to aim at", difficulty="The DM's modifier to the die, for a special part")
@app_commands.autocomplete(part=suggests(lambda table, typed, filled: matching(typed, BODY_PARTS)))
async def aim(
    interaction: discord.Interaction,
    part: Name = "",
    target: Line = "",
    who: Text = "",
    difficulty: app_commands.Range[int, -30, 30] | None = None,
    modifier: Modifier = 0,
    rolls: Text = "",
) -> None:
    given = {"part": part, "difficulty": difficulty}
    await answer(interaction, lambda table: do(table, "d30.target", who, target, given, modifier=modifier, rolls=rolls))


@in_servers
@shared_options()
@app_commands.command(description="Use any maneuver or action")
@app_commands.describe(name="Its name or id. Those you know come first")
@app_commands.autocomplete(name=suggests(maneuver_names))
async def maneuver(
    interaction: discord.Interaction,
    name: Name,
    target: Line = "",
    options: Text = "",
    who: Text = "",
    modifier: Modifier = 0,
    rolls: Text = "",
) -> None:
    await answer(
        interaction, lambda table: do(table, name, who, target, options=options, modifier=modifier, rolls=rolls)
    )


@anywhere
@shared_options()
@app_commands.command(description="Roll d30 against your level, adjusted for DEX and WIS")
@app_commands.describe(level="A level to use in place of a sheet's", dex="A DEX score", wis="A WIS score")
async def levelcheck(
    interaction: discord.Interaction,
    level: Level | None = None,
    dex: Score | None = None,
    wis: Score | None = None,
    modifier: Modifier = 0,
    who: Text = "",
    rolls: Text = "",
) -> None:
    def check(table: Table) -> Reply:
        if (level, dex, wis) == (None, None, None) and (who or table.encounter or people.find_sheet(table, "")):
            return do(table, "levelcheck", who, modifier=modifier, rolls=rolls)
        scene, (ids,) = people.passing_scene(table, [_from_numbers(table, who, level, dex, wis)])
        return run(table, Job((Request("levelcheck", ids[0], modifier=modifier),), scene=scene, rolls=rolls))

    await answer(interaction, check)


def _from_numbers(table: Table, who: str, level: int | None, dex: int | None, wis: int | None) -> Combatant:
    """A level given stands alone, unless a sheet is named. Scores alone change the active sheet's."""
    sheet = people.sheet_named(table, who) if who else people.find_sheet(table, "") if level is None else None
    if level is None and not (sheet and isinstance(sheet.stats, AdndStats)):
        raise InputError("Give a level, as in /levelcheck level:7 dex:16, or make a sheet with /sheet create.")
    base = sheet.stats if sheet and isinstance(sheet.stats, AdndStats) else AdndStats()
    classes = base.classes if level is None else (("fighter", level),)
    stats = replace(base, classes=classes, dexterity=dex or base.dexterity, wisdom=wis or base.wisdom)
    return Combatant(sheet.name if sheet else table.caller.name, stats, 1, 1)
