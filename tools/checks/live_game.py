"""A running `winter-palace play`, driven over loopback as its page would drive it. Standard library only."""

import json
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from random import Random
from typing import Any, Self

PATIENCE = 600
"""Seconds to wait for anything, even on a busy machine."""

TABLES = [
    "endless",
    *(f"classic-{seats}" for seats in range(2, 5)),
    *(f"modern-{seats}" for seats in range(2, 7)),
]

COMMAND = [sys.executable, "-m", "winter_palace"]
State = dict[str, Any]


class CheckFailedError(Exception):
    pass


def check(holds: object, complaint: object) -> None:
    if not holds:
        raise CheckFailedError(complaint)


class LiveGame:
    """Starts `command play` on a free port. `popen` goes to `subprocess.Popen`."""

    def __init__(self, command: Sequence[object], *options: object, **popen: Any) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        words = [str(word) for word in (*command, "play", "--no-browser", "--port", 0, *options)]
        self.process = subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=self._errors, **popen
        )
        assert self.process.stdout is not None
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        address = re.search(rb"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        watchdog.cancel()
        if address is None:
            self.kill()
            raise CheckFailedError(
                f"the game did not start (status {self.process.returncode}): {self.errors()}"
            )
        self.port = int(address[1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.kill()
        self._errors.close()

    def errors(self) -> str:
        """All that the game has written to standard error."""
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def quit(self) -> None:
        self.ask("/api/quit", {})
        check(self.process.wait(PATIENCE) == 0, f"the game quit with status {self.process.returncode}")
        check("Traceback" not in self.errors(), self.errors())

    def request(self, path: str, body: object = None) -> tuple[int, bytes]:
        return request(self.port, path, body)

    def ask(self, path: str, body: object = None) -> State:
        return ask(self.port, path, body)


@contextmanager
def new_game() -> Iterator[LiveGame]:
    """With a save of its own, and always the same deals."""
    with tempfile.TemporaryDirectory() as saves, LiveGame(COMMAND, "--data-dir", saves, "--seed", 1) as game:
        yield game


def request(port: int, path: str, body: object = None) -> tuple[int, bytes]:
    """A GET, or with a `body` a POST. Gives the status and the reply."""
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, json.dumps(body), {"content-type": "application/json"})
        reply = connection.getresponse()
        return reply.status, reply.read()
    finally:
        connection.close()


def ask(port: int, path: str, body: object = None) -> State:
    status, content = request(port, path, body)
    check(status == 200, f"{path} answered {status}: {content[:300]!r}")
    answer: State = json.loads(content)
    return answer


def next_step(state: State, rng: Random) -> tuple[str, dict[str, Any]]:
    """The request that takes the game on: a random move, an opponent's move or the next deal."""
    scene, body = state["scene"], {"revision": state["revision"]}
    if options := [option for choice in scene["choices"] for option in choice["options"]] + scene["keeps"]:
        return "/api/move", body | {"move": rng.choice(options)["move"]}
    return "/api/next" if scene["result"] else "/api/advance", body


def play_round(port: int, difficulty: str, rng: Random) -> State:
    """Play a round from its deal to its end, and give the last state."""
    state = ask(port, "/api/settings", {"difficulty": difficulty})
    for _ in range(40):
        state = ask(port, *next_step(state, rng))
        if state["scene"]["result"]:
            check(state["difficulty"] == difficulty, f"the round was played at {state['difficulty']}")
            return state
    raise CheckFailedError(f"a round against {difficulty} did not end")
