"""Odds against formulas worked out from the texts, in all five sets.

A fighter of level 7 hits an orc (AC 6) on 8, and one of level 12 on 4. The orc hits AC 10 on 9, and saves on 14
against paralysis and 15 against petrification. Level 12 with DEX 18 and WIS 18 passes a level check on 20 of 30.
"""

from fractions import Fraction
from itertools import product

from rules.dice.work import Work
from rules.odds.influence import worth
from tests.support.cases.martial import SPECIALIST, brawl
from tests.support.cases.openings import NO_KNOCKDOWNS, swordsman
from tests.support.cases.skill import duel
from tests.support.fight import Fight, character, monster

CHECK = Fraction(20, 30)
MEAN_D8 = Fraction(9, 2)


def d20(needed):
    return Fraction(min(21 - needed, 20), 20)


def at_most(limit, count, sides):
    return Fraction(sum(sum(faces) <= limit for faces in product(range(1, sides + 1), repeat=count)), sides**count)


def odds(fight, action, *targets, **options):
    actor, foe = (each.name for each in fight.scene.combatants[:2])
    return worth(fight.scene, fight.request(action, actor, *targets or [foe], **options), fight.settings, Work(), None)


def veteran(**stats):
    return Fight(character(level=12, dexterity=18, wisdom=18, **stats), monster(intelligence=9))


def test_d30_feint():
    """INT 11 against 9 gives +2 on a success, and a failure gives −2."""
    found = odds(veteran(intelligence=11), "d30.feint")
    assert found.chance("hit") == CHECK * d20(4 - 2) + (1 - CHECK) * d20(4 + 2)
    assert found.dealt == found.chance("hit") * MEAN_D8


def test_d30_disarm():
    passed, failed = d20(4 - 2) * (1 - d20(15 + 2)), d20(4 + 2) * (1 - d20(15))
    found = odds(veteran(), "d30.disarm")
    assert (found.chance("disarmed"), found.dealt) == (CHECK * passed + (1 - CHECK) * failed, 0)


def test_d30_stun():
    assert odds(veteran(weapon="club"), "d30.stun").chance("stunned") == d20(4) * CHECK


def test_d30_parry_and_dodge_keep_the_attack_on_their_dex_rolls():
    assert odds(veteran(), "d30.parry").chance("attack kept") == at_most(18, 3, 10)
    assert odds(veteran(), "d30.dodge").chance("attack kept") == CHECK * at_most(18, 2, 12)


def test_victory_hit_location():
    assert odds(Fight(character(), monster()), "victory.hit-location").dealt == d20(8 + 4) * 8


def test_victory_entangle():
    found = odds(Fight(character(weapon="morning star"), monster()), "victory.entangle")
    assert found.chance("backfired") == d20(8) * Fraction(1, 20)
    assert found.chance("disarmed") == d20(8) * Fraction(12, 20)


def test_victory_incapacitate():
    ((trained, _),) = odds(Fight(character(), monster()), "victory.incapacitate").blows
    assert trained.chance("knocked out") == d20(8) * (1 - d20(14)) ** 2


def test_victory_evasion():
    """3% a level."""
    ((evading, plain),) = odds(Fight(character(), monster()), "victory.evasion").blows
    assert (evading.chance("hit"), plain.chance("hit")) == ((1 - Fraction(21, 100)) * d20(9), d20(9))


def test_victory_riposte():
    """With no bonuses the parry does nothing, and the answer is at +2 after a miss."""
    ((blow, _),) = odds(Fight(character(), monster()), "victory.riposte").blows
    assert blow.chance("in answer: hit") == d20(9) * d20(8) + (1 - d20(9)) * d20(8 - 2)


def test_openings_whirlwind():
    """Three targets cost a proficient fighter −4, and put a critical at 20 only."""
    fight = Fight(swordsman(), monster(), monster(), monster(), settings=NO_KNOCKDOWNS)
    found = odds(fight, "openings.whirlwind", "o1", "o2", "o3")
    assert found.chance("hit") == 1 - (1 - d20(8 + 4)) ** 3
    assert found.chance("critical") == 1 - Fraction(19, 20) ** 3


def test_openings_feint():
    fight = Fight(swordsman(), monster(), settings=NO_KNOCKDOWNS)
    assert odds(fight, "openings.feint", penalty=3).chance("hit") == d20(8 + 3)


def test_martial_missile_deflection():
    """A fighter of level 7 saves against breath on 12, once the arrow would have hit."""
    ((dodging, plain),) = odds(brawl(monster(), traits=SPECIALIST), "martial.missile-deflection").blows
    assert dodging.chance("hit") == plain.chance("hit") * (1 - d20(12)) > 0


def test_martial_called_punch():
    """Level 7 hits AC 10 on 4, and calling the blow costs 4. A haymaker does 2 and knocks out 25 times in 100."""
    found = odds(brawl(), "punch", call="haymaker")
    assert (found.dealt, found.chance("knocked out")) == (d20(4 + 4) * 2, d20(4 + 4) * Fraction(25, 100))


def test_skill_blind_swing():
    """Half of skill 14, at a foe who doesn't defend."""
    assert odds(duel(against="defence none"), "skill.blind-swing").chance("hit") == at_most(7, 3, 6)


def test_skill_rapid_strike():
    found = odds(duel(against="defence none"), "skill.rapid-strike")
    assert found.chance("hit") == 1 - (1 - at_most(14 - 6, 3, 6)) ** 2
