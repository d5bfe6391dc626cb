"""Commands for test bots, and watching real processes."""

import shlex
import sys
import threading
import time
from pathlib import Path

import psutil
from threadpoolctl import threadpool_info

from winter_palace.ai import Controller, Decision

ROOT = Path(__file__).parents[2]
WINTER_PALACE_COMMAND = [sys.executable, "-c", "import sys, winter_palace.cli as c; sys.exit(c.main())"]


def command(*words):
    return "cmd:" + shlex.join(str(word) for word in words)


def misbehaving(*arguments):
    return command(sys.executable, "-S", Path(__file__).with_name("misbehaving_bot.py"), *arguments)


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        threading.Event().wait(0.02)


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_all_end(folder, seconds=60):
    """Of the processes whose ids the bots left in `folder`."""
    pids = [int(file.name) for file in folder.iterdir()]
    assert pids
    eventually(lambda: not any(map(alive, pids)), seconds)


class Talkative(Controller):
    def choose(self, view, perceptor, rng):
        print("hmm")
        return tuple(view.legal[0])


class SingleThreaded(Controller):
    def choose(self, view, perceptor, rng):
        assert {pool["num_threads"] for pool in threadpool_info()} <= {1}
        return view.legal[0]


class Broken(Controller):
    def choose(self, view, perceptor, rng):
        return 1 / 0


class Cheat(Controller):
    def choose(self, view, perceptor, rng):
        return None


class Silent(Cheat):
    def decide(self, view, perceptor, rng):
        return None


class Haphazard:
    """A player as an object, which keeps every view that it is given."""

    def __init__(self):
        self.views = []

    def decide(self, view, rng):
        self.views.append(view)
        return Decision(rng.choice(view.legal))


class Careful:
    def decide(self, view, rng):
        return Decision(min(view.legal, key=lambda move: (view.is_suicide(move), -view.kept(move))))
