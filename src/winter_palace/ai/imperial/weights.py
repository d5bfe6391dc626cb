"""The trained networks, and the file that holds them: plain arrays in an `.npz`, never a pickle."""

import io
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np

from winter_palace.kernel.compiling import Floats
from winter_palace.kernel.minds import READINGS_SHAPE
from winter_palace.kernel.network import CRITIC_WIDTHS, POLICY_WIDTHS, parameter_count
from winter_palace.rules import WinterPalaceError

FORMAT = 1
_SHIPPED = Path(__file__).with_name("weights.npz")
_LARGEST = 16_000_000
_SHAPES = {
    "policy": (parameter_count(POLICY_WIDTHS),),
    "critic": (parameter_count(CRITIC_WIDTHS),),
    "readings": READINGS_SHAPE,
}
_RIPOSTE_SHAPES = {
    "novice": _SHAPES["policy"],
    **{f"riposte_{name}": shape for name, shape in _SHAPES.items()},
}


class WeightsError(WinterPalaceError):
    """A file that does not hold weights that this version can play."""


class Weights(NamedTuple):
    policy: Floats
    critic: Floats
    readings: Floats
    """How likely the others at its table are to make each kind of move: what its beliefs are built on."""


class Riposte(NamedTuple):
    """A novice's policy, and the weights that have learned to beat a table of them."""

    novice: Floats
    weights: Weights


class Networks(NamedTuple):
    """What one file holds."""

    weights: Weights
    riposte: Riposte | None = None

    def to_bytes(self) -> bytes:
        packed, arrays = io.BytesIO(), self.weights._asdict()
        if self.riposte is not None:
            arrays.update(zip(_RIPOSTE_SHAPES, (self.riposte.novice, *self.riposte.weights), strict=True))
        np.savez_compressed(packed, format=FORMAT, **arrays)
        return packed.getvalue()


def read_networks(path: Path) -> Networks:
    try:
        with ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST:
                raise WeightsError(f"{path} holds more than the limit of {_LARGEST // 10**6} MB")
        with np.load(path, allow_pickle=False) as stored:
            if int(stored["format"]) != FORMAT:
                raise WeightsError(
                    f"{path} has weights format {stored['format']}; this version reads {FORMAT}"
                )
            shapes = _SHAPES | (_RIPOSTE_SHAPES if _RIPOSTE_SHAPES.keys() & set(stored) else {})
            arrays = {name: np.ascontiguousarray(stored[name], np.float32) for name in shapes}
    except OSError as error:
        raise WeightsError(f"cannot read {path}: {error.strerror or error}") from error
    except (BadZipFile, KeyError, TypeError, ValueError, EOFError, MemoryError) as error:
        raise WeightsError(f"{path} is not a weights file from `winter-palace train`") from error
    for name, array in arrays.items():
        if array.shape != shapes[name] or not np.isfinite(array).all():
            raise WeightsError(f"the {name} in {path} has the wrong size, or numbers that are not finite")
    weights = Weights(*(arrays.pop(name) for name in _SHAPES))
    if not arrays:
        return Networks(weights)
    return Networks(weights, Riposte(arrays.pop("novice"), Weights(*arrays.values())))


@cache
def shipped_networks() -> Networks:
    return read_networks(_SHIPPED)


def shipped_weights() -> Weights:
    """Those of self-play."""
    return shipped_networks().weights
