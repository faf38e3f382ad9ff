"""Expected values are from Combat & Tactics. Brann hits an orc on 8, and an orc (THAC0 19) hits AC 10 on 9."""

import pytest

from rules.combat.conditions import PRONE
from rules.errors import Refusal
from rules.maneuvers.second_edition.knockdown import knockdown_die
from tests.support.cases.openings import NO_KNOCKDOWNS, SECOND, swordsman
from tests.support.fight import Fight, character, monster

PLAIN = NO_KNOCKDOWNS | {"set-openings": "off"}


@pytest.mark.parametrize(
    ("mastery", "ac", "die", "damage"),
    [
        ("proficient", 6, 17, 5),
        ("proficient", 6, 18, 10),
        ("proficient", 1, 18, 10),
        ("proficient", 0, 18, 5),
        ("proficient", -10, 20, 5),
        ("master", 6, 16, 8),
        ("high master", 6, 16, 13),
        ("high master", 6, 15, 8),
    ],
)
def test_a_critical_is_a_high_die_that_hits_by_five_and_doubles_only_the_dice(mastery, ac, die, damage):
    fight = Fight(swordsman(mastery), monster(ac=ac), settings=PLAIN)
    fight.do("attack", "Brann", "orc", rolls=f"{die} 5")
    assert (fight.hp("orc"), fight.scene.choices) == (30 - damage, ())


def test_first_edition_has_no_critical_and_no_extra_roll():
    fight = Fight(swordsman(), monster())
    assert len(fight.do("attack", "Brann", "orc", rolls="20 5").rolls) == 2
    assert fight.hp("orc") == 25
    with pytest.raises(Refusal, match="2e"):
        fight.do("block", "Brann", "orc")


def test_first_edition_with_the_openings_on_has_criticals_and_blocks_but_no_knockdown():
    fight = Fight(swordsman(), monster(), settings={"set-openings": "on"})
    fight.do("attack", "Brann", "orc", rolls="20")
    fight.choose("Critical", "5")
    fight.do("block", "Brann", "orc")
    assert "Blocked" in fight.do("attack", "orc", "Brann", rolls="17 12").outcomes
    assert fight.hp("orc") == 20


def test_monsters_missiles_and_non_warriors_take_the_result_at_once():
    fight = Fight(swordsman(weapon="long bow"), character("Ysolde", cls="cleric"), monster(), settings=NO_KNOCKDOWNS)
    fight.do("attack", "Brann", "orc", rolls="19 3")
    fight.do("attack", "Ysolde", "orc", rolls="19 4")
    fight.do("attack", "orc", "Ysolde", rolls="19 5")
    assert (fight.hp("orc"), fight.hp("Ysolde"), fight.scene.choices) == (16, 38, ())


def test_the_injury_switch_adds_a_save_against_death():
    fight = Fight(swordsman(), monster(), settings=PLAIN | {"critical-result": "injury"})
    assert "injured" in fight.do("attack", "Brann", "orc", rolls="19 2 13").tags
    assert "injured" not in fight.do("attack", "Brann", "orc", rolls="19 2 14").tags


@pytest.mark.parametrize(("rolls", "falls"), [("6", False), ("7 14", False), ("7 13", True)])
def test_knockdown_needs_seven_against_a_man_then_a_failed_save(rolls, falls):
    fight = Fight(swordsman(), monster(), settings=SECOND)
    assert fight.do("attack", "Brann", "orc", rolls=f"10 3 {rolls}").roll("Knockdown").dice == "d8"
    assert bool(fight["orc"].in_group(PRONE)) == falls


def test_no_knockdown_die_is_rolled_when_it_could_not_reach():
    fight = Fight(swordsman(), monster("ogre"), settings=SECOND)
    assert len(fight.do("attack", "Brann", "ogre", rolls="10 3").rolls) == 2


@pytest.mark.parametrize(
    ("size", "mastery", "sides"),
    [("M", "master", 8), ("L", "master", 10), ("S", "master", 6), ("M", "grand master", 10)],
)
def test_the_knockdown_die_goes_by_size_and_mastery(size, mastery, sides):
    brann = Fight(swordsman(mastery, size=size))["Brann"]
    assert knockdown_die(brann, brann.adnd.weapons[0]) == sides


@pytest.mark.parametrize(("rolls", "hp"), [("8", 48), ("15 10", 48), ("15 14", 48), ("15 15 4", 44), ("15 9 4", 44)])
def test_a_block_hits_ac_4_with_a_lower_die_than_the_attack(rolls, hp):
    fight = Fight(swordsman(), monster(), settings=PLAIN)
    fight.declare("block", "Brann", "orc")
    fight.do("attack", "orc", "Brann", rolls=rolls)
    assert (fight.hp("Brann"), fight["Brann"].left) == (hp, 1)


def test_a_block_meets_one_blow_and_none_from_behind():
    fight = Fight(swordsman(), monster(), settings=PLAIN)
    fight.do("block", "Brann", "orc")
    fight.do("attack", "orc", "Brann", how="rear", rolls="15 1")
    fight.do("attack", "orc", "Brann", rolls="15 12")
    fight.do("attack", "orc", "Brann", rolls="15 2")
    assert fight.hp("Brann") == 45


def test_a_whip_does_not_block():
    with pytest.raises(Refusal, match="whip"):
        Fight(swordsman(weapon="whip"), monster(), settings=PLAIN).do("block", "Brann", "orc")


def test_a_blade_covers_only_a_foe_at_its_mercy_for_plus_two_and_a_critical_on_16():
    fight = Fight(swordsman(), monster(), settings=PLAIN, party=1, monsters=6)
    with pytest.raises(Refusal, match="stunned"):
        fight.do("cover", "Brann", "orc")
    fight.do("cover", "Brann", "orc", allowed=True)
    assert fight.order()[0] == "Brann"
    assert fight.do("attack", "Brann", "orc", rolls="16 4").bonuses() == {"Covering": 2}
    assert fight.do("attack", "Brann", "orc", rolls="16 4").bonuses() == {}
    assert fight.hp("orc") == 18


def test_shooting_past_a_foe_gives_it_one_attack_of_opportunity_a_round():
    fight = Fight(swordsman(weapon="long bow"), monster(), monster("goblin"), settings=PLAIN)
    fight.do("attack", "orc", "Brann", rolls="2")
    fight.do("attack", "Brann", "orc", rolls="2")
    fight.do("attack", "Brann", "goblin", rolls="2 12 5")
    fight.do("attack", "Brann", "goblin", rolls="2")
    assert fight.hp("Brann") == 43


@pytest.mark.parametrize(
    ("cls", "level", "limit"), [("fighter", 4, 3), ("fighter", 5, 4), ("thief", 4, 1), ("thief", 5, 2)]
)
def test_attacks_of_opportunity_are_limited_by_class_and_level_and_cost_no_attack(cls, level, limit):
    fight = Fight(character(level=level, cls=cls), *[monster()] * 5, settings=PLAIN)
    for number in range(1, limit + 1):
        fight.do("opportunity", "Brann", f"o{number}", rolls="2")
    with pytest.raises(Refusal, match="all of this round's"):
        fight.do("opportunity", "Brann", "o5")
    assert fight["Brann"].left == 1


def test_a_withdrawal_draws_no_blow():
    fight = Fight(swordsman(), monster(), settings=PLAIN)
    fight.do("attack", "orc", "Brann", rolls="2")
    assert not fight.do("withdraw", "Brann").rolls
    assert (fight["Brann"].attackers, fight["Brann"].left) == ([], 0)
