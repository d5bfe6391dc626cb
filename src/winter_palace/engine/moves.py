"""The legal moves and what they do. A test compares this with `winter_palace.rules` after every move."""

from functools import cache
from typing import NamedTuple

import numpy as np

from winter_palace.engine.arrays import NONE, Array, Flags, Indexes, Smalls, count, either, masked
from winter_palace.engine.batch import Batch
from winter_palace.engine.layout import ORDERS, Layout
from winter_palace.rules import Kind


class Effects(NamedTuple):
    """What an action came to. Its slots are those from before the turn passed."""

    card: Smalls
    """`NONE` for a Chancellor's choice."""
    target: Smalls
    guess: Smalls
    kept: Smalls
    choice: Flags
    """The action was a Chancellor's choice."""
    struck: Flags
    """(slot): it was the target, and was not protected."""
    look: Flags
    """The mover saw the target's hand."""
    duel: Flags
    """The two compared hands."""
    swap: Flags
    redraw: Flags
    """The target discarded, and draws again unless that put it out."""
    discarding: Flags
    """(slot): its hand went face up."""
    shown: Smalls
    """That hand."""
    out: Flags
    """(slot)"""


def sorted_hand(batch: Batch) -> Smalls:
    """The mover's three cards, lowest first. With two, the first is `NONE`."""
    low, high = np.minimum(batch.hands[0], batch.drawn), np.maximum(batch.hands[0], batch.drawn)
    return np.array(
        [
            np.minimum(low, batch.third),
            np.minimum(np.maximum(low, batch.third), high),
            np.maximum(high, batch.third),
        ]
    )


def legal(batch: Batch, sensible: bool = False) -> Flags:
    """(action): the table offers it to a mover who has drawn. `sensible` leaves out suicide, if it can."""
    layout, (cards, needed) = batch.layout, _requirements(batch.layout)
    held = (batch.hands[0] == layout.cards) | (batch.drawn == layout.cards)
    for card, other in layout.barred:
        held[other] &= ~held[card]
    targets = batch.standing if layout.rules.may_target_protected else batch.standing & ~batch.protected
    # An action needs its target's slot; or nobody to target; or nothing.
    needs = np.concatenate([targets, ~targets[1:].any(0, keepdims=True), np.ones_like(targets[:1])])
    if batch.spared[1:].any():
        polite = needs.copy()
        polite[1 : layout.seats] &= ~batch.spared[1:]
        safe, safe_needs = _without_suicide(layout, held, polite)
        needs = polite | needs & ~(safe[cards] & safe_needs[needed]).any(0)
    offered: Flags = (
        _sensible(layout, held, needs, batch.drawn >= 0) if sensible else held[cards] & needs[needed]
    )
    if not layout.most_under:
        return offered
    return np.concatenate([offered & ~batch.choosing, _distinct_choices(batch) & batch.choosing])


def _sensible(layout: Layout, held: Flags, needs: Flags, deciding: Flags) -> Flags:
    (safe, safe_needs), (cards, needed) = _without_suicide(layout, held, needs), _requirements(layout)
    offered: Flags = safe[cards]
    offered &= safe_needs[needed]
    doomed = np.flatnonzero(deciding & (count(offered) == 0))
    offered[:, doomed] = held.take(doomed, 1)[cards] & needs.take(doomed, 1)[needed]
    return offered


def _without_suicide(layout: Layout, held: Flags, needs: Flags) -> tuple[Flags, Flags]:
    """Whoever holds the Tsarevna plays neither her nor a Knyaz on their own slot."""
    held, needs = held.copy(), needs.copy()
    if layout.has(Kind.TSAREVNA):
        needs[0] &= ~held[layout.card[Kind.TSAREVNA]]
        held[layout.card[Kind.TSAREVNA]] = False
    return held, needs


@cache
def _requirements(layout: Layout) -> tuple[Indexes, Indexes]:
    """For each play, its card and its row of needs."""
    aimed = {card for card, target, _ in layout.plays if target >= 0}
    needed = [
        target if target >= 0 else layout.seats + (card not in aimed) for card, target, _ in layout.plays
    ]
    return np.array(layout.plays)[:, 0], np.array(needed)


def _distinct_choices(batch: Batch) -> Flags:
    """Of two equal cards the lower place comes first, and a missing third card comes last."""
    hand, places = sorted_hand(batch), ORDERS.argsort(1).T[:, :, None]
    in_order = (places[0] < places[1]) | (hand[0] != hand[1]), (places[1] < places[2]) | (hand[1] != hand[2])
    distinct: Flags = in_order[0] & in_order[1] & ((places[0] == 2) | (hand[0] >= 0))
    return distinct


def chosen(batch: Batch, actions: Indexes, rounds: Indexes) -> Smalls:
    """The card kept and the two put under, for actions that are Chancellors' choices in those rounds."""
    cards: Smalls = sorted_hand(batch)[ORDERS[np.maximum(actions - len(batch.layout.plays), 0)].T, rounds]
    return cards


def resolve(batch: Batch, actions: Indexes) -> tuple[Batch, Effects]:
    """Make a legal action in each round. The turn has not passed, and the draws that follow are owed."""
    layout, card_of = batch.layout, batch.layout.card
    card, target, guess = layout.parts_of(actions)
    playing, choice, hands = card >= 0, actions >= len(layout.plays), batch.hands.copy()
    kept = either(playing, hands[0] + batch.drawn - card, hands[0])
    if choice.any():
        batch, kept = _bury(batch, actions, choice, kept)
    hands[0] = kept
    struck = (target == layout.slots) & ~batch.protected
    theirs, effective = masked(struck, hands), np.logical_or.reduce(struck)
    duel, swap = effective & (card == card_of[Kind.BARON]), effective & (card == card_of[Kind.TSAR])
    look, redraw = effective & (card == card_of[Kind.PRIEST]), effective & (card == card_of[Kind.KNYAZ])
    discarding = struck & ((theirs == guess) | redraw | duel & (theirs < kept))
    discarding[0] |= (card == card_of[Kind.TSAREVNA]) | duel & (kept < theirs)
    shown = masked(discarding, hands + 1) - 1
    hands = either(struck & swap, kept, hands)
    hands[0] = either(swap, theirs, kept)
    totals = batch.totals + discarding.view(np.int8) * layout.value_of(shown)
    totals[0] += layout.value_of(card)
    protected, spied, spared = batch.protected.copy(), batch.spied, batch.spared.copy()
    protected[0] |= card == card_of[Kind.FREYLINA]
    spared[0] &= ~playing
    if layout.has(Kind.SPY):
        spied = spied | discarding & (shown == card_of[Kind.SPY])
        spied[0] |= card == card_of[Kind.SPY]
    batch = batch._replace(
        hands=either(discarding, NONE, hands),
        totals=totals,
        protected=protected,
        spied=spied,
        spared=spared,
        drawn=either(playing | choice, NONE, batch.drawn),
        choosing=batch.choosing & ~choice | (card == card_of[Kind.CHANCELLOR]) & (batch.left > 1),
    )
    out = discarding & (~redraw | (shown == card_of[Kind.TSAREVNA]))
    return batch, Effects(
        card, target, guess, kept, choice, struck, look, duel, swap, redraw, discarding, shown, out
    )


def _bury(batch: Batch, actions: Indexes, choice: Flags, kept: Smalls) -> tuple[Batch, Smalls]:
    keep, first, second = chosen(batch, actions, np.arange(batch.size))
    free = np.arange(len(batch.under))[:, None] - count(batch.under >= 0)
    under = either(choice & (free == 0), first, either(choice & (free == 1), second, batch.under))
    left = batch.left + choice * (1 + (second >= 0).view(np.int8))
    batch = batch._replace(third=either(choice, NONE, batch.third), under=under, left=left)
    return batch, either(choice, keep, kept)


def next_order(batch: Batch, effects: Effects) -> Smalls:
    """For each slot once the turn has passed, the slot that it comes from, or `NONE` if it is empty."""
    slots, before = batch.layout.slots, count(batch.standing)
    passing = ((effects.card >= 0) | effects.choice) & ~batch.choosing
    # The slots after the mover move up, closing over one that went out, and the mover goes last.
    loser = masked(effects.out, slots)
    order = slots + passing.view(np.int8) + ((slots + 1 >= loser) & (loser > 0)).view(np.int8)
    return either(slots >= before - count(effects.out), NONE, order * (order < before).view(np.int8))


def flat_order(order: Indexes) -> Indexes:
    """`order` as indexes into an array of (slot, round) that has been flattened."""
    flat: Indexes = order * np.intp(order.shape[-1]) + np.arange(order.shape[-1])
    return flat


def reordered(values: Array, flat: Indexes) -> Array:
    """Values whose last two axes are slot and round, in the order of `flat_order`."""
    return values.reshape(*values.shape[:-2], -1).take(flat, axis=-1)


def pass_turn(batch: Batch, effects: Effects, order: Smalls) -> Batch:
    sources = order == batch.layout.slots[:, None]

    def moved(values: Smalls) -> Smalls:
        return masked(sources, values[:, None])

    def flags(values: Flags) -> Flags:
        return moved(values.view(np.int8)).view(np.bool_) if np.count_nonzero(values) else values

    redraws = (effects.shown >= 0).view(np.int8) - count(effects.out)
    spent = (batch.left - redraws <= 1) & ~batch.choosing & ((effects.card >= 0) | effects.choice)
    return batch._replace(
        seats=moved(batch.seats + 1) - 1,
        hands=moved(batch.hands + 1) - 1,
        totals=moved(batch.totals),
        protected=flags(batch.protected),
        spied=flags(batch.spied),
        spared=flags(batch.spared),
        ended=batch.ended | (order[1] < 0) | spent,
    )


def step(batch: Batch, actions: Indexes) -> Batch:
    """Make a legal action, or `NONE`, in each round and pass the turn. The draws that follow are owed."""
    batch, effects = resolve(batch, actions)
    return pass_turn(batch, effects, next_order(batch, effects))
