"""A process on a loopback Discord of its own, and ways to time it."""

import asyncio
import gc
import os
import re
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import islice, repeat
from pathlib import Path

from tests.support.load import Brawl, answered
from tests.support.loopback import CHANNEL, GUILD, Loopback, Seat, until

SETTINGS = {"COMMANDS_PER_MINUTE": 0, "BACKUPS_KEPT": 0}
_TRACKERS_AT_REST = 1.1
_BARE_BOT = Path(__file__).with_name("bare_bot.py")


class Rig:
    """`times` holds each command's seconds from its event leaving to its answer arriving."""

    def __init__(self, discord):
        self.discord, self.process = discord, None
        self.streams, self.times = [], defaultdict(list)
        self.elapsed = self.cpu = 0
        self.has_trackers = False

    async def start(self, **program):
        """Returns the seconds until it takes commands."""
        if self.process:
            await self.process.stop()
        began = time.perf_counter()
        self.process = await self.discord.start(env=SETTINGS, **program)
        return time.perf_counter() - began

    async def seat(self, channels=1, combatants=20):
        brawls = await asyncio.gather(*(Brawl(self.discord, n, combatants).begin() for n in range(channels)))
        self.streams = [each.commands() for each in brawls]
        self.has_trackers = True
        return brawls

    async def play(self, each):
        """So many commands in every channel at once, each sent when the channel's last is answered."""
        self.discord.api.forget()
        gc.collect()
        gc.disable()  # A pause in this process would be counted against the bot.
        began = time.perf_counter()
        try:
            async with asyncio.timeout(120):
                await asyncio.gather(*(self._play(islice(stream, each)) for stream in self.streams))
        finally:
            gc.enable()
        self.elapsed += time.perf_counter() - began

    async def _play(self, commands):
        for command, seat, options in commands:
            result = await answered(self.discord.send(command, seat, **options))
            assert not result.private, f"/{command} was refused or deferred: {result.text}"
            self.times[command].append(result.seconds)

    async def take_turn(self, each):
        """Play, and let the trackers catch up, so that their cost falls on this process and not on the next turn."""
        cpu = self.cpu_seconds()
        await self.play(each)
        if self.has_trackers:
            await until(lambda: time.perf_counter() - self.discord.api.calls[-1].at > _TRACKERS_AT_REST, 60)
        self.cpu += self.cpu_seconds() - cpu

    def reset(self):
        self.times.clear()
        self.elapsed = self.cpu = 0

    @property
    def all_times(self):
        return [each for times in self.times.values() for each in times]

    @property
    def cpu_each(self):
        return self.cpu / len(self.all_times)

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        """Resident."""
        return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) * 1024 / 1e6


@asynccontextmanager
async def rig():
    """Not yet started. The database is in TMPDIR, which should be on a real disk."""
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback(folder) as discord:
            discord.api.checking = False
            yield Rig(discord)


@asynccontextmanager
async def riposte(channels=1, combatants=20):
    async with rig() as made:
        await made.start()
        await made.seat(channels, combatants)
        yield made


@asynccontextmanager
async def bare(channels=1):
    async with rig() as made:
        await made.start(script=_BARE_BOT)
        seats = [Seat(channel=CHANNEL + number, guild=GUILD + number) for number in range(channels)]
        made.streams = [repeat(("nothing", seat, {"target": "o1"})) for seat in seats]
        yield made


async def in_turns(rigs, each, turns):
    """A turn to warm up, and then alternate turns, so that a busy moment on the machine falls on all alike."""
    for turn in range(turns + 1):
        for one in rigs:
            await one.take_turn(each)
            if not turn:
                one.reset()


def ms(seconds):
    return f"{seconds * 1000:.2f}"


def verdict(met):
    return "met" if met else "MISSED"


def table(heading, *rows):
    for row in (heading, ["---", *["--:"] * (len(heading) - 1)], *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
