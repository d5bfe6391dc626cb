"""The networks' inputs.

Seats are given as slots: the mover, then the others still in, in turn order. So one set of weights serves
every seat and every number of seats. The policy's inputs hold only what the mover knows. The critic's hold
every hand: it scores imagined deals and finished rounds, and never a real hidden card.
"""

from winter_palace.kernel.compiling import Floats, Ints, compiled, count_bits
from winter_palace.kernel.minds import EXPOSED, KNOWN, LAST_PLAYED, ONLOOKER, UNSEEN, believe
from winter_palace.kernel.rules import leaders
from winter_palace.kernel.state import (
    CARD,
    DECK,
    DRAWN,
    GUESS,
    HAND,
    LEFT,
    MOST_SEATS,
    NOBODY,
    SHIELDED,
    STANDING,
    TARGET,
    TOTAL,
    TURN,
    VALUES,
    is_protected,
    kept_after,
    next_standing,
)
from winter_palace.rules import BARON, GUARD, KNYAZ, PRIEST, TSAREVNA

_DECK_SIZES = 12
_COMMON = _DECK_SIZES + 1 + MOST_SEATS + 2 * VALUES
_OWN = 4 * VALUES + 3
_RIVAL = 3 * VALUES + 13
POLICY_INPUTS = _COMMON + _OWN + (MOST_SEATS - 1) * _RIVAL
_SLOT = 2 * VALUES + 15
CRITIC_INPUTS = _COMMON + MOST_SEATS * _SLOT + (MOST_SEATS - 1) * VALUES
HERO_INPUTS = tuple(_COMMON + slot * _SLOT + 2 * VALUES for slot in range(MOST_SEATS))
"""The critic's inputs that mark the one seat that plays differently. Self-play leaves them at zero."""
TRAITS = 8


@compiled
def _common(state: Ints, seats: Ints, x: Floats) -> int:
    """Clear `x`, fill what both networks start with, list the seats by slot, and count them."""
    for i in range(len(x)):
        x[i] = 0
    count = count_bits(state[STANDING])
    seats[0] = state[TURN]
    for slot in range(1, count):
        seats[slot] = next_standing(state, seats[slot - 1])
    x[min(state[LEFT], _DECK_SIZES) - 1] = 1
    x[_DECK_SIZES] = state[LEFT] / 6
    x[_DECK_SIZES + 1] = state[SHIELDED]
    x[_DECK_SIZES + count] = 1
    return count


@compiled
def _below(chances: Floats, card: int) -> float:
    total = 0.0
    for value in range(card - 1):
        total += chances[value]
    return total


@compiled
def _put(x: Floats, at: int, chances: Floats) -> None:
    for value in range(VALUES):
        x[at + value] = 2 * chances[value]


@compiled
def policy_inputs(state: Ints, minds: Floats, seats: Ints, beliefs: Floats, x: Floats) -> int:
    """Describe the mover's choice, after the draw. Leaves its beliefs in `beliefs[mover]`."""
    count, me = _common(state, seats, x), int(state[TURN])
    mine, public = beliefs[me], beliefs[ONLOOKER]
    believe(state, minds, me, mine)
    believe(state, minds, ONLOOKER, public)
    for value in range(VALUES):
        in_deck = unseen = mine[ONLOOKER, value]
        for slot in range(1, count):
            in_deck -= mine[seats[slot], value]
        mine[me, value] = max(in_deck, 0) / state[LEFT]  # its own row holds the next card drawn
        x[_COMMON - 2 * VALUES + value] = unseen / 2
    _put(x, _COMMON - VALUES, mine[me])
    older, drawn = state[HAND + me], state[DRAWN]
    low, high = min(older, drawn), max(older, drawn)
    x[_COMMON + low - 1] = x[_COMMON + VALUES + high - 1] = x[_COMMON + 2 * VALUES + older - 1] = 1
    _put(x, _COMMON + 3 * VALUES, public[me])
    own = x[_COMMON + 4 * VALUES :]
    own[0], own[1], own[2] = 2 * public[me, low - 1], 2 * public[me, high - 1], state[LEFT] > count
    for slot in range(1, count):
        seat, rival = seats[slot], x[_COMMON + _OWN + (slot - 1) * _RIVAL :]
        _put(rival, 0, mine[seat])
        _put(rival, VALUES, public[seat])
        if minds[LAST_PLAYED + seat]:
            rival[2 * VALUES + int(minds[LAST_PLAYED + seat]) - 1] = 1
        rest = rival[3 * VALUES :]
        known = minds[KNOWN + me * MOST_SEATS + seat]
        rest[0], rest[1], rest[2] = is_protected(state, seat), state[LEFT] > slot, state[LEFT] > slot + count
        rest[3] = max(-1.5, min(1.5, (state[TOTAL + seat] - state[TOTAL + me]) / 6))
        rest[4], rest[5] = known * (older == low), known * (older == high)
        rest[6], rest[7] = minds[EXPOSED + me * MOST_SEATS + seat], minds[EXPOSED + seat * MOST_SEATS + me]
        rest[8], rest[9] = _below(mine[seat], low), _below(mine[seat], high)
        for other in range(1, count):
            rest[9 + other] = minds[EXPOSED + seats[other] * MOST_SEATS + seat]
    return count


@compiled
def _likeliest(chances: Floats, lowest: int, but: int) -> float:
    best = 0.0
    for card in range(lowest, VALUES + 1):
        if card != but:
            best = max(best, chances[card - 1])
    return best


@compiled
def _mean(chances: Floats) -> float:
    total = 0.0
    for value in range(VALUES):
        total += chances[value] * (value + 1)
    return total / VALUES


@compiled
def move_traits(state: Ints, minds: Floats, chances: Floats, action: int, traits: Floats) -> None:
    """Describe one move by what it would do, given the mover's `chances`. Each card has its own meanings."""
    me, card, target = state[TURN], CARD[action], TARGET[action]
    kept, seen = kept_after(state, card), 0.0
    for i in range(TRAITS):
        traits[i] = 0
    for viewer in range(MOST_SEATS):
        seen = max(seen, minds[KNOWN + me * MOST_SEATS + viewer] * (state[STANDING] >> viewer & 1))
    traits[0] = seen * (kept == state[HAND + me])
    if target == me:
        traits[1] = _mean(chances[me]) - kept / VALUES
    if target in (NOBODY, me) or is_protected(state, target):
        return
    theirs = chances[target]
    lower, higher = _below(theirs, kept), 1 - _below(theirs, kept + 1)
    traits[2], traits[3] = 1, minds[KNOWN + me * MOST_SEATS + target]
    if card == GUARD:
        guess = GUESS[action]
        hit = theirs[guess - 1]
        traits[1], traits[4], traits[5] = hit > 0, 3 * hit, 3 * hit * (guess > kept)
        traits[6], traits[7] = 3 * (hit - _likeliest(theirs, PRIEST, GUARD)), 3 * hit * hit
    elif card == BARON:
        traits[1], traits[4], traits[5] = lower > 0.7, 2 * lower, 2 * higher
        traits[6], traits[7] = lower < 0.3, higher < 0.001
    else:
        traits[4] = 2 * (_mean(theirs) - (_mean(chances[me]) if card == KNYAZ else kept / VALUES))
        traits[5], traits[6] = 3 * theirs[TSAREVNA - 1], higher
        traits[7] = 2 * _likeliest(theirs, GUARD, 0)


@compiled
def critic_inputs(state: Ints, minds: Floats, hero: int, seats: Ints, beliefs: Floats, x: Floats) -> int:
    """Describe the whole table before the mover draws."""
    count, ahead = _common(state, seats, x), leaders(state)
    for value in range(VALUES):
        x[_COMMON - 2 * VALUES + value] = minds[UNSEEN + value] / 2
    for place in range(state[LEFT]):
        x[_COMMON - VALUES + state[DECK + place] - 1] += 2 / state[LEFT]
    believe(state, minds, ONLOOKER, beliefs[ONLOOKER])
    for slot in range(count):
        believe(state, minds, seats[slot], beliefs[seats[slot]])
    for slot in range(count):
        seat, own = seats[slot], x[_COMMON + slot * _SLOT :]
        card = state[HAND + seat]
        own[card - 1] = 1
        _put(own, VALUES, beliefs[ONLOOKER, seat])
        rest = own[2 * VALUES :]
        rest[0], rest[1], rest[2] = seat == hero, is_protected(state, seat), ahead >> seat & 1
        rest[3], rest[4] = state[LEFT] > slot + 1, state[LEFT] > slot + 1 + count
        rest[5], rest[6] = state[TOTAL + seat] / 10, card / 4
        rest[7] = 2 * beliefs[ONLOOKER, seat, card - 1]
        for ahead_by in range(1, count):
            viewer = seats[(slot + ahead_by) % count]
            chances = beliefs[viewer, seat]
            rest[8] += (card > state[HAND + viewer]) / 2
            rest[8 + ahead_by] = 2 * chances[card - 1]
            if card != GUARD:  # how readily the viewer's Guard would name it
                rest[11 + ahead_by] = min(
                    1.0, max(0.0, 0.5 + 5 * (chances[card - 1] - _likeliest(chances, PRIEST, card)))
                )
        if slot:
            _put(x, _COMMON + MOST_SEATS * _SLOT + (slot - 1) * VALUES, beliefs[seats[0], seat])
    return count
