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


class WeightsError(WinterPalaceError):
    """A file that does not hold weights that this version can play."""


class Weights(NamedTuple):
    policy: Floats
    critic: Floats
    readings: Floats
    """How likely the policy is to make each kind of move: what its beliefs are built on."""

    def to_bytes(self) -> bytes:
        packed = io.BytesIO()
        np.savez_compressed(packed, format=FORMAT, **self._asdict())
        return packed.getvalue()


def read_weights(path: Path) -> Weights:
    try:
        with ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST:
                raise WeightsError(f"{path} holds more than the limit of {_LARGEST // 10**6} MB")
        with np.load(path, allow_pickle=False) as arrays:
            if int(arrays["format"]) != FORMAT:
                raise WeightsError(
                    f"{path} has weights format {arrays['format']}; this version reads {FORMAT}"
                )
            weights = Weights(**{name: np.ascontiguousarray(arrays[name], np.float32) for name in _SHAPES})
    except OSError as error:
        raise WeightsError(f"cannot read {path}: {error.strerror or error}") from error
    except (BadZipFile, KeyError, TypeError, ValueError, EOFError, MemoryError) as error:
        raise WeightsError(f"{path} is not a weights file from `winter-palace train`") from error
    for name, array in weights._asdict().items():
        if array.shape != _SHAPES[name] or not np.isfinite(array).all():
            raise WeightsError(f"the {name} in {path} has the wrong size, or numbers that are not finite")
    return weights


@cache
def shipped_weights() -> Weights:
    return read_weights(_SHIPPED)
