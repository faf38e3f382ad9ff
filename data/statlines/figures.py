"""The clauses for a creature's fighting figures: AC, hit dice, hit points, to-hit number, saves and movement."""

import re

from data.statlines.classes import ABBREVIATIONS
from data.statlines.clauses import IS, MARK, clause, ignore
from data.statlines.reading import MAX_HP, Draft, Unclear, within
from rules.combat.adnd.armour import WORST_AC
from rules.dice.formula import formula
from rules.tables.classes import CLASSES, save_number

_PART = r"\s?\((?!assumed|rolled)([a-z][a-z ]{1,19})\)"
_HP = r"(?:hps?|h\.p\.|hit ?points?|hits)"
_NOT_A_COUNT = r"(?![\d'\"/-]|\.\d|d\d|[ ]?(?!each|and|ea\b|(?-i:[A-Z][A-Za-z]{0,4}0?[ :]{1,2}[-\d]))[a-z])"
_ONE_HP = r"(?:\d{1,3} ?[x×] ?)?\d{1,6}"
_SAVE_COLUMNS = ("death", "petrification", "wand", "breath", "spell")
_FIGURE = r"\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,7}"


@clause(
    "ac",
    rf"(?:ac|a\.c|armou?r class){IS}(-? ?\d{{1,3}}|(?-i:O)\b)(?!\d){MARK}(?: ?[\[(](-?\d{{1,2}})[\])])?"
    rf"((?:{_PART})?(?:(?:[,/] ?| or )-?\d{{1,2}}{_PART}){{1,6}}|(?:(?:/| or )-?\d{{1,2}}){{1,4}})?",
)
def _armour_class(draft: Draft, found: re.Match[str], text: str) -> None:
    ac = 0 if found[1] == "O" else int("".join(found[1].split()))
    if ac > WORST_AC and found[3] and ac + int(found[3]) in (19, 20):
        ac = int(found[3])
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


@clause("hd", rf"(?:hd|h\.d|hit ?di(?:c?e)){IS}(\d{{1,2}}(?: ?- ?\d{{1,2}}|d\d{{1,2}})?) ?{_HP}(?!{IS}\d)")
def _under_one_die(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("hit_dice", (0, 0))
    draft.hit_point_dice = formula(found[1])


@clause(
    "hd",
    rf"(?:hd|h\.d|hit ?di(?:c?e)){IS}(?:(1/[248]|0?\.5|< ?1)|(\d{{1,3}})(?:d(\d{{1,2}}))?(?: ?([+-]) ?(\d{{1,3}}))?)"
    rf"(?!\d)\*{{0,4}}{MARK}",
)
@clause("hd", rf"(?:(1/2)|(\d{{1,3}})()(?:([+-])(\d{{1,3}}))?) ?hd\b(?!{IS}\d)()")
def _hit_dice(draft: Draft, found: re.Match[str], text: str) -> None:
    count, sides = within(found[2] or 0, 0, 100, "HD"), int(found[3] or 8)
    plus = int(found[4] + found[5]) if found[4] else 0
    if count > 1 and -plus > count:
        before, after = found.string[: found.start()], found.string[found.end() :]
        answers = {f"HD {each}": f"{before}HD {each}{after}" for each in range(count, min(-plus, count + 11) + 1)}
        raise Unclear(f"HD {count}{plus} is a range. How many hit dice has this one?", answers, found.string)
    if count == 1 and (plus < -3 or sides < 8):
        draft.hit_point_dice = formula(f"1{plus}" if plus < -3 else f"1d{sides}{plus:+}")
        count, plus = 0, 0
    elif sides != 8:
        draft.hit_point_dice = formula(f"{count}d{sides}{plus:+}")
    draft.put("hit_dice", (count, plus) if count else (0, 0), found[6])


@clause("max", rf"(?:max(?:imum)?\.? {_HP}|{_HP} \(?max(?:imum)?\)?){IS}(\d{{1,6}})")
def _most_hit_points(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.max_hp = within(found[1], 1, MAX_HP, "Hit points")


@clause("hp", rf"(?:current )?{_HP}{IS}(-?\d{{1,6}})(?: ?/ ?| (?:out )?of )(\d{{1,6}})(?![\d/]){MARK}")
@clause("hp", rf"(-?\d{{1,6}})/(\d{{1,6}}) ?{_HP}\b(?!{IS}\d)()")
def _wounded(draft: Draft, found: re.Match[str], text: str) -> None:
    most = within(found[2], 1, MAX_HP, "Hit points")
    draft.hit_points = [(within(found[1], -MAX_HP, most, "The first number of “hp now/most”"), most)]
    draft.assumed |= {"hp"} if found[3] else set()


@clause("hp", rf"{_HP}{IS}(\d{{0,2}}d\d{{1,2}}(?: ?[+-] ?\d{{1,3}})?|\d{{1,3}}-\d{{1,3}})")
def _hit_points_to_roll(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.hit_point_dice = formula(found[1])


@clause(
    "hp",
    rf"(?:current )?{_HP}{IS}(-?{_ONE_HP}(?:(?:,? and |[,/]\s{{0,3}}|[ ]){_ONE_HP}{_NOT_A_COUNT}){{0,250}})"
    rf"( \(?(?:each|ea\b\.?|apiece)\)?)?{MARK}",
)
@clause("hp", rf"(\d{{1,6}}) ?{_HP}\b(?!{IS}\d)( each)?()")
def _hit_points(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.hit_points, draft.each = [], bool(found[2])
    for first, second in re.findall(r"(-?\d+)(?:\s?[x×]\s?(\d+))?", found[1], re.IGNORECASE):
        times, points = (int(first), int(second)) if second else (1, int(first))
        # Modules print both 2x8 and 8x2. The count, if there is one, tells which.
        if second and draft.count and times > draft.count:
            times, points = points, times
        figure = (within(points, -MAX_HP, MAX_HP, "Hit points"), None)
        draft.hit_points += [figure] * within(times, 1, 200, "The number of creatures")
    draft.assumed |= {"hp"} if found[3] else set()


@clause("thac0", rf"(?:thac[0oø]|to hit ac ?0){IS}(-?\d{{1,3}})(?: ?[\[(][+-]?\d{{1,2}}[\])])?")
def _thac0(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("thac0", within(found[1], -10, 25, "THAC0"))


@clause(
    "saves",
    rf"(?:sv|saves?){IS}" + "".join(rf"{each} ?(\d{{1,2}}),? ?" for each in "dwpbs") + r"(?:\([\w ]{1,20}\))?",
)
def _lettered_saves(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("saves", tuple(within(found[place], 1, 25, "A save") for place in (1, 3, 2, 4, 5)))


@clause("saves", rf"(?:sv|saves?|saving throws){IS}(\d{{1,2}}(?:(?:, ?|/|[ ])\d{{1,2}}){{4}})")
def _five_saves(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("saves", tuple(within(each, 1, 25, "A save") for each in re.findall(r"\d+", found[1])))


@clause("saves", rf"(?:sv|save(?: as)?){IS}(?:([a-z][a-z-]{{0,11}}):? ?(\d{{1,2}})|nm\b|normal (?:hu)?man)")
def _saves_as(draft: Draft, found: re.Match[str], text: str) -> None:
    if not (name := ABBREVIATIONS.get((found[1] or "f").lower())):
        draft.unread.append(found[0])
        return
    level = int(found[2] or 0) or int(name != "fighter")
    draft.put("saves", tuple(save_number(CLASSES[name].saves_as, level, each) for each in _SAVE_COLUMNS))


@clause(
    "move",
    rf"(?:mv|move(?:ment)?(?: rate)?){IS}(\d{{1,3}}) ?(''|\"|'|ft\b\.?|feet)?"
    r"((?: ?[\[(]\d{1,3}['\"]{0,2}[\])]|/{1,2}\d{1,3}['\"]{0,2}|,? (?:fl|sw|br|cl|jp|wb)[a-z]{0,4}\.? \d{1,3}\"?"
    r"(?: ?\([a-e]\))?){0,5})",
)
def _movement(draft: Draft, found: re.Match[str], text: str) -> None:
    figure, in_feet = int(found[1]), (found[2] or '"') not in ('"', "''")
    if in_feet and figure <= 50 and not found[3]:
        draft.remarks.append(f"MV {figure}' is taken as feet in a short round, so {figure * 3 // 10}\".")
        figure *= 3
    draft.put("move", figure // 10 if in_feet or (figure >= 60 and not found[2]) else figure)


@clause(
    "xp", rf"(?:xp|exp|x\.p|experience(?: points)?)(?: value)?{IS}({_FIGURE})((?:, (?:{_FIGURE})(?! ?[a-z'])){{0,200}})"
)
@clause("xp", rf"level/x\.?p\.?(?: value)?{IS}[ivx\d]{{1,4}} ?/ ?({_FIGURE})(?: ?\+ ?\d{{1,3}}/hp)?()")
def _experience(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.own["xp"] = [int(each.replace(",", "")) for each in re.findall(_FIGURE, f"{found[1]} {found[2]}")]


@clause("morale", rf"(?:ml|morale){IS}(?:[a-z]{{4,10}} ?\()?(\d{{1,3}})(?:-\d{{1,2}})?%?\)??")
def _morale(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("morale", int(found[1]))


@clause("hit only by", r"(?:hit only by|only hit by) (?:cold )?(silver|iron|\+[1-5]|magic)(?:al)?(?: weapons?)?")
@clause(
    "hit only by",
    r"(silver|iron|\+[1-5]|magic)(?: or (?:better|magic))?(?: weapons?)? (?:needed |required )?to hit\b(?! ac)",
    loose=True,
)
def _hit_only_by(draft: Draft, found: re.Match[str], text: str) -> None:
    if found[1].startswith("+") and not re.search("weapon|better|only", found[0], re.IGNORECASE):
        draft.unread.append(found[0])
    else:
        draft.put("hit_only_by", found[1].lower().replace("magic", "+1"))


@clause("regeneration", rf"regenerat(?:es?|ion){IS}(\d{{1,2}})(?: ?{_HP})?(?:(?: a | per |/)(?:round|rd))?", loose=True)
def _regeneration(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("regeneration", int(found[1]))


@clause("surprise", r"(surprises|surprised)(?: only)?(?: on)?(?: an?)? (?:1-)?([0-6])(?: in 6)?(?!\d)", loose=True)
def _surprise(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put(found[1].lower(), int(found[2]))


@clause("special", rf"(?:(?-i:S[AD])\b|special (?:attacks?|defen[cs]es?|abilities)|special(?=:)){IS}", free=True)
def _special(draft: Draft, found: re.Match[str], text: str) -> None:
    if text.lower() not in ("", "-", "nil", "none"):
        draft.specials.append(text)


@clause("notes", rf"notes?(?=:){IS}", free=True)
def _notes(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.own["notes"] = text


@clause("appearing", rf"(?:(?:no|number)\.? (?:appearing|encountered|enc\b)|(?-i:NA)\b){IS}", free=True)
def _appearing(draft: Draft, found: re.Match[str], text: str) -> None:
    if not draft.count:
        draft.remarks.append(f"Number appearing is {text[:20]}: I made one. Put a number before the name for more.")


clause("frequency", rf"frequency(?=:){IS}", free=True)(ignore)
clause("climate", rf"climate/terrain{IS}", free=True)(ignore)
clause(
    "unused",
    r"(?:(?-i:AL|MR|TT|XP)\b|(?:% in )?(?:lair(?: probability)?|treasure(?: type)?|magic resistance|alignment|diet|"
    r"psionic ability|attack/defen[cs]e modes|organi[sz]ation|activity cycle|hoard class|player|age|weight|gold|"
    rf"languages|deity|hair|eyes|spells|morale)(?=:)){IS}",
    free=True,
)(ignore)
