"""Expected values are from Unearthed Arcana's weaponless systems. Brann hits an orc (AC 6) on 8; it hits him on 9."""

import pytest

from rules.combat import mods
from rules.combat.adnd.initiative import lead
from rules.combat.state import Phase
from rules.errors import InputError, Refusal
from tests.support.fight import Fight, character, monster

SECOND = {"weaponless": "II"}


def brawl(settings=None, foe=None, phase=Phase.ACT, **stats):
    return Fight(character(**stats), foe or monster(), settings=settings, phase=phase)


@pytest.mark.parametrize(("using", "damage"), [("fist", 2), ("gauntlet", 4)])
def test_system_one_does_1d2_with_strength_only_for_something_hard(using, damage):
    fight = brawl(strength=18)
    report = fight.do("pummel", "Brann", "orc", rolls="7 2", using=using)
    assert (report.roll("Damage").dice, fight.hp("orc")) == ("1d2", 30 - damage)
    assert fight["orc"].state.temporary == damage - damage // 4
    assert fight["orc"].total(mods.SLOWER) == 1


@pytest.mark.parametrize(
    ("settings", "foe"), [(None, "ogre"), (None, "wolf"), (SECOND, "ogre"), (SECOND, "zombie")], ids=str
)
def test_foes_that_cannot_be_pummelled(settings, foe):
    with pytest.raises(Refusal):
        brawl(settings, monster(foe)).do("pummel", "Brann", foe)


@pytest.mark.parametrize(
    ("using", "dice", "chance"), [("fist", "1d2", 30), ("pommel", "1d3", 60), ("large hard", "1d4", 75)]
)
def test_strength_15_against_padded_armour(using, dice, chance):
    fight = brawl(SECOND, monster(armour="padded"), strength=15)
    report = fight.do("pummel", "Brann", "orc", rolls="8 1 100", using=using)
    assert (report.roll("Damage").dice, report.roll("Stun").needed) == (dice, chance)


def test_exceptional_strength_has_its_own_chance_and_a_second_stun_knocks_out():
    fight = brawl(SECOND, strength=18, percentile=10)
    assert fight.do("pummel", "Brann", "orc", rolls="8 1 20 5").roll("Stun").needed == 20
    assert fight["orc"].unable == "stunned"
    assert "knocked out" in fight.do("pummel", "Brann", "orc", rolls="8 1 20 3").tags


def test_a_declared_pummel_is_slower_and_a_wound_spoils_it():
    fight = brawl(phase=Phase.DECLARE)
    fight.declare("pummel", "Brann", "orc")
    fight.initiative("4 3")
    world = fight.world
    assert lead(world[fight.id("Brann")], world[fight.id("orc")]) == -1
    fight.do("attack", "orc", "Brann", rolls="9 1")
    assert not fight["Brann"].state.round.declared
    with pytest.raises(Refusal, match="spoils"):
        fight.do("pummel", "Brann", "orc")


def test_a_shield_smash_needs_a_shield_and_gives_up_its_guard():
    with pytest.raises(Refusal, match="needs a shield"):
        brawl().do("shield-smash", "Brann", "orc")
    fight = brawl(shield="medium", strength=16)
    fight.do("shield-smash", "Brann", "orc", rolls="8 4")
    assert (fight.hp("orc"), fight.ac("Brann")) == (25, 10)


@pytest.mark.parametrize(("settings", "lasts"), [(None, False), (SECOND, True)])
def test_only_a_system_two_hold_outlasts_the_round(settings, lasts):
    fight = brawl(settings)
    fight.do("grapple", "Brann", "orc", rolls="8")
    orc = fight["orc"]
    assert (orc.total(mods.TO_HIT), orc.total(mods.TO_BE_HIT), orc.left) == (-2, 2, int(not lasts))
    fight.next()
    assert fight["orc"].has(mods.RESTRAINED) == lasts


@pytest.mark.parametrize(
    ("way", "rolls", "free"),
    [
        ("counter", "12", True),
        ("counter", "11", False),
        ("bend", "4", True),
        ("bend", "5", False),
        ("blow", "11 1 99", True),
    ],
)
def test_ways_out_of_a_hold(way, rolls, free):
    fight = brawl(SECOND, strength=17)
    fight.do("grapple", "Brann", "orc", rolls="8")
    fight.next_round()
    fight.do("escape-grapple", "orc", rolls=rolls, by=way)
    assert fight["orc"].has(mods.RESTRAINED) != free


@pytest.mark.parametrize("ending", ["release", "wound", "felled"])
def test_other_ends_of_a_hold(ending):
    fight = brawl(SECOND)
    fight.do("grapple", "Brann", "orc", rolls="8")
    if ending == "release":
        fight.do("release-grapple", "Brann")
    elif ending == "wound":
        fight.do("attack", "orc", "Brann", rolls="11 1")
    else:
        fight.change("Brann", lambda brann: brann.harm(50))
    with pytest.raises(InputError, match="Nobody has"):
        fight.do("escape-grapple", "orc")


@pytest.mark.parametrize(("foe", "needed"), [("orc", 8), ("ogre", 13), ("goblin", 6), ("dire wolf", 14)])
def test_overbearing_goes_by_size_and_legs(foe, needed):
    fight = brawl(SECOND, monster(foe))
    report = fight.do("overbear", "Brann", foe, rolls=str(needed - 2), helpers=2)
    assert report.roll().needed == needed
    assert (fight[foe].total(mods.TO_BE_HIT), fight[foe].total(mods.TO_HIT)) == (4, -2)


@pytest.mark.parametrize(("feet", "dice"), [(10, "1d6"), (39, "3d6"), (500, "20d6")])
def test_a_fall_does_a_die_for_every_ten_feet(feet, dice):
    fight, least = brawl(), int(dice[:-2])
    assert fight.do("fall", "Brann", rolls=str(least), feet=feet).roll("Falling").dice == dice
    assert (fight.hp("Brann"), fight["Brann"].total(mods.TO_BE_HIT)) == (48 - least, 4)


@pytest.mark.parametrize(("die", "survives"), [(12, True), (11, False)])
def test_a_magic_item_saves_at_its_plus_and_one_more(die, survives):
    report = brawl().do("item-save", "Brann", rolls=str(die), material="glass", plus=1)
    assert ("saved" in report.tags) == survives
