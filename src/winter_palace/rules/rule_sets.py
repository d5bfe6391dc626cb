"""The rule sets: which cards there are, and where the two games differ."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from types import MappingProxyType

from winter_palace.rules import cards
from winter_palace.rules.cards import Card
from winter_palace.rules.errors import BadDealError


@dataclass(frozen=True, eq=False)
class RuleSet:
    name: str
    cards: Mapping[int, Card] = field(repr=False)
    copies: Mapping[int, int] = field(repr=False)
    seat_counts: tuple[int, ...] = field(repr=False)
    may_target_protected: bool = field(repr=False)
    face_up: Mapping[int, int] = field(repr=False)
    """By number of seats, the cards turned face up after the deal."""
    goals: Mapping[int, int] = field(repr=False)
    """By number of seats, the tokens that win a match. Empty for an endless one."""

    @cached_property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted(self.cards))

    @cached_property
    def deck(self) -> tuple[int, ...]:
        """Every card, lowest first."""
        return tuple(value for value in self.values for _ in range(self.copies[value]))

    def shuffled(self, rng: Random) -> tuple[int, ...]:
        return tuple(rng.sample(self.deck, len(self.deck)))

    def check_seats(self, seats: int) -> None:
        if seats not in self.seat_counts:
            fewest, most = min(self.seat_counts), max(self.seat_counts)
            allowed = str(most) if fewest == most else f"{fewest} to {most}"
            raise BadDealError(f"the {self.name} rules need {allowed} players, not {seats}")

    def __reduce__(self) -> tuple[Callable[[str], "RuleSet"], tuple[str]]:
        # Rule sets are compared by identity, which must survive a copy or a trip to a worker.
        return rule_set, (self.name,)


_BOX = (
    (cards.Guard(), 5),
    (cards.Priest(), 2),
    (cards.Baron(), 2),
    (cards.Freylina(), 2),
    (cards.Knyaz(), 2),
    (cards.Tsar(), 1),
    (cards.Tsaritsa(), 1),
    (cards.Tsarevna(), 1),
)
_CARDS = MappingProxyType({card.value: card for card, _ in _BOX})
_COPIES = MappingProxyType({card.value: copies for card, copies in _BOX})

WINTER_PALACE = RuleSet(
    "winter-palace",
    _CARDS,
    _COPIES,
    seat_counts=(4,),
    may_target_protected=True,
    face_up=MappingProxyType({}),
    goals=MappingProxyType({}),
)
CLASSIC = RuleSet(
    "classic",
    _CARDS,
    _COPIES,
    seat_counts=(2, 3, 4),
    may_target_protected=False,
    face_up=MappingProxyType({2: 3}),
    goals=MappingProxyType({2: 7, 3: 5, 4: 4}),
)
RULE_SETS: Mapping[str, RuleSet] = MappingProxyType({rules.name: rules for rules in (WINTER_PALACE, CLASSIC)})


def rule_set(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise BadDealError(f"unknown rules {name[:40]!r}: choose {' or '.join(RULE_SETS)}")
    return RULE_SETS[name]
