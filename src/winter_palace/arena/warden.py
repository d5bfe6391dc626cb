"""End a bot with everything that it started.

Run as a script, this waits beside a bot and ends it if the arena dies without doing so, as after `kill -9`.
Each line of standard input is the bot's current process id, or 0 for none. It imports nothing of the package.
"""

import contextlib
import os
import signal
import sys


def end_tree(pid: int) -> None:
    import psutil

    family = []
    with contextlib.suppress(psutil.Error):
        family.append(psutil.Process(pid))
        family += family[0].children(recursive=True)
    if sys.platform != "win32":
        # A bot leads a process group, which still holds the children that it has left behind.
        for leader in (pid, *(process.pid for process in family[1:])):
            with contextlib.suppress(OSError):
                os.killpg(leader, signal.SIGKILL)
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.kill()


def _watch() -> None:
    pid = 0
    for line in sys.stdin:
        pid = int(line)
    if pid:
        end_tree(pid)


if __name__ == "__main__":
    _watch()
