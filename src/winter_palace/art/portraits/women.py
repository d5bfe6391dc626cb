"""The Freylina, the Tsaritsa and the Tsarevna."""

from cmath import rect
from math import radians

from winter_palace.art import finery
from winter_palace.art.finery import bead, beads, cloth, lace
from winter_palace.art.hair import coiffure, curls, lock, ringlet, tresses
from winter_palace.art.pen import curve, ellipse, shape, xy
from winter_palace.art.portraits.face import OLIVE, PORCELAIN, RUDDY, Face, ear, head
from winter_palace.art.relief import (
    AZURE,
    CORAL,
    GOLD,
    IVORY,
    ONYX,
    RAVEN,
    RUBY,
    SARD,
    UMBER,
    Relief,
    Stone,
)

_FLAX = Stone("#fff3c8", "#ecc67c", "#bc8840", "#6a421a")
_SHOULDERS = "46,186 88,228 112,320! -170,320! -144,216 -96,178 -58,148 -46,104 -54,60"

_FREYLINA = Face(
    forehead="60,-88 77,-60 85,-32",
    nose="88,-12 99,10 111,35 106,41 94,44",
    lips="92,49 95,55 87,61! 91,66 88,72 81,77",
    chin=f"81,93 73,103 56,99 33,94 20,112 19,150 {_SHOULDERS}",
    jaw="-6,44 10,70 38,90 68,102",
    brow="44,-17 66,-28 86,-25",
    eyes="#5a4020",
    brows="#3a2012",
    skin=OLIVE,
    blush=0.3,
    lady=True,
    rouge="#b8504c",
    eye_size=1.26,
    brow_width=4,
    drowsy=3,
    smile=5,
)
_TSARITSA = Face(
    forehead="68,-86 84,-58 90,-29",
    nose="88,-11 94,7 106,23 106,34 95,40",
    lips="95,47 98,54 92,58! 95,62 94,68 89,74",
    chin="92,87 87,99 78,105 69,116 52,123 40,136 42,162 62,190 104,228 124,320! -170,320! -144,216 "
    "-100,174 -68,144 -58,104 -60,60",
    jaw="-8,52 4,88 30,111 60,119",
    brow="44,-15 63,-31 88,-21",
    eyes="#3a2414",
    brows="#1c100c",
    skin=RUDDY,
    blush=0.75,
    lady=True,
    rouge="#a8202e",
    eye_size=1.02,
    brow_width=8,
    drowsy=1,
    smile=0.5,
    wrinkles=("50,94 64,102 82,104", "56,9 66,13 76,10", "82,35 72,46 70,60", "-14,122 14,138 42,144"),
)
_TSAREVNA = Face(
    forehead="68,-88 86,-60 88,-30",
    nose="84,-9 89,8 100,22 99,30 90,35",
    lips="90,40 93,47 87,52! 91,57 89,63 83,68",
    chin=f"85,81 77,93 58,96 38,97 26,113 25,150 {_SHOULDERS}",
    jaw="-6,42 6,70 32,88 64,95",
    brow="48,-23 64,-32 83,-28",
    eyes="#3f8fd4",
    brows="#b08444",
    skin=PORCELAIN,
    blush=0.55,
    lady=True,
    rouge="#e86a80",
    eye_size=1.3,
    brow_width=3,
    drowsy=-0.4,
    smile=6,
)
_SWEPT_UP = "70,-74! 64,-108 12,-130 -56,-116 -98,-64 -98,-4 -76,40 -52,62! -32,36 -16,2! 10,0! 26,-30 50,-52"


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

    pivot = 78 + 256j
    for i in range(14):
        relief.place(relief.motif("pleat", pleat), pivot, 0.92, -160 + 9.6 * i)
    for turn in (-135, -95, -55):
        with relief.moved(f"translate({xy(pivot)}) rotate({turn + 90})"):
            finery.laurel(relief, "-4,-97 -16,-96", 2, 15)
            finery.laurel(relief, "4,-97 16,-96", 2, 15)
            finery.rose(relief, -98j, 13)
    for guard_stick in (-160, -25.6):
        relief.cord(f"M{xy(pivot)}l{xy(rect(146, radians(guard_stick)))}", GOLD, 6)
    bead(relief, pivot, 8, GOLD)


def _swept_up(relief: Relief, face: Face, stone: Stone) -> None:
    """Hair drawn back from the face and up from the nape."""
    with coiffure(relief, _SWEPT_UP, stone):
        tresses(relief, "-50,74 -82,36 -102,-16 -90,-82", "-18,22 -36,-12 -56,-44 -76,-84", 6, stone, 19)
        tresses(relief, "20,10 -14,-6 -50,-32 -90,-72", "80,-66 56,-116 -4,-130 -72,-104", 11, stone, 20)
    ear(relief, face, 0.8)
    lock(relief, "71,-78 48,-54 24,-28 2,-6 -28,-4", stone, 15)
    finery.earring(relief, -7 + 35j)


def freylina(relief: Relief) -> None:
    head(relief, _FREYLINA)
    relief.fill(ellipse(56 + 26j, 1.8, 1.8), UMBER.shade)
    with cloth(relief, "-120,190! -70,214 20,226 92,222! 120,330! -180,330! -156,226", CORAL, CORAL.light):
        relief.folds(CORAL, 9, "-120,214 -128,250 -126,300", "-80,232 -84,260 -78,300")
    lace(relief, "-118,190 -70,212 20,224", 9, 10)
    relief.piece(shape("-46,106! -12,120 24,123! 23,132! -12,129 -47,115!"), ONYX)
    bead(relief, 24 + 138j, 6)
    ringlet(relief, "-108,-60 -122,0 -112,64", SARD, 27)
    with coiffure(relief, "-40,-110 -68,-142 -114,-134 -132,-94 -108,-56 -70,-66", SARD):
        tresses(
            relief,
            "-40,-108 -70,-144 -118,-134 -132,-88 -100,-52",
            "-62,-92 -80,-110 -96,-106 -100,-90 -84,-72",
            4,
            SARD,
            19,
        )
    _swept_up(relief, _FREYLINA, SARD)
    tresses(relief, "66,-76 54,-108 10,-122 -40,-108", "22,-22 2,-44 -30,-50 -70,-72", 4, SARD, 19)
    curls(relief, "62,-88 50,-62 28,-36", 4, SARD, 13)
    relief.cord(curve("-46,-119 -72,-96 -96,-56"), CORAL, 9)
    finery.rose(relief, -50 - 116j, 15, IVORY)
    finery.bow(relief, -100 - 54j, 0.9, 20, CORAL)
    _fan(relief)


def tsaritsa(relief: Relief) -> None:
    head(relief, _TSARITSA)
    with cloth(relief, "-60,200! 20,214 92,212! 134,270 140,330! -60,330!", GOLD, RUBY.shade):
        lace(relief, "-30,208 20,214 94,212", 8, 9)
    beads(relief, "-60,126 -10,152 44,162", 11, 5.4)
    finery.brooch(relief, 50 + 181j, 12)
    finery.ermine(
        relief,
        "-56,138! -104,166 -156,208 -190,300! 30,300! 4,236 -30,182",
        "-132,210 -92,188 -104,220 -66,236 -20,234",
    )
    ringlet(relief, "-92,10 -112,70 -124,140", RAVEN, 36)
    ringlet(relief, "-62,40 -68,100 -56,150 -52,204", RAVEN, 34)
    _swept_up(relief, _TSARITSA, RAVEN)
    curls(relief, "-84,-88 -106,-46 -104,-4 -80,28", 6, RAVEN, 21)
    curls(relief, "58,-100 58,-74 34,-50", 4, RAVEN, 14)
    beads(relief, "36,-104 0,-60 -50,-42 -92,-62", 16, 4.8)
    finery.brooch(relief, -30 - 44j, 11)
    with relief.moved("translate(-16 -108) rotate(-11) scale(1.12 .98)"):
        finery.crown(relief)


def tsarevna(relief: Relief) -> None:
    head(relief, _TSAREVNA)
    with cloth(relief, "-128,196! -70,212 20,222 84,216! 130,330! -180,330! -156,226", AZURE, AZURE.light):
        lace(relief, "-130,196 -70,212 20,222 84,216", 14, 10)
    beads(relief, "-126,195 -70,210 20,220 80,215", 30, 3.2, GOLD)
    beads(relief, "-46,114 -10,131 25,135", 8, 5.2)
    beads(relief, "-52,130 -10,158 35,170", 10, 5.5)
    finery.rose(relief, 48 + 214j, 21)
    for fall in ("-104,-20 -126,40 -134,124", "-84,20 -98,90 -102,176", "-56,40 -62,100 -58,160"):
        ringlet(relief, fall, _FLAX, 35)
    _swept_up(relief, _TSAREVNA, _FLAX)
    curls(relief, "-50,-114 -94,-86 -112,-40 -98,6 -62,38", 9, _FLAX, 21)
    curls(relief, "-54,-84 -78,-46 -62,0", 4, _FLAX, 20, flip=True)
    curls(relief, "44,-112 62,-86 44,-58 22,-30", 6, _FLAX, 14.5)
    relief.cord(curve("22,-126 -8,-94 -28,-50"), GOLD, 6)
    beads(relief, "14,-129 -16,-98 -36,-54", 10, 5.2)
    beads(relief, "28,-122 0,-90 -20,-48", 10, 5.2)
    finery.rose(relief, -32 - 34j, 23)
