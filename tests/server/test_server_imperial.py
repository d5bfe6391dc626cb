"""Imperial at the table: getting ready in the background, the courtesy, and its study of the person."""

import queue
import threading

import pytest
from serving import match_on, served
from stacking import stacked

from winter_palace.ai import imperial, player
from winter_palace.rules import GUARD, PRIEST, TSAREVNA

THEIR_TURN = match_on(stacked([TSAREVNA, GUARD, GUARD, PRIEST], [GUARD], first=1))


@pytest.fixture
def studies(monkeypatch):
    """The models that Imperial is seated with, as each is made."""
    made, seat = queue.Queue(), imperial.imperial_player

    def noted(*models):
        seated = seat(*models)
        made.put((seated, *models))
        return seated

    monkeypatch.setattr(imperial, "imperial_player", noted)
    return made


def choose(server, **settings):
    return server.http.post("/api/settings", json=settings).json()


def test_the_others_play_while_imperial_is_getting_ready(tmp_path, monkeypatch):
    started, compiled = threading.Event(), threading.Event()
    monkeypatch.setattr(imperial, "warm_up", lambda: (started.set(), compiled.wait()))
    monkeypatch.setattr(imperial, "imperial_player", lambda *_: player("random"))
    with served(tmp_path, THEIR_TURN, imperial=True, difficulty="imperial", study=False) as server:
        assert server.http.get("/").status_code == 200 and not started.is_set()
        assert server.state()["imperial"]["status"] == "preparing" and started.wait(60)
        waiting = server.post("advance").json()
        assert (waiting["revision"], waiting["frames"]) == (0, [])

        choose(server, difficulty="casual")
        assert server.post("advance").json()["revision"] == 1
        compiled.set()
        while choose(server, difficulty="imperial")["imperial"]["status"] == "preparing":
            pass
        server.post("advance")
        assert server.game.match.movers == ("casual", "imperial")


def test_the_game_outlives_an_imperial_that_cannot_start(tmp_path, monkeypatch):
    monkeypatch.setattr(imperial, "warm_up", lambda: 1 / 0)
    with served(tmp_path, THEIR_TURN, imperial=True) as server:
        while (status := server.state()["imperial"]["status"]) == "preparing":
            pass
        assert (status, server.post("advance").json()["revision"]) == ("failed", 1)


def test_imperial_keeps_the_courtesy_and_studies_the_person_unless_told_not_to(tmp_path, studies):
    with served(tmp_path, THEIR_TURN, imperial=True, difficulty="imperial", study=False) as server:
        server.state()
        (stranger,) = studies.get(timeout=600)
        server.finish_round()
        match, opponents = server.game.match, server.game.opponents
        assert 0 not in [move.target for move in match.record.moves[: match.movers.index("human")]]
        assert set(match.movers) == {"human", "imperial"} and studies.empty()

        choose(server, study=True)
        student, models = studies.get(timeout=600)
        while not (studied := server.state()["imperial"]["studied"]):
            pass
        assert (list(models), studied) == ([0], match.movers.count("human"))
        assert opponents.player("imperial", study=True) is student
        assert opponents.player("imperial", study=False) is stranger
