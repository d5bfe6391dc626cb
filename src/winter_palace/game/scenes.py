"""What the page draws. It knows no rule, so every fact, legal move, reason and sentence is worked out here.

Until a round is over, a scene is made from the person's view alone, unless all hands are asked for.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, Literal

from msgspec import Struct

from winter_palace.ai import Knowledge
from winter_palace.formats.moves import MoveJson
from winter_palace.game.cards import shown
from winter_palace.game.choices import CardChoice, KeepOption, MoveOffer
from winter_palace.rules import Bury, Discard, Draw, Event, Play, Seat, Swap, View
from winter_palace.table import Beat, Match, Narrator, Score
from winter_palace.table.narration import by_turn, sets_a_card_apart

_GRUDGE: Final = 3
"""A grudge shows once one seat has made so many attacks more than any other."""


class SeatScene(Struct):
    name: str
    tokens: int
    hand: list[int | None]
    """`None` is a card that lies face down."""
    known: int | None
    """The card that the viewer has seen here, while it must still be here."""
    knows_yours: bool
    discards: tuple[int, ...]
    total: int
    protected: bool
    spared: bool
    out: bool
    spy: bool
    """Whether it is still in, and has played or discarded a Spy."""
    grudge: str | None


class BuriedCard(Struct):
    card: int | None
    seat: Seat
    """Who put it under the deck."""


class Award(Struct):
    seat: Seat
    kind: Literal["win", "spy"]
    text: str


class RoundResult(Struct):
    winners: tuple[Seat, ...]
    headline: str
    reason: str
    champions: tuple[Seat, ...]
    """Who has won the match, if it is over."""
    match_headline: str | None
    awards: list[Award]
    spy: Seat | None
    unused: tuple[int, ...]
    """The cards that were never drawn, top first."""


class LogEntry(Struct):
    """A paragraph of the log."""

    seat: Seat | None
    card: int | None
    text: str


class Scene(Struct):
    rules: str
    number: int
    goal: int | None
    viewer: Seat
    turn: Seat | None
    last_turn: bool
    moves: int
    deck: int
    reserve: int
    """How many of `deck` lie apart from it."""
    under: list[BuriedCard]
    """Those of `deck` that a Chancellor put there, in the order in which they will be drawn."""
    totals: bool
    """Whether the totals of discards break a tie."""
    aside: tuple[int, ...]
    pile: list[int]
    playing: MoveJson | None
    """The move being resolved, whose card has yet to reach the pile."""
    seats: list[SeatScene]
    unseen: dict[int, int]
    log: list[LogEntry]
    choices: list[CardChoice]
    keeps: list[KeepOption]
    dilemma: str | None
    downfall: str | None
    """Why the viewer is out."""
    result: RoundResult | None


class Frame(Struct):
    """A beat to animate, and the scene that it leaves."""

    kind: str
    text: str
    seat: Seat | None
    target: Seat | None
    card: int | None
    scene: Scene
    cards: tuple[int, ...] | None = None
    """In a `bury`: the cards put under, if the viewer may see them, and `count` says how many."""
    count: int = 0


class Story:
    """A match's round as it is shown to the seat `match.human`."""

    def __init__(
        self, match: Match, *, open_hands: bool = False, familiar: bool = False, grudges: bool = False
    ) -> None:
        self._match, self._open_hands, self._grudges = match, open_hands, grudges
        self._view = match.view(match.human)
        self._names = [name.replace("'", "’") for name in match.record.players]
        self._narrator = Narrator(self._view.rules, self._names, match.human, familiar=familiar)
        self._events = match.round.events if open_hands else self._view.events
        self._beats = self._narrator.beats(self._events)

    def scene(self) -> Scene:
        """The round as it stands."""
        made, table = self._scene_after(len(self._beats)), self._match.round
        if self._view.legal:
            choices = MoveOffer(self._view, [seat.known for seat in made.seats], self._narrator)
            made.choices, made.keeps, made.dilemma = choices.cards(), choices.keeps(), choices.dilemma()
        if table.over:
            made.turn, made.playing, made.pile, made.log = None, None, _pile(self._events), self.log()
            for seat, hand, tokens in zip(made.seats, table.hands, self._match.tokens, strict=True):
                if hand and seat.known is None and seat is not made.seats[made.viewer]:
                    made.unseen[hand[0]] -= 1
                seat.hand, seat.tokens = list(hand), tokens
                seat.known, seat.knows_yours, seat.protected, seat.spared = None, False, False, False
            made.result = self._result()
        return made

    def paused(self, events: int) -> Scene:
        """The table between two turns, after so many events. No hand is turned up at the end."""
        made = self._scene_after(sum(beat.told <= events for beat in self._beats))
        made.turn = self._match.round.turn
        if not self._match.round.choosing:
            made.playing, made.pile = None, _pile(self._events[:events])
        return made

    def frames(self, since: int = 0) -> list[Frame]:
        """What has happened after the round's first `since` events, beat by beat."""
        made = [self._frame(count) for count, beat in enumerate(self._beats, 1) if beat.told > since]
        if made and self._match.round.over:
            made.append(
                Frame("end", self._narrator.ending(self._match.round), None, None, None, self.scene())
            )
        return made

    def log(self) -> list[LogEntry]:
        table = self._match.round
        return _log(self._beats) + (
            [LogEntry(None, None, self._narrator.ending(table))] if table.over else []
        )

    def _frame(self, count: int) -> Frame:
        beat = self._beats[count - 1]
        frame = Frame(beat.kind, beat.text, beat.seat, beat.target, beat.card, self._scene_after(count))
        if type(event := self._events[beat.told - 1]) is Bury:
            frame.cards, frame.count = event.cards, event.count
        return frame

    def _scene_after(self, count: int) -> Scene:
        beats, whole = self._beats[:count], self._view
        last, events = beats[-1], self._events[: beats[-1].told]
        hands = _hands(events, whole.seats, None if self._open_hands else whole.seat)
        held = tuple(card for card in hands[whole.seat] if card is not None)
        view = replace(whole, events=whole.events[: last.told], hand=held, legal=())
        turns = [turn for turn in whole.turns if turn.start < last.told]
        playing = turns[-1] if turns and last.kind != "draw" else None
        fall = next((turn for turn in turns if turn.out == view.seat and turn.end <= last.told), None)
        knowledge, pile, board = Knowledge.of(view), _pile(events), view.board
        placed = [*pile, *board.aside, *held, *knowledge.known]
        placed += [buried.card for buried in _under(view.events, board.deck_size)]
        return Scene(
            rules=shown(view.rules).name,
            number=self._match.number,
            goal=view.goal,
            viewer=view.seat,
            turn=playing.seat if playing else last.seat if last.kind == "draw" else None,
            last_turn=last.kind == "draw" and board.deck_size <= 1,
            moves=sum(type(event) in (Play, Bury) for event in events),
            deck=board.deck_size,
            reserve=min(board.deck_size, int(sets_a_card_apart(view.rules))),
            under=_under(events, board.deck_size),
            totals=view.rules.discards_break_ties,
            aside=board.aside,
            pile=pile[:-1] if playing else pile,
            playing=MoveJson.of(playing.move) if playing else None,
            seats=[self._seat(view, knowledge, seat, hand) for seat, hand in enumerate(hands)],
            unseen={value: view.rules.copies[value] - placed.count(value) for value in view.rules.values},
            log=_log(beats),
            choices=[],
            keeps=[],
            dilemma=None,
            downfall=fall and self._narrator.downfall(fall),
            result=None,
        )

    def _seat(self, view: View, knowledge: Knowledge, seat: Seat, hand: list[int | None]) -> SeatScene:
        board, record = view.board, self._match.record
        return SeatScene(
            name=self._names[seat],
            tokens=Score.before(record).tokens[seat],
            hand=hand,
            known=knowledge.known[seat],
            knows_yours=seat in knowledge.seen_by,
            discards=board.discards[seat],
            total=board.total(seat),
            protected=board.protected[seat] and not board.out[seat],
            spared=seat == record.courtesy and not board.discards[seat],
            out=board.out[seat],
            spy=seat in board.spies,
            grudge=self._grudge(seat) if self._grudges and seat != view.seat else None,
        )

    def _grudge(self, seat: Seat) -> str | None:
        """Whom the seat would rather target, other things being equal. With one rival there is no choice."""
        attacks = Score.before(self._match.record).attacks[seat]
        most, second, *others = sorted(attacks, reverse=True)
        if not others or most - second < _GRUDGE:
            return None
        foe = self._narrator.listed([attacks.index(most)])
        return f"{self._names[seat]} has it in for {foe}, after {most} attacks."

    def _result(self) -> RoundResult:
        table, champions, narrator = self._match.round, self._match.champions, self._narrator
        awards = [Award(seat, "win", narrator.award(table, seat)) for seat in table.winners]
        reason = narrator.reason(table)
        if table.spy is None:
            reason = f"{reason} {narrator.spy(table)}".rstrip()
        else:
            awards.append(Award(table.spy, "spy", narrator.spy(table)))
        crowned = narrator.headline(champions, "match") if champions else None
        headline = narrator.headline(table.winners)
        return RoundResult(
            table.winners, headline, reason, champions, crowned, awards, table.spy, table.undrawn
        )


def _hands(events: Sequence[Event], seats: int, only: Seat | None) -> list[list[int | None]]:
    """Each hand after `events`: all of them face up, or `only` that one."""
    hands: list[list[int | None]] = [[] for _ in range(seats)]
    for event in events:
        if type(event) is Draw:
            hands[event.seat].append(event.card)
        elif type(event) is Play or type(event) is Discard:
            hand = hands[event.seat]
            hand.remove(event.card if event.card in hand else None)
        elif type(event) is Bury:
            for card in event.cards or [None] * event.count:
                hands[event.seat].remove(card)
        elif type(event) is Swap and only is None:
            hands[event.seat], hands[event.target] = hands[event.target], hands[event.seat]
        elif type(event) is Swap and only is not None and event.card is not None:
            hands[only] = [event.card]
    return hands


def _pile(events: Sequence[Event]) -> list[int]:
    """Bottom first. A played card lands once it is resolved, on top of what it made anyone discard."""
    pile: list[int] = []
    for event in events:
        if type(event) is Play:
            pile.append(event.card)
        elif type(event) is Discard:
            pile.insert(-1, event.card)
    return pile


def _under(events: Sequence[Event], deck_size: int) -> list[BuriedCard]:
    """The cards put under the deck that have yet to be drawn. Only the one set aside lies beyond them."""
    buried = [
        BuriedCard(card, event.seat)
        for event in events
        if type(event) is Bury
        for card in event.cards or [None] * event.count
    ]
    return buried[max(len(buried) - deck_size + 1, 0) :]


def _log(beats: Sequence[Beat]) -> list[LogEntry]:
    entries = []
    for turn in by_turn(beats):
        if text := " ".join(beat.text for beat in turn if beat.text):
            card = next((beat.card for beat in turn if beat.kind == "play"), None)
            entries.append(LogEntry(turn[0].seat if turn[0].move else None, card, text))
    return entries
