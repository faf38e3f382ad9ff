"""Reading, rolling and writing out dice, beside the d20 library, and the time to refuse."""

import contextlib
import random
import time
import timeit

import d20

from rules.dice.notation import parse, roll, working
from rules.dice.parser import read
from rules.dice.pools import read_pool
from rules.dice.questions import RandomDice
from rules.errors import InputError

EXPRESSIONS = ("1d20", "1d20+5", "3d6", "4d6kh3", "(1d4+1)*2", "2d6ro<3", "8d6mi2", "3d6e6", "2d6[fire]+1d4[cold]")
REFUSED = ("9999999d6", "1d1e1", "1d1000000e>1", "1+" * 249 + "+")


def _microseconds(*functions, number=300):
    """The best of several turns each, taken alternately so that a busy moment falls on all alike."""
    turns = [[timeit.timeit(each, number=number, timer=time.process_time) for each in functions] for _ in range(15)]
    return [min(times) / number * 1e6 for times in zip(*turns, strict=True)]


def _row(text):
    # The same generator as d20's, so that only the libraries differ.
    dice, roller = RandomDice(lambda sides: random.randrange(sides) + 1), d20.Roller()

    def ours_cold():
        read_pool.cache_clear()
        return [working(each) for each in roll(read(text), dice)]

    def ours_cached():
        return [working(each) for each in roll(parse(text), dice)]

    def theirs_cold():
        return str(roller.roll(d20.diceast.parser.parse(text, start="expr")))

    return _microseconds(ours_cold, theirs_cold, ours_cached, lambda: str(roller.roll(text)))


def _refuse(text):
    with contextlib.suppress(InputError):
        read(text)


def main():
    print("The aim is 3 times faster than d20, cold and cached.\n")
    print("| Parsed, rolled and written out | Cold, µs | d20 | Times faster | Cached, µs | d20 | Times faster |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    rows = {f"`{text}`": _row(text) for text in EXPRESSIONS}
    rows["Mean"] = [sum(column) / len(column) for column in zip(*rows.values(), strict=True)]
    for name, times in rows.items():
        cells = [f"{ours:.1f} | {theirs:.1f} | {theirs / ours:.1f}" for ours, theirs in (times[:2], times[2:])]
        print(f"| {name} | {' | '.join(cells)} |")
    print("\n| Refused | ms |\n|---|--:|")
    for text in REFUSED:
        (took,) = _microseconds(lambda text=text: _refuse(text), number=20)
        print(f"| `{text[:16]}{'…' * (len(text) > 16)}` | {took / 1000:.3f} |")


if __name__ == "__main__":
    main()
