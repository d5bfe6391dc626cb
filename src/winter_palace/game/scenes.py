"""What the page draws. It knows no rule, so every fact, legal move, reason and sentence is worked out here.

Until a round is over, a scene is made from what its viewer has seen, unless all hands are asked for.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, Literal

from msgspec import Struct

from winter_palace.ai import Knowledge
from winter_palace.ai.characters import CHARACTERS
from winter_palace.formats.moves import MoveJson
from winter_palace.game.cards import shown
from winter_palace.game.choices import CardChoice, KeepOption, MoveOffer
from winter_palace.language.catalogue import tr, trn
from winter_palace.language.names import written
from winter_palace.language.narration import Beat, Narrator, by_turn, sets_a_card_apart
from winter_palace.rules import Board, Bury, Discard, Event, Play, Seat, turns
from winter_palace.rules.hands import hands_after
from winter_palace.table import Match, Score

_GRUDGE: Final = 3
"""A grudge shows once one seat has made so many attacks more than any other."""
_GRUDGE_BEARERS: Final = ("brainy", "best-utility", "randomized-utility", "assorted")
"""The players whose choice of a target weighs who has attacked them."""


class SeatScene(Struct):
    name: str
    portrait: int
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
    viewer: Seat | None
    """`None` is a spectator."""
    near: Seat
    """The seat at the near side of the table: the viewer's, if they have one."""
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
    """A match's round as it is shown to one seat, or with no `viewer` to a spectator."""

    def __init__(
        self,
        match: Match,
        viewer: Seat | None,
        *,
        near: Seat = 0,
        open_hands: bool = False,
        familiar: bool = False,
        grudges: bool = False,
        portraits: Sequence[int] = (),
    ) -> None:
        self._portraits = portraits or [
            CHARACTERS[kind].portrait if kind in CHARACTERS else seat
            for seat, kind in enumerate(match.record.kinds or match.record.players)
        ]
        self._match, self._viewer, self._open_hands, self._grudges = match, viewer, open_hands, grudges
        self._near, self._rules = near if viewer is None else viewer, shown(match.record.rules)
        self._view = None if viewer is None else match.view(viewer)
        self._names = [written(name).replace("'", "’") for name in match.record.players]
        self._narrator = Narrator(self._rules, self._names, viewer, familiar=familiar)
        self._seen = tuple(event.seen_by(viewer) for event in match.round.events)
        self._turns = turns(self._seen, self._rules, len(self._names))
        self._events = match.round.events if open_hands else self._seen
        self._beats = self._narrator.beats(self._events)

    def scene(self) -> Scene:
        """The round as it stands."""
        made, round_ = self._scene_after(len(self._beats)), self._match.round
        if self._view is not None and self._view.legal:
            choices = MoveOffer(self._view, [seat.known for seat in made.seats], self._narrator)
            made.choices, made.keeps, made.dilemma = choices.cards(), choices.keeps(), choices.dilemma()
        if round_.over:
            made.turn, made.playing, made.pile, made.log = None, None, _pile(self._events), self.log()
            for number, seat in enumerate(made.seats):
                hand, tokens = round_.hands[number], self._match.tokens[number]
                if hand and seat.known is None and number != self._viewer:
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
        round_ = self._match.round
        return self._log(self._beats) + (
            [LogEntry(None, None, self._narrator.ending(round_))] if round_.over else []
        )

    def _frame(self, count: int) -> Frame:
        beat = self._beats[count - 1]
        frame = Frame(beat.kind, beat.text, beat.seat, beat.target, beat.card, self._scene_after(count))
        if type(event := self._events[beat.told - 1]) is Bury:
            frame.cards, frame.count = event.cards, event.count
        return frame

    def _scene_after(self, count: int) -> Scene:
        beats, rules, viewer = self._beats[:count], self._rules, self._viewer
        last, seats = beats[-1], len(self._names)
        events, seen = self._events[: last.told], self._seen[: last.told]
        hands = hands_after([()] * seats, events, None if self._open_hands else viewer)
        held = () if viewer is None else tuple(card for card in hands[viewer] if card is not None)
        made = [turn for turn in self._turns if turn.start < last.told]
        playing = made[-1] if made and last.kind != "draw" else None
        fall = next((t for t in made if viewer is not None and t.out == viewer and t.end <= last.told), None)
        knowledge = self._view and Knowledge.of(replace(self._view, events=seen, hand=held, legal=()))
        known, watchers = (knowledge.known, knowledge.seen_by) if knowledge else ([None] * seats, ())
        pile, board = _pile(events), Board.empty(rules, seats).after(seen)
        placed = [
            *pile,
            *board.aside,
            *held,
            *known,
            *(buried.card for buried in _under(seen, board.deck_size)),
        ]
        return Scene(
            rules=rules.name,
            number=self._match.number,
            goal=self._match.goal,
            viewer=viewer,
            near=self._near,
            turn=playing.seat if playing else last.seat if last.kind == "draw" else None,
            last_turn=last.kind == "draw" and board.deck_size <= 1,
            moves=sum(type(event) in (Play, Bury) for event in events),
            deck=board.deck_size,
            reserve=min(board.deck_size, int(sets_a_card_apart(rules))),
            under=_under(events, board.deck_size),
            totals=rules.discards_break_ties,
            aside=board.aside,
            pile=pile[:-1] if playing else pile,
            playing=MoveJson.of(playing.move) if playing else None,
            seats=[self._seat(board, s, list(hand), known[s], s in watchers) for s, hand in enumerate(hands)],
            unseen={value: rules.copies[value] - placed.count(value) for value in rules.values},
            log=self._log(beats),
            choices=[],
            keeps=[],
            dilemma=None,
            downfall=fall and self._narrator.downfall(fall),
            result=None,
        )

    def _log(self, beats: Sequence[Beat]) -> list[LogEntry]:
        entries = []
        for turn in by_turn(beats):
            if text := " ".join(beat.text for beat in turn if beat.text):
                card = next((beat.card for beat in turn if beat.kind == "play"), None)
                if card is not None and any(beat.move - 1 in self._match.record.faults for beat in turn):
                    text += " " + tr("(The bot failed, so this move was random.)")
                entries.append(LogEntry(turn[0].seat if turn[0].move else None, card, text))
        return entries

    def _seat(
        self, board: Board, seat: Seat, hand: list[int | None], known: int | None, knows_yours: bool
    ) -> SeatScene:
        record = self._match.record
        return SeatScene(
            name=self._names[seat],
            portrait=self._portraits[seat],
            tokens=Score.before(record).tokens[seat],
            hand=hand,
            known=known,
            knows_yours=knows_yours,
            discards=board.discards[seat],
            total=board.total(seat),
            protected=board.protected[seat] and not board.out[seat],
            spared=seat == record.courtesy and not board.discards[seat],
            out=board.out[seat],
            spy=seat in board.spies,
            grudge=self._grudge(seat) if self._grudges and record.kinds[seat] in _GRUDGE_BEARERS else None,
        )

    def _grudge(self, seat: Seat) -> str | None:
        """Whom the seat would rather target, other things being equal. With one rival there is no choice."""
        attacks = Score.before(self._match.record).attacks[seat]
        most, second, *others = sorted(attacks, reverse=True)
        if not others or most - second < _GRUDGE:
            return None
        foe, name = attacks.index(most), self._names[seat]
        if foe == self._viewer:
            return trn(
                "{name} has it in for you, after {count} attack.",
                "{name} has it in for you, after {count} attacks.",
                most,
                name=name,
            )
        return trn(
            "{name} has it in for {foe}, after {count} attack.",
            "{name} has it in for {foe}, after {count} attacks.",
            most,
            name=name,
            foe=self._names[foe],
        )

    def _result(self) -> RoundResult:
        round_, champions, narrator = self._match.round, self._match.champions, self._narrator
        awards = [Award(seat, "win", narrator.award(round_, seat)) for seat in round_.winners]
        reason = narrator.reason(round_)
        if round_.spy is None:
            reason = f"{reason} {narrator.spy(round_)}".rstrip()
        else:
            awards.append(Award(round_.spy, "spy", narrator.spy(round_)))
        crowned = narrator.headline(champions, "match") if champions else None
        headline = narrator.headline(round_.winners)
        return RoundResult(
            round_.winners, headline, reason, champions, crowned, awards, round_.spy, round_.undrawn
        )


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
