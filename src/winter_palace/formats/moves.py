"""A move as JSON, the same in records, the bot protocol and the commands' output."""

from typing import Any

import msgspec

from winter_palace.language.catalogue import tr
from winter_palace.rules import AnyMove, Keep, Move


class MoveJson(msgspec.Struct, frozen=True, omit_defaults=True):
    """`{"card": 1, "target": 3, "guess": 5}` or `{"keep": 9, "under": [1, 4]}`. It may not be legal."""

    card: int | None = None
    target: int | None = None
    guess: int | None = None
    keep: int | None = None
    under: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        if (self.card is None) == (self.keep is None) or (self.keep is None) != (self.under is None):
            raise ValueError(tr("a move needs a `card`, or for a Chancellor's choice `keep` and `under`"))

    @classmethod
    def of(cls, move: AnyMove) -> "MoveJson":
        return cls(keep=move.keep, under=move.under) if isinstance(move, Keep) else cls(*move)

    @property
    def move(self) -> AnyMove:
        if self.card is not None:
            return Move(self.card, self.target, self.guess)
        assert self.keep is not None and self.under is not None
        return Keep(self.keep, self.under)


def move_to_json(move: AnyMove) -> dict[str, Any]:
    """The move without the fields that it does not have."""
    if isinstance(move, Keep):
        return {"keep": move.keep, "under": list(move.under)}
    return {name: value for name, value in zip(move._fields, move, strict=True) if value is not None}
