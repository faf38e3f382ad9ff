"""The tracker's buttons."""

from collections.abc import Callable

from cogs.encounter import join_encounter, whole_fight
from cogs.host.routes import Press, pressed
from cogs.host.table import Table
from cogs.play.lifecycle import end_encounter
from cogs.play.menus import pick_actors, same_targets
from cogs.round import check_morale, check_surprise, next_round, roll_initiative
from cogs.undo import undo_menu
from cogs.views.messages import Message, Reply, whisper
from cogs.views.tracker import brief
from rules.combat.round import waiting_on
from rules.errors import InputError


def _nudge(table: Table) -> Reply:
    table.as_dm("nudge the players")
    waiting = [each for each in waiting_on(table.world()) if each.state.owner is not None]
    if not waiting:
        raise InputError("No player is holding up the round.")
    owners = list(dict.fromkeys(each.state.owner or 0 for each in waiting))[:50]
    return Reply(
        Message(text=f"{' '.join(f'<@{each}>' for each in owners)} The fight waits for {brief(waiting)}.", pings=owners)
    )


def _dm_view(table: Table) -> Reply:
    table.as_dm("see that")
    return whole_fight(table, Press())


_ANY_ROUND: dict[str, Callable[[Table], Reply]] = {
    "join": join_encounter,
    "nudge": _nudge,
    "view": _dm_view,
    "undo": undo_menu,
    "end": end_encounter,
}
_THIS_ROUND: dict[str, Callable[[Table], Reply]] = {
    "go": lambda table: pick_actors(table, "go"),
    "dice": lambda table: pick_actors(table, "dice"),
    "declare": lambda table: pick_actors(table, "declare"),
    "other": lambda table: pick_actors(table, "other"),
    "surprise": check_surprise,
    "initiative": roll_initiative,
    "same": same_targets,
    "next": next_round,
    "morale": check_morale,
}


@pressed("t")
@pressed("onward")
def _tracker_button(table: Table, press: Press) -> Reply:
    name, encounter = press.word, table.encounter
    if not encounter or encounter.id != press.number(1):
        raise InputError("That tracker belongs to a fight which has ended.")
    if name in _THIS_ROUND and encounter.scene.round != press.number(2):
        table.redraw(table.channel)
        return whisper(f"That button was for an earlier moment. It is now round {encounter.scene.round}.")
    return (_ANY_ROUND | _THIS_ROUND)[name](table)
