"""Commands, and the routes by which buttons, menus and forms find their handlers.

A route is the component's whole custom id, so nothing about it lives in memory and it works after a restart. Route
names and their arguments are a released format: a button posted by an earlier version must go on working.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import msgspec
from discord import app_commands

from cogs.host.table import Table
from cogs.views.messages import Button, Reply, whisper
from data import prompts
from rules.errors import InputError

PREFIX = "rp"
P = TypeVar("P")
Command = app_commands.Command[Any, ..., Any]
C = TypeVar("C", bound=Command | app_commands.Group)
COMMANDS: dict[str, Command | app_commands.Group] = {}


def all_commands() -> dict[str, Command]:
    """By full name, subcommands included."""
    tops = [each for _, each in sorted(COMMANDS.items())]
    found = [each for top in tops for each in (top.commands if isinstance(top, app_commands.Group) else [top])]
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def in_servers(command: C) -> C:
    """Offer a command or group in servers only."""
    command.allowed_contexts = app_commands.AppCommandContext(guild=True)
    COMMANDS[command.name] = command
    return command


def anywhere(command: C) -> C:
    """Offer it in direct messages too."""
    in_servers(command).allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
    return command


@dataclass(frozen=True)
class Press:
    """`args` come from the route, `values` from a menu and `fields` from a form. `prompt` is a prompt's own route."""

    args: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    fields: Mapping[str, str] = field(default_factory=dict)
    prompt: str = ""

    def number(self, place: int) -> int:
        return int(self.args[place]) if place < len(self.args) else 0

    @property
    def word(self) -> str:
        return self.args[0] if self.args else ""


Handler = Callable[[Table, Press], Reply]
HANDLERS: dict[str, Handler] = {}
_PROMPTS: dict[str, tuple[Any, Callable[[Table, Any, Press], Reply], bool]] = {}


def route(name: str, *args: object) -> str:
    return ":".join([PREFIX, name, *map(str, args)])


def pressed(name: str) -> Callable[[Handler], Handler]:
    """Handle `route(name, ...)` inside a transaction. The handler checks for itself who may press."""

    def register(handler: Handler) -> Handler:
        assert name not in HANDLERS, name
        HANDLERS[name] = handler
        return handler

    return register


def prompted(
    kind: str, payload: type[P], *, shared: bool = False
) -> Callable[[Callable[[Table, P, Press], Reply]], Callable[[Table, P, Press], Reply]]:
    """Handle the answer to `ask(table, kind, ...)`. Only the user who was asked may answer, unless it is `shared`."""

    def register(handler: Callable[[Table, P, Press], Reply]) -> Callable[[Table, P, Press], Reply]:
        assert kind not in _PROMPTS, kind
        _PROMPTS[kind] = (payload, handler, shared)
        return handler

    return register


def ask(table: Table, kind: str, payload: object, *, key: str | None = None) -> str:
    """Store what an answer will need, and return its route. Add ":word" to tell several buttons apart.

    The prompt is answered once; an answer that ends in an error, or only opens a form, leaves it open.
    """
    return route(
        "p", prompts.add(table.db, table.server, table.channel, table.user, int(time.time()), kind, payload, key)
    )


@pressed("p")
def _answer_prompt(table: Table, press: Press) -> Reply:
    prompt = prompts.by_id(table.db, table.channel, press.number(0))
    if not prompt:
        raise InputError("That has been answered already, or is out of date.")
    payload, handler, shared = _PROMPTS[prompt.kind]
    if prompt.user != table.user and not shared:
        raise InputError("That question is for someone else.")
    press = replace(press, args=press.args[1:], prompt=route("p", prompt.id))
    reply = handler(table, msgspec.json.decode(prompt.payload, type=payload), press)
    if not reply.form:
        prompts.remove(table.db, prompt)
    return reply


@pressed("cancel")
def _cancel(table: Table, press: Press) -> Reply:
    return whisper("Nothing was changed.")


CANCEL = Button("Cancel", route("cancel"))
