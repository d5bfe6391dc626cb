"""The Winter Palace across the frozen Neva, for the back of the cards."""

from random import Random

from winter_palace.art.pen import ellipse
from winter_palace.art.relief import GOLD, IVORY, Relief

_WALL = "#3f9a88"
_CANDLELIGHT = "#ffd877"
_BAY = 24


def palace(relief: Relief) -> None:
    """The view, round the origin, to fill an oval of 176 by 212."""
    _sky(relief)
    relief.fill("M-180,84h360v140h-360z", relief.linear("#b9cfe4", "#3c5f92", "#16305c", axis=(0, 0, 0, 1)))
    for column in range(-7, 8):
        for row in range(6):
            x, y, reach = column * _BAY + (-1) ** row * 2, 102 + 11 * row, 9 - row
            relief.stroke(f"M{x - reach},{y}h{2 * reach}", _CANDLELIGHT, 2.5, round(0.75 - 0.12 * row, 2))
    _range(relief, bays=15, top=-6)
    relief.piece("M-3,-92l3,-26l3,26c16,10 12,22 6,26h-18c-6,-4 -10,-16 6,-26zM-9,-66h18v26h-18z", GOLD)
    relief.stroke("M0,-118v-14M-5,-126h10", GOLD.body, 2)
    _range(relief, bays=5, top=-20)
    relief.piece("M-44,-22L0,-50L44,-22z", IVORY)
    relief.fill("M-30,-26L0,-44L30,-26z", _WALL)
    relief.piece(ellipse(-33j, 5, 5), GOLD)
    relief.piece("M-180,82h360v9h-360z", IVORY)


def _sky(relief: Relief) -> None:
    rng = Random(1754)
    for _ in range(60):
        size = rng.choice((0.8, 1, 1.3, 1.9))
        relief.fill(ellipse(complex(rng.uniform(-170, 170), rng.uniform(-205, -20)), size, size), "#fff", 0.8)
    relief.fill("M84,-146a24,24 0 1 0 20,36a21,21 0 0 1 -20,-36z", GOLD.light)


def _range(relief: Relief, bays: int, top: int) -> None:
    """A stretch of the front: two orders of white columns, lit windows, and statues on the roof."""

    def window() -> None:
        relief.fill("M-4.5,12V-6a4.5,4.5 0 0 1 9,0V12z", _CANDLELIGHT)
        relief.stroke("M-4.5,12V-6a4.5,4.5 0 0 1 9,0V12zM0,-10V12M-4,-2h8", IVORY.light, 1)
        relief.stroke("M-5,-13q5,-5 10,0", GOLD.body, 2)

    half = bays * _BAY // 2
    relief.fill(f"M{-half - 6},{top}h{2 * half + 12}V84H{-half - 6}z", "#0c2038", 0.4)
    relief.fill(f"M{-half},{top}h{2 * half}V84H{-half}z", _WALL)
    for x in range(-half + _BAY // 2, half, _BAY):
        for y in (top / 2 + 25, 66):
            relief.place(relief.motif("window", window), complex(x, y))
    for x in range(-half, half + 1, _BAY):
        relief.stroke(f"M{x},{top}V82", IVORY.light, 4)
        relief.stroke(f"M{x - 2},{top + 7}h4M{x - 2},49h4", GOLD.body, 3.5)
        relief.fill(
            f"M{x - 2},{top - 3}l.8,-11h2.4l.8,11z" + ellipse(complex(x, top - 16), 1.8, 2), IVORY.body
        )
    for y in (top - 3, 40):
        relief.piece(f"M{-half - 4},{y}h{2 * half + 8}v6H{-half - 4}z", IVORY, 0.5)
