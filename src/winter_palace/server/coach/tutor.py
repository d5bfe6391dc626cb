"""What each of the coach's routes answers. None of it holds the game's lock, so play never waits."""

from contextlib import suppress

from msgspec import Struct

from winter_palace.ai import DIFFICULTIES
from winter_palace.coach import Judge, puzzles, review
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.progress import Progress
from winter_palace.coach.reviews import Point, win_line
from winter_palace.formats.coach_requests import (
    HistoryQuery,
    PracticeQuery,
    ProgressQuery,
    PuzzleAnswer,
    PuzzleQuery,
    RoundQuery,
)
from winter_palace.formats.table_requests import Step
from winter_palace.rules import CLASSIC, WINTER_PALACE, IllegalMoveError, View, WinterPalaceError
from winter_palace.server.coach import boards, history, remarks
from winter_palace.server.coach.grader import Grader
from winter_palace.server.coach.ledger import Attempts, Ledger, league
from winter_palace.server.coach.remarks import Candidate, Mind, Remark, voice_of
from winter_palace.server.coach.shelf import Shelf
from winter_palace.server.game import Game, StaleError
from winter_palace.table import seated_view


class NoSearchError(WinterPalaceError):
    """Imperial could not be loaded, and the coach has nothing to judge by."""


class Waiting(Struct):
    """The search is still compiling: ask again."""

    waiting: bool = True


class Review(Struct):
    remarks: list[Remark]
    line: list[Point]


class Puzzle(Struct):
    source: str | None
    """`None` when the person has no unsolved mistake, and asked for one."""
    start: int
    own: bool
    mistakes: tuple[int, int]
    """Solved, and in all, as is `mined`."""
    mined: tuple[int, int]


class Solution(Struct):
    solved: bool
    remark: Remark


class League(Struct):
    difficulty: str
    helped: int
    """How many of its rounds were played with help."""
    progress: Progress


class Report(Struct):
    leagues: list[League]
    ungraded: int
    weighing: bool
    """Whether the luck of some round is still unknown."""
    search: str
    """Imperial's status."""


class Tutor:
    def __init__(self, game: Game) -> None:
        self._game, self._judge = game, Judge()
        self.ledger, self.shelf = Ledger(game.save), Shelf(game.save)
        self.grader = Grader(self._judge, self.ledger, self.shelf, game.opponents)

    def ponder(self, step: Step) -> dict[str, object]:
        """Start on the position and on any ungraded rounds. It tells nothing, so it is not help."""
        with suppress(StaleError):
            match = self._game.match_at(step.revision)
            self.grader.wake(match.view(match.human) if match.round.turn == match.human else None)
        return {}

    def hint(self, step: Step) -> list[Candidate] | Waiting:
        view = self._own_turn(step)
        if not self._ready():
            return Waiting()
        opinion = self._judge.opinion(view)
        return remarks.hint(view, opinion, voice_of(self._game.mark_helped(step.revision).record, view.seat))

    def minds(self, step: Step) -> list[Mind]:
        view = self._own_turn(step)
        return remarks.minds(view, voice_of(self._game.mark_helped(step.revision).record, view.seat))

    def replay(self, query: RoundQuery) -> boards.Replay:
        shelved = self.shelf.find(query.source)
        return boards.replay(shelved, boards.side(shelved, query.seat))

    def review(self, query: RoundQuery) -> Review | Waiting:
        shelved = self.shelf.find(query.source)
        record, seat = shelved.record, boards.side(shelved, query.seat)
        if not self._ready():
            return Waiting()
        verdicts, voice = review(record, self._judge), voice_of(record, seat)
        if shelved.saved is not None:
            # A full disk may keep the grades out of the statistics, but need not keep them off the screen.
            with suppress(WinterPalaceError):
                self.ledger.count()
                self.ledger.enter_grades(shelved.saved, [v for v in verdicts if v.seat == shelved.human])
        said = [remarks.remark(verdict, voice, shelved.mover(verdict)) for verdict in verdicts]
        return Review(said, win_line(record, verdicts, seat))

    def practice(self, query: PracticeQuery) -> boards.Practice | Waiting:
        shelved = self.shelf.find(query.source)
        if query.moves and query.source != "lesson" and not self._ready():
            return Waiting()
        return boards.practice(shelved, query, self._judge)

    def puzzle(self, query: PuzzleQuery) -> Puzzle:
        """The person's own mistakes and mined puzzles take turns. One that was failed comes back later."""
        self.grader.wake()
        tried, own = self.ledger.shipped_attempts(), self.ledger.worst_mistake()
        mined = [
            tried.get(f"puzzle-{index}", Attempts(f"puzzle-{index}", len(record.moves), 0, False))
            for index, record in enumerate(puzzles.shipped())
        ]
        mistakes, mended, tries = self.ledger.mistakes()
        own_turn = own is not None and (tries + sum(each.tries for each in mined)) % 2 == 0
        is_own = query.kind == "own" or (query.kind == "any" and own_turn)
        chosen = own if is_own else min(mined, key=lambda each: (each.tries, each.solved))
        source, start = chosen[:2] if chosen else (None, 0)
        return Puzzle(source, start, is_own, (mended, mistakes), (sum(e.solved for e in mined), len(mined)))

    def answer(self, answer: PuzzleAnswer) -> Solution | Waiting:
        line, seat = boards.position(self.shelf.find(answer.source).record, answer.start)
        if not self._ready():
            return Waiting()
        move = (
            answer.move.move
            if answer.move
            else self._judge.opinion(seated_view(line, line.replay(), seat)).best
        )
        verdict = boards.judged(line, seat, move, self._judge)
        solved = answer.move is not None and verdict.grade not in ERRORS
        self.ledger.attempt(answer.source, answer.start, solved)
        return Solution(solved, remarks.remark(verdict, voice_of(line, seat)))

    def history(self, query: HistoryQuery) -> history.Page:
        if query.file is not None:
            return history.file_page(query.file, self.shelf.file(query.file), query.after or 0)
        self.grader.wake()
        return history.saved_page(self._game.save, self.ledger, query.after)

    def progress(self, query: ProgressQuery) -> Report:
        rules, seats = (WINTER_PALACE, 4) if query.table == "endless" else (CLASSIC, int(query.table[-1]))
        self.ledger.count()
        leagues = []
        for difficulty in (*DIFFICULTIES, "mixed"):
            made, helped = self.ledger.progress(league(rules.name, seats, difficulty), seats, query.helped)
            leagues.append(League(difficulty, helped, made))
        search = self._game.opponents.imperial.status
        report = Report(leagues, self.ledger.waiting(), bool(self.ledger.unweighed(1)), search)
        self.grader.wake()
        return report

    def _own_turn(self, step: Step) -> View:
        match = self._game.match_at(step.revision)
        if match.round.turn != match.human:
            raise IllegalMoveError("it is not your turn")
        return match.view(match.human)

    def _ready(self) -> bool:
        self._game.opponents.prepare()
        status = self._game.opponents.imperial.status
        if status == "failed":
            raise NoSearchError("the coach needs Imperial’s search, which cannot run on this computer")
        return status == "ready"
