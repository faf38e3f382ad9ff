from data.statlines import read_monsters
from rules.dice.questions import RandomDice

DICE = RandomDice(lambda sides: 1)


def test_ready_foes_and_lines_share_a_list():
    found = read_monsters("2 orcs (hp 9, 14), ogre (DR 4); Grik, ST 14, DX 10, HT 12, axe 13", DICE, system="skill")
    assert [(each.name, each.hp) for each in found.creatures] == [("orc", 9), ("orc", 14), ("ogre", 20), ("Grik", 14)]


def test_adnd_monsters_are_read_as_such_so_that_the_fight_can_refuse_them():
    for text in "2 trolls", "Mudling: AC 7; HD 1; D 1-6":
        assert {each.system for each in read_monsters(text, DICE, system="skill").creatures} == {"adnd"}
