from tests.support.fight import Fight, character, monster

SPECIALIST = {"martial arts": "specialist"}


def brawler(name="Rax", **stats):
    """Empty-handed. Under 2e, level 7 hits AC 10 on 4."""
    return character(name, **{"weapon": None} | stats)


def brawl(*others, settings=None, **stats):
    """Rax against Champo, who is the DM's and has AC 10."""
    champo = others or [brawler("Champo", owner=None)]
    return Fight(brawler(**stats), *champo, settings={"edition": "2e", "knockdowns": "off"} | (settings or {}))


def cases():
    for action in ("punch", "wrestle"):
        fight = brawl()
        yield fight, fight.request(action, "Rax", "Champo")
    fight = brawl(monster(hp=8), level=1)
    yield fight, fight.request("grab", "Rax", "orc")
    for action, actor in (("break-hold", "Champo"), ("release", "Rax")):
        fight = brawl()
        fight.do("wrestle", "Rax", "Champo", rolls="8")
        yield fight, fight.request(action, actor)
    fight = brawl(traits=SPECIALIST, known=["martial.levitation"])
    yield fight, fight.request("martial.levitation", "Rax", height=20)
    fight = brawl(traits=SPECIALIST, weapon="quarterstaff")
    yield fight, fight.request("specialise", "Rax", weapon="quarterstaff", allowed=True)
