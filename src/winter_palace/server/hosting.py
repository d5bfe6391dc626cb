"""Running the game: one program to a folder of saves, until it is told to quit."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from winter_palace.rules import WinterPalaceError
from winter_palace.server.app import make_app
from winter_palace.server.game import Game
from winter_palace.server.listening import Listener
from winter_palace.server.opponents import Opponents
from winter_palace.server.saves import Save

_LINK_FILE = "link.txt"


class AlreadyRunningError(WinterPalaceError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"Winter Palace is already running with the saves in {folder}")
        self.link: str | None = None
        """Where, if it has got as far as saying."""
        with suppress(OSError, UnicodeDecodeError):
            link = (folder / _LINK_FILE).read_text(encoding="utf-8")
            self.link = link if link.startswith("http://") else None


@contextmanager
def opened_game(folder: Path, seed: int | None = None) -> Iterator[Game]:
    """The folder's game. The system frees the lock on it however the program ends."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / "game.lock").acquire(blocking=False)
    except Timeout:
        raise AlreadyRunningError(folder) from None
    with held, closing(Save(folder)) as save, closing(Opponents(save)) as opponents:
        (folder / _LINK_FILE).unlink(missing_ok=True)
        try:
            yield Game(save, opponents, seed)
        finally:
            (folder / _LINK_FILE).unlink(missing_ok=True)


class Host:
    """Serves a game on a listener."""

    def __init__(self, game: Game, listener: Listener) -> None:
        self._listener = listener
        app = make_app(game, listener.hosts, listener.secret, self.stop)
        config = uvicorn.Config(
            app,
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            # Its own logging set-up needs a console, which the Windows shortcut does not have.
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)
        # Only a second start reads this, so a full disk need not stop the first.
        with suppress(OSError):
            file = game.save.path.with_name(_LINK_FILE)
            file.touch(mode=0o600)
            file.write_text(listener.links[0], encoding="utf-8")

    def run(self) -> None:
        self._server.run([self._listener.socket])

    def stop(self) -> None:
        self._server.should_exit = True
