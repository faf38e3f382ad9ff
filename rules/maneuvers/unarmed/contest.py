"""The contest of strength that settles a hold or a grab."""

from rules.combat.adnd.character import strength
from rules.combat.fighter import Fighter
from rules.combat.rolls import check, roll
from rules.names import signed
from rules.settings import switch

STRENGTH_CONTEST = switch(
    "strength-contest",
    "How exceptional strength counts in a contest of strength.",
    {
        "example": "2 more for each quarter begun, so that 18/65 is 24, as in the text's example",
        "book": "2 more for each of the handbook's five bands, so that 18/65 is 22",
    },
)
_BANDS = {"example": (1, 26, 51, 76), "book": (1, 51, 76, 91, 100)}


def contest_strength(fighter: Fighter) -> int:
    """Scores over 18 count on from 18/00, so that a giant stays stronger than any man."""
    (points, percentile), bands = strength(fighter), _BANDS[fighter.world.settings[STRENGTH_CONTEST]]
    return points + 2 * sum(points > 18 or percentile >= least for least in bands)


def overpowers(challenger: Fighter, keeper: Fighter, *, grip: int = 0, aid: int = 0, must_pass: bool = False) -> bool:
    """Each rolls d20 and the larger of STR less the die wins. A tie goes to the stronger, or else to the keeper.

    `grip` adds to the keeper's STR and `aid` to the challenger's. With `must_pass`, rolling over STR loses outright.
    """
    mine, theirs = contest_strength(challenger) + aid, contest_strength(keeper) + grip
    margin = mine - roll(
        challenger, "Strength contest", "d20", read=lambda die: min(die, mine + 1) if must_pass else die
    )
    challenger.note(f"{challenger.name}: STR {mine}, a margin of {signed(margin)}.", secret=challenger.secret)
    if must_pass and margin < 0:
        return False
    stronger = (mine, strength(challenger)) > (theirs, strength(keeper))
    kept = check(
        keeper,
        "Strength contest",
        "d20",
        at_most=theirs - margin - stronger,
        verdicts=("holds on", "overpowered"),
        hide_needed=True,  # The margins say it better.
    )
    keeper.note(f"{keeper.name}: STR {theirs}, a margin of {signed(theirs - kept.natural)}.", secret=keeper.secret)
    return not kept
