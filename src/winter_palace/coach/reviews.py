"""A recorded round, decision by decision."""

from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from winter_palace.coach.grades import Grade
from winter_palace.coach.judge import Judge, Opinion
from winter_palace.coach.notes import as_record
from winter_palace.formats import Notes, Record
from winter_palace.rules import AnyMove, Keep, Seat, View
from winter_palace.stepwise import Steps, finished
from winter_palace.table import seated_view


@dataclass(frozen=True)
class Verdict:
    """One decision, judged from the mover's view before it."""

    index: int
    """Of the move in its round, from 0."""
    view: View
    move: AnyMove
    opinion: Opinion

    @classmethod
    def last(cls, record: Record, judge: Judge) -> "Verdict":
        """Of the record's last move."""
        *_, (view, move) = decisions(record)
        return cls(len(record.moves) - 1, view, move, judge.opinion(view))

    @property
    def seat(self) -> Seat:
        return self.view.seat

    @property
    def card(self) -> int:
        """The card played. For a Chancellor's choice it is the Chancellor."""
        return self.view.moves[-1].card if isinstance(self.move, Keep) else self.move.card

    @property
    def loss(self) -> float:
        """The worth given up: with one token a round, that is win chance, from 0 to 1."""
        return self.opinion.loss(self.move)

    @property
    def best(self) -> AnyMove:
        """The move made, if none was better."""
        return self.opinion.best if self.loss else self.move

    @property
    def grade(self) -> Grade:
        return self.opinion.grade(self.move)


def review(
    record: Record | Notes, judge: Judge | None = None, seats: Collection[Seat] | None = None
) -> list[Verdict]:
    """Judge each move of the record, or only those of `seats`. Of notes, only the writer's can be judged.

    A move that the arena made for a failed bot is not that bot's, and is left out.
    """
    if isinstance(record, Notes):
        return _review_notes(record, judge) if seats is None or record.seat in seats else []
    movers = enumerate(record.replay().movers)
    indexes = [
        index for index, seat in movers if (seats is None or seat in seats) and index not in record.faults
    ]
    return finished(judged_moves(record, judge or Judge(), indexes))


def judged_moves(
    record: Record, judge: Judge, indexes: Collection[int] | None = None
) -> Steps[list[Verdict]]:
    """The verdicts on these moves, or on all, in the judge's short steps."""
    verdicts = []
    for index, (view, move) in enumerate(decisions(record)):
        if indexes is None or index in indexes:
            verdicts.append(Verdict(index, view, move, (yield from judge.thinking(view))))
    return verdicts


def moves_of(record: Record, seat: Seat) -> list[int]:
    """The indexes of a seat's moves."""
    return [index for index, mover in enumerate(record.replay().movers) if mover == seat]


def _review_notes(notes: Notes, judge: Judge | None) -> list[Verdict]:
    """Each index is that of the notes, which leave out what the others' Chancellors chose."""
    record = as_record(notes)
    unwritten = [
        index
        for index, (view, _) in enumerate(decisions(record))
        if view.choosing and view.seat != notes.seat
    ]
    return [
        replace(verdict, index=verdict.index - bisect(unwritten, verdict.index))
        for verdict in review(record, judge, [notes.seat])
    ]


@dataclass(frozen=True)
class WinPoint:
    """A seat's chance of winning, as it could know it, at move `index` or just after it."""

    kind: Literal["start", "best", "played", "end"]
    index: int
    chance: float


def win_line(record: Record, verdicts: Sequence[Verdict], seat: Seat) -> list[WinPoint]:
    """From a fair share, through the best move and the move made at each decision, to the result."""
    line = [] if record.first == seat else [WinPoint("start", 0, 1 / len(record.players))]
    for verdict in verdicts:
        if verdict.seat == seat:
            chances = verdict.opinion.chances
            line.append(WinPoint("best", verdict.index, chances[verdict.best]))
            line.append(WinPoint("played", verdict.index, chances[verdict.move]))
    for index, round_ in enumerate(record.positions()):
        if round_.board.out[seat] or round_.over:
            return [*line, WinPoint("end", index, round_.shares[seat])]
    return line


def decisions(record: Record) -> Iterator[tuple[View, AnyMove]]:
    """Each move, with the view from which it was chosen."""
    for seat, round_, move in record.replay().history():
        view = seated_view(record, round_, seat)
        # A record may name a courtesy that its players did not keep.
        yield view if move in view.legal else replace(view, legal=round_.legal), move
