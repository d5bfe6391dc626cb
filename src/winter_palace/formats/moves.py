"""A move as JSON, the same in records, the bot protocol and the commands' output."""

import msgspec

from winter_palace.rules import Move


class MoveJson(msgspec.Struct, frozen=True, omit_defaults=True):
    """`{"card": 1, "target": 3, "guess": 5}`, as a field of a struct. It may not be legal."""

    card: int
    target: int | None = None
    guess: int | None = None

    @classmethod
    def of(cls, move: Move) -> "MoveJson":
        return cls(*move)

    @property
    def move(self) -> Move:
        return Move(self.card, self.target, self.guess)


def move_to_json(move: Move) -> dict[str, int]:
    """The move without the target or guess that it does not have."""
    return {name: value for name, value in zip(move._fields, move, strict=True) if value is not None}
