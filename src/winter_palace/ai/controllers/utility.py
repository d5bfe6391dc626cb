"""Dual utility: each move gets a rank, which decides first, and a utility, which decides among equals."""

from collections.abc import Sequence
from enum import IntEnum
from operator import mul
from random import Random
from typing import Final, NamedTuple

from winter_palace.ai.box import LOWEST, VALUES
from winter_palace.ai.controllers.position import CERTAIN, Position
from winter_palace.ai.controllers.temperament import BRAINY, Temperament, any_temperament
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

FLOOR: Final = 0.001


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
        utilities = _top_rank(view, perceptor, BRAINY)
        best = max(utilities)
        return [float(utility > best - 1e-9) for utility in utilities]


class RandomizedUtility(MixedController):
    """Within the highest rank, the moves near the best, by how far they clear that bar."""

    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        temperament = self._temperament(rng)
        utilities = _top_rank(view, perceptor, temperament)
        bar = temperament.near_best * max(utilities)
        return [utility - bar if utility > bar else 0.0 for utility in utilities]

    def _temperament(self, rng: Random) -> Temperament:
        return BRAINY


class Assorted(RandomizedUtility):
    """A crowd of utility players in one seat: each move is made by another of them."""

    def _temperament(self, rng: Random) -> Temperament:
        return any_temperament(rng)


def _top_rank(view: View, perceptor: Perceptor, temperament: Temperament) -> list[float]:
    """Each move's utility, or zero if another move outranks it."""
    return _Appraisal(Position(view, perceptor.believe(view)), temperament).top_rank()


class _Appraisal:
    def __init__(self, position: Position, temperament: Temperament) -> None:
        self.position, self.view, self.temperament = position, position.view, temperament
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
        legal, mine = self.view.legal, self.temperament
        # Most moves are guesses that cannot outrank a normal move, so they are scored only for want of one.
        bar = 0.0 if self.position.last_turn else min(mine.long_shot * self._best_guess, mine.likely_knockout)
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
        position, target, mine = self.position, move.target, self.temperament
        if move.card in (KNYAZ, TSAREVNA) and self.view.is_suicide(move):
            return Score(Rank.NEVER, FLOOR)
        kept = self.view.kept(move)
        utility = mine.keeping * self._worth * kept + mine.shedding * position.sheds_seen_card(move.card)
        knockout = 0.0
        if target is None or target == self.view.seat:
            utility += self._untargeted(move, kept)
        elif not position.board.protected[target]:
            own, knockout = self._against(move, position.hands[target], kept)
            utility += own + self._enmity[target] + mine.spite
        return Score(self._rank(move, kept, knockout), max(utility, FLOOR))

    def _untargeted(self, move: Move, kept: int) -> float:
        if move.card == FREYLINA:
            return self.temperament.shelter + self._worth * kept
        if move.card == TSARITSA and (
            self.position.knowledge.left(KNYAZ) or self.position.knowledge.left(TSAR)
        ):
            return self.temperament.bluffing * (KNYAZ - kept)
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
            return lower - self.temperament.caution * sum(hand[kept - LOWEST + 1 :]), lower
        if move.card == KNYAZ:
            fatal = hand[TSAREVNA - LOWEST]
            gain = self._worth * (_mean(hand) - _mean(self.position.deck))
            return self.temperament.hunting * fatal + gain, fatal
        return (self._worth * (_mean(hand) - kept) + 1) / 2, 0.0

    def _rank(self, move: Move, kept: int, knockout: float) -> Rank:
        position, mine = self.position, self.temperament
        if (knockout > CERTAIN and len(position.hands) == 1) or self._wins_showdown(move, kept, knockout):
            return Rank.MUST_PLAY
        if knockout > mine.likely_knockout:
            return Rank.PARAMOUNT
        if position.looks_stupid(move, kept) or (move.card == BARON and knockout < mine.poor_duel):
            return Rank.BARELY_SENSIBLE
        at_risk = self._watched and move.card != FREYLINA and kept != GUARD
        if (at_risk or mine.skittish) and position.keeps_seen_card(move.card):
            return Rank.BARELY_SENSIBLE
        if move.card == GUARD and knockout < mine.long_shot * self._best_guess:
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
        view, mine, none = self.view, self.temperament, (0,) * self.view.seats
        knockouts, attacks = list(view.knockouts or none), list(view.attacks or none)
        mover = view.first
        for event in view.events:
            if type(event) is Play:
                mover = event.seat
                attacks[mover] += event.target == view.seat
            elif type(event) is Out and event.seat != mover:
                knockouts[mover] += 1
        opponents = [seat for seat in range(view.seats) if seat != view.seat]
        enmity = {seat: mine.knows_my_card * (seat in self.position.knowledge.seen_by) for seat in opponents}
        grounds = (mine.knockouts, knockouts), (mine.tokens, view.tokens or none), (mine.grudge, attacks)
        for weight, counts in grounds:
            theirs = [counts[seat] for seat in opponents]
            least, most = min(theirs), max(theirs)
            if most > least:
                for seat in opponents:
                    enmity[seat] += weight * (counts[seat] - least) / (most - least)
        return enmity


def _mean(chances: Chances) -> float:
    return float(sum(map(mul, chances, VALUES)))
