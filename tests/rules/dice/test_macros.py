import pytest

from rules.dice.macros import macro_name, parse_with
from rules.errors import InputError

MACROS = {"sword": "d20+3 to hit; 1d8+1", "long sword": "d20+4", "long": "2-8", "d'arcy": "100d6", "wits": "d20<=@int"}


def read(text):
    return [(str(each), each.label) for each in parse_with(text, MACROS).expressions]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("SWORD", [("1d20 + 3", "to hit"), ("1d8 + 1", "sword")]),
        ("2#long  sword", [("1d20 + 4", "long sword")] * 2),
        ("2 long at the orc", [("2d4", "long at the orc")] * 2),
        ("long sword + 2 >= 15", [("(1d20 + 4)[long sword] + 2 ≥ 15", "")]),
        ("long x 10", [("(2d4)[long] × 10", "")]),
        ("1d6[long]+long-1", [("1d6[long] + (2d4)[long] − 1", "")]),
        ("d20 with my sword; D’Arcy", [("1d20", "with my sword"), ("100d6", "d'arcy")]),
    ],
)
def test_a_macro_stands_alone_or_in_a_sum(text, meant):
    assert read(text) == meant


def test_ranges_and_sheet_names_carry_over():
    script = parse_with("long; wits", MACROS)
    assert (script.ranges, script.names, script.dice) == ((("2-8", "2d4"),), ("int",), 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sword+2", "more than one total"),
        ("swrod", "Did you mean sword"),
        ("long to hit +3", "looks like part of the roll"),
        ("21#d'arcy", "2,000 dice"),
        ("20#d'arcy; d6", "2,000 dice"),
        ("51#sword", "100 results"),
        ("long;" * 101, "500 characters"),
    ],
    ids=lambda each: each[:16],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_names():
    assert macro_name("  D’Arcy's  Two-Handed 2 ") == "d'arcy's two-handed 2"
    for name in ("d6", "d20 fire", "2nd", "a+b", "a-1", "@everyone", "", "a" * 33):
        with pytest.raises(InputError):
            macro_name(name)
