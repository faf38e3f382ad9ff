"""/help."""

from collections.abc import Iterable

import discord
from discord import app_commands

from cogs.host.pipeline import Suggestion, answer, suggests
from cogs.host.routes import Press, anywhere, pressed, route
from cogs.host.table import Table
from cogs.play.options import Filled, Name, likely_actor, likely_system, matching
from cogs.views.help import Topic, find_topics, topics
from cogs.views.messages import BLUE, Button, Item, Menu, Message, Reply, paged
from data.markdown import bold, escape
from rules.errors import InputError
from rules.names import squash
from rules.odds import own_chance


def _menu(placeholder: str, offered: Iterable[Topic]) -> Menu:
    return Menu(placeholder, route("help"), [Item(each.title, each.key, each.about) for each in offered])


def _page(table: Table, topic: Topic, page: int = 0, others: Iterable[Topic] = ()) -> Reply:
    lines = list(topic.lines(table.settings))
    reader = likely_actor(table, {}) if topic.action else None
    if (
        topic.action
        and reader
        and reader.state.system == topic.action.system
        and (chance := own_chance(reader, topic.action))
    ):
        lines.append(f"{bold('Your chance')} {escape(reader.name)}'s {escape(chance[0])}: {float(chance[1]):.2%}")
    message = paged(Message(escape(topic.title), colour=BLUE), lines, page, route("help", topic.key))
    message.controls += [_menu("See also" if others else "Browse", others or [topics()[each] for each in topic.see])]
    if topic.key != "start":
        message.controls.append(Button("Contents", route("help", "start")))
    return Reply(message, private=True)


def _in_own_game(table: Table, found: list[Topic]) -> list[Topic]:
    """The other game's entries are left out, unless only it has the name."""
    system = likely_system(table, {})
    own = [each for each in found if not each.action or each.action.system == system]
    return own if any(each.action for each in own) else found


def _look_up(table: Table, typed: str) -> Reply:
    found = find_topics(typed) if typed else [topics()["start"]]
    if not found:
        raise InputError(f"I have no page on “{typed[:40]}”. Plain /help lists what there is.")
    found, system = _in_own_game(table, found), likely_system(table, {}) or "adnd"
    found.sort(key=lambda each: not each.action or (not each.action.rule_set and each.action.system != system))
    versions = [each for each in found if each.action and (each.action.rule_set or each.action.system == system)]
    if len(versions) < 2:
        reply = _page(table, found[0], others=found[1:])
        if typed and squash(typed) not in map(squash, (found[0].key, found[0].title, *found[0].names)):
            reply.message.text = escape(f"Nothing is called “{typed[:40]}”. This is the nearest.")
        return reply
    lines = [f"{bold(escape(each.title))} `{each.key}`\n{escape(each.about)}" for each in versions]
    body = "\n".join(["Several rule sets use this name. A command takes the version that you know.", "", *lines])
    name = versions[0].action.name if versions[0].action else typed
    return Reply(Message(escape(name), body, colour=BLUE, controls=[_menu("Which one?", found)]), private=True)


@pressed("help")
def _browse(table: Table, press: Press) -> Reply:
    key = press.values[0] if press.values else press.word
    return _page(table, topics().get(key) or topics()["start"], press.number(1))


def _titles(table: Table, typed: str, filled: Filled) -> Iterable[Suggestion]:
    own = _in_own_game(table, list(topics().values()))
    return matching(typed, [(e.title, e.key if e.action and e.action.rule_set else e.title) for e in own])


@anywhere
@app_commands.command(name="help", description="Look up any maneuver, command or rule")
@app_commands.describe(topic="A name, spelt as well as you can")
@app_commands.autocomplete(topic=suggests(_titles))
async def help_command(interaction: discord.Interaction, topic: Name = "") -> None:
    await answer(interaction, lambda table: _look_up(table, topic.strip()))
