"""The coach as a tournament's grader. It is a module of its own so that worker processes can import it."""

from functools import cache

from winter_palace.arena.tournament.sample import GradedDecision
from winter_palace.cli.replay import retold
from winter_palace.coach import Judge, review
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.reasons import Reasons
from winter_palace.coach.wording import distinct_names
from winter_palace.formats import Record
from winter_palace.language.narration import Narrator
from winter_palace.rules import Keep, Seat

_judge = cache(Judge)


def graded_decisions(record: Record, seat: Seat, familiar: bool = False) -> list[GradedDecision]:
    voice, graded = Narrator(record.rules, distinct_names(record.players), familiar=familiar), []
    _, *story = (paragraph.strip() for paragraph in retold(0, record, familiar))
    for verdict in review(record, _judge(), [seat]):
        if verdict.grade == "forced":
            continue
        view, is_error = verdict.view, verdict.grade in ERRORS
        phrase = voice.move(seat, verdict.move)
        if isinstance(verdict.move, Keep):
            played = f"Its Chancellor’s choice was {phrase}."
        else:
            played = f"It kept {voice.card(view.kept(verdict.move))} and played {phrase}."
        better = f"{voice.move(seat, verdict.best)}."
        reason = Reasons(view, verdict.opinion, voice).against(verdict.best, verdict.move) if is_error else ""
        graded.append(
            GradedDecision(
                verdict.index + 1,
                verdict.grade,
                is_error,
                verdict.loss,
                played,
                better,
                reason,
                tuple(story) * is_error,
            )
        )
    return graded
