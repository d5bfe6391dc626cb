"""What the coach says about one position or one decision, ready for the page."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from winter_palace.ai import Chances, impressions
from winter_palace.ai.imperial.advice import What
from winter_palace.coach import Grade, Judge, Verdict
from winter_palace.coach.grades import ERRORS, margin
from winter_palace.coach.judge import Opinion
from winter_palace.coach.minds import read_as
from winter_palace.coach.motives import motive
from winter_palace.coach.reasons import Reasons
from winter_palace.formats.moves import MoveJson
from winter_palace.language.catalogue import marked, tr
from winter_palace.language.narration import Narrator
from winter_palace.rules import AnyMove, Seat, View

_STAND_IN: Final = marked("The bot failed here, and the arena played a random move in its place.")


class BarPart(Struct):
    """One outcome of a move."""

    what: What
    chance: float
    win_chance: float


class Candidate(Struct):
    move: MoveJson
    text: str
    chance: float
    reason: str
    grade: Grade
    worth: float | None
    """What moves are ranked by where there is a Spy. Elsewhere that is `chance`."""
    outcomes: list[BarPart]


class Mind(Struct):
    seat: Seat
    name: str
    holds: Chances
    suspects: Chances | None = None
    """What this seat probably thinks that the viewer holds."""
    read_as: str | None = None
    """The type of player by which its moves were read, in words."""


class Remark(Struct):
    index: int
    """Of the move in its round."""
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
    stand_in: bool
    """The arena made this move for a failed bot, so the grade is not that bot's."""


def candidates(view: View, judge: Judge, voice: Narrator, few: bool = False) -> list[Candidate]:
    """Every move on offer, or the `few` best, best first."""
    reasons = Reasons(view, opinion := judge.opinion(view), voice)
    moves = _shortlist(view, opinion) if few else opinion.chances
    return [_candidate(view, move, opinion, reasons.why(move), voice) for move in moves]


def minds(view: View, judge: Judge, voice: Narrator) -> list[Mind]:
    """It may be anyone's turn."""
    posterior, thoughts = judge.posterior(view), impressions(view)
    read = _minds(posterior.belief().hands, voice)
    for mind in read:
        mind.suspects, mind.read_as = thoughts.get(mind.seat), read_as(posterior, mind.seat)
    return read


def remark(verdict: Verdict, judge: Judge, voice: Narrator, kind: str = "", stand_in: bool = False) -> Remark:
    """`kind` names the player that moved."""
    view, opinion, made, best = verdict.view, verdict.opinion, verdict.move, verdict.best
    reasons, moves = Reasons(view, opinion, voice), _shortlist(view, opinion)
    said = {made: reasons.against(made, best)} if verdict.loss else {}
    if not opinion.level(made, best):
        said[best] = reasons.against(best, made)
    if not verdict.loss:
        moves = [made, *(move for move in moves if move != made)][: len(moves)]
    played, *listed = (
        _candidate(view, move, opinion, said.get(move) or reasons.why(move), voice) for move in (made, *moves)
    )
    belief, method = motive(verdict, kind, judge, voice)
    too_close = min(ERRORS.values()) <= verdict.loss <= margin(opinion.noise[made])
    believed, method = _minds(belief.hands, voice), tr(_STAND_IN) if stand_in else method
    graded = verdict.grade, verdict.loss, too_close
    return Remark(verdict.index, verdict.seat, *graded, played, listed, believed, method, stand_in)


def _shortlist(view: View, opinion: Opinion) -> list[AnyMove]:
    return [move for move in opinion.shortlist() if move == opinion.best or not view.is_suicide(move)]


def _candidate(view: View, move: AnyMove, opinion: Opinion, reason: str, voice: Narrator) -> Candidate:
    worth = opinion.worths[move] if view.rules.extra_tokens else None
    label = voice.label(view.seat, move)
    parts = [BarPart(row.what, row.chance, row.win_chance) for row in opinion.outcomes[move]]
    return Candidate(
        MoveJson.of(move), label, opinion.chances[move], reason, opinion.grade(move), worth, parts
    )


def _minds(hands: Sequence[Chances | None], voice: Narrator) -> list[Mind]:
    return [
        Mind(seat, tr("You") if seat == voice.you else voice.names[seat], [float(chance) for chance in hand])
        for seat, hand in enumerate(hands)
        if hand is not None
    ]
