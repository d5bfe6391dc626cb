"""Build the Windows installer into dist/, on Linux. It needs makensis and micromamba on the PATH."""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PYTHON = "3.11"
"""As in windows-runtime.txt. Later ones ask WMI about the system, which crashes Wine 8."""
UNNEEDED = [
    "bin", "conda-meta", "etc", "include", "libs", "Scripts", "Tools", "Library/include", "Library/lib",
    "Library/share", "Lib/ensurepip", "Lib/idlelib", "Lib/lib2to3", "Lib/test", "Lib/tkinter",
    "Lib/site-packages/bin", "Lib/site-packages/numpy/f2py", "Lib/pydoc_data", "Lib/turtledemo",
    "Lib/site-packages/numpy/*/tests", "Lib/site-packages/winter_palace-*/direct_url.json",
    "Library/bin/*.exe", "**/__pycache__", "**/*.pdb",
    "lib", "Lib/python3.*", "licences/pip",  # micromamba adds pip unasked, and where Linux would have it
]  # fmt: skip


def add_python(runtime: Path) -> None:
    subprocess.run(
        ["micromamba", "create", "--quiet", "--yes", "--no-deps", "--always-copy", "--platform", "win-64",
         "--override-channels", "--channel", "conda-forge", "--prefix", runtime,
         "--file", HERE / "windows-runtime.txt"],
        env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
        check=True,
    )  # fmt: skip
    for listing in (runtime / "conda-meta").glob("*.json"):
        package = json.loads(listing.read_bytes())
        licences = Path(package["extracted_package_dir"], "info", "licenses")
        if licences.is_dir():
            shutil.copytree(licences, runtime / "licences" / package["name"])
    # With this file Python ignores PYTHONPATH, PYTHONHOME and the registry, and so any other Python.
    search_path = "Lib\nDLLs\nLib\\site-packages\nimport site\n"
    (runtime / f"python{PYTHON.replace('.', '')}._pth").write_text(search_path, encoding="utf-8")


def add_game(runtime: Path, scratch: Path) -> None:
    pip = [sys.executable, "-m", "pip", "-qq", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
    # pip reads markers for the Python that it runs on, so they are read here for the installer's.
    lines = (ROOT / "pins.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    windows = {"sys_platform": "win32", "python_version": PYTHON, "python_full_version": f"{PYTHON}.0"}
    pins = [pin for pin in pins if pin.marker is None or pin.marker.evaluate(windows)]
    windows_only = [pin.name for pin in pins if "win32" in str(pin.marker)]
    constraints = scratch / "pins.txt"
    constraints.write_text("".join(f"{pin.name}{pin.specifier}\n" for pin in pins), encoding="utf-8")
    subprocess.run(
        [*pip, "install", "--no-compile", "--no-warn-conflicts", "--platform", "win_amd64",
         "--python-version", PYTHON, "--only-binary", ":all:", "--constraint", constraints,
         "--target", runtime / "Lib" / "site-packages", *scratch.glob("*.whl"), *windows_only],
        check=True,
    )  # fmt: skip
    shutil.copy(HERE / "launch.pyw", runtime)
    shutil.copy(ROOT / "LICENSE", runtime / "licences" / "winter-palace.txt")


def prune(runtime: Path) -> None:
    for pattern in UNNEEDED:
        for path in list(runtime.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def draw_art(icon: Path, panel: Path) -> None:
    """The panel, beside the installer's first and last pages, is the Tsarevna on green baize."""
    import resvg_py
    from PIL import Image

    from winter_palace import art
    from winter_palace.rules import TSAREVNA

    icon.write_bytes(art.icon_ico())
    drawn = bytes(resvg_py.svg_to_bytes(svg_string=art.cameo_svg(TSAREVNA), width=140))
    cameo, baize = Image.open(io.BytesIO(drawn)).convert("RGBA"), Image.new("RGB", (164, 314), "#0f3328")
    baize.paste(cameo, (12, 60), cameo)
    baize.save(panel)


def write_licence(file: Path) -> None:
    """The licence page wraps lines by itself, so each paragraph is made one line."""
    others = (
        "The fonts are under the SIL Open Font License 1.1. Python and the libraries that come with the game "
        "have their own open-source licences, which are installed with them in winter-palace-runtime."
    )
    paragraphs = [*(ROOT / "LICENSE").read_text(encoding="utf-8").split("\n\n"), others]
    file.write_bytes("\r\n\r\n".join(" ".join(text.split()) for text in paragraphs).encode("utf-8-sig"))


def build(compressor: str) -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    output = ROOT / "dist" / f"winter-palace-{version}-setup.exe"
    output.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        stage = scratch / "stage"
        runtime = stage / "winter-palace-runtime"
        add_python(runtime)
        add_game(runtime, scratch)
        prune(runtime)
        draw_art(stage / "winter-palace.ico", scratch / "panel.bmp")
        write_licence(scratch / "licence.txt")
        command = f'@"%~dp0{runtime.name}\\python.exe" -m winter_palace %*\r\n'
        (stage / "winter-palace.cmd").write_bytes(command.encode())
        defines = {
            "VERSION": version,
            "STAGE": stage,
            "ART": scratch / "panel.bmp",
            "LICENCE": scratch / "licence.txt",
            "OUTPUT": output,
            "COMPRESSOR": compressor,
            "KILOBYTES": sum(path.stat().st_size for path in stage.rglob("*")) // 1024,
        }
        options = [f"-D{name}={value}" for name, value in defines.items()]
        subprocess.run(["makensis", "-V2", "-WX", *options, HERE / "installer.nsi"], check=True)
    return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    options = parser.parse_args()
    if missing := [tool for tool in ("makensis", "micromamba") if not shutil.which(tool)]:
        sys.exit(f"{' and '.join(missing)} must be on the PATH: see docs/development.md")
    output = build("zlib" if options.quick else "lzma")
    print(f"Built {output} ({output.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
