"""What the page draws. It knows no rule, so every fact, legal move, reason and sentence is worked out here.

Until a round is over, a scene is made from the person's view alone, unless all hands are asked for.
"""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from winter_palace.ai import Knowledge
from winter_palace.formats.moves import MoveJson
from winter_palace.rules import Discard, Draw, Event, Move, Play, Seat, Swap, View
from winter_palace.rules.cards import Targeted
from winter_palace.table import Beat, Match, Narrator, Score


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


class MoveOption(Struct):
    move: MoveJson
    note: str | None
    """A few words to show on its target."""
    warning: str | None
    """Why the person should confirm it first."""


class CardChoice(Struct):
    """A card in hand, and what can be done with it."""

    card: int
    forbidden: str | None
    options: list[MoveOption]


class RoundResult(Struct):
    winners: tuple[Seat, ...]
    headline: str
    reason: str
    champions: tuple[Seat, ...]
    """Who has won the match, if it is over."""
    match_headline: str | None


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
    aside: tuple[int, ...]
    pile: list[int]
    playing: MoveJson | None
    """The move being resolved, whose card has yet to reach the pile."""
    seats: list[SeatScene]
    unseen: dict[int, int]
    log: list[LogEntry]
    choices: list[CardChoice]
    result: RoundResult | None


class Frame(Struct):
    """A beat to animate, and the scene that it leaves."""

    kind: str
    text: str
    seat: Seat | None
    target: Seat | None
    card: int | None
    scene: Scene


def scene(match: Match, *, open_hands: bool = False) -> Scene:
    """The match as it stands, from the seat `match.human`."""
    return _Story(match, open_hands).last_scene()


def frames(match: Match, since: int = 0, *, open_hands: bool = False) -> list[Frame]:
    """What has happened after the round's first `since` events, beat by beat."""
    story = _Story(match, open_hands)
    made = [
        Frame(beat.kind, beat.text, beat.seat, beat.target, beat.card, story.scene_after(count))
        for count, beat in enumerate(story.beats, 1)
        if beat.told > since
    ]
    if made and match.round.over:
        made.append(Frame("end", story.narrator.ending(match.round), None, None, None, story.last_scene()))
    return made


class _Story:
    def __init__(self, match: Match, open_hands: bool) -> None:
        self.match, self.open_hands = match, open_hands
        self.view = match.view(match.human)
        self.names = [name.replace("'", "’") for name in match.record.players]
        self.narrator = Narrator(self.view.rules, self.names, match.human)
        self.events = match.round.events if open_hands else self.view.events
        self.beats = self.narrator.beats(self.events)

    def scene_after(self, count: int) -> Scene:
        beats = self.beats[:count]
        last, events = beats[-1], self.events[: beats[-1].told]
        hands = _hands(events, self.view.seats, None if self.open_hands else self.view.seat)
        held = tuple(card for card in hands[self.view.seat] if card is not None)
        view = replace(self.view, events=self.view.events[: last.told], hand=held, legal=())
        plays = [event for event in events if type(event) is Play]
        playing = plays[-1] if plays and last.kind != "draw" else None
        knowledge, pile = Knowledge.of(view), _pile(events)
        return Scene(
            rules=view.rules.name,
            number=self.match.number,
            goal=view.goal,
            viewer=view.seat,
            turn=playing.seat if playing else last.seat if last.kind == "draw" else None,
            last_turn=last.kind == "draw" and view.board.deck_size <= 1,
            moves=len(plays),
            deck=view.board.deck_size,
            aside=view.board.aside,
            pile=pile[:-1] if playing else pile,
            playing=MoveJson.of(playing.move) if playing else None,
            seats=[self._seat(view, knowledge, seat, hand) for seat, hand in enumerate(hands)],
            unseen={v: knowledge.left(v) - knowledge.known.count(v) for v in view.rules.values},
            log=_log(beats),
            choices=[],
            result=None,
        )

    def last_scene(self) -> Scene:
        made, table = self.scene_after(len(self.beats)), self.match.round
        if self.view.legal:
            made.choices = [self._choice(card) for card in self.view.hand]
        if table.over:
            made.turn, made.playing, made.pile = None, None, _pile(self.events)
            for seat, hand, tokens in zip(made.seats, table.hands, self.match.tokens, strict=True):
                if hand and seat.known is None and seat is not made.seats[made.viewer]:
                    made.unseen[hand[0]] -= 1
                seat.hand, seat.tokens = list(hand), tokens
                seat.known, seat.knows_yours, seat.protected, seat.spared = None, False, False, False
            champions, narrator = self.match.champions, self.narrator
            crowned = narrator.headline(champions, "match") if champions else None
            headline = narrator.headline(table.winners)
            made.result = RoundResult(table.winners, headline, narrator.reason(table), champions, crowned)
            made.log.append(LogEntry(None, None, narrator.ending(table)))
        return made

    def _seat(self, view: View, knowledge: Knowledge, seat: Seat, hand: list[int | None]) -> SeatScene:
        board, record = view.board, self.match.record
        return SeatScene(
            name=self.names[seat],
            tokens=Score.before(record).tokens[seat],
            hand=hand,
            known=knowledge.known[seat],
            knows_yours=seat in knowledge.seen_by,
            discards=board.discards[seat],
            total=board.total(seat),
            protected=board.protected[seat] and not board.out[seat],
            spared=seat == record.courtesy and not board.discards[seat],
            out=board.out[seat],
        )

    def _choice(self, card: int) -> CardChoice:
        reason = self.view.board.why_forbidden(card, self.view.hand)
        options = [self._option(move) for move in self.view.legal if move.card == card]
        return CardChoice(card, reason and f"{reason[0].upper()}{reason[1:]}.", options)

    def _option(self, move: Move) -> MoveOption:
        view, note, warning = self.view, None, None
        if view.is_suicide(move):
            warning = "That would discard the Tsarevna and put you out of the round."
        elif move.target is None and isinstance(view.rules.cards[move.card], Targeted):
            warning = "Everyone else is protected, so this card would have no effect."
        elif move.target is not None and view.board.protected[move.target]:
            note = "No effect"
        return MoveOption(MoveJson.of(move), note, warning)


def _hands(events: Sequence[Event], seats: int, only: Seat | None) -> list[list[int | None]]:
    """Each hand after `events`: all of them face up, or `only` that one."""
    hands: list[list[int | None]] = [[] for _ in range(seats)]
    for event in events:
        if type(event) is Draw:
            hands[event.seat].append(event.card)
        elif type(event) is Play or type(event) is Discard:
            hand = hands[event.seat]
            hand.remove(event.card if event.card in hand else None)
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


def _log(beats: Sequence[Beat]) -> list[LogEntry]:
    entries: dict[int, LogEntry] = {}
    for beat in beats:
        if beat.text:
            entry = entries.setdefault(beat.move, LogEntry(beat.seat if beat.move else None, None, ""))
            entry.text = f"{entry.text} {beat.text}".lstrip()
            if beat.kind == "play":
                entry.card = beat.card
    return list(entries.values())
