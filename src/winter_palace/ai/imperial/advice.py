"""What each move is worth if everyone plays well from now on."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from winter_palace.ai.imperial.posterior import TypePosterior
from winter_palace.ai.imperial.search import actions_of, evaluate
from winter_palace.ai.interfaces import Advice
from winter_palace.rules import View

_PASSES: Final = 4
_LINES: Final = 800  # in each pass
_FEWEST_HISTORIES: Final = 40
_ENDGAME: Final = 2  # cards in the deck


class AdviceWithWorths(Advice):
    """`noise` is that of the worths, by which moves are ranked. With 16 cards they are the win chances."""

    worths: Sequence[float]


def advice_plies(view: View) -> int:
    """With one more turn to come, that turn is played out, and no estimate of the critic's is needed."""
    return int(view.board.deck_size + view.choosing * (len(view.hand) - 1) <= _ENDGAME)


def advice_from(posterior: TypePosterior, rng: np.random.Generator) -> AdviceWithWorths:
    """The mean of a few independent searches. The opponents' types are used only to read their past moves."""
    actions, plies = actions_of(posterior), advice_plies(posterior.view)
    sizes = [max(_LINES // len(actions), _FEWEST_HISTORIES)] * _PASSES
    samples = posterior.samples(sizes, rng, among_good_players=True)
    passes = [evaluate(posterior, particles, actions, rng, plies) for particles in samples]
    worths = np.array([found.worths for found in passes])
    gaps = worths[:, [worths.mean(0).argmax()]] - worths
    chances = np.mean([found.win_chances for found in passes], axis=0)
    advice = AdviceWithWorths(
        chances.round(9).tolist(), (gaps.std(0, ddof=1) / _PASSES**0.5).round(9).tolist()
    )
    advice.worths = worths.mean(0).round(9).tolist()
    return advice
