"""/undo: taking back one entry of the log, while unrelated later ones stand."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands

from cogs.host.pipeline import Suggestion, answer, suggests
from cogs.host.routes import CANCEL, Press, ask, in_servers, pressed, prompted, route
from cogs.host.table import Table
from cogs.play.options import Filled, Name, matching
from cogs.play.results import show
from cogs.views.messages import CHOICES, Button, Item, Menu, Message, Reply, clip, pages, whisper
from data import log, sheets
from data.log import PLAYERS, Entry, Kind, Reader
from data.markdown import escape
from data.wording import summary
from rules.combat import roster
from rules.combat.changes import dependants, revert
from rules.combat.events import Event, Heading, Note, Outcome
from rules.combat.state import Scene
from rules.combat.world import World
from rules.errors import InputError
from rules.names import out_of

_LOOK_BACK = 100
_PLAYERS_OWN = (Kind.DECLARATION, Kind.SHEET)


def _objection(table: Table, reader: Reader, entry: Entry) -> str:
    """Why this user can't undo the entry, or nothing."""
    if entry.undone_by:
        return f"Entry {entry.number} is undone already."
    if entry.kind is Kind.NOTICE:
        return "That entry is a notice, such as a fight's start or end or a setting. Its own command reverses it."
    if entry.encounter and not (table.encounter and table.encounter.id == entry.encounter):
        return "That entry belongs to a fight which has ended. If it was the last one, /encounter reopen it first."
    if reader.is_dm_of(entry) or (entry.user == table.user and entry.kind in _PLAYERS_OWN):
        return ""
    if entry.user == table.user and entry.kind is not Kind.CORRECTION:
        return "A player can take back a declaration or a sheet edit, but only the DM can undo a roll."
    return "Only the DM can undo someone else's entry."


def _undoable(table: Table, *, corrections: bool = True) -> list[tuple[str, str]]:
    """Labels and numbers, the latest first."""
    reader = table.reader
    recent = log.read(table.db, table.channel, reader, limit=_LOOK_BACK, newest_first=True)
    open_to_user = [each for each in recent if not _objection(table, reader, each)]
    open_to_user = [each for each in open_to_user if corrections or each.kind is not Kind.CORRECTION]
    return [(f"#{each.number} {summary(reader.events(each))}", str(each.number)) for each in open_to_user]


def undo_menu(table: Table) -> Reply:
    items = [Item(label, number) for label, number in _undoable(table)[:CHOICES]]
    if not items:
        raise InputError("There is nothing here that you can undo. Players can take back declarations and sheet edits.")
    return whisper("Undo which? For an older entry, give /undo its number.", Menu("Entry", route("undo"), items))


def _entry(table: Table, number: int) -> Entry:
    entry, reader = log.by_number(table.db, table.channel, number), table.reader
    if not entry or not reader.events(entry):
        raise InputError(f"This channel's log has no entry {number}. /log show lists them.")
    if objection := _objection(table, reader, entry):
        raise InputError(objection)
    return entry


def _dependants(table: Table, entry: Entry) -> list[Entry]:
    later = log.read(table.db, table.channel, after=entry.number)
    standing = [each for each in later if not each.undone_by and each.kind not in (Kind.CORRECTION, Kind.NOTICE)]
    return [standing[place] for place in dependants(entry.footprint, [each.footprint for each in standing])]


def _begin(table: Table, number: int) -> Reply:
    entry, reader = _entry(table, number), table.reader
    relying = _dependants(table, entry)
    if not relying:
        return _undo(table, [entry])
    if not reader.is_dm_of(entry) and any(_objection(table, reader, each) for each in relying):
        raise InputError("Something has been rolled since that relied on it, so only the DM can undo it now.")
    lines = [f"#{each.number} {escape(clip(summary(reader.events(each)), 150))}" for each in relying]
    shown = pages(lines)
    base = ask(table, "undo", number)
    controls: list[Button | Menu] = [
        Button("Undo them too", f"{base}:all", "danger"),
        # Later rounds can't stand on a clock that has been turned back.
        *[Button("Only this", f"{base}:only")] * (not entry.footprint.moves_round),
        CANCEL,
    ]
    body = shown[0] + ("\n…and more." if len(shown) > 1 else "")
    return Reply(Message(f"Later entries relied on #{number}", body, controls=controls), private=True)


@prompted("undo", int)
def _confirmed(table: Table, number: int, press: Press) -> Reply:
    entry = _entry(table, number)
    others = _dependants(table, entry) if press.word == "all" else []
    return _undo(table, [*(_entry(table, each.number) for each in reversed(others)), entry])


def _undo(table: Table, entries: Sequence[Entry]) -> Reply:
    """The entries come latest first."""
    events: list[Event] = []
    for entry in reversed(entries):
        public, whole = summary(PLAYERS.events(entry)), summary(entry.events)
        events += [Outcome(f"#{entry.number} {public}")] if public else []
        events += [Note(f"#{entry.number} {whole}", secret=True)] if whole != public else []
    # Taking back a correction brings its entries back. They can then be undone again, so this one need not be.
    restoring = entries[-1].kind is Kind.CORRECTION
    kind = Kind.NOTICE if restoring else Kind.CORRECTION
    events.insert(0, Heading("Undo taken back" if restoring else "Undone", secret=all(each.secret for each in events)))
    corrections: dict[bool, Entry] = {}
    if on_sheets := [each for each in entries if not each.encounter]:
        corrections[False] = _undo_on_sheets(table, on_sheets, events, kind)
    if in_fight := [each for each in entries if each.encounter]:
        corrections[True] = _undo_in_fight(table, in_fight, events, kind)
    for entry in entries:
        log.mark_undone(table.db, entry, corrections[bool(entry.encounter)].number)
    if restoring:
        log.restore(table.db, table.channel, entries[-1].number)
    return show(table, corrections[bool(entries[-1].encounter)])


def _undo_in_fight(table: Table, entries: Sequence[Entry], events: Sequence[Event], kind: Kind) -> Entry:
    before = scene = table.running().scene
    for entry in entries:
        scene = revert(scene, entry.footprint)
    world = World(scene, table.settings)
    world.events += events
    for gone in {each.id for each in before.combatants} - world.states.keys():
        roster.remove(world, gone)
    for each in scene.combatants:
        was = before.get(each.id)
        if not was and sheets.is_sheet(each.id):
            # Its sheet may have changed while it was out of the fight.
            sheet = sheets.by_id(table.db, table.server, each.id)
            world.states[each.id] = roster.updated(each, sheet, scene.now) if sheet else each
        elif was and was.hp != each.hp:
            fighter = world[each.id]
            fighter.note(
                f"{each.name} is {fighter.wounds}"
                + ("." if fighter.secret else f": {out_of(each.hp, each.max_hp)} hp.")
            )
    table.redraw(table.channel, at_bottom=(before.round, before.phase) != (scene.round, scene.phase))
    return table.commit(world, kind)


def _undo_on_sheets(table: Table, entries: Sequence[Entry], events: Sequence[Event], kind: Kind) -> Entry:
    ids = {change.subject for entry in entries for change in entry.footprint.changes}
    before = [sheet for each in sorted(ids) if (sheet := sheets.by_id(table.db, table.server, each))]
    scene = Scene(tuple(before))
    for entry in entries:
        scene = revert(scene, entry.footprint)
    if not all(table.controls(each) for each in (*before, *scene.combatants)):
        raise InputError("That entry changed a sheet which is not yours to change now.")
    return table.change_sheets(before, scene.combatants, events, kind)


@pressed("undo")
def _picked(table: Table, press: Press) -> Reply:
    return _begin(table, int(press.values[0]))


def _entries(table: Table, typed: str, filled: Filled) -> Iterable[Suggestion]:
    return matching(typed, _undoable(table))


@in_servers
@app_commands.command(description="Take back an entry of the log, with all that it did")
@app_commands.describe(entry="Its number, from the foot of its card, or “last”. Default: a menu")
@app_commands.autocomplete(entry=suggests(_entries))
async def undo(interaction: discord.Interaction, entry: Name = "") -> None:
    def take_back(table: Table) -> Reply:
        typed = entry.strip().lstrip("#").partition(" ")[0].lower()
        latest = _undoable(table, corrections=False)[:1] if typed == "last" else []
        if not entry or (typed == "last" and not latest):
            return undo_menu(table)
        typed = latest[0][1] if latest else typed
        if not typed.isdecimal() or len(typed) > 15:
            raise InputError("Give the entry's number, as in /undo entry:18, or leave it out for a menu.")
        return _begin(table, int(typed))

    await answer(interaction, take_back)
