"""Cutting a paste into one block for each kind of creature."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise

from data.statlines.clauses import Found, scan
from data.statlines.headings import MOST_WORDS, Block, has_own_words, heading, indexed_name, name_piece
from rules.errors import InputError

ONCE_A_MONSTER = frozenset({"ac", "hd", "hp", "frequency", "climate", "name"})
"""A second one of these begins another creature."""
ONCE_A_CHARACTER = frozenset({"hp", "name"})
_CORE = frozenset({"ac", "hd", "hp", "class", "level"})
_PART = re.compile(r"[()\n.]|(?:(?! and )[^,;:\n().&+])+| and ")
_LOOK_AHEAD, _MOST_LABELS = 20, 500


def _next_start(text: str, earlier: Sequence[Found], repeat: Found) -> int | None:
    """Where the block that holds a repeated label begins: at the nearest name, best of all one that starts a line."""
    nearest = None
    for before, after in reversed(list(pairwise([*earlier, repeat]))):
        gap = text[before.end : after.start]
        if after.clause.key == "name":
            return after.start
        if has_own_words(text, before.end, after.start) and (piece := name_piece(text, before.end, after.start)):
            if re.search(r"[\n.)]", text[before.end : piece[0]]):
                return piece[0]
            nearest = nearest or piece[0]
        elif "\n" in gap and (piece := name_piece(text, before.end + gap.index("\n"), after.start)):
            nearest = nearest or piece[0]
        elif "\n" in gap and after is repeat:
            nearest = nearest or before.end + gap.rindex("\n")
    return nearest


def _is_a_block(text: str, start: int, coming: Sequence[Found]) -> bool:
    """Not a remark such as "Its belly is AC 8": it has two of the main figures together, or a name as its heading."""
    keys = {coming[0].clause.key}
    if keys & {"name", "frequency", "climate"}:
        return True
    for before, after in pairwise(coming):
        if after.start - before.end > 40 or after.clause.key in keys & ONCE_A_MONSTER:
            break
        keys.add(after.clause.key)
    lead = text[start : coming[0].start]
    is_headed = re.fullmatch(r"\s*(?:\S+ ){0,4}\S+ ?[:(,\n-]\s*", lead) and not re.search(r" (?:is|are|has|of) ", lead)
    return len(keys & _CORE) > 1 or bool(is_headed and keys & {"hp", "hd"})


def _known_starts(text: str, labels: list[Found], is_known: Callable[[str], bool]) -> Iterator[int]:
    """Where a list such as "6 orcs, ogre" names a kind that needs no figures."""
    depth, in_list, taken = 0, False, 0
    for start, end in zip([0, *(each.end for each in labels)], [*(e.start for e in labels), len(text)], strict=True):
        in_prose, in_list = False, in_list and depth > 0
        for part in _PART.finditer(text, start, end):
            place, words = part.start(), part[0].strip()
            if part[0] in "()\n.":
                depth = max(depth + (1 if part[0] == "(" else -1), 0) if part[0] in "()" else depth * (part[0] == ".")
                in_prose = in_prose and part[0] in "()"
            elif not depth and words not in ("", "and") and place >= taken:
                indexed = indexed_name(text, words, part.end(), end + 1)
                if indexed and not is_known(indexed[1]) and indexed.end() < len(text):
                    taken = indexed.end()
                    continue
                block = heading(text, place, part.end(), part.end())
                listed = not in_prose or text.startswith("(", part.end())
                misspelt = in_list and len(words.split()) < 4 and not any(scan(text, place, part.end()))
                if listed and block.name and (is_known(block.name) or misspelt):
                    in_list = True
                    yield place
                in_prose = in_prose or len(words.split()) > MOST_WORDS - 1


def _with_those_coming(labels: Iterable[Found]) -> Iterator[deque[Found]]:
    """Lazily, so that a text past a limit is refused before the rest of it is scanned."""
    rest = iter(labels)
    coming = deque(islice(rest, _LOOK_AHEAD))
    while coming:
        yield coming
        coming.popleft()
        coming.extend(islice(rest, 1))


def _repeats(text: str, labels: Iterable[Found], known: Sequence[int], once: Collection[str]) -> Iterator[int]:
    bounds = iter(known)
    upcoming, current, places = next(bounds, None), list[Found](), dict[str, int]()
    for coming in _with_those_coming(labels):
        found, key, start = coming[0], coming[0].clause.key, None
        while upcoming is not None and upcoming <= found.start:
            upcoming, current, places = next(bounds, None), [], {}
        if key == "name" and current and text.startswith('"', found.start):
            start = found.start
        # The blocks of one paste tend to begin alike.
        elif key in places and (key in once or (key == current[0].clause.key and places.keys() & {"hp", "hd"})):
            start = _next_start(text, current[places[key] :], found)
        if start is not None:
            kept = current[bisect_left(current, start, key=lambda each: each.start) :]
            if _is_a_block(text, start, [*kept, *coming]):
                yield start
                current, places = kept, {each.clause.key: place for place, each in enumerate(kept)}
        places[key] = len(current)
        current.append(found)
        if len(current) > _MOST_LABELS:
            raise InputError(f"I can't tell where one creature ends and the next begins, near “{found.match[0][:40]}”.")


def starts(text: str, once: Collection[str]) -> Iterator[int]:
    """Of every block but the first, in a text where each creature has its figures."""
    return _repeats(text, scan(text, loose=False), (), once)


def blocks(text: str, is_known: Callable[[str], bool] | None = None) -> Iterator[Block]:
    labels = list(scan(text, loose=False))
    known = list(_known_starts(text, labels, is_known)) if is_known else []
    for start, end in pairwise([*sorted({0, *known, *_repeats(text, labels, known, ONCE_A_MONSTER)}), len(text)]):
        yield headed(text, start, end)


def headed(text: str, start: int, end: int) -> Block:
    first = next(scan(text, start, end, loose=False), None)
    return heading(text, start, first.start if first else end, end)
