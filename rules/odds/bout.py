"""Exact odds between two fighters of the 3d6 system, where a round holds up to nine blows a side.

Every step is run by the rules themselves, except the wound. Hit points and shock are counted beside the scene, so one
attack roll and defence serves for every amount of damage that went before it.
"""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from rules.combat import mods
from rules.combat.engine import MAX_STEPS
from rules.combat.events import total_of
from rules.combat.fighter import Fighter
from rules.combat.skill import vitals
from rules.combat.skill.budget import STRUCK, TALLY, next_turn, tally
from rules.combat.skill.damage import WOUND, Damage, damage_in, injury, resistance
from rules.combat.skill.success import judge
from rules.combat.state import Request, Scene
from rules.combat.world import World
from rules.dice.explore import ways
from rules.dice.work import TooMuchWork
from rules.maneuvers.skill.stances import DECEPTIVE
from rules.maneuvers.skill.waits import RIPOSTE, WAITING
from rules.odds.exchange import DISABLING, Totals
from rules.odds.recall import DEFENCES_MADE, Recall
from rules.odds.walk import Ending, Pending, Stepper, Tags, Tally, answered, changed_since

ACTOR, FOE = 0, 1
_HT_WAYS = 6 ** (3 * vitals.CERTAIN_DEATH)
"""The ways that the most HT rolls which one wound calls for can fall."""
_SHARE_COST = 8
_DOWN: Tags = frozenset({"foe down"})


@dataclass(eq=False)
class _Spread:
    """Hit points not yet looked at: the ways to each. A share that holds one is always a multiple of `out_of`."""

    ways: dict[int, int]
    out_of: int


_Body = tuple[int | _Spread, int]
"""Hit points, and the injury whose shock will count in this round but is not yet in the scene."""
_Shares = defaultdict[tuple[_Body, _Body, Tags], int]


@dataclass(eq=False)
class _Position:
    scene: Scene
    pending: Pending
    moves: "list[_Move] | None" = None


class _Move(NamedTuple):
    """`shocks` says that the wound's shock counts in this round."""

    to: _Position
    tags: Tags
    wound: Request | None
    shocks: bool
    chance: Fraction


class _Injuries(NamedTuple):
    """What one wound does to one body: the ways to each body left standing, to a fall, and to each point lost."""

    left: dict[_Body, int]
    falls: int
    lost: int


@dataclass
class _Flow:
    """All in ways out of `out_of`. In `states` both are standing; `ended` has the tags where one has fallen."""

    out_of: int = 1
    states: defaultdict[_Position, _Shares] = field(default_factory=lambda: defaultdict(lambda: defaultdict(int)))
    ended: defaultdict[Tags, int] = field(default_factory=lambda: defaultdict(int))
    lost: list[int] = field(default_factory=lambda: [0, 0])
    fallen: list[int] = field(default_factory=lambda: [0, 0])

    def following(self, times: int) -> "_Flow":
        after = _Flow(self.out_of * times, lost=[n * times for n in self.lost], fallen=[n * times for n in self.fallen])
        after.ended.update({tags: share * times for tags, share in self.ended.items()})
        return after

    @property
    def endings(self) -> dict[Tags, Fraction]:
        found = self.ended.copy()
        for shares in self.states.values():
            for (_, _, tags), share in shares.items():
                found[tags] += share
        return {tags: Fraction(share, self.out_of) for tags, share in found.items()}


def is_a_bout(world: World, request: Request) -> bool:
    named = {request.actor, *request.targets}
    return world.system.id == "skill" and len(named) == 2 and all(world[each].standing for each in named)


class Bout:
    def __init__(self, scene: Scene, actor: str, foe: str, stepper: Stepper) -> None:
        self.start, self.ids, self.stepper = scene, (actor, foe), stepper
        self.fighters = self._pair(scene)
        self._answers, self._recall = Tally(), Recall(scene, stepper)
        self._passing = [_ways_to_pass(total_of(vitals.health(each))) for each in self.fighters]
        self._positions: dict[Hashable, _Position] = {}
        self._derived: dict[Hashable, _Position] = {}
        self._injuries: dict[tuple[Request, bool], dict[_Body, _Injuries]] = defaultdict(dict)

    def action(self, request: Request) -> Tally:
        """The action alone. Its endings say nothing of the scene."""
        flow = self._performed(request)
        found = Tally([Ending(self.start, tags, chance) for tags, chance in flow.endings.items()])
        found.answers |= self._answers.answers
        for sums, amounts in (found.damage, flow.lost), (found.dropped, flow.fallen):
            sums.update({who: Fraction(n, flow.out_of) for who, n in zip(self.ids, amounts, strict=True) if n})
        return found

    def whole_round(self, request: Request) -> Totals:
        """The action, the actor's remaining actions as plain attacks, and then the foe's."""
        flow = self._performed(request)
        for side in ACTOR, FOE:
            while self._start_attacks(flow, side):
                flow = self._run(flow)
        disables = sum((chance for tags, chance in flow.endings.items() if tags & DISABLING), Fraction())
        return Totals(Fraction(flow.lost[FOE], flow.out_of), Fraction(flow.lost[ACTOR], flow.out_of), disables)

    def _pair(self, scene: Scene) -> tuple[Fighter, Fighter]:
        world = World(scene, self.stepper.settings)
        return world[self.ids[ACTOR]], world[self.ids[FOE]]

    def _position(self, scene: Scene, pending: Pending) -> _Position:
        key = tuple(changed_since(self.start, scene)), replace(scene, combatants=()), pending
        return self._positions.setdefault(key, _Position(scene, pending))

    def _performed(self, request: Request) -> _Flow:
        flow, first = _Flow(), self._position(self.start, (request,))
        self._moves(first, skips=False)
        flow.states[first][(self.fighters[ACTOR].state.hp, 0), (self.fighters[FOE].state.hp, 0), frozenset()] = 1
        return self._run(flow)

    def _run(self, flow: _Flow) -> _Flow:
        """Take every pending step. Those with most to do go first, so that the others wait for them and merge."""
        for _ in range(MAX_STEPS):
            flow.states = states = self._feeling_shock(flow)
            if not (most := max((len(each.pending) for each in states), default=0)):
                return flow
            longest = sorted([each for each in states if len(each.pending) == most], key=_effects, reverse=True)
            due = {each: self._moves(each) for each in longest}
            times = lcm(*(_out_of(move) for moves in due.values() for move in moves))
            flow = flow.following(times)
            for position, shares in states.items():
                for move in due.get(position) or [_Move(position, frozenset(), None, False, Fraction(1))]:
                    self._take(move, shares, move.chance.numerator * times // _out_of(move), flow)
        raise TooMuchWork

    def _take(self, move: _Move, shares: _Shares, times: int, flow: _Flow) -> None:
        self.stepper.work.spend(_SHARE_COST * len(shares) * (6 * damage_in(move.wound).dice if move.wound else 1))
        into = flow.states[move.to]
        if not move.wound:
            for (own, foes, tags), share in shares.items():
                into[own, foes, tags | move.tags] += share * times
            return
        side, known = self.ids.index(move.wound.targets[0]), self._injuries[move.wound, move.shocks]
        for (own, foes, tags), ways_here in shares.items():
            share, tags, hurt = ways_here * times, tags | move.tags, foes if side else own
            if hurt not in known:
                known[hurt] = self._wounded(damage_in(move.wound), move.shocks, side, hurt)
            left, falls, lost = known[hurt]
            if isinstance(hurt[0], _Spread):
                share //= hurt[0].out_of
            flow.lost[side] += share * lost
            if falls:
                flow.fallen[side] += share * falls
                flow.ended[tags | _DOWN if side else tags] += share * falls
            for body, each in left.items():
                into[(own, body, tags) if side else (body, foes, tags)] += share * each

    def _moves(self, position: _Position, *, skips: bool = True) -> list[_Move]:
        if position.moves is None:
            chances: defaultdict[tuple[_Position, Tags, Request | None, bool], Fraction] = defaultdict(Fraction)
            for result, chance in self._recall.results(position.scene, position.pending[0], skips=skips):
                scene, pending, wound, shocks = result.scene, result.steps + position.pending[1:], None, False
                if pending and pending[0].action == WOUND:
                    wound, pending = pending[0], pending[1:]
                    shocks = next_turn(World(scene, self.stepper.settings)[wound.targets[0]]) == scene.now
                if not pending:
                    scene, pending = answered(scene, self.start.serial, self._answers)
                tags = frozenset(tag for who, tag in result.tags if who == self.ids[ACTOR])
                to = self._position(scene, pending)
                if wound or not self._follows_at_once(position, to, chance):
                    chances[to, tags, wound, shocks] += chance
                    continue
                for then in self._moves(to):
                    chances[then.to, tags | then.tags, then.wound, then.shocks] += chance * then.chance
            position.moves = [_Move(*key, chance) for key, chance in chances.items()]
        return position.moves

    def _follows_at_once(self, position: _Position, to: _Position, chance: Fraction) -> bool:
        """Two kinds of step are taken in the same move as the one before, since no new shock can reach them.

        One is the actor's own after a step that rolled nothing. The other is a riposte by someone who has had its turn.
        """
        if not to.pending:
            return False
        if to.pending[0].actor == position.pending[0].actor:
            return chance == 1
        return bool(tally(World(to.scene, self.stepper.settings)[to.pending[0].actor], STRUCK))

    def _wounded(self, damage: Damage, shocks: bool, side: int, body: _Body) -> _Injuries:
        victim, (points, unfelt) = self.fighters[side], body
        befores = points.ways.items() if isinstance(points, _Spread) else [(points, 1)]
        dr, most, limit = resistance(victim, damage.wound), victim.state.max_hp, vitals.shock_limit(victim)
        left: defaultdict[_Body, int] = defaultdict(int)
        falls = lost = 0
        totals = enumerate(ways(damage.dice, 6), damage.dice + damage.plus + total_of(damage.bonuses))
        amounts = [(injury(total, dr, damage.wound), each) for total, each in totals]
        self.stepper.work.spend(_SHARE_COST * len(befores) * len(amounts))
        for (hp, ways_before), (amount, ways_to_roll) in product(befores, amounts):
            weight, stays = ways_before * ways_to_roll, _HT_WAYS
            if hp - amount <= 0:
                rolls = vitals.death_rolls(hp, hp - amount, most) + (hp > 0)
                doomed = hp - amount <= -vitals.CERTAIN_DEATH * most
                stays = 0 if doomed else self._passing[side] ** rolls * _HT_WAYS // 216**rolls
            if stays:
                left[hp - amount, min(unfelt + amount * shocks, limit)] += weight * stays
            falls += weight * (_HT_WAYS - stays)
            lost += weight * amount * _HT_WAYS
        return _Injuries(left, falls, lost)

    def _feeling_shock(self, flow: _Flow) -> defaultdict[_Position, _Shares]:
        """The states, with shock put into the scene for whoever is about to strike."""
        after = _Flow()
        for position, shares in flow.states.items():
            side = self.ids.index(position.pending[0].actor) if position.pending else ACTOR
            felt = not position.pending or not any(own[1] if side == ACTOR else foes[1] for own, foes, _ in shares)
            if felt and position not in after.states:
                after.states[position] = shares
                continue
            for (own, foes, tags), share in shares.items():
                if felt or not (body := foes if side else own)[1]:
                    after.states[position][own, foes, tags] += share
                    continue
                key = (own, (body[0], 0), tags) if side else ((body[0], 0), foes, tags)
                after.states[self._shocked(position, side, body[1])][key] += share
        return after.states

    def _shocked(self, position: _Position, side: int, amount: int) -> _Position:
        if (key := (position, side, amount)) not in self._derived:
            fighter, other = self._pair(position.scene)[:: -1 if side else 1]
            vitals.shock(fighter, amount)
            struck_first = any(each.kind != RIPOSTE for each in other.in_group(WAITING))
            if position.pending[0].action == fighter.world.system.attack and not struck_first:
                # Nothing can add to this round's shock now, so wounds that give the same penalty may merge.
                for effect in fighter.in_group(vitals.SHOCK):
                    fighter.put(replace(effect, data=()))
            self._derived[key] = self._position(fighter.world.result().scene, position.pending)
        return self._derived[key]

    def _start_attacks(self, flow: _Flow, side: int) -> bool:
        """Give that side a plain attack wherever it has one left, and say whether there was any."""
        before, flow.states = flow.states, _Flow().states
        for position, shares in before.items():
            if (position, side) not in self._derived:
                self._derived[position, side] = self._attacking(position, side)
            to = self._derived[position, side]
            out_of_reach = side == FOE and not self._pair(to.scene)[ACTOR].in_group(WAITING)
            for (own, foes, tags), share in shares.items():
                flow.states[to][own, (1, foes[1]) if out_of_reach else foes, tags & DISABLING] += share
        flow.states = self._feeling_shock(flow)
        for position, shares in flow.states.items():
            if side == FOE and self._pair(position.scene)[ACTOR].in_group(WAITING):
                flow.states[position] = _pooled(shares)
        return any(each.pending for each in flow.states)

    def _attacking(self, position: _Position, side: int) -> _Position:
        actor, foe = pair = self._pair(position.scene)
        attacker, world = pair[side], actor.world
        if attacker.left <= 0 or attacker.unable or attacker.has(mods.NO_ATTACKS) or attacker.has(mods.NO_MELEE):
            return position
        for each in pair:
            each.update_round(done=())
        if side == FOE and not actor.in_group(WAITING):
            _forget_the_actors_blows(actor, foe)
        return self._position(world.result().scene, (Request(world.system.attack, attacker.id, (self.ids[1 - side],)),))


def _effects(position: _Position) -> int:
    return sum([len(each.effects) for each in position.scene.combatants])


def _pooled(shares: _Shares) -> _Shares:
    """The foe's hit points matter only to a wait that may never fire, so they go through its attacks as one."""
    found: _Shares = defaultdict(int)
    pools: defaultdict[tuple[_Body, int, Tags], dict[int, int]] = defaultdict(dict)
    for (own, (hp, unfelt), tags), share in shares.items():
        if isinstance(hp, _Spread):
            found[own, (hp, unfelt), tags] = share
        else:
            pools[own, unfelt, tags][hp] = share
    for (own, unfelt, tags), pool in pools.items():
        found[own, (_Spread(pool, sum(pool.values())), unfelt), tags] = sum(pool.values())
    return found


def _forget_the_actors_blows(actor: Fighter, foe: Fighter) -> None:
    """Once the actor has struck its last, many options leave the same fight for the foe's reply."""
    for effect in actor.state.effects:
        counted = effect.kind.startswith(TALLY) and not effect.kind.startswith(DEFENCES_MADE)
        aims = effect.mods and all(mod in (mods.TO_HIT, mods.SLOWER) for mod, _ in effect.mods)
        if counted or aims or effect.kind == DECEPTIVE:
            actor.end(effect, quietly=True)
    for effect in foe.state.effects:
        if effect.kind.startswith(DEFENCES_MADE):
            foe.end(effect, quietly=True)


def _ways_to_pass(score: int) -> int:
    return sum(weight for natural, weight in enumerate(ways(3, 6), 3) if judge(natural, score))


def _out_of(move: _Move) -> int:
    return move.chance.denominator * (int(6 ** damage_in(move.wound).dice) * _HT_WAYS if move.wound else 1)
