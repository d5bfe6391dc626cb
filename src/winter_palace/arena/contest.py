"""What is to be played: all that a worker needs to play any deal of it."""

from dataclasses import dataclass
from typing import TypeAlias

from winter_palace.ai.interfaces import Decider
from winter_palace.rules import RuleSet, WinterPalaceError

Entrant: TypeAlias = str | Decider
"""A player's name, or the player itself."""

MOVE_TIME = 5.0
START_TIME = 30.0


class ArenaError(WinterPalaceError):
    """A run that cannot start or go on."""


@dataclass(frozen=True)
class Contest:
    players: tuple[Entrant, ...]
    rounds: int
    rules: RuleSet
    seed: int
    luck: bool = False
    recorded: bool = False
    move_time: float = MOVE_TIME
    start_time: float = START_TIME

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def deals(self) -> int:
        """Each deal is played once from every seat, but the last may be cut short."""
        return -(-self.rounds // self.seats)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name_of(player) for player in self.players)


def name_of(player: Entrant) -> str:
    return player if isinstance(player, str) else type(getattr(player, "controller", player)).__name__
