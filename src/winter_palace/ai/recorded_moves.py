"""Picking whose moves to learn from, out of files of records."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from winter_palace.formats import BadRecordError, Record, read_records
from winter_palace.rules import Round, Seat, WinterPalaceError

_MOST_NAMES = 12


def records(files: Iterable[Path]) -> Iterator[Record]:
    for file in files:
        try:
            yield from read_records(file)
        except BadRecordError as error:
            raise BadRecordError(f"{file}: {error}") from None


def chosen_seats(
    rounds: Iterable[Record], names: Collection[str] = (), kinds: Collection[str] = ()
) -> Iterator[tuple[Round, set[Seat]]]:
    """Each round, with the seats that have one of `names` or of `kinds`; with neither, all of them.

    A seat for which the arena had to make a move is left out of that round. Finding no move is an error.
    """
    found, names_seen, kinds_seen = False, dict[str, None](), dict[str, None]()
    for record in rounds:
        round_ = record.replay()
        movers = round_.movers
        seats = {
            seat
            for seat in movers
            if not (names or kinds)
            or record.players[seat] in names
            or (record.kinds and record.kinds[seat] in kinds)
        } - {movers[index] for index in record.faults}
        if seats:
            found = True
            yield round_, seats
        for seen, labels in ((names_seen, record.players), (kinds_seen, record.kinds)):
            if len(seen) < _MOST_NAMES:
                seen.update(dict.fromkeys(label[:40] for label in labels))
    if not found and names_seen and (names or kinds):
        raise WinterPalaceError(
            f"no move is by {' or '.join((*names, *kinds))}: the records have the names "
            f"{', '.join(names_seen)}, and the kinds {', '.join(kinds_seen) or '(none)'}"
        )
    if not found:
        raise WinterPalaceError("the records hold no move to learn from")
