"""Random streams that tell nothing about each other."""

import hashlib
from random import Random


def stream(seed: int, *purpose: int | str) -> Random:
    """The stream for, say, `(seed, round, seat, "move")`.

    The derivation is one-way, so a player who studies its own stream learns nothing of the deck's.
    """
    digest = hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=16).digest()
    return Random(int.from_bytes(digest, "big"))
