"""Smooth curves through points, as SVG path data.

A line is written as its points, `"0,0 10,5! 20,0"`. The curve passes through all of them, and turns a
corner at each one that is marked `!`.
"""

from cmath import phase
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import degrees, pi, sin

Point = complex
Segment = tuple[Point, Point, Point, Point]


def xy(point: Point) -> str:
    return f"{round(point.real, 1):g},{round(point.imag, 1):g}"


def points(line: str) -> list[Point]:
    return [complex(*map(float, word.rstrip("!").split(","))) for word in line.split()]


def _unit(vector: Point) -> Point:
    return vector / abs(vector) if vector else 0j


def _segments(knots: Sequence[Point], corners: set[int], closed: bool) -> Iterator[Segment]:
    count = len(knots)
    corners = corners if closed else corners | {0, count - 1}
    headings = [
        _unit(_unit(knot - knots[i - 1]) + _unit(knots[(i + 1) % count] - knot))
        for i, knot in enumerate(knots)
    ]
    for i in range(count if closed else count - 1):
        j = (i + 1) % count
        chord = knots[j] - knots[i]
        along = _unit(chord)
        leave, arrive = (along if k in corners else headings[k] for k in (i, j))
        # Beside a corner, mirror the other end's heading, which makes the segment an even arc.
        if i in corners:
            leave = along * along * arrive.conjugate()
        elif j in corners:
            arrive = along * along * leave.conjugate()
        reach = abs(chord) * 0.35
        yield knots[i], knots[i] + leave * reach, knots[j] - arrive * reach, knots[j]


def _parse(line: str, closed: bool) -> list[Segment]:
    corners = {i for i, word in enumerate(line.split()) if word.endswith("!")}
    return list(_segments(points(line), corners, closed))


def _path(segments: Sequence[Segment]) -> str:
    moves = (f"{xy(b - a)} {xy(c - a)} {xy(d - a)}" for a, b, c, d in segments)
    return f"M{xy(segments[0][0])}c{' '.join(moves)}"


def curve(line: str) -> str:
    return _path(_parse(line, closed=False))


def shape(line: str) -> str:
    return _path(_parse(line, closed=True)) + "z"


def spaced(line: str, count: int) -> list[tuple[Point, Point]]:
    """`count` evenly spaced places from end to end of a line, each with the line's direction there."""
    segments = _parse(line, closed=False)
    trail = [
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t * t * c + t**3 * d
        for a, b, c, d in segments
        for t in (0, 0.2, 0.4, 0.6, 0.8)
    ] + [segments[-1][3]]
    gap = sum(abs(b - a) for a, b in pairwise(trail)) / (count - 1)
    places: list[tuple[Point, Point]] = []
    ahead = 0.0
    for a, b in pairwise(trail):
        while ahead <= abs(b - a) + 1e-6:
            places.append((a + _unit(b - a) * ahead, _unit(b - a)))
            ahead += gap
        ahead -= abs(b - a)
    return places


def tapers(line: str, *bands: tuple[float, float]) -> list[str]:
    """Slivers that meet at both ends of a line. A band says how far to its side a sliver's edges swell."""
    count = len(line.split()) + 1
    ribs = [
        (place, heading * 1j * sin(pi * i / (count - 1)))
        for i, (place, heading) in enumerate(spaced(line, count))
    ]
    slivers = []
    for near, far in bands:
        knots = [at + side * near for at, side in ribs] + [at + side * far for at, side in ribs[-2:0:-1]]
        slivers.append(_path(list(_segments(knots, {0, count - 1}, closed=True))) + "z")
    return slivers


def taper(line: str, width: float) -> str:
    """The outline of a graver's cut along a line: `width` in the middle and pointed at both ends."""
    return tapers(line, (-width / 2, width / 2))[0]


def ellipse(centre: Point, across: float, down: float) -> str:
    arc = f"a{across:g},{down:g} 0 1 0 "
    return f"M{xy(centre - across)}{arc}{2 * across:g},0{arc}{-2 * across:g},0z"


def between(first: str, last: str, share: float) -> str:
    """The line that lies `share` of the way from one line to another with as many points."""
    return " ".join(xy(a + (b - a) * share) for a, b in zip(points(first), points(last), strict=True))


def angle(heading: Point) -> float:
    return round(degrees(phase(heading)))
