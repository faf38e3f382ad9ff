"""/sheet learn, forget and train."""

from collections.abc import Callable, Iterable

import discord
from discord import app_commands
from msgspec import Struct

from cogs.host.pipeline import Suggestion, answer, suggests
from cogs.host.routes import Press, ask, pressed, prompted
from cogs.host.table import Table
from cogs.play import people
from cogs.play.options import Filled, Name, Text, label_of, likely_actor, matching, shared_options
from cogs.play.orders import read_pairs
from cogs.play.results import on_each, show
from cogs.sheets import sheet, stored
from cogs.views.messages import Button, Item, Menu, Reply, whisper
from cogs.views.sheet import alone
from data.log import Kind
from rules.combat.actions import ACTIONS, Action
from rules.combat.fighter import Fighter
from rules.combat.world import World
from rules.errors import InputError, NeedsOption, Refusal
from rules.maneuvers.registry import RULE_SETS, can_learn, catalogue, find_action, forget, learn, named


class Lesson(Struct, frozen=True):
    """`granted` is the DM's leave to pass every limit."""

    maneuver: str
    who: str
    detail: str = ""
    forgetting: bool = False
    granted: bool = False


def _versions(typed: str, fighter: Fighter) -> list[Action]:
    """Of the entries with that name, those that the fighter can learn now; or else the one to refuse."""
    usual = find_action(typed, fighter, to_learn=True)
    return [each for each in named(typed) if can_learn(fighter, each)] or [usual]


def _learn(fighter: Fighter, lesson: Lesson, *, granted: bool) -> None:
    action, *others = _versions(lesson.maneuver, fighter)
    learn(fighter, action, lesson.detail, granted=granted)
    for other in others:
        fighter.note(f"{other.source} has its own {other.name}: to learn that one, give {other.id}.")


def _teach(table: Table, lesson: Lesson) -> Reply:
    if lesson.granted and not (table.is_dm or table.is_server_dm):
        raise InputError("Only a DM can allow it.")

    def apply(world: World, fighters: list[Fighter]) -> None:
        for each in fighters:
            granted = lesson.granted or each.state.owner is None
            if lesson.forgetting:
                forget(each, lesson.maneuver, granted=granted)
            else:
                _learn(each, lesson, granted=granted)

    try:
        reply = show(table, on_each(table, lesson.who, Kind.SHEET, apply, any_sheet=True))
    except NeedsOption as need:
        items = [Item(value, value) for value in need.values]
        return whisper(str(need), Menu(need.option.capitalize(), ask(table, "lesson", lesson), items))
    except Refusal as refusal:
        if not (table.is_dm or table.is_server_dm):
            raise InputError(f"{refusal} A DM can overrule that by giving the same command.") from refusal
        return whisper(str(refusal), Button("Allow", f"{ask(table, 'lesson', lesson)}:allow", "danger"))
    return reply


@prompted("lesson", Lesson)
def _lesson_answered(table: Table, lesson: Lesson, press: Press) -> Reply:
    detail = press.values[0] if press.values else lesson.detail
    return _teach(
        table, Lesson(lesson.maneuver, lesson.who, detail, lesson.forgetting, lesson.granted or bool(press.word))
    )


@pressed("learn")
def _record_free_pick(table: Table, press: Press) -> Reply:
    reply = _teach(table, Lesson(press.args[1], stored(table, press.word).name))
    reply.spent = not reply.private
    return reply


def _suggest(known: bool) -> Callable[[Table, str, Filled], Iterable[Suggestion]]:
    def suggest(table: Table, typed: str, filled: Filled) -> Iterable[Suggestion]:
        actor = likely_actor(table, filled)
        if known:
            entries = [ACTIONS[each] for each in (actor.state.known if actor else ()) if each in ACTIONS]
        else:
            system = actor.state.system if actor else "adnd"
            entries = [e for e in catalogue() if e.rule_set and e.system == system and table.settings.allows(e.id)]
            entries.sort(key=lambda each: not (actor and can_learn(actor, each)))
        return matching(typed, [(label_of(each), each.id) for each in entries])

    return suggest


@shared_options()
@sheet.command(name="learn", description="Add a maneuver to a sheet. A DM can give one to a monster too")
@app_commands.describe(
    maneuver="Those open to you come first", who="Who learns it", detail="What it is for, such as a weapon"
)
@app_commands.autocomplete(maneuver=suggests(_suggest(known=False)))
async def learn_maneuver(interaction: discord.Interaction, maneuver: Name, who: Text = "", detail: Name = "") -> None:
    await answer(interaction, lambda table: _teach(table, Lesson(maneuver, who, detail)))


@shared_options()
@sheet.command(name="forget", description="Take a maneuver off a sheet")
@app_commands.describe(maneuver="One on the sheet", who="Who forgets it")
@app_commands.autocomplete(maneuver=suggests(_suggest(known=True)))
async def forget_maneuver(interaction: discord.Interaction, maneuver: Name, who: Text = "") -> None:
    await answer(interaction, lambda table: _teach(table, Lesson(maneuver, who, forgetting=True)))


@sheet.command(description="See the time and cost of training for a maneuver, and the state of its upkeep")
@app_commands.describe(maneuver="Which one", who="Who trains", options="Anything else, as key=value: see /help")
@app_commands.autocomplete(maneuver=suggests(_suggest(known=False)))
async def train(interaction: discord.Interaction, maneuver: Name, who: Name = "", options: Text = "") -> None:
    def quote(table: Table) -> Reply:
        action = _versions(maneuver, alone(people.own_sheet(table, who), table.settings))[0]
        if not action.rule_set:
            raise InputError(f"{action.name} is open to everyone, and needs no training.")

        def apply(world: World, fighters: list[Fighter]) -> None:
            RULE_SETS[action.rule_set].train(fighters[0], action, read_pairs(options)[1])

        entry = on_each(table, people.own_sheet(table, who).name, Kind.SHEET, apply, any_sheet=True)
        return show(table, entry)

    await answer(interaction, quote)
