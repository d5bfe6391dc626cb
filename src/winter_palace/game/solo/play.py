"""The game in progress. Every change is saved first, and only then becomes what the page is shown."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from msgspec import Struct, structs

from winter_palace.ai.characters import CHARACTERS
from winter_palace.game.calls import StaleError
from winter_palace.game.requests import MoveStep, Step
from winter_palace.game.scenes import Frame, LogEntry, Scene, Story
from winter_palace.game.solo import daily
from winter_palace.game.solo.daily import DailyMatch
from winter_palace.game.solo.opponents import SEARCHING, Guest, ImperialStatus, Opponents, guest_names
from winter_palace.game.solo.requests import Difficulty, SettingsChange, Speed, TableStep
from winter_palace.game.solo.save_schema import Settings
from winter_palace.game.solo.saves import Save
from winter_palace.game.solo.tables import DAILIES, PERSON, TABLES, TableName
from winter_palace.language.catalogue import language, tr
from winter_palace.language.names import written
from winter_palace.language.narration import Narrator
from winter_palace.rules import IllegalMoveError
from winter_palace.table import HUMAN, Human, Match
from winter_palace.table.match import NAMES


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


class GuestStatus(Struct):
    seat: int
    name: str
    fault: str | None
    """Why a move last had to be made for it, if one has in this round."""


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
    language: str
    """That of this reply: the setting, or else the browser's."""
    welcomed: bool
    characters: list[str | None]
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
    guests: list[GuestStatus]
    """The players at this table that the command line has seated."""
    imported: str | None = None
    """In the reply to an import: what was found in the file."""


class Game:
    """A method that raises has changed nothing."""

    def __init__(self, save: Save, seed: int | None = None, guests: Sequence[Guest] = ()) -> None:
        self.save, self.opponents, self._guests = save, Opponents(save), dict(enumerate(guests, 1))
        self._faults: dict[int, str] = {}
        """By seat, each guest's last."""
        settings, matches = save.load()
        self.settings = settings or Settings(seed=f"{secrets.randbits(128):x}", welcomed=False)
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
        story = Story(match, PERSON, familiar=settings.familiar, grudges=True)
        return GameState(
            revision=settings.revision,
            table=settings.table,
            tables=[self._summary(name) for name in TABLES if name not in DAILIES],
            difficulty=settings.difficulty,
            speed=settings.speed,
            sound=settings.sound,
            study=settings.study,
            familiar=settings.familiar,
            name=settings.name,
            language=language(),
            welcomed=settings.welcomed or settings.revision > 0,
            characters=list(_characters(settings).values()),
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
            guests=self._guest_statuses(),
        )

    def move(self, step: MoveStep) -> GameState:
        return self._played(step, lambda match: match.play(Human(step.move.move), HUMAN))

    def advance(self, step: Step) -> GameState:
        """One opponent's move."""
        return self._played(step, self._after_opponent)

    def skip(self, step: Step) -> GameState:
        """The rest of a round that the person is out of."""

        def played_out(match: Match) -> Match:
            if match.round.over or not match.round.board.out[PERSON]:
                raise IllegalMoveError("you can skip only the rest of a round that you are out of")
            return self._settled(match)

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
        if change.difficulty or change.characters is not None:
            given["characters"] = " ".join(name or "-" for name in change.characters or ())
        self._commit(structs.replace(self.settings, **given), self.match)
        if change.difficulty or change.study or change.characters:
            self._study()
        return self.state(len(self.match.round.events))

    def daily_rounds(self, table: TableName) -> list[Match]:
        """Today's deal, round by round, up to the one in hand. Empty if it has not been begun."""
        match = self._daily(table)
        earlier = (self.save.round_id(match, back) for back in range(match.number - 1, 0, -1))
        saved = filter(None, map(self.save.round, filter(None, earlier)))
        rounds = [replace(match, record=s.record, number=s.number, movers=s.movers) for s in saved]
        return [*rounds, match] if rounds or match.record.moves else []

    def keep_daily(self, table: TableName, rounds: Sequence[Match]) -> bool:
        """After an import: put back the `daily_rounds` of before, unless this game has got as far."""
        if not rounds or _progress(rounds[-1]) <= _progress(self._daily(table)):
            return False
        self._commit(self.settings, rounds[-1], table, rounds[:-1])
        return True

    def keep(self, **settings: object) -> None:
        """Store settings that have no bearing on the table."""
        self._commit(structs.replace(self.settings, **settings), self.match)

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
            before = self.match_at(step.revision)
            match, left = deal(before), self._matches.get(table)
            # A round that the person is out of has been lost, and counts though it is left.
            settled = [self._settled(left)] if left is not None and left.series != match.series else []
            self._commit(structs.replace(self._revised(step), table=table), match, left=settled)
        return self.state()

    def _is_repeat(self, step: Step) -> bool:
        last = self.settings
        return bool(step.request) and (step.request, step.revision + 1) == (last.request, last.revision)

    def _revised(self, step: Step) -> Settings:
        return structs.replace(self.settings, revision=step.revision + 1, request=step.request)

    def _settled(self, match: Match) -> Match:
        """The match with its round played to the end, if the person is out of it."""
        while match.round.board.out[PERSON] and not match.round.over:
            match = self._after_opponent(match)
        return match

    def _after_opponent(self, match: Match) -> Match:
        seat, daily_deal = match.round.turn, isinstance(match, DailyMatch)
        if seat in self._guests and not daily_deal:
            guest = self._guests[seat]
            moved = match.play(guest.player, guest.kind)
            if guest.player.last_fault is None:
                return moved
            self._faults[seat], faults = (
                guest.player.last_fault,
                (*match.record.faults, len(match.record.moves)),
            )
            return replace(moved, record=replace(moved.record, faults=faults))
        # Everyone meets the same Imperial at the daily deal, so it has not studied them.
        difficulty = (
            "imperial"
            if daily_deal
            else _characters(self.settings).get(seat or 0) or self.settings.difficulty
        )
        opponent = self.opponents.player(difficulty, self.settings.study and not daily_deal)
        return match.play(opponent, difficulty)

    def _seated(self, match: Match, settings: Settings) -> Match:
        """The match with the person's name at their seat, and with who plays the others announced."""
        at_daily, others = isinstance(match, DailyMatch), range(1, match.round.seats)
        names, kinds = (
            list(NAMES),
            [HUMAN, *["imperial" if at_daily else settings.difficulty for _ in others]],
        )
        for seat, character in _characters(settings).items():
            if character and seat in others and not at_daily:
                names[seat], kinds[seat] = character.capitalize(), character
        guests = [] if at_daily else [self._guests[seat] for seat in others if seat in self._guests]
        for seat, (guest, name) in enumerate(zip(guests, guest_names(guests), strict=True), 1):
            names[seat], kinds[seat] = name, guest.kind
        # An opponent whose name the person has taken gets the one that they have given up.
        own = settings.name or NAMES[0]
        names = [own, *(NAMES[0] if names[s].casefold() == own.casefold() else names[s] for s in others)]
        return match.seated(names, kinds)

    def _commit(
        self, settings: Settings, match: Match, table: TableName | None = None, left: Sequence[Match] = ()
    ) -> None:
        """Store the match of a table, by default the person's, and any rounds that are `left` behind."""
        table = table or settings.table
        changed: dict[str, Match] = {table: self._seated(match, settings)}
        before = self._matches.get(table)
        if isinstance(before, DailyMatch) and before.series != match.series and not before.champions:
            changed[daily.shelf(table, before.day)] = before
        self.save.store(settings, changed, left)
        self.settings, self._matches = settings, self._matches | changed

    def _guest_statuses(self) -> list[GuestStatus]:
        record = self.match.record
        seats = (
            [] if isinstance(self.match, DailyMatch) else [s for s in self._guests if s < len(record.players)]
        )
        failed = {record.replay().movers[index] for index in record.faults}
        return [
            GuestStatus(s, record.players[s], self._faults.get(s) if s in failed else None) for s in seats
        ]

    def _study(self) -> None:
        seated = self.settings.difficulty, *self.settings.characters.split()
        if self.settings.study and any(name in SEARCHING for name in seated):
            self.opponents.studying.wake()

    def _resumed(self, table: TableName) -> Match:
        """The table's match. If that was lost to damage, play goes on from its last finished round."""
        (rules, seats), kept = TABLES[table], self._matches.get(table)
        if table in DAILIES:
            return self._daily(table)
        if kept is not None:
            return kept
        series, last = self.save.last_round(rules, seats)
        if last is None:
            return Match.begin(self._seed, rules, seats, series + 1)
        return Match(self._seed, last.record, last.number, series).next_round()

    def _daily(self, table: TableName) -> Match:
        """Today's, as far as it has been played, whatever the clock has done since."""
        begun = DailyMatch.of(daily.today(), TABLES[table][0])
        found = [self._matches.get(table), self._matches.get(daily.shelf(table, daily.today())), begun]
        _, last = self.save.last_round(begun.record.rules, begun.round.seats, begun.series)
        if last is not None:
            found.append(replace(begun, record=last.record, number=last.number, movers=last.movers))
        return max((match for match in found if match and match.series == begun.series), key=_progress)

    def _previous_log(self) -> list[LogEntry]:
        id_ = self.save.round_id(self.match, back=1)
        if (saved := None if id_ is None else self.save.round(id_)) is None:
            return []
        return Story(Match(0, saved.record), PERSON, familiar=self.settings.familiar).log()

    def _summary(self, name: TableName) -> TableSummary:
        (rules, seats), match = TABLES[name], self._matches.get(name)
        summary = TableSummary(name, rules.name, seats - 1, rules.goals.get(seats))
        if match is not None:
            summary.number, summary.tokens = match.number, match.tokens
            if champions := match.champions:
                narrator = Narrator(rules, [*map(written, match.record.players)], PERSON)
                won = narrator.by(champions[0], "You won the match", "{name} won the match")
                shared = tr("{names} won the match", names=narrator.subject(champions))
                summary.finished, summary.outcome = True, shared if champions[1:] else won
        return summary


def _characters(settings: Settings) -> dict[int, str | None]:
    """By seat."""
    return {
        seat: name if name in CHARACTERS else None for seat, name in enumerate(settings.characters.split(), 1)
    }


def _progress(match: Match) -> tuple[int, int]:
    return match.number, len(match.record.moves)
