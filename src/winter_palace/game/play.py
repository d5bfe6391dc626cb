"""The game in progress. Every change is saved first, and only then becomes what the page is shown."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from msgspec import Struct, structs

from winter_palace.game import daily
from winter_palace.game.daily import DailyMatch
from winter_palace.game.opponents import Guest, ImperialStatus, Opponents
from winter_palace.game.requests import Difficulty, MoveStep, SettingsChange, Speed, Step, TableStep
from winter_palace.game.saves import Save, Settings
from winter_palace.game.scenes import Frame, LogEntry, Scene, Story
from winter_palace.game.tables import TABLES, TableName
from winter_palace.rules import IllegalMoveError, WinterPalaceError
from winter_palace.table import HUMAN, Human, Match, Narrator
from winter_palace.table.match import NAMES


class StaleError(WinterPalaceError):
    """A request made for a position that has passed: a double click, or a tab that was left behind."""


class TableSummary(Struct):
    name: TableName
    rules: str
    opponents: int
    goal: int | None
    number: int | None = None
    """The round in hand, if a match has begun at this table."""
    tokens: tuple[int, ...] = ()
    finished: bool = False
    outcome: str | None = None
    """Who won the match, once it is finished."""


class DailyStatus(Struct):
    date: date
    number: int
    finished: bool


class GameState(Struct):
    revision: int
    table: TableName
    tables: list[TableSummary]
    difficulty: Difficulty
    speed: Speed
    sound: bool
    study: bool
    familiar: bool
    name: str
    imperial: ImperialStatus
    helped: bool
    round_id: int | None
    notice: str | None
    scene: Scene
    frames: list[Frame]
    previous_log: list[LogEntry]
    """That of the round before this one, in this match."""
    daily: DailyStatus | None
    """While the person sits at the daily deal."""
    replaced: list[int]
    """The games that imports have replaced, by number."""
    imported: str | None = None
    """In the reply to an import: what was found in the file."""


class Game:
    """A method that raises has changed nothing."""

    def __init__(self, save: Save, seed: int | None = None, guests: Sequence[Guest] = ()) -> None:
        self.save, self.opponents, self._guests = save, Opponents(save), dict(enumerate(guests, 1))
        settings, matches = save.load()
        self.settings = settings or Settings(f"{secrets.randbits(128):x}")
        if seed is not None:
            self.settings = structs.replace(self.settings, seed=f"{seed:x}")
        self._matches = {
            name: self._seated(replace(match, seed=self._seed), self.settings)
            for name, match in matches.items()
        }
        if self.settings != settings or self.settings.table not in matches:
            table = self.settings.table
            self._commit(self.settings, self._matches.get(table) or self._resumed(table))
        self._study()

    @property
    def match(self) -> Match:
        return self._matches[self.settings.table]

    def match_at(self, revision: int) -> Match:
        """The match, if it is still as the page that sent `revision` shows it."""
        if revision != self.settings.revision:
            raise StaleError("the game has moved on since then, so nothing was changed")
        return self.match

    def state(self, since: int | None = None) -> GameState:
        """With `since`, it has the frames that follow that many of the round's events."""
        settings, match = self.settings, self.match
        if since is None and not match.record.moves:
            since = 0
        # Imperial plays to win, and bears no grudge.
        story = Story(match, familiar=settings.familiar, grudges="imperial" not in match.record.kinds)
        return GameState(
            revision=settings.revision,
            table=settings.table,
            tables=[self._summary(name) for name in TABLES if name != "daily"],
            difficulty=settings.difficulty,
            speed=settings.speed,
            sound=settings.sound,
            study=settings.study,
            familiar=settings.familiar,
            name=settings.name,
            imperial=self.opponents.imperial,
            helped=match.record.helped,
            round_id=self.save.round_id(match) if match.round.over else None,
            notice=self.save.notice,
            scene=story.scene(),
            frames=[] if since is None else story.frames(since),
            previous_log=self._previous_log(),
            daily=DailyStatus(match.day, match.number, bool(match.champions))
            if isinstance(match, DailyMatch)
            else None,
            replaced=self.save.replaced(),
        )

    def move(self, step: MoveStep) -> GameState:
        return self._played(step, lambda match: match.play(Human(step.move.move), HUMAN))

    def advance(self, step: Step) -> GameState:
        """One opponent's move."""
        return self._played(step, self._after_opponent)

    def skip(self, step: Step) -> GameState:
        """The rest of a round that the person is out of."""

        def played_out(match: Match) -> Match:
            if match.round.over or not match.round.board.out[match.human]:
                raise IllegalMoveError("you can skip only the rest of a round that you are out of")
            while not match.round.over:
                match = self._after_opponent(match)
            return match

        state = self._played(step, played_out)
        return structs.replace(state, frames=state.frames[-1:])

    def next_round(self, step: Step) -> GameState:
        """The next deal. After the daily's last round, it is that of the endless table."""
        if isinstance(self.match, DailyMatch) and self.match.champions:
            return self._dealt(step, "endless", lambda left: self._resumed("endless"))
        return self._dealt(step, self.settings.table, lambda match: match.next_round())

    def concede(self, step: Step) -> GameState:
        """Give the match up, and begin the next."""
        return self._dealt(step, self.settings.table, lambda match: match.conceded())

    def sit(self, step: TableStep) -> GameState:
        """Go to another table. Each keeps its own match."""
        return self._dealt(step, step.table, lambda left: self._resumed(step.table))

    def change(self, change: SettingsChange) -> GameState:
        given = {name: value for name, value in structs.asdict(change).items() if value is not None}
        del given["request"]
        self._commit(structs.replace(self.settings, **given), self.match)
        if change.difficulty or change.study:
            self._study()
        return self.state(len(self.match.round.events))

    def mark_helped(self) -> None:
        """Note in its record that the round in hand was played with help."""
        match = self.match
        if not match.record.helped and not match.round.over:
            self._commit(self.settings, replace(match, record=replace(match.record, helped=True)))

    @property
    def _seed(self) -> int:
        return int(self.settings.seed, 16)

    def _played(self, step: Step, play: Callable[[Match], Match]) -> GameState:
        """Take a step within the round, unless it has just been taken, and tell what it made happen."""
        if not self._is_repeat(step):
            before = self.match_at(step.revision)
            after, told = play(before), len(before.round.events)
            self._commit(structs.replace(self._revised(step), told=told), after)
            if after.round.over:
                self._study()
        return self.state(self.settings.told)

    def _dealt(self, step: Step, table: TableName, deal: Callable[[Match], Match]) -> GameState:
        """Take a step to another round, unless it has just been taken."""
        if not self._is_repeat(step):
            match = deal(self.match_at(step.revision))
            self._commit(structs.replace(self._revised(step), table=table), match)
        return self.state()

    def _is_repeat(self, step: Step) -> bool:
        last = self.settings
        return bool(step.request) and (step.request, step.revision + 1) == (last.request, last.revision)

    def _revised(self, step: Step) -> Settings:
        return structs.replace(self.settings, revision=step.revision + 1, request=step.request)

    def _after_opponent(self, match: Match) -> Match:
        seat, daily_deal = match.round.turn, isinstance(match, DailyMatch)
        if seat in self._guests and not daily_deal:
            guest = self._guests[seat]
            moved = match.play(guest.player, guest.kind)
            faults = (*match.record.faults, len(match.record.moves))
            return (
                replace(moved, record=replace(moved.record, faults=faults))
                if guest.player.last_fault
                else moved
            )
        # Everyone meets the same Imperial at the daily deal, so it has not studied them.
        difficulty = "imperial" if daily_deal else self.settings.difficulty
        opponent = self.opponents.player(difficulty, self.settings.study and not daily_deal)
        return match.play(opponent, difficulty)

    def _seated(self, match: Match, settings: Settings) -> Match:
        """The match with the person's name at their seat, and with who plays the others announced."""
        others = range(1, match.round.seats)
        kinds = [self._guests[seat].kind if seat in self._guests else settings.difficulty for seat in others]
        if isinstance(match, DailyMatch):
            kinds = ["imperial"] * len(others)
        return match.seated([settings.name or NAMES[0], *(NAMES[seat] for seat in others)], [HUMAN, *kinds])

    def _commit(self, settings: Settings, match: Match) -> None:
        match = self._seated(match, settings)
        self.save.store(settings, {settings.table: match})
        self.settings, self._matches[settings.table] = settings, match

    def _study(self) -> None:
        if self.settings.difficulty == "imperial" and self.settings.study:
            self.opponents.studying.wake()

    def _resumed(self, table: TableName) -> Match:
        """The table's match. If that was lost to damage, play goes on from its last finished round."""
        (rules, seats), kept = TABLES[table], self._matches.get(table)
        if table == "daily":
            return self._daily(kept)
        if kept is not None:
            return kept
        series, last = self.save.last_round(rules, seats)
        if last is None:
            return Match.begin(self._seed, rules, seats, series + 1)
        return Match(self._seed, last.record, last.number, series).next_round()

    def _daily(self, kept: Match | None) -> Match:
        """Today's. Rounds of it that are in the history stay played, whatever the clock has done since."""
        begun = DailyMatch.of(daily.today())
        if kept is not None and kept.series == begun.series:
            return kept
        _, last = self.save.last_round(begun.record.rules, begun.round.seats, begun.series)
        return (
            begun
            if last is None
            else replace(begun, record=last.record, number=last.number, movers=last.movers)
        )

    def _previous_log(self) -> list[LogEntry]:
        id_ = self.save.round_id(self.match, back=1)
        if (saved := None if id_ is None else self.save.round(id_)) is None:
            return []
        return Story(Match(0, saved.record), familiar=self.settings.familiar).log()

    def _summary(self, name: TableName) -> TableSummary:
        (rules, seats), match = TABLES[name], self._matches.get(name)
        summary = TableSummary(name, rules.name, seats - 1, rules.goals.get(seats))
        if match is not None:
            summary.number, summary.tokens = match.number, match.tokens
            if champions := match.champions:
                narrator = Narrator(rules, match.record.players, match.human)
                summary.finished, summary.outcome = True, f"{narrator.subject(champions)} won the match"
        return summary
