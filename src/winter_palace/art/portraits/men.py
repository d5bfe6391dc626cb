"""The Guard, the Priest, the Baron, the Knyaz and the Tsar."""

from winter_palace.art import finery
from winter_palace.art.finery import bead, beads, lace
from winter_palace.art.hair import curls, lock, ringlet, tresses
from winter_palace.art.pen import between, curve, ellipse, points, shape, spaced, xy
from winter_palace.art.portraits.face import Face, ear, head
from winter_palace.art.relief import AZURE, GOLD, HONEY, IVORY, MARBLE, ONYX, RUBY, SARD, Relief, Stone

_NECK = "36,170 40,200! -72,200! -60,90"
_TORSO = "-66,128! -104,164 -160,200 -200,330! 150,330! 112,230 72,180 40,156!"

_GUARD = Face(
    forehead="72,-80 86,-52 93,-26",
    nose="90,-11 99,10 113,31 111,40 98,45",
    lips="98,52 102,61 96,66! 100,71 98,78 92,84",
    chin=f"96,100 88,114 66,115 44,114 35,132 {_NECK}",
    jaw="-8,46 4,84 40,106 78,115",
    brow="50,-19 70,-26 91,-21",
)
_PRIEST = Face(
    forehead="74,-80 87,-52 94,-26",
    nose="91,-12 101,12 112,37 108,45 97,48",
    lips="97,54 101,62 95,68! 100,73 98,80 92,85",
    chin=f"92,100 84,112 44,114 35,132 {_NECK}",
    jaw="-8,46 4,84 40,106 78,115",
    brow="48,-16 68,-26 93,-24",
    wrinkles=("42,-5 48,-3 53,-3", "42,4 48,1 53,0", "56,11 66,15 77,11", "56,-40 72,-44 88,-41"),
)
_BARON = Face(
    forehead="70,-84 85,-56 91,-27",
    nose="89,-11 97,8 110,28 109,39 97,44",
    lips="98,51 102,59 96,64! 101,69 99,76 93,82",
    chin=f"96,96 90,109 80,114! 70,128 48,138 {_NECK}",
    jaw="-6,56 8,100 36,126 66,130",
    brow="50,-20 68,-32 88,-26",
    smile=5,
    wrinkles=("50,102 64,112 82,114", "43,-4 48,-2 53,-2", "55,10 65,14 76,11", "72,46 67,58 68,74"),
)
_KNYAZ = Face(
    forehead="68,-86 83,-56 93,-26",
    nose="91,-12 104,7 116,34 112,42 98,46",
    lips="98,53 101,61 95,66! 99,70 97,77 92,83",
    chin=f"99,102 92,116 68,116 44,113 35,132 {_NECK}",
    jaw="-8,46 4,82 42,106 82,117",
    brow="49,-21 66,-30 90,-22",
    smile=2,
)
_TSAR = Face(
    forehead="74,-82 88,-54 95,-27",
    nose="92,-12 101,9 113,31 111,40 99,45",
    lips="99,52 103,61 97,66! 102,71 100,78 93,84",
    chin=f"97,99 90,113 68,117 46,120 37,136 {_NECK}",
    jaw="-8,48 4,88 40,110 78,117",
    brow="48,-20 68,-30 93,-21",
    wrinkles=("56,10 66,14 77,11",),
)


def _stock(relief: Relief, stone: Stone) -> None:
    with relief.carving(shape("-62,104! -10,122 44,126! 48,144 44,166! -10,164 -68,140!"), stone, 0.7):
        relief.folds(stone, 5, "-56,116 -6,134 44,138", "-50,132 0,148 44,150")


def _jabot(relief: Relief) -> None:
    for drop in (66, 44, 22, 0):
        with relief.moved(f"translate({drop * 0.42:g} {drop})"):
            with relief.carving(shape("28,140! 52,136! 70,150 84,170! 56,180 24,178!"), IVORY, 0.5):
                relief.folds(IVORY, 4, "36,144 37,162 35,180", "43,142 51,160 55,180", "50,141 64,156 72,176")
            lace(relief, "28,177 56,178 82,168", 5, 7.5)


def _halberd(relief: Relief) -> None:
    with relief.moved("translate(166 -62) rotate(3)"):
        relief.cord("M0,0v330", HONEY, 9)
        relief.mass("0,-112! 11,-66 4,-44! -4,-44! -11,-66", GOLD, 0.5)
        relief.cut("0,-106 0,-46", GOLD.deep, 1.6, 0.7)
        relief.mass("-3,-20! -16,-20 -32,-8! -24,-30 -3,-38!", GOLD, 0.4)
        blade = "3,-34! 22,-38 36,-58! 54,-30 54,2 38,30! 24,6 3,0!"
        with relief.carving(shape(blade), GOLD, 0.6):
            relief.cut("35,-54 47,-16 37,27", GOLD.light, 7)
            relief.fill(ellipse(24 - 17j, 4, 4), GOLD.deep)
        relief.cord("M0,-42v62", GOLD, 10)
        relief.piece(shape("0,30! 11,44 15,78! 0,82 -15,78! -11,44"), RUBY)
        relief.stroke("M-4,44l-5,34M0,44v36M4,44l5,34", RUBY.deep, 1, 0.7)
        bead(relief, 32j, 9, GOLD)


def _tricorn(relief: Relief) -> None:
    relief.mass("20,-100! 66,-142 104,-122 138,-84! 90,-70!", MARBLE._replace(light=MARBLE.body), 0.8)
    relief.braid("30,-122 66,-142 104,-122 136,-86", 6)
    relief.mass("-84,-70! -74,-136 -14,-164 46,-146 76,-80!", MARBLE)
    relief.mass("-60,-44! -100,-40 -132,-66 -158,-118! -120,-142 -88,-116 -66,-84!", MARBLE)
    relief.braid("-156,-118 -120,-140 -88,-116 -70,-84", 7)
    edge = "140,-82 100,-86 56,-110 10,-132 -36,-116 -74,-80 -126,-58"
    with relief.carving(
        shape("142,-82! 100,-86 56,-110 10,-132 -36,-116 -74,-80 -130,-58! -84,-34 -10,-44 70,-52 112,-60"),
        MARBLE,
        1.3,
    ):
        relief.folds(MARBLE, 7, "124,-72 70,-68 20,-72", "-100,-48 -60,-54 -30,-72")
    relief.braid(edge, 9)
    finery.brooch(relief, 12 - 94j, 19)


def guard(relief: Relief) -> None:
    _halberd(relief)
    head(relief, _GUARD)
    _stock(relief, RUBY)
    with relief.carving(shape(_TORSO), IVORY, 1.4):
        relief.folds(IVORY, 10, "-128,196 -104,236 -104,300", "-60,230 -50,260 -54,300")
        relief.mass("-112,164! -80,150! 10,216 84,300! 30,310! -36,232", HONEY)
        relief.braid("46,170 80,218 104,300", 6)
        beads(relief, "38,196 58,226 74,266", 4, 6.5, GOLD)
    relief.mass("-70,122! -20,146 42,156! 28,190! -30,178 -88,150!", IVORY)
    relief.braid("-84,149 -30,174 26,186! 38,160", 5)
    relief.mass("30,-60! 14,-10 -20,30 -52,84 -84,70 -102,10 -92,-50!", HONEY)
    tresses(relief, "-88,-50 -100,0 -92,50 -80,80", "20,-60 -10,-14 -38,40 -70,82", 7, HONEY, 19)
    ringlet(relief, "-88,92 -108,126 -122,180", 8, HONEY, 26)
    finery.bow(relief, -84 + 82j, 0.75, 30, ONYX)
    ear(relief)
    tresses(relief, "14,-54 4,-22 6,20", "46,-60 26,-32 12,8", 3, HONEY, 13)
    lock(relief, "102,50 88,56 72,60 58,54 56,42", HONEY, 12)
    _tricorn(relief)


def priest(relief: Relief) -> None:
    head(relief, _PRIEST)
    with relief.carving(
        shape("-96,84! -130,140 -186,210 -220,340! 170,340! 124,230 70,170 0,150"), IVORY, 1.4
    ):
        relief.folds(IVORY, 12, "-128,170 -150,230 -160,300", "-90,200 -100,250 -98,320")
        relief.cord(curve("-104,96 -60,170 -10,230 20,330"), GOLD, 30)
        beads(relief, "-74,150 -60,170 -10,230 14,300", 9, 5, RUBY)
    relief.mass("30,-60! 10,0 -20,90 -70,150 -118,140 -112,60 -102,0 -88,-50!", MARBLE)
    tresses(
        relief,
        "-84,-56 -104,0 -106,56 -124,106 -116,150",
        "34,-62 2,-12 -14,44 -38,96 -34,146",
        9,
        MARBLE,
        21,
    )
    curls(relief, "-112,140 -80,152 -46,144", 4, MARBLE, 16)
    beard = "8,4! 26,44 58,64 78,80 98,84! 114,124 116,170 100,226! 56,190 16,136 -6,70"
    relief.mass(beard, MARBLE)
    tresses(relief, "6,4 -2,60 18,116 40,166 76,206", "94,82 110,116 110,152 114,186 100,232", 7, MARBLE, 19)
    tresses(relief, "10,8 14,50 34,88 42,130", "90,84 96,108 92,134 100,164", 6, MARBLE, 15)
    tresses(relief, "96,49 78,58 66,80 58,108", "102,51 92,62 78,78 76,104", 3, MARBLE, 11)
    lock(relief, "95,-23 72,-28 46,-15", MARBLE, 8)
    with relief.carving(
        shape("-96,-34! -104,-110 -120,-186! -20,-208 88,-204! 82,-130 86,-56! 0,-52"), IVORY, 1.6
    ):
        relief.folds(IVORY, 14, "-76,-186 -68,-120 -66,-56", "-36,-196 -36,-130 -36,-64")
    relief.braid("-118,-184 -20,-205 87,-201", 6)
    relief.braid("-95,-40 0,-57 85,-61", 13)
    relief.cord("M38,-174v86M27,-160h22M16,-143h44M26,-113l24,10", GOLD, 6.5)


def baron(relief: Relief) -> None:
    curls(relief, "70,-70 50,60 66,140", 8, MARBLE, 22)
    head(relief, _BARON)
    with relief.carving(shape(_TORSO), HONEY, 1.4):
        relief.braid("10,160 30,220 36,300", 9)
        beads(relief, "-8,190 6,230 10,280", 4, 7, GOLD)
    with relief.moved("translate(0 10)"):
        _stock(relief, IVORY)
        _jabot(relief)
    wig = "72,-76! 72,-124 30,-150 -40,-138 -104,-90 -128,0 -146,100 -150,190 -90,214 -24,200 -4,130 6,50 12,-10 36,-52"
    relief.mass(wig, MARBLE._replace(body=MARBLE.shade, light=MARBLE.shade), 1.6)
    back, front = "-100,-50 -118,20 -134,100 -146,190", "-4,0 -8,60 -16,130 -26,206"
    for i in range(5):
        ringlet(relief, between(back, front, i / 4), 13, MARBLE, 40)
    tresses(relief, "44,-140 -10,-144 -70,-118 -112,-60", "62,-84 20,-76 -8,-50 -24,-4", 7, MARBLE, 22)
    curls(relief, "-108,-44 -66,-22 -24,6", 4, MARBLE, 21)
    curls(relief, "-88,-84 -50,-60 -20,-36", 4, MARBLE, 20, flip=True)
    curls(relief, "40,-134 6,-112 -16,-76", 4, MARBLE, 21)
    curls(relief, "62,-124 60,-92 28,-62 6,-20 -2,30", 7, MARBLE, 19, flip=True)
    with relief.moved("translate(106 178) rotate(-22) scale(.82)"):
        finery.letter(relief)


def knyaz(relief: Relief) -> None:
    head(relief, _KNYAZ)
    _stock(relief, IVORY)
    with relief.carving(
        shape("-66,128! -110,160 -176,196 -230,360! 190,360! 150,240 92,184 40,156!"), IVORY, 1.4
    ):
        relief.folds(IVORY, 10, "-150,210 -122,250 -122,320")
        relief.braid("-66,136 -20,166 36,176", 9)
        with relief.carving(shape("-136,168! -84,140! -20,220 70,330! 0,350! -70,250"), RUBY):
            relief.folds(RUBY, 8, "-116,160 -50,244 20,336", "-98,154 -30,232 44,330")
    with relief.moved("translate(4 -8) scale(.95)"):
        _jabot(relief)
    finery.star(relief, 48 + 244j, 58)
    ringlet(relief, "-98,80 -130,116 -150,170", 7, MARBLE, 32)
    relief.mass(
        "68,-82! 72,-122 30,-148 -40,-136 -98,-86 -110,-10 -92,60 -56,76 -10,40 14,-10 34,-54", MARBLE, 1.3
    )
    tresses(
        relief,
        "70,-88 62,-134 -10,-144 -92,-88 -106,0 -86,66",
        "20,-20 6,-28 -20,-20 -44,4 -60,34 -76,66",
        10,
        MARBLE,
        20,
    )
    finery.bow(relief, -100 + 66j, 1.05, 40, ONYX)
    for roll in ("2,46 -62,58", "8,14 -72,24", "16,-18 -66,-12"):
        _roll(relief, roll)
    lock(relief, "100,52 88,55 74,56 64,50", HONEY, 6)


def _roll(relief: Relief, line: str) -> None:
    """A wig's side curl, rolled flat."""
    relief.cord(curve(line), MARBLE, 31)
    for place, _ in spaced(line, 12):
        with relief.moved(f"translate({xy(place)})"):
            relief.cut("0,-15 -8,0 -1,15", MARBLE.shade, 1.5, 0.8)
    start = points(line)[0]
    curls(relief, f"{xy(start)} {xy(start + 1j)}", 2, MARBLE, 15)


def tsar(relief: Relief) -> None:
    head(relief, _TSAR)
    _stock(relief, IVORY)
    with relief.carving(shape(_TORSO), MARBLE, 1.4):
        relief.braid("-66,136 -16,160 44,162", 8)
        beads(relief, "-50,164 0,180 60,180", 8, 3, GOLD)
        with relief.carving(shape("-30,186! 14,180! 70,216 130,270! 96,300! 40,244"), AZURE):
            relief.folds(AZURE, 7, "-10,186 54,232 110,284")
    finery.ermine(
        relief,
        "-72,128! -116,156 -170,200 -200,330! 40,330! 10,240 -20,180",
        "-140,200 -80,190 -30,230 -80,250",
        7,
    )
    finery.brooch(relief, -14 + 190j, 17)
    relief.mass(
        "74,-78! 60,-116 0,-132 -70,-108 -108,-40 -114,40 -110,100 -60,118 -16,84 4,20 18,-30 44,-60",
        SARD,
        1.3,
    )
    tresses(
        relief, "66,-106 10,-130 -66,-110 -108,-44 -108,10", "72,-78 40,-76 14,-52 0,-20 -4,20", 8, SARD, 22
    )
    tresses(relief, "-92,-50 -114,0 -108,46 -124,86 -108,116", "16,-46 -4,-6 4,30 -14,64 -6,96", 7, SARD, 23)
    curls(relief, "-110,98 -66,112 -20,90", 5, SARD, 19)
    curls(relief, "-92,56 -52,64 -12,48", 4, SARD, 16, flip=True)
    curls(relief, "68,-84 40,-64 20,-34", 4, SARD, 14)
    finery.bow(relief, -112 + 4j, 0.85, 50, GOLD)
    finery.laurel(relief, "-104,0 -56,-48 0,-82 44,-102", 7, 54)
    lock(relief, "104,51 90,55 76,57 64,52 60,40", SARD, 10)
