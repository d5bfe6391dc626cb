"""Damaged requests, between good moves, to a game of our own: no 500, and a refusal changes nothing."""

import json
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any
from urllib.parse import quote

from live_game import PATIENCE, TABLES, LiveGame, check, new_game, next_step, play_round

from fuzzing.damage import WORDS, blaming, damaged_bytes, damaged_json, record_file
from winter_palace.formats import move_to_json
from winter_palace.rules import Keep, Move

PAGES = [
    "/",
    "/?key=",
    "/api/state",
    "/api/cards",
    "/api/cards?rules=",
    "/api/save?replaced=",
    "/art/modern/card-0.svg",
    "/main.js",
    "/art/card-1.svg",
    "/fonts/",
    "/api/coach/records",
]
HEADERS = [
    "Origin",
    "Cookie",
    "Sec-Fetch-Site",
    "Content-Type",
    "Range",
    "Transfer-Encoding",
    "Upgrade",
    "Expect",
]


class Visitor:
    def __init__(self, game: LiveGame, rng: Random) -> None:
        self.game, self.rng = game, rng
        self.state = play_round(game.port, "imperial", rng)
        self.file = "none"
        self.link = game.ask("/api/coach/link", {"source": "saved-1"})["source"]
        self.errors_read = 0

    def trial(self) -> str:
        if self.rng.random() < 0.15:
            self.state = self.game.ask(*next_step(self.state, self.rng))
        message = self._message()
        with blaming(message):
            status = self._send(message)
            before, self.state = self.state, self.game.ask("/api/state")
            errors = self.game.errors()
            news, self.errors_read = errors[self.errors_read :], len(errors)
            check(
                status < 500 and not news, f"{news.strip().rpartition(chr(10))[2]} ({status})\n{news[-2500:]}"
            )
            same = all(before[field] == self.state[field] for field in ("revision", "scene", "difficulty"))
            check(same or status < 400, f"a refusal with status {status} changed the game")
        return f"status {status}" if status else "closed without a reply"

    def _source(self) -> str:
        rng = self.rng
        number = rng.choice([0, 0, 1, rng.randrange(40), rng.choice(WORDS)])
        link = self.link[: rng.choice([None, rng.randrange(400)])]
        return rng.choice(
            [link, f"saved-{number}", f"file-{self.file}-{number}", f"puzzle-{number}", "lesson"]
        )

    def _bodies(self) -> dict[str, Any]:
        rng, step = self.rng, {"revision": self.state["revision"]}
        move = move_to_json(Move(rng.randint(0, 9), rng.choice([None, 0, 1, 2]), rng.choice([None, None, 5])))
        if rng.random() < 0.2:
            move = move_to_json(Keep(rng.randint(0, 9), tuple(rng.choices(range(10), k=rng.randrange(3)))))
        position = {"source": self._source(), "start": rng.randrange(8)}
        table = rng.choice([*TABLES, "daily"])
        return {
            **dict.fromkeys(
                ["advance", "skip", "next", "concede", "coach/ponder", "coach/hint", "coach/minds"], step
            ),
            **dict.fromkeys(
                ["coach/replay", "coach/review", "coach/link"],
                position | {"seat": rng.choice([None, 0, 1, 3])},
            ),
            "move": {"move": move} | next_step(self.state, rng)[1],
            "table": step | {"table": table},
            "settings": {
                "difficulty": rng.choice(["casual", "brainy", "imperial"]),
                "study": rng.random() < 0.1,
                "familiar": rng.random() < 0.5,
                "name": rng.choice(WORDS),
            },
            "coach/practice": position | {"moves": [move] * rng.randrange(2), "shuffle": rng.randrange(3)},
            **{route: {} for route in ("coach/daily", "coach/habits")},
            "coach/puzzle": {"kind": rng.choice(["any", "own", "mined"])},
            "coach/answer": position | {"move": rng.choice([move, None])},
            "coach/history": {"file": rng.choice([None, self.file]), "after": rng.choice([None, 0, 5])},
            "coach/progress": {"table": table, "helped": rng.random() < 0.5},
        }

    def _message(self) -> bytes:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.15:
            tail = rng.choice(["", rng.choice(WORDS), f"?source={self._source()}"])
            method, path, body = "GET", rng.choice(PAGES) + quote(tail, "?=", errors="surrogatepass"), b""
        elif kind < 0.17:
            method, path, body = "POST", "/api/save", damaged_bytes(self.game.request("/api/save")[1], rng)
        elif kind < 0.25:
            method, path, body = "POST", "/api/coach/open", record_file(rng)
        else:
            route, value = rng.choice(list(self._bodies().items()))
            method, path, body = "POST", f"/api/{route}", damaged_json(value, rng)
        headers = {"Host": f"127.0.0.1:{self.game.port}", "Content-Length": str(len(body))}
        if rng.random() < 0.1:
            headers[rng.choice([*headers, *HEADERS])] = rng.choice([*WORDS, "chunked", "websocket"])
        if rng.random() < 0.05:
            method = rng.choice(["GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "CONNECT"])
        lines = [f"{method} {path} HTTP/1.1", *map(": ".join, headers.items()), "Connection: close", "", ""]
        head = "\r\n".join(lines).encode(errors="surrogatepass")
        return (damaged_bytes(head, rng) if rng.random() < 0.3 else head) + body

    def _send(self, message: bytes) -> int:
        """The status, or 0 if the server hung up, as it may on a message that is not HTTP."""
        reply = b""
        with (
            socket.create_connection(("127.0.0.1", self.game.port), PATIENCE) as link,
            suppress(ConnectionError),
        ):
            link.sendall(message)
            head, blank, body = message.partition(b"\r\n\r\n")
            # The server would rightly wait for the rest of a message whose framing is damaged.
            if not blank or b"\r\nContent-Length: %d\r\n" % len(body) not in head or b"chunked" in head:
                with suppress(OSError):
                    link.shutdown(socket.SHUT_WR)
            while chunk := link.recv(65536):
                reply += chunk
        if b'{"file":' in reply and b'"rounds":' in reply and message.startswith(b"POST /api/coach/open "):
            self.file = json.loads(reply.partition(b"\r\n\r\n")[2])["file"]
        return int(reply[9:12] or 0)


@contextmanager
def trials(rng: Random) -> Iterator[Callable[[], str]]:
    with new_game() as game:
        yield Visitor(game, rng).trial
