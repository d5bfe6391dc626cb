"""Damaged notes give the view of some real round, or are refused in one short line that says where."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from live_game import check

from fuzzing.damage import blaming, random_round, record_file, refused
from winter_palace.coach import advise
from winter_palace.coach.notes import as_record, noted_view
from winter_palace.formats import BadRecordError, Notes, Record, dump_notes, read_rounds

_ADVISED = 0.02
"""The share of the notes read on which the search is run too."""


def random_notes(rng: Random) -> dict[str, Any]:
    round_ = random_round(rng)
    kinds = rng.choices(["human", "beginner", "strong", "cmd:bot"], k=round_.seats * rng.randrange(2))
    record = Record.of(round_, "ABCDEF"[: round_.seats], kinds=kinds, courtesy=rng.choice([None, None, 0]))
    return json.loads(dump_notes(Notes.of(record, round_.turn or 0)))


@contextmanager
def trials(rng: Random) -> Iterator[Callable[[], str]]:
    def trial() -> str:
        content = record_file(rng, random_notes)
        with blaming(content):
            try:
                found = list(read_rounds(io.BytesIO(content)))
            except BadRecordError as error:
                return refused(error)
            for notes in found:
                check([*read_rounds(io.BytesIO(dump_notes(notes).encode()))] == [notes], "they changed")
                events, real = noted_view(notes).events, as_record(notes).replay().view(notes.seat).events
                check(events == real[: len(events)], "no round gives their view")
                if not notes.awaits_draw and rng.random() < _ADVISED:
                    advise(notes)
            return "read"

    yield trial
