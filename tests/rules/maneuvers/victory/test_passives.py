"""The maneuvers that are always in effect. Expected values are from "Maneuvering for Victory"."""

import pytest

from rules.combat import mods
from rules.combat.adnd.stats import Weapon
from rules.combat.adnd.surprise import is_caught_out
from rules.combat.adnd.weapons import in_hand
from rules.combat.conditions import impose
from rules.combat.state import TURN
from rules.errors import Refusal
from tests.support.fight import monster

SECOND = {"weaponless": "II"}


def give(fight, name, *conditions):
    for condition in conditions:
        fight.change(name, lambda fighter, condition=condition: impose(fighter, condition))


def pummel(fight, rolls, **options):
    return fight.do("pummel", "Brann", "orc", rolls=rolls, **options)


@pytest.mark.parametrize(("spikes", "hp"), [("no", 42), ("yes", 36)])
def test_fall_halves_damage_and_helps_items_by_2(duel, spikes, hp):
    fight = duel("fall")
    report = fight.do("fall", "Brann", rolls="12 12", feet=30, spikes=spikes, items="glass")
    assert (fight.hp("Brann"), report.bonuses("Glass"), report.roll("Glass").verdict) == (hp, {"Fall": 2}, "holds")


def test_prone_fighting_in_tight_places_and_holds(duel):
    fight = duel("prone-fighting", "feint")
    give(fight, "Brann", "cramped")
    assert fight.do("victory.feint", "Brann", "orc", rolls="2").bonuses() == {}
    fight.do("grapple", "orc", "Brann", rolls="20")
    assert fight.do("escape-grapple", "Brann", rolls="2").bonuses()["Prone Fighting"] == 1


@pytest.mark.parametrize(
    ("stats", "ac"), [({"shield": "medium"}, 8), ({"shield": "medium", "shield_plus": 2}, 6), ({}, 10)]
)
def test_shield(duel, stats, ac):
    assert duel("shield", **stats).ac("Brann") == ac


def test_shield_meets_no_more_attacks_than_before(duel):
    fight = duel("shield", shield="small")
    assert [fight.do("attack", "orc", "Brann", rolls="2").roll().needed for _ in range(2)] == [11, 9]


@pytest.mark.parametrize(
    ("settings", "using", "dice"),
    [(None, "fist", "1d4"), (SECOND, "fist", "1d4"), (SECOND, "pommel", "1d6"), (SECOND, "large soft", "1d8")],
)
def test_pummel(duel, settings, using, dice):
    report = pummel(duel("pummel", settings=settings), "8 4" + " 99" * bool(settings), using=using)
    assert report.roll("Damage").dice == dice


def test_crushing_blow_adds_half_a_point_and_1_percent_a_level(duel):
    report = pummel(duel("crushing-blow", settings=SECOND), "8 1 99")
    assert (report.bonuses("Damage"), report.roll("Stun").needed) == ({"Crushing Blow": 3}, 17)
    fight = duel("crushing-blow", settings=SECOND, foe=monster(ac=8), strength=18, shield="small")
    report = fight.do("shield-smash", "Brann", "orc", rolls="8 1 99")
    assert (report.bonuses("Damage")["Crushing Blow"], report.roll("Stun").needed) == (3, 95)


def test_vital_area_adds_a_point_a_level_in_place_of_the_half(duel):
    report = pummel(duel("crushing-blow", "vital-area", settings=SECOND), "11 1 99")
    assert (report.bonuses("Damage"), report.roll("Stun").needed) == ({"Vital Area": 7}, 17)


@pytest.mark.parametrize(
    ("limb", "mod"), [(1, mods.TO_HIT), (2, mods.NO_SHIELD), (3, mods.HALF_MOVE), (4, mods.HALF_MOVE)]
)
def test_vital_area_disables_a_limb_on_a_hit_by_4(duel, limb, mod):
    fight = duel("vital-area")
    pummel(fight, f"12 1 {limb}")
    assert fight["orc"].has(mod)
    assert in_hand(fight["orc"]).armed == (limb != 1)


@pytest.mark.parametrize(
    ("saves", "state", "until"), [("14", "", None), ("13 14 6", "stunned", 60), ("13 13 8", "unconscious", 8 * TURN)]
)
def test_incapacitate_replaces_the_usual_chance_to_stun(duel, saves, state, until):
    fight = duel("incapacitate", settings=SECOND)
    pummel(fight, f"8 1 {saves}")
    assert (fight["orc"].unable, next((each.until for each in fight["orc"].state.effects), None)) == (state, until)


def test_incapacitate_does_not_go_with_a_shield_smash(duel):
    report = duel("incapacitate", shield="small").do("shield-smash", "Brann", "orc", rolls="8 1")
    assert [each.label for each in report.rolls] == ["To hit, shield", "Damage"]


@pytest.mark.parametrize(
    ("helmet", "how", "unseen", "bonus"),
    [("", "rear", False, None), ("great", "rear", False, 2), ("", "rear, thrown", False, 2), ("", "rear", True, 2)],
)
def test_all_around_sight(duel, helmet, how, unseen, bonus):
    fight = duel("all-around-sight", foe=monster(weapon="spear"), helmet=helmet, dexterity=18)
    give(fight, "orc", *["invisible"] * unseen)
    report = fight.do("attack", "orc", "Brann", rolls="2", how=how)
    assert (report.bonuses().get("From behind"), report.roll().needed) == (bonus, 9 if bonus else 13)


@pytest.mark.parametrize(("nature", "bonuses"), [("mental", {"Mental Resistance": 2}), ("fire", {})])
def test_mental_resistance(duel, nature, bonuses):
    report = duel("mental-resistance").do("save", "Brann", rolls="10", against="spell", nature=nature)
    assert report.bonuses("Save") == bonuses


@pytest.mark.parametrize(
    ("own", "foes", "total"),
    [(["blind"], [], 4), (["dark"], [], 4), ([], ["invisible"], 4), (["dark", "silenced"], [], 1)],
)
def test_blind_fighting_costs_only_1_unless_silenced(duel, own, foes, total):
    fight = duel("blind-fighting")
    give(fight, "Brann", *own)
    give(fight, "orc", *foes)
    assert fight.do("attack", "Brann", "orc", rolls="5").roll().total == total
    assert fight.do("save", "Brann", "orc", rolls="5", against="spell").roll("Save").total == total


@pytest.mark.parametrize(
    ("stats", "ac"), [({}, 9), ({"shield": "small", "protection": 1, "dexterity": 15}, 6), ({"armour": "leather"}, 8)]
)
def test_ironskin(duel, stats, ac):
    assert duel("ironskin", **stats).ac("Brann") == ac


def test_resist_unconsciousness_gives_2_segments_a_level_and_still_bleeds(duel):
    fight = duel("resist-unconsciousness")
    fight.change("Brann", lambda brann: brann.harm(50))
    assert "hit" in fight.do("attack", "Brann", "orc", rolls="8 1").tags
    fight.next()
    assert not fight["Brann"].unable
    assert "Brann collapses" in fight.next().outcomes
    assert (fight["Brann"].unable, fight.hp("Brann")) == ("dying", -3)


@pytest.mark.parametrize(("damage", "state"), [(48, ""), (57, ""), (58, "dead")])
def test_resist_unconsciousness_holds_from_0_to_minus_9(duel, damage, state):
    fight = duel("resist-unconsciousness")
    fight.change("Brann", lambda brann: brann.harm(damage))
    assert fight["Brann"].unable == state


def test_perception_helps_the_senses(duel):
    fight = duel("perception")
    assert fight.do("check", "Brann", rolls="1", ability="senses").roll("Senses").needed == 12
    assert fight.do("check", "Brann", rolls="1", ability="senses", chance=15).roll("Senses").needed == 25
    report = fight.do("save", "Brann", rolls="5", against="spell", nature="flawed illusion")
    assert report.bonuses("Save") == {"Perception": 2}


def surprised(fight, who, by, die):
    report = fight.play(lambda world: is_caught_out(world[fight.id(who)], world[fight.id(by)]), str(die))
    return report.roll("Surprise").verdict == "surprised"


def test_perception_adds_2_to_surprise_but_a_1_fails(duel):
    fight = duel("perception", foe=monster(surprises=4))
    assert [surprised(fight, "Brann", "orc", die) for die in (1, 2, 3)] == [True, True, False]
    assert [surprised(duel("perception"), "Brann", "orc", die) for die in (1, 2)] == [True, False]


@pytest.mark.parametrize(("known", "caught"), [([], [True, False]), (["victory.fast-draw"], [False, False])])
def test_fast_draw_takes_1_off_surprise_unless_the_foe_has_it(duel, known, caught):
    fight = duel("fast-draw", foe=monster(known=known))
    assert [surprised(fight, "orc", "Brann", die) for die in (3, 4)] == caught


def test_fast_draw_changes_to_or_from_its_weapon_for_nothing(duel):
    weapons = (Weapon("long sword"), Weapon("dagger"), Weapon("club"))
    fight = duel("fast-draw", weapons=weapons, traits={"victory.fast-draw": "dagger"})
    fight.do("attack", "orc", "Brann", rolls="2")
    left = []
    for weapon in ("club", "dagger", "long sword"):
        fight.do("wield", "Brann", weapon=weapon)
        left.append(fight["Brann"].left)
    assert left == [1, 1, 1]


@pytest.mark.parametrize(("switch", "totals"), [("on", [2, 3]), ("off", [2, 2])])
def test_secondary_weapon_has_no_penalties_up_to_2_feet(duel, switch, totals):
    weapons = (Weapon("long sword"), Weapon("short sword", mastery="specialist"), Weapon("scimitar"))
    fight = duel("secondary-weapon", weapons=weapons, settings={"off-hand-specialisation": switch})
    with pytest.raises(Refusal):
        fight.do("wield", "Brann", off_hand="scimitar")
    fight.do("wield", "Brann", off_hand="short sword")
    assert [each.total for each in fight.do("attack", "Brann", "orc", rolls="2 2").rolls] == totals


@pytest.mark.parametrize(("known", "free"), [(["prone-fighting"], True), ([], False)])
def test_prone_fighting_adds_1_to_every_way_out_of_a_wrestling_hold(duel, known, free):
    fight = duel(*known, weapon=None, foe=monster("zombie", strength=10))
    fight.do("wrestle", "zombie", "Brann", rolls="15")
    assert fight.do("wrestle", "Brann", "zombie", rolls="2").bonuses().get("Prone Fighting") == (1 if free else None)
    assert ("hold broken" in fight.do("break-hold", "Brann", rolls="5 5").tags) == free
