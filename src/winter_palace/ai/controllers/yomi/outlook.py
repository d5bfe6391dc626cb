"""Many outcomes as arrays, so that they are valued all at once."""

from collections.abc import Sequence

import numpy as np

from winter_palace.ai.box import LOWEST, Weights
from winter_palace.ai.controllers.yomi.outcomes import Outcome
from winter_palace.ai.mirror import conditional


class Outlook:
    """The first axis of each array is the outcome, and the second, where there is one, the opponent."""

    def __init__(self, outcomes: Sequence[Outcome], shields: Sequence[bool]) -> None:
        chance, card, hands, undrawn, deck_size, protected, leads, image = map(
            np.array, zip(*outcomes, strict=True)
        )
        self.chance: Weights = chance
        self.card = card - LOWEST
        """The index of the player's card."""
        self.hands: Weights = hands
        self.deck = conditional(undrawn)
        self.deck_size = deck_size
        self.protected = protected
        self.leads: Weights = leads
        self.image: Weights = image
        self.standing = hands.sum(axis=2) > 0.5
        self.open = self.standing & ~np.array(shields)
        self.turns_away = self.standing.cumsum(axis=1)
        self.moves_again = self.standing & (self.turns_away < deck_size[:, None])
        """Whether the deck lasts until that opponent's turn, if nobody goes out first."""
