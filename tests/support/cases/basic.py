from tests.support.fight import Fight, character, monster


def cases():
    for action, options in {
        "attack": {},
        "charge": {},
        "flee": {},
        "save": {"against": "poison", "damage": 9},
        "check": {"ability": "dexterity"},
        "cast": {"spell": "fireball", "damage": "3d6", "save": "spell"},
    }.items():
        fight = Fight(character(), monster(hp=8))
        fight.change("orc", lambda orc, brann=fight["Brann"]: orc.engage(brann))
        yield fight, fight.request(action, "Brann", "orc", **options)
