"""A player that follows a list of rules that a person can remember, and counts the cards.

`coach/guide_words.py` has each rule's wording, by its name.
"""

from collections.abc import Callable, Sequence
from math import prod
from random import Random
from typing import Final, TypeAlias

from winter_palace.ai.controllers.facts import CERTAIN, TurnFacts
from winter_palace.ai.controllers.uniform import survivable
from winter_palace.ai.interfaces import MixedController, Perceptor
from winter_palace.rules import AnyMove, Keep, Kind, Outcome, RuleSet, Turn, View


class Option:
    """One legal move, as the rules speak of it."""

    def __init__(self, facts: TurnFacts, move: AnyMove) -> None:
        self.facts, rules = facts, facts.rules
        self.kept = facts.view.kept(move)
        parts: tuple[int | None, ...] = (None, None, None) if isinstance(move, Keep) else move
        self.card, self.target, self.guess = parts
        self.kind = None if self.card is None else rules.kind(self.card)
        self.kept_kind = rules.kind(self.kept)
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
    def unbeaten(self) -> float:
        """The chance that no opponent holds a higher card than the one kept."""
        return prod(sum(hand[: self.facts.rules.index[self.kept] + 1]) for hand in self.facts.hands.values())

    @property
    def targets_turns(self) -> list[Turn]:
        """The turns made by the target or aimed at it, since a Knyaz or the Tsar last gave it a new card."""
        found: list[Turn] = []
        for turn in self.facts.view.turns:
            aimed, made = turn.move.target == self.target, turn.seat == self.target
            if aimed or made:
                renewed = turn.outcome is Outcome.SWAPPED or (aimed and turn.outcome is Outcome.REDREW)
                found = [] if renewed else [*found, turn]
        return found


Rule: TypeAlias = Callable[[Option], float]
"""Scores an option. Only those with the best score are left for the next rule."""

_ATTACKS: Final = (Kind.KNYAZ, Kind.TSAR, Kind.GUARD)  # the best last
_DUELLISTS: Final = (Kind.CHANCELLOR, Kind.TSAR, Kind.TSARITSA, Kind.TSAREVNA)


def sure_knockout(option: Option) -> float:
    return option.knockout > CERTAIN


def last_turn(option: Option) -> float:
    if option.facts.moves_again(option.facts.view.seat):
        return 0
    if option.unbeaten >= 0.5:
        return len(_ATTACKS) + 1 + option.kept
    return _ATTACKS.index(option.kind) + 1 if option.kind in _ATTACKS else 0


def duel_from_strength(option: Option) -> float:
    if option.kind is not Kind.BARON or option.theirs is None:
        return 0
    return 1 if option.kept_kind in _DUELLISTS and option.knockout > 0.5 else -1


def shelter(option: Option) -> float:
    return _sheltering(option, (Kind.GUARD, Kind.PRIEST, Kind.KNYAZ))


def shelter_after_spying(option: Option) -> float:
    return _sheltering(option, (Kind.SPY, Kind.PRIEST))


def _sheltering(option: Option, first: tuple[Kind, ...]) -> float:
    """The kinds that come `first` are played before a Freylina on the player's first turn."""
    opening = not option.facts.board.discards[option.facts.view.seat] and option.kept_kind in first
    return (option.kind is Kind.FREYLINA) * (-1 if opening else 1)


def shed_seen_card(option: Option) -> float:
    facts = option.facts
    return option.card is None or option.kept == facts.guard or not facts.keeps_seen_card(option.card)


def low_card_first(option: Option) -> float:
    spends = option.kind is Kind.PRIEST or (option.kind is Kind.KNYAZ and option.facts.board.deck_size > 6)
    return option.facts.rules.values[-1] if spends and option.kept_kind is Kind.GUARD else option.kept


def high_card_kept(option: Option) -> float:
    spends = option.kind is Kind.PRIEST and option.kept_kind is Kind.GUARD
    return option.facts.rules.values[-1] if spends else option.kept


def aim_at_open_seat(option: Option) -> float:
    return option.theirs is not None and not (
        option.kind is Kind.PRIEST and option.target in option.facts.known
    )


def name_own_card(option: Option) -> float:
    if option.guess != option.kept or option.facts.board.deck_size <= 4:
        return False
    facts = option.facts
    return max(Option(facts, move).knockout for move in facts.view.legal if move[0] == option.card) < 0.4


def name_high_card(option: Option) -> float:
    if option.guess is None:
        return 0
    missed = any(
        turn.outcome is Outcome.MISSED and turn.move[1:] == (option.target, option.guess)
        for turn in option.targets_turns
    )
    return round(option.knockout * (option.guess + 0.01) * (0.01 if missed else 1), 9)


def choose_target(option: Option) -> float:
    if option.target is None:
        return 0
    turns = sum(turn.seat == option.target for turn in option.targets_turns)
    seats = option.facts.view.seats
    wait = (option.target - option.facts.view.seat) % seats / seats
    return -(turns + wait) if option.kind is Kind.BARON else turns + wait


_AIMING: Final = (aim_at_open_seat, name_own_card, name_high_card, choose_target)


def rules_for(rules: RuleSet) -> tuple[Rule, ...]:
    """Each edition has its own."""
    if rules.value(Kind.SPY) is None:
        return sure_knockout, last_turn, duel_from_strength, shelter, shed_seen_card, low_card_first, *_AIMING
    spending = duel_from_strength, shelter_after_spying, shed_seen_card, high_card_kept
    return sure_knockout, last_turn, *spending, *_AIMING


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
        return following(rules_for(view.rules), TurnFacts(view, perceptor.believe(view)))
