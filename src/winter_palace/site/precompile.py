"""Run inside Pyodide during a build: play a little, and compile every module that this imported."""

import importlib.util
import io
import json
import marshal
import sys
import zipfile
from pathlib import Path
from types import CodeType
from typing import Any, Final

from winter_palace.game import Call, Service

_UNCHECKED: Final = (1).to_bytes(4, "little") + bytes(8)
"""The rest of the header of a `.pyc` file that is never compared with a source (PEP 552)."""


def bytecode() -> bytes:
    """A ZIP archive with each module's `.pyc`, under the path of its source."""
    importlib.import_module("winter_palace.site.worker")
    _play_a_round()
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, code in _imported_code().items():
            archive.writestr(path, importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))
    return file.getvalue()


def _play_a_round() -> None:
    service = Service(Path("/rehearsal"), seed=1)

    def ask(method: str, path: str, **body: object) -> Any:
        sent = json.dumps({"revision": service.game.settings.revision, **body}).encode()
        reply = service.handle(Call(method, path, sent))
        if reply.status != 200:
            raise RuntimeError(f"{path} answered {reply.body.decode()}")
        return json.loads(reply.body)

    hinted = False
    while not (scene := ask("GET", "/api/state")["scene"])["result"]:
        if not scene["choices"]:
            ask("POST", "/api/advance")
            continue
        if not hinted:
            hinted = bool(ask("POST", "/api/coach/hint"))
        ask("POST", "/api/move", move=scene["choices"][0]["options"][0]["move"])


def _imported_code() -> dict[str, CodeType]:
    """By the paths of their sources within the standard library or site-packages."""
    found = {}
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec is not None and spec.has_location and spec.origin.endswith(".py"):
            stem = spec.name.replace(".", "/")
            path = f"{stem}.py" if spec.submodule_search_locations is None else f"{stem}/__init__.py"
            found[path] = spec.loader.get_code(spec.name)
    return found
