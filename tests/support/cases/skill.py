from msgspec.structs import replace

from data.statlines.skill import READY, read
from tests.support.fight import Fight

KADE = "Kade, ST 13, DX 12, HT 11, DR 2, broadsword 14, shield 12"
"""Swings for 2d cutting. Basic Speed 5.75; with the shield's 2, Dodge 10, Parry 12 and Block 11."""
MIRA = "Mira, ST 11, DX 13, HT 11, spear 14"
"""Thrusts for 1d+2 impaling, in two hands. Basic Speed 6, Dodge 9, Parry 10."""
THUG = "thug, ST 10, DX 10, HT 10, hp 100, DR 1, shortsword 12"
"""Swings for 1d cutting. Basic Speed 5, Dodge 8, Parry 9, and 1 of shock for each 10 of injury."""
_SERIES = ("skill.all-out-attack", "skill.committed-attack", "skill.rapid-strike")


def hero(line=KADE, more="", owner=1):
    made = read(f"{line}, {more}")[0]
    return replace(made, id=f"c-{made.name}", owner=owner)


def foe(line=THUG, more=""):
    return read(f"{READY.get(line, line)}, {more}")[0]


def duel(line=KADE, more="", against="", **terms):
    """A character and the thug, each with any changes to its stat line."""
    return Fight(hero(line, more), foe(THUG, against), **terms)


def _easy_foe():
    """Every case runs a whole comparison, which is quick against a frail foe with one defence."""
    return foe("goblin", "hp 1, defence dodge")


def cases():
    with_a_sword = {
        "skill.all-out-attack": {},
        "skill.blind-swing": {},
        "skill.committed-attack": {},
        "skill.deceptive-attack": {"amount": 4},
        "skill.determined-attack": {},
        "skill.disarm": {},
        "skill.feint": {},
        "skill.mighty-blow": {},
        "skill.rapid-strike": {},
        "skill.riposte": {},
        "skill.shield-bash": {},
        "skill.shield-rush": {},
        "skill.telegraphic-attack": {"amount": 4},
        "skill-attack": {},
        "skill-charge": {},
        "skill-check": {"ability": "DX"},
        "skill-punch": {},
    }
    for action, options in with_a_sword.items():
        fight = Fight(hero(), foe("orc") if action in _SERIES else _easy_foe())
        yield fight, fight.request(action, "Kade", "monsters", **options)
    for action, options in {"skill.defensive-grip": {}, "skill.stop-thrust": {"hexes": 4}}.items():
        fight = Fight(hero(MIRA), _easy_foe())
        yield fight, fight.request(action, "Mira", "monsters", **options)
