from rules.combat.adnd.stats import Weapon
from tests.support.fight import Fight, character, monster

SECOND = {"edition": "2e"}
NO_KNOCKDOWNS = SECOND | {"knockdowns": "off"}


def swordsman(mastery="proficient", weapon="long sword", level=7, **stats):
    """At level 7 THAC0 is 14, so before any bonus an orc (AC 6) is hit on 8."""
    return character(level=level, weapon=Weapon(weapon, mastery=mastery), **stats)


def buttons(fight):
    return [label for label, _ in fight.scene.choices[-1].answers]


def _expert(*others):
    traits = {"tumbling": "", "style A": "", "style D": "", "vital-points": "orc"}
    brann = swordsman("grand master", level=9, traits=traits, known=["openings.martial-strike"])
    return Fight(brann, monster(hp=8), *others, settings=SECOND)


def cases():
    won = {
        "unarmed-attack": {"move": "punch"},
        "melee-break": {},
        "slash": {"what": "pouch"},
        "pummel": {"using": "pommel"},
        "viper-strike": {},
        "tumble": {},
        "double-move": {"first": "slash", "second": "melee break"},
    }
    for name, options in won.items():
        fight = _expert()
        fight.do("attack", "Brann", "orc", rolls="19")
        yield fight, fight.request(f"openings.{name}", "Brann", "orc", **options)
    declared = {
        "give-ground": {"points": 2},
        "feint": {"penalty": 3, "read": "yes"},
        "riposte": {},
        "evade-and-misdirect": {},
        "martial-strike": {},
    }
    for name, options in declared.items():
        fight = _expert()
        yield fight, fight.request(f"openings.{name}", "Brann", "orc", **options)
    fight = _expert(monster("goblin", hp=4))
    yield fight, fight.request("openings.whirlwind", "Brann", "orc", "goblin")
    for action in ("block", "opportunity"):
        fight = _expert()
        yield fight, fight.request(action, "Brann", "orc")
    yield fight, fight.request("withdraw", "Brann")
    fight = Fight(swordsman(weapon="light crossbow"), monster(), settings=SECOND)
    yield fight, fight.request("cover", "Brann", "orc")
    fight = _expert(character("Hild", owner=2))
    yield fight, fight.request("invent", "Brann", name="Low Cut", effect="-2 to hit")
    fight = _expert(character("Hild", owner=2))
    fight.do("invent", "Brann", name="Low Cut", effect="-2 to hit")
    yield fight, fight.request("teach", "Brann", "Hild")
