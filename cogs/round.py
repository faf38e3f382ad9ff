"""/surprise, /declare, /initiative, /next and /morale."""

from collections.abc import Callable

import discord
from discord import app_commands

from cogs.host.pipeline import answer, suggests
from cogs.host.routes import anywhere, in_servers
from cogs.host.table import Table
from cogs.play import people
from cogs.play.jobs import DECLARE
from cogs.play.menus import action_menu, pick_actors
from cogs.play.options import Line, Modifier, Name, Text, maneuver_names, shared_options
from cogs.play.orders import do
from cogs.play.results import mention_unused, on_each, real_dice, show
from cogs.views.messages import Reply
from data.log import Kind
from rules.combat import roster
from rules.combat import round as rounds
from rules.combat.adnd.morale import roll_morale
from rules.combat.adnd.surprise import roll_surprise
from rules.combat.state import Scene
from rules.combat.world import World
from rules.errors import InputError
from rules.names import fold

_SIDES = "Real dice: the party's, then the monsters'"


def _dm_step(
    table: Table,
    to: str,
    act: Callable[[World], None],
    rolls: str = "",
    kind: Kind = Kind.ROUND,
    *,
    discreet: bool = False,
) -> Reply:
    table.as_dm(to)
    dice = real_dice(table, rolls)

    def step(world: World) -> None:
        act(world)
        mention_unused(world, dice)

    entry = table.play(kind, step, dice)
    table.redraw(table.channel, at_bottom=entry.footprint.moves_round)
    return show(table, entry, discreet=discreet)


def _adnd_only(table: Table, what: str) -> None:
    system = table.world().system
    if not system.has_surprise_and_morale:
        raise InputError(f"There is no {what} roll in {system.name}.")


def check_surprise(table: Table, rolls: str = "") -> Reply:
    _adnd_only(table, "surprise")
    return _dm_step(table, "roll surprise", roll_surprise, rolls)


def roll_initiative(table: Table, rolls: str = "") -> Reply:
    if table.encounter:
        return _dm_step(table, "roll initiative", rounds.roll_initiative, rolls)
    dice = real_dice(table, rolls)
    world = World(Scene(), table.settings, dice)
    rounds.roll_initiative(world)
    mention_unused(world, dice)
    return show(table, table.record(Kind.ROLL, world.events))


def next_round(table: Table, rolls: str = "") -> Reply:
    return _dm_step(table, "start the next round", rounds.next_round, rolls)


def check_morale(table: Table, who: str = "", modifier: int = 0, rolls: str = "") -> Reply:
    scene = table.as_dm("check morale").scene
    _adnd_only(table, "morale")
    chosen = roster.find(scene.combatants, who) if who else []

    def roll(world: World) -> None:
        roll_morale(world, [world[each.id] for each in chosen], modifier)

    return _dm_step(table, "check morale", roll, rolls, Kind.ACTION, discreet=bool(who or modifier))


@in_servers
@app_commands.command(description="Roll surprise for each side")
@app_commands.describe(rolls=_SIDES)
async def surprise(interaction: discord.Interaction, rolls: Text = "") -> None:
    await answer(interaction, lambda table: check_surprise(table, rolls))


@in_servers
@shared_options()
@app_commands.command(description="Say what you will do this round")
@app_commands.describe(name="A maneuver or action, or “nothing” to drop what you declared. Default: a menu")
@app_commands.autocomplete(name=suggests(maneuver_names))
async def declare(
    interaction: discord.Interaction,
    name: Name = "",
    target: Line = "",
    options: Text = "",
    who: Line = "",
    modifier: Modifier = 0,
) -> None:
    def record(table: Table) -> Reply:
        table.running()
        if fold(name) in ("nothing", "none", "drop"):
            entry = on_each(table, who, Kind.DECLARATION, lambda _, all_of: rounds.drop_declarations(*all_of))
            return show(table, entry, discreet=table.is_dm)
        if name:
            return do(table, name, who, target, options=options, modifier=modifier, when=DECLARE)
        if who:
            return action_menu(table, [each.id for each in people.actors_in_encounter(table, who)], "declare")
        return pick_actors(table, "declare")

    await answer(interaction, record)


@anywhere
@app_commands.command(description="Roll initiative: for the encounter, or just for two sides")
@app_commands.describe(rolls=_SIDES)
async def initiative(interaction: discord.Interaction, rolls: Text = "") -> None:
    await answer(interaction, lambda table: roll_initiative(table, rolls))


@in_servers
@app_commands.command(name="next", description="End this round and start the next")
@app_commands.describe(rolls="Real dice, for any roll that the turn of the round calls for")
async def next_command(interaction: discord.Interaction, rolls: Text = "") -> None:
    await answer(interaction, lambda table: next_round(table, rolls))


@in_servers
@shared_options()
@app_commands.command(description="Check the monsters' morale. Losses are counted by themselves")
@app_commands.describe(who="Default: each kind of monster", modifier="Added to the roll: +30 for a leader slain")
async def morale(interaction: discord.Interaction, who: Text = "", modifier: Modifier = 0, rolls: Text = "") -> None:
    await answer(interaction, lambda table: check_morale(table, who, modifier, rolls))
