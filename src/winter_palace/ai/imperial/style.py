"""A player's style: how its choices depart from the policy's, fitted to rounds that it played."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from winter_palace.ai.imperial.weights import Weights
from winter_palace.kernel.compiling import Doubles, Floats, Ints
from winter_palace.kernel.hindsight import Judge, describe_choices, replay_of
from winter_palace.kernel.network import STYLE_SIZE, TRUST, new_desk
from winter_palace.kernel.state import MOST_LEGAL
from winter_palace.rules import Round, Seat

_BATCH = 500  # decisions
_STEPS = 25
# The precision of a normal prior around no departure, which is all that is left when the moves are few.
_PRIOR = np.full(STYLE_SIZE, 1.0)
_PRIOR[TRUST] = 10.0


class _Batch(NamedTuple):
    terms: Floats
    """A row for each move that was open, decision after decision."""
    starts: Ints
    counts: Ints
    made: Ints


def fit_style(rounds: Iterable[tuple[Round, Collection[Seat]]], weights: Weights) -> Floats:
    """The likeliest style of the given seats: a conditional logit, by Newton's method."""
    batches, style = _batches(rounds, weights), np.zeros(STYLE_SIZE)
    if batches:
        style[TRUST] = -1  # start from uniform play, where the curvature is tame
    cost = _cost(batches, style)
    for _ in range(_STEPS):
        change = _newton_step(batches, style)
        while (lower := _cost(batches, style + change)) > cost + 1e-6:
            change /= 2
        style, gain, cost = style + change, cost - lower, lower
        if gain < 0.05:
            break
    return style.astype(np.float32)


def _batches(rounds: Iterable[tuple[Round, Collection[Seat]]], weights: Weights) -> list[_Batch]:
    judge, desk = Judge(*weights), new_desk()
    batches: list[_Batch] = []
    pending: list[tuple[Floats, int]] = []

    def close_batch() -> None:
        counts = np.array([len(terms) for terms, _ in pending])
        starts = counts.cumsum() - counts
        made = starts + [choice for _, choice in pending]
        batches.append(_Batch(np.concatenate([terms for terms, _ in pending]), starts, counts, made))
        pending.clear()

    for table, seats in rounds:
        turns = len(table.moves)
        terms = np.zeros((turns, MOST_LEGAL, STYLE_SIZE), np.float32)
        counts, made = np.zeros((2, turns), np.int64)
        describe_choices(replay_of(table), sum(1 << s for s in set(seats)), judge, desk, terms, counts, made)
        pending += [(terms[turn, : counts[turn]].copy(), made[turn]) for turn in np.flatnonzero(counts)]
        if len(pending) >= _BATCH:
            close_batch()
    if pending:
        close_batch()
    return batches


def _log_chances(batch: _Batch, style: Doubles) -> Doubles:
    logits = (batch.terms @ style.astype(np.float32) + batch.terms[:, TRUST]).astype(float)
    chances: Doubles = logits - np.logaddexp.reduceat(logits, batch.starts).repeat(batch.counts)
    return chances


def _cost(batches: list[_Batch], style: Doubles) -> float:
    return float(
        _PRIOR @ style**2 / 2 - sum(_log_chances(batch, style)[batch.made].sum() for batch in batches)
    )


def _newton_step(batches: list[_Batch], style: Doubles) -> Doubles:
    slope, curvature = -_PRIOR * style, np.diag(_PRIOR)
    for batch in batches:
        weighted = batch.terms * np.exp(_log_chances(batch, style), dtype=np.float32)[:, None]
        means = np.add.reduceat(weighted, batch.starts)
        slope += batch.terms[batch.made].sum(axis=0) - means.sum(axis=0)
        curvature += batch.terms.T @ weighted - means.T @ means
    change: Doubles = np.linalg.solve(curvature, slope).astype(float)
    return change
