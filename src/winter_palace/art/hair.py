"""Locks, curls and ringlets."""

from cmath import rect
from random import Random

from winter_palace.art.pen import angle, between, ellipse, points, shape, spaced, tapers, xy
from winter_palace.art.relief import Relief, Stone


def lock(relief: Relief, line: str, stone: Stone, width: float) -> None:
    bands = ((-0.66, 0.6), (-0.5, 0.5), (-0.5, -0.2), (0.12, 0.36), (-0.26, -0.2), (0.03, 0.08))
    gap, body, shade, light, *grooves = tapers(line, *((a * width, b * width) for a, b in bands))
    relief.fill(gap, stone.deep, 0.5)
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
    def draw() -> None:
        relief.fill(ellipse(0j, 17, 17), stone.shade)
        relief.fill(ellipse(1 + 0j, 8, 8), stone.deep, 0.75)
        spiral = " ".join(xy(rect(21 - 1.65 * step, 2.6 + 0.85 * step)) for step in range(12))
        lock(relief, spiral, stone, 13)

    return relief.motif(f"curl {stone.body}", draw)


def curls(relief: Relief, line: str, count: int, stone: Stone, size: float, flip: bool = False) -> None:
    """A row of snail curls of about the given radius, no two quite alike."""
    rng, curl = Random(line), _curl(relief, stone)
    for place, heading in spaced(line, count):
        stray = complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * size * 0.14
        scale = size / 20 * rng.uniform(0.88, 1.12)
        relief.place(curl, place + stray, scale, angle(heading) + rng.uniform(-30, 30), flip)


def _coil(relief: Relief, stone: Stone) -> str:
    def draw() -> None:
        outline = shape("-17,-17 -4,-19 8,-5 16,13 10,20 -2,16 -12,2")
        relief.stroke(outline, stone.deep, 4, 0.25)
        paint = relief.linear(
            stone.shade, stone.body, stone.light, stone.body, stone.shade, axis=(0, 0, 0.4, 1)
        )
        relief.add(f'<path d="{outline}" fill="{paint}" stroke="{stone.deep}" stroke-width=".7"/>')
        for line in ("-15,-16 -7,1 6,18", "-11,-18 -1,-1 11,18", "-6,-18 3,-5 14,15"):
            relief.cut(line, stone.shade, 1.3)

    return relief.motif(f"coil {stone.body}", draw)


def ringlet(relief: Relief, line: str, count: int, stone: Stone, width: float) -> None:
    """A corkscrew curl that narrows towards the end of its line."""
    coil = _coil(relief, stone)
    for i, (place, heading) in reversed(list(enumerate(spaced(line, count)))):
        relief.place(coil, place, width / 38 * (1 - 0.42 * (i / count) ** 2), angle(heading))
