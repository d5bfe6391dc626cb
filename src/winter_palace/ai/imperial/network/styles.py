"""A style: how one player's choices depart from the blueprint's. It is the one model of an opponent.

A style adds to the policy's outputs. It also has terms for each pair of cards and for naming the card kept,
both early and late in the round, and for how far to trust the policy at all. All zeros is no change.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial.network.blocks import Axis, Blocks
from winter_palace.ai.imperial.network.traits import POLICY_OUTPUTS, Options
from winter_palace.engine.arrays import Floats, Indexes
from winter_palace.engine.batch import Batch
from winter_palace.engine.layout import Layout
from winter_palace.rules import Kind

STYLE: Final = Blocks(
    **POLICY_OUTPUTS.axes,
    pairs=(Axis.CARD, Axis.CARD),
    late_pairs=(Axis.CARD, Axis.CARD),
    trust=(1,),
    bluffs=(Axis.CARD,),
    late_bluff=(1,),
)
TRUST: Final = int(STYLE.stored["trust"][0])
LEAST_LOGIT: Final = -12.0
"""The policy's logits are raised to this, below which they say little."""
_PRECISION, _TRUST_PRECISION = 1.0, 10.0  # of the normal prior on a fitted style
_MOST_STEPS: Final = 20


def styled(batch: Batch, options: Options, logits: Floats) -> Options:
    """The options with the terms that a stored style multiplies. The policy's logit is the last."""
    layout, rounds, kept = batch.layout, options.rounds, options.kept
    places, played = STYLE.places(layout), options.actions < len(layout.plays)
    late = (6 - batch.left.take(rounds)) / np.float32(5)
    bluff = layout.parts[2].take(options.actions) == kept
    same = np.zeros_like(rounds)
    # Nobody names a Guard, so his place holds the term that all bluffs share.
    more = (
        (places.pairs[options.card, kept], played),
        (places.late_pairs[options.card, kept], played * late),
        (same + places.bluffs[layout.card[Kind.GUARD]], bluff),
        (places.bluffs[kept], bluff),
        (same + places.late_bluff, bluff * late),
        (same + places.trust, np.maximum(logits, LEAST_LOGIT)),
    )
    return options._replace(
        outputs=STYLE.rows(layout).take(np.vstack([options.outputs, *(output for output, _ in more)])),
        terms=np.vstack([options.terms, *(term for _, term in more)], dtype=np.float32),
    )


def style_logits(options: Options, styles: Floats, which: Indexes | None = None) -> Floats:
    """For `styled` options: under every row of `styles`, or under the row `which` of each round."""
    if which is None:
        weights = styles.take(options.outputs, axis=-1)
    else:
        weights = styles.take(which.take(options.rounds) * np.intp(STYLE.size) + options.outputs)
    return options.log_softmax((weights * options.terms).sum(-2) + options.terms[-1])


class Choices(NamedTuple):
    """Decisions that someone made."""

    options: Options
    """From `styled`."""
    made: Indexes
    layout: Layout

    def log_likelihoods(self, styles: Floats) -> Floats:
        return style_logits(self.options, styles).take(self.made, axis=-1)


def resemblance(positions: Choices, style: Floats, types: Floats) -> Floats:
    """The mixture of `types` that best explains how `style` would play these positions, by EM."""
    own, theirs = (np.exp(style_logits(positions.options, styles)) + 1e-9 for styles in (style, types))
    mixture = np.full(len(types), 1 / len(types))
    for _ in range(50):
        mixture = mixture * (theirs @ (own / (mixture @ theirs))) / own.sum()
    return mixture


def nearest_style(batches: Sequence[Choices], types: Floats) -> Floats:
    """`fit_style`, near whichever of `types` explains the choices best."""
    fits = sum((batch.log_likelihoods(types).sum(-1) for batch in batches), np.zeros(len(types)))
    return fit_style(batches, types[fits.argmax()])


def fit_style(batches: Iterable[Choices], prior: Floats) -> Floats:
    """The likeliest style near `prior`: a conditional logit, by Newton's method."""
    batches, precision = list(batches), np.full(STYLE.size, _PRECISION)
    precision[TRUST] = _TRUST_PRECISION

    def cost(style: Floats) -> float:
        fit = sum(batch.log_likelihoods(style).sum() for batch in batches)
        return float(precision @ (style - prior) ** 2 / 2 - fit)

    style = prior.astype(float)
    least = cost(style)
    for _ in range(_MOST_STEPS):
        slope, curvature = precision * (prior - style), np.diag(precision)
        for batch in batches:
            _add_derivatives(batch, style, slope, curvature)
        change = np.linalg.solve(curvature, slope)
        while (lower := cost(style + change)) > least + 1e-6:
            change /= 2
        style, gain, least = style + change, least - lower, lower
        if gain < 0.5:
            break
    return style.astype(np.float32)


def _add_derivatives(batch: Choices, style: Floats, slope: Floats, curvature: Floats) -> None:
    options, size = batch.options, STYLE.size
    outputs, weighted = options.outputs, options.terms * np.exp(style_logits(options, style))
    cells = (options.rounds * size + outputs).ravel()
    means = np.bincount(cells, weighted.ravel(), len(options.starts) * size).reshape(-1, size)
    slope += np.bincount(outputs[:, batch.made].ravel(), options.terms[:, batch.made].ravel(), size)
    slope -= means.sum(0)
    pairs, products = outputs[:, None] * size + outputs, weighted[:, None] * options.terms
    curvature += np.bincount(pairs.ravel(), products.ravel(), size**2).reshape(size, size)
    curvature -= means.T @ means
