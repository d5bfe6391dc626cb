"""Playing worlds on, one sampled line each."""

from collections.abc import Callable

import numpy as np

from winter_palace.ai.imperial.network.blueprint import Blueprint
from winter_palace.ai.imperial.network.worlds import Worlds, advance, receive
from winter_palace.engine.arrays import NONE, Flags, Floats, Indexes, either, join, select
from winter_palace.engine.batch import owes, random_cards, redrawing
from winter_palace.engine.payoffs import final_results
from winter_palace.engine.playing import play_out


def without_types(worlds: Worlds) -> Worlds:
    """Everyone taken for the blueprint. Styles bend the policy as it plays at such a table."""
    return worlds._replace(types=np.zeros_like(worlds.types))


def drawn(worlds: Worlds, uniform: Floats, turn: bool = True) -> Worlds:
    """After the draws that are owed, a row of `uniform` for each. Unless `turn`, the next turn's is left."""
    for numbers in uniform:
        batch = worlds.batch
        owed = owes(batch) if turn else owes(batch) & (batch.choosing | redrawing(batch).any(0))
        if not owed.any():
            break
        worlds = receive(worlds, either(~owed, NONE, random_cards(batch, numbers)))
    return worlds


def turn_finished(blueprint: Blueprint, worlds: Worlds, uniform: Floats) -> Worlds:
    """Worlds just after a move, at the end of that turn. `uniform` has three rows."""
    worlds = drawn(worlds, uniform[:2], turn=False)
    choosing = worlds.batch.choosing
    if not choosing.any():
        return worlds
    these, rest = np.flatnonzero(choosing), np.flatnonzero(~choosing)
    choosers = select(worlds, these)
    actions = blueprint.act(choosers, uniform[2, these])
    both = join([advance(choosers, actions, blueprint.likelihoods), select(worlds, rest)])
    return select(both, np.concatenate([these, rest]).argsort())


def played_out(
    worlds: Worlds, act: Callable[[Worlds, Indexes], Indexes], likelihoods: Floats, rng: np.random.Generator
) -> Floats:
    """(row of a result, seat, round): how rounds that have just been dealt come to an end.

    `act` is given the rounds that are still going, with their numbers, and returns an action for each.
    """

    def turn(worlds: Worlds, rounds: Indexes) -> Worlds:
        worlds = drawn(worlds, rng.random((1, len(rounds))))
        worlds = advance(worlds, act(worlds, rounds), likelihoods)
        return drawn(worlds, rng.random((2, len(rounds))), turn=False)

    results = final_results(worlds.batch)
    for rounds, ended in play_out(worlds, turn, is_over):
        results[..., rounds] = final_results(ended.batch)
    return results


def is_over(worlds: Worlds) -> Flags:
    return worlds.batch.ended
