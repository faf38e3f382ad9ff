"""Finding who is meant: the user's own character, anyone in the encounter, a sheet, or a stat line."""

import re
from collections.abc import Sequence

from cogs.host.table import Table
from data import encounters, sheets
from data.statlines import read_monsters
from rules.combat import roster
from rules.combat.state import MONSTERS, PARTY, Combatant, Scene
from rules.combat.world import World
from rules.errors import InputError, NeedsTarget
from rules.names import did_you_mean, fold, listed
from rules.tables.bestiary import BESTIARY

NO_SHEET = "You have no sheet on this server. Make one with /sheet create."
_MOST_SUGGESTED = 500
_ONESELF = ("", "me", "myself")


def find_sheet(table: Table, typed: str) -> Combatant | None:
    """By whole name or unique beginning; with nothing typed, the user's active one."""
    db, server = table.db, table.server
    if not typed.strip():
        return sheets.active(db, server, table.user)
    if exact := sheets.by_name(db, server, typed):
        return exact
    begun = sheets.listing(db, server, typed, limit=8)
    if len(begun) > 1:
        raise InputError(f"“{typed[:40]}” could be {listed([each.name for each in begun], 'or')}.")
    return sheets.by_id(db, server, begun[0].id) if begun else None


def sheet_named(table: Table, typed: str) -> Combatant:
    if found := find_sheet(table, typed):
        return found
    names = [each.name for each in sheets.listing(table.db, table.server, limit=_MOST_SUGGESTED)]
    raise InputError(f"There is no sheet called “{typed[:40]}”.{did_you_mean(typed, names)}" if typed else NO_SHEET)


def own_sheet(table: Table, typed: str) -> Combatant:
    sheet = sheet_named(table, typed)
    if not table.controls(sheet):
        raise InputError(f"{sheet.name} belongs to someone else. Only its owner or a server's DM can do that.")
    return sheet


def saved_monster(table: Table, name: str) -> Combatant | None:
    """The server's own bestiary is its DMs' secret."""
    return sheets.by_name(table.db, table.server, name, monsters=True) if table.is_server_dm else None


def in_sight(table: Table) -> list[Combatant]:
    return roster.in_sight(table.running().scene, table.is_dm)


def may_act_for(table: Table, combatant: Combatant) -> bool:
    return combatant.owner == table.user or table.is_dm


def check_control(table: Table, combatants: Sequence[Combatant]) -> None:
    for each in combatants:
        if not may_act_for(table, each):
            raise InputError(f"Only the DM{' or its player' * (each.owner is not None)} can do that for {each.name}.")


def own_characters(table: Table) -> list[Combatant]:
    """The user's characters in the encounter."""
    return [each for each in table.running().scene.combatants if each.owner == table.user]


def actors_in_encounter(table: Table, who: str) -> list[Combatant]:
    """One of them may be a sheet of the user's that has yet to join."""
    if fold(who) in _ONESELF:
        seated = own_characters(table)
        if len(seated) == 1:
            return seated
        if table.is_dm and not seated:
            raise InputError("Say who acts, as in who:o1.")
        active = sheet_named(table, "")
        return [next((each for each in seated if each.id == active.id), active)]
    try:
        found = roster.find(in_sight(table), who)
    except NeedsTarget:
        raise
    except InputError:
        sheet = find_sheet(table, who)
        if not sheet or table.running().scene.get(sheet.id) or not table.controls(sheet):
            raise
        return [sheet]
    check_control(table, found)
    return found


def outside(table: Table, typed: str, system: str = "adnd") -> tuple[list[Combatant], list[str]]:
    """With no encounter: sheets, or creatures from a bestiary or a stat line, and what to say of how it was read."""
    if exact := sheets.by_name(table.db, table.server, typed):
        return [exact], []
    if re.fullmatch(r"ac ?-?[0-9]{1,2}", fold(typed)):
        raise InputError("For a monster kept on paper, leave the target out of /attack: I'll name the best AC you hit.")
    names = [part.strip() for part in typed.split(",") if part.strip()]
    if len(names) <= roster.MAX_COMBATANTS and not BESTIARY.keys() & {name.lower() for name in names}:
        found = [find_sheet(table, name) for name in names]
        if found and all(found):
            return list({each.id: each for each in found if each}.values()), []
    try:
        reading = read_monsters(typed, table.dice, lambda name: saved_monster(table, name), system)
    except InputError as error:
        known = [each.name for each in sheets.listing(table.db, table.server, limit=_MOST_SUGGESTED)]
        raise InputError(f"{error}{did_you_mean(typed, known)}") from error
    return reading.creatures, reading.remarks


def passing_scene(table: Table, *sides: Sequence[Combatant]) -> tuple[Scene, list[tuple[str, ...]]]:
    """A scene for one action, and the ids of those on each side given."""
    first = next(each for side in sides for each in side)
    world, ids = World(Scene(system=first.system), table.settings), []
    for side, members in zip((PARTY, MONSTERS), sides, strict=False):
        characters = [each for each in members if each.owner is not None and sheets.is_sheet(each.id)]
        for each in characters:
            if each.id not in world.states:
                roster.join(world, each, side)
        others = roster.add_monsters(world, [each for each in members if each not in characters], side)
        ids.append(tuple(each.id for each in (*characters, *others)))
    return world.result().scene, ids


def last_party(table: Table) -> list[Combatant]:
    """The sheets of those who were in the channel's last fight."""
    last = encounters.latest(table.db, table.channel)
    ids = [each.id for each in last.scene.combatants] if last else []
    return [sheet for each in ids if (sheet := sheets.by_id(table.db, table.server, each))]


def actors_outside(table: Table, who: str) -> list[Combatant]:
    if fold(who) in (PARTY, "all") and not sheets.by_name(table.db, table.server, who):
        if not (found := last_party(table)):
            raise InputError("No party has fought in this channel yet. Name the characters, as in Brann, Hild.")
    else:
        found = [sheet_named(table, "")] if fold(who) in _ONESELF else outside(table, who)[0]
    for each in found:
        if each.owner is not None and not table.controls(each):
            raise InputError(f"{each.name} belongs to someone else. Only its owner or a server's DM can act for it.")
    return found
