"""A `cmd:` player: the arena's end of the protocol."""

import contextlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time
from random import Random

from winter_palace.ai.interfaces import Decision
from winter_palace.arena import warden
from winter_palace.arena.bot_process import BotProcess, detached
from winter_palace.arena.contest import ArenaError
from winter_palace.arena.faults import BotFaultError, Cause
from winter_palace.arena.interrupts import postponed
from winter_palace.formats.moves import move_to_json
from winter_palace.formats.protocol import BadReplyError, RefusalError, Request, dump_request, parse_move
from winter_palace.rules import View

_FULL_WAIT_EVERY = 50
_GRACE = 1.0


class OutsideBot:
    """Starts its program when first asked, and again after a fault that leaves it dead or out of step."""

    def __init__(self, command: str, move_time: float, start_time: float) -> None:
        self._command = _located(split_command(command))
        self._move_time, self._start_time = move_time, start_time
        self._process: BotProcess | None = None
        self._warden: subprocess.Popen[bytes] | None = None
        self._slowest_start: float | None = None
        self._silent_starts = 0
        self.last_words = ""
        """The end of the last failed process's standard error."""

    def decide(self, view: View, rng: Random) -> Decision:
        line = self.exchange(dump_request(Request("move", view, rng.getrandbits(31))))
        try:
            move = parse_move(line)
        except RefusalError as refusal:
            raise BotFaultError(Cause.ERROR, f"it replied with an error: {refusal}") from None
        except BadReplyError as error:
            self._kill()  # the real reply may be on the next line, and would be taken for the next move
            shown = line.decode("utf-8", "replace").strip()
            raise BotFaultError(Cause.RUBBISH, f"{shown[:80]!r} is not a move: {error}") from None
        if move not in view.legal:
            raise BotFaultError(Cause.ILLEGAL, f"{json.dumps(move_to_json(move)):.80} is not in `legal`")
        return Decision(move)

    def exchange(self, request: bytes) -> bytes:
        """The bot's reply to one line. Raises `BotFaultError`."""
        starting, started = self._process is None, time.monotonic()
        seconds = self._move_time + (self._time_to_start() if starting else 0)
        try:
            reply = (self._process or self._start()).exchange(request, seconds)
        except BotFaultError as fault:
            self._silent_starts += starting and fault.cause is Cause.TIMEOUT
            self._kill()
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
            return self._start_time
        return min(self._start_time, 1 + 4 * (self._slowest_start or 0))

    def _start(self) -> BotProcess:
        with postponed():
            if self._warden is None:
                self._warden = subprocess.Popen(
                    [sys.executable, "-P", warden.__file__],
                    bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                    **detached(),
                )  # fmt: skip
            try:
                self._process = BotProcess(self._command)
            except OSError as error:
                raise BotFaultError(Cause.EXITED, f"it cannot be started: {error.strerror}") from None
            self._tell_warden(self._process.pid)
            return self._process

    def _tell_warden(self, pid: int) -> None:
        if self._warden is not None and self._warden.stdin is not None:
            with contextlib.suppress(OSError):
                self._warden.stdin.write(b"%d\n" % pid)

    def _kill(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._tell_warden(0)
            self.last_words, self._process = self._process.last_words, None

    def interrupt(self) -> None:
        """From another thread: end the wait for a reply."""
        if (process := self._process) is not None:
            warden.end_tree(process.pid)

    def close(self, grace: float = _GRACE) -> bool:
        """End the bot and all that it started. Tells whether it left by itself once its input was closed."""
        left = self._process is None or self._process.finish(grace)
        self._kill()
        if self._warden is not None:
            self._warden.communicate()
            self._warden = None
        return left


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


def _located(words: list[str]) -> list[str]:
    # Our own scripts are not on the PATH unless their environment is active.
    name = os.path.expanduser(words[0])  # noqa: PTH111 (a Path would drop the ./ of ./bot)
    program = shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts"))
    if program is None:
        raise ArenaError(f"cannot run the bot: {words[0]!r} is not on the PATH, or is not executable")
    return [program, *words[1:]]
