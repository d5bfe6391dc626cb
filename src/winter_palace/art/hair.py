"""Locks, curls and ringlets."""

from cmath import rect
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from random import Random

from winter_palace.art.pen import angle, between, ellipse, points, shape, spaced, tapers, xy
from winter_palace.art.relief import Relief, Stone


@contextmanager
def coiffure(relief: Relief, line: str, stone: Stone) -> Iterator[None]:
    """A head of hair, which trims and shades the locks that are drawn in it."""
    outline = shape(line)
    with relief.carving(outline, stone):
        yield
        relief.sheen(outline, stone)


def lock(relief: Relief, line: str, stone: Stone, width: float) -> None:
    bands = ((-0.66, 0.6), (-0.5, 0.5), (-0.5, -0.2), (0.12, 0.36), (-0.26, -0.2), (0.03, 0.08))
    gap, body, shade, light, *grooves = tapers(line, *((a * width, b * width) for a, b in bands))
    relief.fill(gap, stone.deep, 0.36)
    relief.fill(body, stone.body)
    relief.fill(shade, stone.shade, 0.5)
    relief.fill(light, stone.light, 0.85)
    relief.fill("".join(grooves), stone.shade)


def tresses(relief: Relief, first: str, last: str, count: int, stone: Stone, width: float) -> None:
    """Locks combed side by side, from one line to another with as many points."""
    rng = Random(first)
    for i in range(count):
        even = points(between(first, last, i / (count - 1)))
        loose = (knot + complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * width * 0.1 for knot in even)
        lock(relief, " ".join(map(xy, loose)), stone, width * rng.uniform(0.85, 1.15))


def _curl(relief: Relief, stone: Stone) -> str:
    def spiral(outer: float, steps: int, start: float) -> str:
        return " ".join(xy(rect(outer * (1 - 0.088 * step), start + 0.8 * step)) for step in range(steps))

    def draw() -> None:
        outline = ellipse(0j, 20, 17.5)
        relief.fill(ellipse(0j, 22, 19.5), stone.deep, 0.2)
        relief.fill(outline, relief.radial(stone.shade, stone.body, stone.body, stone.body, stone.shade))
        with relief.moved("scale(1 .88)"):
            relief.cut(spiral(20, 12, 2.6), stone.deep, 2.2, 0.62)
            relief.cut(spiral(20, 9, 4.4), stone.shade, 1.2)
            relief.cut(spiral(20, 9, 0.6), stone.shade, 1.2)
            relief.cut(spiral(18, 6, 4.6), stone.light, 2.6, 0.9)
            relief.cut(spiral(11, 6, 3.6), stone.light, 2, 0.8)

    return relief.motif(f"curl {stone.body}", draw)


def curl(relief: Relief, at: complex, stone: Stone, size: float, turn: float, flip: bool = False) -> None:
    relief.place(_curl(relief, stone), at, size / 20, turn, flip)


def curls(relief: Relief, line: str, count: int, stone: Stone, size: float, flip: bool = False) -> None:
    """A row of snail curls of about the given radius, no two quite alike."""
    rng = Random(line)
    for place, heading in spaced(line, count):
        stray = complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * size * 0.14
        turn = angle(heading) + rng.uniform(-30, 30)
        curl(relief, place + stray, stone, size * rng.uniform(0.88, 1.12), turn, flip)


def _coil(relief: Relief, stone: Stone) -> str:
    def draw() -> None:
        outline = shape("-22,-13 -10,-19 6,-14 17,2 21,15 11,19 -4,14 -16,1")
        relief.stroke(outline, stone.deep, 4, 0.2)
        tones = (stone.shade, stone.body, stone.light, stone.body, stone.shade)
        paint = relief.linear(*tones, axis=(0.4, 0, 0.6, 1))
        relief.add(f'<path d="{outline}" fill="{paint}" stroke="{stone.deep}" stroke-width=".6"/>')
        for line in ("-21,-14 -9,3 9,18", "-18,-17 -3,0 14,18", "-13,-18 3,-3 18,17", "-7,-18 9,-5 20,14"):
            relief.cut(line, stone.shade, 1.3, 0.9)

    return relief.motif(f"coil {stone.body}", draw)


def ringlet(relief: Relief, line: str, stone: Stone, width: float) -> None:
    """A corkscrew curl that narrows towards the end of its line."""
    length = sum(abs(b - a) for a, b in pairwise(points(line)))
    count = round(length / width / 0.56) + 1
    rng, coil, trail = Random(line), _coil(relief, stone), spaced(line, 41)
    for i in reversed(range(count)):
        share = i / (count - 1)
        # The turns draw closer as they shrink.
        place, heading = trail[round(40 * share * (1.16 - 0.16 * share**2))]
        relief.place(coil, place, width / 38 * (1 - 0.42 * share**2), angle(heading) + rng.uniform(-7, 7))
