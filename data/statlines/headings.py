"""Finding a creature's name and number in the text before its first figure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from data.statlines.clauses import QUOTED, scan, unquoted
from rules.names import singular

MOST_WORDS = 5
"""In a name. More are prose."""
_LOOK_BACK = 1500
_GEAR = ("weapon", "armour", "shield", "helmet")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_NUMBERS |= {"eighteen": "18", "twenty": "20", "thirty": "30", "a dozen": "12", "a pair of": "2"}
_NUMBER = rf"\d{{0,2}}d\d{{1,2}}(?:\+\d{{1,2}})?|\d{{1,2}}-\d{{1,2}}|\d{{1,9}}|{'|'.join(_NUMBERS)}"
_COUNT_FIRST = re.compile(rf"(?:^|(?<= ))({_NUMBER})(?: ?(?a:[x×]))? (?=[^\W\d])", re.IGNORECASE)
_COUNT_LAST = re.compile(r"\s?(?:[(\[] ?x?(\d{1,9}) ?[)\]]|(?<![a-z])[x×] ?(\d{1,9})\b)", re.IGNORECASE | re.ASCII)
_EXACT = re.compile(rf"\s*{QUOTED}(?=[,;:\n]| \(|$)")
_SENTENCE = re.compile(
    r"\n|(?<=[A-Za-z]{3})[.!?] |(?:(?<=[\d)])|(?<=[a-z]{2}))\. (?=[A-Z])|(?<=[\d)])\. (?=\d)|^\s*\d{1,3}[a-z]?[.)] "
)
_PIECE = re.compile(r"(?:[^,;:\n()\[\]&+|]|\+(?=\d(?! [a-z]+s\b)))+")
_WORD = re.compile(r"[^\W\d_]{2}")
_NAME_END = re.compile(
    r" - | with | armed | wielding | (?:is|has|have) an? |(?<![a-z])[x×] ?\d| \d{0,2}d\d|$", re.IGNORECASE
)
_VERB = re.compile(r"\b(?:is|are|has|have|stands?|lives?|lurks?|holds|contains|by)\b")
_TITLE = re.compile(r"^[^\W\d_][^\n.:;!?]{1,50}$", re.MULTILINE)
_INDEXED = re.compile(r", ([A-Z][\w'-]+(?: [A-Z][\w'-]+)?)(?= ?[:(\n]|$)")
"""As books file them: "Wolf, Dire"."""


@dataclass
class Block:
    """Its figures lie from `body` to `end`. `count` is a number or dice, as typed. An `exact` name was in quotes."""

    start: int
    body: int
    end: int
    name: str = ""
    count: str = ""
    exact: bool = False


def _unread(text: str, start: int, end: int) -> Iterator[str]:
    """What is left when every clause is taken out."""
    for found in scan(text, start, end):
        yield text[start : found.start]
        start = found.end
    yield text[start:end]


def has_own_words(text: str, start: int, end: int) -> bool:
    return any(_WORD.search(each) or re.search(r"[^\x00-\xff]", each) for each in _unread(text, start, end))


def _title_above(text: str, start: int, end: int) -> tuple[int, int] | None:
    """A name on a line of its own, with a description between it and the figures."""
    if not re.search(r"[.!?]\s{0,3}\n\s{0,3}$", text[start:end]):
        return None
    lines = [each for each in _TITLE.finditer(text, start, end) if len(each[0].split()) <= MOST_WORDS]
    return next((each.span() for each in reversed(lines) if each[0][0].isupper()), None)


def _after_gear(text: str, start: int, end: int) -> tuple[int, int]:
    """In "dagger Toll Keeper", where a line break was lost, the dagger is the last creature's."""
    gear = next(scan(text, start, end), None)
    is_first = gear and not text[start : gear.start].strip() and gear.match[0].islower()
    if gear and is_first and gear.clause.key in _GEAR and re.match(r" [A-Z0-9]", text[gear.end : end]):
        return gear.end, end
    return start, end


def name_piece(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where the name is: in a title, or else in the last sentence that is not all figures."""
    start = max(start, end - _LOOK_BACK)
    if title := _title_above(text, start, end):
        return title[0], next(_PIECE.finditer(text, *title)).end()
    cuts = [start, *(mark.end() for mark in _SENTENCE.finditer(text, start, end)), end]
    fallback = None
    for left, right in reversed(list(pairwise(cuts))):
        pieces = [each.span() for each in _PIECE.finditer(text, left, right) if any(map(str.isalpha, each[0]))]
        pieces = [each for each in pieces if text.rfind("(", left, each[0]) <= text.rfind(")", left, each[0])]
        if own := [each for each in pieces if has_own_words(text, *each)]:
            first, last = (text[slice(*each)].strip() for each in (own[0], own[-1]))
            introduces = re.match(r"(?:and |an? |the |their |its |his |her )", first) or _VERB.search(first)
            is_named = len(first.split()) > MOST_WORDS or (introduces and last[0].isupper())
            return _after_gear(text, *(own[-1] if is_named or _COUNT_FIRST.search(last) else own[0]))
        fallback = pieces[0] if pieces and not fallback else fallback
    return fallback


def indexed_name(text: str, name: str, place: int, end: int) -> re.Match[str] | None:
    found = _INDEXED.match(text, place, end) if " " not in name and name[:1].isupper() else None
    is_name = found and not any(each.clause.key not in ("nature", "weapon") for each in scan(text, *found.span(1)))
    return found if is_name else None


def heading(text: str, start: int, first_label: int, end: int) -> Block:
    if exact := _EXACT.match(text, start, end):
        last = _COUNT_LAST.match(text, exact.end(), end)
        return Block(start, (last or exact).end(), end, unquoted(exact[1]), (last[1] or last[2]) if last else "", True)
    if not (piece := name_piece(text, start, first_label)):
        return Block(start, start, end)
    words = text[slice(*piece)]
    cut = next(_NAME_END.finditer(words))
    if cut[0].startswith(" is a") and text.startswith("(", piece[1]) and not words[: cut.start()].istitle():
        cut = next(re.finditer("$", words))  # "At the door is a ghast (AC 4", where the name comes last.
    name, body, count = words[: cut.start()].strip(" .-#"), piece[0] + cut.start(), ""
    if counts := [each for each in _COUNT_FIRST.finditer(name) if each[1].isascii()]:
        name, count = name[counts[-1].end() :], counts[-1][1].lower()
        # In "Save 13 Iron Heron", the number is the last creature's.
        count = "" if counts[-1].start() and name[:1].isupper() and singular(name) == name else count
    if indexed := indexed_name(text, name, body, first_label + 1):
        name, body = f"{indexed[1]} {name}", indexed.end()
    if last := _COUNT_LAST.match(text, body, end):
        body, count = last.end(), last[1] or last[2]
    return Block(piece[0], body, end, _bare(name), _NUMBERS.get(count, count))


def _bare(name: str) -> str:
    """Without the sentence that it stood in."""
    name = re.sub(r"^(?:and |an? |(?:the|their|its|his|her) )+|^(?:An?|The) (?=[a-z])| (?:and|the)$", "", name)
    if len(name.split()) <= MOST_WORDS and not _VERB.search(name):
        return name
    if titled := re.search(r"(?: [A-Z][\w'-]*)+$", name[-200:]):
        return titled[0].strip()
    last = re.fullmatch(r".*\b(?:an?|the|their|its) ([\w' -]+)", name[-200:])
    return last[1] if last and not _VERB.search(last[1]) else ""
