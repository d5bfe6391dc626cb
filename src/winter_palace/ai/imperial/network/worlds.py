"""Rounds with every card filled in, and with what each seat has made of them so far.

Every card drawn ends on the pile or in a hand, so the chance of a set of hands is a counting term times a
weight for each hand. A world carries those weights as each seat sees them, and as an onlooker does. They are
only the networks' inputs, so the link that a Baron's tie makes between two hands is approximated.
"""

from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial.network.blocks import KINDS, Axis, used
from winter_palace.engine.arrays import NONE, Floats, Indexes, Smalls, count, either
from winter_palace.engine.batch import Batch, draw, from_under, redrawing
from winter_palace.engine.layout import Layout, layout_of
from winter_palace.engine.moves import Effects, flat_order, next_order, pass_turn, reordered, resolve
from winter_palace.engine.sightings import Sightings, after_draw, after_move, no_sightings
from winter_palace.rules import Kind, Turn

DECK_SIZES: Final = 12
"""Larger decks are taken for this size."""
WASTED, AIMED_AT_ANOTHER, RARE_GUESS, COMMON_GUESS, OWN_HAND = range(5)
"""The manners of a move. The last is a Knyaz on oneself, or a Chancellor's choice."""
LIKELIHOODS_SHAPE: Final = (DECK_SIZES, 2, 5, len(KINDS), len(KINDS))
"""A likelihood table gives the chance of a class of move by the cards in the deck, whether only two seats are
in, the manner, the card played or guessed, and the card kept. There are two: the blueprint's, and that of the
`NAIVE` types."""
NAIVE: Final = slice(1, None)
"""The rows of `Worlds.types` for players who seldom bluff, and who take others to play as they do."""


class Worlds(NamedTuple):
    batch: Batch
    types: Floats
    """(type, slot): the chance that it is of each type other than the blueprint itself."""
    weights: Floats
    """(card, viewer, slot). The last viewer is the onlooker."""
    seen: Sightings
    unseen: Floats
    """(card): the copies that are not face up."""
    last: Smalls
    """(slot): the last card played from this hand."""
    tipped: Smalls
    """The seat that knows the mover's draw, because it put that card under the deck."""


def begin(batch: Batch, types: Floats) -> Worlds:
    """For rounds that have just been dealt. `types` is by type, seat and round, or by type and seat alone."""
    layout = batch.layout
    by_slot = types[:, batch.seats] if types.ndim == 2 else reordered(types, flat_order(batch.seats))
    return Worlds(
        batch,
        by_slot.astype(np.float32),
        weights=np.ones((len(layout.kinds), layout.seats + 1, *batch.seats.shape), np.float32),
        seen=no_sightings(batch),
        unseen=(batch.deck + count(batch.hands[:, None] == layout.cards)).astype(np.float32),
        last=np.full_like(batch.seats, NONE),
        tipped=batch.drawn,
    )


def table_likelihoods(layout: Layout, stored: Floats) -> Floats:
    """By table, card kept and `move_class`, with zero where the rules forbid the move."""
    cards = used(Axis.CARD, layout)
    table = stored[..., cards][..., cards, :].astype(np.float32)
    for held, played in layout.barred:
        table[..., [WASTED, AIMED_AT_ANOTHER, OWN_HAND], played, held] = 0
    return table.reshape(len(stored), -1, len(cards)).swapaxes(1, 2).copy()


def move_class(worlds: Worlds, actions: Indexes, rounds: Indexes) -> Indexes:
    """Moves of one class say the same about the card kept."""
    batch, layout = worlds.batch, worlds.batch.layout
    card, target, guess = layout.parts_of(actions)
    aimed = (target > 0) & ~batch.protected[target, rounds]
    guessed = aimed & (guess >= 0)
    manner = aimed * AIMED_AT_ANOTHER + guessed * (1 + (worlds.unseen[guess, rounds] > 1))
    manner += ((target == 0) | (card < 0)) * OWN_HAND
    named = either(guessed, guess, either(card < 0, layout.card[Kind.CHANCELLOR], card))
    return _class_number(layout, batch.left[rounds], count(batch.standing)[rounds], manner, named)


def turn_class(turn: Turn) -> Indexes:
    """`move_class`, for a turn of the rules."""
    (card, target, guess), board = turn.move, turn.board
    if target is None or board.protected[target]:
        manner = WASTED
    elif guess is None:
        manner = OWN_HAND if target == turn.seat else AIMED_AT_ANOTHER
    else:
        face_up = sum(pile.count(guess) for pile in (*board.discards, board.aside))
        card, manner = guess, COMMON_GUESS if board.rules.copies[guess] - face_up > 1 else RARE_GUESS
    layout = layout_of(board.rules, board.seats)
    return _class_number(layout, board.deck_size, len(board.standing), manner, board.rules.index[card])


def _class_number(
    layout: Layout, left: Smalls | int, standing: Smalls | int, manner: Indexes | int, named: Smalls | int
) -> Indexes:
    phase = 2 * np.minimum(left, DECK_SIZES - 1, dtype=np.intp) + (standing == 2)
    number: Indexes = (phase * LIKELIHOODS_SHAPE[2] + manner) * len(layout.kinds) + named
    return number


def receive(worlds: Worlds, cards: Smalls) -> Worlds:
    """`batch.draw`. Whoever put a card under the deck knows who draws it."""
    batch = worlds.batch
    if not len(batch.under) or not (risen := (cards >= 0) & from_under(batch)).any():
        return worlds._replace(batch=draw(batch, cards))
    burier = either(~risen, NONE, worlds.seen.buriers[0])
    weights, redrawn = worlds.weights.copy(), redrawing(batch)
    viewers, slots, rounds = np.nonzero((batch.seats == burier)[:, None] & redrawn & risen)
    weights[:, viewers, slots, rounds] = cards[rounds] == batch.layout.cards
    return worlds._replace(
        batch=draw(batch, cards),
        weights=weights,
        seen=after_draw(worlds.seen, batch, cards),
        tipped=either(risen & ~redrawn.any(0), burier, worlds.tipped),
    )


def advance(worlds: Worlds, actions: Indexes, likelihoods: Floats) -> Worlds:
    """`moves.step` in every round, with each seat taking in what it sees. See `table_likelihoods`."""
    layout = worlds.batch.layout
    batch, effects = resolve(worlds.batch, actions)
    worlds = _after_move(worlds, batch, effects, _as_read(worlds, actions, likelihoods))
    guessed = (effects.guess >= 0) & (count(effects.struck) > 0)
    for happened, update in (
        (guessed, _after_guess),
        (effects.look, _after_look),
        (effects.duel, _after_duel),
        (effects.redraw, _after_redraw),
        (effects.swap, _after_swap),
    ):
        (rounds,) = happened.nonzero()
        if len(rounds):
            update(worlds, effects, effects.target[rounds], rounds)
    order = next_order(batch, effects)
    viewers = np.full((layout.seats + 1, batch.size), layout.seats)
    viewers[:-1] = np.maximum(order, 0)  # an empty slot takes the first one's beliefs, which are never read
    flat = flat_order(viewers[:-1])
    pairs = viewers[:, None] * (layout.seats * batch.size) + flat
    return worlds._replace(
        batch=pass_turn(batch, effects, order),
        types=reordered(worlds.types, flat),
        weights=worlds.weights.reshape(len(layout.kinds), -1).take(pairs, axis=1),
        last=reordered(worlds.last, flat),
    )


def _as_read(worlds: Worlds, actions: Indexes, likelihoods: Floats) -> Floats:
    """(card kept, viewer): the chance of the move. It is read naively if the mover or the viewer is naive."""
    size = worlds.batch.size
    expert, naive = likelihoods.take(move_class(worlds, actions, np.arange(size)), axis=2)[:, :, None]
    aware = np.ones((worlds.batch.layout.seats + 1, size), np.float32)
    aware[:-1] -= worlds.types[NAIVE].sum(0)
    likelihood: Floats = naive + (expert - naive) * (aware * aware[0])
    return likelihood


def _after_move(worlds: Worlds, batch: Batch, effects: Effects, likelihood: Floats) -> Worlds:
    """What the card played says of the card kept. The weights and `last` are new arrays, to be changed."""
    before, cards = worlds.batch, batch.layout.cards
    weights, last = worlds.weights.copy(), worlds.last.copy()
    played, old = (effects.card == cards).astype(np.float32), worlds.weights[:, :, 0]
    # The mover kept its older card, or else it held the one played and kept whatever it drew.
    held_played = old * played[:, None]
    weights[:, :, 0] = old - held_played + held_played.sum(0)
    if len(before.under) and np.count_nonzero(effects.choice | (worlds.tipped >= 0)):
        _after_chancellors(worlds, effects, weights[:, :, 0])
    weights[:, :, 0] *= likelihood
    last[0] = either(effects.choice, last[0], effects.card)
    return Worlds(
        batch,
        worlds.types,
        weights,
        after_move(worlds.seen, before, batch, effects),
        unseen=worlds.unseen - played - (effects.shown == cards),
        last=last,
        tipped=np.full_like(worlds.tipped, NONE),
    )


def _after_chancellors(worlds: Worlds, effects: Effects, weights: Floats) -> None:
    batch, old = worlds.batch, worlds.weights[:, :, 0]
    viewers, rounds = np.nonzero((batch.seats == worlds.tipped) & batch.standing & ~effects.choice)
    drawn = batch.drawn[rounds]
    kept_older = drawn == effects.card[rounds]
    weights[:, viewers, rounds] = np.where(kept_older, old[:, viewers, rounds], drawn == batch.layout.cards)
    # The older card is one of a Chancellor's three.
    rounds = np.flatnonzero(effects.choice)
    older, unseen = old[..., rounds], worlds.unseen[:, None, rounds]
    weights[..., rounds] = 2 + older * unseen.sum(0) / np.maximum((older * unseen).sum(0), 1e-30)


def _show(worlds: Worlds, slot: Smalls | int, viewer: Smalls | int, rounds: Indexes) -> None:
    worlds.weights[:, viewer, slot, rounds] = worlds.batch.hands[slot, rounds] == worlds.batch.layout.cards


def _after_guess(worlds: Worlds, effects: Effects, target: Smalls, rounds: Indexes) -> None:
    worlds.weights[effects.guess[rounds], :, target, rounds] = 0


def _after_look(worlds: Worlds, effects: Effects, target: Smalls, rounds: Indexes) -> None:
    _show(worlds, target, 0, rounds)


def _after_duel(worlds: Worlds, effects: Effects, target: Smalls, rounds: Indexes) -> None:
    weights, tied = worlds.weights, effects.shown[rounds] < 0
    decided = rounds[~tied]
    winner = target[~tied] * effects.out[0, decided]
    weights[:, :, winner, decided] *= (worlds.batch.layout.cards > effects.shown[decided])[:, None]
    if tied.any():
        target, rounds = target[tied], rounds[tied]
        pairs = np.maximum(worlds.unseen[:, None, rounds] - 1, 0)
        both = weights[:, :, 0, rounds] * weights[:, :, target, rounds] * pairs
        weights[:, :, 0, rounds] = weights[:, :, target, rounds] = both
        _show(worlds, 0, target, rounds)
        _show(worlds, target, 0, rounds)


def _after_redraw(worlds: Worlds, effects: Effects, target: Smalls, rounds: Indexes) -> None:
    worlds.weights[:, :, target, rounds] = 1
    worlds.last[target, rounds] = NONE


def _after_swap(worlds: Worlds, effects: Effects, target: Smalls, rounds: Indexes) -> None:
    both = np.array([0 * target, target])
    worlds.weights[:, :, both, rounds] = worlds.weights[:, :, both[::-1], rounds]
    worlds.last[both, rounds] = worlds.last[both[::-1], rounds]
    _show(worlds, 0, target, rounds)
    _show(worlds, target, 0, rounds)
