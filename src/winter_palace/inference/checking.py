"""Whether some round could have given a view, and if none could, which move is the first that cannot be."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from winter_palace.inference.clues import Clues, ImpossibleViewError, Piece
from winter_palace.inference.feasibility import fits, is_possible
from winter_palace.inference.sampling import histories
from winter_palace.language.catalogue import either, listed, tr
from winter_palace.language.errors import cause_of, in_move
from winter_palace.language.narration import Narrator
from winter_palace.rules import Aside, Bury, Draw, Event, Kind, Outcome, Play, Round, Seat, Turn, View


class ImpossibleMoveError(ImpossibleViewError):
    """The first point at which a view cannot have happened."""

    def __init__(self, reason: str, event: int, move: int | None) -> None:
        super().__init__(reason, event, move)
        self.reason, self.event = reason, event
        self.move = move
        """The index in `view.turns`, or `None` in the deal. A turn's own draw counts as part of it."""

    def __str__(self) -> str:
        return (
            tr("the deal: {cause}", cause=self.reason)
            if self.move is None
            else in_move(self.move, self.reason)
        )


def check(view: View, names: Sequence[str] = ()) -> Round:
    """A round that gives the events of `view`, whose seats and cards must exist.

    If there is none it raises `ImpossibleMoveError`, which calls the viewer "you" and the others by `names`.
    """
    if isinstance(round_ := _example(view), Round):
        return round_
    events = view.events
    starts = [0, *(at for at, event in enumerate(events) if at and type(event) in (Draw, Aside, Play, Bury))]
    ends = [*starts[1:], len(events)]
    first = bisect_left(ends, True, key=lambda end: isinstance(_example(_upto(view, end)), str))
    start, failing = starts[first], _upto(view, ends[first])
    reason = str(_example(failing))
    # Events that are out of all order have no better explanation than that one.
    with suppress(ImpossibleViewError, LookupError, ValueError):
        reason = _Explanation(failing, names).of(start) or reason
    earlier = _upto(view, start).turns
    with_last = type(events[start]) is not Play and bool(earlier) and _goes_on(earlier[-1], events[start])
    dealing = start < view.seats + view.rules.face_up.get(view.seats, 0)
    raise ImpossibleMoveError(reason, start, None if dealing else len(earlier) - with_last)


def _upto(view: View, end: int, *more: Event) -> View:
    return replace(view, events=(*view.events[:end], *more))


def _example(view: View) -> Round | str:
    """A round that gives the view, or what went wrong."""
    try:
        rng = np.random.default_rng(0)
        return histories(view, 30, rng).round(view, 0, rng)
    except ImpossibleViewError as error:
        return cause_of(error)


def _goes_on(turn: Turn, event: Event) -> bool:
    """Whether `event` is still part of the turn before it."""
    if type(event) is not Draw:
        return True
    redraws = turn.discarded is not None and turn.out is None and turn.end == turn.start + 2
    chooses = turn.kind is Kind.CHANCELLOR and not turn.buried and event.seat == turn.seat
    return redraws or chooses


class _Explanation:
    """Says why the last step of a view is impossible, by trying what it claims one part at a time."""

    def __init__(self, view: View, names: Sequence[str]) -> None:
        self.view, self.rules = view, view.rules
        self.voice = Narrator(view.rules, names or [f"seat {seat}" for seat in range(view.seats)], view.seat)

    def of(self, start: int) -> str | None:
        event, before = self.view.events[start], Clues(_upto(self.view, start))
        if type(event) is Play:
            turn = self.view.turns[-1]
            return self._card_played(turn, before) or self._outcome(turn)
        if type(event) is Bury and event.cards is not None:
            held = self._known(before, before.hands[event.seat])
            if Counter(event.cards) - Counter(held):
                cards = self.voice.cards(held)
                return tr("you cannot have put those cards under the deck: you held {cards}", cards=cards)
        if isinstance(event, Draw | Aside) and event.card is not None:
            fields = {
                "card": self.voice.named(event.card),
                "cause": self._why_not(before, None, [event.card]),
            }
            if fields["cause"] and type(event) is Draw:
                return tr("you cannot have drawn {card:a}: {cause}", **fields)
            if fields["cause"]:
                return tr("{card:a} cannot lie face up: {cause}", **fields)
        return None

    def _card_played(self, turn: Turn, before: Clues) -> str | None:
        seat, value, hand, voice = turn.seat, turn.move.card, before.hands[turn.seat], self.voice
        card = self.rules.cards[value]
        if len(hand) != 2:
            return None
        if turn.move not in card.moves(turn.board, seat):
            return cause_of(card.objection(turn.board, seat, turn.move))
        if is_possible(_upto(self.view, turn.start, Play(seat, value))):
            return None
        held = self._known(before, hand)
        if len(held) == 2 and value not in held:
            why = voice.by(seat, "you held {cards}", "{name} held {cards}", cards=voice.cards(held))
        elif any(_may_be(before, piece, [value]) for piece in hand):
            barring = [other for other in self.rules.values if self.rules.cards[other].forbids(value)]
            why = voice.by(
                seat,
                "you held {cards}, who must be played instead",
                "{name} held {cards}, who must be played instead",
                cards=voice.cards(barring, either),
            )
        else:
            why = self._whereabouts(before, [value]) or tr("no such card can have been in that hand")
        fields = {"card": voice.named(value), "cause": why}
        return voice.by(
            seat,
            "you cannot have played {card:a}: {cause}",
            "{name} cannot have played {card:a}: {cause}",
            **fields,
        )

    def _outcome(self, turn: Turn) -> str | None:
        mover, (_, target, guess), values, voice = turn.seat, turn.move, self.rules.values, self.voice
        clues = Clues(_upto(self.view, turn.start, Play(mover, turn.move.card)))
        giver = target if mover == self.view.seat else mover
        shown = (target, turn.target_card), (mover, turn.mover_card), (giver, turn.received)
        for seat, value in (*shown, (target if turn.out is None else turn.out, turn.discarded)):
            if seat is not None and value is not None:
                if why := self._why_not(clues, seat, [value]):
                    fields = {"card": voice.named(value), "cause": why}
                    return voice.by(
                        seat,
                        "you cannot have held {card:a}: {cause}",
                        "{name} cannot have held {card:a}: {cause}",
                        **fields,
                    )
                clues.reveal(clues.hands[seat][0], self.rules.index[value])
        if target is None:
            return None
        if turn.outcome is Outcome.MISSED:
            why = self._why_not(clues, target, [value for value in values if value != guess])
            return why and tr("the guess cannot have missed: {cause}", cause=why)
        if turn.outcome is Outcome.HIT and guess is not None and turn.discarded != guess:
            return tr("only {card:a} can be knocked out by that guess", card=voice.named(guess))
        if turn.outcome in (Outcome.WON, Outcome.LOST) and turn.discarded is not None:
            winner = mover if turn.outcome is Outcome.WON else target
            higher = [value for value in values if value > turn.discarded]
            why = self._why_not(clues, winner, higher) if higher else tr("no card is higher")
            fields = {"card": voice.named(turn.discarded), "cause": why}
            return why and voice.by(
                winner,
                "you cannot have beaten {card:a}: {cause}",
                "{name} cannot have beaten {card:a}: {cause}",
                **fields,
            )
        if turn.outcome is Outcome.TIED:
            pair = voice.listed([mover, target])
            return tr("{names} cannot have tied: there is no card that both could have held", names=pair)
        return None

    def _why_not(self, clues: Clues, seat: Seat | None, values: Sequence[int]) -> str | None:
        """Why a seat's card, or else the next one drawn, is none of `values`, unless it may be one."""
        piece, voice = clues.next_draw if seat is None else clues.hands[seat][0], self.voice
        if _may_be(clues, piece, values):
            return None
        if (piece is None or clues.known[piece] is None) and (where := self._whereabouts(clues, values)):
            return where
        could = [value for value in self.rules.values if _may_be(clues, piece, [value])]
        cards = voice.cards(could, either)
        if seat is None and len(could) == 1:
            return tr("the next card was {cards}", cards=cards)
        if seat is None:
            return tr("the next card can only have been {cards}", cards=cards)
        if len(could) == 1:
            return voice.by(seat, "your card was {cards}", "{name}'s card was {cards}", cards=cards)
        return voice.by(
            seat,
            "your card can only have been {cards}",
            "{name}'s card can only have been {cards}",
            cards=cards,
        )

    def _whereabouts(self, clues: Clues, values: Sequence[int]) -> str | None:
        """Where every copy of these cards is, if that is known."""
        (_, left), voice = clues.hidden(), self.voice
        if any(left[self.rules.index[value]] > 0 for value in values) or len(values) > 3:
            return None
        places = []
        for value in values:
            card, copies = voice.named(value), self.rules.copies[value]
            for seat, hand in enumerate(clues.hands):
                if held := [value] * self._known(clues, hand).count(value):
                    places.append(
                        voice.by(seat, "you hold {cards}", "{name} holds {cards}", cards=voice.cards(held))
                    )
            if value in self._known(clues, clues.under):
                places.append(tr("{card:a} is under the deck", card=card))
            if (face_up := copies - clues.face_down[self.rules.index[value]]) and copies == 1:
                places.append(tr("{card:a} is face up", card=card))
            elif face_up == copies:
                places.append(tr("every {card} is face up", card=card))
            elif face_up:
                places.append(tr("every other {card} is face up", card=card))
        return listed(places)

    def _known(self, clues: Clues, pieces: Iterable[Piece]) -> list[int]:
        return [value for value in map(clues.value, pieces) if value is not None]


def _may_be(clues: Clues, piece: Piece | None, values: Sequence[int]) -> bool:
    possible = np.isin(clues.view.rules.values, values).astype(float)
    return fits(clues.supposing(piece, possible))
