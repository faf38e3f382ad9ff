"""/hp, /effect and /rest."""

from collections.abc import Iterable

import discord
from discord import app_commands

from cogs.combat import CONDITION_NAMES
from cogs.host.pipeline import Suggestion, answer, suggests
from cogs.host.routes import in_servers
from cogs.host.table import Table
from cogs.play import people
from cogs.play.options import Filled, Name, Text, likely_actor, matching, shared_options
from cogs.play.results import on_each, show
from cogs.views.messages import Reply
from cogs.views.tracker import names
from data.log import Kind
from rules.combat import conditions
from rules.combat import round as rounds
from rules.combat.clock import read_duration
from rules.combat.fighter import Fighter
from rules.combat.rolls import roll_duration
from rules.combat.state import PARTY
from rules.combat.system import Condition
from rules.combat.world import World
from rules.dice.notation import roll_total
from rules.errors import InputError
from rules.names import plain

MAX_CHANGE = 100_000
_TIMES = ("1 turn", "1 hour", "8 hours", "1 day", "1 week")


def _head(world: World, fighters: list[Fighter], what: str, *, secret: bool = False) -> None:
    seen = [each for each in fighters if not each.state.seat.hidden]
    world.heading(f"{names(seen or fighters)}: {what}", secret=secret or not seen)


def _is_dm_at_work(table: Table) -> bool:
    """What the DM types in an encounter may name someone hidden, or give a figure away."""
    return bool(table.encounter) and table.is_dm


@in_servers
@shared_options()
@app_commands.command(description="Damage, heal or set hit points")
@app_commands.describe(
    who="Whose: a name, a list or a range such as o1-6",
    change="-9 for damage, +1d8 for healing, or =20",
    nature="Fire and acid don't regenerate; temporary damage wears off",
)
@app_commands.choices(nature=[app_commands.Choice(name=each, value=each) for each in ("fire", "acid", "temporary")])
async def hp(interaction: discord.Interaction, who: Text, change: Name, nature: str = "", rolls: Text = "") -> None:
    sign, typed = plain(change).strip()[:1], plain(change).strip()[1:].strip()
    if sign not in ("+", "-", "=") or not typed:
        raise InputError("Start the change with a sign: -9 for damage, +1d8 for healing, or =20 to set it.")
    flat = typed.removeprefix("-").isdecimal()

    def apply(world: World, fighters: list[Fighter]) -> None:
        amount, working = roll_total(typed, world.dice)
        if abs(amount) > MAX_CHANGE:
            raise InputError(f"A change can be at most {MAX_CHANGE:,} hit points.")
        _head(world, fighters, "hit points")
        if not flat:
            world.note(
                working, secret=all(each.state.seat.hidden or (each.secret and sign == "=") for each in fighters)
            )
        for fighter in fighters:
            moved = amount - fighter.state.hp if sign == "=" else max(amount, 0) * (1 if sign == "+" else -1)
            if moved < 0:
                fighter.harm(-moved, nature=nature, real_part=(lambda total: 0) if nature == "temporary" else None)
            elif not fighter.heal(moved, revives=sign == "=") and fighter.condition is not Condition.DEAD:
                fighter.note(f"{fighter.name} is unchanged.")

    def change_hit_points(table: Table) -> Reply:
        entry = on_each(table, who, Kind.SHEET if flat else Kind.ACTION, apply, rolls)
        return show(table, entry, discreet=_is_dm_at_work(table))

    await answer(interaction, change_hit_points)


effect = in_servers(app_commands.Group(name="effect", description="Conditions, spells and other effects"))


@shared_options()
@effect.command(name="add", description="Give a condition or any other effect")
@app_commands.describe(
    name="A condition, such as asleep or prone, or any other name",
    who="Who gets it: a name, a list or a range such as o1-6",
    duration="Such as 25 rounds or 3d4 turns. Default: until it is removed",
    modifiers="Such as +1 to hit, AC 2 better, no spells",
    secret="Only the DM sees it",
)
@app_commands.autocomplete(name=CONDITION_NAMES)
async def add_effect(
    interaction: discord.Interaction,
    name: Name,
    who: Text = "",
    duration: Name = "",
    modifiers: Text = "",
    secret: bool = False,
) -> None:
    gives = conditions.read_mods(modifiers)

    def apply(world: World, fighters: list[Fighter]) -> None:
        _head(world, fighters, name, secret=secret)
        for each in fighters:
            segments = roll_duration(each, duration, secret=secret) if duration else None
            lasting = segments is not None or not world.scene.running or not conditions.is_positional(name)
            conditions.impose(each, name, segments and world.now + segments, gives, secret=secret, lasting=lasting)

    def add(table: Table) -> Reply:
        if secret and not table.is_dm:
            raise InputError("Only the DM can give a secret effect.")
        return show(table, on_each(table, who, Kind.SHEET, apply), discreet=_is_dm_at_work(table))

    await answer(interaction, add)


def _effect_names(table: Table, typed: str, filled: Filled) -> Iterable[Suggestion]:
    actor = likely_actor(table, filled)
    fighters = [actor] if actor else table.world().fighters if _is_dm_at_work(table) else []
    effects = [effect for each in fighters for effect in conditions.removable(each, table.is_dm)]
    return matching(typed, [each.name for each in effects])


@shared_options()
@effect.command(name="remove", description="End an effect")
@app_commands.describe(name="The effect", who="Who has it. Default: your character, or for the DM everyone")
@app_commands.autocomplete(name=suggests(_effect_names))
async def remove_effect(interaction: discord.Interaction, name: Name, who: Text = "") -> None:
    def remove(table: Table) -> Reply:
        def apply(world: World, fighters: list[Fighter]) -> None:
            conditions.lift(fighters, name, sees_secrets=table.is_dm)

        holders = who or "all" * _is_dm_at_work(table)
        return show(table, on_each(table, holders, Kind.SHEET, apply), discreet=_is_dm_at_work(table))

    await answer(interaction, remove)


@in_servers
@shared_options()
@app_commands.command(description="Let game time pass: effects end, and wounds mend")
@app_commands.describe(
    time="Such as 1 turn, 8 hours or 3 days. Default: 8 hours",
    activity="What the time is spent on, if not plain rest",
    who="With no encounter: whose time passes. Default: your character, or a DM's last party",
)
@app_commands.autocomplete(
    time=suggests(lambda table, typed, filled: matching(typed, _TIMES) if not typed else [typed])
)
@app_commands.choices(activity=[app_commands.Choice(name=each, value=each) for each in ("practice", "meditation")])
async def rest(interaction: discord.Interaction, time: Name = "8 hours", activity: str = "", who: Text = "") -> None:
    def pass_time(table: Table) -> Reply:
        segments = read_duration(time, lambda dice: roll_total(str(dice), table.dice)[0])
        if not table.encounter:
            resting = who or PARTY * (table.is_server_dm and bool(people.last_party(table)))
            return show(table, on_each(table, resting, Kind.SHEET, lambda w, _: rounds.rest(w, segments, activity)))
        table.as_dm("let time pass")
        table.redraw(table.channel, at_bottom=True)
        return show(table, table.play(Kind.ROUND, lambda world: rounds.rest(world, segments, activity)))

    await answer(interaction, pass_time)
