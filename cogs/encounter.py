"""/encounter: starting and ending a fight, and who is in it."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands

from cogs.host.pipeline import Suggestion, answer, suggests
from cogs.host.routes import Press, in_servers, pressed, route
from cogs.host.table import Table
from cogs.play import people
from cogs.play.lifecycle import add_monsters, edit_combatants, end_encounter, reopen_encounter, start_encounter
from cogs.play.options import Filled, Line, Name, Text, last_of_list, monster_names, own_sheet_names, shared_options
from cogs.play.results import show
from cogs.views.messages import BLUE, Message, Reply, paged
from cogs.views.tracker import names, title, tracker_lines
from data import encounters, sheets
from data.log import Entry, Kind
from data.markdown import escape
from rules.combat import roster
from rules.combat.events import Outcome
from rules.combat.state import MONSTERS, PARTY, Combatant
from rules.combat.world import World
from rules.errors import InputError

Side = app_commands.Range[str, 1, 30]
_MONSTERS = "Names or pasted stat lines: 6 orcs, ogre (hp 21)"
encounter = in_servers(app_commands.Group(name="encounter", description="The fight in this channel"))


def _monster_list(table: Table, typed: str, filled: Filled) -> Iterable[Suggestion]:
    system = table.encounter.scene.system if table.encounter else str(filled.get("system") or "adnd")

    def counted(last: str) -> Iterable[Suggestion]:
        count, _, name = last.partition(" ") if last[:1].isdigit() else ("", "", last)
        return [f"{count} {each}".strip() for each in monster_names(table, name, system)]

    # What was typed comes first, so that choosing the top suggestion never drops a detail.
    return [*([typed] if typed else []), *last_of_list(typed, counted, ",")]


@encounter.command(description="Start a fight here, with you as its DM")
@app_commands.describe(
    monsters=_MONSTERS,
    system="The game system",
    hidden="Keep the monsters out of sight until they are revealed or attack",
    outdoors="Distances are in yards",
)
@app_commands.choices(
    system=[app_commands.Choice(name="AD&D", value="adnd"), app_commands.Choice(name="3d6 skill", value="skill")]
)
@app_commands.autocomplete(monsters=suggests(_monster_list))
async def start(
    interaction: discord.Interaction,
    monsters: Line = "",
    system: str = "adnd",
    hidden: bool = False,
    outdoors: bool = False,
) -> None:
    terms = {"system": system, "hidden": "yes" * hidden, "outdoors": "yes" * outdoors}
    await answer(interaction, lambda table: start_encounter(table, monsters, terms))


@encounter.command(description="Bring in more monsters, or allies")
@app_commands.describe(monsters=_MONSTERS, side="party for allies, or any new side", hidden="Keep them out of sight")
@app_commands.autocomplete(monsters=suggests(_monster_list))
async def add(interaction: discord.Interaction, monsters: Line, side: Side = MONSTERS, hidden: bool = False) -> None:
    await answer(interaction, lambda table: add_monsters(table, monsters, {"side": side, "hidden": "yes" * hidden}))


@shared_options()
@encounter.command(description="Change a weapon, any number, the side or the foe, or mark someone as fled")
@app_commands.describe(
    who="A name, a range such as o5-6, or a whole kind", text="short bow; Int 12, hp 9; side party; fled; fighting Osk"
)
async def edit(interaction: discord.Interaction, who: Text, text: Line) -> None:
    await answer(interaction, lambda table: edit_combatants(table, text, {"who": who}))


def join_encounter(table: Table, who: str = "") -> Reply:
    scene, sheet = table.running().scene, people.own_sheet(table, who)
    if scene.get(sheet.id):
        raise InputError(f"{sheet.name} is in this fight already. To bring in another, use /encounter join who:.")

    def seat(world: World) -> None:
        roster.join(world, sheet, PARTY)
        world.outcome(f"{sheet.name} joins the fight")

    return show(table, table.play(Kind.ROSTER, seat))


@encounter.command(description="Bring your character into the fight")
@app_commands.describe(who="Which sheet. Default: your active character")
@app_commands.autocomplete(who=suggests(own_sheet_names))
async def join(interaction: discord.Interaction, who: Name = "") -> None:
    await answer(interaction, lambda table: join_encounter(table, who))


def _unseat(table: Table, leaving: Sequence[Combatant]) -> Entry:
    def unseat(world: World) -> None:
        for each in leaving:
            world.outcome(f"{each.name} leaves the fight", secret=each.seat.hidden)
            roster.remove(world, each.id)

    return table.play(Kind.ROSTER, unseat)


@encounter.command(description="Take your character out of its fight, in whatever channel that is")
@app_commands.describe(who="Which sheet. Default: your active character")
@app_commands.autocomplete(who=suggests(own_sheet_names))
async def leave(interaction: discord.Interaction, who: Name = "") -> None:
    def take_out(table: Table) -> Reply:
        sheet = people.own_sheet(table, who)
        fight = encounters.by_id(table.db, sheets.encounter_of(table.db, sheet.id) or 0)
        if not fight:
            raise InputError(f"{sheet.name} is in no fight.")
        if fight.channel == table.channel:
            return show(table, _unseat(table, [sheet]))
        _unseat(table.at(fight), [sheet])
        return Reply(Message(text=f"{escape(sheet.name)} has left the fight in <#{fight.channel}>."), private=True)

    await answer(interaction, take_out)


@shared_options()
@encounter.command(description="Take someone out of the fight")
@app_commands.describe(who="A name, a list or a range. Players can remove their own")
async def remove(interaction: discord.Interaction, who: Text) -> None:
    def take_out(table: Table) -> Reply:
        leaving = roster.find(people.in_sight(table), who)
        people.check_control(table, leaving)
        return show(table, _unseat(table, leaving), discreet=table.is_dm)

    await answer(interaction, take_out)


def _set_hidden(table: Table, who: str, hidden: bool) -> Reply:
    scene = table.as_dm("hide or reveal anyone").scene
    chosen = [
        each for each in (roster.find(scene.combatants, who) if who else scene.combatants) if each.seat.hidden != hidden
    ]
    if not chosen:
        raise InputError("They are hidden already." if hidden else "Nobody there is hidden.")
    if any(each.owner is not None for each in chosen):
        raise InputError("A player's character can't be hidden. To make one invisible, use /effect add.")

    def change(world: World) -> None:
        for each in chosen:
            world[each.id].update_seat(hidden=hidden)
        world.outcome(
            f"{'Hidden' if hidden else 'Now in sight'}: {names([world[each.id] for each in chosen])}", secret=hidden
        )

    return show(table, table.play(Kind.ROSTER, change), discreet=True)


@shared_options()
@encounter.command(description="Take monsters out of the players' sight")
@app_commands.describe(who="A name, a list or a range")
async def hide(interaction: discord.Interaction, who: Text) -> None:
    await answer(interaction, lambda table: _set_hidden(table, who, hidden=True))


@shared_options()
@encounter.command(description="Bring hidden monsters into sight")
@app_commands.describe(who="Default: all of them")
async def reveal(interaction: discord.Interaction, who: Text = "") -> None:
    await answer(interaction, lambda table: _set_hidden(table, who, hidden=False))


@pressed("fight")
def whole_fight(table: Table, press: Press) -> Reply:
    """The tracker in full, with every figure for the DM."""
    world = table.world()
    message = Message(title(world) + (" · DM's view" if table.is_dm else ""), colour=BLUE)
    lines = tracker_lines(world, for_dm=table.is_dm) or ["Nobody is here yet."]
    return Reply(paged(message, lines, press.number(0), route("fight")), private=True)


@encounter.command(name="show", description="See the whole fight, and bring the tracker to the bottom")
async def show_fight(interaction: discord.Interaction) -> None:
    def look(table: Table) -> Reply:
        reply = whole_fight(table, Press())
        table.redraw(table.channel, at_bottom=True)
        return reply

    await answer(interaction, look)


@encounter.command(description="Make someone else this fight's DM. A server's DM can take over")
@app_commands.describe(to="The new DM. Default: you")
async def handover(interaction: discord.Interaction, to: discord.User | None = None) -> None:
    heir = to or interaction.user
    if heir.bot:
        raise InputError("A bot can't be the DM.")

    def hand_over(table: Table) -> Reply:
        fight = table.running() if table.is_server_dm else table.as_dm("hand it over")
        fight.dm = heir.id
        encounters.save(table.db, fight)
        return show(table, table.record(Kind.NOTICE, [Outcome(f"{heir.display_name} is now this fight's DM")]))

    await answer(interaction, hand_over)


@encounter.command(description="End the fight: hit points stay on the sheets, and the logs are handed out")
async def end(interaction: discord.Interaction) -> None:
    await answer(interaction, end_encounter)


@encounter.command(description="Carry on with the last fight that ended here")
async def reopen(interaction: discord.Interaction) -> None:
    await answer(interaction, reopen_encounter)
