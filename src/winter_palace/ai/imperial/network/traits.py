"""The moves open in each world, described so that a move's score is linear in the policy's outputs.

The policy puts out a score for each action, and for each card the worth of each of a move's traits, such as
the chance that this guess hits this target. A move's logit is its score plus the worths times its traits.
"""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial.network.blocks import Axis, Blocks
from winter_palace.ai.imperial.network.features import MoverBelief
from winter_palace.ai.imperial.network.worlds import Worlds
from winter_palace.engine.arrays import Flags, Floats, Indexes, Smalls, either
from winter_palace.engine.layout import Layout
from winter_palace.engine.moves import chosen
from winter_palace.rules import Kind

TRAITS: Final = 8
_AIMED: Final = (Kind.PRIEST, Kind.BARON, Kind.KNYAZ, Kind.TSAR)
POLICY_OUTPUTS: Final = Blocks(
    guess=(Axis.SLOT, Axis.CARD),
    aim=(len(_AIMED), Axis.SLOT),
    bare=(Axis.CARD,),
    worths=(Axis.CARD, TRAITS),
    keep=(Axis.CHANCELLOR, Axis.CARD),
    first_under=(Axis.CHANCELLOR, Axis.CARD),
)


class Options(NamedTuple):
    """The last axis is the option. Those of one round lie together, in the order of their actions."""

    rounds: Indexes
    actions: Indexes
    card: Smalls
    """The card played, or the Chancellor."""
    kept: Smalls
    outputs: Indexes
    """(term): which of the policy's outputs it multiplies."""
    terms: Floats
    """(term)"""
    starts: Indexes
    """By round, its first option."""

    def scores(self, outputs: Floats) -> Floats:
        """From the policy's outputs, which have a column for each round."""
        scores: Floats = (outputs.take(self.outputs * len(self.starts) + self.rounds) * self.terms).sum(0)
        return scores

    def sums(self, values: Floats) -> Floats:
        """Over each round's options."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def sampled(self, logits: Floats, uniform: Floats) -> Indexes:
        """An option for each round, given a number from 0 up to 1 for each."""
        totals, ends = np.exp(logits).cumsum(dtype=float), np.append(self.starts[1:], len(logits)) - 1
        before = np.append(0, totals)[self.starts]
        picked: Indexes = totals.searchsorted(before + uniform * (totals[ends] - before), "right")
        return picked.clip(None, ends)

    def log_softmax(self, scores: Floats) -> Floats:
        scores = scores - np.maximum.reduceat(scores, self.starts, axis=-1).take(self.rounds, axis=-1)
        logits: Floats = scores - np.log(self.sums(np.exp(scores))).take(self.rounds, axis=-1)
        return logits


@cache
def _places(layout: Layout) -> tuple[Indexes, Indexes, Indexes, Indexes]:
    """The outputs for each action, for each trait of each card, and for each card kept and put under."""
    places = POLICY_OUTPUTS.places(layout)
    own = np.zeros(layout.actions, np.intp)
    for action, (card, target, guess) in enumerate(layout.plays):
        if guess >= 0:
            own[action] = places.guess[target, guess]
        elif target >= 0 and layout.kinds[card] in _AIMED:
            own[action] = places.aim[_AIMED.index(layout.kinds[card]), target]
        else:
            own[action] = places.bare[card]
    return own, places.worths.T.copy(), places.keep.ravel(), places.first_under.ravel()


def options_of(worlds: Worlds, belief: MoverBelief, offered: Flags) -> Options:
    """`offered` is by action and round, with at least one action in each round."""
    batch, layout = worlds.batch, worlds.batch.layout
    rounds, actions = np.divmod(np.flatnonzero(offered.T), layout.actions)
    card, target, guess = layout.parts_of(actions)
    kept = (batch.hands[0] + batch.drawn).take(rounds) - card
    own, worths, keep, first_under = _places(layout)
    choices = np.flatnonzero(card < 0)
    card[choices] = layout.card[Kind.CHANCELLOR]
    kept[choices], first, _ = chosen(batch, actions[choices], rounds[choices])
    outputs = np.concatenate([own.take(actions)[None], worths.take(card, axis=1)])
    terms = np.zeros(outputs.shape, np.float32)
    terms[0] = 1
    _fill_traits(worlds, belief, rounds, card, target, guess, kept, terms[1:])
    outputs[0, choices], outputs[-1, choices], terms[-1, choices] = keep[kept[choices]], first_under[first], 1
    return Options(rounds, actions, card, kept, outputs, terms, rounds.searchsorted(np.arange(batch.size)))


def _fill_traits(
    worlds: Worlds,
    belief: MoverBelief,
    rounds: Indexes,
    card: Smalls,
    target: Smalls,
    guess: Smalls,
    kept: Smalls,
    traits: Floats,
) -> None:
    """Describe each move by what it would do. Each card gives the traits its own meanings."""
    batch, layout, card_of = worlds.batch, worlds.batch.layout, worlds.batch.layout.card
    chances, below = (part.reshape(len(part), -1) for part in belief[:2])
    values = layout.values.astype(np.float32) / 8
    means, at = values @ chances, either(target < 0, 0, target) * np.intp(batch.size) + rounds
    traits[0] = belief.watched.max(0).take(rounds) * (kept == batch.hands[0].take(rounds))
    traits[1] = (target == 0) * (means.take(rounds) - values.take(kept))
    traits[2] = aimed = (target > 0) & ~batch.protected.take(at)
    traits[3] = aimed * belief.watched.take(at)

    these = np.flatnonzero(aimed & (guess >= 0))
    there, named = at[these], guess[these]
    hit, best = chances[named, there], np.delete(chances, card_of[Kind.GUARD], 0).max(0)
    traits[1, these] = hit > 0
    traits[4:, these] = 3 * hit, 3 * hit * (named > kept[these]), 3 * (hit - best[there]), 3 * hit * hit

    these = np.flatnonzero(aimed & (card == card_of[Kind.BARON]))
    lower, higher = below[kept[these], at[these]], 1 - below[kept[these] + 1, at[these]]
    traits[1, these] = lower > 0.7
    traits[4:, these] = 2 * lower, 2 * higher, lower < 0.3, higher < 0.001

    these = np.flatnonzero(aimed & (guess < 0) & (card != card_of[Kind.BARON]))
    there, knyaz = at[these], card[these] == card_of[Kind.KNYAZ]
    gain = means[there] - np.where(knyaz, means[rounds[these]], values[kept[these]])
    fatal = chances[card_of[Kind.TSAREVNA], there] * layout.has(Kind.TSAREVNA)
    traits[4:, these] = 2 * gain, 3 * fatal, 1 - below[kept[these] + 1, there], 2 * chances.max(0)[there]
