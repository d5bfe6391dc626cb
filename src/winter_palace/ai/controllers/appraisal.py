"""Dual utility: each move gets a rank, which decides first, and a utility, which decides among equals."""

from enum import IntEnum
from itertools import accumulate
from operator import mul
from typing import Final, NamedTuple, cast

from winter_palace.ai.controllers.facts import CERTAIN, TurnFacts
from winter_palace.ai.controllers.temperament import Temperament
from winter_palace.ai.interfaces import Chances
from winter_palace.rules import Keep, Kind, Move, Seat

FLOOR: Final = 0.001
_OPENING: Final = 4
"""Until so many cards are dealt, a card's value counts for nothing."""


class Rank(IntEnum):
    NEVER = 0
    BARELY_SENSIBLE = 1
    IF_NECESSARY = 2
    NORMAL = 3
    PARAMOUNT = 4
    MUST_PLAY = 5


class Merit(NamedTuple):
    rank: Rank
    utility: float


class Appraisal:
    def __init__(self, facts: TurnFacts, temperament: Temperament) -> None:
        self.facts, self.view, self.rules, self.temperament = facts, facts.view, facts.rules, temperament
        # A card is worth most at the end of the round, when the highest one wins.
        length = max(len(self.rules.deck) - _OPENING, 2)
        self._worth = max(length - 1 - facts.cards_to_come, 0) / (length - 1) / self.rules.values[-1]
        self._watched = any(map(facts.moves_again, facts.knowledge.seen_by))
        self._spies = [] if self.rules.value(Kind.SPY) is None else facts.board.spies
        self._enmity = self._enmities()
        self._best_guess = 0.0

    def top_rank(self) -> list[float]:
        """Each legal move's utility, or zero if another move outranks it."""
        if self.view.choosing:
            return self._choices(cast("tuple[Keep, ...]", self.view.legal))
        legal, mine = cast("tuple[Move, ...]", self.view.legal), self.temperament
        hands, protected, index = self.facts.hands, self.facts.board.protected, self.rules.index
        hits = [
            None
            if guess is None or target is None
            else 0.0
            if protected[target]
            else hands[target][index[guess]]
            for _, target, guess in legal
        ]
        self._best_guess = max(filter(None, hits), default=0.0)
        # Most moves are guesses that cannot outrank a normal move, so they are scored only for want of one.
        bar = 0.0 if self.facts.last_turn else min(mine.long_shot * self._best_guess, mine.likely_knockout)
        merits = [
            self._merit(move) if hit is None or hit >= bar else None
            for move, hit in zip(legal, hits, strict=True)
        ]
        top = max(filter(None, merits)).rank
        if top < Rank.NORMAL:
            merits = [merit or self._merit(move) for move, merit in zip(legal, merits, strict=True)]
            top = max(filter(None, merits)).rank
        return [merit.utility if merit and merit.rank == top else 0.0 for merit in merits]

    def _merit(self, move: Move) -> Merit:
        facts, target, mine, kind = self.facts, move.target, self.temperament, self.rules.kind(move.card)
        if (target is None or target == self.view.seat) and self.view.is_suicide(move):
            return Merit(Rank.NEVER, FLOOR)
        kept = self.view.kept(move)
        utility = mine.keeping * self._worth * kept + mine.shedding * facts.sheds_seen_card(move.card)
        knockout = 0.0
        if target is None or target == self.view.seat:
            utility += self._untargeted(kind, kept)
        elif not facts.board.protected[target]:
            own, knockout = self._against(kind, move.guess, facts.hands[target], kept)
            utility += own + self._enmity[target] + mine.spite
        return Merit(self._rank(move, kind, kept, knockout), max(utility, FLOOR))

    def _untargeted(self, kind: Kind, kept: int) -> float:
        facts, mine = self.facts, self.temperament
        if kind is Kind.FREYLINA:
            return mine.shelter + self._worth * kept
        if kind is Kind.TSARITSA:
            barred = self.rules.cards[sum(self.view.hand) - kept].barred
            unseen = any(facts.knowledge.left(value) for value in barred if value in self.rules.cards)
            return mine.bluffing * (barred[0] - kept) if unseen else 0.0
        if kind is Kind.KNYAZ:
            return self._worth * (self._mean(facts.deck) - kept)
        if kind is Kind.SPY:
            return self._claim()
        if kind is Kind.CHANCELLOR and not facts.last_turn:
            return mine.exchanging + self._worth * self._gain_from_exchange(kept)
        return 0.0

    def _claim(self) -> float:
        """What playing a Spy is worth. Beside another's claim, it can only block that one or outlive it."""
        return 0.0 if self.view.seat in self._spies else self.temperament.spying / (1 + len(self._spies) / 2)

    def _gain_from_exchange(self, kept: int) -> float:
        draws = min(self.facts.cards_to_come, 2)
        at_most = [chance**draws for chance in accumulate(self.facts.deck)]
        highest = [high - low for low, high in zip([0.0, *at_most], at_most, strict=False)]
        return sum(
            chance * max(value - kept, 0) for value, chance in zip(self.rules.values, highest, strict=True)
        )

    def _against(self, kind: Kind, guess: int | None, hand: Chances, kept: int) -> tuple[float, float]:
        """The card's own term against an open opponent, and the chance that it knocks them out."""
        index, mine = self.rules.index, self.temperament
        if guess is not None:
            return mine.guessing + hand[index[guess]], hand[index[guess]]
        if kind is Kind.PRIEST:
            return mine.curiosity * (1 - max(hand)), 0.0
        if kind is Kind.BARON:
            lower = sum(hand[: index[kept]])
            return lower - mine.caution * sum(hand[index[kept] + 1 :]), lower
        if kind is Kind.KNYAZ:
            tsarevna = self.rules.value(Kind.TSAREVNA)
            fatal = 0.0 if tsarevna is None else hand[index[tsarevna]]
            return mine.hunting * fatal + self._worth * (
                self._mean(hand) - self._mean(self.facts.deck)
            ), fatal
        return mine.swapping + self._worth * (self._mean(hand) - kept) / 2, 0.0

    def _rank(self, move: Move, kind: Kind, kept: int, knockout: float) -> Rank:
        facts, mine = self.facts, self.temperament
        if knockout > CERTAIN and len(facts.hands) == 1:
            return Rank.MUST_PLAY
        if facts.last_turn and self._wins_showdown(move, kind, kept, knockout):
            return Rank.MUST_PLAY
        if knockout > mine.likely_knockout:
            return Rank.PARAMOUNT
        if facts.looks_stupid(move, kept) or (kind is Kind.BARON and knockout < mine.poor_duel):
            return Rank.BARELY_SENSIBLE
        at_risk = self._watched and kind is not Kind.FREYLINA and kept != facts.guard
        if (at_risk or mine.skittish) and facts.keeps_seen_card(move.card):
            return Rank.BARELY_SENSIBLE
        if kind is Kind.GUARD and knockout < mine.long_shot * self._best_guess:
            return Rank.IF_NECESSARY
        return Rank.NORMAL

    def _wins_showdown(self, move: Move, kind: Kind, kept: int, knockout: float) -> bool:
        """Whether a move of the last turn is sure to leave the highest hand here."""
        facts, target = self.facts, move.target
        held, rivals = kept, dict(facts.hands)
        if target is not None and not facts.board.protected[target]:
            if knockout > CERTAIN:
                del rivals[target]
            elif kind is Kind.KNYAZ and target == self.view.seat:
                held = self._lowest(facts.deck)
            elif kind is Kind.KNYAZ:
                rivals[target] = facts.deck
            elif kind is Kind.TSAR and (held := self._lowest(rivals.pop(target))) <= kept:
                return False
        return all(sum(hand[: self.rules.index[held]]) > CERTAIN for hand in rivals.values())

    def _choices(self, choices: tuple[Keep, ...]) -> list[float]:
        """A Chancellor's utilities, counted from the worst choice, so that only what differs has a say."""
        sensible = [choice for choice in choices if not self.facts.badly_kept(choice)] or choices
        utilities = {choice: self._holding(choice.keep) + self._order(choice) for choice in sensible}
        worst = min(utilities.values())
        return [utilities[choice] - worst + FLOOR if choice in utilities else 0.0 for choice in choices]

    def _holding(self, card: int) -> float:
        """A card's worth in the showdown, and as a move on the next turn."""
        kind, mine = self.rules.kind(card), self.temperament
        uses = {Kind.SPY: self._claim(), Kind.FREYLINA: mine.shelter, Kind.GUARD: mine.guessing}
        seen = self._watched and card == self.view.hand[0] and kind is not Kind.GUARD
        return (
            (mine.hoarding / self.rules.values[-1] + self._worth) * card
            + uses.get(kind, 0.0)
            - mine.shedding * seen
        )

    def _order(self, choice: Keep) -> float:
        """High cards should come up on one's own turn, and low ones on another's, if nobody goes out."""
        players, first = len(self.facts.hands) + 1, self.facts.board.deck_size
        turns = enumerate(choice.under, first)
        return sum(self._worth * card * (1 if turn % players == 0 else -1) for turn, card in turns) / (
            4 * first
        )

    def _enmities(self) -> dict[Seat, float]:
        """Each opponent's danger and the grudge against it, from this round and earlier ones."""
        view, mine, none = self.view, self.temperament, (0,) * self.view.seats
        knockouts, attacks = list(view.knockouts or none), list(view.attacks or none)
        for turn in view.turns:
            attacks[turn.seat] += turn.move.target == view.seat
            if turn.out is not None and (victor := turn.victor) is not None:
                knockouts[victor] += 1
        opponents, seen_by = (
            [seat for seat in range(view.seats) if seat != view.seat],
            self.facts.knowledge.seen_by,
        )
        enmity = {
            seat: mine.knows_my_card * (seat in seen_by) + mine.spy_hunting * (seat in self._spies)
            for seat in opponents
        }
        grounds = (mine.knockouts, knockouts), (mine.tokens, view.tokens or none), (mine.grudge, attacks)
        for weight, counts in grounds:
            theirs = [counts[seat] for seat in opponents]
            least, most = min(theirs), max(theirs)
            if most > least:
                for seat in opponents:
                    enmity[seat] += weight * (counts[seat] - least) / (most - least)
        return enmity

    def _mean(self, chances: Chances) -> float:
        return float(sum(map(mul, chances, self.rules.values)))

    def _lowest(self, chances: Chances) -> int:
        return min(card for card, chance in zip(self.rules.values, chances, strict=True) if chance > 0)
