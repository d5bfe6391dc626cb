"""Rounds played by the network, and the targets drawn from them.

At each decision the critic scores the position after several of the moves, not just the one made, in the
same deal. The policy learns those scores over the temperature as its logits: a regularised best response,
without the noise of who went on to win. The critic learns the policy's mean of them, by TD(λ).
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from winter_palace.ai.imperial.network.blueprint import Blueprint, Layers, forward
from winter_palace.ai.imperial.network.features import POLICY_INPUTS, critic_inputs, policy_inputs
from winter_palace.ai.imperial.network.styles import style_logits, styled
from winter_palace.ai.imperial.network.traits import Options, options_of
from winter_palace.ai.imperial.network.worlds import Worlds, advance, begin, move_class
from winter_palace.ai.imperial.rollouts import drawn, is_over, played_out, turn_finished
from winter_palace.engine.arrays import NONE, Flags, Floats, Indexes, Smalls, select
from winter_palace.engine.batch import deal
from winter_palace.engine.layout import Layout
from winter_palace.engine.moves import legal
from winter_palace.engine.payoffs import worths
from winter_palace.engine.playing import play_out
from winter_palace.training.config import TrainingConfig
from winter_palace.training.population import LEARNER, Lineup


class CriticExamples(NamedTuple):
    inputs: Floats
    standing: Flags
    targets: Floats
    """(row of a result, slot)"""


class PolicyExamples(NamedTuple):
    inputs: Floats
    pulls: Floats
    """The direction in which each of the policy's outputs should move."""


class Experience(NamedTuple):
    critic: list[CriticExamples]
    policy: list[PolicyExamples]
    tallies: Floats
    """For each likelihood table: the probability given to each class of move, and how often it was open."""


class _Step(NamedTuple):
    rounds: Indexes
    mean: Floats
    """The result that the mover could expect."""
    reached: Floats
    """That of the move made."""
    trace: Floats
    starting: Indexes
    """The rounds at the start of a turn, which the critic's `inputs` describe."""
    seats: Smalls
    inputs: Floats


def _choose(
    blueprint: Blueprint, rivals: Layers, worlds: Worlds, lineup: Lineup, players: Indexes
) -> tuple[Floats, Options, Floats]:
    """The policy's inputs, the options and their logits. All but learners bend the policy `rivals`."""
    inputs, belief = policy_inputs(worlds)
    options, learning = options_of(worlds, belief, legal(worlds.batch, sensible=True)), players == LEARNER
    outputs = np.empty((len(blueprint.policy[-1][1]), len(players)), np.float32)
    outputs[:, learning] = forward(blueprint.policy, inputs.compress(learning, axis=1))
    others = inputs.compress(~learning, axis=1)
    POLICY_INPUTS.named(worlds.batch.layout, others).types[:] = 0
    outputs[:, ~learning] = forward(rivals, others)
    logits = options.log_softmax(options.scores(outputs))
    if not learning.all():
        bent = style_logits(styled(worlds.batch, options, logits), lineup.styles, players.clip(0))
        logits = np.where(learning[options.rounds], logits, bent)
    return inputs, options, logits


def _dealt(layout: Layout, lineup: Lineup, rng: np.random.Generator, courtesy: float) -> Worlds:
    size = lineup.players.shape[1]
    spared = np.where(rng.random(size) < courtesy, rng.integers(layout.seats, size=size), NONE)
    return begin(deal(layout, size, rng, spared.astype(np.int8)), lineup.believed)


def gather(
    blueprint: Blueprint,
    rivals: Layers,
    layout: Layout,
    lineup: Lineup,
    config: TrainingConfig,
    step: int,
    rng: np.random.Generator,
) -> Experience:
    """Play the rounds of one step of training."""
    temperature, steps = config.temperature(step), list[_Step]()
    found = Experience([], [], np.zeros((2, 2, *blueprint.likelihoods.shape[:0:-1])))

    def turn(worlds: Worlds, rounds: Indexes) -> Worlds:
        starting = np.flatnonzero(~worlds.batch.choosing)
        start = worlds if len(starting) == len(rounds) else select(worlds, starting)
        worlds = drawn(worlds, rng.random((1, len(rounds)), np.float32))
        mover, uniform = worlds.batch.seats[0], rng.random((3, len(rounds)), np.float32)
        players = lineup.players[mover, rounds]
        inputs, options, logits = _choose(blueprint, rivals, worlds, lineup, players)
        learning, chances = players == LEARNER, np.exp(logits)
        exploring = learning & (rng.random(len(rounds)) < config.exploration)
        made = options.sampled(logits * ~exploring[options.rounds], rng.random(len(rounds)))

        # The move made is always scored, but only a fair sample of the moves goes into the mean.
        odds = np.minimum(1, config.breadth * chances + config.least_scored)
        weights = learning[options.rounds] * (rng.random(len(odds)) < odds) * (chances / odds + 1e-9)
        weights[made] += 1e-12
        scored = np.flatnonzero(weights)
        owners = options.rounds[scored]
        after = advance(select(worlds, owners), options.actions[scored], blueprint.likelihoods)
        after = drawn(after, uniform[:2, owners], turn=False)
        results = blueprint.results(turn_finished(blueprint, after, uniform[:, owners]))
        starts, made = owners.searchsorted(np.arange(len(rounds))), scored.searchsorted(made)
        mean = np.add.reduceat(results * weights[scored], starts, -1) / options.sums(weights)

        scores = worths(results)[mover[owners], np.arange(len(scored))] - temperature * logits[scored]
        _teach_policy(found, blueprint, inputs, options, scored, starts, scores)
        _tally(found.tallies[0], worlds, options, chances, learning & ~worlds.types.any((0, 1)))
        _tally(found.tallies[1], worlds, options, chances, players >= lineup.naive_from)
        described = critic_inputs(start) if len(starting) else inputs[:0, :0]
        trace = config.trace * ~exploring
        reached, seats = results[..., made], start.batch.seats
        steps.append(_Step(rounds, mean, reached, trace, starting, seats, described))
        return select(after, made)

    deque(play_out(_dealt(layout, lineup, rng, config.courtesy * (not layout.rules.goals)), turn, is_over), 0)
    return found._replace(critic=_traced(steps))


def _teach_policy(
    found: Experience,
    blueprint: Blueprint,
    inputs: Floats,
    options: Options,
    scored: Indexes,
    starts: Indexes,
    scores: Floats,
) -> None:
    owners, outputs = options.rounds[scored], len(blueprint.policy[-1][1])
    counts = np.diff(starts, append=len(scored))
    errors = scores - (np.add.reduceat(scores, starts) / counts)[owners]
    cells = options.outputs[:, scored] * len(starts) + owners
    pulls = np.bincount(cells.ravel(), (options.terms[:, scored] * errors).ravel(), outputs * len(starts))
    taught = PolicyExamples(inputs, pulls.astype(np.float32).reshape(outputs, -1))
    found.policy.append(select(taught, np.flatnonzero(counts > 1)))


def _tally(tallies: Floats, worlds: Worlds, options: Options, chances: Floats, counted: Flags) -> None:
    these, cells = np.flatnonzero(counted[options.rounds]), tallies[0].size
    rounds = options.rounds[these]
    classes = move_class(worlds, options.actions[these], rounds) * tallies.shape[-1] + options.kept[these]
    distinct = np.sort(rounds * cells + classes)
    distinct = distinct[np.diff(distinct, prepend=-1) > 0] % cells
    tallies[0] += np.bincount(classes, chances[these], cells).reshape(tallies[0].shape)
    tallies[1] += np.bincount(distinct, minlength=cells).reshape(tallies[1].shape)


def _traced(steps: list[_Step]) -> list[CriticExamples]:
    """Pass each position's error back to the one before it, from the end of the round."""
    examples = []
    later = np.full_like(steps[0].mean, np.nan)
    for step in reversed(steps):
        targets = step.mean + step.trace * np.nan_to_num(later[..., step.rounds] - step.reached)
        later[..., step.rounds] = targets
        if len(step.starting):
            by_slot = targets[:, step.seats, step.starting] * (step.seats >= 0)
            examples.append(CriticExamples(step.inputs, step.seats >= 0, by_slot.astype(np.float32)))
    return examples


def contest(
    blueprint: Blueprint, rivals: Layers, layout: Layout, lineup: Lineup, rng: np.random.Generator
) -> Floats:
    """(row of a result, seat, round): how the rounds end when nobody searches or explores."""

    def act(worlds: Worlds, rounds: Indexes) -> Indexes:
        movers = lineup.players[worlds.batch.seats[0], rounds]
        _, options, logits = _choose(blueprint, rivals, worlds, lineup, movers)
        return options.actions[options.sampled(logits, rng.random(len(rounds)))]

    return played_out(_dealt(layout, lineup, rng, 0), act, blueprint.likelihoods, rng)
