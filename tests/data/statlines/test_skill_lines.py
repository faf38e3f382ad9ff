from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.statlines.skill import READY, edit, looks_like, read, write
from rules.combat.skill.stats import Arm, Shield, SkillStats
from rules.errors import InputError

KADE = "Kade, ST 13, DX 12, HT 11, DR 2, broadsword 14, shield 12"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
PARTS = [
    *("ST 14", "DX 9", "HT 12", "hp 20", "hp -3/12", "mail", "DR 3", "speed 6.25", "move 0", "enc 2", "dodge 9"),
    *("parry 11", "block 8", "spear 13 (in hand)", "knife 11 (off hand)", "staff 12 (fencing)", "IQ 11", "xp 50"),
    *("glaive 13 (sw+3 cut, thr+3 imp, two-handed, long, parry -1)", "claws 12 (2d-1 cutting, natural)"),
    *("large bashing shield 11", "shield 9 (slung)", "skill fast-draw 12", "defence parry", "no shield"),
]


@pytest.mark.parametrize(
    "typed",
    [
        KADE,
        "Kade: ST 13; DX 12; HT 11; DR 2; Broadsword-14; Shield–12.",
        "Kade st13 dx12 ht11 dr2 broad sword 14 shield 12",
        "  Kade\nST: 13\nDX: 12\nHT: 11\n\nleather armour\nBroadsword (14)\nShield\u00a012",
    ],
)
def test_a_line_reads_the_same_however_it_is_typed(typed):
    [kade] = read(typed)
    assert looks_like(typed)
    assert (kade.name, kade.hp, kade.max_hp, kade.assumed) == ("Kade", 13, 13, ())
    assert kade.stats == SkillStats(13, 12, 11, 2, weapons=(Arm("broadsword", 14),), shield=Shield(12))


@pytest.mark.parametrize("start", ["3 thugs", "3x thug", "thug (3)", "thugs x3"])
def test_a_count(start):
    assert [each.name for each in read(f"{start}, ST 11, DX 10, mace 11")] == ["thug"] * 3


@pytest.mark.parametrize("line", ["Brann, fighter 7, Str 17, Dex 16", "Elf: AC 5; ST 12, DX 17, CN 9", "6 orcs"])
def test_adnd_lines_are_not_taken_for_these(line):
    assert not looks_like(line)


def test_guesses_are_marked():
    line = write(read("Pip, ST 9, DX 13, shield 10")[0])
    assert line == "Pip, ST 9, DX 13, HT 10 (assumed), HP 9, DR 0, shield 10 (medium, assumed)"


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("ST 13, DX 12", "with a name"),
        ("Kade, ST 31", "ST needs a whole number from 1 to 30"),
        ("Kade, DR -2", "DR needs a whole number from 0"),
        ("Kade, braodsword 14", "Did you mean broadsword"),
        ("Kade, broadsword", "Broadsword needs a whole number"),
        ("Kade, flail 12 (lots)", "sw\\+1 cut"),
        ("Kade, hp 14/13", "HP needs"),
        ("999 rats, ST 2, DX 12", "from 1 to 200"),
        ("Kade, " + "ST 13, " * 400, "at most 2,000"),
    ],
    ids=lambda each: each[:20],
)
def test_errors_name_the_cause(typed, says):
    with pytest.raises(InputError, match=says):
        read(typed)


def test_an_edit_keeps_what_it_does_not_name():
    [kade] = read(KADE + ", hp 9/13")
    changed = edit(kade, "ST 15, no shield, spear 12 (in hand), name Kade the Bold")
    assert write(changed) == "Kade the Bold, ST 15, DX 12, HT 11, HP 11/15, DR 2, broadsword 14, spear 12 (in hand)"
    assert edit(kade, write(kade)) == kade


@pytest.mark.parametrize("name", READY)
def test_ready_foes_read_with_nothing_guessed(name):
    [foe] = read(READY[name])
    assert (foe.name, foe.assumed) == (name, ())


@seeded
@given(st.sampled_from(["Kade", "Zoë O'Neil", '"7 Toes, Jr"', '"Guard (2)"']), st.lists(st.sampled_from(PARTS)))
def test_what_is_written_reads_back_equal(name, parts):
    [first] = read(", ".join([name, *parts]))
    assert read(write(first)) == [first]


@seeded
@given(st.lists(st.sampled_from([*PARTS, "shield", "no", "speed", *'(),/-"²٣', "9" * 30]) | st.text(max_size=3)))
def test_any_text_is_read_or_refused(parts):
    with suppress(InputError):
        assert read("Kade, " + " ".join(parts))[0].max_hp > 0
