"""A `cmd:` player: the arena's end of the protocol."""

import json
import os
import shlex
import shutil
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from winter_palace.ai.interfaces import Decision
from winter_palace.arena.bot_process import USE_STDERR, BotProcess
from winter_palace.arena.contest import ArenaError, TimeLimits
from winter_palace.arena.faults import BotFaultError, Cause, NeverStartedError
from winter_palace.arena.interrupts import postponed
from winter_palace.arena.watchdog import Watchdog, end_tree
from winter_palace.formats.moves import move_to_json
from winter_palace.formats.protocol import BadReplyError, RefusalError, Request, dump_request, parse_move
from winter_palace.rules import AnyMove, View

_FULL_WAIT_EVERY = 50
GRACE = 1.0


class OutsideBot:
    """Starts its program when first asked, and again after a fault that leaves it dead or out of step."""

    def __init__(
        self,
        command: str,
        limits: TimeLimits,
        watchdog: Watchdog,
        folder: Path | None = None,
        log: Callable[[bytes], None] = lambda written: None,
    ) -> None:
        """`log` is called, from another thread, with whatever the program writes to standard error."""
        self._command = _located(split_command(command), folder)
        self._limits, self._watchdog, self._folder, self._log = limits, watchdog, folder, log
        self._process: BotProcess | None = None
        self._slowest_start: float | None = None
        self._silent_starts = 0
        self.last_request = b""
        self.stderr = ""
        """The end of the last failed process's standard error."""

    @property
    def running(self) -> bool:
        return self._process is not None

    def decide(self, view: View, rng: Random) -> Decision:
        return Decision(self.move(dump_request(Request("move", view, rng.getrandbits(31))), view))

    def move(self, request: bytes, view: View) -> AnyMove:
        """Its answer to a request for a move in that view. Raises `BotFaultError` unless that is legal."""
        line = self.exchange(request)
        try:
            move = parse_move(line)
        except RefusalError as refusal:
            raise BotFaultError(Cause.ERROR, f"it replied with an error: {refusal}") from None
        except BadReplyError as error:
            self._kill()  # the real reply may be on the next line, and would be taken for the next move
            raise BotFaultError(Cause.RUBBISH, _not_a_move(line, error)) from None
        if move not in view.legal:
            raise BotFaultError(Cause.ILLEGAL, f"{json.dumps(move_to_json(move)):.80} is not in `legal`")
        return move

    def exchange(self, request: bytes) -> bytes:
        """The bot's reply to one line. Raises `BotFaultError`."""
        starting, started = self._process is None, time.monotonic()
        self.last_request = request
        seconds = self._limits.move + (self._time_to_start() if starting else 0)
        try:
            reply = (self._process or self._start()).exchange(request, seconds)
        except BotFaultError as fault:
            self._silent_starts += starting and fault.cause is Cause.TIMEOUT
            unread = self._kill()
            if unread and fault.cause is Cause.EXITED and self._slowest_start is None:
                raise NeverStartedError(str(fault)) from None
            raise
        if starting:
            self._slowest_start = max(self._slowest_start or 0, time.monotonic() - started)
            self._silent_starts = 0
        return reply

    def _time_to_start(self) -> float:
        """A hang looks like a slow start, so a full wait at every restart would stall the run.

        A restart gets what the bot has needed before, with a margin, and now and then the full time in case
        that has become too little.
        """
        if self._silent_starts % _FULL_WAIT_EVERY == 0 and (self._silent_starts or not self._slowest_start):
            return self._limits.start
        return min(self._limits.start, 1 + 4 * (self._slowest_start or 0))

    def _start(self) -> BotProcess:
        with postponed():
            try:
                self._process = BotProcess(self._command, self._folder, self._log)
            except OSError as error:
                detail = f"the system cannot run it: {error.strerror}"
                if self._slowest_start is None:
                    raise NeverStartedError(detail) from None
                raise BotFaultError(Cause.EXITED, detail) from None
            self._watchdog.watch(self._process.pid)
            return self._process

    def _kill(self) -> bool:
        """Tells whether a request was left unread."""
        process, self._process = self._process, None
        if process is None:
            return False
        unread = process.kill()
        self._watchdog.forget(process.pid)
        self.stderr = process.stderr
        return unread

    def interrupt(self) -> None:
        """From another thread: end the wait for a reply."""
        if (process := self._process) is not None:
            end_tree(process.pid)

    def hang_up(self) -> None:
        """Close its input without waiting, so that many bots can leave at once."""
        if self._process is not None:
            self._process.finish(0)

    def close(self, grace: float = GRACE) -> bool:
        """End the bot and all that it started. Tells whether it left by itself once its input was closed."""
        left = self._process is None or self._process.finish(grace)
        self._kill()
        return left


def _not_a_move(line: bytes, error: BadReplyError) -> str:
    shown = line.decode("utf-8-sig", "replace").strip()
    return f"{shown[:80]!r} is not a move" + (f": {error}" if shown.startswith('{"') else f"; {USE_STDERR}")


def split_command(command: str) -> list[str]:
    """The command as a shell would split it, though no shell runs it."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape = ""
    try:
        words = list(lexer)
    except ValueError as error:
        raise ArenaError(f"cannot read the command {command!r}: {str(error).lower()}") from None
    if not words:
        raise ArenaError("cmd: needs a command after it, as in 'cmd:python3 my_bot.py'")
    return words


def _located(words: list[str], folder: Path | None) -> list[str]:
    name = os.path.expanduser(words[0])  # noqa: PTH111 (a Path would drop the ./ of ./bot)
    if folder is not None and Path(name).name != name:
        name = str(folder / name)
    # Our own scripts are not on the PATH unless their environment is active.
    program = shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts"))
    if program is None:
        raise ArenaError(f"cannot run the bot: {words[0]!r} is not on the PATH, or is not executable")
    return [program, *words[1:]]
