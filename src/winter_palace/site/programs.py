"""The other programs that a build runs: pip, npm and node."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from winter_palace.site.errors import SiteError


def run(purpose: str, program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    """Run a program quietly. If it fails, the error says what it was for and ends with its own last words."""
    # The site extra puts node and npm beside this Python, which need not be on the PATH.
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")])
    if (found := shutil.which(program, path=path)) is None:
        raise SiteError(
            f"building the site needs {program}. Install Node.js, or the site extra, winter-palace[site]: "
            'run pip install ".[site]" in the source folder'
        )
    done = subprocess.run(
        [found, *arguments],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode != 0:
        last_lines = [line.strip()[:300] for line in done.stderr.splitlines() if line.strip()][-4:]
        raise SiteError(f"could not {purpose}: {' '.join(last_lines) or f'exit status {done.returncode}'}")
