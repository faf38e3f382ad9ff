"""Sending a reply. By now the change is on disk, so a failure here must not lose the result or repeat it."""

import logging
from contextlib import suppress

import aiohttp
import discord

from cogs.host import payloads
from cogs.views.messages import Message, Reply

log = logging.getLogger(__name__)
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
_ALREADY_ANSWERED = 40060
_POSTED = Message(text="Done: the result is in the channel.")


async def deliver(interaction: discord.Interaction, reply: Reply) -> None:
    source, deferred = interaction.message, interaction.response.is_done()
    from_private = source is not None and source.flags.ephemeral
    moved = not reply.private and (deferred or from_private) and bool(interaction.guild_id)
    message, posts = (_POSTED, [reply.message, *reply.posts]) if moved else (reply.message, reply.posts)
    try:
        if reply.form and not deferred:
            await interaction.response.send_modal(payloads.modal(reply.form))
        elif deferred:
            await interaction.edit_original_response(**payloads.arguments(message, editing=True))
        elif from_private:
            await interaction.response.edit_message(**payloads.arguments(message, editing=True))
        else:
            await interaction.response.send_message(**payloads.arguments(message), ephemeral=reply.private)
    except NETWORK_ERRORS as error:
        if getattr(error, "code", 0) != _ALREADY_ANSWERED:
            log.warning("An answer in channel %s failed: %s", interaction.channel_id, error)
            posts = posts if reply.private or moved else [message, *posts]
    for each in posts:
        await post(interaction, each)
    for each in reply.asides:
        with suppress(*NETWORK_ERRORS):
            await interaction.followup.send(**payloads.arguments(each), ephemeral=True)
    if reply.spent and source and not from_private:
        await _remove_spent_buttons(interaction, source)


async def post(interaction: discord.Interaction, message: Message) -> int | None:
    """Put a message in the channel, as a follow-up if the bot may not post there, and return its id."""
    lacking = payloads.lacking(interaction)
    if not payloads.POSTING.intersection(lacking) and not (message.files and "Attach Files" in lacking):
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        try:
            return (await channel.send(**payloads.arguments(message, embeds="Embed Links" not in lacking))).id
        except NETWORK_ERRORS as error:
            log.warning("A post in channel %s failed: %s", interaction.channel_id, error)
    try:
        sent: discord.WebhookMessage = await interaction.followup.send(**payloads.arguments(message), wait=True)
    except NETWORK_ERRORS as error:
        log.warning("A result in channel %s reached only the log: %s", interaction.channel_id, error)
        return None
    return sent.id


async def _remove_spent_buttons(interaction: discord.Interaction, source: discord.Message) -> None:
    """Those whose route differs from the pressed one only in its last part."""
    family = str(dict(interaction.data or {}).get("custom_id", "")).rpartition(":")[0]
    view = discord.ui.View.from_message(source, timeout=None)
    for item in view.children:
        if str(getattr(item, "custom_id", "")).rpartition(":")[0] == family:
            view.remove_item(item)
    view.stop()
    with suppress(*NETWORK_ERRORS):
        await source.edit(view=view)
