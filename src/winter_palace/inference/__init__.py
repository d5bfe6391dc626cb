"""The one account of hidden cards: what is certain, the posterior, and whole histories that fit a view."""

from winter_palace.inference.clues import ImpossibleViewError
from winter_palace.inference.sampling import Histories, histories

__all__ = ["Histories", "ImpossibleViewError", "histories"]
