"""What release 1 stored opens whole. The files in `release-1/` were made by it, and are never made again."""

import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from serving import call, play_on, state_of

from winter_palace.ai import player
from winter_palace.formats.records import read_records
from winter_palace.game import Call
from winter_palace.game.saves import FILE_NAME
from winter_palace.rules import stream
from winter_palace.server.hosting import opened_game

RELEASE = Path(__file__).with_name("release-1")
SCENES = json.loads((RELEASE / "scenes.json").read_text(encoding="utf-8"))


@pytest.fixture
def service(tmp_path):
    shutil.copyfile(RELEASE / FILE_NAME, tmp_path / FILE_NAME)
    with opened_game(tmp_path) as opened:
        yield opened


def trimmed(new, old):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict):
        return {name: trimmed(new[name], value) for name, value in old.items()}
    if isinstance(old, list):
        return [trimmed(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_the_save_opens_with_its_settings_and_is_not_written_by_opening(service):
    with closing(sqlite3.connect(f"{(RELEASE / FILE_NAME).as_uri()}?immutable=1", uri=True)) as db:
        stored = dict(db.execute("SELECT name, value FROM settings WHERE name != 'seed'"))
    assert state_of(service).items() >= {**stored, "notice": None}.items()
    assert service.save.path.read_bytes() == (RELEASE / FILE_NAME).read_bytes()


@pytest.mark.parametrize("table", SCENES)
def test_each_table_shows_the_scene_that_it_showed_and_plays_on(service, table):
    assert trimmed(call(service, "table", table=table)["scene"], SCENES[table]) == SCENES[table]
    call(service, "settings", difficulty="casual")
    before = service.save.rounds(1)[0].id
    while not service.game.match.round.over:
        play_on(service)
    assert state_of(service)["round_id"] == before + 1


def test_the_history_downloads_with_all_that_it_had_and_that_file_opens(service):
    old = (RELEASE / "history.jsonl").read_bytes()
    new = service.handle(Call("GET", "/api/coach/records")).body
    rounds = [json.loads(line) for line in old.splitlines()]
    assert trimmed([json.loads(line) for line in new.splitlines()], rounds) == rounds
    assert all(record.replay().over for record in read_records(io.BytesIO(old)))
    assert json.loads(service.handle(Call("POST", "/api/coach/open", old)).body)["rounds"] == len(rounds)


def test_the_progress_counts_every_round(service):
    reports = [call(service, "coach/progress", table=table) for table in SCENES]
    won = [league["progress"]["won"] for report in reports for league in report["leagues"]]
    assert sum(rate["rounds"] for rate in won if rate) == len(service.save.rounds(1000))


def test_the_model_loads_and_plays():
    table = next(next(read_records(RELEASE / "history.jsonl")).positions())
    view = table.view(table.turn)
    assert player(f"imperial,model={RELEASE / 'model.json'}").decide(view, stream(1)).move in view.legal
