"""The same commands on an empty database and on a large one."""

import sqlite3
from contextlib import closing
from statistics import median

from tests.benchmarks.rig import in_turns, ms, rig, table, verdict
from tests.support.load import Brawl, answered
from tests.support.loopback import CHANNEL, GUILD, PLAYER

SERVERS, SHEETS_EACH, ENTRIES_EACH = 10_000, 10, 100


def _copy(db, name, copies, where, /, **changed):
    """Insert the chosen rows again for each `n` in `copies`, with some columns given by SQL expressions."""
    columns = [row[1] for row in db.execute(f"PRAGMA table_info({name})") if row[1] != "id"]
    values = ", ".join(changed.get(each, each) for each in columns)
    db.execute(
        f"WITH RECURSIVE copies (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {copies}) "
        f"INSERT INTO {name} ({', '.join(columns)}) SELECT {values} FROM model_{name} CROSS JOIN copies WHERE {where}"
    )


async def _fill(made):
    """Play one real fight, and give every server a copy, with their log entries interleaved as they would be."""
    await made.start()
    model = await Brawl(made.discord, SERVERS).begin()
    made.streams = [model.commands()]
    await made.play(ENTRIES_EACH)
    await model.do("encounter end", model.dm)
    await made.process.stop()
    with closing(sqlite3.connect(made.discord.database)) as db, db:
        for name in ("encounters", "sheets", "log"):
            db.execute(f"CREATE TEMP TABLE model_{name} AS SELECT * FROM {name}")
            db.execute(f"DELETE FROM {name}")
        place = {"server": f"{GUILD} + n", "channel": f"{CHANNEL} + n"}
        _copy(db, "encounters", SERVERS, "true", **place, tracker="NULL")
        _copy(db, "log", SERVERS, f"number <= {ENTRIES_EACH}", **place, encounter="n + 2")
        name, owner = f"'veteran ' || (n / {SERVERS})", f"{PLAYER} + 10 * (n % {SERVERS}) + n / {SERVERS}"
        where = {"server": f"{GUILD} + n % {SERVERS}", "owner": owner}
        _copy(db, "sheets", SERVERS * SHEETS_EACH, "id = 1", **where, key=name, name=name)
        db.execute("INSERT OR IGNORE INTO servers (id) SELECT server FROM encounters")
        db.execute("INSERT INTO interactions SELECT id << 22 FROM log")
        counts = [db.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in ("servers", "sheets", "log")]
    size = made.discord.database.stat().st_size / 1e6
    print("{:,} servers, {:,} sheets and {:,} log entries".format(*counts), f"in {size:,.0f} MB.\n")


async def _look_things_up(made, brawl):
    discord, brann = made.discord, brawl.players["Brann"]
    for _ in range(30):
        for name, sending in (
            ("`/sheet show`", discord.send("sheet show", brann)),
            ("`/log show`", discord.send("log show", brann)),
            ("Autocomplete of a target", discord.type("attack", brann, target="o")),
            ("Autocomplete of a sheet", discord.type("sheet show", brann, who="b")),
        ):
            result = await answered(sending)
            assert result.data.get("embeds") or result.data.get("choices"), result.data
            made.times[name].append(result.seconds)


async def run():
    async with rig() as empty, rig() as full:
        await _fill(full)
        rigs = (empty, full)
        starts = [[await each.start() for each in rigs] for _ in range(5)]
        brawls = [(await each.seat())[0] for each in rigs]
        await in_turns(rigs, each=190, turns=10)
        for _ in range(20):
            for each, brawl in zip(rigs, brawls, strict=True):
                await _look_things_up(each, brawl)
    rows = []
    for name in empty.times:
        small, large = (median(each.times[name]) for each in rigs)
        label = f"`/{name}`" if name.isalpha() else name
        rows.append([label, ms(small), ms(large), f"{large / small:.2f}", f"1.2: {verdict(large / small <= 1.2)}"])
    small, large = map(median, zip(*starts, strict=True))
    rows.append(["Start-up", ms(small), ms(large), f"{large / small:.2f}", f"2 s: {verdict(large < 2)}"])
    table(["Median", "Empty, ms", "Full, ms", "Times", "Target"], *rows)
