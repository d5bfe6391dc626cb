"""A face in profile, looking right.

The origin is just before the ear. The top of the skull is near -120 and the chin near 110.
"""

from dataclasses import dataclass

from winter_palace.art.drawing import mix
from winter_palace.art.pen import curve, ellipse, points, shape, xy
from winter_palace.art.relief import IVORY, Relief, Stone

FAIR = IVORY._replace(light="#fffaf0", body="#fbe9d3", shade="#e2bc9a")
PORCELAIN = IVORY._replace(light="#ffffff", body="#fff1e8", shade="#ecc6b4")
OLIVE = IVORY._replace(light="#fbe9cc", body="#ecc9a0", shade="#c99a6c")
RUDDY = IVORY._replace(light="#ffefdf", body="#f7d2b4", shade="#dda284")
SALLOW = IVORY._replace(light="#fbf4dc", body="#eddcba", shade="#c9ae84")
_HOLLOW = "#c08f6c"
_LINE = "#5a3b25"


@dataclass(frozen=True, slots=True)
class Face:
    forehead: str
    nose: str
    """From the root, between the eyes, round the tip to the base."""
    lips: str
    """Six points: above the upper lip, its edge, the parting, the lower lip's edge, its foot, the dimple."""
    chin: str
    """On round the throat and the shoulders to the nape."""
    jaw: str
    """From below the ear to below the chin."""
    brow: str
    eyes: str
    brows: str
    skull: str = "-90,-20 -70,-90 0,-112"
    skin: Stone = FAIR
    blush: float = 0.27
    lady: bool = False
    rouge: str = "#c58a70"
    eye_size: float = 1.08
    brow_width: float = 6
    drowsy: float = 0
    """How far the upper lid is lowered."""
    smile: float = 0
    wrinkles: tuple[str, ...] = ()


def head(relief: Relief, face: Face) -> None:
    profile = f"{face.forehead} {face.nose} {face.lips} {face.chin}"
    with relief.carving(shape(f"{profile} {face.skull}"), face.skin):
        relief.fill("M-200,-150h400v480h-400z", face.skin.body)
        with relief.blurred(8):
            _broad_planes(relief, face)
        with relief.blurred(2.2):
            _small_planes(relief, face)
        _mouth(relief, face)
    _nostril(relief, face)
    with relief.moved(f"translate({xy(points(face.nose)[0] - 14 + 7j)}) scale({face.eye_size})"):
        _eye(relief, face)
    relief.cut(face.brow, face.brows, face.brow_width, 0.85)
    for wrinkle in face.wrinkles:
        relief.cut(wrinkle, _HOLLOW, 1.7, 0.75)


def _broad_planes(relief: Relief, face: Face) -> None:
    depth = 0.6 if face.lady else 1
    relief.fill(shape("-90,-90 40,-90 28,-40 12,10 10,60 -10,120 -40,160 -150,200! -150,100"), _HOLLOW, 0.36)
    under_jaw = " ".join(xy(point - 6 + 13j) for point in points(face.jaw))
    relief.cut(under_jaw, _HOLLOW, 26, 0.8)
    relief.cut("4,22 30,50 62,66", _HOLLOW, 20, 0.45 * depth**2)
    relief.fill(ellipse(68 - 10j, 20, 11), _HOLLOW, 0.6 * depth)
    relief.fill(ellipse(48 + 34j, 24, 19), "#f09a8a", face.blush)
    lights = ellipse(66 - 52j, 15, 22) + ellipse(56 + 15j, 17, 8) + ellipse(76 + 92j, 9, 7)
    relief.fill(lights, face.skin.light, 0.9)
    relief.cut("14,124 14,170 70,235", face.skin.light, 18, 0.8)


def _small_planes(relief: Relief, face: Face) -> None:
    nose, lips = points(face.nose), points(face.lips)
    root, base, dimple = nose[0], nose[-1], lips[-1]
    depth = 0.55 if face.lady else 1

    def shade(origin: complex, line: str, width: float, opacity: float) -> None:
        relief.cut(" ".join(xy(origin + point) for point in points(line)), _HOLLOW, width, opacity)

    shade(root, "-40,2 -22,-5 -8,-3 -9,14", 8, 0.6)
    shade(root, "-10,4 -9,22 -12,40", 7, 0.3 * depth)
    shade(root, "-32,15 -22,19 -12,16", 3, 0.5 * depth)
    shade(base, "-16,-3 -4,0 12,-5", 6, 0.6)
    shade(base, "-13,-16 -24,0 -30,22", 5, 0.55 * depth**2)
    shade(dimple, "-19,-3 -8,-2 3,0", 6, 0.6)
    shade(0j, " ".join(xy(point + 4j) for point in points(face.jaw)), 8, 0.55)
    shade(0j, "-14,70 0,125 22,172", 7, 0.25)
    relief.cut(" ".join(xy(point - 4) for point in nose[:-2]), face.skin.light, 5)


def _mouth(relief: Relief, face: Face) -> None:
    _, upper, parting, lower, foot, _ = points(face.lips)
    corner = parting - 19 + (2 - face.smile) * 1j
    middle = parting - 8 + 0.3j
    tint, opacity = face.rouge, 0.85 if face.lady else 0.5
    bow = f"{xy(upper - 9 + 1j)} {xy(upper - 1 - 2j)}!"
    top = f"{xy(corner)}! {bow} {xy(upper + 8)}! {xy(parting)}! {xy(middle)}"
    bottom = (
        f"{xy(corner)}! {xy(middle)} {xy(parting)}! {xy(lower + 8)}! {xy(foot + 0.5j)}! {xy(foot - 9 - 2j)}"
    )
    relief.fill(shape(top), tint, opacity)
    relief.fill(shape(bottom), tint, opacity * 0.7)
    relief.fill(ellipse(lower - 4 + 1j, 3, 1.5), "#fff", 0.6)
    relief.cut(f"{xy(corner - 2 - 0.5j)} {xy(corner + 4 + 0.4j)} {xy(middle)} {xy(parting + 4)}", _LINE, 1.9)
    relief.cut(f"{xy(corner - 3.5j)} {xy(corner - 2.2)} {xy(corner - 1.5 + 3.5j)}", _HOLLOW, 1.8, 0.8)


def _nostril(relief: Relief, face: Face) -> None:
    with relief.moved(f"translate({xy(points(face.nose)[-1])}) scale({0.8 if face.lady else 1})"):
        relief.cut("-5,-19 -13,-14 -14,-6 -6,-2", "#96704c", 2, 0.8)
        relief.cut("-7,-4 0,-7 8,-6", _LINE, 3, 0.9)


def _eye(relief: Relief, face: Face) -> None:
    lid = -5 + face.drowsy
    white = shape(f"-20,1.5! -10,{lid + 1} 0.5,{lid}! 1,1 -1,5! -10,4.4")
    relief.fill(white, "#fffdf8")
    with relief.inside(white):
        relief.fill(ellipse(-3.4 - 0.2j, 5, 6), mix(face.eyes, "#000000", 0.4))
        relief.fill(ellipse(-3 + 0.4j, 4, 4.8), face.eyes)
        relief.fill(ellipse(-1.8 - 0.2j, 2, 3), "#1c120c")
        relief.stroke(curve(f"-20,1.5 -10,{lid + 1} 1,{lid}"), _LINE, 4, 0.25)
    relief.fill(ellipse(-1.2 - 0.4j, 0.9, 1), "#fff")
    relief.cut(f"-23,2.5 -11,{lid + 1} 3.5,{lid + 0.3}", "#3d2616", 2.7)
    if face.lady:
        relief.cut(f"-9,{lid + 0.6} 1,{lid} 7.5,{lid - 3}", "#3d2616", 2)
        relief.cut(f"-6,{lid} 0,{lid - 1.2} 4,{lid - 4}", "#3d2616", 1.1)
    relief.cut("-22,-3 -11,-9 1,-9", "#a87a58", 1.3, 0.9)
    relief.cut("-19,2.4 -10,5 0,5.6", "#a87a58", 1.3, 0.9)


def ear(relief: Relief, face: Face, scale: float = 1) -> None:
    with relief.moved(f"translate(-10 16) rotate(-10) scale({scale})"):
        outline = shape("11,-12 2,-25 -11,-23 -16,-8 -11,10 -3,24 6,25 10,12")
        relief.stroke(curve("2,-25 -11,-23 -17,-6 -11,12 -3,26"), _HOLLOW, 5, 0.4)
        relief.fill(outline, mix(face.skin.body, face.skin.shade, 0.3))
        relief.stroke(curve("10,-14 2,-25 -11,-23 -16,-8 -11,10 -3,24 7,24"), "#96704c", 1.1)
        relief.fill(shape("6,-6 -2,-8 -5,2 1,12 5,9 3,3"), _HOLLOW, 0.7)
        relief.cut("6,-9 0,-19 -9,-17 -11,-5 -6,10", "#96704c", 2.6, 0.8)
        relief.cut("7,-4 3,2 6,9", _LINE, 2, 0.7)
