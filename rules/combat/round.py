"""The round: declare, roll initiative, act, and move on."""

from functools import partial

from msgspec.structs import replace

from rules.combat import mods
from rules.combat.actions import ACTIONS, Aim, Timing
from rules.combat.clock import duration_words
from rules.combat.engine import checked, run_steps, title, usual_foe
from rules.combat.fighter import Fighter
from rules.combat.moments import EXPIRED, INITIATIVE_ROLLED, RESTED, RESTING, ROUND_END, ROUND_START, Lapse, Rest
from rules.combat.state import ROUND, Phase, Request, ThisRound
from rules.combat.turn import Turn
from rules.combat.world import World
from rules.errors import InputError
from rules.names import listed


def waits_for_initiative(world: World, request: Request) -> bool:
    """Whether a command given now is a declaration rather than a deed."""
    timing = ACTIONS[request.action].timing
    return world.scene.phase is Phase.DECLARE and timing in (Timing.BEFORE_INITIATIVE, Timing.AFTER_INITIATIVE)


def declare(world: World, request: Request) -> None:
    """Record what the actor means to do. A declaration that the round has no room for replaces the oldest."""
    if not world.scene.running:
        raise InputError("Declarations belong to an encounter. Start one with /encounter start.")
    turn = checked(world, request)
    actor, action = turn.actor, turn.action
    if action.timing is Timing.ANY_TIME:
        raise InputError(f"{action.name} is never declared: just use it.")
    if world.scene.phase is Phase.ACT and action.timing is Timing.BEFORE_INITIATIVE:
        turn.refuse(f"{action.name} has to be declared before initiative.")
    earlier = actor.state.round.declared
    kept = [each for each in earlier if action.repeats or each.action != action.id]
    while (costly := [each for each in kept if _cost(each)]) and sum(map(_cost, [*kept, request])) > max(actor.left, 1):
        kept.remove(costly[0])
    actor.update_round(declared=(*kept, turn.request))
    secret = actor.secret or any(each.state.seat.hidden for each in (actor, *turn.targets))
    world.heading(title(turn), action.source, secret=secret)
    world.outcome(f"Declared for round {max(world.scene.round, 1)}", secret=secret)
    given = dict(turn.request.options)
    if details := [f"{each.name}: {given[each.name]}" for each in action.all_options if each.name in given]:
        world.note(", ".join(details), secret=secret)
    if dropped := [ACTIONS[each.action].name for each in earlier if each not in kept and each != turn.request]:
        world.note(f"In place of the earlier {listed(dropped)}.", secret=secret)
    if world.scene.phase is Phase.ACT:
        _prepare(world, turn.request)


def _cost(request: Request) -> int:
    action = ACTIONS[request.action]
    return 0 if action.rides else action.cost


def drop_declarations(*fighters: Fighter) -> None:
    for fighter in [each for each in fighters if each.state.round.declared] or fighters[:1]:
        _drop(fighter)


def _drop(fighter: Fighter) -> None:
    declared = fighter.state.round.declared
    if not declared:
        raise InputError(f"{fighter.name} has nothing declared. What has been performed can't be dropped.")
    fighter.update_round(declared=())
    for request in declared:
        for effect in fighter.in_group(request.action):
            fighter.end(effect, quietly=True)
    names = listed(ACTIONS[each.action].name for each in declared)
    fighter.world.outcome(f"{fighter.name} drops {names}", secret=fighter.secret or fighter.state.seat.hidden)


def _prepare(world: World, request: Request) -> None:
    """Effects that `prepare` gives in the group named by the action's id end if the declaration is dropped."""
    if any(each not in world.states for each in request.targets):
        return
    turn = Turn(world, request)
    if turn.targets and turn.action.aim is not Aim.ANYONE and not turn.action.trigger:
        turn.actor.engage(turn.target, ranged=turn.actor.state.seat.ranged)
    if turn.action.prepare and not turn.actor.unable:
        world.veiled = any(each.state.seat.hidden for each in (turn.actor, *turn.targets))
        world.attempt(partial(turn.action.prepare, turn))
        world.veiled = False


def roll_initiative(world: World) -> None:
    if world.scene.phase is Phase.SURPRISE:
        next_round(world)
    if world.scene.phase is Phase.ACT:
        raise InputError(f"Initiative is already rolled for round {world.scene.round}. Use /next, or /undo it.")
    world.heading(f"Initiative, round {world.scene.round}" if world.scene.running else "Initiative")
    world.system.roll_initiative(world)
    if not world.scene.running:
        return
    world.update(phase=Phase.ACT, surprise_checked=True)
    for fighter in world.fighters:
        for request in fighter.state.round.declared:
            _prepare(world, request)
    for fighter in world.fighters:
        INITIATIVE_ROLLED.fire(fighter)
    run_steps(world)


def next_round(world: World) -> None:
    after_surprise = world.scene.phase is Phase.SURPRISE
    world.heading(f"Round {world.scene.round + 1}")
    for fighter in world.fighters:
        ROUND_END.fire(fighter)
    run_steps(world)
    world.update(
        phase=Phase.DECLARE,
        round=world.scene.round + 1,
        now=world.now + ROUND,
        initiative=(),
        surprise_checked=True,
        choices=tuple(choice for choice in world.scene.choices if not choice.lapses),
    )
    for fighter in world.fighters:
        fresh = ThisRound(declared=fighter.state.round.declared if after_surprise else ())
        if fighter.state.round != fresh:
            fighter.update(round=fresh)
        expire(fighter)
    for fighter in world.fighters:
        ROUND_START.fire(fighter)
    run_steps(world)


def expire(fighter: Fighter) -> None:
    """End what has run out, earliest first, including what an ending starts."""
    now = fighter.world.now
    while due := [effect for effect in fighter.state.effects if effect.until is not None and effect.until <= now]:
        effect = min(due, key=lambda each: each.until or 0)
        fighter.end(effect, quietly=bool(effect.uses))
        EXPIRED.fire(Lapse(fighter, effect))


def rest(world: World, segments: int, activity: str = "") -> None:
    """Let time pass for everyone in the scene."""
    world.heading(f"{duration_words(segments)} of {activity or 'rest'}")
    rests = [Rest(fighter, segments, segments, activity) for fighter in world.fighters]
    for each in rests:
        RESTING.fire(each)
    world.update(now=world.now + segments, choices=tuple(each for each in world.scene.choices if not each.lapses))
    if world.scene.running:
        world.update(phase=Phase.DECLARE, round=world.scene.round + 1, initiative=())
    for each in rests:
        each.who.update(round=ThisRound())
        expire(each.who)
        RESTED.fire(each)
    run_steps(world)


def can_act(fighter: Fighter) -> bool:
    """Whether it still has something to do this round."""
    if fighter.unable:
        return False
    if any(not ACTIONS[each.action].trigger for each in fighter.state.round.declared):
        return True
    return not fighter.has(mods.NO_ATTACKS) and (fighter.left > 0 or fighter.free_blows > 0)


def next_request(fighter: Fighter) -> Request:
    """What Go means: the next declaration, or else an attack."""
    declared = sorted(fighter.state.round.declared, key=lambda each: bool(ACTIONS[each.action].rides))
    ready = [each for each in declared if ACTIONS[each.action].trigger != "struck"]
    if ready:
        return replace(ready[0], targets=())
    foe = usual_foe(fighter)
    return Request(fighter.world.system.attack, fighter.id, (foe.id,) if foe else ())


def choosers(world: World) -> list[Fighter]:
    """Those in sight for whom a choice waits."""
    waiting = {choice.chooser for choice in world.scene.choices}
    return [each for each in world.visible if each.id in waiting]


def waiting_on(world: World) -> list[Fighter]:
    """Who holds up the round. Before initiative only players are named: monsters' declarations are secret."""
    if world.scene.phase is not Phase.DECLARE:
        return [each for each in world.visible if can_act(each)]
    players = [each for each in world.visible if each.state.owner is not None and not each.unable]
    return [each for each in players if not each.state.round.declared and not each.state.round.spent]
