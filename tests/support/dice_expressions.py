"""Generated dice expressions, each as notation and as the same roll built separately in icepool."""

import operator

import icepool
from hypothesis import strategies as st

from rules.dice.chances import MAX_EXPLOSIONS, NEGLIGIBLE

_SELECT = {"": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
TESTS = {**{sign: test for sign, test in _SELECT.items() if sign}, "=": operator.eq}


@st.composite
def _selector(draw, faces):
    """Its text and the faces that it picks, which are never all of them."""
    choices = [
        (f"{sign}{number}", picked)
        for sign, test in _SELECT.items()
        for number in range(1, max(faces) + 1)
        if len(picked := [face for face in faces if test(face, number)]) < len(faces)
    ]
    return draw(st.sampled_from(choices))


def _exploded(die, faces, worth):
    again = float(sum(die.probability(face) for face in faces))
    depth = next((n for n in range(1, MAX_EXPLOSIONS) if again ** (n + 1) < NEGLIGIBLE), MAX_EXPLOSIONS)
    result = die.map(worth)
    for _ in range(depth):
        result = die.map({face: worth(face) + (result if face in faces else 0) for face in die}).simplify()
    return result


@st.composite
def pools(draw, explosions=True):
    count, sides = draw(st.integers(1, 4)), draw(st.sampled_from([2, 3, 4, 6, 8, "F"]))
    faces = [-1, 0, 1] if sides == "F" else list(range(1, sides + 1))
    text, die, low, high = f"{count}d{sides}", icepool.Die(faces), min(faces), max(faces)
    rerolled, exploding, hits = [], [], None
    if reroll := draw(st.sampled_from(["", "", "ro", "rr"])):
        selector, rerolled = draw(_selector(faces))
        text, die = (
            text + reroll + selector,
            die.reroll(rerolled, depth=1)
            if reroll == "ro"
            else icepool.Die([each for each in faces if each not in rerolled]),
        )
    if explosions and len(faces) - len(rerolled) > 3 and draw(st.integers(0, 3)) == 0:
        face = draw(st.sampled_from(faces))
        text, exploding = text + ("!" if face == high else f"e{face}"), [face]
    if draw(st.integers(0, 3)) == 0:
        low = draw(st.integers(1, high))
        text += f"mi{low}"
    if draw(st.integers(0, 3)) == 0:
        high = draw(st.integers(max(low, 1), high))
        text += f"ma{high}"
    places = list(range(count))
    for rule in draw(st.lists(st.sampled_from(["k", "kh", "kl", "dl", "pl", "dh", "ph"]), max_size=2)):
        number = draw(st.integers(1, len(places)) if rule[0] == "k" else st.integers(0, len(places) - 1))
        rest = len(places) - number
        places = {"k": places[rest:], "kh": places[rest:], "kl": places[:number]}.get(
            rule, places[number:] if rule[-1] == "l" else places[:rest]
        )
        text += f"{rule}{number}"
    if not (exploding and len(places) < count) and draw(st.integers(0, 3)) == 0:
        hits = draw(st.integers(1, max(faces)))
        text += f"t{hits}"

    def worth(face):
        face = min(max(face, low), high)
        return face if hits is None else int(face >= hits)

    die = _exploded(die, exploding, worth) if exploding else die.map(worth)
    return text, die.pool(count)[places[0] : places[-1] + 1].sum() if len(places) < count else count @ die


def _joined(parts):
    (left, one), sign, (right, other) = parts
    if sign == "/":
        return f"(({left})/{len(right)})", one // len(right)
    join = {"+": operator.add, "-": operator.sub, "*": operator.mul}[sign]
    return f"(({left}){sign}({right}))", join(one, other)


def expressions(explosions=True):
    numbers = st.integers(0, 12).map(lambda number: (str(number), icepool.Die([number])))
    leaves = st.one_of(pools(explosions), pools(explosions), numbers)
    return st.recursive(
        leaves, lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(_joined), max_leaves=3
    )
