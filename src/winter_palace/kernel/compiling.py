"""Compiling with numba, into a cache that knows about every kernel source."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_numba: Any = numba


def _cache_folder() -> str:
    # numba checks only a function's own file, and would miss an edit to a helper that it calls.
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    base = _numba.config.CACHE_DIR or user_cache_path("winter-palace", appauthor=False)
    return str(Path(base) / f"kernel-{digest.hexdigest()[:16]}")


_CACHE = _cache_folder()


def inlined(function: _Function) -> _Function:
    """`compiled`, for a small function in a hot loop."""
    return compiled(function, inline=True)


def compiled(function: _Function, inline: bool = False) -> _Function:
    """Compile a function that allocates nothing, so that its arrays need no reference counts."""
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    loose = {"reassoc", "contract", "nsz", "arcp"}  # lets sums be vectorised; infinities still work
    dispatcher = _numba.njit(function, fastmath=loose, forceinline=inline, **options)
    theirs, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, _CACHE
    try:
        # With nowhere to write, the kernel is compiled at each start.
        with suppress(RuntimeError, AttributeError):
            dispatcher.enable_caching()
    finally:
        _numba.config.CACHE_DIR = theirs
    return cast(_Function, dispatcher)


def _count_bits(_context: Any, _mask: Any) -> tuple[Any, Any]:
    return _numba.int64(_numba.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


count_bits: Callable[[int], int] = cast(Any, intrinsic)(_count_bits)


@inlined
def lowest_bit(mask: int) -> int:
    return count_bits((mask & -mask) - 1)


@compiled
def copy(source: NDArray[Any], into: NDArray[Any]) -> None:
    for i in range(len(source)):
        into[i] = source[i]
