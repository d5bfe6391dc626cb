"""The gilt work round the pictures: ovals, scrolls, ribbons and the card's border."""

from cmath import rect
from collections.abc import Iterator
from contextlib import contextmanager
from math import cos, sin, tau

from winter_palace.art.drawing import mix
from winter_palace.art.finery import bead
from winter_palace.art.pen import ellipse, shape, taper, xy
from winter_palace.art.relief import GOLD, IVORY, SHADOW, Relief

WIDTH, HEIGHT = 630, 880
EDGE = "#f4ead3"
"""The margin of every card, so that none can be told by its edge."""

_BLACK = "#08050a"


def gilding(relief: Relief) -> str:
    return relief.linear(GOLD.body, GOLD.light, GOLD.body, GOLD.shade, GOLD.body, GOLD.light, GOLD.shade)


@contextmanager
def oval(relief: Relief, colour: str, across: float = 194, down: float = 232) -> Iterator[None]:
    """A ground of polished stone round the origin, in a beaded frame 22 wide. What is drawn lies in it."""
    ground, frame = ellipse(0j, across, down), ellipse(0j, across + 10, down + 10)
    tones = (mix(colour, "#ffffff", 0.12), colour, mix(colour, _BLACK, 0.55))
    relief.fill(ground, relief.radial(*tones, centre=(0.52, 0.42), radius=0.62))
    with relief.inside(ground):
        yield
        for width in (22, 14, 7):
            relief.stroke(ground, SHADOW, width, 0.13)
    relief.stroke(frame, gilding(relief), 22)
    relief.stroke(frame, GOLD.deep, 9, 0.75)
    relief.stroke(ground, GOLD.deep, 1.5)
    relief.stroke(ellipse(0j, across + 21, down + 21), GOLD.deep, 1.5)
    # Dashes of no length have round caps only: a whole string of beads in one stroke.
    with relief.group('stroke-dasharray="0 11.02"'):
        relief.stroke(frame, GOLD.shade, 9.5)
        for shift, tone, width in ((0.6, GOLD.body, 7), (1.4, GOLD.light, 3)):
            with relief.moved(f"translate({shift} {-shift})"):
                relief.stroke(frame, tone, width)


def scroll(relief: Relief, at: complex, scale: float, turn: float, flip: bool = False) -> None:
    """An acanthus scroll, which rolls up at `at` and trails away to the right for 130."""

    def draw() -> None:
        for frond in (
            "20,16 46,2 58,-14 52,-26", "34,16 64,6 82,-8 82,-20", "60,10 90,4 108,-8",
            "30,18 52,24 62,36", "56,14 80,16 94,26",
        ):  # fmt: skip
            relief.piece(taper(frond, 10), GOLD, 0.7)
        spiral = " ".join(xy(rect(3 + 2.1 * step, 1.6 + 0.9 * (8 - step))) for step in range(9))
        relief.piece(taper(f"{spiral} 36,17 70,8 104,6 130,12", 8), GOLD, 0.7)
        bead(relief, -1 + 1j, 5.5, GOLD)

    relief.place(relief.motif("scroll", draw), at, scale, turn, flip)


@contextmanager
def mirrored(relief: Relief) -> Iterator[None]:
    """What is drawn on one half of the card appears on the other too."""
    with relief.recording() as elements:
        yield
    half = relief.define("g", content="".join(elements))
    relief.place(half, 0j)
    relief.place(half, WIDTH + 0j, 1, 180, flip=True)


def ribbon(relief: Relief, y: float, reach: float) -> None:
    """A swallow-tailed band for a line of words, centred on the card."""
    left, right = WIDTH / 2 - reach, WIDTH / 2 + reach
    with mirrored(relief), relief.moved(f"translate({left} {y})"):
        relief.piece("M22,-10H-42L-26,10L-42,30H22z", GOLD)
        relief.fill("M0,21L22,30V21z", GOLD.deep)
    with relief.carving(f"M{left},{y - 21}H{right}v42H{left}z", IVORY._replace(shade="#e3cfac"), 0.5):
        relief.stroke(f"M{left},{y - 18}H{right}M{left},{y + 18}H{right}", GOLD.shade, 1.2)


def wall(relief: Relief, colour: str) -> None:
    """The card itself, hung with damask inside a gilt fillet."""
    sprig = shape(
        "0,-22! 6,-9 3,0! 15,-6 17,3! 10,2 4,7! 5,14 0,22! -5,14 -4,7! -10,2 -17,3! -15,-6 -3,0! -6,-9"
    )
    lattice = "M0,-45Q8,-14 35,0Q8,14 0,45Q-8,14 -35,0Q-8,-14 0,-45z"
    tile = (
        f'<g transform="translate(35 45)"><path d="{sprig}" transform="scale(.7)" fill="{colour}"/>'
        f'<path d="{lattice}" fill="none" stroke="{colour}" stroke-width="2"/></g>'
    )
    damask = relief.define("pattern", 'width="70" height="90" patternUnits="userSpaceOnUse"', tile)
    tones = relief.radial(*(mix(colour, _BLACK, share) for share in (0.25, 0.45, 0.68)), radius=0.72)
    field = 'x="13" y="13" width="604" height="854" rx="21"'
    relief.add(
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="32" fill="{EDGE}"/>',
        f'<rect {field} fill="{tones}"/><rect {field} fill="url(#{damask})" opacity=".3"/>',
        f'<rect x="23" y="23" width="584" height="834" rx="13" fill="none" stroke="{gilding(relief)}" stroke-width="4"/>',
    )
