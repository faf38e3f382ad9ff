"""Finding the figures in a text by their labels and shapes, whatever separates them.

A labelled clause is a sure sign of a stat block. A loose one, such as "chain mail", may as well be prose or part of a
name. Every pattern is bounded, so that scanning takes time in line with the text.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

from data.statlines.reading import Draft
from rules.tables.bestiary import BESTIARY

Apply = Callable[[Draft, re.Match[str], str], None]
"""Takes the match, and the free text after it if the clause has any."""
IS = r"(?:\.(?!\n))?[ ]?(?:[:=|]|of\b|is\b)?\s{0,3}"
"""Whatever stands between a label and its value."""
MARK = r"(\s?\((?:assumed|rolled)\))?"
QUOTED = r'"((?:[^"\n]|""){1,2000}+)"'
"""Text to be taken as it stands, with its own quotes doubled."""
MAX_FREE_TEXT = 600
_LABEL_ROOM, _NAME_ROOM = 30, 80
_FLAGS = re.IGNORECASE | re.ASCII
_GROUP = re.compile(r"\[(?:\\.|[^\]\\])*\]|\\.|\((?!\?)")
_NEXT_NAME = r"(?:\d{1,3} [A-Za-z]|[A-Z])[\w'-]{2,20}(?: [A-Za-z][\w'-]{1,20}){0,3}"
_FIRST_LABEL = r"(?: \(\d{1,3}\))?(?:[:,] | [(\[]| [-|] | )(?:AC|HD|(?i:armou?r class|frequency:|climate/))"
_NEXT_CREATURE = re.compile(rf" (?={_NEXT_NAME}{_FIRST_LABEL})|, (?=\d{{1,3}} (?:{'|'.join(BESTIARY)}))")
"""A slash command's text has lost its line breaks, so the next creature may follow with no mark at all."""
_FREE_END = re.compile(
    r"[;()|]|\n\s{0,12}(?=[A-Z\"]|\d{1,3} [A-Z])|\n\s{0,12}\n|\.\s(?=[A-Z0-9])|, (?=[A-Z][\w ]{1,30}(?::|\(AC))"
    r"|\n(?=[^\n;]{0,50}\b(?i:(?:ac|hd):? ?-?\d|level \d\d? [a-z]{4}))"
)


@dataclass(frozen=True)
class Clause:
    key: str
    pattern: re.Pattern[str]
    apply: Apply
    loose: bool
    free: bool


@dataclass(frozen=True)
class Found:
    clause: Clause
    match: re.Match[str]
    end: int

    @property
    def start(self) -> int:
        return self.match.start()

    def apply(self, draft: Draft) -> None:
        free_text = " ".join(self.match.string[self.match.end() : self.end].split()).replace(" :", ":")
        self.clause.apply(draft, self.match, free_text.strip(" ,.:"))


CLAUSES: list[Clause] = []


def clause(key: str, pattern: str, *, loose: bool = False, free: bool = False) -> Callable[[Apply], Apply]:
    """Earlier clauses win. A space in the pattern may be a line break. A `free` one runs on to the next label."""

    def register(apply: Apply) -> Apply:
        spaced = re.sub(r"\[(?:\\.|[^\]\\])*\]|\\.| ", lambda part: r"\s" if part[0] == " " else part[0], pattern)
        # Stacked decorators run from the bottom up, and the top one is to win.
        place = len(CLAUSES) - sum(each.apply is apply is not ignore for each in CLAUSES)
        CLAUSES.insert(place, Clause(key, re.compile(spaced, _FLAGS), apply, loose, free))
        return apply

    return register


@cache
def _any_clause(*, loose: bool) -> re.Pattern[str]:
    """The empty group that ends each alternative says which it was. The clauses' own groups would only slow it."""
    either = "|".join(f"(?:{_GROUP.sub(_uncaptured, each.pattern.pattern)})()" for each in _chosen(loose))
    return re.compile(rf"(?u:(?<![\w']))(?=[\w\"#%+-])(?:{either})", _FLAGS)


def _uncaptured(part: re.Match[str]) -> str:
    return "(?:" if part[0] == "(" else part[0]


@cache
def _chosen(loose: bool) -> list[Clause]:
    return [each for each in CLAUSES if loose or not each.loose]


def scan(text: str, start: int = 0, end: int | None = None, *, loose: bool = True) -> Iterator[Found]:
    end = len(text) if end is None else end
    while hit := _any_clause(loose=loose).search(text, start, end):
        found = _chosen(loose)[(hit.lastindex or 0) - 1]
        match = found.pattern.match(text, hit.start(), end)
        assert match
        start = _free_end(text, match.end(), min(end, match.end() + MAX_FREE_TEXT)) if found.free else match.end()
        if found.free and found.key != "name":
            following = _NEXT_CREATURE.search(text, match.end(), min(end, start + _NAME_ROOM))
            start = min(start, following.start()) if following else start
        yield Found(found, match, start)


def _free_end(text: str, start: int, limit: int) -> int:
    """At a semicolon, a sentence's end, a bracket that it did not open, or a label outside brackets."""
    depth, place = 0, start
    for mark in chain(_FREE_END.finditer(text, start, limit), [None]):
        upto = mark.start() if mark else limit
        label = None if depth else _any_clause(loose=False).search(text, place, min(upto + _LABEL_ROOM, limit))
        if label and label.start() < upto:
            return label.start()
        if not mark or (mark[0] == ")" and not depth) or mark[0] not in "()":
            return upto
        depth, place = depth + (1 if mark[0] == "(" else -1), mark.end()
    return limit


def quoted(text: str) -> str:
    return '"' + " ".join(text.split()).replace('"', '""') + '"'


def unquoted(inside: str) -> str:
    return inside.replace('""', '"').strip()


def apply_within(draft: Draft, text: str, keys: Collection[str] = ()) -> None:
    """Read the clauses inside another's free text: those with these keys, or else the loose ones."""
    for found in scan(text):
        if found.clause.key in keys if keys else found.clause.loose:
            found.apply(draft)


def ignore(draft: Draft, found: re.Match[str], text: str) -> None:
    """For what a fight has no use for. The original text keeps it."""
