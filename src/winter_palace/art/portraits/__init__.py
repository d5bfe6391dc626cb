"""The ten sitters, and how each is posed in an oval that is centred on the origin."""

from collections.abc import Callable
from typing import NamedTuple

from winter_palace.art.pen import xy
from winter_palace.art.portraits import men, ministers, women
from winter_palace.art.relief import Relief
from winter_palace.rules import Kind


class _Pose(NamedTuple):
    carve: Callable[[Relief], None]
    ear: complex
    scale: float
    looks_left: bool = False


_POSES = {
    Kind.GUARD: _Pose(men.guard, -18 - 22j, 0.9),
    Kind.PRIEST: _Pose(men.priest, -6 - 16j, 0.9, looks_left=True),
    Kind.BARON: _Pose(men.baron, 4 - 52j, 0.98),
    Kind.FREYLINA: _Pose(women.freylina, -8 - 52j, 1, looks_left=True),
    Kind.KNYAZ: _Pose(men.knyaz, 6 - 80j, 0.9),
    Kind.TSAR: _Pose(men.tsar, 6 - 58j, 1.04),
    Kind.TSARITSA: _Pose(women.tsaritsa, -14 - 8j, 0.93, looks_left=True),
    Kind.TSAREVNA: _Pose(women.tsarevna, 18 - 56j, 1.06),
    Kind.SPY: _Pose(ministers.spy, -22 - 44j, 0.9),
    Kind.CHANCELLOR: _Pose(ministers.chancellor, -14 - 66j, 0.94, looks_left=True),
}


def portrait(relief: Relief, kind: Kind) -> None:
    pose = _POSES[kind]
    across = -pose.scale if pose.looks_left else pose.scale
    with relief.moved(f"translate({xy(pose.ear)}) scale({across} {pose.scale})"):
        pose.carve(relief)
