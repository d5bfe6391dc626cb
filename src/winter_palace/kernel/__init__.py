"""The rules again, compiled, with what self-play and search build on them. The only import of numba."""

from winter_palace.kernel.random_play import random_rounds

__all__ = ["random_rounds"]
