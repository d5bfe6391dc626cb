"""Mine the shipped puzzles from Imperial's self-play: `python tools/mine_puzzles.py`."""

from typing import Annotated

import typer

from winter_palace.coach import Judge, puzzles
from winter_palace.formats.records import dump_record


def main(count: Annotated[int, typer.Option(min=1)] = 50, seed: int = 1) -> None:
    lines = [f"{dump_record(record)}\n" for record in puzzles.mine(count, seed, Judge())]
    puzzles.SHIPPED.write_text("".join(lines), encoding="utf-8", newline="\n")
    print(f"Wrote {len(lines)} puzzles to {puzzles.SHIPPED}")


if __name__ == "__main__":
    typer.run(main)
