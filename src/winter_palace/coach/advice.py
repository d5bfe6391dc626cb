"""Everything that the coach has to say about one position."""

from collections.abc import Sequence
from typing import NamedTuple

from winter_palace.ai import Chances
from winter_palace.coach.grades import Grade
from winter_palace.coach.judge import Judge
from winter_palace.coach.notes import noted_view
from winter_palace.coach.outcomes import MoveOutcome
from winter_palace.coach.reasons import Reasons
from winter_palace.coach.wording import distinct_names
from winter_palace.formats import Notes, Record
from winter_palace.formats.noted_events import MissingFieldError
from winter_palace.language.narration import Narrator
from winter_palace.rules import AnyMove, View
from winter_palace.table import seated_view


class AdvisedMove(NamedTuple):
    move: AnyMove
    win_chance: float
    worth: float
    """What moves are ranked by. With 16 cards it is the win chance."""
    grade: Grade
    reason: str
    outcomes: tuple[MoveOutcome, ...]
    """The win chance and the worth are their means."""


class Analysis(NamedTuple):
    view: View | None
    """Whose position it is. A finished record is nobody's."""
    moves: list[AdvisedMove]
    """Every move on offer, best first. Empty unless it is the viewer's turn."""
    hands: Sequence[Chances | None]
    """What each seat probably holds; `None` for the viewer and for seats that are out."""


def advise(position: Record | Notes, judge: Judge | None = None, *, familiar: bool = False) -> Analysis:
    """For the writer of notes, or a record's next mover. With `familiar`, cards go by the box's names."""
    judge, view = judge or Judge(), _view_of(position)
    if view is None:
        return Analysis(None, [], [None] * len(position.players))
    hands = judge.posterior(view).belief().hands
    if not view.legal:
        return Analysis(view, [], hands)
    opinion = judge.opinion(view)
    reasons = Reasons(
        view, opinion, Narrator(view.rules, distinct_names(position.players), view.seat, familiar=familiar)
    )
    moves = [
        AdvisedMove(
            move, chance, opinion.worths[move], opinion.grade(move), reasons.why(move), opinion.outcomes[move]
        )
        for move, chance in opinion.chances.items()
    ]
    return Analysis(view, moves, hands)


def _view_of(position: Record | Notes) -> View | None:
    if isinstance(position, Notes):
        if position.awaits_draw:
            raise MissingFieldError("drew", len(position.moves))
        return noted_view(position)
    round_ = position.replay()
    return None if round_.turn is None else seated_view(position, round_, round_.turn)
