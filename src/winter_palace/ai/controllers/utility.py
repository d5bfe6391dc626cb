"""Dual utility: each move gets a rank, which decides first, and a utility, which decides among equals."""

from collections.abc import Sequence
from enum import IntEnum
from operator import mul
from random import Random
from typing import Final, NamedTuple

from winter_palace.ai.box import LOWEST, VALUES
from winter_palace.ai.controllers.position import CERTAIN, Position
from winter_palace.ai.interfaces import Chances, MixedController, Perceptor
from winter_palace.rules import (
    BARON,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    Move,
    Out,
    Play,
    Seat,
    View,
)

# Other players' win rates are measured against these numbers, so they stay as they are. They were tuned with
# `winter-palace arena brainy casual casual casual`. A change also makes the shipped model stale.
LIKELY_KNOCKOUT: Final = 0.7
LONG_SHOT: Final = 0.95
"""A guess is a long shot below this share of the best guess's chance."""
POOR_DUEL: Final = 0.6
NEAR_BEST: Final = 0.7
FLOOR: Final = 0.001

KEEPING: Final = 0.4
SHEDDING: Final = 0.3
SHELTER: Final = 0.25
BLUFFING: Final = 0.1
KNOWS_MY_CARD: Final = 0.15
KNOCKOUTS: Final = 0.15
TOKENS: Final = 0.3
GRUDGE: Final = 0.2


class Rank(IntEnum):
    NEVER = 0
    BARELY_SENSIBLE = 1
    IF_NECESSARY = 2
    NORMAL = 3
    PARAMOUNT = 4
    MUST_PLAY = 5


class Score(NamedTuple):
    rank: Rank
    utility: float


class BestUtility(MixedController):
    """The highest utility of the highest rank."""

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        utilities = _top_rank(view, perceptor)
        best = max(utilities)
        return [float(utility > best - 1e-9) for utility in utilities]


class RandomizedUtility(MixedController):
    """Within the highest rank, the moves near the best, by how far they clear that bar."""

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        utilities = _top_rank(view, perceptor)
        bar = NEAR_BEST * max(utilities)
        return [utility - bar if utility > bar else 0.0 for utility in utilities]


def _top_rank(view: View, perceptor: Perceptor) -> list[float]:
    """Each move's utility, or zero if another move outranks it."""
    return _Appraisal(Position(view, perceptor.believe(view))).top_rank()


class _Appraisal:
    def __init__(self, position: Position) -> None:
        self.position, self.view = position, position.view
        # A card is worth most at the end of the round, when the highest one wins.
        self._worth = max(12 - position.board.deck_size, 0) / 11 / VALUES[-1]
        self._enmity = self._enmities()
        self._watched = any(map(position.moves_again, position.knowledge.seen_by))
        hands, protected = position.hands, position.board.protected
        # The chance that each move hits, if it is a guess.
        self._hits = [
            None
            if guess is None or target is None
            else 0.0
            if protected[target]
            else hands[target][guess - LOWEST]
            for _, target, guess in self.view.legal
        ]
        self._best_guess = max(filter(None, self._hits), default=0.0)

    def top_rank(self) -> list[float]:
        legal = self.view.legal
        # Most moves are guesses that cannot outrank a normal move, so they are scored only for want of one.
        bar = 0.0 if self.position.last_turn else min(LONG_SHOT * self._best_guess, LIKELY_KNOCKOUT)
        scores = [
            self._score(move) if hit is None or hit >= bar else None
            for move, hit in zip(legal, self._hits, strict=True)
        ]
        top = max(filter(None, scores)).rank
        if top < Rank.NORMAL:
            scores = [score or self._score(move) for move, score in zip(legal, scores, strict=True)]
            top = max(filter(None, scores)).rank
        return [score.utility if score and score.rank == top else 0.0 for score in scores]

    def _score(self, move: Move) -> Score:
        position, target = self.position, move.target
        if move.card in (KNYAZ, TSAREVNA) and self.view.is_suicide(move):
            return Score(Rank.NEVER, FLOOR)
        kept = self.view.kept(move)
        utility = KEEPING * self._worth * kept + SHEDDING * position.sheds_seen_card(move.card)
        knockout = 0.0
        if target is None or target == self.view.seat:
            utility += self._untargeted(move, kept)
        elif not position.board.protected[target]:
            own, knockout = self._against(move, position.hands[target], kept)
            utility += own + self._enmity[target]
        return Score(self._rank(move, kept, knockout), max(utility, FLOOR))

    def _untargeted(self, move: Move, kept: int) -> float:
        if move.card == FREYLINA:
            return SHELTER + self._worth * kept
        if move.card == TSARITSA and (
            self.position.knowledge.left(KNYAZ) or self.position.knowledge.left(TSAR)
        ):
            return BLUFFING * (KNYAZ - kept)
        if move.card == KNYAZ:
            return self._worth * (_mean(self.position.deck) - kept)
        return 0.0

    def _against(self, move: Move, hand: Chances, kept: int) -> tuple[float, float]:
        """The card's own term against an open opponent, and the chance that it knocks them out."""
        if move.guess is not None:
            hit = hand[move.guess - LOWEST]
            return hit, hit
        if move.card == PRIEST:
            return 1 - max(hand), 0.0
        if move.card == BARON:
            lower = sum(hand[: kept - LOWEST])
            return lower - sum(hand[kept - LOWEST + 1 :]), lower
        if move.card == KNYAZ:
            fatal = hand[TSAREVNA - LOWEST]
            return fatal + self._worth * (_mean(hand) - _mean(self.position.deck)), fatal
        return (self._worth * (_mean(hand) - kept) + 1) / 2, 0.0

    def _rank(self, move: Move, kept: int, knockout: float) -> Rank:
        position = self.position
        if (knockout > CERTAIN and len(position.hands) == 1) or self._wins_showdown(move, kept, knockout):
            return Rank.MUST_PLAY
        if knockout > LIKELY_KNOCKOUT:
            return Rank.PARAMOUNT
        if position.looks_stupid(move, kept) or (move.card == BARON and knockout < POOR_DUEL):
            return Rank.BARELY_SENSIBLE
        if self._watched and position.keeps_seen_card(move.card) and move.card != FREYLINA and kept != GUARD:
            return Rank.BARELY_SENSIBLE
        if move.card == GUARD and knockout < LONG_SHOT * self._best_guess:
            return Rank.IF_NECESSARY
        return Rank.NORMAL

    def _wins_showdown(self, move: Move, kept: int, knockout: float) -> bool:
        """Whether this is the last turn, and the move is sure to leave the highest hand here."""
        position = self.position
        if not position.last_turn:
            return False
        held, rivals = kept, dict(position.hands)
        if move.target is not None and not position.board.protected[move.target]:
            if knockout > CERTAIN:
                del rivals[move.target]
            elif move.card == KNYAZ:
                if move.target == self.view.seat:
                    held = min(card for card, p in zip(VALUES, position.deck, strict=True) if p > 0)
                else:
                    rivals[move.target] = position.deck
            elif move.card == TSAR:
                theirs = rivals.pop(move.target)
                held = min(card for card, p in zip(VALUES, theirs, strict=True) if p > 0)
                if held <= kept:
                    return False
        return all(sum(hand[: held - LOWEST]) > CERTAIN for hand in rivals.values())

    def _enmities(self) -> dict[Seat, float]:
        """Each opponent's danger and the grudge against it, from this round and earlier ones."""
        view, none = self.view, (0,) * self.view.seats
        knockouts, attacks = list(view.knockouts or none), list(view.attacks or none)
        mover = view.first
        for event in view.events:
            if type(event) is Play:
                mover = event.seat
                attacks[mover] += event.target == view.seat
            elif type(event) is Out and event.seat != mover:
                knockouts[mover] += 1
        opponents = [seat for seat in range(view.seats) if seat != view.seat]
        enmity = {seat: KNOWS_MY_CARD * (seat in self.position.knowledge.seen_by) for seat in opponents}
        for weight, counts in ((KNOCKOUTS, knockouts), (TOKENS, view.tokens or none), (GRUDGE, attacks)):
            theirs = [counts[seat] for seat in opponents]
            least, most = min(theirs), max(theirs)
            if most > least:
                for seat in opponents:
                    enmity[seat] += weight * (counts[seat] - least) / (most - least)
        return enmity


def _mean(chances: Chances) -> float:
    return float(sum(map(mul, chances, VALUES)))
