"""Notes as the coach needs them: as the writer's view at the table, and as a round that fits."""

from dataclasses import replace

from winter_palace.engine.arrays import generator
from winter_palace.formats import Notes, Record
from winter_palace.inference import imagined
from winter_palace.rules import Round, View, stream
from winter_palace.table import seated_view


def redeal(view: View, shuffle: int) -> Round:
    """A round that gives this view, and another for each `shuffle`."""
    return imagined(view, generator(stream(shuffle, "redeal")))


def as_record(notes: Notes, shuffle: int = 0) -> Record:
    """A deal that fits the notes, and another for each `shuffle`. Only the writer's view of it is real."""
    round_ = redeal(notes.bare_view(drawn=False), shuffle) if shuffle else notes.example()
    return Record.of(round_, notes.players, kinds=notes.kinds, tokens=notes.tokens, courtesy=notes.courtesy)


def noted_view(notes: Notes) -> View:
    """What the table would hand the writer. If the notes stop before the writer's draw, so does the view."""
    record, bare = as_record(notes), notes.bare_view(drawn=False)
    seated = seated_view(record, record.replay(), notes.seat)
    return replace(seated, events=bare.events, hand=bare.hand, legal=seated.legal if bare.legal else ())
