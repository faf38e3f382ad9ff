"""Reading one block's clauses into a draft."""

import re

from data.statlines import classes, figures, gear  # noqa: F401  (they register their clauses)
from data.statlines.clauses import scan
from data.statlines.reading import MAX_BLOCK, Draft
from rules.errors import InputError

_FILLER = re.compile(
    r"\b(?:an?|the|and|or|with|armed|wielding|wields|wears|carries|in|each|he|she|they|has)\b", re.IGNORECASE
)
_FIRST_ONE_COUNTS = ("ac", "hd", "thac0")
_MOST_QUOTED = 6


def fill(draft: Draft, start: int, end: int, *, prose_is_gear: bool = True) -> bool:
    """Apply every clause, and say whether there was one. What is in brackets after a name ends with them."""
    text = draft.text
    if end - start > MAX_BLOCK:
        raise InputError(f"One creature's text can be at most {MAX_BLOCK:,} characters long.")
    seen, place, depth = set[str](), start, 0
    bracketed = bool(re.match(r"[^:;\n]{0,80}?\((?!\d+\))", text[start:end]))
    for found in scan(text, start, end):
        gap, key = text[place : found.start], found.clause.key
        depth += gap.count("(") - gap.count(")")
        bracketed = bracketed and not (key in ("ac", "hd", "hp") and depth <= 0 and "hp" not in seen)
        in_prose = len(_FILLER.sub("", re.split(r"[.;:\n()]", gap)[-1]).split()) > 2
        finished = bracketed and depth <= 0 and {"ac", "hp"} <= seen
        if (finished and found.clause.loose) or (found.clause.loose and in_prose and not prose_is_gear):
            depth -= gap.count("(") - gap.count(")")
            continue
        draft.unread.append(gap)
        if key in seen and key in _FIRST_ONE_COUNTS:
            draft.unread.append(text[found.start : found.end])
        else:
            found.apply(draft)
        seen.add(key)
        depth += text.count("(", found.start, found.end) - text.count(")", found.start, found.end)
        place = found.end
    draft.unread.append(text[place:end])
    for rest in filter(None, [draft.own.pop("after name", ""), draft.own.pop("after attacks", "")]):
        for found in scan(rest):
            found.apply(draft)
    return bool(seen)


def not_understood(draft: Draft) -> list[str]:
    pieces = [each.strip(" .:-|/*\"'") for gap in draft.unread for each in re.split(r"[,;\n()\[\]]", gap)]
    quoted = [f"“{each[:40]}”" for each in dict.fromkeys(pieces) if re.search(r"\w", _FILLER.sub("", each))]
    more = " and more" * (len(quoted) > _MOST_QUOTED)
    return [f"Not understood, and left out: {', '.join(quoted[:_MOST_QUOTED])}{more}."] if quoted else []
