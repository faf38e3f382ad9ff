import pytest

from data.statlines import read_character, read_monsters
from rules import RandomDice
from tests.support.stat_blocks import CHARACTERS, MONSTERS, facts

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
