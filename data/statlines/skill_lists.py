"""Several foes of the 3d6 system at once: `2 orcs (hp 9, 14), wolf; Grik, ST 14, DX 10, HT 12, axe 13`."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from data.statlines import skill
from rules.combat.roster import MAX_COMBATANTS
from rules.combat.state import Combatant
from rules.errors import InputError
from rules.names import fold, listed, singular

Find = Callable[[str], Combatant | None]
"""Finds a creature by name, or gives None."""
_PIECE = re.compile(r'"[^"\n]*"|\((?:[^()]|\([^()]*\))*\)| and |.', re.DOTALL)
_SCORE = r"(?:st|dx|ht|iq|hp|dr)[ :=]{0,3}\d"
_STRENGTH = re.compile(r"\bst[ :=]{0,3}\d", re.IGNORECASE)
_NAMED = re.compile(
    r"(?:(?P<first>[0-9]{1,6}) ?[x×]? )?(?P<name>[^\d():]+?)(?: [x×] ?(?P<last>[0-9]{1,6}))?"
    rf"(?: ?\((?P<details>.*)\))?(?P<figures>[ :]+{_SCORE}.*)?",
    re.IGNORECASE,
)
_HIT_POINTS = re.compile(r"\bhp[ :=]{0,3}([0-9]{1,7}(?:, ?[0-9]{1,7})+)", re.IGNORECASE)


def read_list(text: str, saved: Find, other: Find) -> Iterator[Combatant]:
    """Names are looked up among the `saved`, then the ready foes, and then by `other`."""
    for entry in _entries(text):
        yield from (replace(each, original=entry) for each in _creatures(entry, saved, other))


def _parts(text: str) -> Iterator[str]:
    """Split at commas, semicolons, line ends and "and", except within brackets or quotes."""
    part = ""
    for piece in [*_PIECE.findall(text), ","]:
        if piece not in (",", ";", "\n", " and "):
            part += piece
            continue
        if len(part) > skill.MAX_LENGTH:
            raise InputError(f"A stat line can be at most {skill.MAX_LENGTH:,} characters long.")
        if part.strip():
            yield " ".join(part.split())
        part = ""


def _entries(text: str) -> list[str]:
    parts, entries = list(_parts(text)), list[str]()
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        named = _NAMED.fullmatch(part)
        before_a_second_st = entries and _STRENGTH.match(following) and _STRENGTH.search(entries[-1])
        if not entries or before_a_second_st or (named and not skill.is_label(named["name"])):
            entries.append(part)
        else:
            entries[-1] += f", {part}"
    return entries


def _creatures(entry: str, saved: Find, other: Find) -> list[Combatant]:
    first, *changes = _parts(entry)
    named = _NAMED.fullmatch(first)
    if skill.looks_like(entry) and (not named or named["figures"] or skill.looks_like(", ".join(changes))):
        return skill.read(entry)
    name = named["name"].strip(' "') if named and not named["figures"] else first
    ready = skill.READY.get(fold(name)) or skill.READY.get(fold(singular(name)))
    kind = saved(name) or (skill.read(ready)[0] if ready else other(name))
    if not kind:
        raise InputError(
            f"I know no foe called “{name[:40]}”. The ready ones are {listed(skill.READY)}. "
            "Give another its figures, as in Grik, ST 14, DX 10, HT 12, axe 13."
        )
    words = named.groupdict("") if named else {}
    details, count = words.get("details", ""), words.get("first") or words.get("last")
    if details.isdecimal():
        details, count = "", details
    return _varied(replace(kind, id="", kind=kind.name), count, ", ".join(filter(None, [details, *changes])))


def _varied(kind: Combatant, count: str | None, changes: str) -> list[Combatant]:
    """`changes` amend the kind, and may list each one's hit points."""
    several = _HIT_POINTS.search(changes)
    points = several[1].split(",") if several else []
    number = int(count or len(points) or 1)
    if not 1 <= number <= MAX_COMBATANTS:
        raise InputError(f"The number of creatures must be from 1 to {MAX_COMBATANTS}.")
    if kind.system != "skill" or not changes:
        return [kind] * number
    if not points:
        return [skill.edit(kind, changes)] * number
    if len(points) != number:
        raise InputError(f"There are {number} of {kind.name}, but hit points for {len(points)}.")
    return [skill.edit(kind, _HIT_POINTS.sub(f"hp {each}", changes)) for each in points]
