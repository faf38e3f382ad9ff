"""The maneuvers that are attacks. Expected values are from "Maneuvering for Victory"."""

import pytest

from rules.combat import mods
from rules.combat.adnd.character import movement
from rules.combat.adnd.initiative import lead
from rules.combat.adnd.stats import Weapon
from rules.combat.adnd.weapons import in_hand
from rules.combat.conditions import impose
from rules.combat.state import DAY, Phase
from rules.errors import Refusal
from tests.support.fight import character, monster


def use(fight, name, rolls="", foe="orc", **options):
    return fight.do(f"victory.{name}", "Brann", foe, rolls=rolls, **options)


def brann_leads(fight):
    world = fight.world
    return lead(world[fight.id("Brann")], world[fight.id("orc")])


def test_a_feint_that_hits_gives_2_on_the_next_attack_at_that_foe_only(duel):
    fight = duel("feint", others=[monster("gnoll")])
    use(fight, "feint", "8 3")
    assert fight.hp("orc") == 27
    assert fight.do("attack", "Brann", "gnoll", rolls="2").bonuses() == {}
    fight.next_round()
    assert fight.do("attack", "Brann", "orc", rolls="2").bonuses() == {"Feint": 2}
    assert fight.do("attack", "Brann", "orc", rolls="2").bonuses() == {}


def test_a_feint_that_misses_gives_nothing(duel):
    fight = duel("feint")
    use(fight, "feint", "7")
    assert fight.do("attack", "Brann", "orc", rolls="2").bonuses() == {}


@pytest.mark.parametrize("foe", ["hill giant", "giant rat"])
def test_foes_are_from_halfling_to_ogre_size_unless_the_dm_allows(duel, foe):
    fight = duel("feint", foe=monster(foe))
    with pytest.raises(Refusal, match="halfling to ogre"):
        use(fight, "feint", foe=foe)
    assert "hit" in use(fight, "feint", "20 1", foe, allowed=True).tags


def parted(duel, **options):
    fight = duel("parting-blow")
    assert use(fight, "parting-blow", **options).outcomes == ["Waits for orc to attack"]
    fight.do("attack", "orc", "Brann", rolls="2")
    return fight


@pytest.mark.parametrize(
    ("rolls", "surrounded", "gone"), [("8 1", "no", True), ("7", "no", False), ("8 1", "yes", False)]
)
def test_a_parting_blow_comes_last_and_a_hit_withdraws(duel, rolls, surrounded, gone):
    fight = parted(duel, surrounded=surrounded)
    assert ("withdrew" in fight.choose("Strike", rolls).tags) == gone
    assert bool(fight["Brann"].attackers) != gone


@pytest.mark.parametrize(("dice", "caught"), [("2 5", True), ("5 2", False)])
def test_losing_the_next_initiative_lets_the_foe_close_again(duel, dice, caught):
    fight = parted(duel)
    fight.choose("Strike", "8 1")
    assert fight.do("attack", "orc", "Brann").outcomes == ["Brann has withdrawn out of reach"]
    fight.change("Brann", lambda brann: brann.disengage())
    fight.next_round(dice)
    assert bool(fight["Brann"].attackers) == caught


def test_a_declared_parting_blow_goes_last_in_the_order(duel):
    fight = duel("parting-blow", level=5, phase=Phase.DECLARE)
    fight.declare("victory.parting-blow", "Brann", "orc")
    fight.initiative("6 1")
    assert fight.order() == ["orc", "Brann"]


def test_after_a_kill_a_parting_blow_reaches_a_second_foe_if_an_attack_is_left(duel):
    fight = duel("parting-blow", foe=monster(hp=1), others=[monster("gnoll")])
    fight.do("attack", "Brann", "orc", rolls="8 1")
    assert "10 ft" in use(fight, "parting-blow", "9 4", "gnoll").outcomes[0]
    assert fight.hp("gnoll") == 26
    with pytest.raises(Refusal, match="none left"):
        use(fight, "parting-blow", foe="gnoll")


@pytest.mark.parametrize(
    ("options", "rolls", "hp", "falls"),
    [
        ({"feet": 3, "wall": "yes"}, "8 2", 28, False),
        ({"feet": 4, "wall": "yes"}, "8 2 14", 27, False),
        ({}, "8 2 13", 28, True),
        ({"drop": 20}, "8 2 7", 21, True),
    ],
)
def test_drive(duel, options, rolls, hp, falls):
    fight = duel("drive")
    use(fight, "drive", rolls, **options)
    assert (fight.hp("orc"), fight["orc"].total(mods.TO_BE_HIT)) == (hp, 4 * falls)


def test_drive_goes_a_foot_a_level_and_a_miss_loses_dexterity_for_the_round(duel):
    fight = duel("drive", dexterity=17)
    with pytest.raises(Refusal, match="1 ft for each"):
        use(fight, "drive", feet=8)
    assert "orc is driven back 7 ft" in use(fight, "drive", "8 1 20").outcomes
    use(fight, "drive", "7")
    assert fight.ac("Brann") == 10
    fight.next()
    assert fight.ac("Brann") == 7


def test_speed_has_three_phases_and_one_use_a_day(duel):
    fight, seen = duel("speed", "parry", level=5, phase=Phase.DECLARE), []
    fight.declare("victory.speed", "Brann")
    fight.initiative()
    for rolls in ("", "", "", "", "2", "", "3", "", "", "", ""):
        brann = fight["Brann"]
        seen.append((0 if brann.has(mods.NO_ATTACKS) else brann.left, movement(brann), brann.has(mods.NO_SPELLS)))
        if brann.has(mods.NO_ATTACKS):
            assert use(fight, "parry").outcomes == ["Parry ready"]
        fight.next(rolls)
    assert seen == [(2, 24, False)] * 5 + [(1, 12, False)] * 2 + [(0, 6, True)] * 3 + [(1, 12, False)]
    with pytest.raises(Refusal, match="once a day"):
        use(fight, "speed")
    fight.rest(DAY)
    use(fight, "speed")
    assert fight["Brann"].left == 2


def test_a_slam_staggers_the_foe_for_one_attack(duel):
    fight = duel("slam", party=3)
    use(fight, "slam", "8")
    assert (fight.hp("orc"), fight["orc"].total(mods.SLOWER), brann_leads(fight)) == (30, 2, 1)
    assert fight.do("attack", "orc", "Brann", rolls="10").bonuses() == {"Staggered": -2}
    assert brann_leads(fight) == 0


def test_a_missed_slam_slows_the_slammer(duel):
    fight = duel("slam")
    use(fight, "slam", "7")
    fight.next_round("5 3")
    assert brann_leads(fight) == 0


@pytest.mark.parametrize(
    ("save", "holds", "tangled"), [(14, "scimitar", False), (13, "scimitar", True), (12, "fist", False)]
)
def test_entangle(duel, save, holds, tangled):
    fight = duel("entangle", weapon="horseman's flail", level=5)
    use(fight, "entangle", f"10 2 {save}")
    assert (fight.hp("orc"), in_hand(fight["orc"]).name) == (27, holds)
    fight.next()
    assert fight["Brann"].has(mods.NO_ATTACKS) == fight["orc"].has(mods.NO_ATTACKS) == tangled
    fight.next()
    assert not fight["Brann"].has(mods.NO_ATTACKS)


@pytest.mark.parametrize(
    ("name", "weapon"), [("entangle", "long sword"), ("stun", "whip"), ("weapon-breaker", "dagger")]
)
def test_the_wrong_weapon_is_refused(duel, name, weapon):
    with pytest.raises(Refusal, match="needs a"):
        use(duel(name, weapon=weapon), name)


def test_stun_subdues_for_2d6_segments_and_3d6_more_the_second_time(duel):
    fight = duel("stun", foe=monster(shield="small", dexterity=15))
    assert use(fight, "stun", "8 8 7").roll("Segments").dice == "2d6"
    assert (fight.hp("orc"), fight["orc"].state.temporary, fight.ac("orc")) == (22, 6, 8)
    assert fight["orc"].has(mods.NO_ATTACKS) and fight["orc"].has(mods.NO_SPELLS)
    again = use(fight, "stun", "2 1 13")
    assert (again.bonuses(), again.roll("Segments").dice) == ({"Stunned": 4}, "3d6")
    fight.next()
    assert fight["orc"].has(mods.NO_ATTACKS)
    fight.next()
    assert not fight["orc"].has(mods.NO_ATTACKS)


def test_a_missed_stun_gives_the_foe_2_on_its_next_attack(duel):
    fight = duel("stun")
    use(fight, "stun", "7")
    assert fight.do("attack", "orc", "Brann", rolls="2").bonuses() == {"Missed stun": 2}
    assert fight.do("attack", "orc", "Brann", rolls="2").bonuses() == {}


@pytest.mark.parametrize(
    ("rolls", "holds", "broken"), [("8 3", "fist", True), ("8 4 13", "fist", False), ("8 4 14", "scimitar", False)]
)
def test_weapon_breaker_against_a_plus_2_blade(duel, rolls, holds, broken):
    fight = duel("weapon-breaker", foe=monster(weapon=Weapon("scimitar", plus=2)))
    use(fight, "weapon-breaker", rolls)
    orc = fight["orc"]
    assert (orc.state.hp, in_hand(orc).name, bool(orc.in_group("broken"))) == (30, holds, broken)


def test_weapon_breaker_ruins_a_shield_and_weakens_armour(duel):
    knight = character("Osk", armour="chain mail", armour_plus=1, shield="large", owner=None)
    fight = duel("weapon-breaker", foe=knight)
    seen = [fight.ac("Osk")]
    for item, save in (("shield", 10), ("shield", 9), ("armour", 4), ("armour", 5)):
        use(fight, "weapon-breaker", f"20 {save}", "Osk", item=item)
        seen.append(fight.ac("Osk"))
    assert seen == [3, 3, 4, 6, 7]
    fight.change("Osk", lambda osk: osk.lose("victory.damaged-armour"))
    assert fight.ac("Osk") == 5


def test_hit_location_is_at_minus_4_for_maximum_damage_and_needs_initiative(duel):
    fight = duel("hit-location")
    assert "hit" not in use(fight, "hit-location", "11").tags
    use(fight, "hit-location", "12")
    assert fight.hp("orc") == 22
    with pytest.raises(Refusal, match="initiative"):
        use(duel("hit-location", party=3), "hit-location")


def test_hit_location_with_stun(duel):
    fight = duel("hit-location", "stun")
    report = use(fight, "stun", "12 7", hit_location="yes")
    assert (report.bonuses(), fight.hp("orc"), fight["orc"].state.temporary) == ({"Hit Location": -4}, 22, 6)
    with pytest.raises(Refusal, match="doesn't know Hit Location"):
        use(duel("stun"), "stun", hit_location="yes")


def test_hit_location_with_weapon_breaker_puts_every_save_at_minus_2(duel):
    report = use(duel("hit-location", "weapon-breaker"), "weapon-breaker", "12 8 15", hit_location="yes")
    assert report.bonuses("Scimitar") == report.bonuses("Save") == {"Hit Location": -2}
    assert "disarmed" in report.tags


def bashed(duel, *known, result=4, **stats):
    fight = duel(*known, foe=monster(known=["d30.body-bash"]), **stats)
    fight.do("d30.body-bash", "orc", "Brann", rolls=f"1 19 {result} 30")
    return fight


@pytest.mark.parametrize("result", [1, 2, 3, 4])
def test_instant_stand_ends_a_body_bash_for_the_price_of_movement(duel, result):
    fight = bashed(duel, "instant-stand", "feint", result=result, armour="leather")
    with pytest.raises(Refusal, match="on the ground"):
        use(fight, "feint")
    use(fight, "instant-stand")
    assert (fight["Brann"].left, fight["Brann"].total(mods.TO_BE_HIT), fight["orc"].free_blows) == (2, 0, 0)
    assert use(fight, "feint", "2").bonuses() == {}
    with pytest.raises(Refusal, match="can't move"):
        fight.do("flee", "Brann")
    fight.next_round()
    assert brann_leads(fight) == 1


@pytest.mark.parametrize(("plus", "switch", "works"), [(0, "on", False), (1, "off", False), (1, "on", True)])
def test_instant_stand_in_bulky_armour(duel, plus, switch, works):
    fight = duel("instant-stand", armour="plate mail", armour_plus=plus, settings={"instant-stand-armour": switch})
    fight.change("Brann", lambda brann: impose(brann, "prone"))
    if works:
        assert use(fight, "instant-stand").outcomes == ["Brann is up at once"]
    else:
        with pytest.raises(Refusal, match="non-bulky"):
            use(fight, "instant-stand")


def test_prone_fighting_ignores_a_body_bash_but_allows_no_other_maneuver(duel):
    fight = bashed(duel, "prone-fighting", "feint", "instant-stand")
    assert fight.do("attack", "Brann", "orc", rolls="2").bonuses() == {}
    assert fight.do("attack", "orc", "Brann", rolls="2").bonuses() == {}
    with pytest.raises(Refusal, match="Instant Stand is the only"):
        use(fight, "feint")
    use(fight, "instant-stand")
    assert "hit" in use(fight, "feint", "8 1").tags


@pytest.mark.parametrize(("defence", "rolls"), [("parry", ""), ("block", ""), ("d30.parry", "1 3")])
def test_exhausted_by_speed_a_fighter_may_defend_by_any_rule_but_never_strikes(duel, defence, rolls):
    fight = duel("speed", "d30.parry", settings={"set-openings": "on"})
    use(fight, "speed")
    for dice in ("", "", "", "", "1", "8"):
        fight.next(dice)
    report = fight.do(defence, "Brann", "orc", rolls=rolls)
    assert (fight["Brann"].state.round.done, "hit" in report.tags) == ((defence,), False)
    with pytest.raises(Refusal, match="exhausted"):
        fight.do("attack", "Brann", "orc")


def test_speed_adds_no_shots_with_a_bow(duel):
    fight = duel("speed", weapon="long bow")
    use(fight, "speed")
    assert fight["Brann"].left == 2
