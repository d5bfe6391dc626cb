"""The legal moves and what they do. A test compares this with `winter_palace.rules` after every move."""

from functools import cache
from typing import NamedTuple

import numpy as np

from winter_palace.engine.arrays import NONE, Array, Flags, Indexes, Smalls, count, either
from winter_palace.engine.batch import Batch
from winter_palace.engine.layout import AIMED, ORDERS, Layout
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
        [np.minimum(low, batch.third), batch.third.clip(low, high), np.maximum(high, batch.third)]
    )


def legal(batch: Batch, sensible: bool = False) -> Flags:
    """(action): the table offers it to a mover who has drawn. `sensible` leaves out suicide, if it can."""
    layout = batch.layout
    held = (batch.hands[0] == layout.cards) | (batch.drawn == layout.cards)
    for card, other in layout.barred:
        held[other] &= ~held[card]
    targets = batch.standing if layout.rules.may_target_protected else batch.standing & ~batch.protected
    # An action needs its target's slot; or nobody to target; or nothing.
    needs = np.concatenate([targets, ~targets[1:].any(0, keepdims=True), np.ones_like(targets[:1])])
    cards, needed, fatal = _requirements(layout)
    offered: Flags = held[cards] & needs[needed]
    if sensible or batch.spared.any():
        safe = offered.copy()
        safe[fatal] &= ~held[layout.card[Kind.TSAREVNA]] if fatal else True
        if batch.spared[1:].any():
            rude = batch.spared[needed.clip(max=layout.seats - 1)] & (layout.parts[1, : len(cards), None] > 0)
            polite = ~(rude & (safe & ~rude).any(0))
            offered, safe = offered & polite, safe & polite
        offered = safe | offered & ~safe.any(0) if sensible else offered
    if not layout.most_under:
        return offered
    return np.concatenate([offered & ~batch.choosing, _distinct_choices(batch) & batch.choosing])


@cache
def _requirements(layout: Layout) -> tuple[Indexes, Indexes, list[int]]:
    """For each play its card and its row of needs, and the plays that are suicide beside the Tsarevna."""
    needed = [
        target if target >= 0 else layout.seats + (layout.kinds[card] not in AIMED)
        for card, target, _ in layout.plays
    ]
    tsarevna = layout.card[Kind.TSAREVNA]
    fatal = [
        action for action, (card, target, _) in enumerate(layout.plays) if card == tsarevna or not target
    ]
    return np.array(layout.plays)[:, 0], np.array(needed), fatal if layout.has(Kind.TSAREVNA) else []


def _distinct_choices(batch: Batch) -> Flags:
    """Of two equal cards the lower place comes first, and a missing third card comes last."""
    hand, places = sorted_hand(batch), ORDERS.argsort(1).T[:, :, None]
    in_order = (places[0] < places[1]) | (hand[0] != hand[1]), (places[1] < places[2]) | (hand[1] != hand[2])
    distinct: Flags = in_order[0] & in_order[1] & ((places[0] == 2) | (hand[0] >= 0))
    return distinct


def chosen(batch: Batch, actions: Indexes, rounds: Indexes) -> Smalls:
    """The card kept and the two put under, for actions that are Chancellors' choices in those rounds."""
    return sorted_hand(batch)[ORDERS[(actions - len(batch.layout.plays)).clip(0)].T, rounds]


def resolve(batch: Batch, actions: Indexes) -> tuple[Batch, Effects]:
    """Make a legal action in each round. The turn has not passed, and the draws that follow are owed."""
    layout, card_of = batch.layout, batch.layout.card
    card, target, guess = layout.parts.take(actions, axis=1)
    playing, choice, mover = card >= 0, actions >= len(layout.plays), layout.slots == 0
    hands = batch.hands.copy()
    hands[0] = kept = either(playing, hands[0] + batch.drawn - card, hands[0])
    if choice.any():
        batch, kept = _bury(batch, actions, choice, kept)
        hands[0] = kept
    struck = (target == layout.slots) & ~batch.protected
    theirs = count(hands * struck.view(np.int8))
    duel = (card == card_of[Kind.BARON]) & struck.any(0)
    swap = (card == card_of[Kind.TSAR]) & struck.any(0)
    knyaz = card == card_of[Kind.KNYAZ]
    discarding = struck & ((theirs == guess) | knyaz | duel & (theirs < kept))
    discarding[0] |= (card == card_of[Kind.TSAREVNA]) | duel & (kept < theirs)
    shown = count((hands + 1) * discarding.view(np.int8)) - 1
    hands = either(struck & swap, kept, hands)
    hands[0] = either(swap, theirs, hands[0])
    values = np.append(layout.values, np.int8(0))
    totals = batch.totals + discarding.view(np.int8) * values.take(shown)
    totals[0] += values.take(card)
    if layout.has(Kind.SPY):
        spy = card_of[Kind.SPY]
        batch = batch._replace(spied=batch.spied | mover & (card == spy) | discarding & (shown == spy))
    batch = batch._replace(
        hands=either(discarding, NONE, hands),
        totals=totals,
        protected=batch.protected | mover & (card == card_of[Kind.FREYLINA]),
        spared=batch.spared & ~(mover & playing),
        drawn=either(playing | choice, NONE, batch.drawn),
        choosing=batch.choosing & ~choice | (card == card_of[Kind.CHANCELLOR]) & (batch.left > 1),
    )
    out = discarding & (~knyaz | (shown == card_of[Kind.TSAREVNA]))
    return batch, Effects(card, target, guess, kept, choice, struck, discarding, shown, out)


def _bury(batch: Batch, actions: Indexes, choice: Flags, kept: Smalls) -> tuple[Batch, Smalls]:
    keep, first, second = chosen(batch, actions, np.arange(batch.size))
    free = np.arange(len(batch.under))[:, None] - count(batch.under >= 0)
    under = either(choice & (free == 0), first, either(choice & (free == 1), second, batch.under))
    left = batch.left + choice * (1 + (second >= 0).view(np.int8))
    batch = batch._replace(third=either(choice, NONE, batch.third), under=under, left=left)
    return batch, either(choice, keep, kept)


def next_order(batch: Batch, effects: Effects) -> tuple[Smalls, Flags]:
    """For each slot once the turn has passed: the slot that it comes from, and whether anyone is in it."""
    slots, before = batch.layout.slots, count(batch.standing)
    passing = ((effects.card >= 0) | effects.choice) & ~batch.choosing
    present = slots < before - count(effects.out)
    # The slots after the mover move up, closing over one that went out, and the mover goes last.
    loser = count(slots * effects.out.view(np.int8))
    order = slots + passing.view(np.int8) + ((slots + 1 >= loser) & (loser > 0)).view(np.int8)
    return order * (order < before).view(np.int8), present


def flat_order(order: Smalls) -> Indexes:
    """`order` as indexes into an array of (slot, round) that has been flattened."""
    flat: Indexes = order * np.intp(order.shape[-1]) + np.arange(order.shape[-1])
    return flat


def reordered(values: Array, flat: Indexes) -> Array:
    """Values whose last two axes are slot and round, in the order of `flat_order`."""
    return values.reshape(*values.shape[:-2], -1).take(flat, axis=-1)


def pass_turn(batch: Batch, effects: Effects, flat: Indexes, present: Flags) -> Batch:
    def flags(values: Flags) -> Flags:
        return reordered(values, flat) & present if values.any() else values

    redraws = (effects.shown >= 0) & ~effects.out.any(0)
    spent = (batch.left - redraws.view(np.int8) <= 1) & (batch.drawn < 0) & ~batch.choosing
    return batch._replace(
        seats=either(~present, NONE, reordered(batch.seats, flat)),
        hands=either(~present, NONE, reordered(batch.hands, flat)),
        totals=reordered(batch.totals, flat) * present.view(np.int8),
        protected=flags(batch.protected),
        spied=flags(batch.spied),
        spared=flags(batch.spared),
        ended=batch.ended | ~present[1] | spent & ((effects.card >= 0) | effects.choice),
    )


def step(batch: Batch, actions: Indexes) -> Batch:
    """Make a legal action, or `NONE`, in each round and pass the turn. The draws that follow are owed."""
    batch, effects = resolve(batch, actions)
    order, present = next_order(batch, effects)
    return pass_turn(batch, effects, flat_order(order), present)
