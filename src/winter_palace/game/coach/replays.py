"""Recorded rounds as scenes for a table: to step through, or to play on from."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from winter_palace.coach import Judge, Verdict, lesson
from winter_palace.coach.practice import redealt, rewound, with_move, with_replies
from winter_palace.coach.reviews import WinPoint, judged_moves, win_line
from winter_palace.coach.wording import shown_names, voice_of
from winter_palace.formats.moves import MoveJson
from winter_palace.formats.records import Record
from winter_palace.game.coach.remarks import Remark, remark
from winter_palace.game.coach.requests import PracticeQuery, RoundQuery
from winter_palace.game.coach.sources import SourcedRound, UnknownRoundError
from winter_palace.game.scenes import Frame, Scene, Story
from winter_palace.language.narration import Narrator
from winter_palace.rules import AnyMove, IllegalMoveError, Move, Seat
from winter_palace.stepwise import Steps
from winter_palace.table import Match


class ReplayedMove(Struct):
    """A move of a replay, with the table as it was just before."""

    seat: Seat
    move: MoveJson
    text: str
    told: str
    """The move and its outcome, in sentences."""
    scene: Scene


class ReplayReply(Struct):
    number: int
    seat: Seat
    helped: bool
    turns: list[ReplayedMove]
    end: Scene


class ReviewReply(Struct):
    remarks: list[Remark]
    line: list[WinPoint]


class LessonPage(Struct):
    page: int
    pages: int
    title: str
    text: str
    task: str | None
    move: MoveJson | None


class PracticeReply(Struct):
    frames: list[Frame]
    """What has happened since the player's last move, that move included."""
    scene: Scene
    remark: Remark | None
    """On that move."""
    lesson: LessonPage | None


def side(sourced: SourcedRound, seat: Seat | None) -> Seat:
    if seat is not None and seat >= len(sourced.record.players):
        raise UnknownRoundError(f"that round has no seat {seat}")
    return (sourced.human or 0) if seat is None else seat


def replay(sourced: SourcedRound, seat: Seat, familiar: bool) -> Steps[ReplayReply]:
    """Every position with all hands shown. It needs no search."""
    record, you, faces = sourced.record, sourced.addressed(seat), sourced.portraits
    voice = voice_of(record, you, familiar)
    beats, turns = voice.beats(record.replay().events), []

    def after(moves: int) -> Scene:
        match = _match(rewound(record, moves), sourced.number)
        return Story(match, you, near=seat, open_hands=True, familiar=familiar, portraits=faces).scene()

    for index, (mover, _, move) in enumerate(record.replay().history()):
        told = " ".join(
            beat.text for beat in beats if beat.move == index + 1 and beat.kind != "draw" and beat.text
        )
        turns.append(ReplayedMove(mover, MoveJson.of(move), voice.label(mover, move), told, after(index)))
        yield
    return ReplayReply(sourced.number, seat, record.helped, turns, after(len(turns)))


def review(sourced: SourcedRound, query: RoundQuery, judge: Judge, familiar: bool) -> Steps[ReviewReply]:
    record, seat, said = sourced.record, side(sourced, query.seat), []
    verdicts = yield from judged_moves(record, judge, query.moves)
    voice = voice_of(record, sourced.addressed(seat), familiar)
    for verdict in verdicts:
        yield
        said.append(remark(verdict, judge, voice, sourced.mover(verdict), verdict.index in record.faults))
    return ReviewReply(said, win_line(record, verdicts, seat))


def position(record: Record, start: int) -> tuple[Record, Seat]:
    """The record cut to `start` moves, and who is then to move."""
    line = rewound(record, start)
    if start > len(record.moves) or (seat := line.replay().turn) is None:
        raise UnknownRoundError("nobody is to move at that point of the round")
    return line, seat


def judged(line: Record, seat: Seat, move: AnyMove, judge: Judge) -> Verdict:
    """The verdict on `move`, made at the end of `line`."""
    return Verdict.last(with_move(line, seat, move), judge)


def practice(
    sourced: SourcedRound, query: PracticeQuery, judge: Judge, familiar: bool
) -> Steps[PracticeReply]:
    original, guided = sourced.record, sourced.record is lesson.ROUND
    line, seat = position(original, query.start)
    if guided:
        _check_lesson(query)
    elif query.shuffle:
        line = redealt(line, seat, query.shuffle)
    before = line
    for written in query.moves:
        before, line = line, with_replies(with_move(line, seat, written.move), seat, original, "imperial")
        yield
    story = Story(_match(line, sourced.number), seat, familiar=familiar, portraits=sourced.portraits)
    voice = voice_of(original, seat, familiar)
    told = story.frames(len(before.replay().events) if query.moves else 0) if query.moves or guided else []
    if guided:
        return _guided(told, story.scene(), len(query.moves), voice)
    if not query.moves:
        return PracticeReply(told, story.scene(), None, None)
    verdict = judged(before, seat, query.moves[-1].move, judge)
    return PracticeReply(told, story.scene(), remark(verdict, judge, voice), None)


def _check_lesson(query: PracticeQuery) -> None:
    moves: Sequence[AnyMove] = tuple(written.move for written in query.moves)
    if query.start or moves != lesson.OWN_MOVES[: len(moves)]:
        raise IllegalMoveError("the guided round keeps to its script")


def _guided(told: list[Frame], shown: Scene, page: int, voice: Narrator) -> PracticeReply:
    move = lesson.OWN_MOVES[page] if page < len(lesson.OWN_MOVES) else None
    for choice in shown.choices:
        if isinstance(move, Move) and choice.card == move.card:
            choice.options = [option for option in choice.options if option.move.target == move.target]
    title, text, task = lesson.PAGES[page]
    words = voice.filled(title), voice.filled(text), task and voice.filled(task)
    wanted = None if move is None else MoveJson.of(move)
    return PracticeReply(told, shown, None, LessonPage(page + 1, len(lesson.PAGES), *words, wanted))


def _match(record: Record, number: int) -> Match:
    """With no tokens: nothing here counts toward a score."""
    return Match(0, replace(record, players=shown_names(record), tokens=()), number)
