"""The posterior over the hidden hands and the next card, given a model of how the opponents choose."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import mul, sub
from typing import Final, NamedTuple

import numpy as np

from winter_palace.inference.clues import Clues, Exchanged, ImpossibleViewError, Played, Slot
from winter_palace.inference.deck import Weights, less, normalized
from winter_palace.inference.evidence import Evidence, Keeping, Likelihood
from winter_palace.inference.particles import listed
from winter_palace.rules import Seat, View

MOST_HISTORIES: Final = 2000
"""Once an opponent's Chancellor has chosen, the posterior is exact up to this many histories."""
_UNSAMPLED: Final = 0.02
"""The share of the factored posterior in a sampled one, so that missing the sample rules no card out."""


class Posterior(NamedTuple):
    hands: list[list[float] | None]
    """Each seat's card, the older one if it has drawn. `None` for the viewer, and for a seat with no card."""
    deck: list[float]
    """The next card drawn."""
    joint: Weights
    """An axis for each hand that is not `None`."""


def posterior(view: View, likelihood: Likelihood, keeping: Keeping) -> Posterior:
    """Exact, as one table, until an opponent's Chancellor chooses. From then on it weighs whole histories.

    Where a likelihood has several types of player, each seat is one of them throughout, all equally likely.
    """
    clues = Clues.of(view)
    exchanges = [clue for clue in clues.clues if isinstance(clue, Exchanged)]
    if not exchanges:
        return factored_posterior(view, likelihood, keeping)
    plays = [clue for clue in clues.clues if isinstance(clue, Played)]
    typed = {play.turn.start: np.atleast_2d(likelihood(play.turn)) for play in plays}
    mean = {start: chances.mean(axis=0) for start, chances in typed.items()}
    # A fixed seed makes the posterior a function of the view.
    found = listed(Evidence(clues, lambda turn: mean[turn.start]), MOST_HISTORIES, np.random.default_rng(0))
    cards, weights = found.cards.T.astype(np.intp, order="C"), found.weights
    for seat in {play.turn.seat for play in plays}:
        own = [(play.turn.start, cards[play.kept]) for play in plays if play.turn.seat == seat]
        ratios = [(typed[at] / np.maximum(mean[at], 1e-300)).take(kept, axis=1) for at, kept in own]
        weights = weights * reduce(mul, ratios).mean(axis=0)
    for exchange in exchanges:
        placed = cards[list(exchange.placed)]
        # A history stands for every order of the cards that differs only in equal ones.
        orders = np.prod(
            [(placed[: end + 1] == placed[end]).sum(axis=0) for end in range(len(placed))], axis=0
        )
        weights = weights * keeping(exchange.turn)[tuple(placed)] * orders

    weights, size, hands = weights / weights.sum(), len(clues.face_down), _opponents(clues)
    entries = np.ravel_multi_index(tuple(cards[list(hands.values())]), (size,) * len(hands)) if hands else [0]
    joint = np.bincount(entries, weights if hands else None, size ** len(hands)).reshape((size,) * len(hands))
    top = clues.next_draw
    deck = normalized(cards[-size:] @ weights if top is None else np.bincount(cards[top], weights, size))
    if not found.complete:
        rough = factored_posterior(view, lambda turn: mean[turn.start], keeping)
        joint, deck = joint + _UNSAMPLED * (rough.joint - joint), deck + _UNSAMPLED * (rough.deck - deck)
    return Posterior(_by_seat(view, hands, _marginals(joint)), deck.tolist(), joint)


def factored_posterior(view: View, likelihood: Likelihood, keeping: Keeping) -> Posterior:
    """The same until an opponent's Chancellor chooses. Then it is quicker, but takes his cards separately."""
    clues = Clues.of(view)
    evidence, hands = Evidence(clues, likelihood, keeping), _opponents(clues)
    slots = list(hands.values())
    joint = joint_table(evidence, slots)
    marginals, pool = _marginals(joint), _pool(clues, slots)
    for chances in marginals:
        pool = list(map(sub, pool, chances))
    # Rounding must not leave a trace of a card that is known to be in a hand.
    deck = np.array([copies if copies > 1e-13 else 0.0 for copies in pool])
    if clues.buried:
        under = {slot: evidence.of(slot).reshape(-1, len(deck)).sum(axis=0) for slot in clues.under}
        unknown = {slot: normalized(under[slot] * deck) for slot in under if clues.known[slot] is None}
        top = clues.next_draw
        deck = less(deck, unknown.values()) if top is None else unknown.get(top, under[top])
    return Posterior(_by_seat(view, hands, marginals), normalized(deck).tolist(), joint)


def joint_table(evidence: Evidence, slots: Sequence[Slot]) -> Weights:
    """The chance of each combination of cards, with an axis for each of `slots`.

    It is exact if no other unknown slot has evidence. One that has is taken to leave the pool as it is.
    """
    clues, size = evidence.clues, len(evidence.clues.face_down)
    if not slots:
        return np.ones(())
    pool, factors = np.array(_pool(clues, slots), dtype=float), [evidence.of(slot) for slot in slots]
    if evidence.cases:
        others = [
            weights @ pool if (card := clues.known[slot]) is None else weights[..., card]
            for slot, weights in evidence.ends.items()
            if slot not in slots
        ]
        rows, *factors = _by_case(evidence.cases, factors, others)
        for factor in factors[:-1]:
            rows = (rows[:, :, None] * factor[:, None]).reshape(len(rows), -1)
        joint = (rows.T @ factors[-1]).ravel()
    else:
        joint = reduce(np.multiply.outer, factors).ravel()
    ways = pool
    for dealt in range(1, len(slots)):
        ways = (ways[:, None] * (pool - _taken(size, dealt))).ravel()
    joint = joint * ways
    if not (total := joint.sum()) > 0:
        raise ImpossibleViewError("no deal fits these events")
    joint *= 1 / total
    return joint.reshape((size,) * len(slots))


def marginal_pair(joint: Weights, one: int, other: int) -> Weights:
    """The table of two axes of `joint`, in that order, summed over the rest."""
    pair: Weights = np.einsum(joint, range(joint.ndim), (one, other))
    return pair


def _by_case(cases: tuple[int, ...], hands: list[Weights], others: list[Weights]) -> list[Weights]:
    """Each case's weight, then each hand as `[case, card]`. A split that one hand feels is summed out."""
    factors = [reduce(mul, others, np.ones(()))[..., None], *hands]
    factors = [factor.reshape((1,) * (len(cases) + 1 - factor.ndim) + factor.shape) for factor in factors]
    for axis in range(len(cases)):
        feeling = [index for index, factor in enumerate(factors) if factor.shape[axis] > 1]
        if feeling[:1] == [0] and len(feeling) == 2:
            factors[feeling[1]], factors[0] = (
                factors[feeling[1]] * factors[0],
                np.ones((1,) * factors[0].ndim),
            )
            feeling = feeling[1:]
        if len(feeling) == 1:
            factors[feeling[0]] = factors[feeling[0]].sum(axis=axis, keepdims=True)
    shape = np.broadcast_shapes(*(factor.shape[:-1] for factor in factors))
    return [np.broadcast_to(f, (*shape, f.shape[-1])).reshape(-1, f.shape[-1]) for f in factors]


def _opponents(clues: Clues) -> dict[Seat, Slot]:
    return {seat: hand[0] for seat, hand in enumerate(clues.hands) if hand and seat != clues.view.seat}


def _pool(clues: Clues, slots: Sequence[Slot]) -> list[float]:
    """How many of each card may be among `slots`."""
    pool: list[float] = list(clues.hidden()[1])
    for slot in slots:
        if (card := clues.known[slot]) is not None:
            pool[card] += 1
    return pool


def _marginals(joint: Weights) -> list[list[float]]:
    found = []
    for size in joint.shape:
        rows = joint.reshape(size, -1)
        found.append(rows.dot(_ones(rows.shape[1])).tolist())
        joint = _ones(size).dot(rows)
    return found


def _by_seat(view: View, hands: dict[Seat, Slot], marginals: list[list[float]]) -> list[list[float] | None]:
    chances = dict(zip(hands, marginals, strict=True))
    return [chances.get(seat) for seat in range(view.seats)]


@cache
def _ones(size: int) -> Weights:
    return np.ones(size)


@cache
def _taken(size: int, hands: int) -> Weights:
    """`[combination of so many hands, card]`: the copies that they hold."""
    held = np.indices((size,) * hands).reshape(hands, -1, 1)
    copies: Weights = (held == np.arange(size)).sum(axis=0, dtype=float)
    return copies
