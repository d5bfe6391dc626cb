"""The gilt work round the pictures: ovals, scrolls, ribbons and the card's border."""

from collections.abc import Iterator
from contextlib import contextmanager

from winter_palace.art.drawing import mix
from winter_palace.art.finery import damask
from winter_palace.art.pen import ellipse
from winter_palace.art.relief import GOLD, SHADOW, Relief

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
    tones = (mix(colour, "#fff4d8", 0.24), colour, mix(colour, _BLACK, 0.45))
    relief.fill(ground, relief.radial(*tones, centre=(0.52, 0.42), radius=0.62))
    with relief.inside(ground):
        yield
        relief.fill(ground, relief.radial(*[f"{SHADOW}00"] * 10, f"{SHADOW}14", f"{SHADOW}70"))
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


@contextmanager
def mirrored(relief: Relief) -> Iterator[None]:
    """What is drawn on one half of the card appears on the other too."""
    with relief.recording() as elements:
        yield
    half = relief.define("g", content="".join(elements))
    relief.place(half, 0j)
    relief.place(half, WIDTH + 0j, 1, 180, flip=True)


def ribbon(relief: Relief, y: float, reach: float, colour: str) -> None:
    """A swallow-tailed band for two lines of words, centred on the card."""
    left, right = WIDTH / 2 - reach, WIDTH / 2 + reach
    with mirrored(relief), relief.moved(f"translate({left} {y})"):
        relief.piece("M22,-18H-48L-30,8L-48,34H22z", GOLD)
    band = f"M{left},{y - 30}H{right}v59H{left}z"
    dark = mix(colour, _BLACK, 0.4)
    relief.fill(band, relief.linear(dark, colour, colour, dark, axis=(0, 0, 1, 0)))
    relief.cord(band, GOLD, 3)


def wall(relief: Relief, colour: str) -> None:
    """The card itself, hung with damask inside a gilt fillet."""
    tones = relief.radial(*(mix(colour, _BLACK, share) for share in (0.25, 0.42, 0.66)), radius=0.72)
    field = 'x="13" y="13" width="604" height="854" rx="21"'
    fillet = 'x="23" y="23" width="584" height="834" rx="13"'
    relief.add(
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="32" fill="{EDGE}"/>',
        f'<rect {field} fill="{tones}"/><rect {field} fill="{damask(relief, colour)}" fill-opacity=".27"/>',
        f'<rect {fillet} fill="none" stroke="{gilding(relief)}" stroke-width="4"/>',
    )
