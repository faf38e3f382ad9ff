"""/sheet: making, changing, showing and deleting characters."""

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.host.pipeline import answer, suggests
from cogs.host.routes import CANCEL, Press, ask, in_servers, pressed, prompted, route
from cogs.host.table import Table
from cogs.play import people
from cogs.play.options import Line, Name, own_sheet_names, sheet_names
from cogs.play.questions import reads_lines
from cogs.views.cards import card
from cogs.views.messages import BLUE, TEXT, Button, Field, Form, Message, Reply, clip, open_form, paged, whisper
from cogs.views.sheet import alone, sheet_card
from data import sheets
from data.markdown import bold, escape
from data.statlines import edit, read_character, write_line
from rules.combat import roster
from rules.combat.events import Heading, Note
from rules.combat.state import Combatant
from rules.errors import InputError

MAX_SHEETS = 100
"""For one player on one server."""
OWN_SHEETS = suggests(own_sheet_names)
_CREATE_FIELDS = (
    Field("name", "Name", "Brann", required=True),
    Field("class", "Class and level", "fighter 7", required=True),
    Field("scores", "Scores", "Str 17, Int 13, Wis 15, Dex 16, Con 14, Cha 9"),
    Field("hp", "Hit points", "48", required=True),
    Field(
        "gear", "Armour, weapons and anything else", "6 ft, chain mail, shield, long sword +1 (specialist)", long=True
    ),
)

sheet = in_servers(app_commands.Group(name="sheet", description="Character sheets on this server"))


def _echo(table: Table, character: Combatant, remarks: list[str]) -> Reply:
    message = sheet_card(alone(character, table.settings))
    message.text = clip("\n".join(map(escape, [f"Read as: {write_line([character])}", *remarks])), TEXT)
    return Reply(message, private=True)


@reads_lines("create-sheet")
def _create(table: Table, text: str, terms: dict[str, str]) -> Reply:
    owner = int(terms["owner"])
    if owner != table.user:
        table.as_server_dm("make a sheet for someone else")
    if len(sheets.listing(table.db, table.server, owner=owner, limit=MAX_SHEETS)) >= MAX_SHEETS:
        raise InputError(f"A player can have {MAX_SHEETS} sheets on a server. Delete one first.")
    reading = read_character(text, table.dice)
    made = sheets.create(table.db, table.server, replace(reading.creatures[0], owner=owner))
    table.change_sheets([], [made], [Heading(f"{made.name}: new sheet"), Note(write_line([made]))])
    return _echo(table, made, reading.remarks)


@sheet.command(description="Make a character from one line of text, or with a form")
@app_commands.describe(
    text="Brann, fighter 7, Str 17, Dex 16, hp 48, chain mail, shield, long sword",
    player="For a server's DM: whose sheet it is",
)
async def create(interaction: discord.Interaction, text: Line = "", player: discord.User | None = None) -> None:
    owner = (player or interaction.user).id
    form = open_form(Form("New sheet", route("new-sheet", owner), _CREATE_FIELDS))
    await answer(interaction, lambda table: _create(table, text, {"owner": str(owner)}) if text else form)


@pressed("new-sheet")
def _create_from_form(table: Table, press: Press) -> Reply:
    parts = dict(press.fields)
    parts["hp"] = parts["hp"] if "hp" in parts["hp"].lower() else f"hp {parts['hp']}"
    text = ", ".join(filter(None, (parts.get(each.name) for each in _CREATE_FIELDS)))
    try:
        return _create(table, text, {"owner": press.word})
    except InputError as error:
        raise InputError(f"{error} What you typed, to mend and give to /sheet create text: {text}") from error


@reads_lines("edit-sheet")
def _edit(table: Table, text: str, terms: dict[str, str]) -> Reply:
    old = people.own_sheet(table, terms["who"])
    reading = edit(old, text)
    new = reading.creatures[0]
    entry = table.change_sheets([old], [new], [Heading(f"{old.name}: sheet edited"), Note(text)])
    reply = _echo(table, new, reading.remarks)
    if table.encounter and table.encounter.scene.get(old.id):
        reply.posts.append(card(entry.events, entry.number))
    return reply


@sheet.command(name="edit", description="Change what you name on a sheet, and leave the rest")
@app_commands.describe(text="Such as: level 8, max hp 55, plate mail, remove dagger", who="Which sheet")
@app_commands.autocomplete(who=OWN_SHEETS)
async def edit_sheet(interaction: discord.Interaction, text: Line = "", who: Name = "") -> None:
    def change(table: Table) -> Reply:
        if text:
            return _edit(table, text, {"who": who})
        old = people.own_sheet(table, who)
        box = Field("text", "Change a value, or add “remove dagger”", value=write_line([old]), required=True, long=True)
        return open_form(Form(old.name, route("edit-sheet", old.id), [box]))

    await answer(interaction, change)


@pressed("edit-sheet")
def _edit_from_form(table: Table, press: Press) -> Reply:
    return _edit(table, press.fields["text"], {"who": stored(table, press.word).name})


def stored(table: Table, sheet_id: str) -> Combatant:
    """A sheet that a button names, if it still exists and is the user's to change."""
    found = sheets.by_id(table.db, table.server, sheet_id)
    if not found or found.owner is None:
        raise InputError("That sheet has been deleted.")
    return people.own_sheet(table, found.name)


@sheet.command(description="Show a sheet and its derived numbers. A DM can also show a monster in the fight")
@app_commands.describe(who="Which sheet", public="Show it to the channel")
@app_commands.autocomplete(who=suggests(sheet_names))
async def show(interaction: discord.Interaction, who: Name = "", public: bool = False) -> None:
    def look_up(table: Table) -> Reply:
        found = people.find_sheet(table, who)
        if not found and who and table.encounter:
            found = roster.find(people.in_sight(table), who)[0]
        found = found or people.sheet_named(table, who)
        seated = table.encounter and table.encounter.scene.get(found.id)
        fighter = table.world()[found.id] if seated else alone(found, table.settings)
        if fighter.secret and not table.is_dm:
            raise InputError(f"Only the DM sees {fighter.name}'s figures. It looks {fighter.wounds}.")
        private = not public or fighter.secret or fighter.state.seat.hidden
        return Reply(sheet_card(fighter, secrets=table.is_dm and private), private=private)

    await answer(interaction, look_up)


@sheet.command(description="Choose which of your characters you are playing")
@app_commands.describe(name="Which sheet")
@app_commands.autocomplete(name=OWN_SHEETS)
async def use(interaction: discord.Interaction, name: Name) -> None:
    def choose(table: Table) -> Reply:
        chosen = people.sheet_named(table, name)
        if chosen.owner != table.user:
            raise InputError(f"{chosen.name} belongs to someone else. A DM acts for it with the who option.")
        sheets.choose(table.db, table.server, chosen)
        return whisper(f"You are now playing {chosen.name}.")

    await answer(interaction, choose)


@pressed("sheets")
def _listing(table: Table, press: Press) -> Reply:
    own = sheets.listing(table.db, table.server, owner=table.user)
    others = [each for each in sheets.listing(table.db, table.server) if each.owner != table.user]
    lines = [bold(escape(each.name)) + (" (active)" if each is own[0] else "") for each in own] or [people.NO_SHEET]
    lines += [""] * bool(others) + [f"{escape(each.name)}: <@{each.owner}>" for each in others]
    return Reply(paged(Message("Sheets", colour=BLUE), lines, press.number(0), route("sheets")), private=True)


@sheet.command(name="list", description="List your characters, and everyone else's")
async def list_sheets(interaction: discord.Interaction) -> None:
    await answer(interaction, lambda table: _listing(table, Press()))


@sheet.command(description="Delete a sheet, after asking")
@app_commands.describe(name="Which sheet. Default: your active one")
@app_commands.autocomplete(name=OWN_SHEETS)
async def delete(interaction: discord.Interaction, name: Name = "") -> None:
    def confirm(table: Table) -> Reply:
        doomed = people.own_sheet(table, name)
        return whisper(
            f"Delete {doomed.name}?", Button("Delete", ask(table, "delete-sheet", doomed.id), "danger"), CANCEL
        )

    await answer(interaction, confirm)


@prompted("delete-sheet", str)
def _delete(table: Table, sheet_id: str, press: Press) -> Reply:
    doomed = stored(table, sheet_id)
    entry = table.change_sheets([doomed], [], [Heading(f"{doomed.name}: sheet deleted")])
    return whisper(f"{doomed.name} is deleted. /undo entry:{entry.number} in this channel brings the sheet back.")
