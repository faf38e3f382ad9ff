"""The clauses for weapons, attacks and damage."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from data.statlines.bounds import MAX_BLOWS, MAX_NAME
from data.statlines.clauses import IS, apply_within, clause
from data.statlines.reading import Draft, within
from rules.combat.adnd.stats import UNPROFICIENT, Weapon
from rules.combat.adnd.weapons import TIERS
from rules.dice.formula import Formula, formula
from rules.tables.gear import WEAPON_ALIASES, WEAPONS, weapon_name

NATURAL = "natural weapons"
_OTHER_ATTACKS = (NATURAL, "second attack", "third attack", "fourth attack")
_WEAPON = "|".join(
    re.sub("[ -]", r"[\\s-]?", name).replace("'", "'?")
    for name in sorted([*WEAPONS, *WEAPON_ALIASES], key=len, reverse=True)
)
PLUS = r"([+-] ?\d)(?![\d/]|d\d| to hit| ?hp\b(?![ :]{0,2}\d))"
_ONE_DIE = r"(?:\d{0,3}d\d{1,4}|\d{1,3} ?- ?\d{1,3}(?!d))(?: ?[+-] ?\d{1,3}(?![\dd]|-\d))?"
_DICE = rf"{_ONE_DIE}(?:/{_ONE_DIE}){{0,{MAX_BLOWS}}}"
_BLOW = rf"(?:{_ONE_DIE}|\d{{1,4}})(?: ?\([x×] ?\d{{1,2}}\)| ?[x×] ?\d{{1,2}})?"
_ROUTINE = re.compile(rf"(?<![\w+-]){_BLOW}(?: ?/ ?{_BLOW}){{0,{MAX_BLOWS}}}(?![\w'\"]|-\d)", re.IGNORECASE | re.ASCII)
_TIMES = re.compile(r"(\d{1,2})(?: ?[x×] ?| )(?=[a-z])(?!d\d|points?\b|hp\b|or\b)|(\d{1,2}) ?[x×] ?(?=\d)", re.ASCII)
_MASTERY = (
    r"(?:(?:double|high|grand)[ -]?)?(?:speciali[sz](?:t|ed|ation)|spec\b\.?|master(?:y|ed)?)"
    r"|(?:un|non-?|not )?proficient"
)
_MARKS = re.compile(rf"\b({_MASTERY}|silver(?:ed)?|(?:cold )?iron|assumed|in hand|off[ -]hand)", re.IGNORECASE)
_TWO_WAYS = {"3-12": "1d10+2", "4-13": "3d4+1"}
_NOT_NAMES = frozenset(
    {"each", "point", "points", "hp", "of", "damage", "dmg", "for", "by", "or", "and", "plus", "d", "x"}
)
_BY_WEAPON = re.compile(r"(?:or |by |as |per )*weapons?(?: type)?")


def _mastery(word: str) -> str:
    word = re.sub(r"^(double|high|grand)-?", r"\1 ", word.lower())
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


def plus_of(*texts: str | None) -> int:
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
        dice, _, times = re.sub(r"[()\s]", "", part).replace("×", "x").partition("x")
        blow = formula(dice)
        blows += [blow if blow.count else Formula(0, 0, blow.plus)] * int(times or 1)
        if dice in _TWO_WAYS:
            draft.remarks.append(f"{dice} is taken as {formula(dice)}. Type {_TWO_WAYS[dice]} if that is meant.")
    return tuple(blows)


def _name_of(draft: Draft, words: str) -> str:
    """The table's name for a weapon, or else a few words for a natural attack."""
    parts = [re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", part) for part in words.split("/")]
    parts = [[word for word in part if word not in _NOT_NAMES and not _MARKS.match(word)] for part in parts]
    name = "/".join(" ".join(part) for part in parts if part)
    endings = [" ".join(name.split()[start:]) for start in (-3, -2, -1)]
    if known := next(filter(None, map(weapon_name, [words, *endings])), None):
        return known
    if len(name) > MAX_NAME or any(len(part) > 3 for part in parts):
        draft.unread.append(words)
        return ""
    return name


def _span(routine: str) -> object:
    """Equal for a range and for the dice that give it."""
    return tuple((each.count + each.plus, each.maximum) for each in _routine(Draft(""), routine))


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
    if len({_span(each) for each in routines}) > 1:
        draft.remarks.append(f"Of “{text[:60]}”, the damage is taken to be {routines[0]}.")
    words = re.sub(r"[()\[\],:]", " ", _ROUTINE.sub(" ", text))
    plus = re.search(PLUS, words)
    name = " ".join(_MARKS.sub(" ", re.sub(r"[+-] ?\d+", " ", words)).split())
    if _BY_WEAPON.search(name) and name != NATURAL:
        draft.armed, name = True, _BY_WEAPON.sub("", name).strip()
    weapon = Weapon(_name_of(draft, name), damage=_routine(draft, routines[0]) if routines else ())
    if plus and weapon.natural:
        draft.unread.append(plus[1])
    elif plus:
        weapon = replace(weapon, plus=plus_of(plus[1]))
    return int(times[1] or times[2]) if times else 1, _marked(draft, weapon, words)


def _as_listed(draft: Draft, weapon: Weapon) -> Weapon:
    """Two figures for one weapon may be its two shots, or its damage by the foe's size."""
    kind, listed = weapon.kind, weapon.damage
    if len(listed) == kind.shots and len(set(listed)) == 1:
        return replace(weapon, damage=listed[:1])
    if tuple(map(str, listed)) == kind.damage and not weapon.plus:
        return replace(weapon, damage=())
    if _is_by_size(weapon):
        if "strength" in draft.stats and draft.class_names:
            draft.remarks.append(f"The {weapon.name}'s damage is worked out from the tables, Strength and magic.")
            return replace(weapon, damage=())
        draft.remarks.append(f"The {weapon.name} does {listed[0]}, against large foes too.")
        return replace(weapon, damage=listed[:1])
    return weapon


def _is_by_size(weapon: Weapon) -> bool:
    table = [formula(each) for each in weapon.kind.damage]
    same_dice = [(each.count, each.sides) for each in weapon.damage] == [(each.count, each.sides) for each in table]
    return same_dice and table[0] != table[1]


def _pieces(option: str) -> Iterator[str]:
    """The parts of one routine: "2 claws 1d4, bite 2d6" and "1-4 (claw)/1-8 (bite)" have two each."""
    for piece in filter(None, _split(option.removeprefix("[").removesuffix("]"), r",|\band\b|&")):
        parts = list(_split(piece, r"(?<=[a-z)]) ?/ ?|/ ?(?=[a-z]{3}|\d ?[x×]? ?[a-z]{3}[a-z ]{0,20} \(?\d)"))
        yield from parts if all(re.search(r"\d", each) for each in parts) else [piece]


def _attacks(draft: Draft, text: str) -> None:
    draft.lists_damage = True
    for option in _split(text.lower(), r"\bor\b"):
        natural: list[Weapon] = []
        for piece in _pieces(option):
            times, weapon = _attack(draft, piece)
            if not weapon.natural:
                draft.weapons.append(_as_listed(draft, weapon))
                draft.attacks = times if draft.attacks is None and times > 1 else draft.attacks
            elif weapon.damage:
                natural.append(replace(weapon, damage=weapon.damage * times))
            elif weapon.name not in ("nil", "none", "special") and not _BY_WEAPON.search(piece):
                draft.unread.append(piece)
        if any(each.damage for each in natural):
            blows = tuple(blow for each in natural for blow in each.damage)
            within(len(blows), 0, MAX_BLOWS, "The number of blows in a routine")
            name = "/".join(dict.fromkeys(each.name for each in natural if each.name))
            name = name if len(name) <= MAX_NAME else ""
            _add_routine(draft, replace(natural[0], name=name, damage=blows))


def _add_routine(draft: Draft, routine: Weapon) -> None:
    """Damage with no name belongs to the weapon that was just named, if it can."""
    carried, draft.carried = draft.carried, None
    if carried in draft.weapons and carried and not routine.name:
        armed = replace(carried, damage=routine.damage)
        if len(routine.damage) == 1 or _as_listed(Draft(""), armed) != armed:
            draft.weapons[draft.weapons.index(carried)] = _as_listed(draft, armed)
            return
    taken = [each.name for each in draft.weapons]
    name = next((each for each in filter(None, (routine.name, *_OTHER_ATTACKS)) if each not in taken), "")
    if name:
        draft.weapons.append(replace(routine, name=name))
        draft.stats |= {hand: name for hand in ("wielding", "off_hand") if draft.stats.get(hand) == ""}
    else:
        draft.unread.append("/".join(map(str, routine.damage)))


@clause("rate", rf"rate{IS}(\d\d?)(/2)?(?![\d'\"/])", loose=True)
def _rate(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.put("rate", int(found[1]) / (2 if found[2] else 1))


@clause(
    "attacks",
    rf"(?:# ?(?:of )?at(?:t|k|tacks?)?s?|(?:no|number)\.? (?:of )?attacks|att?a?c?ks?(?:(?:/| per )round)?"
    rf"|(?-i:At(?=:)|Att|ATT?))(?![a-z]){IS}(?=\[?\d|nil\b|none\b)",
    free=True,
)
@clause(
    "attacks",
    rf"(?:attacks?|atk|att)(?=:|(?<![a-z)] attack)(?<![a-z)] attacks) [a-z ]{{3,20}}\(?\d\d?[d-]\d){IS}",
    free=True,
)
def _number_of_attacks(draft: Draft, found: re.Match[str], text: str) -> None:
    text = re.sub(r"^1 1/2|^1\.5", "3/2", re.sub(r"^(?:nil|none)\b", "0", text.lower()))
    if span := re.fullmatch(r"(\d)-(\d\d?)", text):
        draft.attacks = within(span[1], 0, MAX_BLOWS, "The number of attacks")
        draft.remarks.append(f"Of {text} attacks I took {span[1]}.")
    elif rate := re.match(r"(\d{1,2}) ?/ ?([12])\b(?! ?(?!rounds|or\b)[a-z]{3})", text):
        draft.attacks = int(rate[1]) / int(rate[2])
        apply_within(draft, text[rate.end() :])
    elif counted := re.match(rf"(\d\d?) ?(?:[,(]|at\b|for\b) ?(?={_ONE_DIE})", text):
        draft.attacks = within(counted[1], 0, MAX_BLOWS, "The number of attacks")
        _attacks(draft, text[counted.end() :].removesuffix(")"))
    elif re.search(_ONE_DIE, text):
        _attacks(draft, text)
    else:
        first = re.sub(r"\([^()]*\)", "", next(_split(text, r"\bor\b")))
        counts = re.findall(r"^\d{1,3}|(?:(?<=[,/&])|(?<=and)) ?\d{1,3}(?= (?!ft|feet|legs)[a-z]|/|$)", first)
        draft.attacks = within(sum(map(int, counts)), 0, MAX_BLOWS, "The number of attacks") if counts else None
        apply_within(draft, re.sub(r"^[\d/ ]+(?:or \d+)?", "", text))


@clause("attacks", r"(\d\d?) attacks?\b(?![ :]{0,2}\d)(?:(?: a | per |/)round)?", loose=True)
def _so_many_attacks(draft: Draft, found: re.Match[str], text: str) -> None:
    draft.attacks = within(found[1], 0, MAX_BLOWS, "The number of attacks")


@clause(
    "damage",
    rf"(?:damage(?:(?:/| per )att(?:ack)?)?|dmg|dam|(?-i:DG|D/A|D(?=[ :=\n]))"
    rf"|d(?=1-\d|2-[3-9]|\d-\d\d|:? \d\d?[d-]\d))(?![a-z]){IS}"
    rf"(?=\d|d\d|by\b|as weapon|weapon|\+\d|{_WEAPON}|[a-z/' -]{{3,60}}:? ?\(?\d{{0,3}}[d-]\d|nil|spec)",
    free=True,
)
def _damage(draft: Draft, found: re.Match[str], text: str) -> None:
    _attacks(draft, text)


@clause("damage", rf"({_DICE})[ ](?:(?:points|hp) (?:of )?)?(?:damage|dmg)\b(?!{IS}\d)", loose=True)
@clause("dice", rf"({_DICE}(?: ?\+ ?[a-z]{{3,20}})?)(?= ?(?:[,;.)\n]|$))", loose=True)
def _bare_damage(draft: Draft, found: re.Match[str], text: str) -> None:
    is_of_something = re.search(r"[a-z]{3}:? $", found.string[max(found.start() - 5, 0) : found.start()], re.I)
    is_in_doubt = found[0] == found[1] and (is_of_something or draft.weapons)
    if draft.lists_damage or is_in_doubt or not draft.stats.keys() & {"ac", "hit_dice"}:
        draft.unread.append(found[0])
    else:
        _attacks(draft, " ".join(found[1].split()))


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
    rf"(?:{PLUS} )?((?:silver(?:ed)?|(?:cold )?iron) )?({_WEAPON})s?\b(?! pockets?| locks?)"
    rf"(?:[ ]?{PLUS}(?! (?:{_WEAPON}|shield|chain|plate|leather))|, {PLUS}(?=[,;\n]|$))?"
    rf"((?: ?\([^()\n]{{1,80}}\)| (?:{_MASTERY})(?! in| with))?)",
    loose=True,
)
def _weapon(draft: Draft, found: re.Match[str], text: str) -> None:
    details = found[6].lower()
    lone_plus = re.search(r"[(,] ?([+-]\d) ?[,)]", details)
    weapon = Weapon(str(weapon_name(found[3])), plus_of(found[1], found[4], found[5], lone_plus and lone_plus[1]))
    weapon = draft.carried = _marked(draft, weapon, f"{found[2] or ''} {details}")
    unnamed = next((each for each in draft.weapons if each.name == NATURAL and not each.assumed), None)
    if unnamed and unnamed.damage == (formula(weapon.kind.damage[0]),):
        draft.weapons.remove(unnamed)
    draft.weapons.append(weapon)
    rest = _MARKS.sub("", details.replace(lone_plus[1], "") if lone_plus else details).strip(" (),")
    if re.fullmatch(_DICE, rest) and not draft.class_names:
        _attacks(draft, rest)
    elif re.search(r"\w", rest):
        draft.remarks.append(f"The {weapon.name} has its figures from the tables, not from {found[6].strip()}.")
