"""The eight sitters, and how each is posed in an oval that is centred on the origin."""

from collections.abc import Callable
from typing import NamedTuple

from winter_palace import rules
from winter_palace.art.pen import xy
from winter_palace.art.portraits import men, women
from winter_palace.art.relief import Relief


class _Pose(NamedTuple):
    carve: Callable[[Relief], None]
    ear: complex
    scale: float
    looks_left: bool = False


_POSES = {
    rules.GUARD: _Pose(men.guard, -18 - 22j, 0.9),
    rules.PRIEST: _Pose(men.priest, -6 - 16j, 0.9, looks_left=True),
    rules.BARON: _Pose(men.baron, 4 - 52j, 0.98),
    rules.FREYLINA: _Pose(women.freylina, -8 - 52j, 1, looks_left=True),
    rules.KNYAZ: _Pose(men.knyaz, 6 - 80j, 0.9),
    rules.TSAR: _Pose(men.tsar, 6 - 58j, 1.04),
    rules.TSARITSA: _Pose(women.tsaritsa, -14 - 8j, 0.93, looks_left=True),
    rules.TSAREVNA: _Pose(women.tsarevna, 18 - 56j, 1.06),
}


def portrait(relief: Relief, value: int) -> None:
    pose = _POSES[value]
    across = -pose.scale if pose.looks_left else pose.scale
    with relief.moved(f"translate({xy(pose.ear)}) scale({across} {pose.scale})"):
        pose.carve(relief)
