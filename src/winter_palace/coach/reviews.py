"""A recorded round, decision by decision."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from winter_palace.coach.grades import Grade
from winter_palace.coach.judge import Judge, Opinion
from winter_palace.formats.records import Record
from winter_palace.rules import Move, Seat, View
from winter_palace.table import seated_view


@dataclass(frozen=True)
class Verdict:
    """One decision, judged from the mover's view before it."""

    index: int
    """Of the move in its round, from 0."""
    view: View
    move: Move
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
    def loss(self) -> float:
        """The win chance given up, from 0 to 1."""
        return self.opinion.loss(self.move)

    @property
    def best(self) -> Move:
        """The move made, if none was better."""
        return self.opinion.best if self.loss else self.move

    @property
    def grade(self) -> Grade:
        return self.opinion.grade(self.move)


def review(
    record: Record, judge: Judge | None = None, seats: Collection[Seat] | None = None
) -> list[Verdict]:
    """Judge each move of the record, or only those of `seats`."""
    judge = judge or Judge()
    return [
        Verdict(index, view, move, judge.opinion(view))
        for index, (view, move) in enumerate(decisions(record))
        if seats is None or view.seat in seats
    ]


@dataclass(frozen=True)
class Point:
    """A seat's chance of winning, as it could know it, at move `index` or just after it."""

    kind: Literal["start", "best", "played", "end"]
    index: int
    chance: float


def win_line(record: Record, verdicts: Sequence[Verdict], seat: Seat) -> list[Point]:
    """From a fair share, through the best move and the move made at each decision, to the result."""
    line = [] if record.first == seat else [Point("start", 0, 1 / len(record.players))]
    for verdict in verdicts:
        if verdict.seat == seat:
            chances = verdict.opinion.chances
            line.append(Point("best", verdict.index, chances[verdict.best]))
            line.append(Point("played", verdict.index, chances[verdict.move]))
    for index, table in enumerate(record.positions()):
        if table.board.out[seat] or table.over:
            return [*line, Point("end", index, 1 / len(table.winners) if seat in table.winners else 0)]
    return line


def decisions(record: Record) -> Iterator[tuple[View, Move]]:
    """Each move, with the view from which it was chosen."""
    for table, move in zip(record.positions(), record.moves, strict=False):
        assert table.turn is not None
        view = seated_view(record, table, table.turn)
        # A record may name a courtesy that its players did not keep.
        yield view if move in view.legal else replace(view, legal=table.legal), move
