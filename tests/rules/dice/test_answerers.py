from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice.explore import explore, ways
from rules.dice.formula import formula
from rules.dice.questions import NoDice, Question, RandomDice, Throw
from rules.dice.supplied import NeedsRoll, SuppliedDice, read_rolls
from rules.errors import InputError

D20, D30, THREE_D10 = Question("To hit", 1, 20, "me"), Question("Check", 1, 30, "me"), Question("DEX", 3, 10, "me")
FOES = Question("Save", 1, 20, "foe")
ONES = RandomDice(lambda sides: 1)


def supplied(text, **terms):
    return SuppliedDice(read_rolls(text), ONES, own=["me"], **terms)


def test_random_dice_keep_every_face():
    faces = iter([4, 5, 6])
    assert RandomDice(lambda sides: next(faces)).ask(THREE_D10) == Throw(15, (4, 5, 6))


def test_reading_a_scene_never_rolls():
    with pytest.raises(RuntimeError, match="To hit"):
        NoDice().ask(D20)


@pytest.mark.parametrize(("count", "sides"), list(product(range(5), range(1, 7))))
def test_ways_agree_with_counting(count, sides):
    counted = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert dict(enumerate(ways(count, sides), count)) == counted


def test_exploring_runs_a_rule_once_for_each_reading():
    def rule(dice):
        return dice.ask(D20, lambda face: face > 15).total > 15 and dice.ask(Question("", 1, 2)).total

    assert sorted(explore(rule)) == [(False, Fraction(3, 4)), (1, Fraction(1, 8)), (2, Fraction(1, 8))]


def test_exploring_gives_faces_when_each_is_wanted():
    found = dict(explore(lambda dice: dice.ask(Question("", 2, 2, each=True)).faces))
    assert found == dict.fromkeys(product((1, 2), repeat=2), Fraction(1, 4))


def test_bare_numbers_are_the_actors_own_in_order():
    dice = supplied("14 5 9")
    assert [dice.ask(each) for each in (D20, FOES, THREE_D10)] == [
        Throw(14, (14,), True),
        Throw(1, (1,)),
        Throw(5, (), True),
    ]
    assert list(map(str, dice.unused)) == ["9"]


@pytest.mark.parametrize("text", ["3d10=19", "3d10=4,5,10", "3D10: 4 + 5 + 0", "d10=4 d10=5 d10=10", "d20=3 3d10=19"])
def test_several_dice_as_a_total_or_as_faces(text):
    assert supplied(text).ask(THREE_D10).total == 19


@pytest.mark.parametrize(("text", "total"), [("d6=1 d10=1", 1), ("d6 4, d10 0", 20), ("d10=7 d6=5", 27)])
def test_a_d6_and_a_d10_make_a_d30(text, total):
    assert supplied(text).ask(D30).total == total


@pytest.mark.parametrize("text", ["31", "0", "d30=31", "3d10=2", "3d10=4,5", "0d6=1", "nine", "1 " * 251])
def test_impossible_rolls_are_refused(text):
    with pytest.raises(InputError):
        supplied(text).ask(D30)


def test_a_foes_dice_can_be_kept_from_the_player():
    assert supplied("d20=7").ask(FOES).total == 7
    assert supplied("d20=7", foes=False).ask(FOES).total == 1


def test_an_interrupted_action_replays_what_was_rolled():
    first = supplied("14", stop=True)
    made = [first.ask(D20), first.ask(FOES)]
    with pytest.raises(NeedsRoll) as stop:
        first.ask(D30)
    assert stop.value.question == D30
    again = SuppliedDice(read_rolls("9"), NoDice(), own=["me"], earlier=first.tape)
    assert [again.ask(each) for each in (D20, FOES, D30)] == [*made, Throw(9, (9,), True)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2D4 + 1", "2d4+1"),
        ("2–8", "2d4"),
        ("2-7", "1d6+1"),
        ("3-12", "3d4"),
        ("1-7", "1d7"),
        ("d%", "1d100"),
        ("3", "3"),
    ],
)
def test_formulas(text, meant):
    assert str(formula(text)) == meant


@pytest.mark.parametrize("text", ["8-2", "101d6", "1d0", "1d6*2", ""])
def test_bad_formulas(text):
    with pytest.raises(InputError):
        formula(text)
