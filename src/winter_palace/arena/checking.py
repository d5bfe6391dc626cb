"""Check an outside bot against the protocol."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from winter_palace.arena.faults import BotFaultError
from winter_palace.arena.outside_bot import OutsideBot
from winter_palace.formats.protocol import (
    Ask,
    BadReplyError,
    RefusalError,
    Request,
    dump_request,
    parse_advice,
    parse_belief,
    parse_move,
)  # fmt: skip
from winter_palace.rules import CLASSIC, WINTER_PALACE, Round, RuleSet, View, stream

_ROUNDS = 8
_EXIT_TIME = 5.0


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
        self.request = b""

    def finding(self, name: str, check: Callable[[], None], required: bool = True) -> Finding:
        self.bot.last_words = ""
        try:
            check()
        except (BotFaultError, BadReplyError) as error:
            self.bot.close(0)  # the next check starts afresh
            detail = f"{error.cause}: {error}" if isinstance(error, BotFaultError) else str(error)
            request = self.request.decode()
            return Finding(name, "failed" if required else "warning", detail, request, self.bot.last_words)
        return Finding(name, "passed")

    def send(self, request: bytes) -> bytes:
        self.request = request
        return self.bot.exchange(request)

    def move(self, view: View, rewrite: Callable[[bytes], bytes] = bytes) -> None:
        line = self.send(rewrite(dump_request(Request("move", view, dice=len(view.events)))))
        shown = line.decode("utf-8", "replace").strip()[:80]
        try:
            move = parse_move(line)
        except BadReplyError as error:
            raise BadReplyError(f"rubbish: {shown!r} is not a move: {error}") from None
        if move not in view.legal:
            raise BadReplyError(f"illegal: {shown} is not in `legal`")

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
                line = self.send(dump_request(Request(ask, view)))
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
                parse_move(self.send(request))
            except RefusalError:
                continue
            raise BadReplyError('the reply should be {"error": "why"}')
        self.move(view)

    def farewell(self, view: View) -> None:
        self.move(view)
        if not self.bot.close(_EXIT_TIME):
            raise BadReplyError(f"it was still running after {_EXIT_TIME:g} s")


def check(command: str, move_time: float, start_time: float) -> Iterator[Finding]:
    """Each finding as it is made. A bot that fails the first check gets no others."""
    examiner = _Examiner(OutsideBot(command, move_time, start_time))
    views = _views(WINTER_PALACE, 4)
    try:
        yield (first := examiner.moves("starts and answers", views[:1]))
        if first.outcome == "failed":
            return
        for rules, seats in ((WINTER_PALACE, 4), (CLASSIC, 4), (CLASSIC, 3), (CLASSIC, 2)):
            yield examiner.moves(f"legal moves, {rules.name}, {seats} seats", _views(rules, seats))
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


def _views(rules: RuleSet, seats: int) -> list[View]:
    """Every turn of some random rounds, shuffled, so that a bot which leans on its memory is found out."""
    rng, views = stream(0, rules.name, seats, "check"), []
    for _ in range(_ROUNDS):
        table = Round.deal(rules, rules.shuffled(rng), seats, rng.randrange(seats))
        while table.turn is not None:
            views.append(view := table.view(table.turn))
            table = table.play(rng.choice([m for m in view.legal if not view.is_suicide(m)] or view.legal))
    rng.shuffle(views)
    return views


def _in_a_match(view: View) -> View:
    spared = (view.seat + 1) % view.seats
    legal = tuple(move for move in view.legal if move.target != spared) or view.legal
    counts = tuple(range(view.seats))
    return replace(view, legal=legal, courtesy=spared, tokens=counts, knockouts=counts, attacks=counts)


def _with(line: bytes, **fields: str) -> bytes:
    return json.dumps(json.loads(line) | fields).encode()
