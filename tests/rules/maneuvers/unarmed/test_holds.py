"""Expected values are from the Version 2.6 text and the handbooks that it follows."""

import pytest

from rules.combat import roster
from rules.errors import InputError, Refusal
from rules.maneuvers.unarmed.contest import contest_strength
from rules.maneuvers.unarmed.holds import holders
from tests.support.cases.martial import brawl, brawler
from tests.support.fight import character


def headlock(champo=None, **stats):
    fight = brawl(brawler("Champo", owner=None, **(champo or {})), character("Hild", owner=None), **stats)
    fight.do("wrestle", "Rax", "Champo", call="headlock", drop="yes", rolls="17")
    assert holders(fight["Champo"])
    return fight


@pytest.mark.parametrize(
    ("die", "move", "held"),
    [
        (20, "Bear hug", True),
        (15, "Arm lock", True),
        (13, "Leg lock", False),
        (9, "Leg lock", True),
        (7, "Throw", False),
    ],
)
def test_the_table_says_which_moves_hold(die, move, held):
    fight = brawl()
    report = fight.do("wrestle", "Rax", rolls=str(die))
    assert (report.outcomes[0], "held" in report.tags, fight.hp("Champo")) == (move, held, 47)


def test_a_hold_hurts_one_more_each_round_and_only_once():
    fight = headlock(strength=16)
    fight.next_round("4 3 3")
    assert fight.hp("Champo") == 48 - 2
    fight.do("wrestle", "Rax")
    with pytest.raises(Refusal, match="once a round"):
        fight.do("wrestle", "Rax")
    fight.next()
    assert fight.hp("Champo") == 48 - 2 - 3
    fight.next()
    assert fight.hp("Champo") == 48 - 2 - 3 - 4


def test_strength_is_added_only_if_wanted():
    fight = brawl(strength=16)
    fight.do("wrestle", "Rax", strength="no", rolls="8")
    fight.next(), fight.next()
    assert fight.hp("Champo") == 48 - 1 - 2


def test_champo_breaks_free_with_a_margin_of_14_against_11():
    fight = headlock({"strength": 18, "percentile": 65}, strength=14)
    report = fight.do("break-hold", "Champo", rolls="10 3")
    assert report.notes == ["Champo: STR 24, a margin of +14.", "Rax: STR 14, a margin of +11."]
    assert (holders(fight["Champo"]), fight["Rax"].state.effects) == ([], ())
    assert "24" not in str(report.public)


@pytest.mark.parametrize(
    ("champo", "rax", "rolls", "free"),
    [
        ({"strength": 15}, {}, "5 4", True),
        ({"strength": 13}, {}, "3 4", False),
        ({"strength": 14}, {}, "4 4", False),
        ({"strength": 14}, {}, "3 4", True),
        ({"strength": 14}, {"traits": {"wrestling": "specialist"}}, "2 4", False),
        ({"strength": 14}, {"traits": {"wrestling": "specialist"}}, "1 4", True),
    ],
)
def test_ties_go_to_the_stronger_and_a_specialist_holds_two_better(champo, rax, rolls, free):
    assert ("hold broken" in headlock(champo, strength=14, **rax).do("break-hold", "Champo", rolls=rolls).tags) == free


@pytest.mark.parametrize(
    ("reading", "percentile", "counts"),
    [("example", 0, 18), ("example", 25, 20), ("example", 26, 22), ("example", 100, 26), ("book", 65, 22)],
)
def test_exceptional_strength(reading, percentile, counts):
    fight = brawl(strength=18, percentile=percentile, settings={"strength-contest": reading})
    assert contest_strength(fight["Rax"]) == counts


@pytest.mark.parametrize(("die", "free"), [(12, True), (11, True), (10, False)])
def test_a_throw_or_a_gouge_breaks_it(die, free):
    report = headlock().do("wrestle", "Champo", "Rax", rolls=str(die))
    assert (report.bonuses(), "hold broken" in report.tags) == ({}, free)


def test_help_breaks_it():
    fight = headlock()
    fight.do("break-hold", "Hild", "Champo")
    assert (holders(fight["Champo"]), fight["Hild"].left) == ([], 1)


def test_only_a_small_weapon_works_from_inside_at_minus_four_and_its_hit_breaks_it():
    fight = headlock()
    with pytest.raises(Refusal, match="small weapon"):
        fight.do("attack", "Champo", "Rax", weapon="long sword")
    report = fight.do("attack", "Champo", "Rax", weapon="dagger", rolls="15 2")
    assert (report.bonuses()["In a hold"], holders(fight["Champo"])) == (-4, [])


def test_neither_can_leave_and_the_holder_lets_go_to_attack():
    fight = headlock()
    with pytest.raises(Refusal, match="can't move away"):
        fight.do("flee", "Champo")
    with pytest.raises(Refusal, match="headlock"):
        fight.do("punch", "Rax", "Hild")
    fight.do("release", "Rax")
    with pytest.raises(InputError, match="no wrestling hold"):
        fight.do("break-hold", "Champo")


def test_a_hold_ends_with_its_holder():
    fight = headlock()
    fight.change("Rax", lambda rax: rax.harm(48))
    assert not fight["Champo"].effect("wrestled")
    fight = headlock()
    fight.play(lambda world: roster.remove(world, fight.id("Rax")))
    fight.next()
    assert not fight["Champo"].effect("wrestled")
