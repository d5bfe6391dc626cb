"""The Spy and the Chancellor."""

from cmath import rect
from math import tau

from winter_palace.art import finery
from winter_palace.art.finery import bead, beads, cloth
from winter_palace.art.hair import coiffure, curls, lock, tresses
from winter_palace.art.pen import angle, curve, ellipse, shape, spaced, xy
from winter_palace.art.portraits.face import SALLOW, Face, ear, head
from winter_palace.art.portraits.men import NECK, stock
from winter_palace.art.relief import GOLD, IVORY, MARBLE, ONYX, RAVEN, RUBY, SARD, STEEL, Relief, Stone

_CLOAK = Stone("#a3aab8", "#59606f", "#343945", "#12141a")
_FLAME = "#ffc453"

_SPY = Face(
    forehead="72,-80 86,-52 97,-25",
    nose="91,-11 110,6 119,40 111,47 97,43",
    lips="95,52 96,59 90,62! 94,66 92,71 89,78",
    chin=f"99,96 93,109 68,108 44,108 35,130 {NECK}",
    jaw="-8,46 6,80 44,99 84,110",
    brow="46,-26 70,-25 95,-15",
    eyes="#6d7a48",
    brows="#1c1614",
    skin=SALLOW,
    blush=0.08,
    drowsy=2.4,
    smile=5,
    wrinkles=("80,34 69,48 66,68", "55,11 66,16 77,12", "44,-3 50,-2 54,-2", "36,28 48,52 50,82"),
)
_CHANCELLOR = Face(
    forehead="52,-108 81,-68 91,-27",
    nose="88,-11 99,12 117,40 112,47 96,50",
    lips="95,59 96,67 90,70! 94,74 92,80 85,86",
    chin=f"87,104 79,118 58,117 40,114 36,132 {NECK}",
    jaw="-8,46 4,84 38,108 72,118",
    brow="48,-24 68,-36 89,-29",
    eyes="#6f8496",
    brows="#9a948e",
    skull="-98,-10 -92,-74 -54,-114 0,-126",
    blush=0.15,
    brow_width=8,
    drowsy=1.5,
    smile=-2.5,
    wrinkles=(
        "44,-52 66,-57 84,-52", "40,-66 62,-72 80,-66", "38,-80 56,-86 73,-80", "80,42 69,56 66,80",
        "32,30 44,56 46,88",
    ),
)  # fmt: skip


def _lantern(relief: Relief) -> None:
    """It hangs from the origin."""
    panes = "M-33,48h66l-8,78h-50z"
    relief.cord(ellipse(4j, 11, 12), GOLD, 4)
    relief.fill(panes, relief.radial("#ffffff", "#ffe9a0", _FLAME, "#d9791c", centre=(0.5, 0.55), radius=0.7))
    relief.piece("M-6,102h12v24h-12z", IVORY)
    relief.fill(shape("0,64! 8,88 0,100 -8,88"), "#f08a1c")
    relief.fill(shape("0,76! 4,90 0,98 -4,90"), "#fffbe6")
    relief.cord(f"{panes}M-17,48l4,78M17,48l-4,78", GOLD, 3.5)
    relief.mass("-9,16! 9,16! 18,34 40,48! -40,48! -18,34", GOLD, 0.5)
    beads(relief, "-16,41 16,41", 4, 2.4, ONYX)
    relief.mass("-29,124! 29,124! 34,136! -34,136!", GOLD, 0.4)


def _keys(relief: Relief, ring: complex) -> None:
    def key() -> None:
        relief.cord(ellipse(10j, 9, 10) + "M0,20v52M-5,27h10M0,70h14v-5M0,57h14v4", GOLD, 4.6)

    relief.cord(ellipse(ring, 17, 17), STEEL, 4)
    for turn in (34, -30, 2):
        relief.place(relief.motif("key", key), ring + rect(13, tau * (turn + 90) / 360), 1, turn)


def spy(relief: Relief) -> None:
    relief.fill(ellipse(150 + 110j, 230, 250), relief.radial(f"{_FLAME}e0", f"{_FLAME}48", f"{_FLAME}00"))
    relief.mass("118,-72! 100,-30 70,60 60,150! -40,150! -40,-100!", ONYX)
    head(relief, _SPY)
    lock(relief, "99,-15 74,-25 44,-27", RAVEN, 12)
    tresses(relief, "30,-60 8,-10 4,40 -8,84", "58,-70 32,-24 22,14 18,52", 4, MARBLE, 13)
    with cloth(relief, "-80,110! -130,160 -176,220 -200,340! 150,340! 116,220 74,150 56,118! 0,122", _CLOAK):
        relief.folds(
            _CLOAK, 13, "-110,170 -140,230 -146,310", "-70,180 -90,240 -90,310", "50,170 72,230 80,310"
        )
    brim = "120,-72 70,-66 28,-36 6,20 16,80 62,122"
    peak = "122,-74! 76,-122 6,-150 -70,-138 -158,-104! -128,-50 -124,30 -106,110 -50,156 20,158"
    hood = f"{peak} 64,124! 16,80 6,20 28,-36 70,-66"
    with cloth(relief, hood, _CLOAK):
        relief.folds(
            _CLOAK, 14, "-146,-100 -70,-104 20,-116", "-130,-84 -84,-50 -60,30", "-104,20 -76,96 0,140",
            "20,-92 -30,-30 -32,50 10,116",
        )  # fmt: skip
    relief.cord(curve(brim), RUBY, 8)
    finery.brooch(relief, 56 + 132j, 12)
    _keys(relief, -14 + 166j)
    with relief.moved("translate(142 52)"):
        relief.cord("".join(ellipse(-14j - 15j * i, 4 - 3 * (i % 2), 9) for i in range(16)), STEEL, 2.2)
        _lantern(relief)


def _great_seal(relief: Relief, at: complex) -> None:
    """Red wax in a gilt case, stamped with the crown."""
    with relief.moved(f"translate({xy(at)})"):
        relief.mass(" ".join(xy(rect(56, tau * i / 12)) for i in range(12)), GOLD, 0.7)
        for i in range(26):
            bead(relief, rect(51, tau * i / 26), 3.6, GOLD)
        relief.mass(" ".join(xy(rect(44 + (-1) ** i, tau * i / 16)) for i in range(16)), RUBY, 0.6)
        relief.stroke(ellipse(0j, 36, 36), RUBY.deep, 1.8, 0.7)
        with relief.moved("translate(0 22) scale(.43)"):
            finery.crown(relief)


def _chain(relief: Relief, line: str, count: int) -> None:
    def link() -> None:
        relief.cord(ellipse(15 + 0j, 8, 5), GOLD, 3.5)
        relief.piece("M-11,-10h22v20h-22z", GOLD)
        bead(relief, 0j, 6, RUBY)

    for place, heading in spaced(line, count):
        relief.place(relief.motif("link", link), place, 1, angle(heading))


def chancellor(relief: Relief) -> None:
    head(relief, _CHANCELLOR)
    stock(relief, IVORY)
    with cloth(relief, "-66,128! -112,160 -176,200 -220,350! 180,350! 136,236 84,182 44,158! -14,154", ONYX):
        relief.folds(ONYX, 11, "-140,210 -120,260 -124,330", "-70,240 -56,280 -60,330")
    with coiffure(relief, "-72,108! -112,140 -128,176! -60,196 0,216 44,250! 50,196 30,164! -24,146", SARD):
        tresses(relief, "-70,104 -108,138 -132,186", "40,160 54,204 44,262", 16, SARD, 13)
    relief.mass("36,150! 54,146! 92,196! 68,208!", IVORY, 0.4)
    _chain(relief, "-140,186 -80,216 -10,240 60,236", 8)
    fringe = "12,-14 4,22! -14,-4! -30,40 -44,84 -84,88 -108,40 -108,-16 -96,-58! -60,-36 -14,-40"
    with coiffure(relief, fringe, MARBLE):
        tresses(relief, "-84,-74 -110,-20 -108,40 -88,96", "12,-54 -8,-24 -28,30 -38,90", 9, MARBLE, 17)
        tresses(relief, "-6,-52 -4,-20 -4,14", "14,-52 12,-14 2,28", 2, MARBLE, 11)
    tresses(relief, "-88,-78 -106,-46 -110,0", "4,-52 -14,-28 -28,2", 8, MARBLE, 12)
    relief.cut("-20,-112 20,-112 50,-92", "#fff", 12, 0.6)
    curls(relief, "-100,62 -78,86 -46,82", 4, MARBLE, 16)
    lens = ellipse(87 - 1j, 12, 20)
    relief.fill(lens, "#dff1ff", 0.4)
    relief.cord(f"{lens}M75,-6L-6,-10", GOLD, 3.4)
    ear(relief, _CHANCELLOR, 1.12)
    _great_seal(relief, 92 + 204j)
