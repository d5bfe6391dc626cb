"""A damaged file is told by `winter-palace replay`, or refused in one short line that says where."""

import io
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from random import Random

from live_game import check

from fuzzing.damage import blaming, record_file, refused
from winter_palace.cli.replay import replay
from winter_palace.formats import BadRecordError, dump_record, read_records


@contextmanager
def trials(rng: Random) -> Iterator[Callable[[], str]]:
    def trial() -> str:
        file.write_bytes(content := record_file(rng))
        with blaming(content), redirect_stdout(io.StringIO()) as told:
            try:
                replay(file, as_json=rng.random() < 0.3)
            except BadRecordError as error:
                return refused(error)
            check(not re.search("[\0-\t\v-\x1f\x7f-\x9f]", told.getvalue()), "a control code was printed")
            for record in read_records(file):
                check([*read_records(io.BytesIO(dump_record(record).encode()))] == [record], "it changed")
            return "replayed"

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rounds.jsonl")
        yield trial
