"""Everything that a character can do to a foe now, each played out to the end of the round."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.combat.actions import ACTIONS, Action, Aim, Timing
from rules.combat.engine import checked
from rules.combat.fighter import Fighter
from rules.combat.state import Request, Scene
from rules.combat.world import World
from rules.dice.questions import Face
from rules.dice.work import TooMuchWork, Work
from rules.errors import InputError
from rules.maneuvers.registry import catalogue, is_open_to
from rules.odds.actions import Odds, odds_of
from rules.odds.posing import Posed, as_it_stands
from rules.odds.walk import Attacks
from rules.settings import Settings


@dataclass(frozen=True)
class Comparison:
    """`options` has the plain attack first, if it can be made. `left_out` names those past the budget."""

    options: tuple[Odds, ...]
    left_out: tuple[str, ...] = ()

    def best(self) -> dict[str, Odds]:
        """For damage, safety and disabling, where the options differ. A tie goes to the better at the others."""
        scores = [(each.dealt, -each.taken, each.disables) for each in self.options]
        return {
            aim: self.options[max(range(len(scores)), key=lambda row: (scores[row][column], scores[row]))]
            for column, aim in enumerate(("damage", "safety", "disabling"))
            if len({score[column] for score in scores}) > 1
        }


def compare(
    scene: Scene, actor: str, foe: str, settings: Settings, work: Work | None = None, face: Face | None = None
) -> Comparison:
    """The character acts first and spends any attacks left over plainly. The foe then does so with its own."""
    work = work or Work()
    world = World(scene, settings)
    world[actor].update_round(declared=())
    scene = world.result().scene
    possible = list(_possible(scene, world[actor], foe))
    if not possible:
        checked(world, Request(world.system.attack, actor, (foe,)))
    options, left_out = [], []
    for place, posed in enumerate(possible):
        # One costly option may take a few shares, but must not starve those after it.
        share = Work(min(work.left, 3 * work.left // (len(possible) - place + 2)), work.pause)
        work.left -= share.left
        try:
            options.append(_whole_round(posed, foe, share, face))
        except TooMuchWork:
            left_out.append(ACTIONS[posed.request.action].name)
        except InputError:
            pass  # Refused part way through, so it is not something that the character can do now.
        work.left += share.left
    if not options:
        raise TooMuchWork
    return Comparison(tuple(options), tuple(left_out))


def candidates(fighter: Fighter) -> list[Action]:
    """The plain attack, then whatever else might be a way to spend the round in a fight."""
    system = fighter.world.system
    found = [
        each
        for each in catalogue()
        if each.run
        and each.system == system.id
        and (each.timing is not Timing.ANY_TIME or (each.rule_set and each.aim is Aim.FOE))
        and (each.rule_set or each.aim is Aim.FOE or each.id == system.attack)
        and fighter.world.settings.allows(each.id)
    ]
    return sorted(
        found, key=lambda each: (each.id != system.attack, not each.rule_set or not is_open_to(fighter, each))
    )


def _possible(scene: Scene, fighter: Fighter, foe: str) -> Iterator[Posed]:
    for action in candidates(fighter):
        try:
            yield as_it_stands(scene, Request(action.id, fighter.id, (foe,)), fighter.world.settings)
        except InputError:
            continue


def _whole_round(posed: Posed, foe: str, work: Work, face: Face | None) -> Odds:
    request = posed.request
    then = Attacks(request.actor, foe), Attacks(foe, request.actor)
    if ACTIONS[request.action].trigger != "struck":
        return odds_of(posed, work, face, then)
    world = World(posed.scene, posed.settings)
    world[request.actor].update_round(declared=(request,))
    waiting = Posed(world.result().scene, posed.settings, request, posed.assumed, performed=False)
    return odds_of(waiting, work, face, then)
