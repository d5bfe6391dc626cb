"""Carving: raised masses of stone and the cuts in them, lit from the upper right."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from winter_palace.art.drawing import Drawing
from winter_palace.art.pen import curve, shape, taper, tapers


class Stone(NamedTuple):
    light: str
    body: str
    shade: str
    deep: str


IVORY = Stone("#fffdf6", "#f5e9d2", "#c9ab84", "#6f5035")
MARBLE = Stone("#ffffff", "#e9e5de", "#aca59f", "#57504e")
HONEY = Stone("#fff3d2", "#e8cb98", "#b2864f", "#624020")
SARD = Stone("#d29a62", "#96592f", "#643619", "#2f170a")
UMBER = Stone("#9a7358", "#573a2a", "#382217", "#170c07")
RAVEN = Stone("#7c7686", "#37313c", "#1f1a24", "#0a080c")
STEEL = Stone("#e6edf5", "#8793a3", "#434c5c", "#1b202a")
LAPIS = Stone("#6f9be0", "#2c56a6", "#183370", "#0b1838")
GARNET = Stone("#b95a78", "#74213f", "#481026", "#240612")
GOLD = Stone("#fff2b8", "#e0b34e", "#a06d1c", "#50320a")
ONYX = Stone("#77747c", "#35323a", "#1b191f", "#0a090c")
RUBY = Stone("#ff8478", "#c5242d", "#82101c", "#43060e")
AZURE = Stone("#d3ebff", "#72aee6", "#3569ad", "#183764")
CORAL = Stone("#fff0ea", "#f5b5ae", "#cf7375", "#7d3038")
SHADOW = "#1c0e06"


class Relief(Drawing):
    """Soft edges are stacks of faint strokes, which cost a browser far less than blurs."""

    def _echo(
        self, path: str, colour: str, shift: complex, widths: tuple[float, ...], opacity: float
    ) -> None:
        outline = self.outline(path)
        paint = f'fill="none" stroke="{colour}" stroke-opacity="{opacity:g}"'
        with self.group(f'{paint} transform="translate({shift.real:g} {shift.imag:g})"'):
            self.add(*(f'<use href="#{outline}" stroke-width="{width:g}"/>' for width in widths))

    @contextmanager
    def carving(self, path: str, stone: Stone, height: float = 1) -> Iterator[None]:
        """A raised mass. What is drawn meanwhile lies on it, and takes its shading."""
        outline = self.outline(path)
        self._echo(path, SHADOW, (-1.5 + 3j) * height, tuple(w * height for w in (11, 7, 4)), 0.09)
        self.add(
            f'<use href="#{outline}" fill="{self.linear(stone.light, stone.body, stone.body, stone.shade)}"/>'
        )
        with self.inside(path):
            yield
            self._echo(
                path, stone.shade, (4 - 4j) * height, tuple(w * height for w in (27, 21, 16, 12, 8)), 0.11
            )
            self._echo(path, stone.light, (-1.2 + 1.2j) * height, (5 * height, 2.5 * height), 0.4)
        self._echo(path, stone.deep, 0j, (1,), 0.7)

    def sheen(self, path: str, stone: Stone) -> None:
        """Light and shade over a whole form, which binds its details into one rounded thing."""
        tones = (f"{stone.light}66", f"{stone.light}10", f"{stone.deep}26", f"{stone.deep}90")
        self.fill(path, self.radial(*tones, centre=(0.66, 0.24), radius=0.85))

    def mass(self, line: str, stone: Stone, height: float = 1) -> None:
        with self.carving(shape(line), stone, height):
            pass

    def piece(self, path: str, stone: Stone, edge: float = 0.8) -> None:
        """A mass too small to need modelling."""
        paint = self.linear(stone.light, stone.body, stone.shade)
        self.add(f'<path d="{path}" fill="{paint}" stroke="{stone.deep}" stroke-width="{edge:g}"/>')

    def cut(self, line: str, colour: str, width: float, opacity: float = 1) -> None:
        self.fill(taper(line, width), colour, opacity)

    def folds(self, stone: Stone, width: float, *lines: str) -> None:
        for line in lines:
            hollow, crease, ridge = tapers(line, (0, width), (0, width * 0.28), (-width * 0.6, 0))
            self.fill(hollow, stone.shade, 0.45)
            self.fill(crease, stone.deep, 0.5)
            self.fill(ridge, stone.light, 0.7)

    def cord(self, path: str, stone: Stone, width: float) -> None:
        """A round moulding."""
        self._echo(path, SHADOW, -0.5 + 1.8j, (width + 3,), 0.25)
        self._echo(path, stone.deep, 0j, (width + 1.4,), 1)
        self._echo(path, stone.shade, 0j, (width,), 1)
        self._echo(path, stone.body, (0.08 - 0.1j) * width, (width * 0.7,), 1)
        self._echo(path, stone.light, (0.12 - 0.18j) * width, (width * 0.22,), 0.9)

    def braid(self, line: str, width: float) -> None:
        """Gold lace."""
        path = curve(line)
        self.cord(path, GOLD, width)
        with self.group('stroke-dasharray="1.2 3.2" stroke-linecap="butt"'):
            self._echo(path, GOLD.deep, 0j, (width * 0.6,), 0.45)
