"""The real server in a thread of the test's own process, on a stacked or seeded game."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import httpx

from winter_palace.formats.records import Record
from winter_palace.rules import WINTER_PALACE
from winter_palace.server.game import Game
from winter_palace.server.hosting import Host, opened_game
from winter_palace.server.listening import listen
from winter_palace.server.saves import Save, Settings
from winter_palace.table import Match


@dataclass
class Served:
    url: str
    """With the secret, if there is one."""
    game: Game
    folder: Path
    http: httpx.Client
    thread: threading.Thread

    def state(self):
        return self.http.get("/api/state").json()

    def post(self, route, **body):
        """A step from the current position, unless `body` names another revision."""
        return self.http.post(f"/api/{route}", json={"revision": self.game.state().revision, **body})

    def step(self):
        """Whatever comes next: a move that needs no warning, an opponent's move or a new deal."""
        scene = self.state()["scene"]
        options = [option for choice in scene["choices"] for option in choice["options"]]
        if options:
            return self.post("move", move=min(options, key=lambda option: bool(option["warning"]))["move"])
        return self.post("next" if scene["result"] else "advance")

    def finish_round(self):
        while not self.game.match.round.over:
            self.step().raise_for_status()


def match_on(table, seed=1, **record):
    """A match whose round in hand is `table`, such as `stacked(...)`. `record` may give `tokens`."""
    begun = Match.begin(seed, table.rules, table.seats)
    kept = Record.of(table, begun.record.players, **{"courtesy": begun.record.courtesy, **record})
    seats = [position.turn for position in kept.positions()][:-1]
    return replace(begun, record=kept, movers=tuple("casual" if seat else "human" for seat in seats))


def save_match(folder, match, **settings):
    name = "endless" if match.record.rules is WINTER_PALACE else f"classic-{match.round.seats}"
    folder.mkdir(parents=True, exist_ok=True)
    save = Save(folder)
    save.store(Settings(f"{match.seed:x}", table=name, **settings), {name: match})
    save.close()


@contextmanager
def served(folder, match=None, *, host=None, imperial=False, **settings):
    """Serve `match`, or else what `folder` holds. Imperial's compiler runs only if it is asked for."""
    if match is not None:
        save_match(folder, match, **settings)
    with opened_game(folder) as game:
        if not imperial:
            game.opponents.prepare = lambda: None
        listener = listen(host, 0)
        server = Host(game, listener)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        # Making a TLS context, which plain HTTP never uses, would take most of a test's time.
        address = f"http://127.0.0.1:{listener.port}"
        with httpx.Client(base_url=address, timeout=120, trust_env=False, verify=False) as http:
            try:
                yield Served(listener.links[0], game, folder, http, thread)
            finally:
                server.stop()
                thread.join(60)
