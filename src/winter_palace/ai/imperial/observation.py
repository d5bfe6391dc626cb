"""The decisions in finished rounds, as the blueprint would have seen them."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator

import numpy as np

from winter_palace.ai.imperial.network.blueprint import Blueprint, Weights
from winter_palace.ai.imperial.network.replay import replay, scripts_of
from winter_palace.ai.imperial.network.styles import Choices, styled
from winter_palace.ai.imperial.network.worlds import Worlds, advance, begin
from winter_palace.ai.imperial.opponent_types import STRANGER
from winter_palace.ai.imperial.rollouts import drawn, is_over, without_types
from winter_palace.engine.arrays import Floats, Indexes, join, select
from winter_palace.engine.batch import deal
from winter_palace.engine.layout import Layout
from winter_palace.engine.moves import legal
from winter_palace.engine.playing import play_out
from winter_palace.rules import Round, RuleSet, Seat


def observed(
    rounds: Iterable[tuple[Round, Collection[Seat]]],
    weights_for: Callable[[RuleSet], Weights],
    types: Floats = STRANGER,
    at_once: int = 100,
) -> Iterator[Choices]:
    """The moves of the given seats of each round. A forced move or a suicide says nothing of style.

    `types` is what everyone is taken for, which colours their beliefs. A batch has `at_once` rounds at most.
    """
    by_table = defaultdict(list)
    for round_, seats in rounds:
        if round_.moves:
            by_table[round_.rules, round_.seats].append((round_, seats))
    for (rules, size), alike in by_table.items():
        for start in range(0, len(alike), at_once):
            played, watched = zip(*alike[start : start + at_once], strict=True)
            scripts = scripts_of(played)
            blueprint = weights_for(rules).at(scripts.layout)
            wanted = np.array([[seat in seats for seats in watched] for seat in range(size)])
            moments, actions = [], []
            for step, ids, worlds, _ in replay(
                scripts, np.outer(types[1:], np.ones(size)), blueprint.likelihoods
            ):
                made, offered = scripts.actions[step, ids], legal(worlds.batch, sensible=True)
                telling = offered[made, np.arange(len(ids))] & (offered.sum(0) > 1)
                these = np.flatnonzero(wanted[worlds.batch.seats[0], ids] & telling)
                moments.append(select(worlds, these))
                actions.append(made[these])
            if any(map(len, actions)):
                yield _choices(blueprint, join(moments), np.concatenate(actions))


def self_played(blueprint: Blueprint, layout: Layout, rounds: int) -> Choices:
    """The blueprint's own moves, in rounds that are always the same."""
    rng, moments, actions = np.random.default_rng(0), [], []
    worlds = begin(deal(layout, rounds, rng), np.outer(STRANGER[1:], np.ones(layout.seats)))

    def turn(worlds: Worlds, rounds: Indexes) -> Worlds:
        moments.append(worlds := drawn(worlds, rng.random((2, len(rounds)))))
        actions.append(blueprint.act(worlds, rng.random(len(rounds))))
        return advance(worlds, actions[-1], blueprint.likelihoods)

    deque(play_out(worlds, turn, is_over), 0)
    return _choices(blueprint, join(moments), np.concatenate(actions))


def _choices(blueprint: Blueprint, worlds: Worlds, actions: Indexes) -> Choices:
    options = styled(worlds.batch, *blueprint.choose(without_types(worlds)))
    return Choices(options, np.flatnonzero(options.actions == actions[options.rounds]), worlds.batch.layout)
