"""The page's files, the cards' pictures and words, and the download of the card designs."""

import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from winter_palace import art
from winter_palace.rules import WINTER_PALACE
from winter_palace.server.replies import reply

_WEB: Final = Path(__file__).parent.parent / "web"
# Stated here because Windows takes them from its registry, where `.js` is often wrong.
_TYPES: Final = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_KEEP: Final = {"cache-control": "private, max-age=3600"}
_DRAW_CARDS: Final = (
    "import io, sys; from winter_palace.art import write_cards; "
    "file = io.BytesIO(); write_cards(file); sys.stdout.buffer.write(file.getvalue())"
)
_drawing = threading.Lock()


def asset_routes() -> list[Route]:
    """Only files that are there at the start are served, so no path can lead anywhere else."""
    files = {f"/{file.relative_to(_WEB).as_posix()}": file for file in _WEB.rglob("*")}
    files |= {f"/fonts/{file.name}": file for file in art.FONTS_DIR.iterdir()}
    files["/"] = files.pop("/index.html")
    pictures: dict[str, Callable[[], str]] = {"back": art.back_svg, "icon": art.icon_svg}
    for value in art.PERSONAS:
        pictures[f"card-{value}"] = partial(art.card_svg, value)
        pictures[f"cameo-{value}"] = partial(art.cameo_svg, value)
    return [
        Route("/api/cards", _cards),
        Route("/cards.zip", _cards_zip),
        *(Route(path, partial(_file, file)) for path, file in files.items() if file.suffix in _TYPES),
        *(Route(f"/art/{name}.svg", partial(_picture, draw)) for name, draw in pictures.items()),
    ]


def _file(file: Path, request: Request) -> Response:
    headers = _KEEP if file.suffix in (".woff2", ".svg") else None
    return Response(file.read_bytes(), headers=headers, media_type=_TYPES[file.suffix])


def _picture(draw: Callable[[], str], request: Request) -> Response:
    return Response(draw(), headers=_KEEP, media_type=_TYPES[".svg"])


def _cards(request: Request) -> Response:
    copies = WINTER_PALACE.copies
    return reply(
        [{"value": v, "copies": copies[v], "persona": persona} for v, persona in art.PERSONAS.items()]
    )


def _cards_zip(request: Request) -> Response:
    with _drawing:
        content = drawn_cards()
    headers = {"content-disposition": 'attachment; filename="winter-palace-cards.zip"'}
    return Response(content, headers=headers, media_type="application/zip")


@cache
def drawn_cards() -> bytes:
    """Made in another process: the renderer holds the GIL for a second a card, which would stall play."""
    no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    command = [sys.executable, "-P", "-c", _DRAW_CARDS]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, creationflags=no_window)
    if done.returncode != 0:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise HTTPException(503, f"the cards could not be drawn: {cause}")
    return done.stdout
