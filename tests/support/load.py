"""Fights that go on for ever, to keep the real process busy in crash tests and benchmarks."""

from tests.support.loopback import CHANNEL, DM, GUILD, PLAYER, Seat

_SHEET = "{}, fighter 6, Str 17, Dex 16, Wis 15, hp 9000, 6 ft, chain mail, shield, long sword"
_PARTY = ("Brann", "Hild", "Osk", "Ysolde")


async def answered(sending):
    result = await sending
    await result.answered.wait()
    return result


class Brawl:
    """Four characters against orcs, in a server of their own. Everyone has hit points for thousands of rounds."""

    def __init__(self, discord, number=0, combatants=20):
        self.discord, self.orcs = discord, combatants - len(_PARTY)
        place = {"channel": CHANNEL + number, "guild": GUILD + number}
        self.dm = Seat(DM, **place)
        self.players = {name: Seat(PLAYER + 10 * number + n, **place) for n, name in enumerate(_PARTY)}

    async def do(self, command, seat, **options):
        return await answered(self.discord.send(command, seat, **options))

    async def begin(self):
        await self.do("encounter start", self.dm, monsters=f"{self.orcs} orcs (hp 9000)")
        for name, seat in self.players.items():
            await self.do("sheet create", seat, text=_SHEET.format(name))
            await self.do("sheet learn", seat, maneuver="body bash")
            assert "joins" in (joined := await self.do("encounter join", seat)).text, joined.text
        return self

    def commands(self):
        """Round after round of (command, seat, options), all of which the rules allow whatever the dice do.

        Thirteen orcs and one character attack. The other three characters bash three orcs that do nothing.
        """
        while True:
            yield "initiative", self.dm, {}
            for number in range(13):
                yield "attack", self.dm, {"who": f"o{number + 1}", "target": _PARTY[number % len(_PARTY)]}
            for number, seat in enumerate(self.players.values()):
                yield "bash" if number else "attack", seat, {"target": f"o{13 + number}"}
            yield "next", self.dm, {}
