import sqlite3
from contextlib import closing
from random import Random

import pytest
from serving import served

from winter_palace.rules import WINTER_PALACE
from winter_palace.server import saves
from winter_palace.server.hosting import opened_game
from winter_palace.server.saves import FILE_NAME, SaveError
from winter_palace.table import Match


@pytest.fixture(scope="module")
def sound_save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with served(folder, Match.begin(3, WINTER_PALACE, 4)) as server:
        for _ in range(40):
            server.step()
    return (folder / FILE_NAME).read_bytes()


def altered(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_stopping_after_every_move_changes_nothing(tmp_path):
    def play_on(game):
        match, revision = game.match, game.state().revision
        if match.round.over:
            return game.next_round(revision)
        return (
            game.move(revision, match.view(0).legal[0]) if match.round.turn == 0 else game.advance(revision)
        )

    with opened_game(tmp_path / "steady", seed=4) as steady:
        for step in range(30):
            with opened_game(tmp_path / "restarted", seed=None if step else 4) as restarted:
                assert play_on(restarted) == play_on(steady)
                assert restarted.match == steady.match
        assert steady.match.number > 2
        assert sum(map(sum, steady.match.record.attacks)) > 0


def test_settings_and_the_table_are_resumed(tmp_path):
    with served(tmp_path) as server:
        assert (server.state()["difficulty"], server.state()["table"]) == ("casual", "endless")
        server.post("table", table="classic-3")
        chosen = {"difficulty": "brainy", "speed": "slow", "sound": False, "study": False}
        server.http.post("/api/settings", json=chosen)
        before = server.state()
    with served(tmp_path) as server:
        assert server.state() == before
        assert chosen.items() < before.items()


def test_a_new_seed_does_not_deal_the_round_in_hand_again(tmp_path):
    with opened_game(tmp_path, seed=1) as game:
        record = game.match.record
    with opened_game(tmp_path, seed=2) as game:
        assert (game.match.record, game.match.seed) == (record, 2)


def test_a_finished_round_is_kept_as_a_whole_record(tmp_path, sound_save):
    (tmp_path / FILE_NAME).write_bytes(sound_save)
    with opened_game(tmp_path) as game:
        rounds = game.save.rounds(100)
        assert [saved.number for saved in rounds] == list(range(game.match.number - 1, 0, -1))
        assert game.save.rounds(1, before=rounds[0].id) == rounds[1:2]
    for saved in rounds:
        winners = saved.record.replay().winners
        assert (saved.difficulty, saved.share) == ("casual", (0 in winners) / len(winners))
        assert (saved.record.kinds, saved.record.courtesy) == (("human", "casual", "casual", "casual"), 0)


DAMAGE = {
    "text": lambda path: path.write_bytes(b"not a database" * 99),
    "one byte": lambda path: path.write_bytes(b"S"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "last page": lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096),
    "no version": lambda path: altered(path, "PRAGMA user_version = 0"),
    "no history": lambda path: altered(path, "DROP TABLE rounds"),
    "no match": lambda path: altered(path, "DELETE FROM matches"),
    "no settings": lambda path: altered(path, "DELETE FROM settings"),
    "bad setting": lambda path: altered(path, "UPDATE settings SET value = 'x' WHERE name = 'seed'"),
    "bad round": lambda path: altered(path, "UPDATE matches SET record = substr(record, 1, 80)"),
    "not text": lambda path: altered(path, "UPDATE matches SET record = CAST(x'ff' AS TEXT)"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_moved_aside_and_reported(tmp_path, sound_save, damage):
    path, earlier = tmp_path / FILE_NAME, tmp_path / "saves-damaged-1.sqlite3"
    earlier.write_bytes(b"earlier")
    path.write_bytes(sound_save)
    DAMAGE[damage](path)
    damaged = path.read_bytes()

    with opened_game(tmp_path) as game:
        assert (game.match.number, "saves-damaged-2.sqlite3" in game.state().notice) == (1, True)
    assert (earlier.read_bytes(), (tmp_path / "saves-damaged-2.sqlite3").read_bytes()) == (
        b"earlier",
        damaged,
    )
    with opened_game(tmp_path) as game:
        assert game.state().notice is None


def test_damage_deep_in_a_long_history_is_reported_when_met_and_then_moved_aside(
    tmp_path, sound_save, monkeypatch
):
    monkeypatch.setattr(saves, "_CHECKED_WHOLE", 0)
    path = tmp_path / FILE_NAME
    path.write_bytes(sound_save)
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'rounds'").fetchone()
    path.write_bytes(sound_save[: (page - 1) * 4096] + b"\xff" * 4096 + sound_save[page * 4096 :])

    with opened_game(tmp_path) as game, pytest.raises(SaveError, match="damaged: restart"):
        game.save.rounds(1)
    with opened_game(tmp_path) as game:
        assert ("saves-damaged-1" in game.state().notice, game.save.rounds(1)) == (True, [])


def test_whatever_bytes_are_spoiled_the_game_opens_or_says_why_and_destroys_nothing(tmp_path, sound_save):
    rng = Random(0)
    used = [at for at, byte in enumerate(sound_save) if byte or at < 100]
    for case in range(120):
        spoiled = bytearray(sound_save)
        spoiled[rng.randrange(16, 100) if case % 4 == 0 else rng.choice(used)] ^= rng.randrange(1, 256)
        path = tmp_path / str(case) / FILE_NAME
        path.parent.mkdir()
        path.write_bytes(spoiled)
        try:
            with opened_game(path.parent) as game:
                game.state(), game.save.rounds(100)
        except SaveError as refusal:
            assert "newer" in str(refusal)
        assert spoiled in [file.read_bytes() for file in path.parent.glob("*.sqlite3")]


def test_a_save_from_a_newer_version_is_refused_and_left_alone(tmp_path, sound_save, cli):
    path = tmp_path / FILE_NAME
    path.write_bytes(sound_save)
    altered(path, "PRAGMA user_version = 2")
    newer = path.read_bytes()

    status, _, err = cli("play", "--no-browser", "--port", 0, "--data-dir", tmp_path)
    assert (status, "newer Winter Palace" in err, err.count("\n")) == (2, True, 1)
    assert [file.read_bytes() for file in tmp_path.glob("saves*")] == [newer]


def test_a_full_disk_refuses_the_move_and_harms_nothing(tmp_path):
    with served(tmp_path, Match.begin(3, WINTER_PALACE, 4)) as server:
        with server.game.save.transaction() as db:
            db.execute("PRAGMA max_page_count = 1")
        for _ in range(400):
            before = server.state(), server.game.save.path.read_bytes()
            if (reply := server.step()).status_code != 200:
                break
        assert (reply.status_code, "the disk is full" in reply.json()["error"]) == (507, True)
        assert (server.state(), server.game.save.path.read_bytes()) == before

        with server.game.save.transaction() as db:
            db.execute("PRAGMA max_page_count = 100000")
        assert server.step().json()["revision"] == before[0]["revision"] + 1
