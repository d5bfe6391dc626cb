"""What each seat has made of the round so far, kept up to date move by move.

Every card drawn ends on the pile or in a hand, so the chance of a set of hands is a counting term times a
weight for each hand. `minds` holds those weights as each seat sees them, and as an onlooker does. Only a
Baron tie links two hands; that link is approximated here, since these beliefs are just the network's inputs.
"""

import numpy as np

from winter_palace.kernel.compiling import Floats, Ints, compiled, count_bits
from winter_palace.kernel.rules import step
from winter_palace.kernel.state import (
    CARD,
    CARDS,
    DECK,
    DRAWN,
    GUESS,
    HAND,
    LEFT,
    MOST_SEATS,
    NOBODY,
    SHOWN,
    STANDING,
    TARGET,
    TURN,
    VALUES,
    is_protected,
    kept_after,
)
from winter_palace.rules import BARON, GUARD, KNYAZ, PRIEST, TSAR, TSARITSA

ONLOOKER = MOST_SEATS
VIEWERS = MOST_SEATS + 1
# The weights come first, by seat, viewer and value.
EXPOSED = MOST_SEATS * VIEWERS * VALUES  # by seat and viewer: 1 after a look, halved by each move since
KNOWN = EXPOSED + MOST_SEATS * MOST_SEATS  # the same as the seat knows it: 1 while it holds what was seen
UNSEEN = KNOWN + MOST_SEATS * MOST_SEATS  # by value, the copies that are not face up
LAST_PLAYED = UNSEEN + VALUES  # by seat, the last card played from this hand
MINDS_SIZE = LAST_PLAYED + MOST_SEATS

# A reading is the chance of a kind of move, by the phase of the round and the card kept.
PHASES = 2 * (CARDS - MOST_SEATS)
KINDS = 4 * VALUES + 1
READINGS_SHAPE = (PHASES, KINDS, VALUES)


@compiled
def weights_at(seat: int, viewer: int) -> int:
    return (seat * VIEWERS + viewer) * VALUES


@compiled
def phase_of(state: Ints) -> int:
    return 2 * min(int(state[LEFT]), PHASES // 2 - 1) + (count_bits(state[STANDING]) == 2)


@compiled
def kind_of(state: Ints, minds: Floats, action: int) -> int:
    """Moves of one kind say the same about the card kept."""
    card: int = CARD[action]
    target = TARGET[action]
    if target == NOBODY or is_protected(state, target):
        return card - 1
    if target == state[TURN]:
        return KINDS - 1
    if card == GUARD:
        guess: int = GUESS[action]
        return (2 + int(minds[UNSEEN + guess - 1] > 1)) * VALUES + guess - 1
    return VALUES + card - 1


@compiled
def _forget(minds: Floats, seat: int) -> None:
    for i in range(weights_at(seat, 0), weights_at(seat + 1, 0)):
        minds[i] = 1
    for viewer in range(MOST_SEATS):
        minds[EXPOSED + seat * MOST_SEATS + viewer] = minds[KNOWN + seat * MOST_SEATS + viewer] = 0
    minds[LAST_PLAYED + seat] = 0


@compiled
def begin(state: Ints, minds: Floats) -> None:
    """Set `minds` for a round in which nobody has moved."""
    for value in range(VALUES):
        minds[UNSEEN + value] = 0
    for place in range(state[LEFT]):
        minds[UNSEEN + state[DECK + place] - 1] += 1
    if state[DRAWN]:
        minds[UNSEEN + state[DRAWN] - 1] += 1
    for seat in range(MOST_SEATS):
        _forget(minds, seat)
        if state[HAND + seat]:
            minds[UNSEEN + state[HAND + seat] - 1] += 1


@compiled
def _show(state: Ints, minds: Floats, seat: int, viewer: int) -> None:
    for value in range(VALUES):
        minds[weights_at(seat, viewer) + value] = value + 1 == state[HAND + seat]
    minds[EXPOSED + seat * MOST_SEATS + viewer] = minds[KNOWN + seat * MOST_SEATS + viewer] = 1


@compiled
def _rule_out(minds: Floats, seat: int, lowest: int, highest: int) -> None:
    for viewer in range(VIEWERS):
        for card in range(lowest, highest + 1):
            minds[weights_at(seat, viewer) + card - 1] = 0


@compiled
def _read_move(state: Ints, minds: Floats, readings: Floats, action: int) -> None:
    me, card = state[TURN], CARD[action]
    reading = readings[phase_of(state), kind_of(state, minds, action)]
    for viewer in range(VIEWERS):
        weights = minds[weights_at(me, viewer) :]
        held_it = weights[card - 1]
        weights[card - 1] = 0
        for value in range(VALUES):
            weights[value] = (weights[value] + held_it) * reading[value]
    if card in (KNYAZ, TSAR):
        _rule_out(minds, me, TSARITSA, TSARITSA)
    for viewer in range(MOST_SEATS):
        minds[EXPOSED + me * MOST_SEATS + viewer] *= 0.5
        minds[KNOWN + me * MOST_SEATS + viewer] *= kept_after(state, card) == state[HAND + me]
    minds[UNSEEN + card - 1] -= 1
    minds[LAST_PLAYED + me] = card


@compiled
def _read_duel(state: Ints, minds: Floats, me: int, target: int) -> None:
    if state[SHOWN]:
        _rule_out(minds, me if state[HAND + me] else target, GUARD, state[SHOWN])
        return
    for viewer in range(VIEWERS):
        mine, theirs = weights_at(me, viewer), weights_at(target, viewer)
        for value in range(VALUES):
            both = minds[mine + value] * minds[theirs + value] * max(minds[UNSEEN + value] - 1, 0)
            minds[mine + value] = minds[theirs + value] = both
    _show(state, minds, me, target)
    _show(state, minds, target, me)


@compiled
def _read_swap(state: Ints, minds: Floats, me: int, target: int) -> None:
    for i in range(VIEWERS * VALUES):
        mine, theirs = weights_at(me, 0) + i, weights_at(target, 0) + i
        minds[mine], minds[theirs] = minds[theirs], minds[mine]
    for viewer in range(MOST_SEATS):
        mine, theirs = me * MOST_SEATS + viewer, target * MOST_SEATS + viewer
        minds[EXPOSED + mine], minds[EXPOSED + theirs] = minds[EXPOSED + theirs], minds[EXPOSED + mine]
        # The new holder cannot know whether the old one had kept a card that was seen.
        minds[KNOWN + mine], minds[KNOWN + theirs] = minds[EXPOSED + mine] == 1, minds[EXPOSED + theirs] == 1
    minds[LAST_PLAYED + me], minds[LAST_PLAYED + target] = minds[LAST_PLAYED + target], TSAR
    _show(state, minds, me, target)
    _show(state, minds, target, me)


@compiled
def advance(state: Ints, minds: Floats, readings: Floats, action: int) -> None:
    """`step`, with every seat taking in what it sees."""
    me, card, target = int(state[TURN]), CARD[action], TARGET[action]
    _read_move(state, minds, readings, action)
    step(state, action)
    if state[SHOWN]:
        minds[UNSEEN + state[SHOWN] - 1] -= 1
    if target == NOBODY or is_protected(state, target):
        return
    if card == GUARD:
        _rule_out(minds, target, GUESS[action], GUESS[action])
    elif card == PRIEST:
        _show(state, minds, target, me)
    elif card == BARON:
        _read_duel(state, minds, me, target)
    elif card == KNYAZ:
        _forget(minds, target)
    else:
        _read_swap(state, minds, me, target)


@compiled
def believe(state: Ints, minds: Floats, viewer: int, chances: Floats) -> None:
    """Fill `chances[seat]` with what `viewer` thinks each other standing seat holds.

    `chances[ONLOOKER]` gets the copies that the viewer cannot see. Hands are drawn without replacement,
    which inclusion and exclusion handles exactly for up to three of them; an onlooker ignores that.
    """
    unseen = chances[ONLOOKER]
    for value in range(VALUES):
        unseen[value] = minds[UNSEEN + value]
    others = state[STANDING] & ~(1 << viewer)
    if viewer != ONLOOKER:
        unseen[state[HAND + viewer] - 1] -= 1
        if viewer == state[TURN] and state[DRAWN]:
            unseen[state[DRAWN] - 1] -= 1
    for seat in range(MOST_SEATS):
        if others >> seat & 1:
            _marginal(minds, viewer, seat, 0 if viewer == ONLOOKER else others & ~(1 << seat), chances)


@compiled
def _marginal(minds: Floats, viewer: int, seat: int, rivals: int, chances: Floats) -> None:
    unseen, out, own = chances[ONLOOKER], chances[seat], minds[weights_at(seat, viewer) :]
    one = two = own
    count = 0
    for rival in range(MOST_SEATS):
        if rivals >> rival & 1:
            one, two, count = minds[weights_at(rival, viewer) :], one, count + 1
    ones = twos = pairs = total = 0.0
    for v in range(VALUES):
        a, b = np.float64(one[v]), np.float64(two[v])
        ones, twos, pairs = ones + unseen[v] * a, twos + unseen[v] * b, pairs + unseen[v] * a * b
    for v in range(VALUES):
        a, b = np.float64(one[v]), np.float64(two[v])
        rest = 1.0 if count == 0 else ones - a if count == 1 else (ones - a) * (twos - b) - (pairs - a * b)
        out[v] = own[v] * unseen[v] * max(rest, 0.0)
        total += out[v]
    scale = 1 / total if total > 0 else 0.0
    for v in range(VALUES):
        out[v] *= scale
