"""The computer players, and Imperial's study of the person."""

from typing import Final, Literal, NamedTuple, Protocol

from msgspec import Struct

from winter_palace.ai import Decider, Player, imperial, player
from winter_palace.game.background import BackgroundWork
from winter_palace.game.calls import Steps
from winter_palace.game.saves import Save

STUDIED_ROUNDS: Final = 500
"""The newest rounds that Imperial studies: enough to know someone, and recent enough to follow them."""

_PERSON: Final = 0


class ImperialStatus(Struct):
    status: Literal["preparing", "ready", "failed"]
    studied: int
    """How many of the person's decisions it has learned from."""


class StandingIn(Decider, Protocol):
    """A player that always has a move, though it may be a random one made in its place."""

    last_fault: str | None


class Guest(NamedTuple):
    """A player that the command line has seated for this run."""

    kind: str
    """What records call it: one word."""
    player: StandingIn


class Opponents:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._players = {name: player(name) for name in ("casual", "brainy")}
        self._student: Player | None = None
        self._studied = self._studied_to = 0
        self.studying = BackgroundWork("Imperial’s study of your games", self._study)

    @property
    def imperial(self) -> ImperialStatus:
        return ImperialStatus("ready" if "imperial" in self._players else "preparing", self._studied)

    def player(self, difficulty: str, study: bool = False) -> Player | None:
        """`None` while Imperial is not ready. With `study`, Imperial uses what it knows of the person."""
        if difficulty == "imperial" and study and self._student is not None:
            return self._student
        return self._players.get(difficulty)

    def prepare(self) -> None:
        """Compile Imperial. It is the one method that another thread may call."""
        imperial.warm_up()
        self._players["imperial"] = imperial.imperial_player()

    def _study(self) -> Steps[None]:
        newest = max((saved.id for saved in self._save.rounds(1)), default=0)
        # One more round tells little once there are many.
        if newest - self._studied_to <= min(self._studied_to, STUDIED_ROUNDS) // 25:
            return
        if self.imperial.status != "ready":
            return
        rounds = reversed(self._save.rounds(STUDIED_ROUNDS))
        yield
        model = imperial.study([(saved.record.replay(), [_PERSON]) for saved in rounds])
        self._student = imperial.imperial_player({_PERSON: model})
        self._studied, self._studied_to = model.decisions, newest
