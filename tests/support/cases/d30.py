from tests.support.fight import Fight, character, monster

NINE = ("parry", "feint", "dodge", "target", "body-bash", "back-out", "feign-death", "stun", "disarm")


def cases():
    for name in NINE:
        fight = Fight(character(known=[f"d30.{name}"], strength=17, dexterity=16, shield="medium"), monster(hp=8))
        yield (
            fight,
            fight.request(f"d30.{name}", "Brann", "orc", **({"part": "face or head"} if name == "target" else {})),
        )
    yield fight, fight.request("levelcheck", "Brann")
