"""The rules again, compiled: one legal-move mask and one step. A test holds them to `winter_palace.rules`."""

import numpy as np

from winter_palace.kernel.compiling import Ints, inlined
from winter_palace.kernel.state import (
    CARD,
    DRAWN,
    FIRST_BARE,
    GUESS,
    HAND,
    LEFT,
    MOST_SEATS,
    MOVES,
    NOBODY,
    OWED,
    PROTECTED,
    SHIELDED,
    SHOWN,
    STANDING,
    TARGET,
    TOTAL,
    TURN,
    VALUES,
    kept_after,
    next_standing,
    take,
)
from winter_palace.rules import BARON, FREYLINA, GUARD, KNYAZ, TSAR, TSAREVNA, TSARITSA


def _mask(card: int, targets: int) -> int:
    aimed = sum(
        1 << action
        for action, move in enumerate(MOVES)
        if move.card == card
        and move.guess != GUARD
        and move.target is not None
        and targets >> move.target & 1
    )
    return aimed or 1 << (FIRST_BARE + card - 1)


# By card and by the set of seats that it may target.
_MASKS = np.array(
    [[_mask(card, targets) for targets in range(1 << MOST_SEATS)] for card in range(VALUES + 1)]
)


@inlined
def legal(state: Ints) -> int:
    """A bit for each action open to the mover, who has drawn."""
    me = state[TURN]
    older, drawn = state[HAND + me], state[DRAWN]
    low, high = min(older, drawn), max(older, drawn)
    if high == TSARITSA and KNYAZ <= low <= TSAR:
        return 1 << (FIRST_BARE + TSARITSA - 1)
    others = state[STANDING] & ~(state[PROTECTED] * state[SHIELDED]) & ~(1 << me)
    mask: int = _MASKS[low, others | (low == KNYAZ) << me] | _MASKS[high, others | (high == KNYAZ) << me]
    return mask


@inlined
def sensible(state: Ints) -> int:
    """The legal actions, less suicide unless nothing else is left."""
    mask, me = legal(state), state[TURN]
    if max(state[HAND + me], state[DRAWN]) != TSAREVNA:
        return mask
    return mask & ~(_MASKS[TSAREVNA, 0] | _MASKS[KNYAZ, 1 << me]) or mask


@inlined
def draw(state: Ints, place: int) -> None:
    """Give the card at `place` in the deck to whoever is owed one: a Knyaz's target, else the mover."""
    card = take(state, place)
    if state[OWED] != NOBODY:
        state[HAND + state[OWED]], state[OWED] = card, NOBODY
    else:
        state[DRAWN] = card
        state[PROTECTED] &= ~(1 << state[TURN])


@inlined
def step(state: Ints, action: int) -> None:
    """Play a legal action and pass the turn. The draws that follow are left to `draw`."""
    me, card, target = state[TURN], CARD[action], TARGET[action]
    kept = kept_after(state, card)
    state[HAND + me], state[DRAWN], state[SHOWN] = kept, 0, 0
    state[TOTAL + me] += card
    state[PROTECTED] |= (card == FREYLINA) << me
    loser = me if card == TSAREVNA else NOBODY
    if target != NOBODY and not state[PROTECTED] >> target & 1:
        theirs = state[HAND + target]
        if theirs == GUESS[action] or card == KNYAZ:
            loser = target
        elif card == BARON and theirs != kept:
            loser = target if theirs < kept else me
        elif card == TSAR:
            state[HAND + me], state[HAND + target] = theirs, kept
    if loser != NOBODY:
        state[SHOWN], state[HAND + loser] = state[HAND + loser], 0
        state[TOTAL + loser] += state[SHOWN]
        if card == KNYAZ and state[SHOWN] != TSAREVNA:
            state[OWED] = loser
        else:
            state[STANDING] &= ~(1 << loser)
    alone = state[STANDING] & (state[STANDING] - 1) == 0
    spent = state[LEFT] - (state[OWED] != NOBODY) <= 1
    state[TURN] = NOBODY if alone or spent else next_standing(state, me)


@inlined
def leaders(state: Ints) -> int:
    """A bit for each seat that would win if the round ended now."""
    best, mask = 0, 0
    for seat in range(MOST_SEATS):
        score = state[HAND + seat] * 256 + state[TOTAL + seat]
        if score > best:
            best, mask = score, 0
        mask |= (score == best) << seat
    return mask
