"""A job object: how Windows ends a process with all its descendants, orphans included.

The system ends them when the job's handle is closed, and so also when the arena dies.
"""

import ctypes
import subprocess
import sys
from ctypes import wintypes

import psutil

assert sys.platform == "win32"

CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | 0x4  # CREATE_SUSPENDED
"""A process starts suspended, so that it has no children before it joins its job."""
_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_SET_QUOTA_AND_TERMINATE = 0x0101

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits", ctypes.c_size_t * 4),
    )


class JobObject:
    def __init__(self, pid: int) -> None:
        """Take in a process that was started with `CREATION_FLAGS`, and let it run."""
        self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        try:
            if not (
                _kernel.SetInformationJobObject(
                    self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
                )
                and _kernel.AssignProcessToJobObject(self._handle, process)
            ):
                error = ctypes.WinError(ctypes.get_last_error())
                psutil.Process(pid).kill()
                raise error
        finally:
            _kernel.CloseHandle(process)
        psutil.Process(pid).resume()

    def close(self) -> None:
        _kernel.CloseHandle(self._handle)
