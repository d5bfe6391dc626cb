"""The real server in a thread of the test's own process, on a stacked or seeded game."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import httpx

from winter_palace.coach.judge import Judge, Opinion, view_stream
from winter_palace.coach.outcomes import MoveOutcome
from winter_palace.formats.records import Record
from winter_palace.game import Call, Service
from winter_palace.game.solo.save_schema import Settings
from winter_palace.game.solo.saves import Save
from winter_palace.rules import WINTER_PALACE
from winter_palace.server.hosting import Host, opened_game
from winter_palace.server.listening import listen
from winter_palace.table import Match


@dataclass
class Served:
    url: str
    """With the secret, if there is one."""
    service: Service
    folder: Path
    http: httpx.Client
    thread: threading.Thread

    @property
    def game(self):
        return self.service.game

    def state(self):
        return self.http.get("/api/state").json()

    def post(self, route, **body):
        """A step from the current position, unless `body` names another revision."""
        return self.http.post(f"/api/{route}", json={"revision": self.game.settings.revision, **body})

    def step(self):
        """Whatever comes next: a move that needs no warning, an opponent's move or a new deal."""
        route, body = next_step(self.state()["scene"])
        return self.post(route, **body)

    def finish_round(self):
        while not self.game.match.round.over:
            self.step().raise_for_status()


def call(service, route, **body):
    """The reply to a step from the current position, with no server in between."""
    sent = json.dumps(body if route == "settings" else {"revision": service.game.settings.revision, **body})
    reply = service.handle(Call("POST", f"/api/{route}", sent.encode()))
    assert reply.status == 200, reply.body
    return json.loads(reply.body)


def state_of(service):
    return json.loads(service.handle(Call("GET", "/api/state")).body)


def next_step(scene):
    """The route and the body of a move that needs no warning, an opponent's move or a new deal."""
    options = [option for choice in scene["choices"] for option in choice["options"]] + scene.get("keeps", [])
    if options:
        return "move", {"move": min(options, key=lambda option: bool(option.get("warning")))["move"]}
    return "next" if scene["result"] else "advance", {}


def play_on(service):
    route, body = next_step(state_of(service)["scene"])
    return call(service, route, **body)


def judge_by_lot(monkeypatch):
    """For tests that add grades up: each position gets chances that are fixed for it, with no search."""

    def opinion(judge, view):
        rng = view_stream(view, "lot")
        drawn = sorted(((rng.random() / 8, place) for place in range(len(view.legal))), reverse=True)
        chances = {view.legal[place]: chance for chance, place in drawn}
        outcomes = {move: (MoveOutcome("goes_on", 1, chance, chance),) for move, chance in chances.items()}
        return Opinion(chances, dict.fromkeys(chances, 0.0), chances, outcomes)

    monkeypatch.setattr(Judge, "opinion", opinion)

    def thinking(judge, view):
        yield
        return judge.opinion(view)

    monkeypatch.setattr(Judge, "thinking", thinking)


def match_on(table, seed=1, **record):
    """A match whose round in hand is `table`, such as `stacked(...)`. `record` may give `tokens`."""
    begun = Match.begin(seed, table.rules, table.seats)
    kept = Record.of(table, begun.record.players, **{"courtesy": begun.record.courtesy, **record})
    seats = [position.turn for position in kept.positions()][:-1]
    return replace(begun, record=kept, movers=tuple("casual" if seat else "human" for seat in seats))


def save_match(folder, match, **settings):
    name = (
        "endless" if match.record.rules is WINTER_PALACE else f"{match.record.rules.name}-{match.round.seats}"
    )
    save = Save(folder)
    save.store(Settings(seed=f"{match.seed:x}", table=name, **settings), {name: match})
    save.close()


def _share_between_threads(save):
    """A test looks into the save from its own thread, while the game's thread may be using it."""
    lock, transaction = threading.RLock(), save.transaction

    @contextmanager
    def locked():
        with lock, transaction() as db:
            yield db

    save.transaction = locked


@contextmanager
def served(folder, match=None, *, host=None, background=False, guests=(), **settings):
    """Serve `match`, or else what `folder` holds. Nothing is pondered, graded or studied unless asked for."""
    if match is not None:
        save_match(folder, match, **settings)
    with opened_game(folder, guests=guests) as service:
        _share_between_threads(service.save)
        if not background:
            work = service.work
            service.work = lambda: service.awaited and work()
        listener = listen(host, 0)
        server = Host(service, listener, friends_host="127.0.0.1")
        thread = threading.Thread(target=server.play, daemon=True)
        thread.start()
        # Making a TLS context, which plain HTTP never uses, would take most of a test's time.
        address = f"http://127.0.0.1:{listener.port}"
        with httpx.Client(base_url=address, timeout=120, trust_env=False, verify=False) as http:
            try:
                yield Served(listener.links[0], service, folder, http, thread)
            finally:
                server.stop()
                thread.join(60)
