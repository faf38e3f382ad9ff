"""The one reader of stat lines, for sheets, monsters and encounters."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from data.statlines import bounds, characters, creatures, skill, skill_lists, writing
from data.statlines.amending import amended, checked_name, with_hit_points
from data.statlines.blocks import blocks
from data.statlines.drafting import fill, not_understood
from data.statlines.monsters import Saved, find_saved, known_kind, nothing_saved, read_block, with_odd_names_quoted
from data.statlines.reading import Draft, Reading, Unclear, within
from data.statlines.tidying import on_one_line, tidy
from rules.combat.roster import MAX_COMBATANTS
from rules.combat.state import Combatant
from rules.dice.questions import Dice
from rules.errors import InputError

__all__ = ["Reading", "Unclear", "edit", "read_character", "read_kinds", "read_monsters", "write_line"]

_MONSTER_EXAMPLE = "6 orcs, ogre; or a stat line such as Mudling: AC 7; HD 1; D 1-6"


def read_monsters(
    text: str, dice: Dice, saved: Saved = nothing_saved, system: str = "adnd", *, most: int = MAX_COMBATANTS
) -> Reading:
    """Names from a bestiary, stat blocks, or any mixture of them. `most` caps the number of creatures."""
    text = tidy(text)
    if (system == "skill" and not skill.has_adnd_figures(text)) or skill.looks_like(text):
        return _skill_monsters(text, dice, saved, most)
    text = with_odd_names_quoted(text, saved)
    return _read_blocks(text, dice, saved, lambda name: bool(creatures.built_in(name) or find_saved(saved, name)), most)


def read_kinds(text: str, dice: Dice) -> Reading:
    """One creature for each stat block, however many it describes: what a bestiary keeps."""
    text = tidy(text)
    if skill.looks_like(text):
        return Reading(list(dict.fromkeys(_skill_monsters(text, dice, nothing_saved, MAX_COMBATANTS).creatures)))
    return _read_blocks(text, dice, nothing_saved, None, MAX_COMBATANTS)


def _read_blocks(text: str, dice: Dice, saved: Saved, is_known: Callable[[str], bool] | None, most: int) -> Reading:
    """With no `is_known`, it reads kinds, and a name in passing is not one."""
    reading = Reading()
    for block in blocks(text, is_known):
        found = _checked(read_block(text, block, dice, saved, as_kind=not is_known))
        reading.creatures += found.creatures
        reading.remarks += found.remarks
        within(len(reading.creatures), 0, most, "The number of creatures")
    if not reading.creatures:
        raise InputError(f"I found no monster in that. Type something like {_MONSTER_EXAMPLE}.")
    reading.remarks = list(dict.fromkeys(reading.remarks))
    return reading


def _checked(reading: Reading) -> Reading:
    for each in dict.fromkeys(reading.creatures):
        bounds.check(each)
    return reading


def _skill_monsters(text: str, dice: Dice, saved: Saved, most: int) -> Reading:
    """An AD&D name is read too, so that the mixture is refused by name."""
    reading = Reading()
    for each in skill_lists.read_list(text, lambda name: find_saved(saved, name), lambda name: known_kind(name, dice)):
        reading.creatures.append(each)
        within(len(reading.creatures), 0, most, "The number of creatures")
    if not reading.creatures:
        raise InputError(f"Name a ready foe, such as {next(iter(skill.READY))}, or give a stat line.")
    return reading


def read_character(text: str, dice: Dice) -> Reading:
    """One character, as a line or as a forum post."""
    text = tidy(text)
    if skill.looks_like(text):
        return Reading([replace(skill.read(text)[0], kind="", original=text)])
    return _checked(characters.read(text, dice))


def edit(combatant: Combatant, text: str) -> Reading:
    """Change what the text names, and keep the rest."""
    if combatant.system == "skill":
        return Reading([skill.edit(combatant, text)])
    text = tidy(text)
    own = re.match(rf"{re.escape(tidy(combatant.name))}\s?[,;:]", text, re.IGNORECASE)
    draft = Draft(text, editing=True)
    if not fill(draft, own.end() if own else 0, len(text)):
        raise InputError(f"I found nothing to change in “{text[:60]}”. Type something like level 8, max hp 55, AC 4.")
    if draft.own.get("notes") == on_one_line(combatant.notes):
        del draft.own["notes"]
    changed = with_hit_points(amended(combatant, draft), draft)
    name = combatant.name if draft.name in ("", on_one_line(combatant.name)) else checked_name(draft.name)
    changed = replace(changed, name=name, xp=draft.own.get("xp", [changed.xp])[0])
    return _checked(Reading([changed], [*draft.remarks, *not_understood(draft)]))


def write_line(of_one_kind: Sequence[Combatant]) -> str:
    first = of_one_kind[0]
    if first.system == "skill":
        return f"{len(of_one_kind)} " * (len(of_one_kind) > 1) + skill.write(first)
    return writing.write(of_one_kind)
