"""Learning a model of choice from a player's games against itself."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.fitting import Tally
from winter_palace.ai.interfaces import Decider, moves_by
from winter_palace.ai.roster import player
from winter_palace.formats.models import Source
from winter_palace.rules import WINTER_PALACE, Round, RuleSet, stream
from winter_palace.rules.playing import played_on

SETTLED: Final = 0.005
"""A model has settled when a new pass improves on it by less than this, in nats a move."""
_FINGERPRINT_ROUNDS: Final = 40


@dataclass(frozen=True)
class SelfPlay:
    """Independent rounds with the named player in every seat."""

    player: str = "assorted"
    rules: RuleSet = WINTER_PALACE
    seats: int = 4
    rounds: int = 12_000
    seed: int = 0

    def play(self, decider: Decider | None = None) -> Iterator[Round]:
        decider = decider or player(self.player)
        for number in range(self.rounds):
            deck = self.rules.shuffled(stream(self.seed, number, "self-play deck"))
            dice = [stream(self.seed, number, seat, "self-play move") for seat in range(self.seats)]
            start = Round.deal(self.rules, deck, self.seats, number % self.seats)
            yield played_on(start, moves_by([decider] * self.seats, dice))

    def signed(self, model: ChoiceModel) -> ChoiceModel:
        """The model, with these rounds as its source."""
        source = Source(
            self.player, self.rules.name, self.seats, self.rounds, self.seed, self.fingerprint(model)
        )
        return replace(model, source=source)

    def fingerprint(self, model: ChoiceModel) -> str:
        """A digest of the player's first rounds when it is given `model`."""
        sample = replace(self, rounds=min(self.rounds, _FINGERPRINT_ROUNDS))
        moves = [list(map(tuple, round_.moves)) for round_ in sample.play(player(self.player, model))]
        return hashlib.blake2b(repr(moves).encode(), digest_size=8).hexdigest()


class Pass(NamedTuple):
    model: ChoiceModel
    gain: float
    """How much better `model` explains this pass's moves than the last model did, in nats a move."""

    @property
    def settled(self) -> bool:
        return self.gain < SETTLED


def settle(
    games: SelfPlay, most: int, on_round: Callable[[int], None] = lambda played: None
) -> Iterator[Pass]:
    """Play, fit, and play again with the new model, until it has settled or `most` passes are done.

    A player reads its opponents through the model, so its own moves change with it. Every pass plays the same
    deals, so that what is left of the change is not the luck of the cards.
    """
    model = ChoiceModel.uniform(games.rules)
    for _ in range(most):
        tally = Tally()
        for played, round_ in enumerate(games.play(player(games.player, model)), 1):
            tally.add(round_, range(games.seats))
            on_round(played)
        last, model = model, tally.fit()
        done = Pass(games.signed(model), tally.surprise(last) - tally.surprise(model))
        yield done
        if done.settled:
            return
