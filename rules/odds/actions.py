"""What one action is worth: the chance of each outcome, and the damage to expect."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from rules.combat.state import Request, Scene
from rules.combat.world import Result
from rules.dice.questions import Dice, Face, RandomDice
from rules.dice.work import TooMuchWork, Work
from rules.odds.posing import Posed, pose
from rules.odds.walk import Pending, Tally, walk
from rules.settings import Settings

MOST_TRIALS, FEWEST_TRIALS = 2_000, 100
DISABLING = frozenset({"foe down", "knocked down", "knocked out", "stunned", "disarmed", "held"})


@dataclass(frozen=True)
class Odds:
    """Exact, unless `trials` gives the number of random runs that it was estimated from."""

    request: Request
    tally: Tally
    assumed: tuple[str, ...]
    trials: int = 0

    def chance(self, *tags: str) -> Fraction:
        """Of at least one of these outcomes."""
        return sum((chance for ending, chance in self.tally.endings.items() if ending.intersection(tags)), Fraction())

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """Every outcome that can happen, likeliest first."""
        found = {tag: self.chance(tag) for tag in sorted(frozenset().union(*self.tally.endings))}
        return dict(sorted(found.items(), key=lambda pair: -pair[1]))

    def damage_to(self, *combatants: str) -> Fraction:
        return sum((self.tally.damage.get(each, Fraction()) for each in combatants), Fraction())

    @property
    def dealt(self) -> Fraction:
        return self.damage_to(*(self.tally.damage.keys() - {self.request.actor}))

    @property
    def taken(self) -> Fraction:
        return self.damage_to(self.request.actor)

    @property
    def disables(self) -> Fraction:
        return self.chance(*DISABLING)

    def involves(self, combatants: Collection[str]) -> bool:
        return not self.tally.involved.isdisjoint(combatants)


def action_odds(
    scene: Scene, request: Request, settings: Settings, work: Work | None = None, face: Face | None = None
) -> Odds:
    """Learned or not. Past the budget, it is estimated with `face`, or refused if there is none."""
    return odds_of(pose(scene, request, settings), work or Work(), face)


def odds_of(posed: Posed, work: Work, face: Face | None = None, then: Pending = ()) -> Odds:
    """With `face`, half of the budget is held back for an estimate."""
    reserve, trials = work.left // 2 if face else 0, 0
    work.left -= reserve
    try:
        tally = walk(posed, work, then)
    except TooMuchWork:
        if not face:
            raise
        tally, trials = _estimate(posed, Work(reserve, work.pause), face, then)
    else:
        work.left += reserve
    answers = [f"Given the choice, {who} takes “{label}”." for who, label in tally.answers]
    return Odds(posed.request, tally, (*posed.assumed, *answers), trials)


def _estimate(posed: Posed, work: Work, face: Face, then: Pending) -> tuple[Tally, int]:
    dice = RandomDice(face)

    def one_path(step: Callable[[Dice], Result]) -> Iterable[tuple[Result, Fraction]]:
        return [(step(dice), Fraction(1))]

    runs: list[Tally] = []
    try:
        while len(runs) < MOST_TRIALS:
            runs.append(walk(posed, work, then, one_path))
    except TooMuchWork:
        if len(runs) < FEWEST_TRIALS:
            raise
    mean = Tally()
    for run in runs:
        for ending in run.endings:
            mean.endings[ending] += Fraction(1, len(runs))
        for sums, amounts in (mean.damage, run.damage), (mean.dropped, run.dropped):
            for who, amount in amounts.items():
                sums[who] += amount / len(runs)
        mean.answers |= run.answers
        mean.involved |= run.involved
    return mean, len(runs)
