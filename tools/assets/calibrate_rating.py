"""Fit the rating's scale to results, and rate the characters: `python tools/assets/calibrate_rating.py`.

Everyone plays one tournament. The scale is fitted on half of the players, and the table that this prints
shows how well it predicts the strengths of the rest.
"""

import json
import subprocess
import sys
import tempfile
from itertools import islice
from math import log10
from pathlib import Path

import msgspec
import numpy as np

from winter_palace.ai.characters import CHARACTERS
from winter_palace.coach import Judge, review
from winter_palace.coach.rating import CALIBRATION_FILE, DOUBLING, FLAWLESS, Calibration, rated, rating_of
from winter_palace.formats import read_records

FITTED = ("random", "brainy", "dunya", "agafya", "tikhon", "sophia")
PLAYERS = (*FITTED, "casual", *(name for name in CHARACTERS if name not in FITTED))
GRADED, ROUNDS = 150, 4000
"""A trial with fewer rounds prints its table, and leaves the shipped scale alone."""


def main(rounds: int = ROUNDS) -> None:
    with tempfile.TemporaryDirectory() as folder:
        roster, judge, graded = Path(folder, "roster.toml"), Judge(), {}
        roster.write_text("".join(f'[[player]]\nname = "{p}"\nplayer = "{p}"\n' for p in PLAYERS), "utf-8")
        options = f"--rounds {rounds} --graded 0 --seed 1762 --json"
        command = f"-m winter_palace tournament roster.toml --out out {options}"
        result = json.loads(subprocess.check_output([sys.executable, *command.split()], cwd=folder))
        standings = {entry["name"]: entry for entry in result["standings"]}
        for name in PLAYERS:
            own = (
                record for record in read_records(Path(folder, "out/rounds.jsonl")) if name in record.players
            )
            graded[name] = [rated(review(r, judge, [r.players.index(name)])) for r in islice(own, GRADED)]
    units = DOUBLING / (400 * log10(2))
    errors = {name: (FLAWLESS - rating_of(found, 1000).rating) / 1000 for name, found in graded.items()}
    slope, offset = np.polyfit(
        [errors[p] for p in FITTED], [units * standings[p]["rating"] for p in FITTED], 1
    )
    ratings = {name: rating_of(found, round(-slope)) for name, found in graded.items()}
    found = Calibration(round(-slope), {name: round(ratings[name].rating, -1) for name in CHARACTERS})
    if rounds >= ROUNDS:
        CALIBRATION_FILE.write_bytes(msgspec.json.encode(found) + b"\n")
    print(f"| player | rating, from {GRADED} rounds | strength, from {rounds:,} rounds' results |")
    print("|---|---|---|")
    for name, rating in sorted(ratings.items(), key=lambda item: item[1].rating):
        low, high = (FLAWLESS + units * end - offset for end in standings[name]["ci95"])
        rated_as = f"{rating.rating} ± {rating.ci95[1] - rating.rating}"
        strength = f"{(low + high) / 2:.0f} ± {(high - low) / 2:.0f}"
        print(f"| {name}{'*' * (name not in FITTED)} | {rated_as} | {strength} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
