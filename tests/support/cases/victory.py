from rules.combat.conditions import impose
from tests.support.fight import Fight, character, monster

ACTIVE = (
    *("instant-stand", "feint", "parting-blow", "drive", "speed", "missile-deflection"),
    *("parry", "weapons-length", "riposte", "weapon-catch", "dodge", "evasion", "slam", "clinch"),
    *("entangle", "stun", "weapon-breaker", "hit-location"),
)
WEAPONS = {"weapons-length": "spear", "entangle": "morning star"}
STRIKES = ("victory.pummel", "victory.vital-area", "victory.incapacitate")


def _fight(*known, **stats):
    return Fight(character(known=known, strength=17, dexterity=16, shield="medium", **stats), monster(hp=8))


def cases():
    for name in ACTIVE:
        fight = _fight(f"victory.{name}", weapon=WEAPONS.get(name, "long sword"))
        if name == "instant-stand":
            fight.change("Brann", lambda brann: impose(brann, "prone"))
        yield fight, fight.request(f"victory.{name}", "Brann", "orc")
    for name in ("pummel", "shield-smash", "grapple", "overbear"):
        fight = _fight(*STRIKES, level=3)
        yield fight, fight.request(name, "Brann", "orc")
    fight = _fight()
    fight.do("grapple", "Brann", "orc", rolls="20")
    yield fight, fight.request("escape-grapple", "orc")
    yield fight, fight.request("release-grapple", "Brann")
    fight = _fight("victory.fall", "victory.strength", cls="cavalier")
    yield fight, fight.request("fall", "Brann", feet=20, items="glass")
    yield fight, fight.request("item-save", "Brann", material="glass")
    yield fight, fight.request("percentile-roll", "Brann", ability="strength")
