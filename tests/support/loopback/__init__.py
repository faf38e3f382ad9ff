"""A stand-in for Discord's REST API and gateway on 127.0.0.1, which drives the real bot process.

    async with Loopback(tmp_path) as discord:
        bot = await discord.start()                          # `python bot.py`, connected, its database in tmp_path.
        result = await discord.slash("roll", dice="1d20")    # .text, .private, .messages, .errors, .seconds
        await discord.click("Go")
        discord.api.fail(500, "POST /interactions")          # The next such request gets this status.
        await bot.kill()                                     # SIGKILL. `await bot.stop()` is SIGTERM.

        other = await discord.launch("backup", env={"DISCORD_TOKEN": None})    # Doesn't wait for a connection.
        assert await other.wait() == 0, other.output

Messages, channels and commands outlive a process. A process can reach no other host. If DISCORD_OPENAPI names
Discord's openapi.json, every request body is checked against it. A request that Discord would call malformed fails
the test when the block ends.
"""

from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback, until
from tests.support.loopback.wire import APP, CHANNEL, DM, GUILD, PLAYER, TOKEN, Result, Seat

__all__ = ["APP", "CHANNEL", "DM", "GUILD", "PLAYER", "TOKEN", "BotProcess", "Loopback", "Result", "Seat", "until"]
