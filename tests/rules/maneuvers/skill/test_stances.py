import pytest

from rules.combat.state import Phase
from rules.errors import Refusal
from tests.support.cases.skill import MIRA, duel

DECEPTIVE, GRIP, TELEGRAPHIC = "skill.deceptive-attack", "skill.defensive-grip", "skill.telegraphic-attack"


@pytest.mark.parametrize(
    ("skill", "amount", "parry", "expected"),
    [
        (18, 4, 14, (14, 12)),
        (18, 5, 14, (13, 12)),
        (14, 8, 14, (10, 12)),
        (18, 8, 11, (10, 10)),
        (18, 4, 9, (14, 9)),
    ],
)
def test_deceptive_attack_takes_neither_skill_below_10(skill, amount, parry, expected):
    fight = duel(more=f"broadsword {skill}", against=f"parry {parry}")
    fight.do(DECEPTIVE, "Kade", amount=amount)
    assert fight["Kade"].left == 3
    assert tuple(each.needed for each in fight.do("skill-attack", "Kade", rolls="9 8").rolls) == expected


def test_defensive_grip():
    fight = duel(MIRA)
    fight.do(GRIP, "Mira")
    assert fight.do("skill-attack", "Mira", rolls="13").roll().needed == 14 - 2
    assert fight.do("skill-attack", "thug", rolls="10 14").roll("Parry").needed == 10 + 4
    assert fight.do("skill-attack", "thug", rolls="10 13").roll("Dodge").needed == 9 + 4
    fight.next_round("")
    assert fight.ac("Mira") == 10


def test_defensive_grip_needs_both_hands_and_the_whole_round():
    with pytest.raises(Refusal, match="both hands"):
        duel().do(GRIP, "Kade")
    fight = duel(MIRA)
    fight.do("skill-attack", "Mira", rolls="15")
    with pytest.raises(Refusal, match="already attacked"):
        fight.do(GRIP, "Mira")
    fight.next_round("")
    fight.do(GRIP, "Mira")
    with pytest.raises(Refusal, match="whole round"):
        fight.do(DECEPTIVE, "Mira", amount=2)


@pytest.mark.parametrize(("amount", "per_die"), [(2, 1), (5, 2), (10, 5), (14, 5)])
def test_telegraphic_attack(amount, per_die):
    fight = duel(phase=Phase.DECLARE)
    fight.declare(TELEGRAPHIC, "Kade", amount=amount)
    fight.initiative("")
    assert fight.order() == ["thug", "Kade"]
    report = fight.go("Kade", "10 17 7")
    assert (report.roll("Parry").needed, report.roll("Damage").total) == (9 + amount, 7 + 2 * per_die)
    fight.next_round("")
    assert fight.order() == ["Kade", "thug"]


@pytest.mark.parametrize(("speed", "order"), [(10.25, ["Kade", "thug"]), (9.75, ["thug", "Kade"])])
def test_telegraphic_attack_costs_exactly_5_initiative(speed, order):
    fight = duel(more=f"speed {speed}")
    fight.do(TELEGRAPHIC, "Kade", amount=2)
    assert fight.order() == order


def test_a_stance_adds_to_a_maneuver():
    fight = duel()
    fight.do(TELEGRAPHIC, "Kade", amount=4)
    assert fight.do("skill.mighty-blow", "Kade", rolls="10 14 7").roll("Damage").total == 7 + 2 * (3 + 2)
