"""The coach's routes."""

from collections.abc import Iterable
from itertools import chain

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from winter_palace.formats.coach_requests import (
    HistoryQuery,
    PracticeQuery,
    ProgressQuery,
    PuzzleAnswer,
    PuzzleQuery,
    RoundQuery,
)
from winter_palace.formats.records import dump_record
from winter_palace.formats.table_requests import Step
from winter_palace.server.coach.shelf import MAX_FILE
from winter_palace.server.coach.tutor import Tutor
from winter_palace.server.game import Game
from winter_palace.server.replies import post, read_body, reply


def coach_routes(game: Game) -> list[BaseRoute]:
    tutor = Tutor(game)

    async def open_file(request: Request) -> Response:
        key = await run_in_threadpool(tutor.shelf.open, await read_body(request, MAX_FILE))
        return reply({"file": key, "rounds": len(tutor.shelf.file(key))})

    def download(request: Request) -> Response:
        source = request.query_params.get("source")
        if source is not None:
            shelved = tutor.shelf.find(source)
            return _records(f"round-{shelved.number}", [f"{dump_record(shelved.record)}\n".encode()])
        batches = tutor.shelf.history()
        # Read before the reply starts, so that a save which cannot be read gets a refusal.
        return _records("history", chain([next(batches, b"")], batches))

    return [
        post("/api/coach/ponder", Step, tutor.ponder),
        post("/api/coach/hint", Step, tutor.hint),
        post("/api/coach/minds", Step, tutor.minds),
        post("/api/coach/replay", RoundQuery, tutor.replay),
        post("/api/coach/review", RoundQuery, tutor.review),
        post("/api/coach/practice", PracticeQuery, tutor.practice),
        post("/api/coach/puzzle", PuzzleQuery, tutor.puzzle),
        post("/api/coach/answer", PuzzleAnswer, tutor.answer),
        post("/api/coach/history", HistoryQuery, tutor.history),
        post("/api/coach/progress", ProgressQuery, tutor.progress),
        Route("/api/coach/open", open_file, methods=["POST"]),
        Route("/api/coach/records", download),
    ]


def _records(name: str, lines: Iterable[bytes]) -> Response:
    headers = {"content-disposition": f'attachment; filename="winter-palace-{name}.jsonl"'}
    return StreamingResponse(lines, headers=headers, media_type="application/x-ndjson")
