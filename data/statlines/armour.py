"""The clauses for armour, shields, helmets and protection."""

import re

from data.statlines.clauses import clause
from data.statlines.gear import PLUS, plus_of
from data.statlines.reading import Draft
from rules.errors import InputError
from rules.names import squash
from rules.tables.gear import ARMOUR, SHIELDS

_ARMOUR_NAMES = {squash(name): name for name in ARMOUR if name != "none"}
_ARMOUR_NAMES |= {name.removesuffix("mail"): full for name, full in _ARMOUR_NAMES.items() if name != "ringmail"}
_ARMOUR_NAMES |= {"studded": "studded leather", "elvenchain": "elfin chain", "splinted": "splint mail"}
_ARMOUR = (
    r"(?:studded(?: leather)?|leather|padded|ring ?mail|(?:el(?:fi|ve)n chain|(?:bronze|field|full) plate|scale|chain|"
    r"banded|splint(?:ed)?|plate)(?: ?mail)?)"
)


def armour_name(typed: str) -> str | None:
    key = squash(typed).replace("elven", "elfin")
    return _ARMOUR_NAMES.get(key) or _ARMOUR_NAMES.get(key.removesuffix("mail"))


@clause("armour", rf"(?:{PLUS} )?({_ARMOUR})\b(?: armou?r)?(?: ?{PLUS})?", loose=True)
def _armour(draft: Draft, found: re.Match[str], text: str) -> None:
    if not (name := armour_name(found[2])):
        raise InputError(f"I don't know the armour “{found[2]}”.")
    draft.stats |= {"armour": name, "armour_plus": plus_of(found[1], found[3])}


@clause(
    "shield",
    rf"(?:{PLUS} )?(?:(?:({'|'.join(SHIELDS)}) )?(?:wooden |steel )?shield|(buckler))s?\b(?: ?{PLUS})?",
    loose=True,
)
def _shield(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.stats |= {"shield": (found[2] or found[3] or "medium").lower(), "shield_plus": plus_of(found[1], found[4])}


@clause("helmet", r"(great )?helm(?:et)?\b", loose=True)
def _helmet(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("helmet", "great" if found[1] else "")


@clause("protection", r"(?:(?:ring|cloak) of )?protection,? ?([+-]\d\d?)", loose=True)
@clause("protection", r"(\+\d) (?:ring|cloak) of protection", loose=True)
def _protection(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("protection", draft.stats.get("protection", 0) + int(found[1]))
