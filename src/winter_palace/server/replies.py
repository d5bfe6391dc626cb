"""Reading requests and writing replies, the same way on every route."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Final, TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from winter_palace.formats.table_requests import BadRequestError, parse_request
from winter_palace.rules import IllegalMoveError
from winter_palace.server.game import StaleError
from winter_palace.server.saves import SaveError

MAX_BODY: Final = 4096
_PATIENCE: Final = 30
"""Seconds for a body to arrive."""
_REFUSALS: Final = ((StaleError, 409, "stale"), (IllegalMoveError, 422, "illegal"), (SaveError, 507, "save"))

_Body = TypeVar("_Body")


async def read_body(request: Request, limit: int = MAX_BODY) -> bytes:
    too_long = HTTPException(413, f"the request is longer than the limit of {limit:,} bytes")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 18 or int(declared) > limit):
        raise too_long
    body = bytearray()
    try:
        async with asyncio.timeout(_PATIENCE):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_long
    except (ClientDisconnect, TimeoutError):
        raise BadRequestError("the request was cut off") from None
    return bytes(body)


def post(path: str, kind: type[_Body], answer: Callable[[_Body], object]) -> Route:
    """A route that takes `kind` as JSON, and replies with what `answer`, run in a thread, makes of it."""

    async def endpoint(request: Request) -> Response:
        body = parse_request(await read_body(request), kind)
        return reply(await run_in_threadpool(answer, body))

    return Route(path, endpoint, methods=["POST"])


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(content), status, headers, "application/json")


def refusal(status: int, code: str, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    # A path on this machine may hold bytes that are not text.
    cause = cause.encode(errors="replace").decode()
    return reply({"error": f"{cause[:1].upper()}{cause[1:].rstrip('.')}.", "code": code}, status, headers)


async def refuse(request: Request, error: Exception) -> Response:
    """The reply to an `HTTPException` or a `WinterPalaceError`."""
    if isinstance(error, HTTPException):
        return refusal(error.status_code, "request", error.detail, error.headers)
    for kind, status, code in _REFUSALS:
        if isinstance(error, kind):
            return refusal(status, code, str(error))
    return refusal(400, "request", str(error))
