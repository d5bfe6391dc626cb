"""The rule sets: which cards there are, and where the games differ."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from random import Random
from types import MappingProxyType
from typing import Any

from winter_palace.rules import cards
from winter_palace.rules.cards import Card
from winter_palace.rules.errors import BadDealError, Sentence
from winter_palace.rules.moves import Kind

_CARDS_A_SEAT = 3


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
    discards_break_ties: bool = field(default=True, repr=False)

    @property
    def extra_tokens(self) -> bool:
        """Whether a round may give out tokens beyond one win's worth, so that moves are ranked by worth."""
        return not self.discards_break_ties

    def kind(self, value: int) -> Kind:
        return self.cards[value].kind

    def value(self, kind: Kind) -> int | None:
        """The value of a kind of card, or `None` if this rule set has no such card. The Spy's is 0."""
        return self._values.get(kind)

    @cached_property
    def _values(self) -> dict[Kind, int]:
        return {card.kind: value for value, card in self.cards.items()}

    @cached_property
    def index(self) -> Mapping[int, int]:
        """The place of each value in `values`, and so in every list that has an entry for each card."""
        return {value: place for place, value in enumerate(self.values)}

    @cached_property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted(self.cards))

    @cached_property
    def deck(self) -> tuple[int, ...]:
        """Every card, lowest first."""
        return tuple(value for value in self.values for _ in range(self.copies[value]))

    def shuffled(self, rng: Random) -> tuple[int, ...]:
        return tuple(rng.sample(self.deck, len(self.deck)))

    def with_deck(self, values: Iterable[int]) -> "RuleSet":
        """These rules with only some of the box's cards, such as `[1, 1, 2, 3, 4, 5, 8]`.

        No card is turned face up, and there is a seat for every three cards beyond the first. The result is
        named like `classic:1123458`, and `rule_set` knows it by that name.
        """
        box, counts = rule_set(self.name.partition(":")[0]), Counter(values)
        for value, count in counts.items():
            if value not in box.cards:
                raise BadDealError(
                    Sentence(
                        "the {rules} rules have no card of value {value}", rules=box.name, value=repr(value)
                    )
                )
            if count > box.copies[value]:
                card, wanted = box.cards[value], box.copies[value]
                raise BadDealError(
                    Sentence(
                        "the box has {wanted} of the {card}, not {found}",
                        card=card,
                        wanted=wanted,
                        found=count,
                    )
                )
        fewest = _CARDS_A_SEAT * min(box.seat_counts) + 1
        if counts.total() < fewest or box.value(Kind.GUARD) not in counts:
            raise BadDealError(
                Sentence(
                    "a deck for the {rules} rules needs {fewest} cards or more, with a Guard",
                    rules=box.name,
                    fewest=fewest,
                )
            )
        return _with_deck(box, tuple(sorted(map(int, counts.elements()))))

    def check_seats(self, seats: int) -> None:
        if seats not in self.seat_counts:
            fewest, most = min(self.seat_counts), max(self.seat_counts)
            fields: dict[str, Any] = {"rules": self.name, "most": most, "found": seats}
            if fewest == most:
                raise BadDealError(Sentence("the {rules} rules need {most} players, not {found}", **fields))
            raise BadDealError(
                Sentence(
                    "the {rules} rules need {fewest} to {most} players, not {found}", fewest=fewest, **fields
                )
            )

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
_MODERN_BOX = (
    (cards.Spy(), 2),
    (cards.Guard(), 6),
    *_BOX[1:5],
    (cards.Chancellor(), 2),
    (cards.Tsar(7), 1),
    (cards.Tsaritsa(8, barred=(5, 7)), 1),
    (cards.Tsarevna(9), 1),
)
MODERN = RuleSet(
    "modern",
    MappingProxyType({card.value: card for card, _ in _MODERN_BOX}),
    MappingProxyType({card.value: copies for card, copies in _MODERN_BOX}),
    seat_counts=(2, 3, 4, 5, 6),
    may_target_protected=False,
    face_up=MappingProxyType({2: 3}),
    goals=MappingProxyType({2: 6, 3: 5, 4: 4, 5: 3, 6: 3}),
    discards_break_ties=False,
)
RULE_SETS: Mapping[str, RuleSet] = MappingProxyType(
    {rules.name: rules for rules in (WINTER_PALACE, CLASSIC, MODERN)}
)


def rule_set(name: str) -> RuleSet:
    """One of `RULE_SETS`, or one of them with a smaller deck, such as `classic:1123458`."""
    box, colon, deck = name.partition(":")
    if box not in RULE_SETS:
        *others, last = RULE_SETS
        raise BadDealError(
            Sentence(
                "unknown rules {found}: choose {others} or {last}",
                found=repr(name[:40]),
                others=", ".join(others),
                last=last,
            )
        )
    if colon and not (deck.isascii() and deck.isdigit()):
        raise BadDealError(
            Sentence(
                "a deck is a digit for each card, as in classic:1123458, not {found}", found=repr(deck[:40])
            )
        )
    return RULE_SETS[box].with_deck(map(int, deck)) if colon else RULE_SETS[box]


@cache
def _with_deck(box: RuleSet, deck: tuple[int, ...]) -> RuleSet:
    seat_counts = tuple(seats for seats in box.seat_counts if _CARDS_A_SEAT * seats < len(deck))
    return replace(
        box,
        name=f"{box.name}:{''.join(map(str, deck))}",
        cards=MappingProxyType({value: box.cards[value] for value in deck}),
        copies=MappingProxyType(dict(Counter(deck))),
        seat_counts=seat_counts,
        face_up=MappingProxyType({}),
        goals=MappingProxyType({seats: goal for seats, goal in box.goals.items() if seats in seat_counts}),
    )
