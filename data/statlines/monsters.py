"""From one block of a paste to its creatures: how many, of what name, and whether a bestiary has them."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from data.statlines import creatures
from data.statlines.bounds import MAX_TEXT
from data.statlines.clauses import quoted, scan
from data.statlines.drafting import fill, not_understood
from data.statlines.headings import MOST_WORDS, Block
from data.statlines.reading import Draft, Reading, Unclear, within
from rules.combat.adnd.monsters import from_bestiary, roll_hit_points
from rules.combat.roster import MAX_COMBATANTS
from rules.combat.state import Combatant
from rules.dice.formula import formula
from rules.dice.questions import Dice
from rules.errors import InputError
from rules.names import did_you_mean, fold, singular
from rules.tables.bestiary import BESTIARY

Saved = Callable[[str], Combatant | None]
"""Finds a monster in the server's own bestiary."""
_LIKELY_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10)


def nothing_saved(name: str) -> None:
    return None


def find_saved(saved: Saved, name: str) -> Combatant | None:
    """Saved in the singular or the plural, and typed in either."""
    return next(filter(None, map(saved, dict.fromkeys([name, singular(name), name.removesuffix("s")]))), None)


def known_kind(name: str, dice: Dice, saved: Saved = nothing_saved) -> Combatant | None:
    if name and (own := find_saved(saved, name)):
        return own
    if kind := creatures.built_in(name):
        made = from_bestiary(kind, dice)
        return replace(made, assumed=(*made.assumed, "hp"))
    return None


def has_figures(draft: Draft) -> bool:
    return bool(
        draft.hit_points
        or draft.max_hp
        or draft.hit_point_dice
        or draft.levels
        or draft.stats.keys() & {"ac", "hit_dice"}
    )


def read_block(text: str, block: Block, dice: Dice, saved: Saved, *, as_kind: bool = False) -> Reading:
    """`as_kind` gives one creature to stand for all, for a bestiary."""
    draft = Draft(text, block.name)
    if block.count:
        count = int(block.count) if block.count.isdecimal() else roll_hit_points(dice, formula(block.count))
        draft.count = within(count, 1, MAX_COMBATANTS, "The number of creatures")
    fill(draft, block.body, block.end)
    words = text[block.start : block.end].strip(" ,;\n")
    stands_alone = (block.exact and has_figures(draft)) or creatures.is_complete(draft)
    known = None if stands_alone else known_kind(draft.name, dice, saved)
    if not known and not has_figures(draft):
        if draft.name and len(words.split()) <= MOST_WORDS and not words.endswith((".", ":")):
            hint = did_you_mean(singular(draft.name), BESTIARY)
            raise InputError(f"I know no monster called “{draft.name[:40]}”.{hint} Give its figures, as in AC 7; HD 1.")
        draft.unread = [words]
        return Reading([], not_understood(draft))
    if not draft.name:
        before, after = text[: block.start], text[block.start :].lstrip()
        named = {name: f"{before}\n{name}: {after}" for name in ("Guard", "Bandit", "Stranger")}
        raise Unclear("That has no name. Pick one, or put one before the figures.", named, f"{before}Name: \n{after}")
    _settle_number(draft, block, known, as_kind=as_kind)
    if known and known.system != "adnd":
        return Reading([replace(known, id="", kind=known.name)] * (draft.count or 1))
    first_label = next(scan(text, block.body, block.end, loose=False), None)
    about = "" if block.exact else text[block.start : first_label.start if first_label else block.end]
    made = creatures.monsters(draft, known, f"{draft.name} {about[-200:]}" * (not stands_alone), dice)
    made = [creatures.one_for_all(made, draft)] if as_kind else made
    original = known.original if known and known.original and not has_figures(draft) else words
    return Reading(
        [replace(each, original=original[-MAX_TEXT:]) for each in made], [*draft.remarks, *not_understood(draft)]
    )


def _settle_number(draft: Draft, block: Block, known: Combatant | None, *, as_kind: bool) -> None:
    """Ask how many there are if that is in doubt, and put the name in the singular."""
    renamed = known and fold(known.name) != fold(draft.name)
    several = (draft.count or len(draft.hit_points)) > 1 or (as_kind and draft.each)
    if as_kind:
        draft.count = None
    else:
        _check_count(draft, block, plural=bool(renamed))
        if draft.appearing and not draft.count and len(draft.hit_points) < 2:
            draft.remarks.append(f"Number appearing is {draft.appearing}: I made one. Put a number before the name.")
    if known and known.id:
        draft.name = known.name
    elif known and renamed:
        draft.name = singular(draft.name) if fold(singular(draft.name)) == fold(known.name) else known.name
    elif several and not block.exact and not known:
        draft.name = singular(draft.name) or draft.name


def _check_count(draft: Draft, block: Block, *, plural: bool) -> None:
    text, listed = draft.text, len(draft.hit_points)

    def counted_as(count: int) -> str:
        title = f"\n{quoted(draft.name)} ({count})" if block.exact else f" {count} {draft.name}"
        return f"{text[: block.start]}{title} {text[block.body :]}"

    if not draft.count and listed < 2 and (draft.each or (plural and singular(draft.name) != draft.name)):
        answers = {str(count): counted_as(count) for count in _LIKELY_COUNTS}
        raise Unclear(f"How many {draft.name} are there?", answers, counted_as(2).strip())
    if draft.count and listed not in (0, 1, draft.count):
        raise Unclear(
            f"There are {draft.count} {draft.name}, but hit points for {listed}.",
            {f"There are {listed}": counted_as(listed)},
            text,
        )


def with_odd_names_quoted(text: str, saved: Saved) -> str:
    """A list of names, in which a saved one such as "Guard 2" or "Wolf, Dire" would be taken for figures."""
    parts, lines, is_odd = re.split(r"[,\n] ?", text), [], False
    while parts and len(parts) <= MAX_COMBATANTS:
        for length in (3, 2, 1):
            typed = ", ".join(parts[:length])
            counted = re.fullmatch(r"(\d{1,3}) ?x? (.+)", typed)
            count, name = counted.groups() if counted and not saved(typed) else ("", typed)
            if own := find_saved(saved, name):
                is_odd = is_odd or not re.fullmatch(r"[a-z]+(?: [a-z]+)?", own.name, re.IGNORECASE) or any(scan(name))
                lines.append(quoted(own.name) + f" ({count})" * bool(count))
                break
        else:
            if not creatures.built_in(name):
                return text
            lines.append(typed)
        del parts[:length]
    return "\n".join(lines) if is_odd else text
