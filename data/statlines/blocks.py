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
_BEFORE_A_LOST_BREAK = re.compile(r" ?\d{1,3} ((?:[a-z]{1,20} )?[a-z]{1,20}s)(?= [A-Z0-9])")
"""As in "6 goblins Old Tusker: AC 6"."""
_LOOK_AHEAD, _MOST_LABELS = 20, 500


def _next_start(text: str, earlier: Sequence[Found], repeat: Found) -> int | None:
    """Where the block that holds a repeated label begins.

    At the nearest name: best of all one that starts a paragraph, and next best one that starts a line or a sentence.
    """
    in_line, nearest = None, None
    for before, after in reversed(list(pairwise([*earlier, repeat]))):
        gap = text[before.end : after.start]
        if after.clause.key == "name":
            return after.start
        if gap.lstrip().startswith("(") and gap.count("(") == 1 and ")" not in gap:
            continue  # An aside on the figure before it.
        if has_own_words(text, before.end, after.start) and (piece := name_piece(text, before.end, after.start)):
            paragraph = before.end + gap.rfind("\n\n")
            if "\n\n" in text[before.end : piece[0]] and not _is_a_field(text, piece):
                return min(piece[0], paragraph)
            if re.search(r"[\n.)]", text[before.end : piece[0]]):
                in_line = in_line or piece[0]
            nearest = nearest or piece[0]
        elif "\n" in gap and (piece := name_piece(text, before.end + gap.index("\n"), after.start)):
            nearest = nearest or piece[0]
        elif "\n" in gap and after is repeat:
            nearest = nearest or before.end + gap.rindex("\n")
    return in_line or nearest


def _is_a_field(text: str, piece: tuple[int, int]) -> bool:
    """Such as "Combat: It hides" or "Skills: riding", where a name would have its figures next."""
    return bool(re.match(r": [A-Za-z]+,? [a-z]{2}", text[piece[1] : piece[1] + 30]))


def _is_a_block(text: str, start: int, coming: Sequence[Found]) -> bool:
    """Not a remark such as "Its belly is AC 8": it has the main figures together, or a name as its heading."""
    keys = {coming[0].clause.key}
    if keys & {"name", "frequency", "climate"}:
        return True
    for before, after in pairwise(coming):
        between = text[before.end : after.start]
        if len(between) > 60 or re.search(r"\.\n", between):
            break
        keys.add(after.clause.key)
    lead = text[start : coming[0].start].strip().rpartition("\n")[2]
    is_headed = len(lead.split()) <= MOST_WORDS and not re.search(r"\b(?:is|are|has|have|as|to)\b", lead)
    has_size, is_several = bool(keys & {"hp", "hd"}), len(keys & _CORE) > 1
    is_dense = len(keys) > 2 or is_headed or lead.endswith("(")
    return (has_size and (is_several or is_headed)) or (is_several and is_dense)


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
                if (lost := _BEFORE_A_LOST_BREAK.match(text, place, part.end())) and is_known(lost[1]):
                    yield place
                    yield lost.end()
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


def _opens_paragraph(text: str, found: Found, seen: Collection[str]) -> bool:
    return text.endswith("\n\n", 0, found.start) and ("hp" in seen or "hd" in seen)


def _after_a_heading(text: str, start: int, found: Found) -> int | None:
    """A name that opens a line starts a creature, even if none of its labels was seen before."""
    ending = r"\n" if found.clause.key in ("climate", "frequency") else r"(?:[,:] | \()"
    lead = re.search(rf"\n(?:[\w'-]+ ){{0,4}}[\w'-]+{ending}\Z", text[max(start, found.start - 100) : found.start])
    place = found.start - len(lead[0]) + 1 if lead else 0
    return place if lead and has_own_words(text, place, found.start) else None


def _repeats(text: str, labels: Iterable[Found], known: Sequence[int], once: Collection[str]) -> Iterator[int]:
    bounds = iter(known)
    upcoming, current, places = next(bounds, None), list[Found](), dict[str, int]()
    for coming in _with_those_coming(labels):
        found, key, start = coming[0], coming[0].clause.key, None
        while upcoming is not None and upcoming <= found.start:
            upcoming, current, places = next(bounds, None), [], {}
        if key == "name" and found.start and (text[found.start] == '"' or _opens_paragraph(text, found, places)):
            start = found.start
        # The blocks of one paste tend to begin alike.
        elif key in places and (key in once or (key == current[0].clause.key and places.keys() & {"hp", "hd"})):
            start = _next_start(text, current[places[key] :], found)
        elif "hd" in once and len(places.keys() & _CORE) > 1 and places.keys() & {"hd", "hp"}:
            start = _after_a_heading(text, current[-1].end, found) if key in _CORE or key in once else None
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
