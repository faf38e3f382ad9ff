import pytest

from rules.combat.state import Phase
from tests.support.fight import Fight, character, monster


@pytest.fixture
def duel():
    """Brann, a 7th-level fighter who knows the named maneuvers, against an orc.

    He hits it (AC 6) on 8 and it hits him (AC 10) on 9. It saves against paralysis on 14, and he on 10.
    """

    def set_up(*known, foe=None, others=(), settings=None, phase=Phase.ACT, party=4, **stats):
        brann = character(known=[each if "." in each else f"victory.{each}" for each in known], **stats)
        return Fight(brann, foe or monster(), *others, settings=settings, phase=phase, party=party)

    return set_up
