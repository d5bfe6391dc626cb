"""A player that follows a list of rules that a person can remember, and counts the cards."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, TypeAlias

from winter_palace.ai.controllers.facts import CERTAIN, TurnFacts
from winter_palace.ai.controllers.uniform import survivable
from winter_palace.ai.interfaces import MixedController, Perceptor
from winter_palace.rules import AnyMove, Keep, Kind, View


class Option:
    """One legal move, as the rules speak of it."""

    def __init__(self, facts: TurnFacts, move: AnyMove) -> None:
        self.facts, rules = facts, facts.rules
        self.kept = facts.view.kept(move)
        parts: tuple[int | None, ...] = (None, None, None) if isinstance(move, Keep) else move
        self.card, self.target, self.guess = parts
        self.kind = None if self.card is None else rules.kind(self.card)
        self.theirs = None
        """The chances of the target's card, if the move is aimed at an opponent who is not protected."""
        if self.target is not None and self.target in facts.hands and not facts.board.protected[self.target]:
            self.theirs = facts.hands[self.target]

    @property
    def knockout(self) -> float:
        """The chance that the move knocks an opponent out."""
        rules = self.facts.rules
        if self.theirs is None:
            return 0.0
        if self.kind is Kind.BARON:
            return sum(self.theirs[: rules.index[self.kept]])
        named = rules.value(Kind.TSAREVNA) if self.kind is Kind.KNYAZ else self.guess
        return 0.0 if named is None else self.theirs[rules.index[named]]

    @property
    def targets_last_card(self) -> int | None:
        """What the target played on its last turn, if it has not had to draw a new card since."""
        for turn in reversed(self.facts.view.turns):
            if turn.move.target == self.target and turn.kind in (Kind.KNYAZ, Kind.TSAR):
                break
            if turn.seat == self.target:
                return turn.move.card
        return None


Rule: TypeAlias = Callable[[Option], float]
"""Scores an option. Only those with the best score are left for the next rule."""


def sure_knockout(option: Option) -> float:
    """Take a knockout that is certain."""
    return option.knockout > CERTAIN


def high_card_last(option: Option) -> float:
    """If you will not move again, keep the higher card."""
    return 0 if option.facts.moves_again(option.facts.view.seat) else option.kept


def duel_from_strength(option: Option) -> float:
    """Play a Baron if your other card beats three in four of those that they may hold, and not otherwise."""
    if option.kind is not Kind.BARON or option.theirs is None:
        return 0
    return 1 if option.knockout >= 0.75 else -1


def shelter(option: Option) -> float:
    """Play a Freylina as soon as you can."""
    return option.kind is Kind.FREYLINA


def shed_seen_card(option: Option) -> float:
    """Once someone has seen your card, play it, unless it is a Guard."""
    facts = option.facts
    return option.card is None or option.kept == facts.guard or not facts.keeps_seen_card(option.card)


def claim_spy(option: Option) -> float:
    """Play your first Spy at once."""
    return option.kind is Kind.SPY and option.facts.view.seat not in option.facts.board.spies


def low_card_first(option: Option) -> float:
    """Otherwise play the lower card, but a Priest before a Guard. With a Chancellor, keep the highest."""
    if option.kind is Kind.PRIEST and option.kept == option.facts.guard:
        return option.facts.rules.values[-1]
    return option.kept


def aim_at_open_seat(option: Option) -> float:
    """Aim at an opponent who is not protected, and never look at a card that you know."""
    return option.theirs is not None and not (
        option.kind is Kind.PRIEST and option.target in option.facts.known
    )


def read_tsaritsa(option: Option) -> float:
    """Whoever played the Tsaritsa probably holds a Knyaz or the Tsar: name one."""
    last = option.targets_last_card if option.guess is not None and option.knockout else None
    return last is not None and option.guess in option.facts.rules.cards[last].barred


def name_likely_card(option: Option) -> float:
    """Name the card with the most copies unseen. People keep the higher card, so count double each one that
    is above the target's last, but not the Freylina. In a tie, name the higher."""
    if option.guess is None or not option.knockout:
        return option.knockout
    last = option.targets_last_card
    kept = (
        last is not None
        and option.guess > last
        and option.facts.rules.kind(option.guess) is not Kind.FREYLINA
    )
    return round(option.knockout * (1 + kept), 6) + option.guess * 1e-8


RULES: Final[tuple[Rule, ...]] = (
    sure_knockout,
    high_card_last,
    duel_from_strength,
    shelter,
    shed_seen_card,
    claim_spy,
    low_card_first,
    aim_at_open_seat,
    read_tsaritsa,
    name_likely_card,
)


def following(rules: Sequence[Rule], facts: TurnFacts) -> list[float]:
    """1 for each legal move that the rules leave, taken in order. None of those is suicide."""
    view = facts.view
    left = {
        move: Option(facts, move) for move, safe in zip(view.legal, survivable(view), strict=True) if safe
    }
    for rule in rules:
        if len(left) > 1:
            scores = {move: rule(option) for move, option in left.items()}
            best = max(scores.values())
            left = {move: left[move] for move in left if scores[move] == best}
    return [float(move in left) for move in view.legal]


class RulesOfThumb(MixedController):
    def weigh(self, view: View, perceptor: Perceptor, rng: Random) -> Sequence[float]:
        return following(RULES, TurnFacts(view, perceptor.believe(view)))
