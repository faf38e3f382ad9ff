"""The clauses for weapons, attacks, damage and armour."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from data.statlines.clauses import IS, clause
from data.statlines.reading import MAX_NAME, Draft, within
from rules.combat.adnd.stats import UNPROFICIENT, Weapon
from rules.combat.adnd.weapons import TIERS
from rules.dice.formula import Formula, formula
from rules.errors import InputError
from rules.names import squash
from rules.tables.gear import ARMOUR, SHIELDS, WEAPON_ALIASES, WEAPONS, weapon_name

NATURAL = "natural weapons"
MAX_BLOWS = 20
_ARMOUR_NAMES = {squash(name): name for name in ARMOUR if name != "none"}
_ARMOUR_NAMES |= {name.removesuffix("mail"): full for name, full in _ARMOUR_NAMES.items() if name != "ringmail"}
_ARMOUR_NAMES |= {"studded": "studded leather", "elvenchain": "elfin chain", "splinted": "splint mail"}
_ARMOUR = (
    r"(?:studded(?: leather)?|leather|padded|ring ?mail|(?:el(?:fi|ve)n chain|(?:bronze|field|full) plate|scale|chain|"
    r"banded|splint(?:ed)?|plate)(?: ?mail)?)"
)
_WEAPON = "|".join(
    re.sub("[ -]", r"[\\s-]?", name).replace("'", "'?")
    for name in sorted([*WEAPONS, *WEAPON_ALIASES], key=len, reverse=True)
)
_PLUS = r"([+-] ?\d)(?![\d/]|d\d| to hit)"
_ONE_DIE = r"(?:\d{0,3}d\d{1,3}|\d{1,3} ?- ?\d{1,3}(?!d))(?: ?[+-] ?\d{1,3}(?![\dd]))?"
_BLOW = rf"(?:{_ONE_DIE}|\d{{1,3}})(?: ?\(?[x×] ?\d{{1,2}}\)?)?"
_ROUTINE = re.compile(rf"(?<![\w+-]){_BLOW}(?: ?/ ?{_BLOW}){{0,{MAX_BLOWS}}}(?![\w'\"])", re.IGNORECASE | re.ASCII)
_TIMES = re.compile(r"(\d{1,2})(?: ?[x×] ?| )(?=[a-z])(?!d\d|points?\b|hp\b|or\b)|(\d{1,2}) ?[x×] ?(?=\d)", re.ASCII)
_MASTERY = (
    r"(?:double |high |grand )?(?:speciali[sz](?:t|ed|ation)|spec\b\.?|master(?:y|ed)?)|(?:un|non-?|not )?proficient"
)
_MARKS = re.compile(rf"\b({_MASTERY}|silver(?:ed)?|(?:cold )?iron|assumed|in hand|off[ -]hand)", re.IGNORECASE)
_BY_WEAPON = re.compile(r"(?:or |by |as |per )*weapons?(?: type)?")


def _mastery(word: str) -> str:
    word = re.sub(r"spec\S*", "specialist", re.sub(r"master\S*", "master", " ".join(word.lower().split())))
    return word if word in TIERS else UNPROFICIENT if word.endswith("proficient") else word.rpartition(" ")[2]


def _marked(draft: Draft, weapon: Weapon, text: str) -> Weapon:
    for mark in map(str.lower, _MARKS.findall(text)):
        if mark.endswith("hand"):
            draft.put("wielding" if mark == "in hand" else "off_hand", weapon.name)
        elif mark == "assumed":
            weapon = replace(weapon, assumed=True)
        elif "silver" in mark or "iron" in mark:
            weapon = replace(weapon, metal="silver" if "silver" in mark else "iron")
        else:
            weapon = replace(weapon, mastery=_mastery(mark))
    return weapon


def _plus(*texts: str | None) -> int:
    return next((int("".join(each.split())) for each in texts if each), 0)


def _split(text: str, separators: str) -> Iterator[str]:
    """Outside brackets."""
    depth, start = 0, 0
    for mark in re.finditer(rf"[(\[]|[)\]]|{separators}", text):
        if mark[0] in "([)]":
            depth += 1 if mark[0] in "([" else -1
        elif depth <= 0:
            yield text[start : mark.start()].strip()
            start = mark.end()
    yield text[start:].strip()


def _routine(draft: Draft, text: str) -> tuple[Formula, ...]:
    blows: list[Formula] = []
    for part in text.split("/"):
        dice, _, times = re.sub(r"[() ]", "", part).replace("×", "x").partition("x")
        blows += [formula(dice)] * int(times or 1)
        if dice == "3-12":
            draft.remarks.append("3-12 is taken as 3d4. Type 1d10+2 if that is meant.")
    return tuple(blows)


def _attack(draft: Draft, text: str) -> tuple[int, Weapon]:
    """How many times, and with what: "2 × claw (1d2)", "1-8 (axe)" or "mace +1"."""
    times = _TIMES.match(text)
    text, _, effect = re.sub(r"\s?(?:\+|plus)\s?(?=[a-z]{3})", "\0", text[times.end() if times else 0 :]).partition(
        "\0"
    )
    if effect:
        draft.specials.append(effect.replace("\0", ", ").strip(" )"))
    # Dice printed beside a range win.
    routines = sorted(_ROUTINE.findall(re.sub(r"\d-?(?=h\b|handed)", "", text)), key=lambda each: "d" not in each)
    words = re.sub(r"[()\[\],]", " ", _ROUTINE.sub(" ", text))
    plus = re.search(_PLUS, words)
    name = " ".join(_MARKS.sub(" ", re.sub(r"[+-] ?\d+|\b(?:each|points?|hp|damage)\b", " ", words)).split())
    if _BY_WEAPON.search(name) and name != NATURAL:
        draft.armed, name = True, _BY_WEAPON.sub("", name).strip()
    known = weapon_name(name) or weapon_name(name.removeprefix("by ")) or weapon_name(name.rpartition(" ")[2])
    name = known or re.sub(r"[^\w/' -]", "", name)[:MAX_NAME].strip()
    weapon = Weapon(name, _plus(plus and plus[1]), damage=_routine(draft, routines[0]) if routines else ())
    return int(times[1] or times[2]) if times else 1, _marked(draft, weapon, words)


def _as_listed(weapon: Weapon) -> Weapon:
    """Two figures for one weapon may be its two shots, or its damage by the foe's size."""
    if tuple(map(str, weapon.damage)) == weapon.kind.damage and weapon.kind.shots != 2:
        return replace(weapon, damage=())
    if len(weapon.damage) == weapon.kind.shots and len(set(weapon.damage)) == 1:
        return replace(weapon, damage=weapon.damage[:1])
    return weapon


def _attacks(draft: Draft, text: str) -> None:
    for option in _split(text.lower(), r"\bor\b"):
        natural: list[Weapon] = []
        for piece in filter(None, _split(option, r",|\band\b|&|(?<=[a-z)]) ?/ ?(?=\d ?[x×]? ?[a-z]{3})")):
            times, weapon = _attack(draft, piece)
            if not weapon.natural:
                draft.weapons.append(_as_listed(weapon))
                draft.attacks = draft.attacks or (times if times > 1 else None)
            elif weapon.damage:
                natural.append(replace(weapon, damage=weapon.damage * times))
            elif weapon.name not in ("", "nil", "none", "-", "special"):
                draft.unread.append(piece)
        if natural:
            blows = tuple(blow for each in natural for blow in each.damage)
            within(len(blows), 0, MAX_BLOWS, "The number of blows in a routine")
            name = "/".join(each.name for each in natural if each.name)[:MAX_NAME] or NATURAL
            draft.weapons.append(replace(natural[0], name=name, damage=blows))


@clause(
    "attacks",
    rf"(?:# ?at(?:t|k|tacks?)?s?|(?:no|number|#)\.? (?:of )?attacks|att?a?c?ks?|(?-i:Att?|ATT?))\b{IS}(?=\d)",
    free=True,
)
@clause("attacks", rf"(?:attacks?|atk|att)(?=:| [a-z ]{{3,20}}\(\d){IS}", free=True)
def _number_of_attacks(draft: Draft, found: re.Match[str], text: str) -> None:
    first = next(_split(text.lower(), r"\bor\b"))
    if rate := re.match(r"(\d{1,2}) ?/ ?([12])\b(?! ?[a-z]{3})", first):
        draft.attacks = int(rate[1]) / int(rate[2])
    elif not re.search(_ONE_DIE, text, re.IGNORECASE):
        counts = re.findall(r"^\d{1,3}|(?:(?<=[,/&])|(?<=and)) ?\d{1,3}(?= (?!ft|feet|legs)[a-z]|/|$)", first)
        draft.attacks = within(sum(map(int, counts)), 0, MAX_BLOWS, "The number of attacks") or None
    else:
        draft.lists_damage = True
        _attacks(draft, text)
        return
    draft.own["after attacks"] = re.sub(r"^[\d/ ]+(?:or \d+)?", "", text)


@clause(
    "damage",
    rf"(?:damage(?:/attack)?|dmg|dam|(?-i:D)(?=[ :=\n]))\b{IS}(?=\d|d\d|by\b|\+\d|{_WEAPON}|[a-z/' -]{{3,60}} ?\(?\d{{0,3}}[d-]\d|nil|spec)",
    free=True,
)
def _damage(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.lists_damage = True
    _attacks(draft, text)


@clause(
    "dice", rf"({_ONE_DIE}(?:/{_ONE_DIE}){{0,{MAX_BLOWS}}}(?: ?\+ ?[a-z]{{3,20}})?)(?= ?(?:[,;.)\n]|$))", loose=True
)
def _bare_damage(draft: Draft, found: re.Match[str], text: str) -> None:
    if draft.lists_damage or draft.weapons or not draft.stats.keys() & {"ac", "hit_dice"}:
        draft.unread.append(found[0])
    else:
        _damage(draft, found, " ".join(found[1].split()))


@clause(
    "remove",
    r"(?:remove|drop|without|no|not)[ ](?!legs)([a-z][a-z'/ -]{1,59})(?:[+-]\d)?(?= ?(?:[,;.)\n]|$))",
    loose=True,
)
def _remove(draft: Draft, found: re.Match[str], text: str) -> None:
    what = found[1].lower().strip()
    if what in ("helm", "helmet"):
        draft.put("helmet", "none")
    else:
        draft.removed.append(what)


@clause("mastery", rf"(?:weapon )?({_MASTERY})(?: in| with| of|:) (?:the )?({_WEAPON})s?\b", loose=True)
def _specialised(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.specialised.append((str(weapon_name(found[2])), _mastery(found[1])))


@clause(
    "weapon",
    rf"(?:{_PLUS} )?((?:silver(?:ed)?|(?:cold )?iron) )?({_WEAPON})s?\b(?: ?{_PLUS})?"
    rf"((?: ?\([^()\n]{{1,80}}\)| (?:{_MASTERY})(?! in| with))?)",
    loose=True,
)
def _weapon(draft: Draft, found: re.Match[str], text: str) -> None:
    lone_plus = re.search(r"[(,] ?([+-]\d) ?[,)]", found[5])
    weapon = Weapon(str(weapon_name(found[3])), _plus(found[1], found[4], lone_plus and lone_plus[1]))
    draft.weapons.append(_marked(draft, weapon, f"{found[2] or ''} {found[5]}"))
    if re.search(r"\w", _MARKS.sub("", found[5].replace(lone_plus[1], "") if lone_plus else found[5])):
        draft.remarks.append(f"The {weapon.name} has its figures from the tables, not from {found[5].strip()}.")


def armour_name(typed: str) -> str | None:
    key = squash(typed).replace("elven", "elfin")
    return _ARMOUR_NAMES.get(key) or _ARMOUR_NAMES.get(key.removesuffix("mail"))


@clause("armour", rf"(?:{_PLUS} )?({_ARMOUR})\b(?: armou?r)?(?: ?{_PLUS})?", loose=True)
def _armour(draft: Draft, found: re.Match[str], text: str) -> None:
    if not (name := armour_name(found[2])):
        raise InputError(f"I don't know the armour “{found[2]}”.")
    draft.stats |= {"armour": name, "armour_plus": _plus(found[1], found[3])}


@clause(
    "shield",
    rf"(?:{_PLUS} )?(?:(?:({'|'.join(SHIELDS)}) )?(?:wooden |steel )?shield|(buckler))s?\b(?: ?{_PLUS})?",
    loose=True,
)
def _shield(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.stats |= {"shield": (found[2] or found[3] or "medium").lower(), "shield_plus": _plus(found[1], found[4])}


@clause("helmet", r"(great )?helm(?:et)?\b", loose=True)
def _helmet(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("helmet", "great" if found[1] else "")


@clause("protection", r"(?:(?:ring|cloak) of )?protection,? ?\+ ?(\d\d?)", loose=True)
@clause("protection", r"\+(\d) (?:ring|cloak) of protection", loose=True)
def _protection(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("protection", draft.stats.get("protection", 0) + int(found[1]))
