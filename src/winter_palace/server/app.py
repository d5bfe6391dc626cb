"""The routes of the game."""

from collections.abc import Callable, Collection

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from winter_palace.formats.table_requests import MoveStep, SettingsChange, Step, TableStep
from winter_palace.rules import WinterPalaceError
from winter_palace.server.assets import asset_routes
from winter_palace.server.coach import coach_routes
from winter_palace.server.game import Game
from winter_palace.server.gate import Gate
from winter_palace.server.replies import post, refuse, reply


def make_app(game: Game, hosts: Collection[str], secret: str | None, stop: Callable[[], None]) -> Starlette:
    def state(request: Request) -> Response:
        response = reply(game.state())
        # The page asks for this last of all, so by now it is up and the compiler cannot hold it back.
        response.background = BackgroundTask(game.opponents.prepare)
        return response

    def quit_game(request: Request) -> Response:
        response = reply({"quit": True})
        response.background = BackgroundTask(stop)
        return response

    app = Starlette(
        routes=[
            Route("/api/state", state),
            post("/api/move", MoveStep, lambda step: game.move(step.revision, step.move.move)),
            post("/api/advance", Step, lambda step: game.advance(step.revision)),
            post("/api/skip", Step, lambda step: game.skip(step.revision)),
            post("/api/next", Step, lambda step: game.next_round(step.revision)),
            post("/api/table", TableStep, lambda step: game.sit(step.revision, step.table)),
            post("/api/settings", SettingsChange, game.change),
            Route("/api/quit", quit_game, methods=["POST"]),
            *coach_routes(game),
            *asset_routes(),
        ],
        middleware=[Middleware(Gate, hosts=hosts, secret=secret)],
        exception_handlers={HTTPException: refuse, WinterPalaceError: refuse},
    )
    app.router.redirect_slashes = False
    return app
