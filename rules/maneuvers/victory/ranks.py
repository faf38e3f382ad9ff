"""The eight categories, and the order in which each is learned."""

from typing import NamedTuple

_LADDERS = {
    "Balance": "fall instant-stand prone-fighting dexterity",
    "Movement": "feint parting-blow drive speed missile-deflection",
    "Defense": "parry weapons-length shield riposte weapon-catch",
    "Strike": "pummel crushing-blow vital-area incapacitate",
    "Grappling": "dodge evasion slam clinch",
    "Mental": "all-around-sight mental-resistance blind-fighting intelligence",
    "Physical": "ironskin resist-unconsciousness perception health strength",
    "Weapon": "entangle/fast-draw stun weapon-breaker hit-location secondary-weapon",
}
CATEGORIES = {
    category: [tuple(f"victory.{name}" for name in rung.split("/")) for rung in ladder.split()]
    for category, ladder in _LADDERS.items()
}
"""Each category's ranks, lowest first. Either entry of a shared rank opens the next."""


class Place(NamedTuple):
    category: str
    rank: int


PLACES = {
    entry: Place(category, rank)
    for category, rungs in CATEGORIES.items()
    for rank, rung in enumerate(rungs, 1)
    for entry in rung
}
