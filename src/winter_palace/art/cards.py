"""The faces, the back and the icon."""

from functools import cache

from winter_palace.art.drawing import Drawing, mix
from winter_palace.art.lettering import Type
from winter_palace.art.pen import shape
from winter_palace.art.personas import PERSONAS


def _cameo(d: Drawing, colour: str) -> None:
    d.add(f'<ellipse rx="200" ry="240" fill="{colour}" stroke="#d9b45b" stroke-width="18"/>')
    d.fill(
        shape(
            "72,-78 93,-26 91,-11 114,33 98,47! 103,61 96,67! 100,73 91,85 86,112 45,113 40,190! -70,190! -52,80 -100,-10 -10,-122"
        ),
        "#f6ecd6",
    )


@cache
def card_svg(value: int) -> str:
    p, d = PERSONAS[value], Drawing(f"c{value}-")
    d.add(
        f'<rect x="6" y="6" width="618" height="868" rx="28" fill="{mix(p.colour, "#000000", 0.5)}" stroke="#f6ecd6" stroke-width="12"/>'
    )
    with d.moved("translate(315 390)"):
        _cameo(d, p.colour)
    Type("display", 150).centred(d, str(value), 90, 145, "#f6ecd6")
    Type("display", 90).centred(d, p.name, 360, 112, "#f6ecd6")
    d.add('<rect x="36" y="660" width="558" height="184" fill="#f6ecd6"/>')
    for i, line in enumerate(Type("text", 42).wrap(p.effect, 520)):
        Type("text", 42).centred(d, line, 315, 716 + 44 * i, "#221100")
    return d.svg(630, 880, p.name)


@cache
def back_svg() -> str:
    d = Drawing("b")
    d.add(
        '<rect x="6" y="6" width="618" height="868" rx="28" fill="#6d1220" stroke="#f6ecd6" stroke-width="12"/>'
    )
    return d.svg(630, 880, "Winter Palace")


@cache
def cameo_svg(value: int) -> str:
    d = Drawing(f"o{value}-")
    with d.moved("translate(220 260)"):
        _cameo(d, PERSONAS[value].colour)
    return d.svg(440, 520, PERSONAS[value].name)


@cache
def icon_svg() -> str:
    d = Drawing("i")
    with d.moved("translate(256 256)"):
        _cameo(d, "#6d1220")
    return d.svg(512, 512, "Winter Palace")


EDGE = "#f6ecd6"
