"""What each of the coach's routes answers. A hint is given at once, and all else waits behind play."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct

from winter_palace.coach import Judge
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.guide import shipped_measurements
from winter_palace.coach.guide_words import Guide, guide
from winter_palace.coach.progress import Progress
from winter_palace.coach.reviews import judged_moves, moves_of
from winter_palace.coach.wording import voice_of
from winter_palace.formats.records import Record
from winter_palace.game.calls import Call, Endpoint, Reply, file_reply, json_reply, taking
from winter_palace.game.coach import history, links, remarks, replays
from winter_palace.game.coach.daily_score import DailyScore, daily_score
from winter_palace.game.coach.grade_store import LEVELS, Attempts, GradeStore, league
from winter_palace.game.coach.grading import Grader
from winter_palace.game.coach.puzzle_picker import PuzzlePicker, PuzzleReply
from winter_palace.game.coach.remarks import Remark
from winter_palace.game.coach.requests import (
    DailyQuery,
    EmptyQuery,
    GuideQuery,
    HistoryQuery,
    PracticeQuery,
    ProgressQuery,
    PuzzleAnswer,
    PuzzleQuery,
    RoundQuery,
)
from winter_palace.game.coach.sources import MAX_FILE, RoundSources, records_reply
from winter_palace.game.coach.standing import Courtier, OwnRating, courtiers, own_rating
from winter_palace.game.requests import Step
from winter_palace.game.solo import daily, study
from winter_palace.game.solo.play import Game
from winter_palace.game.solo.tables import DAILIES, PERSON, TABLES
from winter_palace.language.catalogue import language, tr
from winter_palace.language.narration import Narrator
from winter_palace.rules import IllegalMoveError, Seat, View, WinterPalaceError, rule_set
from winter_palace.stepwise import Steps
from winter_palace.table import seated_view


class Solution(Struct):
    solved: bool
    """Whether the move is a good one."""
    counted: bool
    """Whether the puzzle has gone down as solved. It does not if its answer had just been shown."""
    remark: Remark


class League(Struct):
    difficulty: str
    helped: int
    """How many of its rounds were played with help."""
    progress: Progress


class ProgressReply(Struct):
    leagues: list[League]
    ungraded: int
    weighing: bool
    """Whether the luck of some round is still unknown."""
    rating: OwnRating | None


class CoachService:
    def __init__(self, game: Game) -> None:
        self._game, self.judge = game, Judge()
        self.store, self.sources = GradeStore(game.save), RoundSources(game.save)
        self._puzzles = PuzzlePicker(self.store)
        self.grader = Grader(game, self.judge, self.store)

    def endpoints(self) -> dict[tuple[str, str], Endpoint]:
        posts = {
            "ponder": taking(Step, self.ponder),
            "hint": taking(Step, partial(self._help, partial(remarks.candidates, few=True))),
            "minds": taking(Step, partial(self._help, remarks.minds)),
            "replay": taking(RoundQuery, self.replay),
            "review": taking(RoundQuery, self.review),
            "practice": taking(PracticeQuery, self.practice),
            "puzzle": taking(PuzzleQuery, self.puzzle),
            "answer": taking(PuzzleAnswer, self.answer),
            "history": taking(HistoryQuery, self.history),
            "progress": taking(ProgressQuery, self.progress),
            "habits": taking(EmptyQuery, self.habits),
            "daily": taking(DailyQuery, self.daily),
            "court": taking(EmptyQuery, self.court),
            "guide": taking(GuideQuery, self.guide),
            "link": taking(RoundQuery, self.link),
            "open": Endpoint(self.open_file, MAX_FILE),
        }
        return {
            ("GET", "/api/coach/records"): Endpoint(self.download),
            **{("POST", f"/api/coach/{name}"): endpoint for name, endpoint in posts.items()},
        }

    def ponder(self, step: Step) -> dict[str, object]:
        """Start on the position and on any ungraded rounds. It tells nothing, so it is not help."""
        self.grader.pondering.wake()
        self.grader.grading.wake()
        return {}

    def _help(self, say: Callable[[View, Judge, Narrator], object], step: Step) -> object:
        """What the coach says of the person's position. The round then counts as played with help."""
        match = self._game.match_at(step.revision)
        if isinstance(match, daily.DailyMatch):
            raise IllegalMoveError("the daily deal is played without help")
        if match.round.turn != PERSON:
            raise IllegalMoveError("it is not your turn")
        said = say(match.view(PERSON), self.judge, self._voice(match.record, PERSON))
        self._game.mark_helped()
        return said

    def replay(self, query: RoundQuery) -> Steps[replays.ReplayReply]:
        sourced = self.sources.find(query.source)
        return replays.replay(sourced, replays.side(sourced, query.seat), self._game.settings.familiar)

    def review(self, query: RoundQuery) -> Steps[Reply]:
        """A saved round's review is stored, so that it opens at once the next time."""
        sourced, familiar = self.sources.find(query.source), self._game.settings.familiar
        asked, stored = repr((query, familiar, language())), None
        # A full disk, or a later version's grades, need not keep a review off the screen.
        with suppress(WinterPalaceError):
            stored = self.store.review(asked) if sourced.saved else None
        if stored is not None:
            return Reply(200, stored)
        review = yield from replays.review(sourced, query, self.judge, familiar)
        reply, own = json_reply(review), moves_of(sourced.record, PERSON)
        if sourced.saved is not None:
            with suppress(WinterPalaceError):
                self.store.keep_review(asked, reply.body)
                if {*own} <= {remark.index for remark in review.remarks}:
                    yield from self.store.count()
                    verdicts = yield from judged_moves(sourced.record, self.judge, own)
                    self.store.enter_grades(sourced.saved, verdicts)
        return reply

    def practice(self, query: PracticeQuery) -> Steps[replays.PracticeReply]:
        sourced = self.sources.find(query.source)
        return (yield from replays.practice(sourced, query, self.judge, self._game.settings.familiar))

    def puzzle(self, query: PuzzleQuery) -> PuzzleReply:
        self.grader.grading.wake()
        rules = self._game.match.record.rules

        def holds_card(puzzle: Attempts) -> bool:
            with suppress(WinterPalaceError):
                line, seat = replays.position(self.sources.find(puzzle.source).record, puzzle.start)
                return line.rules.cards is rules.cards and query.card in line.replay().hands[seat]
            return False

        return self._puzzles.pick(query.kind, rules, None if query.card is None else holds_card)

    def court(self, query: EmptyQuery) -> Steps[list[Courtier]]:
        yield from self.store.count()
        return courtiers(self.store, self._game.settings.familiar)

    def answer(self, answer: PuzzleAnswer) -> Steps[Solution]:
        line, seat = replays.position(self.sources.find(answer.source).record, answer.start)
        best = self.judge.opinion(seated_view(line, line.replay(), seat)).best
        yield
        verdict = replays.judged(line, seat, answer.move.move if answer.move else best, self.judge)
        solved = answer.move is not None and verdict.grade not in ERRORS
        remark = remarks.remark(verdict, self.judge, self._voice(line, seat))
        return Solution(solved, self._puzzles.attempt(answer.source, answer.start, solved), remark)

    def history(self, query: HistoryQuery) -> history.HistoryPage:
        if query.file is not None:
            return history.file_page(query.file, self.sources.file(query.file), query.after or 0)
        page = history.saved_page(self._game.save, self.store, query.after)
        self.grader.hasten(int(row.source.removeprefix("saved-")) for row in page.rows if row.grades is None)
        page.ungraded = self.grader.grading.failure
        return page

    def progress(self, query: ProgressQuery) -> Steps[ProgressReply]:
        rules, seats = TABLES[query.table]
        yield from self.store.count()
        leagues = []
        for difficulty in LEVELS:
            made, helped = self.store.progress(league(rules.name, seats, difficulty), seats, query.helped)
            leagues.append(League(difficulty, helped, made))
        self.grader.grading.wake()
        return ProgressReply(
            leagues, self.store.waiting(), bool(self.store.unweighed(1)), own_rating(self.store, rules)
        )

    def habits(self, query: EmptyQuery) -> Steps[list[str]]:
        """What Imperial has learned of the person, once its study is up to date."""
        settings, opponents = self._game.settings, self._game.opponents
        if not settings.study:
            return [tr("Imperial is not studying your games. The settings have the switch.")]
        opponents.studying.wake()
        while opponents.studying.step():
            yield
        return study.sentences(opponents.study, settings.familiar)

    def daily(self, query: DailyQuery) -> Steps[DailyScore]:
        """Of the deal on the table, which may have been begun before midnight, or else of today's."""
        match, here = self._game.match, self._game.settings.table
        table = query.table or (here if here in DAILIES else DAILIES[0])
        day = match.day if isinstance(match, daily.DailyMatch) and table == here else daily.today()
        return daily_score(self._game.save, self.judge, day, TABLES[table][0])

    def guide(self, query: GuideQuery) -> Guide:
        return guide(shipped_measurements(), rule_set(query.rules), self._game.settings.familiar)

    def link(self, query: RoundQuery) -> dict[str, str]:
        return {"source": links.packed(self.sources.find(query.source).record)}

    def open_file(self, call: Call) -> Steps[dict[str, object]]:
        key = yield from self.sources.open(call.body)
        return {"file": key, "rounds": len(self.sources.file(key))}

    def download(self, call: Call) -> Steps[Reply]:
        if (source := call.parameter("source")) is not None:
            sourced = self.sources.find(source)
            return records_reply(f"round-{sourced.number}", [sourced.record])
        content, skipped = yield from self.sources.history()
        return file_reply("winter-palace-history.jsonl", content, "application/x-ndjson", skipped)

    def _voice(self, record: Record, you: Seat | None) -> Narrator:
        return voice_of(record, you, self._game.settings.familiar)
