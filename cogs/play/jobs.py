"""Carrying out what a user asked for, and asking back for whatever it still needs."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cogs.host.routes import Press, ask, pressed, prompted, route
from cogs.host.table import Table
from cogs.play import people, results
from cogs.views.cards import card
from cogs.views.messages import CHOICES, Button, Field, Form, Item, Menu, Message, Reply, open_form, whisper
from cogs.views.tracker import onward_buttons
from data import prompts, sheets
from data.log import Entry, Kind
from data.markdown import escape
from rules.combat import engine, roster
from rules.combat.actions import ACTIONS, Aim
from rules.combat.events import Heading, for_players
from rules.combat.round import declare, drop_declarations, waits_for_initiative
from rules.combat.state import Request, Scene
from rules.combat.world import World
from rules.dice.supplied import NeedsRoll, SuppliedDice, Taped, read_rolls
from rules.errors import InputError, NeedsOption, NeedsTarget, Refusal

NOW, DECLARE, IN_PHASE = "now", "declare", "in phase"
_decode_tape = msgspec.json.Decoder(tuple[Taped, ...]).decode


class Job(Struct, frozen=True, omit_defaults=True):
    """Requests, or the answer to a `choice`, in an `encounter` or else in a passing `scene`. Prompts store these.

    IN_PHASE declares before initiative and performs after it. With `own_dice`, each of the actor's rolls is asked for.
    """

    requests: tuple[Request, ...] = ()
    when: str = IN_PHASE
    encounter: int = 0
    round: int = 0
    scene: Scene | None = None
    choice: tuple[int, int] | None = None
    rolls: str = ""
    own_dice: bool = False
    remarks: tuple[str, ...] = ()


def in_encounter(
    table: Table, *requests: Request, when: str = IN_PHASE, rolls: str = "", own_dice: bool = False
) -> Job:
    encounter = table.running()
    return Job(requests, when, encounter.id, encounter.scene.round, rolls=rolls, own_dice=own_dice)


def _scene(table: Table, job: Job) -> Scene:
    if job.scene:
        current = {
            each.id: sheets.by_id(table.db, table.server, each.id)
            for each in job.scene.combatants
            if sheets.is_sheet(each.id)
        }
        if not all(current.values()):
            raise InputError("A sheet that this was about has been deleted.")
        fresh = [
            roster.updated(each, sheet, 0) if (sheet := current.get(each.id)) else each for each in job.scene.combatants
        ]
        return replace(job.scene, combatants=tuple(fresh))
    encounter = table.encounter
    if not encounter or encounter.id != job.encounter:
        raise InputError("That belongs to an encounter which has ended.")
    if encounter.scene.round != job.round and not job.choice:
        raise InputError(f"That was for round {job.round}, and it is now round {encounter.scene.round}.")
    return encounter.scene


def _seat_actors(table: Table, world: World, job: Job) -> list[str]:
    """The actors' ids, once each is in the scene and is the user's to play."""
    chooser = [each.chooser for each in world.scene.choices if job.choice and each.id == job.choice[0]]
    actors = list(dict.fromkeys([*(each.actor for each in job.requests), *chooser]))
    for actor in actors:
        if actor not in world.states and sheets.is_sheet(actor):
            sheet = sheets.by_id(table.db, table.server, actor)
            if sheet and table.controls(sheet):
                roster.join(world, sheet)
        state = world[actor].state
        if world.scene.running:
            people.check_control(table, [state])
        elif state.owner is not None and not table.controls(state):
            raise InputError(f"Only a server's DM or its player can do that for {state.name}.")
    return actors


def run(table: Table, job: Job) -> Reply:
    before = _scene(table, job)
    world = World(before, table.settings)
    actors = _seat_actors(table, world, job)
    # Rolls made before a pause are replayed, whichever way the actor comes back, so walking away is never a reroll.
    tape_key = f"tape:{job.encounter}:{before.round}:{actors[0]}" if before.running and actors else ""
    tape = prompts.by_key(table.db, tape_key) if tape_key else None
    world.dice = dice = SuppliedDice(
        read_rolls(job.rolls),
        table.dice,
        own=actors,
        foes=table.is_dm or not before.running,
        stop=job.own_dice,
        earlier=_decode_tape(tape.payload) if tape else (),
    )
    declaring = job.when == DECLARE or (
        job.when == IN_PHASE and not job.rolls and any(waits_for_initiative(world, each) for each in job.requests)
    )
    try:
        _carry_out(world, job, declaring)
    except NeedsRoll as need:
        ask(table, "tape", [*dice.tape, *dice.earlier], key=tape_key)
        return _ask_roll(table, world, job, need)
    except NeedsTarget as need:
        return _ask_target(table, world, job, need)
    except NeedsOption as need:
        return _ask_option(table, job, need)
    except Refusal as refusal:
        return _refused(table, world, job, refusal)
    if tape and not declaring:
        prompts.remove(table.db, tape)
        if dice.earlier:
            ask(table, "tape", dice.earlier, key=tape_key)
    results.mention_unused(world, dice)
    for remark in job.remarks:
        world.note(remark)
    kind = Kind.DECLARATION if declaring else Kind.ACTION
    entry = table.commit(world, kind) if before.running else results.keep_sheets(table, before, world, kind)
    return _declared(table, entry, job) if declaring else _performed(table, entry, job, world, before)


def _carry_out(world: World, job: Job, declaring: bool) -> None:
    if job.choice:
        engine.choose(world, *job.choice)
    elif declaring:
        for request in job.requests:
            declare(world, request)
    else:
        engine.perform_all(world, job.requests)


def _has_secret_heading(entry: Entry) -> bool:
    return any(isinstance(event, Heading) and event.secret for event in entry.events)


def _declared(table: Table, entry: Entry, job: Job) -> Reply:
    buttons = []
    if len(job.requests) == 1:
        place = (job.encounter, job.round, job.requests[0].actor, job.requests[0].action)
        buttons = [
            Button("Roll now", route("declared", *place, "now")),
            Button("Drop", route("declared", *place, "drop")),
        ]
    return results.show(table, entry, discreet=_has_secret_heading(entry), controls=buttons)


def _performed(table: Table, entry: Entry, job: Job, world: World, before: Scene) -> Reply:
    """A card has room for one choice's buttons. Go leads to any others."""
    secret_spell = any(each.action == "cast" and world[each.actor].secret for each in job.requests)
    reply = results.show(table, entry, discreet=_has_secret_heading(entry) or secret_spell)
    opened = [choice for choice in world.scene.choices if choice not in before.choices]
    message = reply.posts[0] if reply.posts else reply.message
    if opened and table.encounter and before.running:
        results.ask_choice(message, world, opened[0], route("choose", table.encounter.id, opened[0].id))
    elif not before.running and world.scene.choices:
        choice = world.scene.choices[0]
        base = ask(table, "choice", Job(scene=world.result().scene, choice=(choice.id, 0)))
        results.ask_choice(message, world, choice, base)
    elif table.encounter and before.running and world.scene.round == before.round:
        message.controls += onward_buttons(table.encounter, world)
    if not before.running:
        message.controls += results.apply_buttons(table, before, world)
    return reply


@pressed("declared")
def _act_on_declaration(table: Table, press: Press) -> Reply:
    job = Job((), NOW, press.number(0), press.number(1))
    actor = _scene(table, job).get(press.args[2])
    if not actor or all(each.action != press.args[3] for each in actor.round.declared):
        raise InputError("That declaration has been performed or dropped.")
    people.check_control(table, [actor])
    if press.args[4] == "drop":
        reply = results.show(table, table.play(Kind.DECLARATION, lambda world: drop_declarations(world[actor.id])))
    else:
        reply = run(table, replace(job, requests=(Request(press.args[3], actor.id),)))
    return _spent(reply)


def _spent(reply: Reply) -> Reply:
    reply.spent = not reply.private or bool(reply.posts)
    return reply


@pressed("choose")
def _choose(table: Table, press: Press) -> Reply:
    return _spent(run(table, Job(encounter=press.number(0), choice=(press.number(1), press.number(2)))))


@prompted("choice", Job, shared=True)
def _choose_outside(table: Table, job: Job, press: Press) -> Reply:
    assert job.choice
    return _spent(run(table, replace(job, choice=(job.choice[0], press.number(0)))))


def target_menu(table: Table, world: World, job: Job, candidates: list[str], question: str) -> Reply:
    items = [
        Item(
            each.name,
            each.id,
            each.wounds + (f", fighting {each.foe.name}" if each.foe and not each.foe.state.seat.hidden else ""),
        )
        for each in map(world.__getitem__, candidates[:CHOICES])
    ]
    several = ACTIONS[job.requests[0].action].aim is Aim.FOES or job.requests[0].action == "cast"
    more = " For one not listed, type the command with its target." if len(candidates) > CHOICES else ""
    return whisper(question + more, Menu("Target", ask(table, "target", job), items, several))


def _ask_target(table: Table, world: World, job: Job, need: NeedsTarget) -> Reply:
    if not need.candidates or not job.requests:
        raise need
    return target_menu(table, world, job, list(need.candidates), str(need))


@prompted("target", Job)
def _target_picked(table: Table, job: Job, press: Press) -> Reply:
    """Among several actors, those who have a target keep it."""
    several = len(job.requests) > 1
    aimed = [e if several and len(e.targets) == 1 else replace(e, targets=press.values) for e in job.requests]
    return run(table, replace(job, requests=tuple(aimed)))


def _ask_option(table: Table, job: Job, need: NeedsOption) -> Reply:
    if not job.requests:
        raise need
    base = ask(table, "option", job)
    if need.values:
        items = [Item(value, value) for value in need.values]
        return whisper(str(need), Menu(need.option.capitalize(), f"{base}:{need.option}", items))
    action, given = ACTIONS[job.requests[0].action], dict(job.requests[0].options)
    options = sorted(action.all_options, key=lambda each: each.name != need.option)
    fields = [
        Field(e.name, e.name.capitalize(), e.about, given.get(e.name, ""), e.name == need.option) for e in options
    ]
    return open_form(Form(action.name, base, fields))


@prompted("option", Job)
def _option_given(table: Table, job: Job, press: Press) -> Reply:
    given = {press.word: press.values[0]} if press.values else press.fields
    requests = [replace(each, options=tuple({**dict(each.options), **given}.items())) for each in job.requests]
    return run(table, replace(job, requests=tuple(requests)))


class Appeal(Struct, frozen=True):
    job: Job
    what: str
    rule: str


def _refused(table: Table, world: World, job: Job, refusal: Refusal) -> Reply:
    if not job.requests:
        raise refusal
    first = job.requests[0]
    appeal = Appeal(job, f"{world[first.actor].name}: {ACTIONS[first.action].name}", str(refusal))
    if _may_allow(table, job):
        return whisper(appeal.rule, Button("Allow", f"{ask(table, 'allow', appeal)}:0", "danger"))
    return whisper(appeal.rule, *([Button("Ask the DM", ask(table, "appeal", appeal))] if table.server else []))


def _may_allow(table: Table, job: Job) -> bool:
    return table.is_server_dm if job.scene else table.is_dm


@prompted("appeal", Appeal)
def _appeal(table: Table, appeal: Appeal, press: Press) -> Reply:
    body = f"{escape(appeal.rule)}\n**The DM may allow it.**"
    allow = Button("Allow", f"{ask(table, 'allow', appeal)}:0", "danger")
    return Reply(Message(escape(appeal.what), body, controls=[allow]))


@prompted("allow", Appeal, shared=True)
def _allow(table: Table, appeal: Appeal, press: Press) -> Reply:
    job = appeal.job
    if not _may_allow(table, job):
        raise InputError("Only the DM can allow it.")
    requests = tuple(replace(each, allowed=True) for each in job.requests)
    return _spent(run(table, replace(job, requests=requests, own_dice=False)))


class Pause(Struct, frozen=True):
    """A job stopped at a roll. The rolls so far are on the actor's tape."""

    job: Job
    label: str
    dice: str


def _roll_form(base: str, pause: Pause) -> Form:
    hint = "The number, or d6=2 d10=7" if pause.dice == "d30" else "The total. Later rolls may follow it, as in 14 5"
    return Form("Your dice", f"{base}:rolled", [Field("rolls", f"{pause.dice}: {pause.label}", hint, required=True)])


def _ask_roll(table: Table, world: World, job: Job, need: NeedsRoll) -> Reply:
    pause = Pause(replace(job, rolls=""), need.question.label, need.question.dice)
    base = ask(table, "roll", pause)
    message = card(world.events if table.is_dm else for_players(world.events))
    message.body += f"\n**Roll {pause.dice}: {escape(pause.label)}**"
    message.controls = [
        Button(f"Enter {pause.dice}", f"{base}:enter", "success"),
        Button("Roll the rest", f"{base}:rest"),
    ]
    # A form can't answer a form, and a later roll should be asked for under the working so far.
    return Reply(message, private=True, form=None if job.rolls else _roll_form(base, pause))


@prompted("roll", Pause)
def _roll_given(table: Table, pause: Pause, press: Press) -> Reply:
    if press.word == "enter":
        return open_form(_roll_form(press.prompt, pause))
    if press.word == "rest":
        return run(table, replace(pause.job, own_dice=False))
    return run(table, replace(pause.job, rolls=press.fields.get("rolls") or " "))
