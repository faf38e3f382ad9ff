"""Who is in a scene: joining, leaving, tags, and finding combatants by what people type."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.combat.state import MONSTERS, PARTY, Combatant, Effect, Scene, Seat, TagSeries, ThisRound
from rules.combat.world import World
from rules.errors import InputError, NeedsTarget
from rules.names import did_you_mean, fold, listed, singular, squash

MAX_COMBATANTS = 200
_SYSTEM_NAMES = {"adnd": "AD&D", "skill": "the 3d6 skill system"}
_RANGE = re.compile(r"(.*?\D) ?(\d{1,4}) ?(?:-|to|\.\.) ?(?:\1 ?)?(\d{1,4})")


def _shifted(effect: Effect, by: int) -> Effect:
    until = None if effect.until is None else effect.until + by
    return replace(effect, start=max(effect.start + by, 0) if effect.start else 0, until=until)


def seated(sheet: Combatant, now: int, side: str = PARTY) -> Combatant:
    """A sheet with its times put on a scene's clock."""
    effects = tuple(_shifted(effect, now) for effect in sheet.effects)
    return replace(sheet, effects=effects, clock=sheet.clock - now, seat=Seat(side))


def as_sheet(combatant: Combatant, now: int) -> Combatant:
    """What a character takes away from a scene, with its times counted from 0."""
    effects = tuple(_shifted(effect, -now) for effect in combatant.effects if effect.lasting and not effect.against)
    return replace(combatant, effects=effects, clock=combatant.clock + now, seat=Seat(), round=ThisRound())


def updated(combatant: Combatant, sheet: Combatant, now: int) -> Combatant:
    """A combatant whose sheet was changed from outside the scene. What belongs to the fight stays."""
    fresh = seated(sheet, now)
    passing = [effect for effect in combatant.effects if not effect.lasting or effect.against]
    effects = {effect.key: effect for effect in (*passing, *fresh.effects)}
    return replace(
        fresh, effects=tuple(effects[key] for key in sorted(effects)), seat=combatant.seat, round=combatant.round
    )


def _admit(world: World, newcomers: Sequence[Combatant]) -> None:
    if len(world.states) + len(newcomers) > MAX_COMBATANTS:
        raise InputError(f"An encounter holds at most {MAX_COMBATANTS} combatants.")
    for each in newcomers:
        if each.system != world.scene.system:
            theirs, ours = _SYSTEM_NAMES[each.system], _SYSTEM_NAMES[world.scene.system]
            raise InputError(f"{each.name} is made for {theirs} and this fight uses {ours}. The two can't be mixed.")


def join(world: World, sheet: Combatant, side: str = PARTY) -> None:
    _admit(world, [sheet])
    world.states[sheet.id] = seated(sheet, world.now, side)


def add_monsters(
    world: World, monsters: Sequence[Combatant], side: str = MONSTERS, *, hidden: bool = False
) -> list[Combatant]:
    """Give each an id and a tag, and a number if there is more than one of its kind."""
    _admit(world, monsters)
    added, kinds = [], Counter(each.kind or each.name for each in monsters)
    # Groups choose their letters first, since a lone monster goes by its name.
    for kind in sorted(kinds, key=lambda each: kinds[each] == 1):
        _advance_series(world, kind, hidden, 0)
    for monster in monsters:
        kind = monster.kind or monster.name
        series = _advance_series(world, kind, hidden, 1)
        several = series.last > 1 or kinds[kind] > 1
        name = f"{monster.name} {series.last}" if several and monster.name == kind else monster.name
        world.update(serial=world.scene.serial + 1)
        seat = Seat(side, f"{series.prefix}{series.last}", hidden)
        added.append(replace(seated(monster, world.now), id=f"m{world.scene.serial}", name=name, kind=kind, seat=seat))
        world.states[added[-1].id] = added[-1]
    return added


def _advance_series(world: World, kind: str, hidden: bool, by: int) -> TagSeries:
    others = [each for each in world.scene.series if fold(each.kind) != fold(kind)]
    series = next((each for each in world.scene.series if each not in others), None)
    if not series:
        taken = {each.prefix for each in others}
        letters = "".join(letter for letter in squash(kind) if letter.isalpha()) or "m"
        # A hidden kind leaves the one-letter tags free, or their absence would give it away.
        prefixes = [letters[:length] for length in range(1 + hidden, len(letters) + 1)]
        prefix = next((each for each in prefixes if each not in taken), letters)
        while prefix in taken:
            prefix += "x"
        series = TagSeries(kind, prefix, 0)
    series = replace(series, last=series.last + by)
    world.update(series=(*others, series))
    return series


def remove(world: World, combatant_id: str) -> None:
    """Take a combatant out, with every effect and choice that depends on it."""
    world.states.pop(combatant_id, None)
    for fighter in world.fighters:
        for effect in fighter.state.effects:
            if effect.against == combatant_id:
                fighter.end(effect, quietly=True)
    choices = [
        choice
        for choice in world.scene.choices
        if all(combatant_id not in (request.actor, *request.targets) for _, request in choice.answers)
    ]
    world.update(choices=tuple(choices))


def in_sight(scene: Scene, sees_hidden: bool) -> list[Combatant]:
    return [each for each in scene.combatants if sees_hidden or not each.seat.hidden]


def find(among: Sequence[Combatant], typed: str) -> list[Combatant]:
    """Everyone meant by a name, tag, prefix, range, kind or side, or a list of them. Never a guess."""
    if exact := [each for each in among if fold(each.name) == fold(typed)]:
        return [_only(exact, typed)]
    found = [each for part in re.split(r",|\s+and\s+|&", typed) if part.strip() for each in _find_part(among, part)]
    if not found:
        raise InputError("Name a combatant, such as o1 or Brann.")
    return list({each.id: each for each in found}.values())


def _find_part(among: Sequence[Combatant], typed: str) -> list[Combatant]:
    key = fold(typed)
    for exact in (
        [each for each in among if fold(each.name) == key],
        [each for each in among if key in (each.seat.tag, squash(each.name))],
    ):
        if exact:
            return [_only(exact, typed)]
    if span := _RANGE.fullmatch(key):
        low, high = sorted((int(span[2]), int(span[3])))
        wanted = {f"{squash(span[1])}{number}" for number in range(low, high + 1)}
        if found := [each for each in among if each.seat.tag in wanted or squash(each.name) in wanted]:
            return found
    everyone = key.removeprefix("all ").removeprefix("the ")
    if found := [each for each in among if _is_among(each, everyone)]:
        return found
    if begun := [each for each in among if fold(each.name).startswith(key)]:
        return [_only(begun, typed)]
    if containing := [each for each in among if f" {key} " in f" {fold(each.name)} " and not key.isdecimal()]:
        return [_only(containing, typed)]
    if len(key.split()) > 1 and all(any(word == each.seat.tag for each in among) for word in key.split()):
        return [each for word in key.split() for each in _find_part(among, word)]
    hint = did_you_mean(typed, [each.name for each in among])
    raise InputError(f"Nobody here is called “{typed.strip()[:40]}”.{hint}")


def _is_among(combatant: Combatant, group: str) -> bool:
    """`group` is a side, or a kind in the plural."""
    return group in ("all", fold(combatant.seat.side)) or group != singular(group) == fold(combatant.kind)


def _only(found: Sequence[Combatant], typed: str) -> Combatant:
    if len(found) > 1:
        names = [each.name for each in found[:8]] + (["others"] if len(found) > 8 else [])
        raise NeedsTarget(f"“{typed.strip()[:40]}” could be {listed(names, 'or')}.", [each.id for each in found])
    return found[0]
