"""Everything that may come of each legal move, with its chance."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from winter_palace.ai.box import ABOVE, KINDS, LOWEST, ONLY, VALUES, Weights, marginal_pair, normalized
from winter_palace.ai.interfaces import Belief
from winter_palace.ai.mirror import Mirror, counted, opponents
from winter_palace.rules import BARON, KNYAZ, PRIEST, TSAREVNA, Move, Seat, View


class Outcome(NamedTuple):
    """The table just after a move that its player survived. Opponents come in the order of their turns."""

    chance: float
    card: int
    hands: Weights
    """`[opponent, card]`, all zero for one who is out."""
    undrawn: Weights
    """In proportion to the chances of the next card drawn."""
    deck_size: int
    protected: bool
    leads: Weights
    """By how much the player's discards exceed each opponent's."""
    image: Weights
    """The player's hand in the opponents' minds: see `Mirror`."""


def as_things_stand(view: View, belief: Belief) -> Outcome:
    board, seats = view.board, opponents(view)
    return Outcome(
        1.0,
        view.hand[0],
        np.array([belief.hands[seat] for seat in seats]),
        np.array(belief.deck) * board.deck_size,
        board.deck_size,
        board.protected[view.seat],
        np.array([board.total(view.seat) - board.total(seat) for seat in seats], dtype=float),
        np.broadcast_to(counted(view), (len(seats), KINDS, KINDS)),
    )


class Forecast:
    """Without a mirror, no move changes what the opponents believe: they only count the cards."""

    def __init__(self, view: View, belief: Belief, mirror: Mirror | None) -> None:
        self.view, self.mirror = view, mirror
        self.opponents = opponents(view)
        self.now = as_things_stand(view, belief)
        self._cases = _cases(belief, self.opponents, self.now)

    def outcomes(self, move: Move) -> Iterator[Outcome]:
        """The outcomes in which the player is still in. Their chances may add up to less than 1."""
        view, target = self.view, move.target
        if view.is_suicide(move):
            return
        played = self.now._replace(
            card=view.kept(move),
            protected=view.rules.cards[move.card].protects,
            leads=self.now.leads + move.card,
            image=self.mirror.after(move) if self.mirror else self.now.image,
        )
        if target is None or view.board.protected[target]:
            yield played
        elif target == view.seat:
            yield from self._redraws(played)
        elif move.guess is not None:
            yield from self._guesses(played, self.opponents.index(target), move.guess)
        else:
            row = self.opponents.index(target)
            for theirs, case in self._cases[row].items():
                outcome = self._against(_given(played, case), move.card, row, theirs)
                if outcome is not None:
                    yield outcome if self.mirror else outcome._replace(image=self.now.image)

    def _redraws(self, played: Outcome) -> Iterator[Outcome]:
        image = (
            np.broadcast_to(counted(self.view, KNYAZ), played.image.shape) if self.mirror else played.image
        )
        drawn = played._replace(deck_size=played.deck_size - 1, leads=played.leads + played.card, image=image)
        for card, chance in zip(VALUES, normalized(played.undrawn), strict=True):
            if chance > 0:
                hands = played.hands * (1 - ONLY[card] / max(self._unseen[card - LOWEST], 1))
                hands = np.where(hands.sum(axis=1, keepdims=True) > 0, hands, played.hands)
                hands /= hands.sum(axis=1, keepdims=True)
                undrawn = np.maximum(self._unseen - ONLY[card] - hands.sum(axis=0), 0)
                yield drawn._replace(chance=chance, card=card, hands=hands, undrawn=undrawn)

    @property
    def _unseen(self) -> Weights:
        unseen: Weights = (self.now.undrawn + self.now.hands.sum(axis=0)).round(9)
        return unseen

    def _guesses(self, played: Outcome, row: int, guess: int) -> Iterator[Outcome]:
        hit = self._cases[row].get(guess)
        if hit is None:
            yield played
            return
        yield _given(played, hit._replace(hands=_with_row(hit.hands, row, 0.0)))
        if len(self._cases[row]) > 1:
            miss = max(1 - hit.chance, 1e-12)
            hands = np.maximum(played.hands - hit.chance * hit.hands, 0) / miss
            yield _given(played, _Case(miss, hands, np.maximum(self._unseen - hands.sum(axis=0), 0)))

    def _against(self, seen: Outcome, card: int, row: int, theirs: int) -> Outcome | None:
        """What a Priest, Baron, Knyaz or Tsar does to the opponent in `row`, who holds `theirs`."""
        if card == PRIEST:
            return seen
        if card == BARON:
            if theirs < seen.card:
                return seen._replace(hands=_with_row(seen.hands, row, 0.0), image=seen.image * ABOVE[theirs])
            return (
                None if theirs > seen.card else seen._replace(image=_with_row(seen.image, row, ONLY[theirs]))
            )
        if card == KNYAZ:
            if theirs == TSAREVNA:
                return seen._replace(hands=_with_row(seen.hands, row, 0.0))
            hands = _with_row(seen.hands, row, normalized(seen.undrawn))
            leads = _with_row(seen.leads, row, seen.leads[row] - theirs)
            return seen._replace(hands=hands, deck_size=seen.deck_size - 1, leads=leads)
        image = self.mirror.of(self.opponents[row]) if self.mirror else seen.image
        hands = _with_row(seen.hands, row, ONLY[seen.card])
        return seen._replace(card=theirs, hands=hands, image=_with_row(image, row, ONLY[theirs]))


class _Case(NamedTuple):
    """The chance that an opponent holds a certain card, and the hidden cards if it does."""

    chance: float
    hands: Weights
    undrawn: Weights


def _cases(belief: Belief, seats: Sequence[Seat], now: Outcome) -> list[dict[int, _Case]]:
    if belief.joint is None:
        joint = reduce(np.multiply.outer, now.hands)
    else:
        joint = belief.joint.transpose([sorted(seats).index(seat) for seat in seats])
    rows, unseen, cases = range(len(seats)), now.undrawn + now.hands.sum(axis=0), []
    for row in rows:
        pairs = [np.diag(now.hands[row]) if o == row else marginal_pair(joint, row, o) for o in rows]
        hands = np.stack(pairs, axis=1) / np.maximum(now.hands[row], 1e-300)[:, None, None]
        undrawn = np.maximum(unseen - hands.sum(axis=1), 0)
        every = zip(VALUES, now.hands[row].tolist(), hands, undrawn, strict=True)
        cases.append({card: _Case(chance, held, left) for card, chance, held, left in every if chance > 0})
    return cases


def _given(outcome: Outcome, case: _Case) -> Outcome:
    return outcome._replace(chance=case.chance, hands=case.hands, undrawn=case.undrawn)


def _with_row(array: Weights, row: int, value: Weights | float) -> Weights:
    changed = array.copy()
    changed[row] = value
    return changed
