"""The chance of winning the round for a player who lives until its next turn, or until the end."""

from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from winter_palace.ai.box import KINDS, LOWEST, VALUES, Weights
from winter_palace.ai.controllers.yomi.outlook import Outlook
from winter_palace.rules import BARON, GUARD, KNYAZ, TSAR, TSAREVNA

WEIGHTS: Final = Path(__file__).with_name("prospects-1.npz")
"""A network with one hidden layer over `features`, written by `python tools/fit_prospects.py`."""

_HEIGHTS: Final = np.array(VALUES) / VALUES[-1]


def prospects(outlook: Outlook) -> Weights:
    hidden, bias, output, offset = _network()
    estimate = 1 / (1 + np.exp(-(np.tanh(features(outlook) @ hidden + bias) @ output + offset)))
    over = (outlook.deck_size <= 1) | ~outlook.standing.any(axis=1)
    # Nothing that is merely likely may tie with a certain win.
    wins: Weights = np.where(over, _beats(outlook).prod(axis=1), np.minimum(estimate, 0.99))
    return wins


def features(outlook: Outlook) -> Weights:
    hands, deck, held = outlook.hands, outlook.deck, np.eye(KINDS)[outlook.card]
    beats, rivals = _beats(outlook), outlook.standing.sum(axis=1)
    turns = (outlook.deck_size - 1) // (rivals + 1)
    # What each card could do on the next turn, times the chance of having it then.
    to_hand = (held + (1 - held) * deck).T * (turns > 0)
    guesses = hands[..., GUARD - LOWEST + 1 :].max(axis=2)
    blows = {
        GUARD: guesses.max(axis=1),
        BARON: (beats * outlook.standing).max(axis=1),
        KNYAZ: hands[..., TSAREVNA - LOWEST].max(axis=1),
        TSAR: (hands @ _HEIGHTS).max(axis=1),
    }
    showdown = beats.prod(axis=1)
    facts = [
        showdown,
        showdown * (turns == 0),
        showdown / np.maximum(outlook.deck_size, 1),
        np.where(outlook.moves_again, 1, beats).prod(axis=1),
        beats.min(axis=1),
        held @ _HEIGHTS,
        deck @ _HEIGHTS,
        outlook.deck_size / 10,
        outlook.protected,
        outlook.open.sum(axis=1) / 3,
        outlook.moves_again.sum(axis=1) / 3,
        guesses.sum(axis=1),
        *blows.values(),
        *(blow * to_hand[card - LOWEST] for card, blow in blows.items()),
        *(rivals == count for count in (1, 2, 3)),
        *(np.minimum(turns, 3) == count for count in range(4)),
        *(outlook.deck_size == size for size in range(2, 7)),
    ]
    return np.column_stack([*facts, held, hands.sum(axis=1), deck])


def _beats(outlook: Outlook) -> Weights:
    """The share of a showdown that the player would win against each opponent now."""
    gaps = outlook.card[:, None, None] - np.arange(KINDS)
    shares = np.where(gaps == 0, (np.sign(outlook.leads)[..., None] + 1) / 2, gaps > 0)
    return np.where(outlook.standing, (outlook.hands * shares).sum(axis=2), 1.0)


@cache
def _network() -> tuple[Weights, Weights, Weights, Weights]:
    with np.load(WEIGHTS) as stored:
        return stored["hidden"], stored["bias"], stored["output"], stored["offset"]
