"""Imperial at the table: the courtesy, and its study of the person."""

from serving import call, match_on, play_on, save_match, state_of
from stacking import stacked

from winter_palace.ai import imperial
from winter_palace.rules import GUARD, PRIEST, TSAREVNA
from winter_palace.server.hosting import opened_game

THEIR_TURN = match_on(stacked([TSAREVNA, GUARD, GUARD, PRIEST], [GUARD], first=1))


def finish_round_and_work(service):
    while not service.game.match.round.over:
        play_on(service)
    while service.work():
        pass


def test_imperial_keeps_the_courtesy_and_studies_the_person_unless_told_not_to(tmp_path):
    save_match(tmp_path, THEIR_TURN, difficulty="imperial", study=False)
    with opened_game(tmp_path) as service:
        service.game.opponents.prepare()
        finish_round_and_work(service)
        match, opponents = service.game.match, service.game.opponents
        assert 0 not in [move.target for move in match.record.moves[: match.movers.index("human")]]
        assert set(match.movers) == {"human", "imperial"} and state_of(service)["imperial"]["studied"] == 0
        stranger = opponents.player("imperial", study=True)

        call(service, "settings", study=True)
        finish_round_and_work(service)
        assert state_of(service)["imperial"]["studied"] == match.movers.count("human")
        assert opponents.player("imperial", study=True) is not stranger
        assert opponents.player("imperial", study=False) is stranger


def test_the_game_outlives_a_study_that_fails(tmp_path, monkeypatch, caplog):
    save_match(tmp_path, THEIR_TURN, difficulty="imperial")
    with opened_game(tmp_path) as service:
        service.game.opponents.prepare()
        monkeypatch.setattr(imperial, "study", lambda *_: 1 / 0)
        finish_round_and_work(service)
        assert "study of your games has stopped" in caplog.text
        assert play_on(service)["scene"]["number"] == 2
