"""An SVG document in the making."""

from cmath import rect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import radians


def mix(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from one `#rrggbb` to another."""
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


class Drawing:
    """Elements in painting order, and the definitions that they share."""

    def __init__(self, prefix: str) -> None:
        # Ids carry a prefix, so that several drawings can be pasted into one page.
        self._prefix = prefix
        self._ids: dict[tuple[str, str, str], str] = {}
        self._motifs: dict[str, str] = {}
        self._elements: list[str] = []

    def add(self, *elements: str) -> None:
        self._elements.extend(elements)

    def define(self, tag: str, attributes: str = "", content: str = "") -> str:
        """The id of a definition, which is stored once however often it is asked for."""
        return self._ids.setdefault((tag, attributes, content), f"{self._prefix}{len(self._ids)}")

    def outline(self, path: str) -> str:
        return self.define("path", f'd="{path}"')

    @contextmanager
    def recording(self) -> Iterator[list[str]]:
        """Collect what is drawn instead of painting it."""
        painted, self._elements = self._elements, []
        yield self._elements
        self._elements = painted

    def motif(self, name: str, draw: Callable[[], None]) -> str:
        """The id of whatever `draw` adds, which is drawn only the first time and painted by `place`."""
        if name not in self._motifs:
            with self.recording() as elements:
                draw()
            self._motifs[name] = self.define("g", content="".join(elements))
        return self._motifs[name]

    def place(self, motif: str, at: complex, scale: float = 1, turn: float = 0, flip: bool = False) -> None:
        axis = rect(scale, radians(turn))
        down = axis * (-1j if flip else 1j)
        matrix = " ".join(f"{round(n, 2):g}" for p in (axis, down, at) for n in (p.real, p.imag))
        self.add(f'<use href="#{motif}" transform="matrix({matrix})"/>')

    def linear(self, *colours: str, axis: tuple[float, float, float, float] = (1, 0, 0, 1)) -> str:
        attributes = 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*axis)
        return f"url(#{self.define('linearGradient', attributes, _stops(colours))})"

    def radial(self, *colours: str, centre: tuple[float, float] = (0.5, 0.5), radius: float = 0.5) -> str:
        attributes = f'cx="{centre[0]}" cy="{centre[1]}" r="{radius}"'
        return f"url(#{self.define('radialGradient', attributes, _stops(colours))})"

    def fill(self, path: str, paint: str, opacity: float = 1) -> None:
        self.add(f'<path d="{path}" fill="{paint}"{_opacity("fill", opacity)}/>')

    def stroke(self, path: str, paint: str, width: float, opacity: float = 1) -> None:
        line = f'stroke="{paint}" stroke-width="{width:g}"{_opacity("stroke", opacity)}'
        self.add(f'<path d="{path}" fill="none" {line}/>')

    @contextmanager
    def group(self, attributes: str) -> Iterator[None]:
        self.add(f"<g {attributes}>")
        yield
        self.add("</g>")

    @contextmanager
    def moved(self, transform: str) -> Iterator[None]:
        with self.group(f'transform="{transform}"'):
            yield

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        clip = self.define("clipPath", content=f'<use href="#{self.outline(path)}"/>')
        with self.group(f'clip-path="url(#{clip})"'):
            yield

    @contextmanager
    def blurred(self, spread: float) -> Iterator[None]:
        blur = f'<feGaussianBlur stdDeviation="{spread:g}"/>'
        name = self.define("filter", 'color-interpolation-filters="sRGB"', blur)
        with self.group(f'filter="url(#{name})"'):
            yield

    def svg(self, width: int, height: int, title: str) -> str:
        definitions = "".join(
            f'<{tag} id="{name}" {attributes}>{content}</{tag}>'
            for (tag, attributes, content), name in self._ids.items()
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" role="img">'
            f"<title>{title}</title><defs>{definitions}</defs>{''.join(self._elements)}</svg>\n"
        )


def _opacity(paint: str, opacity: float) -> str:
    # Plain `opacity` would cost a renderer a layer for each path.
    return "" if opacity == 1 else f' {paint}-opacity="{opacity:.2g}"'


def _stops(colours: tuple[str, ...]) -> str:
    last = len(colours) - 1
    # Not every editor reads `#rrggbbaa`, so the alpha gets its own attribute.
    return "".join(
        f'<stop offset="{i / last:.2f}" stop-color="{colour[:7]}"'
        + (f' stop-opacity="{int(colour[7:], 16) / 255:.2f}"/>' if colour[7:] else "/>")
        for i, colour in enumerate(colours)
    )
