"""The Freylina, the Tsaritsa and the Tsarevna."""

from cmath import rect
from math import radians

from winter_palace.art import finery
from winter_palace.art.finery import bead, beads, lace
from winter_palace.art.hair import curls, lock, ringlet, tresses
from winter_palace.art.pen import curve, shape, xy
from winter_palace.art.portraits.face import Face, ear, head
from winter_palace.art.relief import AZURE, CORAL, GOLD, HONEY, IVORY, MARBLE, RUBY, SARD, Relief

_SHOULDERS = "46,186 88,228 112,320! -170,320! -144,216 -96,178 -58,148 -46,104 -54,60"

_FREYLINA = Face(
    forehead="64,-86 81,-58 87,-30",
    nose="86,-10 92,9 105,27 103,35 92,40",
    lips="92,46 97,54 90,60! 95,65 93,72 86,77",
    chin=f"87,91 79,103 60,103 38,101 25,116 23,150 {_SHOULDERS}",
    jaw="-6,44 8,76 38,96 70,104",
    brow="48,-19 66,-28 85,-23",
    lady=True,
    smile=3.5,
)
_TSARITSA = Face(
    forehead="66,-86 83,-58 89,-29",
    nose="88,-11 96,9 108,30 106,38 95,43",
    lips="95,49 99,57 93,62! 97,67 95,74 89,79",
    chin=f"91,93 83,106 66,111 46,116 32,130 31,156 {_SHOULDERS}",
    jaw="-6,46 6,82 34,104 68,111",
    brow="47,-19 66,-30 87,-23",
    lady=True,
    smile=1.5,
)
_TSAREVNA = Face(
    forehead="65,-86 82,-58 88,-30",
    nose="87,-11 93,8 104,27 102,35 92,40",
    lips="93,46 98,54 91,60! 96,65 94,72 87,77",
    chin=f"89,91 81,104 62,106 40,105 27,119 25,150 {_SHOULDERS}",
    jaw="-6,44 6,78 36,99 70,106",
    brow="48,-20 66,-29 86,-24",
    lady=True,
    smile=4.5,
)
_SWEPT_UP = "68,-78! 62,-112 10,-132 -56,-116 -98,-64 -98,0 -74,50 -50,70! -30,36 -14,0 12,-2! 22,-34 44,-58"


def _fan(relief: Relief) -> None:
    def pleat() -> None:
        inner, outer = (xy(rect(radius, radians(9.6))) for radius in (66, 150))
        relief.piece("M0,-1.5L68,1v7L0,1.5z", GOLD, 0.6)
        relief.piece(f"M66,0H150L{outer} {inner}z", IVORY, 0.6)
        relief.fill(
            f"M66,0H150L{xy(rect(150, radians(4.8)))} {xy(rect(66, radians(4.8)))}z", IVORY.shade, 0.45
        )
        relief.stroke(
            f"M138,0L{xy(rect(138, radians(9.6)))}M74,0L{xy(rect(74, radians(9.6)))}", GOLD.shade, 3
        )
        lace(relief, f"{xy(rect(149, radians(7.2)))} {xy(rect(149, radians(2.4)))}", 2, 6.5)

    pivot = 84 + 248j
    for i in range(14):
        relief.place(relief.motif("pleat", pleat), pivot, 0.92, -160 + 9.6 * i)
    for turn in (-135, -95, -55):
        with relief.moved(f"translate({xy(pivot)}) rotate({turn + 90})"):
            finery.laurel(relief, "-4,-97 -16,-96", 2, 15)
            finery.laurel(relief, "4,-97 16,-96", 2, 15)
            finery.rose(relief, -98j, 13)
    for turn in (-160, -25.6):
        relief.cord(f"M{xy(pivot)}l{xy(rect(146, radians(turn)))}", GOLD, 6)
    bead(relief, pivot, 8, GOLD)


def freylina(relief: Relief) -> None:
    head(relief, _FREYLINA)
    with relief.carving(shape("-124,192! -70,222 20,246 110,250! 120,330! -180,330! -156,226"), AZURE):
        relief.folds(AZURE, 9, "-120,214 -128,250 -126,300", "-80,232 -84,260 -78,300")
    lace(relief, "-126,190 -70,220 20,244", 9, 11)
    relief.cord(
        curve("-44,112 -10,126 23,130"), SARD._replace(body="#2c2630", shade="#16121a", light="#66606c"), 9
    )
    bead(relief, 25 + 139j, 6)
    relief.mass("-40,-110 -70,-150 -120,-140 -138,-96 -110,-56 -70,-66", SARD)
    tresses(
        relief,
        "-44,-112 -74,-150 -122,-138 -136,-90 -104,-56",
        "-66,-96 -82,-116 -100,-112 -106,-94 -88,-78",
        4,
        SARD,
        19,
    )
    relief.mass(_SWEPT_UP, SARD)
    tresses(relief, "-50,68 -78,36 -98,-16 -90,-72", "-24,10 -40,-14 -58,-44 -76,-80", 5, SARD, 18)
    ear(relief, 0.82)
    tresses(relief, "12,0 -12,-14 -46,-36 -80,-74", "68,-78 54,-116 -4,-130 -62,-106", 9, SARD, 19)
    relief.cord(curve("-44,-122 -72,-96 -96,-56"), CORAL, 9)
    finery.bow(relief, -102 - 50j, 0.9, 20, CORAL)
    ringlet(relief, "10,-2 12,22 8,48", 7, SARD, 13)
    finery.earring(relief, -7 + 35j)
    _fan(relief)


def tsaritsa(relief: Relief) -> None:
    head(relief, _TSARITSA)
    with relief.carving(shape("-60,220! 20,232 92,222! 130,330! -60,330!"), GOLD):
        relief.folds(GOLD, 8, "40,240 48,270 48,320", "74,236 88,270 92,320")
    lace(relief, "94,226 20,236 -40,228", 9, 9)
    beads(relief, "-48,128 -10,152 32,160", 9, 5.4)
    finery.brooch(relief, 38 + 178j, 12)
    finery.ermine(
        relief,
        "-62,146! -116,168 -166,214 -200,330! 40,330! 10,254 -34,200",
        "-140,216 -84,196 -30,246 -90,262",
        7,
    )
    ringlet(relief, "-84,20 -96,80 -96,130 -112,180", 11, SARD, 36)
    ringlet(relief, "-56,50 -58,100 -44,150 -42,200", 11, SARD, 32)
    relief.mass(_SWEPT_UP, SARD)
    tresses(relief, "-50,68 -82,40 -104,-16 -88,-76", "-24,10 -40,-14 -54,-44 -60,-90", 5, SARD, 19)
    ear(relief, 0.85)
    tresses(relief, "12,0 -16,-12 -54,-24 -96,-40", "68,-78 54,-114 -4,-130 -62,-106", 9, SARD, 19)
    curls(relief, "-96,-60 -104,-20 -88,22", 4, SARD, 20)
    curls(relief, "62,-84 36,-58 16,-18", 5, SARD, 14)
    beads(relief, "44,-104 -10,-66 -60,-50 -96,-64", 16, 4.8)
    finery.earring(relief, -7 + 36j)
    with relief.moved("translate(-18 -116) rotate(-12) scale(1.04)"):
        finery.crown(relief)


def tsarevna(relief: Relief) -> None:
    head(relief, _TSAREVNA)
    with relief.carving(shape("-132,200! -70,222 20,232 90,222! 130,330! -180,330! -156,226"), MARBLE):
        relief.folds(MARBLE, 9, "-120,224 -128,250 -126,300", "-70,236 -74,260 -68,300", "0,246 6,270 6,300")
    lace(relief, "-134,198 -70,220 20,230 88,220", 14, 10)
    beads(relief, "-134,196 -70,218 20,228 88,218", 30, 3.2, GOLD)
    beads(relief, "-46,118 -10,136 26,140", 8, 5.4)
    beads(relief, "-52,134 -10,164 40,176", 10, 5.6)
    finery.rose(relief, 56 + 220j, 22)
    ringlet(relief, "-100,-20 -122,40 -124,100 -138,156", 12, HONEY, 35)
    ringlet(relief, "-80,20 -92,80 -88,130 -98,190", 12, HONEY, 35)
    ringlet(relief, "-54,40 -60,90 -56,130 -58,166", 10, HONEY, 28)
    relief.mass(_SWEPT_UP, HONEY)
    ear(relief, 0.82)
    tresses(relief, "12,0 -16,-10 -50,-10 -86,-10", "68,-78 54,-116 -4,-130 -70,-100", 9, HONEY, 20)
    curls(relief, "-56,-118 -98,-88 -114,-40 -96,10 -56,44", 8, HONEY, 22)
    curls(relief, "-56,-84 -76,-46 -50,4", 4, HONEY, 20, flip=True)
    curls(relief, "56,-104 62,-82 38,-58 18,-22", 6, HONEY, 14.5)
    relief.cord(curve("34,-122 0,-92 -24,-50 -32,-16"), GOLD, 6)
    beads(relief, "26,-127 -8,-96 -32,-54", 10, 5.2)
    beads(relief, "40,-118 8,-88 -16,-48", 10, 5.2)
    finery.laurel(relief, "-30,-36 -44,-60", 2, 30)
    finery.rose(relief, -28 - 30j, 23)
    finery.earring(relief, -7 + 35j)
