"""Fill a small file system under a running game: the message must be clear and the save unharmed."""

import argparse
import errno
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from live_game import COMMAND, LiveGame, State, check, next_step, play_round

LARGEST = 64_000_000


def fill(file: Path) -> None:
    with file.open("ab", buffering=0) as ballast:
        try:
            while True:
                ballast.write(bytes(4096))
        except OSError as error:
            check(error.errno == errno.ENOSPC, error)


def check_refused(game: LiveGame, before: State, rng: Random) -> None:
    status, reply = game.request(*next_step(before, rng))
    check(status == 507 and b"disk is full" in reply, (status, reply))
    after = game.ask("/api/state")
    check((after["revision"], after["scene"]) == (before["revision"], before["scene"]), "the game changed")
    print("the page is told:", json.loads(reply)["error"])


def check_game(folder: Path) -> None:
    rng, ballast, save = Random(1), folder / "ballast", folder / "saves" / "saves.sqlite3"
    with LiveGame(COMMAND, "--data-dir", save.parent) as game:
        state = game.ask(*next_step(play_round(game.port, "casual", rng), rng))
        saved = save.read_bytes()
        fill(ballast)
        check_refused(game, state, rng)
        game.quit()
    fill(ballast)
    with LiveGame(COMMAND, "--data-dir", save.parent) as game:
        check_refused(game, state, rng)
        check(save.read_bytes() == saved, "the save has changed")
        ballast.unlink()
        check(play_round(game.port, "casual", rng)["scene"]["number"] == 2, "play did not go on where it was")
        game.quit()
    print("the save is the same to the byte, it opens on the full disk, and play goes on once there is room")


def check_commands(folder: Path) -> None:
    fill(folder / "ballast")
    for arguments in (
        ["play", "--no-browser", "--port", "0", "--data-dir", "new"],
        ["arena", *["random"] * 4, "--rounds", "400", "--jobs", "1", "--record", "rounds.jsonl"],
        ["cards", "cards.zip"],
    ):
        done = subprocess.run(
            [*COMMAND, *arguments], cwd=folder, capture_output=True, encoding="utf-8", timeout=600
        )
        check(done.returncode == 2 and done.stderr.count("\n") == 1, done)
        print(f"{arguments[0]} says: {done.stderr}", end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("disk", type=Path, help="a file system of its own, such as a tmpfs of 1 MB")
    disk = parser.parse_args().disk
    if shutil.disk_usage(disk).total > LARGEST:
        sys.exit(f"{disk} is on a file system of over {LARGEST // 10**6} MB, which this will not fill")
    with tempfile.TemporaryDirectory(dir=disk) as folder:
        check_game(Path(folder).resolve())
        check_commands(Path(folder))


if __name__ == "__main__":
    main()
