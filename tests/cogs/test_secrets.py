"""Odd values are planted on a monster, and everything that a player can receive is searched for them."""

import re

from tests.support.table import text_of

BRANN = "Brann, fighter 15, Str 17, Int 25, Dex 16, hp 4000, chain mail, shield, long sword"
PLANTED = "Gnarl: AC -7; HD 9; hp 7351; THAC0 -9; #AT 1; D broad sword; Int 2; Str 18; XP 8642"
TELLS = re.compile(
    r"7351|73\d\d|8642|AC [-−]7|(?:THAC0|base) [-−]9|\+23|Feint [+−]|[+−]\d+ Feint|ogre|og1|hidden curse", re.IGNORECASE
)


async def everything_received(table, player):
    for file_format in ("markdown", "csv", "json"):
        player.received.append(await table.download(await player("log export", format=file_format, scope="channel")))
    for message in list(player.history()):
        player.received.append(text_of(message))
        if "Details" in repr(message.components):
            await player.press("Details", message)
    await player("log show")
    while "Earlier" in player.last.labels:
        await player.press("Earlier")
    return "\n".join(player.received)


async def test_a_player_receives_no_secret(table):
    brann, dm = await table.player(BRANN, "feint", "bash", "stun", "disarm", "parry"), table.dm
    await dm("encounter start", monsters=PLANTED)
    await dm("encounter add", monsters="ogre (hp 7333)", hidden=True, side="lurkers")
    await brann.press("Join")
    await dm("surprise", rolls="6 6")
    await dm("effect add", who="Brann", name="hidden curse", modifiers="-1 to hit", secret=True)
    await dm("charge", who="ogre", target="Brann")
    await dm("hp", who="ogre", change="-3")
    await dm("encounter edit", who="Gnarl", text="XP 8642")
    await dm("initiative")
    trackers = [table.tracker]
    for command in ("feint", "bash", "stun", "disarm", "parry", "attack"):
        await brann(command, target="Gnarl", **({"rolls": "1"} if command in ("feint", "bash") else {}))
        trackers.append(table.tracker)
    await dm("attack", who="Gnarl", target="Brann")
    await dm("save", who="all", against="spell", damage="4")
    await dm("check", who="Gnarl", ability="strength")
    await dm("morale")
    await dm("undo", entry="last")
    for command, options in (
        *(("attack", {"target": name}) for name in ("ogr", "og", "o")),
        ("sheet show", {"who": "Gnarl"}),
        ("sheet show", {}),
        ("encounter show", {}),
        ("hp", {"who": "all", "change": "-1"}),
        ("effect remove", {"name": "hidden"}),
        ("help", {"topic": "d30.feint"}),
    ):
        await brann(command, **options)
    await brann.press_route(f"rp:t:other:1:{(await table.scene()).round}")
    await dm("next")
    trackers.append(table.tracker)
    for command, option in (("attack", "target"), ("attack", "who"), ("undo", "entry"), ("effect remove", "name")):
        await brann.suggestions(command, option)
    await dm("encounter end")
    brann.received += [*trackers, await table.download(dm.last)]
    received = await everything_received(table, brann)
    assert [line for line in received.splitlines() if TELLS.search(line)] == []
    assert "lurkers" not in "".join(brann.received).lower()
    assert {"7351", "ogre", "hidden curse"} <= set(TELLS.findall(await everything_received(table, dm)))


async def test_commands_that_may_hold_secrets_are_never_answered_in_public(table):
    for command, options in (
        ("encounter start", {"monsters": PLANTED}),
        ("encounter add", {"monsters": "orc (AC 1)"}),
        ("encounter edit", {"who": "orc", "text": "hp 3"}),
        ("hp", {"who": "Gnarl", "change": "=7300"}),
        ("morale", {"rolls": "5 5"}),
    ):
        assert (await table.dm(command, **options)).result.ephemeral, command


async def test_a_hidden_monster_is_revealed_by_attacking(table):
    brann = await table.player(BRANN)
    await table.dm("encounter start", monsters="ogre", hidden=True)
    await brann.press("Join")
    assert "ogre" not in table.tracker
    assert "ogre: Attack → Brann" in (await table.dm("attack", who="ogre")).public
    assert "ogre" in table.tracker


async def test_open_stats_show_everything(table):
    brann = await table.player(BRANN, "feint")
    await table.dm("settings set", name="monster-stats", value="open")
    await table.dm("encounter start", monsters=PLANTED)
    assert "+23 Feint" in (await brann("feint", rolls="1")).public
    assert "/7351" in table.tracker
