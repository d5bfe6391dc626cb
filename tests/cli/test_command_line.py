import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from winter_palace.cli import COMMANDS, main
from winter_palace.cli.extras import EXTRAS, MissingExtraError, require_extra
from winter_palace.rules import WINTER_PALACE, WinterPalaceError

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
HEAVY = {"numba", "jax", "matplotlib", "distributed", "pyspiel", "pettingzoo"}


@pytest.fixture
def rounds(tmp_path):
    record = {"format": 1, "rules": "classic", "players": ["Пётр", "Zoë"], "first": 0, "moves": []}
    line = json.dumps(record | {"deck": WINTER_PALACE.deck})
    (tmp_path / "rounds.jsonl").write_text(f"{line}\n" * 3000, encoding="utf-8")
    return tmp_path / "rounds.jsonl"


def failing_with(monkeypatch, error):
    def play():
        raise error

    monkeypatch.setattr("winter_palace.cli.play.play", play)


def test_help_lists_every_command_and_each_has_its_own(cli):
    listed = cli("--help").out
    for name in COMMANDS:
        status, out, _ = cli(name, "--help")
        assert (status, f"\n  {name} " in listed, out.split()[:3]) == (
            0,
            True,
            ["Usage:", "winter-palace", name],
        )


def test_the_version_is_the_projects(cli):
    assert cli("--version") == (0, f"winter-palace {PROJECT['version']}\n", "")


@pytest.mark.parametrize(("arguments", "port"), [([], 0), (["--port", "7"], 7), (["play", "--port=8"], 8)])
def test_play_is_the_default(cli, monkeypatch, arguments, port):
    def play(port: int = 0):
        print(port)

    monkeypatch.setattr("winter_palace.cli.play.play", play)
    assert cli(*arguments) == (0, f"{port}\n", "")


def test_a_mistyped_command_gets_a_suggestion(cli):
    status, _, err = cli("repaly")
    assert status == 2
    assert "Did you mean 'replay'" in err


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (WinterPalaceError("two\nlines \x1b[0m"), r"two\nlines \x1b[0m"),
        (PermissionError(13, "Permission denied", "saves"), "saves: Permission denied"),
        (OSError(28, "No space left on device"), "No space left on device"),
        (ModuleNotFoundError(name="jax.numpy"), str(MissingExtraError("train"))),
    ],
)
def test_what_a_user_can_cause_is_one_line_and_status_2(cli, monkeypatch, error, line):
    failing_with(monkeypatch, error)
    assert cli() == (2, "", f"winter-palace: {line}\n")


def test_a_missing_module_that_is_in_no_extra_is_not_hidden(cli, monkeypatch):
    failing_with(monkeypatch, ModuleNotFoundError(name="numpy"))
    with pytest.raises(ModuleNotFoundError):
        cli()


def test_ctrl_c_is_status_130(cli, monkeypatch):
    failing_with(monkeypatch, KeyboardInterrupt())
    assert cli().status == 130


def test_every_extra_can_be_named(monkeypatch):
    # The site extra brings programs, which the machine may have already, and no module.
    assert {*EXTRAS, "site", "test"} == set(PROJECT["optional-dependencies"])
    for extra, modules in EXTRAS.items():
        require_extra(extra)
        monkeypatch.setitem(sys.modules, modules[0], None)
        with pytest.raises(MissingExtraError, match=rf'pip install ".\[{extra}\]"'):
            require_extra(extra)
        monkeypatch.undo()  # two extras may share a module


def test_it_runs_with_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(["--help"]), main(["replay", "no such file"])) == (0, 2)
    sys.stdout.close()
    sys.stderr.close()


@pytest.mark.parametrize(
    ("setting", "name"),
    [({"LC_ALL": "C", "PYTHONUTF8": "0"}, "Пётр"), ({"PYTHONIOENCODING": "cp1252"}, r"\u041f")],
)
def test_any_name_prints_in_any_locale_and_a_closed_pipe_ends_it_quietly(rounds, setting, name):
    command, pipe = [sys.executable, "-m", "winter_palace", "replay", rounds], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, env=os.environ | setting) as process:
        assert name.encode() in process.stdout.read(200)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.parametrize(
    ("arguments", "unwanted"), [(["-h"], {"numpy", "starlette", *HEAVY}), (["play", "-h"], HEAVY)]
)
def test_starting_imports_nothing_heavy(arguments, unwanted):
    script = f"import sys; from winter_palace.cli import main; main({arguments}); print(*sys.modules)"
    imported = (
        subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").splitlines()[-1].split()
    )
    assert "typer" in imported
    assert unwanted.isdisjoint(imported)
