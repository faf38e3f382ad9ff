"""Declaring maneuvers and rule sets, and finding one by what a player types."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from inspect import cleandoc
from typing import Any

from rules.combat.actions import ACTIONS, Action, register
from rules.combat.fighter import Fighter
from rules.combat.hooks import PASSIVES, Passive
from rules.combat.turn import Turn
from rules.errors import InputError, Refusal
from rules.names import did_you_mean, squash

Rule = Callable[[Turn], None]
SET_ORDER = ("d30", "victory", "openings", "martial", "skill")
"""A name that several sets use means the first of these that fits."""


class RuleSet:
    """One author's maneuvers. A set overrides the methods where it has rules of its own."""

    id: str
    title: str
    credit: str
    about: str
    system = "adnd"

    def may_use(self, turn: Turn) -> None:
        """Refuse through `turn.refuse` if the actor isn't entitled to the maneuver."""
        if not turn.actor.knows(turn.action.id):
            turn.refuse(f"{turn.actor.name} doesn't know {turn.action.name}. Learn it with /sheet learn.")

    def is_open_to(self, fighter: Fighter, action: Action) -> bool:
        """Whether it is the fighter's to use without more ado: what menus offer and bare names prefer."""
        return fighter.knows(action.id)

    def may_learn(self, fighter: Fighter, action: Action) -> None:
        """Raise Refusal, saying what is missing."""

    def learned(self, fighter: Fighter, action: Action, detail: str) -> None:
        """Record whatever goes with a maneuver, after it is added. `detail` is what the player typed for it."""

    def may_forget(self, fighter: Fighter, action: Action) -> None:
        """Raise Refusal if something else on the sheet rests on it."""

    def forgotten(self, fighter: Fighter, action: Action) -> None:
        """Clear what `learned` recorded."""

    def progress(self, fighter: Fighter) -> list[tuple[str, str]]:
        """Labelled lines for the sheet."""
        known = [each.name for each in self.entries if each.id in fighter.state.known]
        return [(self.title, ", ".join(known))] if known else []

    def train(self, fighter: Fighter, action: Action, options: Mapping[str, str]) -> None:
        """Say what learning the maneuver takes in time and money, as events."""
        raise InputError(f"{action.name} needs no training: learn it with /sheet learn.")

    @property
    def entries(self) -> list[Action]:
        return [each for each in ACTIONS.values() if each.rule_set == self.id and not each.step]


RULE_SETS: dict[str, RuleSet] = {}


def rule_set(definition: type[RuleSet]) -> type[RuleSet]:
    RULE_SETS[definition.id] = definition()
    return definition


def _permit(turn: Turn) -> None:
    action, settings = turn.action, turn.settings
    if not settings.allows(action.id):
        turn.refuse(f"{action.name} ({action.id}) is switched off on this server. See /settings show.")
    RULE_SETS[action.rule_set].may_use(turn)


def _entry(action_id: str, name: str, fields: dict[str, Any]) -> Action:
    owner = RULE_SETS.get(action_id.rpartition(".")[0])
    defaults: dict[str, Any] = {"source": owner.title, "system": owner.system, "permit": _permit} if owner else {}
    return register(Action(id=action_id, name=name, **(defaults | fields)))


def maneuver(action_id: str, name: str, **fields: Any) -> Callable[[Rule], Rule]:
    """Register the decorated function. Its docstring is the help's summary; `fields` are the others of Action.

    An id with no dot is a basic action, open to everyone.
    """

    def decorate(run: Rule) -> Rule:
        _entry(action_id, name, {"run": run, "summary": " ".join(cleandoc(run.__doc__ or "").split()), **fields})
        return run

    return decorate


def passive(
    action_id: str,
    name: str,
    gives: Mapping[str, int | Callable[[Fighter], int]] | None = None,
    *,
    when: Callable[[Fighter], bool] | None = None,
    **fields: Any,
) -> None:
    """Register an entry that is never performed. It acts through `gives`, or through hooks with `knows=`."""
    _entry(action_id, name, fields)
    always_gives(action_id, name, gives or {}, when=when)


def always_gives(
    action_id: str,
    name: str,
    gives: Mapping[str, int | Callable[[Fighter], int]],
    *,
    when: Callable[[Fighter], bool] | None = None,
) -> None:
    """Standing modifiers for whoever knows the maneuver. Two with the same `name` don't stack."""
    for mod, amount in gives.items():

        def worth(fighter: Fighter, amount: int | Callable[[Fighter], int] = amount) -> int:
            return 0 if when and not when(fighter) else amount(fighter) if callable(amount) else amount

        PASSIVES.setdefault(mod, []).append(Passive(action_id, name, worth))


def catalogue() -> list[Action]:
    """Every entry that a person can name: the sets in order, then the basic actions."""
    ranks = {name: place for place, name in enumerate(SET_ORDER)}
    return sorted((each for each in ACTIONS.values() if not each.step), key=lambda e: ranks.get(e.rule_set, len(ranks)))


def named(typed: str, among: Iterable[Action] | None = None) -> list[Action]:
    """The entries with that id, or else with that name, or else that begin so."""
    entries, key = list(catalogue() if among is None else among), squash(typed)
    by_id = [each for each in entries if "." in each.id and squash(each.id) == key]
    names = {
        each.id: [squash(name) for name in (each.name, each.id.rpartition(".")[2], *each.aliases)] for each in entries
    }
    found = by_id or [each for each in entries if key in names[each.id]]
    begun = [each for each in entries if len(key) > 2 and any(name.startswith(key) for name in names[each.id])]
    return found or (begun if len({squash(each.name) for each in begun}) == 1 else [])


@lru_cache(maxsize=256)
def _named_in(system: str, typed: str) -> tuple[Action, ...]:
    """That system's entries if it has any of the name, or else any system's."""
    return tuple(named(typed, (each for each in catalogue() if each.system == system)) or named(typed))


def is_open_to(fighter: Fighter, action: Action) -> bool:
    owner = RULE_SETS.get(action.rule_set)
    if action.system != fighter.state.system or not fighter.world.settings.allows(action.id):
        return False
    return owner.is_open_to(fighter, action) if owner else True


def find_action(typed: str, fighter: Fighter, *, to_learn: bool = False) -> Action:
    """The version that the fighter knows, or else the first in an enabled set."""
    system, settings = fighter.state.system, fighter.world.settings
    exact = ACTIONS.get(typed) if "." in typed or typed == fighter.world.system.attack else None
    found = [exact] if exact and not exact.step else _named_in(system, typed)
    if not found:
        hint = did_you_mean(typed, dict.fromkeys(each.name for each in catalogue() if each.system == system))
        raise InputError(f"There is no maneuver called “{typed[:40]}”.{hint} /help lists them all.")
    if to_learn:
        return min(found, key=lambda e: (not e.rule_set, not settings.allows(e.id), e.id in fighter.state.known))
    return min(found, key=lambda each: _preference(fighter, each)) if len(found) > 1 else found[0]


def _preference(fighter: Fighter, action: Action) -> tuple[bool, ...]:
    """Known, then open to the fighter, then usable on a free pick, then the basic action of that name."""
    allowed = fighter.world.settings.allows(action.id)
    open_to = bool(action.rule_set) and is_open_to(fighter, action)
    learnable = allowed and action.rule_set == SET_ORDER[0] and can_learn(fighter, action)
    return not action.run, not fighter.knows(action.id), not open_to, not learnable, bool(action.rule_set), not allowed


def _check_learning(fighter: Fighter, action: Action) -> None:
    if not fighter.world.settings.allows(action.id):
        raise Refusal(f"{action.name} ({action.id}) is switched off on this server. See /settings show.")
    RULE_SETS[action.rule_set].may_learn(fighter, action)


def can_learn(fighter: Fighter, action: Action) -> bool:
    if action.id in fighter.state.known or action.system != fighter.state.system or not action.rule_set:
        return False
    try:
        _check_learning(fighter, action)
    except InputError:
        return False
    return True


def learn(fighter: Fighter, action: Action, detail: str = "", *, granted: bool = False) -> None:
    """`granted` is the DM's gift, which no limit stops."""
    if not action.rule_set:
        raise InputError(f"{action.name} is open to everyone, so there is nothing to learn.")
    if action.system != fighter.state.system:
        raise InputError(f"{action.name} ({action.id}) belongs to a different game system from {fighter.name}'s.")
    if action.id in fighter.state.known:
        raise InputError(f"{fighter.name} already knows {action.name}.")
    if not granted:
        _check_learning(fighter, action)
    fighter.update(known=(*fighter.state.known, action.id))
    fighter.world.heading(f"{fighter.name} learns {action.name}", action.source, secret=fighter.secret)
    RULE_SETS[action.rule_set].learned(fighter, action, detail)


def forget(fighter: Fighter, typed: str, *, granted: bool = False) -> None:
    known = [ACTIONS[each] for each in fighter.state.known if each in ACTIONS]
    found = named(typed, known)
    if len(found) != 1:
        choices = ", ".join(each.id for each in found or known) or "none"
        raise InputError(f"Which maneuver should {fighter.name} forget? The sheet has: {choices}.")
    action, owner = found[0], RULE_SETS[found[0].rule_set]
    if not granted:
        owner.may_forget(fighter, action)
    fighter.update(known=tuple(each for each in fighter.state.known if each != action.id))
    fighter.world.heading(f"{fighter.name} forgets {action.name}", action.source, secret=fighter.secret)
    owner.forgotten(fighter, action)
