"""Check an outside bot against the protocol."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from winter_palace.arena.contest import TimeLimits
from winter_palace.arena.faults import BotFaultError
from winter_palace.arena.outside_bot import OutsideBot
from winter_palace.arena.watchdog import Watchdog
from winter_palace.formats.protocol import (
    Ask,
    BadReplyError,
    RefusalError,
    Request,
    dump_request,
    parse_advice,
    parse_belief,
    parse_move,
)
from winter_palace.rules import CLASSIC, WINTER_PALACE, Keep, RuleSet, View, stream
from winter_palace.rules.playing import positions, shuffled_round

_ROUNDS = 8
_EXIT_TIME = 5.0
_STDERR_SHOWN = 2000


class Finding(NamedTuple):
    check: str
    outcome: Literal["passed", "failed", "warning", "not offered"]
    """A warning is a departure from the protocol that the arena never brings out."""
    detail: str = ""
    request: str = ""
    """The line that showed the fault."""
    stderr: str = ""


class _Examiner:
    def __init__(self, bot: OutsideBot) -> None:
        self.bot = bot

    def finding(self, name: str, check: Callable[[], None], required: bool = True) -> Finding:
        self.bot.stderr = ""
        try:
            check()
        except (BotFaultError, BadReplyError) as error:
            self.bot.close(0)  # the next check starts afresh
            detail = f"{error.cause}: {error}" if isinstance(error, BotFaultError) else str(error)
            request, stderr = self.bot.last_request.decode(), self.bot.stderr[-_STDERR_SHOWN:]
            return Finding(name, "failed" if required else "warning", detail, request, stderr)
        return Finding(name, "passed")

    def move(self, view: View, rewrite: Callable[[bytes], bytes] = bytes) -> None:
        self.bot.move(rewrite(dump_request(Request("move", view, dice=len(view.events)))), view)

    def moves(self, name: str, views: list[View], rewrite: Callable[[bytes], bytes] = bytes) -> Finding:
        def check() -> None:
            for view in views:
                self.move(view, rewrite)

        return self.finding(name, check)

    def optional(self, ask: Ask, parse: Callable[[bytes, View], object], views: list[View]) -> Finding:
        """A bot may refuse these, but once it answers one in the right form it is held to them all."""
        offered = refused = False

        def check() -> None:
            nonlocal offered, refused
            for view in views:
                line = self.bot.exchange(dump_request(Request(ask, view)))
                offered = offered or b'"hands"' in line or b'"win_chances"' in line
                try:
                    parse(line, view)
                except RefusalError:
                    if offered:
                        raise
                    refused = True
                    return

        finding = self.finding(ask, check)
        if refused:
            return Finding(ask, "not offered")
        if finding.outcome == "failed" and not offered:
            return Finding(ask, "warning", 'a bot that does not offer this should reply {"error": "why"}')
        return finding

    def refusals(self, view: View) -> None:
        for request in (b"this is not JSON", _with(dump_request(Request("move", view)), ask="horoscope")):
            try:
                parse_move(self.bot.exchange(request))
            except RefusalError:
                continue
            raise BadReplyError('the reply should be {"error": "why"}')
        self.move(view)

    def farewell(self, view: View) -> None:
        self.move(view)
        if not self.bot.close(_EXIT_TIME):
            raise BadReplyError(f"it was still running after {_EXIT_TIME:g} s")


def check(command: str, limits: TimeLimits, rules: RuleSet | None = None) -> Iterator[Finding]:
    """Each finding as it is made. A bot that fails the first check gets no others.

    Without `rules`, the bot is tried under both 16-card rule sets.
    """
    watchdog = Watchdog()
    examiner = _Examiner(OutsideBot(command, limits, watchdog))
    rule_sets = (WINTER_PALACE, CLASSIC) if rules is None else (rules,)
    views = sample_views(rule_sets[0], min(4, max(rule_sets[0].seat_counts)))
    try:
        yield (first := examiner.moves("starts and answers", views[:1]))
        if first.outcome == "failed":
            return
        for tried in rule_sets:
            for seats in sorted(tried.seat_counts, reverse=True):
                yield examiner.moves(f"legal moves, {tried.name}, {seats} seats", sample_views(tried, seats))
        yield examiner.moves("keeps to a shortened `legal`", [_in_a_match(view) for view in views[:20]])
        yield examiner.moves("ignores unknown fields", views[:5], lambda line: _with(line, weather="snow"))
        yield examiner.optional("belief", parse_belief, views[:20])
        yield examiner.optional("advice", parse_advice, views[:20])
        yield examiner.finding(
            "refuses a bad request and reads on", lambda: examiner.refusals(views[0]), False
        )
        yield examiner.finding("exits when its input ends", lambda: examiner.farewell(views[0]), False)
    finally:
        examiner.bot.close()
        watchdog.close()


@cache
def sample_views(rules: RuleSet, seats: int) -> list[View]:
    """Every turn of some random rounds, shuffled, so that a bot which leans on its memory is found out."""
    rng, views = stream(0, rules.name, seats, "check"), []
    for _ in range(_ROUNDS):
        met = positions(shuffled_round(rules, seats, rng), lambda view: rng.choice(view.sensible))
        views += [position.view(position.turn) for position in met if position.turn is not None]
    rng.shuffle(views)
    return views


def _in_a_match(view: View) -> View:
    spared = (view.seat + 1) % view.seats
    legal = (
        tuple(move for move in view.legal if isinstance(move, Keep) or move.target != spared) or view.legal
    )
    counts = tuple(range(view.seats))
    return replace(view, legal=legal, courtesy=spared, tokens=counts, knockouts=counts, attacks=counts)


def _with(line: bytes, **fields: str) -> bytes:
    return json.dumps(json.loads(line) | fields).encode()
