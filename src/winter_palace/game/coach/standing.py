"""Where the person stands: their rating and title, and their record against each character."""

from bisect import bisect
from typing import Final

from msgspec import Struct

from winter_palace.ai.characters import CHARACTERS
from winter_palace.coach.character_lines import LINES
from winter_palace.coach.rating import WINDOW, Rating, calibration, rating_of
from winter_palace.game.coach.grade_store import GradeStore
from winter_palace.language.catalogue import marked, tr
from winter_palace.language.names import written
from winter_palace.language.narration import Narrator
from winter_palace.rules import MODERN, RuleSet

_RANKS: Final = (
    marked("Collegiate Registrar"),
    marked("Provincial Secretary"),
    marked("Collegiate Secretary"),
    marked("Titular Councillor"),
    marked("Collegiate Assessor"),
    marked("Court Councillor"),
    marked("Collegiate Councillor"),
    marked("State Councillor"),
    marked("Privy Councillor"),
    marked("Chancellor of the Empire"),
)
"""From Peter the Great's Table of Ranks, lowest first."""
_PROMOTIONS: Final = range(1100, 2000, 100)
_STRETCH: Final = 30
"""The fewest rounds behind a point of the trend."""
_MOST_POINTS: Final = 10
ROUNDS_TO_BEAT: Final = 10


class OwnRating(Struct):
    rating: Rating
    title: str
    trend: list[int]
    """The rating of each stretch of rounds, oldest first."""
    focus: int | None
    """The card that has cost most in this edition."""


class Courtier(Struct):
    key: str
    name: str
    portrait: int
    line: str
    rating: int
    rounds: int
    won: float
    lost: float
    """Of the rounds that the two shared: the person's wins, and the character's."""
    beaten: bool
    suggested: bool = False


def own_rating(store: GradeStore, rules: RuleSet) -> OwnRating | None:
    rounds = store.rated_rounds(WINDOW)
    if (rating := rating_of(rounds)) is None:
        return None
    size = max(_STRETCH, len(rounds) // _MOST_POINTS)
    stretches = (
        rating_of(rounds[start : start + size]) for start in range(len(rounds) % size, len(rounds), size)
    )
    title = tr(_RANKS[bisect(_PROMOTIONS, rating.rating)])
    return OwnRating(rating, title, [each.rating for each in stretches if each], store.costliest_card(rules))


def courtiers(store: GradeStore | None, familiar: bool) -> list[Courtier]:
    """Winning more of at least ten rounds beats a character. The next above those beaten is suggested."""
    voice, found = Narrator(MODERN, (), familiar=familiar), []
    for key, character in CHARACTERS.items():
        rounds, won, lost = store.record_against(key) if store else (0, 0.0, 0.0)
        about = key, written(key.capitalize()), character.portrait, voice.filled(LINES[key])
        found.append(
            Courtier(
                *about,
                calibration().characters[key],
                rounds,
                won,
                lost,
                rounds >= ROUNDS_TO_BEAT and won > lost,
            )
        )
    next_ = max((place + 1 for place, each in enumerate(found) if each.beaten), default=0)
    if next_ < len(found):
        found[next_].suggested = True
    return found
