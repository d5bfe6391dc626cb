"""Turn names into players, and keep them for the length of a run."""

import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from winter_palace import ai
from winter_palace.ai.interfaces import Decider, Decision
from winter_palace.arena.contest import Contest, Entrant
from winter_palace.arena.faults import BotFaultError, Cause
from winter_palace.arena.outside_bot import OutsideBot, split_command
from winter_palace.rules import View


def decider(name: str, move_time: float, start_time: float) -> Decider:
    """The player of that name. An outside bot is not started until it is asked for a move."""
    if name.startswith("cmd:"):
        return OutsideBot(name.removeprefix("cmd:"), move_time, start_time)
    if name.partition(",")[0] == "ismcts":
        from winter_palace.adapters.ismcts import Ismcts

        return Ismcts.named(name)
    player = ai.player(name)
    return _Guest(player) if "py:" in name else player


def files_read(names: Iterable[str]) -> Iterator[Path]:
    """What these players may read: each word of a command, each option's value, and each loaded module."""
    for name in dict.fromkeys(names):
        for part in split_command(name.removeprefix("cmd:")) if name.startswith("cmd:") else [name]:
            yield from (Path(word.strip()) for word in (part, *re.split(r"(?:^|,)[^,=]*=", part)[1:]))
        for module in re.findall(r"py:([^:]+):", name):
            if file := getattr(sys.modules.get(module.removesuffix(".py")), "__file__", None):
                yield Path(file)


@dataclass(frozen=True)
class _Guest:
    """The user's own class, whose exceptions cost it the round and not the whole run."""

    player: Decider

    def decide(self, view: View, rng: Random) -> Decision:
        try:
            return self.player.decide(view, rng)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(frame.filename).name}, line {frame.lineno}"
            raise BotFaultError(Cause.ERROR, f"{type(error).__name__}: {error} ({place})") from error


class Seating:
    """The players of one worker. Built-in players remember nothing, so copies share one object."""

    def __init__(self) -> None:
        self._players: dict[tuple[str, int], Decider] = {}
        self.abandoned = False
        self.warmed: set[str] = set()
        """The players that have made a move here, and so have loaded whatever they load."""

    def players(self, contest: Contest) -> list[Decider]:
        return [self._player(contest, index, entrant) for index, entrant in enumerate(contest.players)]

    def _player(self, contest: Contest, index: int, entrant: Entrant) -> Decider:
        if not isinstance(entrant, str):
            return entrant
        # Other people's code may keep state, so two of its seats must not share what they have seen.
        foreign = entrant.startswith("cmd:") or "py:" in entrant
        key = entrant, contest.players[:index].count(entrant) if foreign else 0
        if key not in self._players:
            self._players[key] = decider(entrant, contest.move_time, contest.start_time)
        return self._players[key]

    def abandon(self) -> None:
        """From another thread: cut short the batch that is being played."""
        self.abandoned = True
        for bot in self._bots():
            bot.interrupt()

    def close(self) -> None:
        for bot in self._bots():
            bot.close()
        self._players.clear()

    def _bots(self) -> list[OutsideBot]:
        return [player for player in list(self._players.values()) if isinstance(player, OutsideBot)]
