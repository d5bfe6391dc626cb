"""The coach: hints, grades and reasons, all from what a player knew at the time."""

from winter_palace.coach.advice import AdvisedMove, Analysis, advise
from winter_palace.coach.grades import Grade
from winter_palace.coach.judge import Judge
from winter_palace.coach.reviews import Verdict, review

__all__ = ["AdvisedMove", "Analysis", "Grade", "Judge", "Verdict", "advise", "review"]
