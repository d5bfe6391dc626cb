"""What the blueprint does in self-play, and what its critic says of the card that it did not play."""

from typing import NamedTuple

import numpy as np

from winter_palace.ai.imperial.network.blueprint import Blueprint
from winter_palace.ai.imperial.network.features import TYPES
from winter_palace.ai.imperial.network.worlds import Worlds, advance, begin
from winter_palace.ai.imperial.rollouts import played_out, turn_finished
from winter_palace.coach.guide import Estimate
from winter_palace.engine.arrays import Array, Flags, Floats, Indexes, Smalls, join, select
from winter_palace.engine.batch import Batch, deal, draw, random_cards
from winter_palace.engine.layout import Layout
from winter_palace.engine.moves import chosen, legal, sorted_hand
from winter_palace.engine.payoffs import worths
from winter_palace.rules import Kind

AT_ONCE = 1000
FEWEST = 100
"""With fewer cases than this, no figure is given."""
COMPARED = (Kind.BARON, Kind.TSARITSA, Kind.SPY)


class Decisions(NamedTuple):
    """The last axis is the decision. Cards are places in `rules.values`."""

    early: Flags
    """More than half of the deck is left."""
    hand: Smalls
    """From `sorted_hand`."""
    choosing: Flags
    kept: Smalls
    guess: Smalls
    spied: Flags
    gain: Floats
    """Of playing the higher card over playing the lower, where one is of the `COMPARED` kinds."""
    rivals: Smalls
    """The hands of those who are open to a Guard, and whose cards the mover has never seen."""
    untouched: Flags
    """(card): the mover has seen no copy of it."""


class Rounds(NamedTuple):
    """By place in the turn order, and by round."""

    dealt: Smalls
    worths: Floats
    spy: Floats


def mean_of(samples: Array) -> Estimate:
    margin = 1.96 * samples.std() / len(samples) ** 0.5
    return Estimate(round(float(samples.mean()), 4), round(float(margin), 4))


def estimate(samples: Array) -> Estimate | None:
    samples = samples[~np.isnan(samples)]
    return mean_of(samples) if len(samples) >= FEWEST else None


def among_equals(batch: Batch) -> Worlds:
    return begin(batch, np.zeros((TYPES, batch.layout.seats)))


def playing(blueprint: Blueprint, worlds: Worlds, cards: Smalls, uniform: Floats) -> tuple[Floats, Indexes]:
    """The mover's worth once it has played these cards as the policy would, and the actions.

    The worth is NaN where that card may not be played, or is suicide. `uniform` has four rows.
    """
    layout, size = worlds.batch.layout, worlds.batch.size
    offered = legal(worlds.batch, sensible=True) & (layout.parts[0, :-1, None] == cards)
    values, actions, able = np.full(size, np.nan), np.full(size, -1), np.flatnonzero(offered.any(0))
    if len(able):
        worlds = select(worlds, able)
        actions[able] = blueprint.act(worlds, uniform[3, able], offered[:, able])
        after = advance(worlds, actions[able], blueprint.likelihoods)
        results = blueprint.results(turn_finished(blueprint, after, uniform[:3, able]))
        values[able] = worths(results)[worlds.batch.seats[0], np.arange(len(able))]
    return values, actions


def first_moves(layout: Layout, each: int, rng: np.random.Generator) -> dict[tuple[int, int], Batch]:
    """So many first turns for each pair of cards, lower first."""
    batch = deal(layout, each * len(layout.rules.deck) ** 2, rng)
    batch = draw(batch, random_cards(batch, rng.random(batch.size, np.float32)))
    _, low, high = sorted_hand(batch)
    pairs = np.unique([low, high], axis=1).T.tolist()
    return {(a, b): select(batch, np.flatnonzero((low == a) & (high == b))[:each]) for a, b in pairs}


def self_play(
    blueprint: Blueprint, layout: Layout, rounds: int, rng: np.random.Generator
) -> tuple[Decisions, Rounds]:
    decisions: list[Decisions] = []
    played = [_batch(blueprint, layout, decisions, rng) for _ in range(0, rounds, AT_ONCE)]
    return join(decisions), join(played)


def _batch(blueprint: Blueprint, layout: Layout, found: list[Decisions], rng: np.random.Generator) -> Rounds:
    start = deal(layout, AT_ONCE, rng)

    def act(worlds: Worlds, rounds: Indexes) -> Indexes:
        actions = blueprint.act(worlds, rng.random(len(rounds)))
        found.append(_described(blueprint, worlds, actions, int(start.left[0]), rng))
        return actions

    results = played_out(among_equals(start), act, blueprint.likelihoods, rng)
    in_order = start.seats, np.arange(AT_ONCE)
    return Rounds(start.hands, worths(results)[in_order], results[-1][in_order])


def _described(
    blueprint: Blueprint, worlds: Worlds, actions: Indexes, dealt: int, rng: np.random.Generator
) -> Decisions:
    batch, layout = worlds.batch, worlds.batch.layout
    hand, (card, _, guess) = sorted_hand(batch), layout.parts_of(actions)
    wanted = np.isin(hand[1:], [layout.card[kind] for kind in COMPARED]).any(0)
    these, gain = np.flatnonzero(wanted & (hand[1] != hand[2]) & ~batch.choosing), np.full(batch.size, np.nan)
    some, uniform = select(worlds, these), rng.random((4, len(these)))
    low, high = (playing(blueprint, some, cards[these], uniform)[0] for cards in hand[1:])
    gain[these] = high - low
    kept = np.where(batch.choosing, chosen(batch, actions, np.arange(batch.size))[0], hand[1:].sum(0) - card)
    strangers = ~batch.protected & (
        worlds.seen.looks[batch.seats, batch.seats[0], np.arange(batch.size)] == 0
    )
    held = (hand[:, None] == layout.cards).any(0)
    return Decisions(
        2 * batch.left > dealt, hand, batch.choosing, kept, guess, batch.spied[0], gain,
        rivals=np.where(strangers, batch.hands, -1)[1:],
        untouched=(worlds.unseen == layout.copies[:, None]) & ~held,
    )  # fmt: skip
