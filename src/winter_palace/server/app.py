"""The HTTP routes: the page's files, quitting, and the rest of `/api/`, which goes to the game."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from winter_palace.game import Call, Service
from winter_palace.game.calls import json_reply, too_long
from winter_palace.server.assets import asset_routes
from winter_palace.server.card_zip import CardZip
from winter_palace.server.driver import Driver
from winter_palace.server.gate import Gate
from winter_palace.server.replies import read_body, refuse, response


def make_app(
    service: Service,
    driver: Driver,
    card_zip: CardZip,
    hosts: Collection[str],
    secret: str | None,
    stop: Callable[[], None],
) -> Starlette:
    async def forward(request: Request) -> Response:
        path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
        limit = service.limit(request.method, path)
        if (body := await read_body(request, limit)) is None:
            return response(too_long(limit))
        reply = asyncio.wrap_future(driver.submit(Call(request.method, f"{path}?{query}", body)))
        # With the body read, the only message that can still come is that the page has gone.
        gone = asyncio.ensure_future(request.receive())
        try:
            either: list[asyncio.Future[Any]] = [reply, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            return response(reply.result()) if reply.done() else Response(status_code=204)
        finally:
            reply.cancel()
            gone.cancel()

    def quit_game(request: Request) -> Response:
        farewell = response(json_reply({"quit": True}))
        farewell.background = BackgroundTask(stop)
        return farewell

    app = Starlette(
        routes=[
            Route("/api/quit", quit_game, methods=["POST"]),
            Route("/api/{route:path}", forward, methods=["GET", "POST"]),
            Route("/cards.zip", lambda request: response(card_zip.reply())),
            *asset_routes(),
        ],
        middleware=[Middleware(Gate, hosts=hosts, secret=secret)],
        exception_handlers={HTTPException: refuse},
    )
    app.router.redirect_slashes = False
    return app
