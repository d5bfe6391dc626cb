"""What each move came to, worked out from the events once, so that no reader of them needs the rules."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from winter_palace.rules.board import Board
from winter_palace.rules.events import Bury, Discard, Draw, Event, Out, Play, See, Swap
from winter_palace.rules.moves import Kind, Move, Seat
from winter_palace.rules.rule_sets import RuleSet


class Outcome(Enum):
    NOTHING = auto()
    """A Tsaritsa, a Spy, a card with nobody to target, or a Chancellor with nothing to draw."""
    BLOCKED = auto()
    """The target was protected."""
    HIT = auto()
    MISSED = auto()
    LOOKED = auto()
    WON = auto()
    """The mover's Baron, as are the next two."""
    LOST = auto()
    TIED = auto()
    PROTECTED = auto()
    REDREW = auto()
    """A Knyaz's target discarded and drew again."""
    FATAL = auto()
    """The Tsarevna was played, or discarded by a Knyaz."""
    SWAPPED = auto()
    EXCHANGED = auto()
    """A Chancellor drew. He is still choosing while `Turn.buried` is 0."""


class Turn(NamedTuple):
    """One card played, and all that followed. A card that the viewer did not see is `None`."""

    seat: Seat
    move: Move
    kind: Kind
    outcome: Outcome
    board: Board
    """As it was when the move was chosen, after the mover's draw."""
    start: int
    """The index of the `Play` among the events. Those of this turn run up to `end`."""
    end: int
    drew: int | None
    """The mover's draw before the move."""
    out: Seat | None = None
    """Who was knocked out."""
    discarded: int | None = None
    """The hand that went face up: that of `out`, or else of a Knyaz's target."""
    redrew: int | None = None
    """The new card of a Knyaz's target."""
    target_card: int | None = None
    """The target's hand, as a Priest or a Baron showed it to the mover."""
    mover_card: int | None = None
    """The mover's hand, as a Baron showed it to the target."""
    received: int | None = None
    """What the viewer holds after a Tsar's swap. In a `Round`, what the mover holds."""
    extra: tuple[int | None, ...] = ()
    """The cards that a Chancellor drew."""
    buried: int = 0
    """How many he put under the deck."""
    under: tuple[int, ...] | None = None
    """Which, in the order in which they will be drawn."""

    @property
    def victor(self) -> Seat | None:
        """Who is credited with the knockout. A Baron that backfires is its target's; suicide is nobody's."""
        if self.outcome is Outcome.LOST:
            return self.move.target
        return None if self.out in (None, self.seat) else self.seat


def turns(events: Sequence[Event], rules: RuleSet, seats: int) -> tuple[Turn, ...]:
    """The turns among the events of a round, or of anyone's view of it."""
    found, board, done = [], Board.empty(rules, seats), 0
    for start, event in enumerate(events):
        if type(event) is Play:
            board, done = board.after(events[done:start]), start
            found.append(_turn(events, start, event, board))
    return tuple(found)


def _turn(events: Sequence[Event], start: int, play: Play, board: Board) -> Turn:
    kind, draw = board.rules.cards[play.card].kind, events[start - 1]
    out = discarded = redrew = target_card = mover_card = received = under = None
    extra: tuple[int | None, ...] = ()
    end, buried, owed = start + 1, 0, False
    for event in events[end:]:
        if type(event) is Draw:
            if owed:
                redrew, owed = event.card, False
            elif kind is Kind.CHANCELLOR and not buried:
                extra += (event.card,)
            else:
                break
        elif type(event) is Discard:
            discarded, owed = event.card, True
        elif type(event) is Out:
            out, owed = event.seat, False
        elif type(event) is See:
            if event.by == play.seat:
                target_card = event.card
            else:
                mover_card = event.card
        elif type(event) is Swap:
            received = event.card
        elif type(event) is Bury:
            buried, under = event.count, event.cards
        else:
            break
        end += 1
    return Turn(
        play.seat,
        play.move,
        kind,
        _outcome(play, board, [type(event) for event in events[start + 1 : end]], out),
        board,
        start,
        end,
        draw.card if type(draw) is Draw else None,
        out,
        discarded,
        redrew,
        target_card,
        mover_card,
        received,
        extra,
        buried,
        under,
    )


def _outcome(play: Play, board: Board, followed: list[type[Event]], out: Seat | None) -> Outcome:
    """It is read from the events that followed, so that a new card needs nothing here."""
    card = board.rules.cards[play.card]
    if play.target is not None and board.protected[play.target]:
        return Outcome.BLOCKED
    if play.guess is not None:
        return Outcome.HIT if followed else Outcome.MISSED
    if followed.count(See) == 2:
        return Outcome.TIED if out is None else Outcome.LOST if out == play.seat else Outcome.WON
    if card.fatal or out is not None:
        return Outcome.FATAL
    if followed:
        return _BY_FIRST_EVENT.get(followed[0], Outcome.NOTHING)
    return Outcome.PROTECTED if card.protects else Outcome.NOTHING


_BY_FIRST_EVENT: dict[type[Event], Outcome] = {
    See: Outcome.LOOKED,
    Swap: Outcome.SWAPPED,
    Discard: Outcome.REDREW,
    Draw: Outcome.EXCHANGED,
}
