"""Follows an action step by step down every path, merging equal states in between."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules.combat import mods
from rules.combat.actions import ACTIONS
from rules.combat.engine import MAX_STEPS, run_step
from rules.combat.fighter import FREE_BLOW
from rules.combat.state import Combatant, Request, Scene
from rules.combat.world import Result, World
from rules.dice.explore import explore
from rules.dice.questions import Dice
from rules.dice.work import TooMuchWork, Work
from rules.errors import Refusal
from rules.odds.posing import Posed

PATH_COST = 1_000
"""Of one run of one step, in the units of Work."""

Paths = Callable[[Callable[[Dice], Result]], Iterable[tuple[Result, Fraction]]]
Tags = frozenset[str]


class Attacks(NamedTuple):
    """Whatever plain attacks are left to the attacker by then. `most` ends the series if they are all refused."""

    attacker: str
    defender: str
    most: int = 12


Pending = tuple[Request | Attacks, ...]


@dataclass
class Tally:
    """`endings` gives the chance of each set of the actor's tags. `damage` and `dropped` are by combatant."""

    endings: defaultdict[Tags, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    damage: defaultdict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    dropped: defaultdict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    answers: dict[tuple[str, str], None] = field(default_factory=dict)
    """Who chose, and what, wherever a default was taken."""
    involved: set[str] = field(default_factory=set)


@dataclass
class _State:
    """Paths that will go on alike. They differ in anyone `aside`, and in the wounds of anyone `blurred`."""

    scene: Scene
    pending: Pending
    tags: dict[Tags, Fraction]
    aside: frozenset[str] = frozenset()
    blurred: frozenset[str] = frozenset()

    @property
    def distance(self) -> tuple[int, ...]:
        """Sorts states by how much they have still to do."""
        series = [each.most for each in self.pending if isinstance(each, Attacks)]
        return len(series), sum(series), len(self.pending)


class _Entangled(Exception):
    """A later step touched what a merge had ignored."""


def walk(posed: Posed, work: Work, then: Pending = (), paths: Paths = explore) -> Tally:
    """`then` follows the action. `paths` gives one step's results with their chances: all, or one drawn at random."""
    try:
        return _Walk(posed, work, paths, loosely=True).run(then)
    except _Entangled:
        return _Walk(posed, work, paths, loosely=False).run(then)


class _Walk:
    """Damage and drops add up step by step, so a state need only keep what a later step can use."""

    def __init__(self, posed: Posed, work: Work, paths: Paths, *, loosely: bool) -> None:
        self.start, self.settings, self.request = posed.scene, posed.settings, posed.request
        self.performed, self.work, self.paths, self.loosely = posed.performed, work, paths, loosely
        self.tally = Tally()
        self.first = {each.id: each for each in self.start.combatants}
        self.waiting: dict[Hashable, _State] = {}
        self.aimed_at: set[str] = set()

    def run(self, then: Pending) -> Tally:
        scene, pending = self.next_up(self.start, (self.request, *then) if self.performed else then)
        certain: dict[Tags, Fraction] = {frozenset(): Fraction(1)}
        if pending:
            self.take(_State(scene, pending, certain))
        else:
            self.tally.endings.update(certain)
        for _ in range(MAX_STEPS):
            if not self.waiting:
                return self.tally
            # Those with most to do go first, so that the others wait for them and merge.
            distances = {key: state.distance for key, state in self.waiting.items()}
            furthest = max(distances.values())
            for state in [self.waiting.pop(key) for key, distance in distances.items() if distance == furthest]:
                self.take(state)
        raise TooMuchWork

    def take(self, state: _State) -> None:
        request = state.pending[0]
        assert isinstance(request, Request)
        self.aimed_at.update(request.targets)

        def step(dice: Dice) -> Result:
            self.work.spend(PATH_COST)
            try:
                return run_step(state.scene, request, self.settings, dice)
            except Refusal:
                if request is self.request:
                    raise
                return Result(state.scene, (), frozenset(), frozenset())

        reach = sum(state.tags.values(), Fraction())
        for result, chance in self.paths(step):
            gained = self.count(state, result, reach * chance)
            pending = result.steps + state.pending[1:]
            if "withdrew" in gained:
                pending = tuple(each for each in pending if isinstance(each, Request))
            scene, pending = self.next_up(result.scene, pending)
            into = self.merged(scene, pending, state).tags if pending else self.tally.endings
            for tags, share in state.tags.items():
                tags |= gained
                into[tags] = into[tags] + share * chance if tags in into else share * chance

    def count(self, state: _State, result: Result, chance: Fraction) -> Tags:
        """Add up the step's damage and drops, and return the actor's new tags."""
        tally, actor = self.tally, self.first[self.request.actor]
        tags = {tag for who, tag in result.tags if who == actor.id}
        touched = {each for each, _ in result.relied}
        for was, now in zip(state.scene.combatants, result.scene.combatants, strict=True):
            if was is now:
                continue
            touched.add(was.id)
            if was.id in state.aside or (now.hp != was.hp and was.id in state.blurred):
                raise _Entangled
            if now.hp < was.hp:
                tally.damage[was.id] += chance * (was.hp - now.hp)
            weakened = now.hp < was.hp or now.effects is not was.effects
            if weakened and not self.standing(result.scene, now) and self.standing(state.scene, was):
                tally.dropped[was.id] += chance
                tags.update(["foe down"] if was.seat.side != actor.seat.side else [])
        tally.involved |= touched
        return frozenset(tags)

    def standing(self, scene: Scene, who: Combatant) -> bool:
        return World(scene, self.settings)[who.id].standing

    def next_up(self, scene: Scene, pending: Pending) -> tuple[Scene, Pending]:
        """With a request at the front of what is pending, or else with nothing pending."""
        while not pending or isinstance(pending[0], Attacks):
            if choice := next((each for each in scene.choices if each.id > self.start.serial), None):
                label, answer = choice.answers[choice.default]
                self.tally.answers[self.first[choice.chooser].name, label] = None
                choices = tuple(each for each in scene.choices if each is not choice)
                return replace(scene, choices=choices), (answer, *pending)
            if not pending:
                break
            assert isinstance(pending[0], Attacks)
            pending = (*self.next_attack(scene, pending[0]), *pending[1:])
        return scene, pending

    def next_attack(self, scene: Scene, series: Attacks) -> Pending:
        world = World(scene, self.settings)
        attacker, defender, attack = world[series.attacker], world[series.defender], ACTIONS[world.system.attack]
        has_one = attacker.left >= max(attack.cost, 1) or attacker.effect(FREE_BLOW, defender)
        if not (series.most and has_one and defender.standing) or attacker.unable or attacker.has(mods.NO_ATTACKS):
            return ()
        return Request(attack.id, attacker.id, (defender.id,)), series._replace(most=series.most - 1)

    def merged(self, scene: Scene, pending: Pending, before: _State) -> _State:
        named = {who for each in pending for who in _named(each)}
        if named & before.aside:
            raise _Entangled
        finished, replying = self.ignorable(scene, pending, named) if self.loosely else (set(), "")
        changed = []
        for first, now in zip(self.start.combatants, scene.combatants, strict=True):
            if now is not first and now.id not in finished:
                seen = _wounded_as(now, first) if now.id == replying and now.hp > 0 else now
                changed += [seen] if seen != first else []
        key = tuple(changed), replace(scene, combatants=()), pending
        state = self.waiting.setdefault(key, _State(scene, pending, {}))
        differing = {one.id for one, other in _pairs(state.scene, scene, finished | {replying}) if one != other}
        state.aside |= before.aside | (differing - {replying})
        state.blurred |= before.blurred | (differing & {replying})
        return state

    def ignorable(self, scene: Scene, pending: Pending, named: set[str]) -> tuple[set[str], str]:
        """The targets that are finished with, and the foe whose wounds can't matter now that only it strikes."""
        all_aimed = not scene.choices and all(isinstance(each, Attacks) or each.targets for each in pending)
        finished = self.aimed_at - named - {self.request.actor} if all_aimed else set()
        strikers = {_named(each)[0] for each in pending}
        replying = isinstance(pending[-1], Attacks) and strikers == {pending[-1].attacker}
        return finished, strikers.pop() if replying else ""


def _named(waiting: Request | Attacks) -> tuple[str, ...]:
    return (waiting.attacker, waiting.defender) if isinstance(waiting, Attacks) else (waiting.actor, *waiting.targets)


def _wounded_as(who: Combatant, model: Combatant) -> Combatant:
    return replace(who, hp=model.hp, temporary=model.temporary, battered=model.battered)


def _pairs(one: Scene, other: Scene, wanted: set[str]) -> list[tuple[Combatant, Combatant]]:
    return [pair for pair in zip(one.combatants, other.combatants, strict=True) if pair[0].id in wanted]
