"""Cutting a paste into one block for each kind of creature, and finding each block's name and number."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from data.statlines.clauses import Found, scan
from rules.names import plain

_ONCE = frozenset({"ac", "hd", "hp", "thac0", "frequency", "climate", "name"})
"""A second one of these begins another creature."""
_NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS, 1)} | {"twenty": "20", "a dozen": "12"}
_NUMBER = rf"\d{{0,2}}d\d{{1,2}}(?:\+\d{{1,2}})?|\d{{1,2}}-\d{{1,2}}|\d{{1,6}}|{'|'.join(NUMBERS)}"
_COUNT_FIRST = re.compile(rf"(?:^|(?<= ))({_NUMBER})(?: ?[x×])? (?=[^\W\d])", re.IGNORECASE)
_COUNT_LAST = re.compile(r" ?(?:\( ?x?(\d{1,6}) ?\)|(?<![a-z])[x×] ?(\d{1,6})\b)", re.IGNORECASE)
_SENTENCE = re.compile(r"\n|(?<=[a-z]{3})[.!?] |^\s*\d{1,3}[a-z]?\. ")
_PIECE = re.compile(r"[^,;:\n()&+]+")
_WORD = re.compile(r"[^\W\d_]{2}")
_FORUM_MARKS = re.compile(
    r"\[/?(?:b|i|u|size|color|spoiler|quote|code|list|\*)(?:=[^\]\n]{0,30})?\]|\*\*(?=\w)|(?<=[^\d*])\*\*|```",
    re.IGNORECASE,
)
MOST_WORDS = 5
"""In a name. More are prose."""


@dataclass
class Block:
    """Its figures lie from `body` to `end`. `count` is a number or dice, as typed."""

    start: int
    body: int
    end: int
    name: str = ""
    count: str = ""


def tidy(text: str) -> str:
    """Plain punctuation and single spaces, without a forum's markup, bullets or a PDF's hyphens."""
    lines = [" ".join(line.split()) for line in _FORUM_MARKS.sub("", plain(text)).replace("⏎", "\n").splitlines()]
    joined = "\n".join(re.sub(r"^(?:[-*•>]|#{1,4}) (?!of|at)", "", line, flags=re.IGNORECASE) for line in lines)
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", re.sub(r"(?<=\d)-\n(?=\d)", "-", joined)).strip()


def unread(text: str, start: int, end: int) -> Iterator[str]:
    """What is left when every clause is taken out."""
    for found in scan(text, start, end):
        yield text[start : found.start]
        start = found.end
    yield text[start:end]


def _has_own_words(text: str, start: int, end: int) -> bool:
    return any(_WORD.search(each) or not each.isascii() for each in unread(text, start, end))


def _name_piece(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where the name is, in the text before a block's first label: in the last sentence that is not all figures."""
    cuts = [start, *(mark.end() for mark in _SENTENCE.finditer(text, start, end)), end]
    fallback = None
    for left, right in reversed(list(pairwise(cuts))):
        pieces = [each.span() for each in _PIECE.finditer(text, left, right) if any(map(str.isalpha, each[0]))]
        pieces = [each for each in pieces if text.rfind("(", left, each[0]) <= text.rfind(")", left, each[0])]
        own = [each for each in pieces if _has_own_words(text, *each)]
        if own:
            return own[-1] if _COUNT_FIRST.search(text[slice(*own[-1])].strip()) else own[0]
        fallback = pieces[0] if pieces and not fallback else fallback
    return fallback


def heading(text: str, start: int, first_label: int, end: int) -> Block:
    if not (piece := _name_piece(text, start, first_label)):
        return Block(start, start, end)
    words = text[slice(*piece)]
    cut = re.search(r" - | with | armed | wielding | is an? |(?<![a-z])[x×] ?\d| \d{0,2}d\d|$", words, re.IGNORECASE)
    assert cut
    name, body, count = words[: cut.start()].strip(" .-"), piece[0] + cut.start(), ""
    if counts := list(_COUNT_FIRST.finditer(name)):
        name, count = name[counts[-1].end() :], counts[-1][1].lower()
    if last := _COUNT_LAST.match(text, body, end) or _COUNT_LAST.match(text, body - 1, end):
        body, count = last.end(), last[1] or last[2]
    name = re.sub(r"^(?:and |an? |the (?=[a-z]))+| and$", "", name)
    if len(name.split()) > MOST_WORDS or re.search(r"\b(?:is|are|stands?|lives?|lurks?)\b", name):
        titled = re.search(r"(?: [A-Z][\w'-]*)+$|(?<=\ba) [\w' -]+$|(?<=\ban) [\w' -]+$|(?<=\bthe) [\w' -]+$", name)
        name = titled[0].strip() if titled else ""
    return Block(piece[0], body, end, name, NUMBERS.get(count, count))


def _next_start(text: str, earlier: list[Found], repeat: Found) -> int | None:
    """Where the block that holds a repeated label begins: at the nearest name, best of all one that starts a line."""
    nearest = None
    for before, after in reversed(list(pairwise([*earlier, repeat]))):
        gap = text[before.end : after.start]
        if after.clause.key == "name":
            return after.start
        if _has_own_words(text, before.end, after.start) and (piece := _name_piece(text, before.end, after.start)):
            if re.search(r"[\n.)]", text[before.end : piece[0]]):
                return piece[0]
            nearest = nearest or piece[0]
        elif "\n" in gap and (after is repeat or _WORD.search(gap.rpartition("\n")[2])):
            nearest = nearest or before.end + gap.rindex("\n")
    return nearest


def _known_starts(text: str, labels: list[Found], is_known: Callable[[str], bool]) -> Iterator[int]:
    """Where a list such as "6 orcs, ogre" names a kind that needs no figures."""
    depth, in_list = 0, False
    for start, end in zip([0, *(each.end for each in labels)], [*(e.start for e in labels), len(text)], strict=True):
        in_prose, in_list = False, in_list and depth > 0
        for part in re.finditer(r"[()\n.]|(?:(?! and )[^,;:\n().&+])+| and ", text[start:end]):
            place, words = start + part.start(), part[0].strip()
            if part[0] in "()\n.":
                depth = max(depth + (1 if part[0] == "(" else -1), 0) if part[0] in "()" else depth * (part[0] == ".")
                in_prose = in_prose and part[0] in "()"
            elif not depth and words not in ("", "and"):
                block = heading(text, place, place + len(part[0]), len(text))
                listed = not in_prose or text.startswith("(", place + len(part[0]))
                misspelt = in_list and len(words.split()) < 4 and not any(scan(text, place, place + len(part[0])))
                if listed and block.name and (is_known(block.name) or misspelt):
                    in_list = True
                    yield place
                in_prose = in_prose or len(words.split()) > MOST_WORDS - 1


def blocks(text: str, is_known: Callable[[str], bool]) -> list[Block]:
    labels = list(scan(text, loose=False))
    starts = {0, *_known_starts(text, labels, is_known)}
    known = iter(sorted(starts))
    upcoming, current = next(known, None), list[Found]()
    for found in labels:
        while upcoming is not None and upcoming <= found.start:
            upcoming, current = next(known, None), []
        same = [place for place, each in enumerate(current) if each.clause.key == found.clause.key in _ONCE]
        if same and (start := _next_start(text, current[same[-1] :], found)) is not None:
            starts.add(start)
            current = [each for each in current if each.start >= start]
        current = [*current[-100:], found]
    found_blocks = []
    for start, end in pairwise([*sorted(starts), len(text)]):
        first = next(scan(text, start, end, loose=False), None)
        found_blocks.append(heading(text, start, first.start if first else end, end))
    return found_blocks
