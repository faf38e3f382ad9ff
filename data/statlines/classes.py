"""The clauses for who a creature is: name, class and level, ability scores, race, build and traits."""

import re

from data.statlines.clauses import IS, MARK, QUOTED, apply_within, clause, ignore, unquoted
from data.statlines.reading import Draft, within
from rules.combat.adnd.stats import SIZES
from rules.combat.hooks import TRAITS
from rules.errors import InputError
from rules.tables.abilities import ABILITIES, INTELLIGENCE_WORDS
from rules.tables.classes import CLASSES

_OTHER_NAMES = {
    "fighter": ("f", "ftr", "fighting man", "fighting-man"),
    "cleric": ("c", "cl", "clr", "pr", "priest", "priestess"),
    "thief": ("t", "th", "thf", "rogue"),
    "magic-user": ("m", "mu", "m-u", "w", "wiz", "mage", "wizard", "magic user", "magicuser"),
    "illusionist": ("i", "ill"),
    "druid": ("d", "dr"),
    "ranger": ("r", "rgr"),
    "paladin": ("p", "pal"),
    "assassin": ("a", "asn"),
    "bard": ("b",),
    "monk": ("mk",),
    "thief-acrobat": ("acrobat", "thief acrobat"),
}
ABBREVIATIONS = {name: name for name in CLASSES} | {each: name for name, all in _OTHER_NAMES.items() for each in all}
RACE_HEIGHTS = {"human": 6.0, "half-orc": 5.5, "half-elf": 5.5, "elf": 5.0, "dwarf": 4.0, "gnome": 3.5, "halfling": 3.0}
_INTELLIGENCE = {word[: 2 if word == "average" else 3]: word for word in INTELLIGENCE_WORDS if " " not in word}
"""By as much of each word as every abbreviation of it has."""
_SIZE_WORDS = "tiny|small|medium|man-sized?|large|huge|gargantuan"
MAX_LEVEL, MAX_CLASSES = 40, 4

_CLASS = "(?:" + "|".join(sorted((each for each in ABBREVIATIONS if len(each) > 3), key=len, reverse=True)) + ")"
_CLASSES = rf"{_CLASS}(?: ?/ ?{_CLASS}){{0,3}}\b"
_CLASS_NEXT = re.compile(rf"\s{_CLASS}", re.IGNORECASE)
_SHORT = r"(?:mu|m-u|ftr|f|(?-i:Clr?|Pr|Thf?|Wiz|Ill|Dr|Rgr|Pal|Asn|Mk|[CTMWIRPAB]))"
_LEVELS = r"\d{1,3}(?: ?/ ?\d{1,3}){0,3}(?![\d'\"]|d\d| ?(?:hp\b(?![ :]{0,3}\d)|ft\b))"
_LEVEL = r"(?:levels?|lvl|lv|(?-i:L))"
_PERCENTILE = r"(?: ?/ ?(\d{1,3})%?|\.(\d\d)| ?\((\d\d|100)%?\))?"
_ABILITY = r"str(?:ength)?|int(?:elligence)?|wis(?:dom)?|dex(?:terity)?|con(?:stitution)?|cha(?:risma)?|chr"
_LETTERED = r"(?-i:Ch|CH|Co|Cn|[SIWDC])[:=]? ?\d{1,2}(?![\d-]|d\d)(?:/\d\d| ?\(\d\d\))?"
_FEET = (
    r"(\d{1,3}(?:\.\d{1,4})?)( ?1/2)? ?(?:'(?!')|ft\b\.?|feet|foot)\+?"
    r"(?: ?(\d{1,2}) ?(?:\"|''|in\b|inches)|(\d{1,2})\b)?"
)
_TALLEST_CHARACTER = 9


@clause("name", rf"(?<![^\n]){QUOTED}(?=[,;:\n]| \(|$)")
@clause("name", rf"(?:character )?name{IS}{QUOTED}(?=[,;\n]|$)")
@clause("name", r"(?:character )?name(?:[ ]?[:=|][ ]?|(?<![^,;\n]name)(?<![^,;] name)[ ])()", free=True)
def _name(draft: Draft, found: re.Match[str], text: str) -> None:
    name, _, rest = text.partition(",")
    draft.name = unquoted(found[1]) or name.strip()
    apply_within(draft, rest)


def _score(draft: Draft, label: str, points: str, percentile: str | None, mark: str | None = "") -> None:
    label = {"c": "con", "cn": "con", "chr": "cha"}.get(label.lower(), label.lower())
    ability = next(each for each in ABILITIES if each.startswith(label))
    draft.put(ability, within(points, 0 if ability == "intelligence" else 1, 25, ability.capitalize()), mark)
    if ability == "strength":
        if percentile and (points != "18" or int(percentile) > 100):
            raise InputError(f"Strength {points}/{percentile} can't be: only 18 has a percentile, from 01 up to 00.")
        draft.put("percentile", (int(percentile) or 100) if percentile else 0)


@clause("scores", rf"(?:{_LETTERED}[,;]?\s{{1,3}}){{2,5}}{_LETTERED}")
def _lettered_scores(draft: Draft, found: re.Match[str], text: str) -> None:
    seen = set()
    for label, points, percentile in re.findall(r"([A-Za-z]+)[:=]?\s?(\d+)(?:\s?[/(](\d+))?", found[0]):
        _score(draft, "ch" if label in seen and label == "C" else label, points, percentile)
        seen.add(label)


@clause("intelligence", rf"int(?:elligence)?{IS}(?:[a-z -]{{3,24}}\((?=[\d-]{{3,5}}\)))?(\d\d?)-(\d\d?)\b\)?")
def _intelligence_range(draft: Draft, found: re.Match[str], text: str) -> None:
    _score(draft, "int", str((int(found[1]) + int(found[2])) // 2), None)


@clause("scores", rf"((?:(?:{_ABILITY})[ |]{{1,3}}){{5}}(?:{_ABILITY}))[ |]{{0,2}} ((?:[ |]{{0,3}}[\d/]{{1,6}}+){{6}})")
def _scores_under_their_names(draft: Draft, found: re.Match[str], text: str) -> None:
    for label, figure in zip(re.findall(r"\w+", found[1]), re.findall(r"[\d/]+", found[2]), strict=False):
        points, _, percentile = figure.partition("/")
        _score(draft, label, points or "0", percentile.replace("/", ""))


@clause("score", rf"({_ABILITY}){IS}(\d{{1,3}})(?!\d){_PERCENTILE}{MARK}(?: ?\([+-]\d[^()\n]{{0,60}}\))?")
def _labelled_score(draft: Draft, found: re.Match[str], text: str) -> None:
    _score(draft, found[1], found[2], found[3] or found[4] or found[5], found[6])


@clause(
    "score",
    rf"(?<![+-])(?:(?:, | )?\d\d?(?:/\d\d)?[ ](?:{_ABILITY})\b){{1,6}}+"
    r"(?![:=]| (?:bonus|adj|check|drain|loss|damage)|\.? \d\d?+(?! ?hp\b(?![ :]{1,2}[\d+])| ft|'))",
)
def _scores_first(draft: Draft, found: re.Match[str], text: str) -> None:
    for points, percentile, label in re.findall(r"(\d+)(?:/(\d+))? (\w+)", found[0]):
        _score(draft, label, points, percentile)


@clause(
    "intelligence",
    rf"int(?:elligence)?{IS}({'|'.join(_INTELLIGENCE)})[a-z-]{{0,12}}\.?"
    r"(?: to ([a-z]{3,11}))?(?: ?\(([a-z]{3,8}|\d\d?)\))?",
)
def _intelligence_in_words(draft: Draft, found: re.Match[str], text: str) -> None:
    typed = [each.lower() for each in found.groups() if each]
    words = [word for each in typed for start, word in _INTELLIGENCE.items() if each.startswith(start)]
    between = sum(INTELLIGENCE_WORDS[word] for word in words) // len(words)
    score = INTELLIGENCE_WORDS.get(f"{words[0]} ({words[-1]})", between) if found[3] else between
    _score(draft, "int", typed[-1] if typed[-1].isdigit() else str(score), None)


def _classes(draft: Draft, names: str | None, levels: str | None) -> None:
    named = [ABBREVIATIONS[" ".join(each.lower().split())] for each in names.split("/")] if names else []
    figures = [within(each, 0, MAX_LEVEL, "A level") for each in re.findall(r"\d+", (levels or "").replace("O", "0"))]
    if named and _has_class_and_level(draft) and set(named) <= set(draft.class_names):
        given = dict(zip(draft.class_names, draft.levels, strict=True)) | dict(zip(named, figures, strict=False))
        draft.levels = list(given.values())
    else:
        draft.class_names += [name for name in dict.fromkeys(named) if name not in draft.class_names]
        draft.levels += figures


def _has_class_and_level(draft: Draft) -> bool:
    return len(draft.levels) == len(draft.class_names) > 0


@clause(
    "class",
    rf"(?:class{IS})?({_CLASSES})(?:[ ]?[:(-]?[ ]?|[ ]?[,(]? ?{_LEVEL}{IS})({_LEVELS})(?:st|nd|rd|th)?(?: level)?",
)
@clause("class", rf"({_SHORT}(?:/{_SHORT}){{1,3}}) ?({_LEVELS})")
@clause("class", rf"({_SHORT}|(?<=/)(?-i:D))(\d{{1,2}})\b(?![.']\d)")
@clause("class", rf"((?-i:MU|M-U|Ftr|Clr)) ({_LEVELS})")
@clause("class", rf"class{IS}({_CLASSES})()")
@clause("class", rf"({_CLASSES})(?! evasion)()", loose=True)
def _class_and_level(draft: Draft, found: re.Match[str], text: str) -> None:
    if not found[2] and _has_class_and_level(draft):
        if any(ABBREVIATIONS[" ".join(each.lower().split())] not in draft.class_names for each in found[1].split("/")):
            draft.unread.append(found[0])
        return
    if found[2]:
        # Named in passing before, as in "cleric/fighter (C3/F2)": the names that come with levels set the order.
        del draft.class_names[len(draft.levels) :]
    names = found[1]
    if names == "P":
        # First-edition modules mean a paladin by it, and second-edition ones a priest.
        names = "priest" if re.search("thac", found.string[found.end() : found.end() + 120], re.I) else "paladin"
        draft.remarks.append(f"{found[0]} is taken as a {names}. Type cleric or paladin to be sure.")
    _classes(draft, names, found[2])


clause(
    "unused",
    rf"(?:{_LEVEL} \d|\d(?:st|nd|rd|th)(?:[ -]level)?)(?:(?: spells?)(?: ?\(\d\))?:?|:(?= (?!{_CLASS})[a-z]{{3}}))"
    rf"|\d(?:st|nd|rd|th) ?- ?(?=[a-z]{{3}})(?!level|lvl)",
    free=True,
)(ignore)


@clause("level", rf"{_LEVEL}{IS}({_LEVELS}|(?-i:O)\b)")
@clause("level", r"(\d{1,2}(?:st|nd|rd|th)?(?:/\d{1,2}(?:st|nd|rd|th)?){0,3})[ -](?:level|lvl)\b(?![ :]{1,3}\d)")
def _level(draft: Draft, found: re.Match[str], text: str) -> None:
    is_repeated = _has_class_and_level(draft) and not _CLASS_NEXT.match(found.string, found.end())
    if is_repeated and draft.editing:
        draft.levels = []
    if is_repeated and not draft.editing:
        draft.unread += [found[0]] * (re.findall(r"\d+", found[1]) != list(map(str, draft.levels)))
    else:
        _classes(draft, None, found[1])


def _feet(whole: str, half: str | None, *inches: str | None) -> float:
    height = float(whole) + 0.5 * bool(half) + sum(int(each or 0) for each in inches) / 12
    if not 0 < height <= 500:
        raise InputError("A height has to be more than 0 and at most 500 feet.")
    return round(height, 2) or 0.01


@clause("size", rf"(?:sz|size){IS}({_SIZE_WORDS}|[{SIZES}]\b)(?:-[{SIZES}]\b)?{MARK}")
def _size(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("size", found[1][0].upper(), found[2])


@clause("height", rf"(?:height|ht){IS}{_FEET}(?: tall)?{MARK}")
@clause("height", rf"(?<![\d.]){_FEET} (?:tall|at (?:the )?shoulder){MARK}", loose=True)
@clause("height", rf"(?<![\d.])(?<![a-z]{{2}}: |[a-z]{{2}} \(){_FEET}(?: high)?{MARK}(?= ?(?:[,;.)\n]|$))", loose=True)
def _height(draft: Draft, found: re.Match[str], text: str) -> None:
    """A bare length may as well be a rope's, or the range of infravision."""
    is_bare = not re.search("height|ht|tall|shoulder", found[0], re.IGNORECASE)
    is_of_something = re.search(r"[a-z]{4}\s$", found.string[max(found.start() - 5, 0) : found.start()])
    if is_bare and float(found[1]) > _TALLEST_CHARACTER and (draft.class_names or is_of_something):
        draft.unread.append(found[0])
    elif "height" not in draft.stats or not is_bare:
        draft.put("height", _feet(found[1], found[2], found[3], found[4]), found[5])


@clause("height", rf"(?:height|ht){IS}(?:(\d{{2,3}}) ?(?:\"|''|in\b|inches)|(\d{{2,3}}) ?cm\b|(\d(?:\.\d\d?)?) ?m\b)")
def _height_in_other_units(draft: Draft, found: re.Match[str], text: str) -> None:
    inches = float(found[1] or 0) + float(found[2] or 0) / 2.54 + float(found[3] or 0) / 0.0254
    draft.put("height", _feet(str(inches / 12), None))


@clause("race", r"race[ ]?[:=|][ ]?([a-z][a-z-]{1,19}(?:[ ](?:elf|orc|dwarf|gnome|man|halfling))?)")
@clause(
    "race",
    rf"({'|'.join(each.replace('-', '[ -]?') for each in RACE_HEIGHTS)}|elven|dwarven)\b(?! chain| boots| cloak)",
    loose=True,
)
def _race(draft: Draft, found: re.Match[str], text: str) -> None:
    race = re.sub(r"^half[\s-]*(?=elf|orc|ogre)", "half-", found[1].lower())
    draft.stats.setdefault("race", {"elven": "elf", "dwarven": "dwarf"}.get(race, " ".join(race.split())))


@clause("legs", r"(\d{1,3}|no|four|six|eight)[ -]leg(?:s|ged)\b", loose=True)
def _legs(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("legs", int({"no": 0, "four": 4, "six": 6, "eight": 8}.get(found[1].lower(), found[1])))


@clause("nature", r"(beast|fearless)\b", loose=True)
def _nature(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put(found[1].lower(), True)


@clause(
    "trait",
    rf"({'|'.join(sorted(TRAITS, key=len, reverse=True))})\b"
    r"(?:[ :]{1,2}(?:(\+?\d{1,3}|specialist|proficient)%?|\((\+?\d{1,3}|specialist|proficient)%?\)))?",
    loose=True,
)
def _trait(draft: Draft, found: re.Match[str], text: str) -> None:
    trait = next(each for name, each in TRAITS.items() if name.lower() == " ".join(found[1].lower().split()))
    value = (found[2] or found[3] or "").lower()
    if trait.values and not value and trait.values[0].isalpha():
        value = trait.values[0]
    if trait.values and value not in trait.values:
        raise InputError(f"“{trait.name}” needs a value after it, from {trait.values[0]} to {trait.values[-1]}.")
    draft.traits[trait.name] = value if trait.values else ""
