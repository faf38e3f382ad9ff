import textwrap

import pytest

from data.statlines import read_character, read_monsters
from rules import RandomDice
from tests.support import more_stat_blocks, stat_blocks
from tests.support.sheets import figures
from tests.support.stat_blocks import facts

MONSTERS = stat_blocks.MONSTERS + more_stat_blocks.MONSTERS
CHARACTERS = stat_blocks.CHARACTERS + more_stat_blocks.CHARACTERS
DICE = RandomDice(lambda sides: sides)


def assert_read(reading, expected):
    found = facts(reading.creatures)
    assert [each["name"] for each in found] == [each["name"] for each in expected]
    assert [{key: each[key] for key in wanted} for each, wanted in zip(found, expected, strict=True)] == expected


def short(case):
    return case[0][:24]


@pytest.mark.parametrize("case", MONSTERS, ids=short)
def test_monsters_as_they_are_printed(case):
    assert_read(read_monsters(case[0], DICE), list(case[1:]))


@pytest.mark.parametrize("case", CHARACTERS, ids=short)
def test_characters_as_they_are_posted(case):
    assert_read(read_character(case[0], DICE), list(case[1:]))


@pytest.mark.parametrize("width", [33, 45, 60])
def test_a_pdfs_line_breaks_change_nothing(width):
    for text, *_ in MONSTERS:
        broken = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
        assert figures(read_monsters(broken, DICE).creatures) == figures(read_monsters(text, DICE).creatures), broken


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_blocks_pasted_together_read_as_they_do_alone(between):
    for (first, *_), (second, *_) in zip(MONSTERS, MONSTERS[31:] + MONSTERS[:31], strict=True):
        alone = [*read_monsters(first, DICE).creatures, *read_monsters(second, DICE).creatures]
        assert figures(read_monsters(first + between + second, DICE).creatures) == figures(alone), (first, second)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Orsk: AC 2; F6; hp 41; dagger Toll Keeper: AC 4; HD 3; hp 14", [("Orsk", 1), ("Toll Keeper", 1)]),
        ("ogre, 6 goblins Old Tusker: AC 6; HD 7; hp 38", [("ogre", 1), ("goblin", 6), ("Old Tusker", 1)]),
    ],
)
def test_a_line_break_that_a_slash_command_lost(text, read):
    creatures = read_monsters(text, RandomDice(lambda sides: 1)).creatures
    assert [(each["name"], each["n"]) for each in facts(creatures)] == read
