"""Answers every question in every distinct way, which gives a rule's exact odds."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rules.dice.questions import Dice, Question, Reading, Throw

T = TypeVar("T")


class Branch(NamedTuple):
    """A throw that stands for all totals with its reading, the ways to get one, and all the ways there are."""

    throw: Throw
    reading: Hashable
    ways: int
    out_of: int


def count_ways(count: int, sides: int) -> tuple[int, ...]:
    """The number of ways to roll each total, from `count` upwards."""
    # Differentiating ((1 - x^sides) / (1 - x))^count gives each coefficient from three earlier ones.
    span, weights = count * (sides - 1), [1]
    for place in range(span // 2):
        back = place - sides
        total = (place + count) * weights[place]
        if back >= -1:
            total += (back + 1 - count * sides) * weights[back + 1]
        if back >= 0:
            total += (span - back) * weights[back]
        weights.append(total // (place + 1))
    return (*weights, *reversed(weights[: (span + 1) // 2]))


ways = lru_cache(maxsize=64)(count_ways)


class ExploringDice:
    """Follows one path of answers, and leaves the branches not taken in `pending`.

    `forks` holds all the branches of each question that lay beyond the path given.
    """

    def __init__(self, path: tuple[Branch, ...], pending: list[tuple[Branch, ...]]) -> None:
        self.path = path
        self.forks: list[list[Branch]] = []
        self._pending = pending
        self._asked = 0

    def ask(self, question: Question, read: Reading = int) -> Throw:
        if question.each:
            one = Question(question.label, 1, question.sides, question.roller)
            faces = tuple([self.ask(one).total for _ in range(question.count)])
            return Throw(sum(faces), faces)
        if self._asked == len(self.path):
            self.forks.append(_branches(question, read))
            first, *others = self.forks[-1]
            self._pending += [(*self.path, other) for other in others]
            self.path = (*self.path, first)
        self._asked += 1
        return self.path[self._asked - 1].throw


def _branches(question: Question, read: Reading) -> list[Branch]:
    readings: dict[Hashable, list[int]] = {}
    for total, weight in enumerate(ways(question.count, question.sides), question.count):
        if (reading := read(total)) in readings:
            readings[reading][1] += weight
        else:
            readings[reading] = [total, weight]
    out_of = question.sides**question.count
    return [Branch(Throw(total), reading, weight, out_of) for reading, (total, weight) in readings.items()]


def explore(rule: Callable[[Dice], T]) -> Iterator[tuple[T, Fraction]]:
    """Run `rule` once for each path through it, and yield each result with its chance."""
    pending: list[tuple[Branch, ...]] = [()]
    while pending:
        dice = ExploringDice(pending.pop(), pending)
        result, top, bottom = rule(dice), 1, 1
        for branch in dice.path:
            top, bottom = top * branch.ways, bottom * branch.out_of
        yield result, Fraction(top, bottom)
