"""Expected values are from "No Quarter!". Brann checks at 7. An orc is STR 12 and 6 ft, an ogre 18 and 9 ft."""

import pytest

from rules.combat.adnd.initiative import lead
from rules.errors import Refusal
from tests.support.fight import Fight, character, monster


def bash_fight(foe="orc", settings=None, foe_stats=None, **stats):
    brann = character(known=["d30.body-bash"], **stats)
    return Fight(brann, character("Hild", 5), monster(foe, **(foe_stats or {})), settings=settings)


def bash(fight, rolls, foe="orc", **options):
    return fight.do("d30.body-bash", "Brann", foe, rolls=rolls, **options)


@pytest.mark.parametrize(("die", "falls"), [(12, False), (13, True)])
def test_the_foe_stays_up_at_or_under_its_strength(die, falls):
    report = bash(bash_fight(), f"7 {die} {'1' * falls} 30")
    assert ("knocked down" in report.tags) == falls


def test_a_failed_check_costs_the_attack_but_still_rolls_3d10():
    fight = bash_fight()
    report = bash(fight, "8 11")
    assert [each.dice for each in report.rolls] == ["d30", "3d10"]
    assert fight["Brann"].left == 1


def test_dexterity_or_less_on_3d10_keeps_the_attack():
    fight = bash_fight()
    assert "attack kept" in bash(fight, "8 10 8 5").tags
    assert (fight.hp("orc"), fight["Brann"].left) == (25, 1)


@pytest.mark.parametrize(("height", "modifier"), [(9, -2), (10, -4), (7.5, 0), (4, 2), (2, 4)])
def test_height_counts_in_whole_two_foot_steps(height, modifier):
    report = bash(bash_fight(foe_stats={"height": height}), "7 2 30")
    assert report.bonuses("Stay up").get("Height", 0) == modifier


def test_a_shield_adds_two_unless_it_is_left_out():
    assert bash(bash_fight(shield="medium"), "7 2 30").bonuses("Stay up") == {"Shield": 2}
    assert bash(bash_fight(shield="medium"), "7 2 30", shield="no").bonuses("Stay up") == {}


def test_only_the_armours_plus_helps_the_defender():
    fight = bash_fight(foe_stats={"armour_plus": 2, "shield": "small", "shield_plus": 3, "protection": 1})
    assert bash(fight, "7 2 30").bonuses("Stay up") == {"Magic armour": -2}


def test_a_natural_1_always_stands_and_a_natural_20_always_falls():
    assert "knocked down" not in bash(bash_fight(foe_stats={"strength": 1}, shield="small"), "7 1 30").tags
    assert "knocked down" in bash(bash_fight("ogre"), "7 20 1 30", "ogre").tags


@pytest.mark.parametrize("foe", ["hill giant", "wolf"])
def test_giants_and_beasts_are_refused_unless_the_dm_allows(foe):
    with pytest.raises(Refusal, match="human-like"):
        bash(bash_fight(foe), "", foe)
    assert bash(bash_fight(foe), "30 30", foe, allowed=True).outcomes == ["The bash fails"]


@pytest.mark.parametrize("result", [1, 2, 3, 4])
def test_everyone_gains_the_results_bonus_to_hit(result):
    fight = bash_fight()
    bash(fight, f"7 30 {result} 30")
    assert list(fight.do("attack", "Hild", "orc", rolls="1").bonuses().values()) == [result]


def test_one_knee_loses_one_attack_and_makes_the_rest_last_at_minus_one():
    fight = bash_fight("berserker")
    bash(fight, "7 30 1 30", "berserker")
    assert fight["berserker"].left == 1
    assert fight.order()[-1] == "berserker"
    assert fight.do("attack", "berserker", "Brann", rolls="1").bonuses() == {"On one knee": -1}
    fight.next_round()
    assert not fight["berserker"].state.effects


def test_both_knees_loses_this_round_if_the_foe_has_not_struck():
    fight = bash_fight()
    bash(fight, "7 30 2 30")
    with pytest.raises(Refusal, match="can't attack"):
        fight.do("attack", "orc", "Brann")
    fight.next_round()
    assert fight.do("attack", "orc", "Brann", rolls="1").outcomes == ["Miss"]


def test_both_knees_loses_the_next_round_if_the_foe_has_struck():
    fight = bash_fight()
    fight.do("attack", "orc", "Brann", rolls="1")
    bash(fight, "7 30 2 30")
    fight.next_round()
    with pytest.raises(Refusal):
        fight.do("attack", "orc", "Brann")
    assert fight.do("attack", "Hild", "orc", rolls="1").bonuses() == {"On both knees": 2}
    fight.next_round()
    assert not fight["orc"].state.effects


def test_sitting_loses_initiative_in_the_round_after_the_lost_one():
    fight = bash_fight()
    bash(fight, "7 30 3 30")
    fight.next_round("1 6")
    assert lead(fight["orc"], fight["Brann"]) == -1
    fight.next_round("1 6")
    assert lead(fight["orc"], fight["Brann"]) == 1


def test_flat_gives_everyone_fighting_it_an_extra_attack():
    fight = bash_fight()
    fight.do("attack", "Hild", "orc", rolls="1")
    bash(fight, "7 30 4 30")
    assert (fight["Brann"].free_blows, fight["Hild"].free_blows) == (1, 1)
    report = fight.do("attack", "Hild", "orc", rolls="1")
    assert report.notes == ["Foe knocked flat: this attack is extra."]
    assert fight["Hild"].free_blows == 0


def test_the_foe_keeps_its_shield_and_dexterity():
    fight = bash_fight(foe_stats={"shield": "small", "dexterity": 16})
    bash(fight, "7 30 4 30")
    assert fight.ac("orc") == 6


@pytest.mark.parametrize(
    ("height", "die", "posture"), [(2, 1, "Sitting"), (2, 4, "Flat on the ground"), (9, 1, "On one knee")]
)
def test_the_height_switch_moves_the_d4_within_the_table(height, die, posture):
    fight = bash_fight(settings={"bash-height": "on"}, foe_stats={"height": height})
    bash(fight, f"7 30 {die} 30")
    assert fight["orc"].effect("d30.body-bash").name == posture
