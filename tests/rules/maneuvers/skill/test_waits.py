import pytest

from rules.combat.events import Heading
from rules.combat.state import Phase
from rules.errors import Refusal
from tests.support.cases.skill import MIRA, duel, foe, hero
from tests.support.fight import Fight

RIPOSTE, STOP_THRUST, BLIND_SWING = "skill.riposte", "skill.stop-thrust", "skill.blind-swing"


def rollers(report):
    return [each.who for each in report.rolls if each.label.startswith("To hit")]


@pytest.mark.parametrize(("parry", "skill"), [(12, 14), (9, 17), (5, 21)])
def test_a_riposte_adds_the_margin_of_the_parry(parry, skill):
    fight = duel()
    fight.do(RIPOSTE, "Kade")
    report = fight.do("skill-attack", "thug", rolls=f"10 {parry}  14 10 5")
    assert (report.roll("To hit", 1).needed, fight.hp("thug"), fight["Kade"].left) == (skill, 94, 2)
    assert rollers(fight.do("skill-attack", "thug", rolls="10 5")) == ["thug"]


def test_a_riposte_outlasts_a_miss_and_a_failed_parry_but_not_the_round():
    fight = duel()
    fight.do(RIPOSTE, "Kade")
    report = fight.do("skill.all-out-attack", "thug", rolls="16  10 13 1  10 8 17")
    assert rollers(report) == ["thug", "thug", "thug", "Kade"]
    fight.next_round("")
    fight.do(RIPOSTE, "Kade")
    fight.next_round("")
    assert rollers(fight.do("skill-attack", "thug", rolls="10 5")) == ["thug"]


def test_a_riposte_can_wait_for_one_foe():
    fight = Fight(hero(), foe(), foe("orc"))
    fight.do(RIPOSTE, "Kade", "orc")
    assert rollers(fight.do("skill-attack", "thug", "Kade", rolls="10 5")) == ["thug"]
    assert rollers(fight.do("skill-attack", "orc", "Kade", rolls="10 8 15")) == ["orc", "Kade"]


def test_a_riposte_that_fells_the_foe_cuts_its_attack_short():
    fight = duel(against="hp 5")
    fight.do(RIPOSTE, "Kade")
    report = fight.do("skill.all-out-attack", "thug", allowed=True, rolls="10 12  14 5 11")
    assert "thug's All Out Attack is cut short." in report.notes


def test_a_riposte_can_be_riposted():
    fight = duel()
    fight.do(RIPOSTE, "Kade")
    fight.do(RIPOSTE, "thug")
    assert rollers(fight.do("skill-attack", "Kade", rolls="10 9  10 12  15")) == ["Kade", "thug", "Kade"]


def test_the_last_to_act_waits_until_its_next_turn():
    fight = duel()
    fight.do("skill-attack", "Kade", rolls="16")
    fight.do(RIPOSTE, "thug")
    fight.next_round("")
    assert rollers(fight.do("skill-attack", "Kade", rolls="10 9 16")) == ["Kade", "thug"]


def test_a_wait_from_before_the_encounter_is_no_free_action():
    fight = duel(phase=Phase.OPEN)
    fight.do(RIPOSTE, "Kade")
    fight.play(lambda world: world.update(phase=Phase.DECLARE))
    fight.initiative("")
    assert rollers(fight.do("skill-attack", "thug", rolls="10 5")) == ["thug"]


def test_a_stop_thrust_comes_first_and_adds_a_point_a_hex():
    fight = duel(MIRA, phase=Phase.DECLARE)
    fight.declare(STOP_THRUST, "Mira")
    fight.initiative("")
    report = fight.do("skill-charge", "thug", hexes=7, rolls="14 10 3  16")
    assert rollers(report) == ["Mira", "thug"]
    assert fight.hp("thug") == 100 - (3 + 2 + 7 - 1) * 2
    assert report.roll("To hit", 1).needed == 12 - 2  # The shock of that thrust.
    assert (fight["Mira"].left, fight["thug"].left) == (2, 0)


def test_a_stop_thrust_meets_only_a_foe_who_moved_and_can_be_parried():
    fight = duel(MIRA)
    fight.do(STOP_THRUST, "Mira")
    assert rollers(fight.do("skill-attack", "thug", rolls="16")) == ["thug"]
    fight.do("skill-move", "thug", hexes=2)
    assert fight.do("skill-attack", "thug", rolls="10 9  16").outcomes == ["Parried by thug", "Miss"]


def test_a_stop_thrust_can_be_told_how_far_the_foe_came():
    fight = duel(MIRA)
    assert fight.do(STOP_THRUST, "Mira", hexes=4, rolls="4 3").roll("Damage").total == 3 + 2 + 4


@pytest.mark.parametrize("gear", ["shield 10", "shortsword 14 (in hand)"])
def test_a_stop_thrust_needs_a_long_point_in_two_hands(gear):
    with pytest.raises(Refusal, match="both hands"):
        duel(MIRA, gear).do(STOP_THRUST, "Mira")


def test_a_readied_shield_rush_interrupts_an_attack():
    fight = duel()
    fight.do("skill.shield-rush", "Kade", ready="yes")
    report = fight.do("skill-attack", "thug", rolls="12 10 9  16")
    assert (rollers(report), fight.hp("thug"), fight["Kade"].left) == (["Kade", "thug"], 100 - (9 - 1 - 4 - 1), 2)
    assert [each.text for each in report.events if isinstance(each, Heading)][1] == "Kade: Shield Rush → thug"


@pytest.mark.parametrize(("skill", "modifier", "half"), [(14, 0, 7), (15, 0, 7), (14, -2, 6)])
def test_a_blind_swing_is_at_half_of_effective_skill(skill, modifier, half):
    fight = duel(more=f"shortsword {skill} (in hand)")
    roll = fight.do(BLIND_SWING, "Kade", modifier=modifier, rolls="9").roll()
    assert (roll.label, roll.needed, fight["Kade"].left) == ("To hit, shortsword swing", half, 2)


def test_a_blind_swing_is_never_a_thrust():
    with pytest.raises(Refusal, match="can't be a thrust"):
        duel(MIRA).do(BLIND_SWING, "Mira")


def test_a_sudden_attack_offers_a_blind_swing_in_place_of_the_plan():
    fight = duel(phase=Phase.DECLARE)
    fight.declare("skill.mighty-blow", "Kade")
    fight.initiative("")
    assert not fight.do("skill-attack", "thug", how="sudden").rolls
    assert rollers(fight.choose("Blind Swing", "7 10 5  16")) == ["Kade", "thug"]
    assert (fight.hp("thug"), fight["Kade"].state.round.declared) == (94, ())


def test_a_foe_out_of_hiding_is_sudden_and_the_plan_can_be_kept():
    fight = duel()
    fight.change("thug", lambda thug: thug.update_seat(hidden=True))
    fight.do("skill-attack", "thug", "Kade")
    assert rollers(fight.choose("Keep", "16")) == ["thug"]
    assert (fight["Kade"].left, fight["thug"].left) == (3, 2)
