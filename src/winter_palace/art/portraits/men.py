"""The Guard, the Priest, the Baron, the Knyaz and the Tsar."""

from cmath import rect

from winter_palace.art import finery
from winter_palace.art.finery import bead, beads, cloth, lace
from winter_palace.art.hair import coiffure, curl, curls, lock, ringlet, tresses
from winter_palace.art.pen import between, curve, points, shape, spaced, taper, xy
from winter_palace.art.portraits.face import OLIVE, RUDDY, Face, ear, head
from winter_palace.art.relief import (
    AZURE,
    GARNET,
    GOLD,
    HONEY,
    IVORY,
    LAPIS,
    MARBLE,
    ONYX,
    RUBY,
    SARD,
    STEEL,
    UMBER,
    Relief,
    Stone,
)

_BLADE = Stone("#ffffff", "#d5dde6", STEEL.body, STEEL.deep)
NECK = "36,170 40,200! -72,200! -60,90"
_TORSO = "-66,128! -104,164 -160,200 -200,330! 150,330! 112,230 72,180 40,156!"

_GUARD = Face(
    forehead="72,-80 85,-52 92,-26",
    nose="86,-11 91,7 105,21 105,32 94,38",
    lips="95,47 100,55 93,60! 98,66 96,73 90,78",
    chin=f"95,93 88,108 64,111 45,111 38,130 {NECK}",
    jaw="-8,46 0,84 38,104 78,111",
    brow="50,-20 70,-26 89,-23",
    eyes="#5f8a78",
    brows="#a8783a",
    skin=RUDDY,
    blush=0.6,
    smile=1,
)
_PRIEST = Face(
    forehead="74,-80 87,-52 94,-26",
    nose="91,-12 101,12 112,37 108,45 97,48",
    lips="97,54 101,62 95,68! 100,73 98,80 92,85",
    chin=f"92,100 84,112 44,114 35,132 {NECK}",
    jaw="-8,46 4,84 40,106 78,115",
    brow="48,-16 68,-26 93,-24",
    eyes="#6f8496",
    brows="#8c8580",
    drowsy=1.2,
    wrinkles=("42,-5 48,-3 53,-3", "42,4 48,1 53,0", "56,11 66,15 77,11", "56,-40 72,-44 88,-41"),
)
_BARON = Face(
    forehead="70,-84 85,-56 91,-27",
    nose="89,-11 97,8 110,27 109,38 97,43",
    lips="97,50 101,58 95,63! 99,68 97,74 91,80",
    chin=f"93,93 87,105 77,110! 66,122 46,131 {NECK}",
    jaw="-6,56 8,94 34,118 62,124",
    brow="50,-20 68,-32 88,-26",
    eyes="#6b4526",
    brows="#5c4a40",
    smile=5.5,
    drowsy=1.6,
    wrinkles=("52,100 64,108 80,110", "43,-4 48,-2 53,-2", "55,10 65,14 76,11", "80,36 70,48 68,64"),
)
_KNYAZ = Face(
    forehead="64,-88 80,-57 93,-26",
    nose="91,-12 109,6 120,38 113,44 98,45",
    lips="96,52 98,59 92,63! 96,67 94,73 91,80",
    chin=f"102,101 95,116 70,115 45,111 35,130 {NECK}",
    jaw="-8,46 4,80 44,103 86,117",
    brow="49,-22 66,-34 90,-22",
    eyes="#64809c",
    brows="#6b5a4c",
    blush=0.15,
    smile=3.5,
    drowsy=2.2,
    wrinkles=("81,37 72,48 69,62", "34,30 46,52 50,80"),
)
_TSAR = Face(
    forehead="74,-82 88,-54 95,-27",
    nose="92,-12 101,9 113,31 111,40 99,45",
    lips="99,52 102,60 96,65! 100,70 98,76 91,82",
    chin=f"94,96 87,109 66,113 46,116 37,134 {NECK}",
    jaw="-8,48 4,84 40,106 76,113",
    brow="48,-19 68,-28 93,-19",
    eyes="#5a3a20",
    brows="#382217",
    skin=OLIVE,
    eye_size=1.24,
    brow_width=7.5,
    drowsy=-0.8,
    wrinkles=("56,10 66,14 77,11",),
)


def stock(relief: Relief, stone: Stone) -> None:
    with relief.carving(shape("-62,104! -10,122 44,126! 48,144 44,166! -10,164 -68,140!"), stone, 0.7):
        relief.folds(stone, 5, "-56,116 -6,134 44,138", "-50,132 0,148 44,150")


def _jabot(relief: Relief) -> None:
    for drop in (66, 44, 22, 0):
        with relief.moved(f"translate({drop * 0.42:g} {drop})"):
            with relief.carving(shape("28,140! 52,136! 70,150 84,170! 56,180 24,178!"), IVORY, 0.5):
                relief.folds(IVORY, 4, "36,144 37,162 35,180", "43,142 51,160 55,180", "50,141 64,156 72,176")
            lace(relief, "28,177 56,178 82,168", 5, 7.5)


def _halberd(relief: Relief) -> None:
    with relief.moved("translate(162 -10) rotate(4)"):
        relief.cord("M0,0v330", SARD, 9)
        relief.mass("0,-128! 11,-76 4,-44! -4,-44! -11,-76", _BLADE, 0.5)
        relief.cut("0,-122 0,-46", STEEL.shade, 1.6, 0.7)
        relief.mass("-3,-20! -16,-20 -32,-8! -24,-30 -3,-38!", _BLADE, 0.4)
        blade = "3,-34! 22,-38 36,-58! 54,-30 54,2 38,30! 24,6 3,0!"
        with relief.carving(shape(blade), _BLADE, 0.6):
            relief.cut("35,-54 47,-16 37,27", "#fff", 8)
            bead(relief, 24 - 17j, 5, GOLD)
        relief.cord("M0,-42v62", GOLD, 10)
        relief.piece(shape("0,30! 11,44 15,78! 0,82 -15,78! -11,44"), RUBY)
        relief.stroke("M-4,44l-5,34M0,44v36M4,44l5,34", RUBY.deep, 1, 0.7)
        bead(relief, 32j, 9, GOLD)


def _tricorn(relief: Relief) -> None:
    relief.mass("20,-100! 66,-140 102,-122 132,-86! 90,-70!", ONYX, 0.8)
    relief.braid("30,-122 66,-140 102,-122 130,-88", 6)
    relief.mass("-84,-70! -74,-130 -14,-156 46,-140 76,-80!", ONYX)
    relief.mass("-60,-44! -100,-42 -128,-68 -148,-116! -116,-138 -86,-114 -66,-84!", ONYX)
    relief.braid("-147,-116 -116,-136 -86,-114 -70,-84", 7)
    edge = "100,-86 56,-110 10,-132 -36,-116 -74,-80"
    with cloth(relief, f"136,-84! {edge} -126,-60! -84,-36 -10,-44 70,-52 110,-62", ONYX):
        relief.folds(ONYX, 6, "120,-72 70,-66 20,-66", "-100,-48 -60,-54 -30,-68")
    relief.braid(f"134,-84 {edge} -123,-60", 9)
    lace(relief, " ".join(xy(12 - 94j + rect(7, -0.7 * i)) for i in range(10)), 10, 9)
    bead(relief, 12 - 94j, 9, RUBY)


def guard(relief: Relief) -> None:
    _halberd(relief)
    head(relief, _GUARD)
    stock(relief, IVORY)
    with cloth(relief, _TORSO, LAPIS):
        relief.folds(LAPIS, 10, "-128,196 -104,236 -104,300", "-60,230 -50,260 -54,300")
        relief.mass("-112,164! -80,150! 10,216 84,300! 30,310! -36,232", IVORY)
        relief.cord("M-30,190l22,20l-22,24l-22,-20z", GOLD, 4)
        relief.braid("46,170 80,218 104,300", 6)
        beads(relief, "38,196 58,226 74,266", 4, 6.5, GOLD)
    relief.mass("-70,122! -20,146 42,156! 28,190! -30,178 -88,150!", RUBY)
    relief.braid("-84,149 -30,174 26,186! 38,160", 5)
    ringlet(relief, "-82,90 -104,124 -120,176", HONEY, 26)
    with coiffure(relief, "44,-62! 26,-28 14,10! 4,-10! -16,26 -46,74 -80,78 -102,16 -92,-54!", HONEY):
        tresses(relief, "-90,-70 -104,0 -94,50 -80,90", "24,-70 -4,-14 -26,44 -70,90", 8, HONEY, 20)
        tresses(relief, "14,-64 2,-26 4,20", "48,-70 26,-32 12,16", 3, HONEY, 14)
    finery.bow(relief, -78 + 80j, 0.7, 30, ONYX)
    ear(relief, _GUARD, 1.05)
    with relief.moved("scale(.84)"):
        _roll(relief, "0,-26 -66,-16", HONEY)
    _tricorn(relief)


def _vestments(relief: Relief) -> None:
    with cloth(
        relief, "-100,80! -134,140 -186,210 -220,340! 170,340! 124,230 70,160 0,128 -50,104", GOLD, GOLD.deep
    ):
        relief.folds(GOLD, 12, "-128,170 -150,230 -160,300")
        band = "-150,160 -80,190 0,216 110,214"
        relief.cord(curve(band), GARNET, 26)
        for place, _ in spaced(band, 9):
            relief.stroke(f"M{xy(place - 7)}h14m-7,-7v14", GOLD.light, 3)


def _beard(relief: Relief) -> None:
    outline = "6,0! 26,42 56,62 76,78 97,84! 112,110 116,146 112,184 96,226! 66,200 30,162 6,116 -6,60"
    with coiffure(relief, outline, MARBLE):
        tresses(
            relief, "2,-6 -6,60 16,110 26,166 76,216", "96,78 114,116 110,152 116,186 96,236", 8, MARBLE, 19
        )
        tresses(relief, "10,4 12,50 34,84 34,126", "88,80 98,108 88,134 98,168", 6, MARBLE, 15)
    tresses(relief, "96,49 78,57 66,78 54,100", "102,50 91,61 79,76 76,104", 3, MARBLE, 11)
    lock(relief, "96,-23 72,-28 46,-15", MARBLE, 8)


def priest(relief: Relief) -> None:
    head(relief, _PRIEST)
    _vestments(relief)
    relief.mass("34,-62! 14,-10 2,50 -4,116 -60,128 -112,110 -106,50 -102,0 -90,-50!", MARBLE)
    tresses(
        relief, "-86,-66 -106,0 -104,50 -124,100 -122,146", "36,-70 8,-12 8,44 -8,100 2,150", 9, MARBLE, 23
    )
    tresses(relief, "-88,-20 -90,40 -108,100 -102,164", "-12,-20 -10,50 -26,106 -18,172", 5, MARBLE, 22)
    _beard(relief)
    with cloth(relief, "-96,-34! -104,-110 -118,-184! -20,-206 88,-202! 82,-130 86,-56! 0,-52", GARNET):
        relief.fill(
            "M-124,-210H92V-30H-124z",
            relief.linear("#00000050", "#00000000", "#ffc8d040", "#00000010", axis=(0, 0, 1, 0)),
        )
    relief.braid("-116,-182 -20,-203 87,-199", 6)
    relief.braid("-94,-41 0,-58 84,-62", 15)
    beads(relief, "-88,-42 0,-58 78,-62", 11, 4.4)
    # The sitter is mirrored, and the foot of an Orthodox cross must rise to the viewer's left.
    relief.cord("M30,-176v88M19,-162h22M8,-145h44M18,-104l24,-11", GOLD, 6.5)


def _periwig(relief: Relief) -> None:
    wig = "70,-78! 68,-120 30,-144 -40,-134 -100,-88 -122,0 -134,80 -120,140 -30,140 -4,90 6,40 12,-10 36,-52"
    with coiffure(relief, wig, MARBLE):
        tresses(relief, "50,-142 -10,-144 -74,-118 -116,-50", "62,-84 20,-76 -8,-50 -24,-4", 7, MARBLE, 22)
    for fall in (
        "-112,20 -132,90 -152,170",
        "-84,30 -98,110 -112,196",
        "-52,40 -62,110 -66,180",
        "-16,40 -24,120 -20,220",
    ):
        ringlet(relief, fall, MARBLE, 43)
    back, front = "-118,36 -110,-20 -88,-74 -46,-116", "-10,54 -4,-4 22,-56 52,-88"
    for i in range(4):
        curls(relief, between(back, front, i / 3), 7, MARBLE, 21, flip=i % 2 == 0)
    curls(relief, "-14,-130 24,-134 56,-120", 3, MARBLE, 21)


def baron(relief: Relief) -> None:
    head(relief, _BARON)
    relief.mass(_TORSO, GARNET)
    with relief.moved("translate(0 4)"):
        stock(relief, IVORY)
        _jabot(relief)
    with relief.moved("translate(104 180) rotate(-28) scale(.8)"):
        finery.letter(relief)
    with cloth(relief, "-66,134! -104,164 -160,200 -200,330! 110,330! 70,232 16,164!", GARNET, GOLD.shade):
        relief.braid("10,164 64,234 104,330", 10)
        beads(relief, "2,186 30,222 52,262", 4, 7, GOLD)
    _periwig(relief)


def knyaz(relief: Relief) -> None:
    head(relief, _KNYAZ)
    stock(relief, IVORY)
    with cloth(
        relief,
        "-66,128! -110,160 -176,196 -230,360! 190,360! 150,240 92,184 40,160! -16,156",
        IVORY,
        GOLD.body,
    ):
        relief.folds(IVORY, 10, "-150,210 -122,250 -122,320")
        relief.braid("-66,134 -20,160 36,168", 11)
        relief.braid("92,190 124,250 140,340", 11)
        with relief.carving(shape("-136,168! -88,142! -26,224 60,340! 0,360! -74,254"), RUBY):
            relief.folds(RUBY, 8, "-118,160 -54,246 16,342", "-102,154 -36,234 38,336")
    with relief.moved("translate(14 16) scale(.8)"):
        _jabot(relief)
    finery.star(relief, 40 + 246j, 56)
    ringlet(relief, "-98,80 -128,112 -150,160", MARBLE, 32)
    with coiffure(
        relief, "68,-80! 68,-114 30,-138 -40,-130 -96,-84 -110,-10 -94,56 -56,74 -10,40 14,-10 36,-54", MARBLE
    ):
        tresses(
            relief,
            "74,-84 60,-128 -10,-140 -92,-88 -110,0 -86,72",
            "24,-16 6,-28 -20,-20 -44,4 -60,34 -76,72",
            11,
            MARBLE,
            20,
        )
    finery.bow(relief, -102 + 66j, 1.05, 40, ONYX)
    for roll in ("-6,44 -60,58", "4,14 -70,26", "14,-17 -62,-8"):
        _roll(relief, roll, MARBLE)


def _roll(relief: Relief, line: str, stone: Stone) -> None:
    """A wig's side curl, rolled flat."""
    relief.cord(curve(line), stone._replace(deep=stone.shade), 31)
    for place, _ in spaced(line, 12):
        relief.cut(f"{xy(place - 15j)} {xy(place - 8)} {xy(place - 1 + 15j)}", stone.shade, 1.5, 0.8)
    curl(relief, points(line)[0], stone, 17, 90)


def tsar(relief: Relief) -> None:
    head(relief, _TSAR)
    stock(relief, IVORY)
    with cloth(relief, "-66,128! -104,164 -160,200 -200,330! 160,330! 122,226 78,176 44,154! -10,152", STEEL):
        relief.cut("50,166 92,204 116,260", "#fff", 12, 0.7)
        relief.braid("-66,134 -12,156 46,157", 8)
        relief.cord(curve("-40,172 20,184 78,178"), STEEL, 4)
        beads(relief, "-34,165 20,174 64,170", 8, 2.8, GOLD)
        with relief.carving(shape("-30,200! 0,182! 60,212 124,262! 96,296! 36,244"), AZURE):
            relief.folds(AZURE, 7, "-14,190 50,230 108,282")
    finery.ermine(
        relief,
        "-72,126! -116,156 -170,200 -190,300! 36,300! 12,236 -20,176",
        "-120,186 -80,166 -46,190 -86,214 -46,240 -8,232",
    )
    finery.brooch(relief, -8 + 188j, 17)
    curls(relief, "-112,40 -114,84 -84,112 -44,108", 6, UMBER, 21)
    with coiffure(
        relief,
        "74,-78! 60,-114 0,-132 -70,-108 -108,-44 -116,30 -104,90 -60,108 -16,80 4,20 18,-30 44,-60",
        UMBER,
    ):
        tresses(
            relief,
            "76,-104 10,-132 -66,-110 -110,-44 -110,10",
            "78,-76 40,-76 14,-52 0,-20 -4,20",
            8,
            UMBER,
            22,
        )
        tresses(
            relief, "-92,-50 -116,-6 -104,36 -118,76 -98,116", "22,-50 -4,-10 6,24 -16,56 -6,96", 7, UMBER, 23
        )
    for line in ("-70,-10 -84,30 -72,62 -84,96", "-34,-30 -48,10 -36,46 -50,84", "2,-44 -12,-6 -2,26 -16,62"):
        lock(relief, line, UMBER, 20)
    curls(relief, "-88,92 -54,92 -20,68", 4, UMBER, 18, flip=True)
    tresses(relief, "50,-84 30,-62 26,-42 12,-22", "78,-98 72,-82 56,-72 50,-56", 4, UMBER, 14)
    for tie in ("-104,-4 -130,14 -134,48 -152,72", "-104,-4 -118,30 -114,62 -128,100"):
        relief.piece(taper(tie, 13), GOLD)
    finery.laurel(relief, "-104,0 -56,-48 0,-82 44,-102", 7, 54)
    bead(relief, -106 + 2j, 8, GOLD)
    lock(relief, "103,52 90,54 77,55 67,50 64,41", UMBER, 11)
