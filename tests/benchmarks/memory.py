"""Resident memory: idle, over 100,000 commands, and with 10,000 servers connected."""

import asyncio

from tests.benchmarks.rig import bare, rig, table, verdict
from tests.support.loopback import CHANNEL, GUILD
from tests.support.loopback.wire import Channel

CHANNELS, STEP, STEPS, SERVERS = 50, 5000, 20, 10_000
_UNTIL_READY = 3


async def _idle(made):
    await asyncio.sleep(_UNTIL_READY)
    return made.megabytes()


async def run():
    async with bare() as yardstick:
        rows = [["Bare bot, idle", f"{await _idle(yardstick):.1f}", ""]]
    async with rig() as ours:
        await ours.start()
        idle, sizes = await _idle(ours), {}
        rows.append(["Riposte, idle", f"{idle:.1f}", f"under 80: {verdict(idle < 80)}"])
        await ours.seat(CHANNELS)
        for step in range(1, STEPS + 1):
            await ours.play(STEP // CHANNELS)
            sizes[step * STEP] = ours.megabytes()
    rows += [[f"After {each:,} commands", f"{sizes[each]:.1f}", ""] for each in (10_000, 50_000, 100_000)]
    rows[-1][-1] = f"within 2% of that at 10,000: {verdict(sizes[100_000] <= 1.02 * sizes[10_000])}"
    async with rig() as wide:
        wide.discord.channels.update({CHANNEL + n: Channel(CHANNEL + n, GUILD + n) for n in range(SERVERS)})
        await wide.start()
        rows.append([f"Idle in {SERVERS:,} servers of one channel", f"{await _idle(wide):.1f}", ""])
    table(["Resident memory", "MB", "Target"], *rows)
