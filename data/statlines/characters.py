"""Reading one character, from a line or a forum post."""

import re

from msgspec.structs import replace

from data.statlines import creatures
from data.statlines.blocks import ONCE_A_CHARACTER, starts
from data.statlines.classes import RACE_HEIGHTS
from data.statlines.clauses import scan
from data.statlines.drafting import check_length, fill, not_understood
from data.statlines.reading import Draft, Reading, Unclear
from rules.dice.questions import Dice

EXAMPLE = "Brann, fighter 7, Str 17, Dex 16, hp 48, chain mail, shield, long sword"
_CHATTER = re.compile(
    r"(?:(?:[^\n]{0,400} [^\n ]{1,40}[.!?:]|[^\n]{0,30}character (?:record )?sheet|\W{0,80})\n)*", re.I
)
"""Lines before the one with the name."""
_RACE_LAST = re.compile(rf"(?<=\w) \*?(?:{'|'.join(RACE_HEIGHTS)}) $", re.IGNORECASE)


def read(text: str, dice: Dice) -> Reading:
    """The name comes first, or has the label Name. A second creature, such as a horse, is left out."""
    end = next(starts(text, ONCE_A_CHARACTER), len(text))
    check_length(end)
    first = next(scan(text, 0, end, loose=False), None)
    figures = first.start if first else end
    start = next(_CHATTER.finditer(text, 0, figures)).end()
    name = re.split(r"[,;:(\n|]| - | is an? ", text[start:figures])[0]
    name = _RACE_LAST.sub("", name)
    draft = Draft(text, name.strip(" -=").removesuffix(" the"))
    fill(draft, start + len(name), end)
    if not draft.name:
        raise Unclear(f"Start with the character's name, as in: {EXAMPLE}", draft=text)
    made = replace(creatures.character(draft, dice), original=text[:end].strip())
    if rest := " ".join(text[end:][:40].split()):
        draft.remarks.append(f"From “{rest}” on it looks like another creature, so that was left out.")
    return Reading([made], [*draft.remarks, *not_understood(draft)])
