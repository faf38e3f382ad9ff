"""The clauses for a creature's fighting figures: AC, hit dice, hit points, to-hit number and movement."""

import re

from data.statlines.bounds import MAX_HP
from data.statlines.clauses import IS, MARK, clause
from data.statlines.reading import Draft, Unclear, within
from rules.combat.adnd.armour import WORST_AC
from rules.dice.formula import Formula, formula

_PART = r"\s?\((?!assumed|rolled)([a-z][a-z ]{1,19})\)"
_HP = r"(?:hps?|h\.p\.|hit ?points?|hits)"
_NOT_A_COUNT = r"(?![\d'\"/-]|\.\d|d\d|[ ]?(?!each|and|ea\b|(?-i:[A-Z][A-Za-z]{0,4}0?[ :]{1,2}[-\d]))[a-z])"
_ONE_HP = r"(?:\d{1,3} ?[x×] ?)?\d{1,6}"
_NOT_ITS_OWN = r"(?!/| (?:a|per) (?:round|turn|day)| (?:of )?(?:damage|dmg))"
_ROLLED = r"(\s?\((?:assumed|rolled(?: on (\d{1,3}d\d{1,4}(?:[+-]\d{1,4})?|\d{1,4}))?)\))?"


@clause(
    "ac",
    rf"(?:ac|a\.c|armou?r class){IS}(-? ?\d{{1,3}}|(?-i:O)\b)(?!\d){MARK}(?: ?[\[(](-?\d{{1,2}})[\])])?"
    rf"((?:{_PART})?(?:(?:[,/] ?| or )-?\d{{1,2}}{_PART}){{1,6}}|(?:(?:/| or )-?\d{{1,2}}){{1,4}})?",
)
def _armour_class(draft: Draft, found: re.Match[str], text: str) -> None:
    ac = 0 if found[1] == "O" else int("".join(found[1].split()))
    if found[3] and ac + int(found[3]) in (19, 20, 21):
        ac = int(found[3]) if ac > WORST_AC else ac
    elif found[3] and ac <= WORST_AC:
        draft.remarks.append(f"Of AC {ac} ({found[3]}) I took the first.")
    if WORST_AC < ac <= 30:
        before, after = found.string[: found.start()], found.string[found.end() :]
        answers = {f"AC {top - ac} (no armour is {top - 10})": f"{before}AC {top - ac}{after}" for top in (20, 21, 19)}
        answers.pop("AC 11 (no armour is 11)", None)
        raise Unclear(f"AC {ac} counts upward, and AD&D's counts down from 10. Which is it?", answers, found.string)
    draft.put("ac", within(ac, -20, WORST_AC, "AC"), found[2])
    others = found[4] or ""
    if parts := re.findall(rf"(-?\d+){_PART}", f"{ac}{others}", re.IGNORECASE):
        draft.put("part_acs", tuple((part.lower(), within(each, -20, WORST_AC, "AC")) for each, part in parts))
    elif others:
        draft.remarks.append(f"Of AC {ac}{others} I took the first. Name the parts to keep both: AC 3, 7 (belly).")


@clause("ascending ac", rf"(?:aac|ascending ac){IS}(\d\d?)\b")
def _ascending(draft: Draft, found: re.Match[str], text: str) -> None:
    if "ac" not in draft.stats:
        draft.put("ac", min(19 - within(found[1], 5, 39, "An ascending AC"), WORST_AC), "assumed")
        draft.remarks.append("An ascending AC is taken from 19, as in the games that print both.")


def average(dice: Formula) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.plus


@clause("hd", rf"(?:hd|h\.d|hit ?di(?:c?e)){IS}(\d{{1,3}}(?: ?- ?\d{{1,3}}|d\d{{1,2}})?)[ ]?{_HP}(?!{IS}\d)")
def _hit_points_for_dice(draft: Draft, found: re.Match[str], text: str) -> None:
    dice = draft.hit_point_dice = formula(found[1])
    count = min(round(average(dice) / average(Formula(1, 8))), 100) if dice.maximum > 8 else 0
    draft.put("hit_dice", (count, 0), "assumed" * bool(count))
    if not dice.count:
        draft.hit_point_dice, draft.max_hp = None, draft.max_hp or within(dice.plus, 1, MAX_HP, "Hit points")


@clause("hd", rf"(?:hd|h\.d|hit ?di(?:c?e)){IS}(\d\d?) ?\+ ?(\d-\d\d?|\dd\d\d?(?:\+\d)?)(?: {_HP}(?!{IS}\d))?")
def _hit_dice_and_more(draft: Draft, found: re.Match[str], text: str) -> None:
    plus = round(average(formula(found[2])))
    draft.put("hit_dice", (within(found[1], 1, 100, "HD"), plus))
    draft.remarks.append(f"HD {found[1]} + {found[2]} is taken as {found[1]}+{plus}.")


@clause(
    "hd",
    rf"(?:hd|h\.d|hit ?di(?:c?e)){IS}(?:(1/[2348]|0?\.2?5|< ?1)|(\d{{1,3}})(?:d(\d{{1,2}}))?(?: ?([+-]) ?(\d{{1,3}}))?)"
    rf"(?!\d)\*{{0,4}}{MARK}",
)
@clause("hd", rf"(?:(1/2)|(\d{{1,3}})()(?:([+-])(\d{{1,3}}))?)[ ]?hd\b(?!{IS}\d)()")
@clause("hd", rf"(?:(1/2)|(\d{{1,3}})()(?:([+-])(\d{{1,3}}))?) hit di(?:c?e)\b(?!{IS}\d)()", loose=True)
def _hit_dice(draft: Draft, found: re.Match[str], text: str) -> None:
    count, sides = within(found[2] or 0, 0, 100, "HD"), int(found[3] or 8)
    plus = int(found[4] + found[5]) if found[4] else 0
    if count > 1 and -plus > count:
        before, after = found.string[: found.start()], found.string[found.end() :]
        answers = {f"HD {each}": f"{before}HD {each}{after}" for each in range(count, min(-plus, count + 11) + 1)}
        raise Unclear(f"HD {count}{plus} is a range. How many hit dice has this one?", answers, found.string)
    if count == 1 and plus in (-2, -3) and sides == 8:
        draft.remarks.append(f"HD 1{plus} is taken as one die less {-plus}.")
    if count == 1 and (plus < -3 or sides < 8):
        draft.hit_point_dice = formula(f"1{plus}" if plus < -3 else f"1d{sides}{plus:+}")
        count, plus = 0, 0
    elif sides != 8:
        draft.hit_point_dice = formula(f"{count}d{sides}{plus:+}")
    draft.put("hit_dice", (count, plus) if count else (0, 0), found[6])


@clause("max", rf"(?:max(?:imum)?\.? {_HP}|{_HP} \(?max(?:imum)?\)?){IS}(\d{{1,6}})")
def _most_hit_points(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.max_hp = within(found[1], 1, MAX_HP, "Hit points")


@clause("hp", rf"(?:current )?{_HP}{IS}(-?\d{{1,6}})(?: ?/ ?| (?:out )?of )(\d{{1,6}})(?![\d/]){_ROLLED}")
@clause("hp", rf"(-?\d{{1,6}})/(\d{{1,6}})[ ]?{_HP}\b(?!{IS}\d)()()")
def _wounded(draft: Draft, found: re.Match[str], text: str) -> None:
    most = within(found[2], 1, MAX_HP, "Hit points")
    if draft.count == 2 and "/" in found[0]:
        draft.hit_points = [(within(found[1], 1, MAX_HP, "Hit points"), None), (most, None)]
        return
    draft.hit_points = [(within(found[1], -MAX_HP, most, "The first number of “hp now/most”"), most)]
    _mark_rolled(draft, found)


def _mark_rolled(draft: Draft, found: re.Match[str]) -> None:
    draft.assumed |= {"hp"} if found[3] else set()
    draft.hit_point_dice = formula(found[4]) if found[4] else draft.hit_point_dice


@clause("hp", rf"{_HP}{IS}(\d{{0,2}}d\d{{1,2}}(?: ?[+-] ?\d{{1,3}})?|\d{{1,3}}-\d{{1,3}})")
def _hit_points_to_roll(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.hit_point_dice = formula(found[1])


@clause(
    "hp",
    rf"(?:current )?{_HP}{IS}(-?{_ONE_HP}(?:(?:,? and |[,/]\s{{0,3}}|[ ]){_ONE_HP}{_NOT_A_COUNT}){{0,250}})"
    rf"( \(?(?:each|ea\b\.?|apiece)\)?)?{_ROLLED}",
)
@clause(
    "hp", rf"(?<![+-])(\d{{1,6}}(?:(?:,? and |, ?)\d{{1,3}}){{0,30}})[ ]?{_HP}\b(?!{IS}\d){_NOT_ITS_OWN}( each)?()()"
)
def _hit_points(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.hit_points, draft.each = [], bool(found[2])
    listed = found[1].replace(",", "") if re.fullmatch(r"\d,\d{3}", found[1]) and draft.count != 2 else found[1]
    for first, second in re.findall(r"(-?\d+)(?:\s?[x×]\s?(\d+))?", listed, re.IGNORECASE):
        times, points = (int(first), int(second)) if second else (1, int(first))
        # Modules print both 2x8 and 8x2. The count, if there is one, tells which.
        if second and draft.count and times > draft.count:
            times, points = points, times
        figure = (within(points, -MAX_HP, MAX_HP, "Hit points"), None)
        draft.hit_points += [figure] * within(times, 1, 200, "The number of creatures")
    _mark_rolled(draft, found)


@clause("thac0", rf"(?:thac[0oø]|thac-?[ ]?0(?=[ :])|to hit ac ?0){IS}(-?\d{{1,3}})(?: ?[\[(][+-]?\d{{1,2}}[\])])?")
def _thac0(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("thac0", within(found[1], -10, 25, "THAC0"))


@clause(
    "move",
    rf"(?:mv|move(?:ment)?(?: rate)?){IS}(\d{{1,3}}) ?(''|\"|'|ft\b\.?|feet)?"
    r"((?: ?[\[(]\d{1,3}['\"]{0,2}[\])]| ?/{1,2} ?\d{1,3}['\"]{0,2}|,? (?:fl|sw|br|cl|jp|wb)[a-z]{0,4}\.? \d{1,3}\"?"
    rf"(?: ?\([a-e]\))?){{0,5}}){MARK}",
)
def _movement(draft: Draft, found: re.Match[str], text: str) -> None:
    figure, in_feet = int(found[1]), (found[2] or '"') not in ('"', "''")
    if found[2] == "'" and figure <= 50 and not found[3]:
        draft.remarks.append(f"MV {figure}' is taken as feet in a short round, so {figure * 3 // 10}\".")
        figure *= 3
    draft.put("move", figure // 10 if in_feet or (figure >= 60 and not found[2]) else figure, found[4])
