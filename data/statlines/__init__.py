"""The one reader of stat lines, for sheets, monsters and encounters."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from data.statlines import creatures, skill, writing
from data.statlines.amending import amended, checked_name, with_hit_points
from data.statlines.blocks import MOST_WORDS, Block, blocks, tidy
from data.statlines.clauses import scan
from data.statlines.drafting import fill, not_understood
from data.statlines.reading import Draft, Reading, Unclear, within
from rules.combat.adnd.monsters import from_bestiary, roll_hit_points
from rules.combat.roster import MAX_COMBATANTS
from rules.combat.state import Combatant
from rules.dice.formula import formula
from rules.dice.questions import Dice
from rules.errors import InputError
from rules.names import did_you_mean, fold, singular
from rules.tables.bestiary import BESTIARY

__all__ = ["Reading", "Unclear", "edit", "read_character", "read_monsters", "write_line"]

Saved = Callable[[str], Combatant | None]
"""Finds a monster in the server's own bestiary."""
_MONSTER_EXAMPLE = "6 orcs, ogre; or a stat line such as Mudling: AC 7; HD 1; D 1-6"
_SHEET_EXAMPLE = "Brann, fighter 7, Str 17, Dex 16, hp 48, chain mail, shield, long sword"
_LIKELY_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10)


def read_monsters(
    text: str, dice: Dice, saved: Saved = lambda name: None, system: str = "adnd", *, most: int = MAX_COMBATANTS
) -> Reading:
    """Names from a bestiary, stat blocks, or any mixture of them. `most` caps the number of creatures."""
    text = tidy(text)
    if system == "skill" or skill.looks_like(text):
        return _skill_monsters(text, dice, saved, most)
    reading = Reading()
    for block in blocks(text, lambda name: bool(creatures.built_in(name) or _saved(saved, name))):
        draft = _monster_draft(text, block, dice)
        made = _monsters(draft, block, dice, saved)
        original = text[block.start : block.end].strip(" ,;\n")
        reading.creatures += [replace(each, original=original) for each in made]
        reading.remarks += [*draft.remarks, *not_understood(draft)]
        within(len(reading.creatures), 0, most, "The number of creatures")
    if not reading.creatures:
        raise InputError(f"I found no monster in that. Type something like {_MONSTER_EXAMPLE}.")
    return reading


def _saved(saved: Saved, name: str) -> Combatant | None:
    return saved(name) or (saved(singular(name)) if singular(name) != name else None)


def _monster_draft(text: str, block: Block, dice: Dice) -> Draft:
    draft = Draft(text, block.name)
    if block.count:
        count = int(block.count) if block.count.isdecimal() else roll_hit_points(dice, formula(block.count))
        draft.count = within(count, 1, MAX_COMBATANTS, "The number of creatures")
    return draft


def _monsters(draft: Draft, block: Block, dice: Dice, saved: Saved) -> list[Combatant]:
    text = draft.text
    if quoted := re.match(r'\s*"[^\n]{1,80}?" \((\d{1,6})\)', text[block.start : block.end]):
        draft.count = within(quoted[1], 1, MAX_COMBATANTS, "The number of creatures")
    fill(draft, block.body, block.end, prose_is_gear=False)
    draft.unread = [each for each in draft.unread if not (quoted and each.startswith(f" ({quoted[1]})"))]
    known = _saved(saved, draft.name) if draft.name else None
    if not known and (kind := creatures.built_in(draft.name)):
        known = from_bestiary(kind, dice)
        known = replace(known, assumed=(*known.assumed, "hp"))
    if not known and not (draft.hit_points or draft.levels or draft.stats.keys() & {"ac", "hit_dice"}):
        words = text[block.start : block.end].strip(" ,;\n")
        if draft.name and len(words.split()) <= MOST_WORDS and not words.endswith((".", ":")):
            hint = did_you_mean(draft.name, BESTIARY)
            raise InputError(f"I know no monster called “{draft.name[:40]}”.{hint} Give its figures, as in AC 7; HD 1.")
        draft.unread = [words]
        return []
    if not draft.name:
        before, after = text[: block.start], text[block.start :].lstrip()
        named = {name: f"{before}\n{name}: {after}" for name in ("Guard", "Bandit", "Stranger")}
        raise Unclear("That has no name. Pick one, or put one before the figures.", named, f"{before}Name: \n{after}")
    _check_count(draft, block, plural=bool(known) and fold(known.name if known else "") != fold(draft.name))
    several = (draft.count or len(draft.hit_points)) > 1
    if known and fold(known.name) != fold(draft.name):
        draft.name = singular(draft.name) if fold(singular(draft.name)) == fold(known.name) else known.name
    elif several and not quoted and not known:
        draft.name = singular(draft.name)
    if known and known.system != "adnd":
        return [replace(known, id="", kind=known.name)] * (draft.count or 1)
    first_label = next(scan(text, block.body, block.end, loose=False), None)
    return creatures.monsters(draft, known, text[block.start : first_label.start if first_label else block.end], dice)


def _check_count(draft: Draft, block: Block, *, plural: bool) -> None:
    text, listed = draft.text, len(draft.hit_points)

    def counted_as(count: int) -> str:
        return f"{text[: block.start]} {count} {draft.name} {text[block.body :]}"

    if not draft.count and listed < 2 and (draft.each or (plural and singular(draft.name) != draft.name)):
        answers = {str(count): counted_as(count) for count in _LIKELY_COUNTS}
        raise Unclear(f"How many {draft.name} are there?", answers, counted_as(2).strip())
    if draft.count and listed not in (0, 1, draft.count):
        raise Unclear(
            f"There are {draft.count} {draft.name}, but hit points for {listed}.",
            {f"There are {listed}": counted_as(listed)},
            text,
        )


def _skill_monsters(text: str, dice: Dice, saved: Saved, most: int) -> Reading:
    """A line each, or a list of ready foes. An AD&D name is read too, so that the mixture is refused by name."""
    reading = Reading()
    for line in filter(str.strip, re.split(r"\n(?![A-Za-z ]{1,20}[ :]{1,2}\d{1,2}\b(?![ ,]*ST))", text)):
        for part in [line] if skill.looks_like(line) else filter(str.strip, re.split(r",| and ", line)):
            reading.creatures += [replace(each, original=part.strip()) for each in _skill_kind(part, dice, saved)]
            within(len(reading.creatures), 0, most, "The number of creatures")
    if not reading.creatures:
        raise InputError(f"Name a ready foe, such as {next(iter(skill.READY))}, or give a stat line.")
    return reading


def _skill_kind(text: str, dice: Dice, saved: Saved) -> list[Combatant]:
    if skill.looks_like(text):
        return skill.read(text)
    counted = re.fullmatch(r"(?:(\d{1,6}) ?x? )?(.*)", text.strip(), re.DOTALL)
    assert counted
    count, name = within(counted[1] or 1, 1, MAX_COMBATANTS, "The number of creatures"), counted[2]
    if known := _saved(saved, name):
        return [replace(known, id="", kind=known.name)] * count
    if ready := skill.READY.get(fold(name)) or skill.READY.get(fold(singular(name))):
        return skill.read(ready) * count
    if creatures.built_in(name):
        return read_monsters(text, dice).creatures
    raise InputError(f"I know no foe called “{name[:40]}”. The ready ones are {', '.join(skill.READY)}.")


def read_character(text: str, dice: Dice) -> Reading:
    """One character, as a line or as a forum post. The name comes first, or has the label Name."""
    text = tidy(text)
    if skill.looks_like(text):
        return Reading([replace(skill.read(text)[0], kind="", original=text)])
    first = next(scan(text, loose=False), None)
    lead = re.match(r"[^,;:(\n]*", text[: first.start] if first else text)
    assert lead
    name = re.split(r" - | is an? ", lead[0])[0]
    draft = Draft(text, name.strip())
    fill(draft, len(name), len(text))
    if not draft.name:
        raise Unclear(f"Start with the character's name, as in: {_SHEET_EXAMPLE}", draft=text)
    made = replace(creatures.character(draft, dice), original=text)
    return Reading([made], [*draft.remarks, *not_understood(draft)])


def edit(combatant: Combatant, text: str) -> Reading:
    """Change what the text names, and keep the rest."""
    if combatant.system == "skill":
        return Reading([skill.edit(combatant, text)])
    text = tidy(text)
    own = re.match(rf"{re.escape(tidy(combatant.name))}\s?[,;:]", text, re.IGNORECASE)
    draft = Draft(text)
    if not fill(draft, own.end() if own else 0, len(text)):
        raise InputError(f"I found nothing to change in “{text[:60]}”. Type something like level 8, max hp 55, AC 4.")
    changed = with_hit_points(amended(combatant, draft), draft)
    changed = replace(changed, name=checked_name(draft.name or changed.name), xp=draft.own.get("xp", [changed.xp])[0])
    return Reading([changed], [*draft.remarks, *not_understood(draft)])


def write_line(of_one_kind: Sequence[Combatant]) -> str:
    first = of_one_kind[0]
    if first.system == "skill":
        return f"{len(of_one_kind)} " * (len(of_one_kind) > 1) + skill.write(first)
    return writing.write(of_one_kind)
