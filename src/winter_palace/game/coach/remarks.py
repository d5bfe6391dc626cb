"""What the coach says about one position or one decision, ready for the page."""

import re
from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from winter_palace.ai import Chances
from winter_palace.coach import Grade, Verdict
from winter_palace.coach.grades import ERRORS, margin
from winter_palace.coach.judge import Opinion
from winter_palace.coach.minds import believe, suspicions
from winter_palace.coach.motives import motive
from winter_palace.coach.reasons import Reasons
from winter_palace.coach.wording import Voice
from winter_palace.formats.moves import MoveJson
from winter_palace.formats.records import Record
from winter_palace.rules import Move, Seat, View

_LONGEST_NAME: Final = 80
_DIRECTION_MARKS: Final = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Candidate(Struct):
    move: MoveJson
    text: str
    chance: float
    reason: str


class Mind(Struct):
    seat: Seat
    name: str
    holds: Chances
    suspects: Chances | None = None
    """What this seat probably thinks that the viewer holds."""


class Remark(Struct):
    seat: Seat
    grade: Grade
    loss: float
    too_close: bool
    """The loss would be an error's, were it not within the search's own noise."""
    played: Candidate
    candidates: list[Candidate]
    """Best first."""
    minds: list[Mind]
    """What the mover believed."""
    method: str | None
    """How a computer player chose. Without it, `minds` is the coach's reading of the mover's view."""


def voice_of(record: Record, you: Seat | None, familiar: bool = False) -> Voice:
    return Voice(record.rules, shown_names(record), you, familiar=familiar)


def shown_names(record: Record) -> tuple[str, ...]:
    """Names that can stand in a sentence: not blank, not endless, and not turning the rest of it round."""
    names = []
    for seat, name in enumerate(record.players):
        short = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
        short = _DIRECTION_MARKS.sub("\N{REPLACEMENT CHARACTER}", short).replace("D'Artagnan", "D’Artagnan")
        names.append(short if short.strip() else f"Seat {seat}")
    return tuple(names)


def hint(view: View, opinion: Opinion, voice: Voice) -> list[Candidate]:
    reasons = Reasons(view, believe(view), voice)
    moves = [move for move in opinion.shortlist() if move == opinion.best or not view.is_suicide(move)]
    return [_candidate(view, move, opinion, reasons, voice) for move in moves]


def minds(view: View, voice: Voice) -> list[Mind]:
    read, thoughts = _minds(believe(view).hands, voice), suspicions(view)
    for mind in read:
        mind.suspects = thoughts.get(mind.seat)
    return read


def remark(verdict: Verdict, voice: Voice, kind: str = "") -> Remark:
    """`kind` names the player that moved."""
    view, opinion, (belief, method) = verdict.view, verdict.opinion, motive(verdict, kind)
    played = _candidate(view, verdict.move, opinion, Reasons(view, belief, voice), voice)
    candidates = hint(view, opinion, voice)
    if not verdict.loss:
        candidates = [played, *(other for other in candidates if other.move != played.move)][
            : len(candidates)
        ]
    too_close = min(ERRORS.values()) <= verdict.loss <= margin(opinion.noise[verdict.move])
    believed = _minds(belief.hands, voice)
    return Remark(verdict.seat, verdict.grade, verdict.loss, too_close, played, candidates, believed, method)


def _candidate(view: View, move: Move, opinion: Opinion, reasons: Reasons, voice: Voice) -> Candidate:
    return Candidate(
        MoveJson.of(move), voice.label(view.seat, move), opinion.chances[move], reasons.why(move)
    )


def _minds(hands: Sequence[Chances | None], voice: Voice) -> list[Mind]:
    return [
        Mind(seat, "You" if seat == voice.you else voice.name(seat), [float(chance) for chance in hand])
        for seat, hand in enumerate(hands)
        if hand is not None
    ]
