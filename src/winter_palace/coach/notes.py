"""Notes as the coach needs them: as the writer's view at the table, and as a round that fits."""

from dataclasses import replace

import numpy as np

from winter_palace.formats import Notes, Record
from winter_palace.inference import imagined
from winter_palace.rules import View, stream
from winter_palace.table import seated_view


def as_record(notes: Notes, shuffle: int = 0) -> Record:
    """A deal that fits the notes, and another for each `shuffle`. Only the writer's view of it is real."""
    table = notes.example()
    if shuffle:
        rng = np.random.default_rng(stream(shuffle, "redeal").getrandbits(64))
        table = imagined(notes.bare_view(drawn=False), rng)
    return Record.of(table, notes.players, kinds=notes.kinds, tokens=notes.tokens, courtesy=notes.courtesy)


def noted_view(notes: Notes) -> View:
    """What the table would hand the writer. If the notes stop before the writer's draw, so does the view."""
    record, bare = as_record(notes), notes.bare_view(drawn=False)
    seated = seated_view(record, record.replay(), notes.seat)
    return replace(seated, events=bare.events, hand=bare.hand, legal=seated.legal if bare.legal else ())
