"""Maneuvers and rolls with no encounter."""

import pytest

BRANN = "Brann, fighter 7, Str 17, Int 13, Wis 15, Dex 16, hp 48, 6 ft, chain mail, shield, long sword"


async def test_a_bash_is_shown_in_the_open_and_is_in_the_log_after_a_restart(table):
    brann = await table.player(BRANN, "bash")
    card = await brann("bash", target="orc (hp 8)", rolls="d30=9 d30=11 d4=3 3d10=4,5,5 d20=6 d8=5")
    assert card.public.splitlines()[:3] == [
        "Brann: Body Bash → orc",
        "orc is knocked down: sitting",
        "Hit for 6: orc is badly wounded",
    ]
    assert "Level check: d30 (9) by hand = 9, needs ≤ 10 (level 7 +2 DEX +1 WIS) → success" in card
    assert "orc, stay up: d30 (11) by hand +2 Shield = 13, needs ≤ 12 (STR) → falls" in card
    await table.restart()
    assert "Brann: Body Bash → orc · orc is knocked down" in await brann("log show")
    assert "3d10 (4, 5, 5) by hand" in await brann.pick(f"#{card.number} ")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("feint", "Feint"),
        ("parry", "Parry"),
        ("dodge", "Dodge"),
        ("backout", "Back Out"),
        ("feigndeath", "Feign Death"),
        ("stun", "Stun"),
        ("disarm", "Disarm"),
        ("bash", "Body Bash"),
    ],
)
async def test_each_shortcut_and_its_long_form(table, command, name):
    brann = await table.player(BRANN)
    await table.player("Hild, fighter 5, hp 35, long sword")
    for target in ("orc", "Hild", "Mudling: AC 7; HD 1; hp 6; D short sword"):
        for card in (await brann(command, target=target), await brann("maneuver", name=name, target=target)):
            assert card.public.startswith(f"Brann: {name} → ") and "No Quarter!" in card


async def test_a_missing_option_is_asked_for_by_menu(table):
    brann = await table.player(BRANN, "target")
    assert (await brann("target", target="orc")).private
    table.dice(7, 1)
    assert "Aimed at the head" in (await brann.pick("head")).public
    assert "Aimed at the leg" in await brann("feint", target="orc", options="part=leg", rolls="1 1 1")


@pytest.mark.parametrize(("die", "result"), [("20", "Success"), ("21", "Failure"), ("d6=4 d10=10", "Success")])
async def test_a_level_check_needs_no_sheet(table, die, result):
    assert result in (await table.dm("levelcheck", level=12, dex=18, wis=18, rolls=die)).public


async def test_an_impossible_die_is_refused_and_a_spare_one_mentioned(table):
    refused = await table.dm("levelcheck", level=3, rolls="31")
    assert refused.private and "1 to 30" in refused
    assert "Not used: d8=4" in await table.dm("levelcheck", level=3, rolls="3 d8=4")


async def test_initiative_with_no_encounter_rolls_for_two_sides(table):
    assert "Monsters first" in (await table.person("anyone")("initiative", rolls="2 5")).public


async def test_someone_elses_sheet_is_not_changed(table):
    brann, _ = await table.player(BRANN), await table.player("Hild, fighter 5, hp 35")
    assert "Hild's sheet is not changed" in await brann("attack", target="Hild", rolls="20 5")
    await table.dm("attack", who="ogre", target="Hild", rolls="20 5")
    assert (await table.state("Hild")).hp == 30


async def test_a_choice_waits_through_a_restart_for_its_owner(table):
    brann = await table.player(BRANN, "back out")
    card = await brann("backout", target="orc", rolls="30")
    await table.restart()
    assert "Only a server's DM or its player" in await table.person("other").press("Flee")
    table.dice(20, 3)
    assert "Hit for 3" in await brann.press("Flee")
    assert (await table.state("Brann")).hp == 45
    assert "answered already" in await brann.press_route(card.routes["Stay and try for a blow"])


async def test_a_refusal_can_be_put_to_the_dm(table):
    brann = await table.player(BRANN, "bash")
    refused = await brann("bash", target="wolf")
    assert refused.private and "human-like" in refused
    assert "The DM may allow it" in (await brann.press("Ask the DM")).public
    assert "Only the DM" in await brann.press("Allow")
    assert "Brann: Body Bash → wolf" in (await table.dm.press("Allow")).public


async def test_saves_and_checks(table):
    brann = await table.player(BRANN)
    assert "Saved: 9 damage" in await brann("save", against="breath", damage="18", rolls="12")
    assert "+2 DEX" in await brann("save", against="spell", nature="dodgeable")
    assert "Success" in await brann("check", ability="dex", rolls="16")
    assert "Failure" in await brann("check", ability="bend bars", rolls="14")
    assert (await table.state("Brann")).hp == 39


async def test_autocomplete_puts_known_maneuvers_first_and_offers_options(table):
    brann = await table.player(BRANN, "disarm")
    assert next(iter(await brann.suggestions("maneuver", "name"))) == "d30.disarm"
    assert "d30.body-bash" in await brann.suggestions("maneuver", "name", "bdy bash")
    assert "shield=no" in await brann.suggestions("maneuver", "options", "sh", name="bash")
    assert "rear, subdue" in await brann.suggestions("attack", "how", "rear, sub")
    assert "ogre" in await brann.suggestions("bash", "target", "og")
