"""The game in progress. Every change is saved first, and only then becomes what the page is shown."""

import secrets
import threading
from dataclasses import replace
from typing import Final

from msgspec import Struct, structs

from winter_palace.formats.table_requests import Difficulty, SettingsChange, Speed, TableName
from winter_palace.rules import CLASSIC, WINTER_PALACE, IllegalMoveError, Move, RuleSet, WinterPalaceError
from winter_palace.server.opponents import ImperialStatus, Opponents
from winter_palace.server.saves import Save, Settings
from winter_palace.server.scenes import Frame, Scene, frames, scene
from winter_palace.table import HUMAN, Human, Match

_TABLES: Final[dict[TableName, tuple[RuleSet, int]]] = {
    "endless": (WINTER_PALACE, 4),
    "classic-2": (CLASSIC, 2),
    "classic-3": (CLASSIC, 3),
    "classic-4": (CLASSIC, 4),
}


class StaleError(WinterPalaceError):
    """A request made for a position that has passed: a double click, or a tab that was left behind."""


class TableSummary(Struct):
    name: TableName
    opponents: int
    goal: int | None
    number: int | None
    """The round in hand, if a match has begun at this table."""
    tokens: tuple[int, ...]


class State(Struct):
    revision: int
    table: TableName
    tables: list[TableSummary]
    difficulty: Difficulty
    speed: Speed
    sound: bool
    study: bool
    imperial: ImperialStatus
    helped: bool
    round_id: int | None
    notice: str | None
    scene: Scene
    frames: list[Frame]


class Game:
    """Any thread may call it. A method that raises has changed nothing."""

    def __init__(self, save: Save, opponents: Opponents, seed: int | None = None) -> None:
        self.save, self.opponents = save, opponents
        self._lock = threading.RLock()
        settings, matches = save.load() or (Settings(f"{secrets.randbits(128):x}"), {})
        if seed is not None:
            settings = structs.replace(settings, seed=f"{seed:x}")
        self._settings = settings
        self._matches = {name: replace(match, seed=int(settings.seed, 16)) for name, match in matches.items()}
        if not matches or seed is not None:
            self._commit(settings, self._resumed(settings.table))
        self._study()

    @property
    def match(self) -> Match:
        with self._lock:
            return self._matches[self._settings.table]

    def match_at(self, revision: int) -> Match:
        """The match, if it is still as the page that sent `revision` shows it."""
        with self._lock:
            if revision != self._settings.revision:
                raise StaleError("the game has moved on since then, so nothing was changed")
            return self.match

    def state(self, since: int | None = None) -> State:
        """With `since`, it has the frames that follow that many of the round's events."""
        with self._lock:
            settings, match = self._settings, self.match
            if since is None and not match.record.moves:
                since = 0
            return State(
                revision=settings.revision,
                table=settings.table,
                tables=[self._summary(name) for name in _TABLES],
                difficulty=settings.difficulty,
                speed=settings.speed,
                sound=settings.sound,
                study=settings.study,
                imperial=self.opponents.imperial,
                helped=match.record.helped,
                round_id=self.save.round_id(match) if match.round.over else None,
                notice=self.save.notice,
                scene=scene(match),
                frames=[] if since is None else frames(match, since),
            )

    def move(self, revision: int, move: Move) -> State:
        with self._lock:
            return self._step(self.match_at(revision).play(Human(move), HUMAN))

    def advance(self, revision: int) -> State:
        """One opponent's move. While Imperial is not ready, the state stays as it is."""
        with self._lock:
            match, settings = self.match_at(revision), self._settings
            opponent = self.opponents.player(settings.difficulty, settings.study)
            if opponent is None:
                return self.state(len(match.round.events))
            return self._step(match.play(opponent, settings.difficulty))

    def skip(self, revision: int) -> State:
        """The rest of a round that the person is out of."""
        with self._lock:
            match = self.match_at(revision)
            if match.round.over or not match.round.board.out[match.human]:
                raise IllegalMoveError("you can skip only the rest of a round that you are out of")
            state = self.advance(revision)
            while state.frames and state.scene.result is None:
                state = self.advance(state.revision)
            return structs.replace(state, frames=state.frames[-1:])

    def next_round(self, revision: int) -> State:
        with self._lock:
            self._commit(self._revised(), self.match_at(revision).next_round())
            return self.state()

    def sit(self, revision: int, table: TableName) -> State:
        """Go to another table. Each keeps its own match."""
        with self._lock:
            self.match_at(revision)
            self._commit(structs.replace(self._revised(), table=table), self._resumed(table))
            return self.state()

    def change(self, change: SettingsChange) -> State:
        with self._lock:
            given = {name: value for name, value in structs.asdict(change).items() if value is not None}
            self._commit(structs.replace(self._settings, **given), self.match)
            if change.difficulty or change.study:
                self._study()
            return self.state(len(self.match.round.events))

    def mark_helped(self, revision: int) -> Match:
        """Note in its record that the round in hand was played with help, and give the match."""
        with self._lock:
            match = self.match_at(revision)
            if not match.record.helped and not match.round.over:
                self._commit(self._settings, replace(match, record=replace(match.record, helped=True)))
            return self.match

    def _step(self, match: Match) -> State:
        since = len(self.match.round.events)
        self._commit(self._revised(), match)
        if match.round.over:
            self._study()
        return self.state(since)

    def _commit(self, settings: Settings, match: Match) -> None:
        self.save.store(settings, {settings.table: match})
        self._settings, self._matches[settings.table] = settings, match

    def _revised(self) -> Settings:
        return structs.replace(self._settings, revision=self._settings.revision + 1)

    def _study(self) -> None:
        if self._settings.difficulty == "imperial" and self._settings.study:
            self.opponents.study()

    def _resumed(self, table: TableName) -> Match:
        return self._matches.get(table) or Match.begin(int(self._settings.seed, 16), *_TABLES[table])

    def _summary(self, name: TableName) -> TableSummary:
        (rules, seats), match = _TABLES[name], self._matches.get(name)
        number, tokens = (match.number, match.tokens) if match else (None, ())
        return TableSummary(name, seats - 1, rules.goals.get(seats), number, tokens)
