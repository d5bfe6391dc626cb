import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from arena_support import assert_all_end, misbehaving
from loopback_dask import stay_home

from winter_palace.arena import ArenaError, run

TABLE = ["casual", "random", "random", "random"]


@pytest.fixture(autouse=True)
def client_stays_on_loopback(monkeypatch):
    connect = socket.socket.connect

    def checked(self, address):
        stay_home("socket.connect", (self, address))
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", checked)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, its two worker processes, and a function that starts another."""
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    with ExitStack() as stack:

        def start(*arguments):
            words = [sys.executable, Path(__file__).with_name("loopback_dask.py"), *arguments]
            node = stack.enter_context(
                subprocess.Popen(words, stdin=-1, stdout=-1, text=True, env=environment)
            )
            stack.callback(node.kill)
            return node

        address = start().stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        workers = [start(address) for _ in range(2)]
        assert all(worker.stdout.readline().startswith("tcp://127.0.0.1:") for worker in workers)
        yield address, workers, start


def test_a_cluster_outlives_one_worker_keeps_no_bot_and_says_when_it_cannot_play(
    cluster, tmp_path, monkeypatch, caplog, cli
):
    address, workers, start = cluster
    killed_at = []

    def kill_one(result):
        if result.rounds >= 100 and not killed_at:
            killed_at.append(result.rounds)
            workers[0].kill()

    there = run(TABLE, 320, seed=3, scheduler=address, record=tmp_path / "there", progress=kill_one)
    here = run(TABLE, 320, seed=3, jobs=1, record=tmp_path / "here")

    assert killed_at[0] < 320
    assert workers[0].wait(60) != 0
    assert there == here
    assert (tmp_path / "there").read_bytes() == (tmp_path / "here").read_bytes()

    (pids := tmp_path / "pids").mkdir()
    players = [misbehaving("linger-with-child", pids), *TABLE[1:]]
    assert run(players, 16, scheduler=address, move_time=120).players[0].faults == {}
    assert_all_end(pids, seconds=20)  # sooner than an idle worker would end them by itself

    (roster := tmp_path / "roster.toml").write_text(
        f"[[player]]\nname = 'Bot'\ncommand = {json.dumps(misbehaving('chatter'))}\n"
        "[[player]]\nname = 'House'\nplayer = 'random'"
    )
    tournament = "tournament", roster, "--rounds", 8, "--seed", 1, "--graded", 0, "--move-time", 120, "--json"
    on_cluster = cli(*tournament, "--out", tmp_path / "cluster", "--scheduler", address)
    assert on_cluster[:2] == (0, cli(*tournament, "--out", tmp_path / "local", "--jobs", 1).out)
    assert "thinking" in next((tmp_path / "cluster" / "logs").iterdir()).read_text()

    monkeypatch.setattr("winter_palace.arena.executors.cluster._DESERTED_SECONDS", 0)
    with pytest.raises(ArenaError, match="lost all its workers"):
        run(TABLE, 10**6, scheduler=address, progress=lambda result: workers[1].kill())
    assert "no workers" in caplog.text

    start(address, "bare").stdout.readline()
    with pytest.raises(ArenaError, match="needs Winter Palace"):
        run(TABLE, 4, scheduler=address)
