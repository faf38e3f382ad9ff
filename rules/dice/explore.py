"""Answers every question in every distinct way, which gives a rule's exact odds."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from rules.dice.questions import Dice, Question, Reading, Throw

T = TypeVar("T")
_Branch = tuple[Throw, int, int]
"""A throw that stands for all totals with its reading, the ways to get one, and all the ways there are."""


@lru_cache(maxsize=64)
def ways(count: int, sides: int) -> tuple[int, ...]:
    """The number of ways to roll each total, from `count` upwards."""
    weights = [1]
    for _ in range(count):
        sums = [0] * sides + list(accumulate(weights + [0] * (sides - 1)))
        weights = [high - low for high, low in zip(sums[sides:], sums, strict=False)]
    return tuple(weights)


class ExploringDice:
    """Follows one path of answers, and leaves the branches not taken in `pending`."""

    def __init__(self, path: tuple[_Branch, ...], pending: list[tuple[_Branch, ...]]) -> None:
        self.path = path
        self._pending = pending
        self._asked = 0

    def ask(self, question: Question, read: Reading = int) -> Throw:
        if self._asked == len(self.path):
            first, *others = _branches(question, read)
            self._pending += [(*self.path, other) for other in others]
            self.path = (*self.path, first)
        self._asked += 1
        return self.path[self._asked - 1][0]


def _branches(question: Question, read: Reading) -> list[_Branch]:
    readings: dict[Hashable, list[int]] = {}
    for total, weight in enumerate(ways(question.count, question.sides), question.count):
        readings.setdefault(read(total), [total, 0])[1] += weight
    return [(Throw(total), weight, question.sides**question.count) for total, weight in readings.values()]


def explore(rule: Callable[[Dice], T]) -> Iterator[tuple[T, Fraction]]:
    """Run `rule` once for each path through it, and yield each result with its chance."""
    pending: list[tuple[_Branch, ...]] = [()]
    while pending:
        dice = ExploringDice(pending.pop(), pending)
        result, top, bottom = rule(dice), 1, 1
        for _, weight, out_of in dice.path:
            top, bottom = top * weight, bottom * out_of
        yield result, Fraction(top, bottom)
