"""Plain messages turned into what discord.py sends, within Discord's limits."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from cogs.views.messages import BODY, CHOICE, CHOICES, FORM_TEXT, LABEL, TEXT, TITLE, Button, Form, Menu, Message, clip

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDED, True))
POSTING = frozenset({"View Channel", "Send Messages", "Send Messages in Threads"})
_ROWS, _ROW_WIDTH, _FORM_LABEL = 5, 5, 45
_PHONE_WIDTH = 4
"""A full row of buttons wraps raggedly on a phone."""
_ROW, _BUTTON, _MENU = 1, 2, 3


def lacking(interaction: discord.Interaction) -> tuple[str, ...]:
    """The permissions that the bot needs and is without, where the interaction happened."""
    held = interaction.app_permissions
    if not interaction.guild_id or held.administrator or held.value & PERMISSIONS.value == PERMISSIONS.value:
        return ()
    irrelevant = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    return tuple(words for name, words in _NEEDED.items() if name != irrelevant and not getattr(held, name))


class _Rows(discord.ui.View):
    """Components as Discord takes them, which is several times quicker than making discord.py's items.

    It is stopped before it is sent, so that discord.py keeps nothing: routes do the dispatching.
    """

    def __init__(self, rows: list[list[dict[str, Any]]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": row} for row in self._rows]


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": clip(item.label, CHOICE), "value": item.value}
        | ({"description": clip(item.about, CHOICE)} if item.about else {})
        for item in menu.items[:CHOICES]
    ]
    return {
        "type": _MENU,
        "custom_id": menu.route,
        "placeholder": clip(menu.placeholder, CHOICE),
        "options": options,
        "min_values": 1,
        "max_values": len(options) if menu.several else 1,
    }


def _button(button: Button) -> dict[str, Any]:
    style = getattr(discord.ButtonStyle, button.look).value
    return {"type": _BUTTON, "custom_id": button.route, "label": clip(button.label, LABEL), "style": style}


def view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    rows = [[_menu(each)] for each in controls if isinstance(each, Menu) and each.items]
    buttons = [_button(each) for each in controls if isinstance(each, Button)]
    width = _PHONE_WIDTH if len(buttons) <= (_ROWS - len(rows)) * _PHONE_WIDTH else _ROW_WIDTH
    rows += [buttons[first : first + width] for first in range(0, len(buttons), width)]
    return _Rows(rows[:_ROWS])


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=clip(form.title, _FORM_LABEL), custom_id=form.route)
    for field in form.fields[:_ROWS]:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.name,
            placeholder=clip(field.hint, CHOICE) or None,
            default=clip(field.value, FORM_TEXT) or None,
            required=field.required,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        )
        made.add_item(discord.ui.Label(text=clip(field.label, _FORM_LABEL), component=box))
    made.stop()
    return made


def arguments(message: Message, *, editing: bool = False, embeds: bool = True) -> dict[str, Any]:
    """For `send`, or for `edit`, where whatever the message lacks has to be cleared."""
    found: dict[str, Any] = {"content": None, "embed": None, "view": None} if editing else {}
    text = message.text
    if (message.title or message.body) and embeds:
        embed = discord.Embed(
            title=clip(message.title, TITLE), description=clip(message.body, BODY), colour=message.colour
        )
        if message.footer:
            embed.set_footer(text=clip(message.footer, TITLE))
        if message.image:
            embed.set_image(url=f"attachment://{message.image}")
        found["embed"] = embed
    elif message.title or message.body:
        text = "\n".join(filter(None, [text, message.title and f"**{message.title}**", message.body]))
    if text:
        found["content"] = clip(text, TEXT)
    if message.controls:
        found["view"] = view(message.controls)
    files = [
        discord.File(io.BytesIO(e.content), e.name, description=clip(e.about, 1024) or None) for e in message.files
    ]
    if files or editing:
        found["attachments" if editing else "files"] = files
    if message.pings:
        users = [discord.Object(each) for each in message.pings[:100]]
        found["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return found
