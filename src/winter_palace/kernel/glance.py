"""How a novice judges a position: by the look of the table, with no thought of the moves to come."""

import math

from winter_palace.kernel.compiling import Floats, Ints, compiled
from winter_palace.kernel.minds import KNOWN
from winter_palace.kernel.state import HAND, LEFT, MOST_SEATS, STANDING, is_protected


@compiled
def glance(state: Ints, minds: Floats, tastes: Floats, wins: Floats) -> None:
    """Share the win among the seats still in, before a turn's draw.

    `tastes` are what it is worth, in log odds, to hold a card one higher (over the cards left in the deck),
    to be protected, and to be known to one more seat.
    """
    total = 0.0
    for seat in range(MOST_SEATS):
        witnesses = 0.0
        for viewer in range(MOST_SEATS):
            witnesses += minds[KNOWN + seat * MOST_SEATS + viewer] * (state[STANDING] >> viewer & 1)
        worth = tastes[0] * state[HAND + seat] / state[LEFT] + tastes[1] * is_protected(state, seat)
        wins[seat] = (state[STANDING] >> seat & 1) * math.exp(worth + tastes[2] * witnesses)
        total += wins[seat]
    for seat in range(MOST_SEATS):
        wins[seat] /= total
