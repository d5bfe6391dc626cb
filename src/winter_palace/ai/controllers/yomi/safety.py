"""The chance of living until one's next turn, given what the opponents believe about one's hand."""

from typing import Final

import numpy as np

from winter_palace.ai.box import ALL_BUT, KINDS, LOWEST, ONLY, Weights
from winter_palace.ai.controllers.yomi.outlook import Outlook
from winter_palace.ai.mirror import conditional
from winter_palace.rules import BARON, GUARD, KNYAZ, TSAREVNA

_STILL_IN: Final = 0.9
"""The chance that an opponent outlives each turn that comes before its own."""
_LOWER: Final = np.tri(KINDS, k=-1)
"""`[card, other]`: 1 where the other is lower."""


def safety(outlook: Outlook, rivals: Weights, matrix: Weights) -> Weights:
    """`rivals[seat]` is the image of that opponent's hand, and `matrix` the plain likelihood matrix.

    An opponent aims a card where it expects most from it, and always plays it when it is sure.
    Arrays here are `[outcome, opponent, the card that the opponent keeps]`.
    """
    mine, theirs = conditional(outlook.image), conditional(rivals)
    held = np.eye(KINDS)[outlook.card]

    def attack(card: int, fatal: Weights, appeal: Weights, appeal_elsewhere: Weights) -> Weights:
        elsewhere = np.einsum("os,sjh->ojh", outlook.open.astype(float), appeal_elsewhere)
        usual = matrix[card - LOWEST]
        played = usual + (usual > 0) * (1 - usual) * np.minimum(appeal, 1)
        share: Weights = fatal / (appeal + elsewhere + 1e-30)
        chance: Weights = _holds(outlook, card) * played * share
        return chance

    guesses = _keen(mine) * ALL_BUT[GUARD]
    right = np.einsum("ojhk,ok->ojh", guesses, held)
    risk = attack(GUARD, right, guesses.sum(axis=-1), _keen(theirs) @ ALL_BUT[GUARD])
    duel = _keen((mine * _LOWER).sum(axis=-1))
    risk += attack(BARON, duel * (held @ _LOWER.T)[:, None], duel, _keen((theirs * _LOWER).sum(axis=-1)))
    lure = _lure(mine)
    risk += attack(KNYAZ, lure * (held @ ONLY[TSAREVNA])[:, None, None], lure, _lure(theirs))
    risks = risk.sum(axis=-1) * outlook.moves_again * _STILL_IN ** (outlook.turns_away - 1.0)
    return np.where(outlook.protected, 1.0, (1 - np.minimum(risks, 0.99)).prod(axis=1))


def _holds(outlook: Outlook, card: int) -> Weights:
    """The chance that an opponent holds `card` and each other one after its draw."""
    hands, deck, index = outlook.hands, outlook.deck[:, None], card - LOWEST
    pairs: Weights = hands[..., index, None] * deck + hands * deck[..., index, None] * ALL_BUT[card]
    return pairs


def _keen(chances: Weights) -> Weights:
    """The sixth power: players strongly prefer the likelier of two blows."""
    cubes = chances * chances * chances
    return cubes * cubes


def _lure(beliefs: Weights) -> Weights:
    """A Knyaz is also played with no thought of the Tsarevna, so every hand has some appeal."""
    lure: Weights = (beliefs[..., TSAREVNA - LOWEST] + 0.2 * beliefs.sum(axis=-1)) ** 3
    return lure
