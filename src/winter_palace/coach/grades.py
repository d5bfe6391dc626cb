"""What a loss of win chance is called."""

from typing import Final, Literal, TypeAlias

Grade: TypeAlias = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]

GRADES: Final[tuple[Grade, ...]] = ("forced", "best", "good", "inaccuracy", "mistake", "blunder")
ERRORS: Final[dict[Grade, float]] = {"blunder": 0.08, "mistake": 0.04, "inaccuracy": 0.02}
"""The loss at which each starts, worst first."""

# The search's standard error comes from four passes, and 3.2 is Student's 97.5% point for so few.
_SPREAD: Final = 3.2
_CRITIC_ERROR: Final = 0.005


def margin(noise: float) -> float:
    """The largest loss that could be the search's own error, given its standard error."""
    return _SPREAD * noise + _CRITIC_ERROR


def grade(loss: float, noise: float, options: int) -> Grade:
    """The grade of a move that was one of `options`."""
    if options == 1:
        return "forced"
    if loss == 0:
        return "best"
    if loss <= margin(noise):
        return "good"
    return next((name for name, least in ERRORS.items() if loss >= least), "good")
