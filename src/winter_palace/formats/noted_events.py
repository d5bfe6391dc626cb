"""Turning the moves of a page of notes into the events that their writer saw."""

from collections.abc import Sequence
from typing import Final

from winter_palace.formats.framing import BadRecordError
from winter_palace.formats.moves import MoveJson
from winter_palace.language.catalogue import marked, tr
from winter_palace.language.errors import cause_of, in_move
from winter_palace.language.narration import Narrator
from winter_palace.rules import (
    AnyMove,
    Aside,
    Board,
    Bury,
    Discard,
    Draw,
    Event,
    Keep,
    Kind,
    Move,
    Out,
    Play,
    RuleSet,
    Seat,
    See,
    Swap,
    View,
    keeps,
)
from winter_palace.rules.cards import Duel, Hands, Targeted
from winter_palace.rules.hands import hands_after

_MISSING: Final = {
    "aside": marked("`aside` is missing: give the cards that were turned face up"),
    "drew": marked("`drew` is missing: give what you drew"),
    "saw": marked("`saw` is missing: give the other player's card"),
    "loser": marked("`loser` is missing: give who lost the Baron"),
    "discarded": marked("`discarded` is missing: give the card that went face up"),
    "redrew": marked("`redrew` is missing: give your new card"),
}
_OUT_OF_PLACE: Final = {
    "saw": marked("`saw` does not belong: you were shown no card"),
    "loser": marked("`loser` does not belong: it names the player whom a Baron knocked out"),
    "discarded": marked("`discarded` does not belong: no hand can have gone face up"),
    "redrew": marked("`redrew` does not belong: no Knyaz made you draw again"),
}


class NotedMove(MoveJson, frozen=True, omit_defaults=True):
    """A move, with what the writer saw of it. `docs/formats.md` gives each field's meaning."""

    drew: int | tuple[int, ...] | None = None
    saw: int | None = None
    loser: int | None = None
    discarded: int | None = None
    redrew: int | None = None


class BadNotesError(BadRecordError):
    """Notes that cannot be right. `move` is the index of the first that is wrong, if it is a move."""

    def __init__(self, reason: str, move: int | None = None) -> None:
        super().__init__(reason, move)
        self.reason, self.move = reason, move

    def __str__(self) -> str:
        return self.reason if self.move is None else in_move(self.move, self.reason)


class MissingFieldError(BadNotesError):
    """A field that is needed and does not follow from the rest."""

    def __init__(self, field: str, move: int | None = None) -> None:
        super().__init__(tr(_MISSING[field]), move)
        self.field, self.args = field, (field, move)


class _NotedHands(Hands):
    """What a noted move says of the hidden cards. `own` is the writer's card, unless the writer is out."""

    def __init__(self, board: Board, noted: NotedMove, index: int, writer: Seat, own: int | None) -> None:
        self.board, self._noted, self._index, self._writer, self._own = board, noted, index, writer, own

    def holds(self, seat: Seat, guess: int) -> bool:
        return self._noted.discarded is not None

    def shown(self, seat: Seat, to: Seat) -> int | None:
        return self.needed("saw") if to == self._writer else None

    def duel(self, player: Seat, target: Seat) -> Duel:
        lost, loser, saw = self._noted.discarded, self._noted.loser, None
        if loser is not None and loser not in (player, target):
            raise BadNotesError(tr("`loser` must be one of the two players who compared hands"), self._index)
        if self._writer in (player, target):
            other, saw = player + target - self._writer, self._noted.saw
            if lost is None and saw not in (None, self._own):
                raise MissingFieldError("discarded", self._index)
            if lost is not None and loser is None:
                loser = self._writer if lost == self._own else other
            if saw is None:
                saw = self._own if lost is None else lost if loser == other else self.needed("saw")
        # The writer's view keeps whichever of the two cards the writer was shown.
        return Duel(saw, saw, self.needed("loser") if loser is None and lost is not None else loser)

    def discarded(self, seat: Seat) -> int:
        return self.needed("discarded")

    def needed(self, field: str) -> int:
        value: int | None = getattr(self._noted, field)
        if value is None:
            raise MissingFieldError(field, self._index)
        return value


class NotedEvents:
    """Follows the turn and the writer's hand. Whether the hidden cards can fit is for `inference` to say."""

    def __init__(self, rules: RuleSet, names: Sequence[str], first: Seat, writer: Seat) -> None:
        self._rules, self._names, self._first, self._writer = rules, names, first, writer
        self._board, self._voice = Board.empty(rules, len(names)), Narrator(rules, names, writer)
        self._hands: Sequence[tuple[int, ...]] = [()] * len(names)
        self._index: int | None = None
        self._choosing = 0
        """How many cards the writer's Chancellor draws, until the choice is made."""
        self.turn: Seat | None = first
        self.events: list[Event] = []
        self.starts: list[int] = []
        """For each move, and for the draw after the last, the index of its first event."""

    @property
    def _hand(self) -> tuple[int, ...]:
        return self._hands[self._writer]

    def view(self, moving: bool = False) -> View:
        """With `moving`, the writer has just drawn."""
        legal: tuple[AnyMove, ...] = ()
        if moving:
            legal = keeps(self._hand) if self._choosing else self._board.legal(self._writer, self._hand)
        seats, events = len(self._names), tuple(self.events)
        return View(self._rules, seats, self._writer, self._first, events, self._hand, legal)

    def deal(self, dealt: int, aside: Sequence[int]) -> None:
        wanted = self._rules.face_up.get(len(self._names), 0)
        if wanted and not aside:
            raise MissingFieldError("aside")
        if aside and not wanted:
            raise BadNotesError(tr("`aside` must have no cards at this table, not {found}", found=len(aside)))
        if len(aside) != wanted:
            fields = {"wanted": wanted, "found": len(aside)}
            raise BadNotesError(tr("`aside` must have {wanted} cards at this table, not {found}", **fields))
        self._check_cards(dealt=[dealt], aside=aside)
        for seat in range(len(self._names)):
            self._draw(seat, dealt)
        self._add(*map(Aside, aside))

    def draw(self, drew: int | Sequence[int] | None, index: int | None = None) -> None:
        """The draw before the move `index`, or else the one with which the notes end."""
        self._index = index
        self.starts.append(len(self.events))
        cards = [] if drew is None else [drew] if isinstance(drew, int) else list(drew)
        if self.turn is None:
            if index is not None:
                raise self._wrong(tr("the round is already over"))
            if cards:
                raise self._wrong(tr("the round is already over, so `drew` does not belong"))
        elif self.turn != self._writer:
            if cards:
                name = self._names[self.turn]
                raise self._wrong(tr("`drew` does not belong: it is {name}'s turn, not yours", name=name))
            self._draw(self.turn, None)
        elif not cards:
            raise MissingFieldError("drew", index)
        elif len(cards) != (wanted := self._choosing or 1):
            raise self._wrong(
                tr("`drew` must be one card") if wanted == 1 else tr("`drew` must be a list of two cards")
            )
        else:
            self._check_cards(drew=cards)
            for card in cards:
                self._draw(self._writer, card)

    def move(self, noted: NotedMove, index: int) -> None:
        move = noted.move
        if bool(self._choosing) != isinstance(move, Keep):
            raise BadNotesError(
                tr("`keep` and `under` are missing: your Chancellor's choice is a move of its own")
                if self._choosing
                else tr("`keep` belongs only in the move after your own Chancellor"),
                index,
            )
        self.draw(noted.drew, index)
        mover, start = self.turn, len(self.events)
        assert mover is not None
        given = {name: [getattr(noted, name)] for name in ("card", "saw", "discarded", "redrew")}
        self._check_cards(**given)
        if isinstance(move, Keep):
            self._bury(move)
        else:
            move = self._as_played(mover, move)
            self._play(mover, move)
            own = self._hand[0] if self._hand else None
            self._resolve(mover, move, _NotedHands(self._board, noted, index, self._writer, own))
        self._refuse_unused(noted, self.events[start:])
        if not self._choosing:
            self.turn = self._board.next_turn(mover)

    def _bury(self, choice: Keep) -> None:
        if choice not in keeps(self._hand):
            raise self._wrong(
                tr("`keep` and `under` must be the cards that you held: {cards}", cards=self._held())
            )
        self._add(Bury(self._writer, len(choice.under), choice.under))
        self._choosing = 0

    def _as_played(self, mover: Seat, move: Move) -> Move:
        """With everyone protected, people still point at someone. The card is played with no effect."""
        bare, board = Move(move.card), self._board
        shielded = move.target in board.standing and board.protected[move.target]
        card = self._rules.cards[move.card]
        return bare if shielded and isinstance(card, Targeted) and not card.targets(board, mover) else move

    def _play(self, mover: Seat, move: Move) -> None:
        card, board, named = self._rules.cards[move.card], self._board, self._voice.named(move.card)
        if mover == self._writer:
            if move.card not in self._hand:
                why = tr("you held {cards}", cards=self._held())
                raise self._wrong(tr("you cannot have played {card:a}: {cause}", card=named, cause=why))
            if forbidden := board.why_forbidden(move.card, self._hand):
                raise self._wrong(cause_of(forbidden))
        offered = list(card.moves(board, mover))
        if move not in offered:
            if move.target is None and offered[0].target is not None:
                raise self._wrong(tr("`target` is missing: say on whom {card:the} was played", card=named))
            if move.guess is None and any(o.target == move.target and o.guess is not None for o in offered):
                raise self._wrong(tr("`guess` is missing: say which card {card:the} named", card=named))
            why = cause_of(card.objection(board, mover, move))
            raise self._wrong(
                self._voice.by(mover, "{cause} (it is your turn)", "{cause} (it is {name}'s turn)", cause=why)
            )
        self._add(Play(mover, *move))

    def _resolve(self, mover: Seat, move: Move, hands: _NotedHands) -> None:
        events = list(self._rules.cards[move.card].resolve(hands, mover, move))
        if self._rules.kind(move.card) is Kind.CHANCELLOR and events:
            # The writer's own draws are noted with the choice, which is a move of its own.
            self._choosing = len(events) if mover == self._writer else 0
            return self._add(*[] if self._choosing else [*events, Bury(mover, len(events))])
        for event in (event.seen_by(self._writer) for event in events):
            if type(event) is Draw:
                self._draw(event.seat, hands.needed("redrew") if event.seat == self._writer else None)
                continue
            if type(event) is Discard and event.seat == self._writer and (event.card,) != self._hand:
                fields = {"card": self._voice.named(event.card), "cards": self._held()}
                raise self._wrong(tr("you cannot have discarded {card:a}: you held {cards}", **fields))
            self._add(event)

    def _refuse_unused(self, noted: NotedMove, events: Sequence[Event]) -> None:
        used = {
            "saw": any(isinstance(event, See | Swap) and event.card is not None for event in events),
            "loser": Out(noted.loser or 0) in events,
            "discarded": any(type(event) is Discard for event in events),
            "redrew": Draw(self._writer, noted.redrew) in events,
        }
        for field, why in _OUT_OF_PLACE.items():
            if getattr(noted, field) is not None and not used[field]:
                raise self._wrong(tr(why))

    def _draw(self, seat: Seat, card: int | None) -> None:
        self._add(Draw(seat, card).seen_by(self._writer))

    def _add(self, *events: Event) -> None:
        self.events += events
        self._board, self._hands = self._board.after(events), hands_after(self._hands, events, self._writer)

    def _check_cards(self, **fields: Sequence[int | None]) -> None:
        for field, values in fields.items():
            for value in values:
                if value is not None and value not in self._rules.cards:
                    said = {"field": field, "found": value, "rules": self._rules.name}
                    raise self._wrong(
                        tr("`{field}` has {found}, which is no card of the {rules} rules", **said)
                    )

    def _wrong(self, reason: str) -> BadNotesError:
        return BadNotesError(reason, self._index)

    def _held(self) -> str:
        return self._voice.cards(self._hand)
