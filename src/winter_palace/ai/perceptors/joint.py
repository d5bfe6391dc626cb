"""One distribution over all the hidden hands together: the `extended` and `perfect` perceptors."""

from collections.abc import Mapping
from types import MappingProxyType

from winter_palace.ai.choice_model import ChoiceModel, guessable
from winter_palace.ai.interfaces import Belief
from winter_palace.ai.perceptors.modelled import ModelledPerceptor
from winter_palace.inference.deck import Masses, card_masks, face_down
from winter_palace.inference.evidence import Likelihood
from winter_palace.inference.posterior import factored_posterior, posterior
from winter_palace.rules import Board, Kind, Move, RuleSet, Seat, Turn, View


class Perfect(ModelledPerceptor):
    """The exact posterior over every order of the deck, given a model of each seat's whole move."""

    def __init__(
        self, model: ChoiceModel | None = None, by_seat: Mapping[Seat, ChoiceModel] = MappingProxyType({})
    ) -> None:
        super().__init__(model)
        self.by_seat = dict(by_seat)

    def likelihood(self, board: Board, seat: Seat, move: Move) -> Masses:
        return self._model_of(seat, board.rules).likelihood(board, seat, move)

    def believe(self, view: View) -> Belief:
        def keeping(turn: Turn) -> Masses:
            return self._model_of(turn.seat, view.rules).keeping(turn)

        return Belief(*posterior(view, _of_turn(self), keeping))

    def _model_of(self, seat: Seat, rules: RuleSet) -> ChoiceModel:
        return self.by_seat.get(seat) or self.model_for(rules)


class Extended(ModelledPerceptor):
    """The joint table, from the plain matrix and a hand-written weight for how sensible each move was."""

    def likelihood(self, board: Board, seat: Seat, move: Move) -> Masses:
        rules, (value, target, guess) = board.rules, move
        card, masks = rules.index[value], card_masks(rules)
        chances: Masses = self.model_for(rules).plain_chances[card]
        if guess is not None:
            chances = chances.copy()
            chances[rules.index[guess]] *= _sense_of_guess(board, rules.index[guess])
        elif (target is None or board.protected[target]) and rules.kind(value) in (Kind.BARON, Kind.TSAR):
            # Thrown away on nobody, the card no longer says much about the one kept.
            chances = (chances + masks.beside[card]) / 2
        if board.deck_size <= 1:
            chances = chances * (0.2 + 0.8 * (masks.above[card] + masks.only[card]))
        return chances

    def believe(self, view: View) -> Belief:
        return Belief(*factored_posterior(view, _of_turn(self), self.model_for(view.rules).keeping))


def _of_turn(perceptor: Perfect | Extended) -> Likelihood:
    return lambda turn: perceptor.likelihood(turn.board, turn.seat, turn.move)


def _sense_of_guess(board: Board, guess: int) -> float:
    """For one who keeps the card named. Nobody names their last copy, and few one scarcer than another."""
    left = face_down(board)
    if left[guess] == 1:
        return 0.05
    return 0.3 if any(left[other] > 1 for other in guessable(board.rules) if other != guess) else 1.0
