"""One tap on the analysis board: the notes that it leaves, how they look, and the next question."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec

from winter_palace.coach.notes import as_record
from winter_palace.coach.wording import shown_names, voice_of
from winter_palace.formats.noted_events import BadNotesError, NotedMove
from winter_palace.formats.notes import Notes, notes_of, notes_to_json
from winter_palace.formats.records import FORMAT, rules_of
from winter_palace.game.analysis.questions import Entry, Interview, Question, settle, some_deal_fits
from winter_palace.game.coach.remarks import Mind
from winter_palace.game.scenes import LogEntry, Scene, Story
from winter_palace.language.catalogue import tr
from winter_palace.language.narration import Narrator, by_turn
from winter_palace.rules import Seat
from winter_palace.table import Match


class BoardQuery(msgspec.Struct):
    notes: dict[str, Any]
    """As in a file, but `first`, `dealt` and `aside` may still be missing."""
    entry: dict[str, int] = {}
    later: Annotated[list[NotedMove], msgspec.Meta(max_length=30)] = []
    """While a move is being corrected: those that followed it."""
    replacing: NotedMove | None = None
    """And that move as it was. It is given back, so that the page can restore it."""
    answer: dict[str, int] | None = None
    answers: list[dict[str, int]] | None = None
    """A whole move, in place of whatever has been tapped of one."""


class BoardReply(msgspec.Struct):
    notes: dict[str, Any]
    entry: Entry
    later: list[NotedMove]
    question: Question | None
    scene: Scene | None = None
    moves: list[LogEntry] = []
    """One for each move of the notes."""
    minds: list[Mind] = []
    advisable: bool = False
    """Whether the writer has a decision to make."""
    problem: str | None = None
    next: dict[str, Any] | None = None
    """The notes that begin the next round, once this one is over."""
    replacing: NotedMove | None = None
    outcome: str | None = None
    """Who won the round, and the match if that is over too."""
    match_over: bool = False


def entered(query: BoardQuery, familiar: bool) -> tuple[BoardReply, Notes | None]:
    """The reply without its `minds`, and the notes once their deal is known."""
    entry: Entry = {**query.entry, **(query.answer or {})}
    if query.answers is not None:
        entry = {name: value for answer in query.answers for name, value in answer.items()}
    notes, known = _read(query.notes)
    voice = voice_of(as_record(notes), notes.seat, familiar)
    later, replacing, problem = list(query.later), query.replacing, None
    if known is not None:
        entry, made = settle(Interview(notes, voice).deal, {**entry, **known}, some_deal_fits)
        if isinstance(made, Question):
            return BoardReply(query.notes, entry, later, made), None
        notes, entry = made, {}
        notes, later, replacing, problem = _replayed(notes, later, voice)
    while not notes.example().over:
        interview, drawing = Interview(notes, voice), notes.awaits_draw
        entry, made = settle(interview.draw if drawing else interview.move, entry, some_deal_fits)
        if isinstance(made, Question):
            reply = BoardReply({}, entry, later, made, problem=problem, replacing=replacing)
            return _shown(notes, voice, familiar, reply), notes
        notes, entry = made, {}
        if not drawing:
            notes, later, replacing, problem = _replayed(notes, later, voice)
    entry, winners = settle(Interview(notes, voice).winners, entry, bool)
    reply = _shown(notes, voice, familiar, BoardReply({}, entry, [], None, problem=problem))
    if isinstance(winners, Question):
        reply.question = winners
    else:
        _conclude(reply, notes, winners, voice)
    return reply, notes


def _read(fields: dict[str, Any]) -> tuple[Notes, Entry | None]:
    """Checked notes. An unfinished deal gets a stand-in, and what is known of it is given too."""
    fields = {"format": FORMAT, "moves": [], **{name: v for name, v in fields.items() if v is not None}}
    rules, players = rules_of(fields), fields.get("players")
    face_up = rules.face_up.get(len(players), 0) if isinstance(players, list) else 0
    if fields["moves"] or ({"first", "dealt"} <= fields.keys() and (fields.get("aside") or not face_up)):
        return notes_of(fields), None
    stand_in = {"first": 0, "dealt": rules.deck[-1], **fields, "aside": list(rules.deck[:face_up])}
    notes = notes_of(stand_in)
    known = {name: getattr(notes, name) for name in ("first", "dealt") if name in fields}
    aside = fields.get("aside") if isinstance(fields.get("aside"), list) else []
    return notes, known | {f"aside {place}": card for place, card in enumerate(aside or [], 1)}


def _replayed(
    notes: Notes, later: list[NotedMove], voice: Narrator
) -> tuple[Notes, list[NotedMove], NotedMove | None, str | None]:
    """The notes with the later moves that fit; those beyond the first that does not; that one; and why."""
    for place, move in enumerate(later):
        # A correction may add the writer's Chancellor, whose choice then comes first, or may remove him.
        if notes.example().choosing and notes.example().turn == notes.seat and move.keep is None:
            return notes, later[place:], None, None
        if move.keep is not None and not notes.example().choosing:
            continue
        longer = replace(notes, moves=(*notes.moves, move))
        try:
            longer.example()
        except BadNotesError:
            problem = tr("Move {number} no longer fits the moves before it.", number=len(longer.moves))
            return notes, later[place + 1 :], move, problem
        notes = longer
    return notes, [], None, None


def _shown(notes: Notes, voice: Narrator, familiar: bool, reply: BoardReply) -> BoardReply:
    """Only what the writer saw is drawn. The rest of the record is imagined."""
    record, events = as_record(notes), notes.bare_view(drawn=False).events
    match = Match(0, replace(record, players=shown_names(record)))
    reply.notes, reply.advisable = notes_to_json(notes), notes.drew is not None
    reply.scene = Story(match, notes.seat, familiar=familiar).paused(len(events))
    reply.moves = []
    for turn in by_turn(voice.beats(events))[1:]:
        choice = [beat for beat in turn if beat.kind in ("consult", "bury") and beat.seat == notes.seat]
        card = next((beat.card for beat in turn if beat.kind == "play"), None)
        for beats in ([beat for beat in turn if beat not in choice], choice):
            if any(beat.kind in ("play", "bury") for beat in beats):
                reply.moves.append(LogEntry(turn[0].seat, card, " ".join(b.text for b in beats if b.text)))
    return reply


def _conclude(reply: BoardReply, notes: Notes, winners: tuple[Seat, ...], voice: Narrator) -> None:
    """Say who won, and give the tokens and the next round's notes.

    A match that has been won is followed by a new one. After a shared round, who starts is asked.
    """
    seats, spy = len(notes.players), notes.example().spy
    tokens = [had + (seat in winners) + (seat == spy) for seat, had in enumerate(notes.tokens or [0] * seats)]
    goal = notes.rules.goals.get(seats)
    won = [seat for seat, count in enumerate(tokens) if goal is not None and count >= goal]
    said = [f"{voice.headline(winners)}."]
    if spy is not None:
        said.append(voice.by(spy, "You take a token for the Spy.", "{name} takes a token for the Spy."))
    said += [f"{voice.headline(won, 'match')}."] if won else []
    reply.outcome, reply.match_over = " ".join(said), bool(won)
    for seat, count in zip(reply.scene.seats if reply.scene else (), tokens, strict=True):
        seat.tokens = count
    kept = {
        name: v for name, v in notes_to_json(notes).items() if name not in ("first", "dealt", "aside", "drew")
    }
    first = {"first": winners[0]} if len(winners) == 1 and not won else {}
    reply.next = {**kept, **first, "moves": [], "tokens": [0] * seats if won else tokens}
