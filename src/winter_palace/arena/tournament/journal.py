"""The rounds played so far, and a line for each table that sums them up, from which a run is resumed."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import msgspec

from winter_palace.arena.deals import DealResult
from winter_palace.arena.record_file import append_whole
from winter_palace.formats.outputs import explained
from winter_palace.text import plain


class TableFault(msgspec.Struct, frozen=True, omit_defaults=True):
    player: int
    cause: str
    count: int
    detail: str = ""
    """Given, with the request, for the player's first fault of this cause."""
    request: str = ""


class TableResult(msgspec.Struct, frozen=True, omit_defaults=True):
    """One lineup's rounds. Each list is in the order of `players`."""

    deal: int
    players: list[int]
    wins: list[float]
    tokens: list[int]
    all_tokens: int
    decisions: list[int]
    """Those that were timed."""
    seconds: list[float]
    slowest: list[float]
    size: int
    """Of its rounds in the file of records, in bytes."""
    checksum: int
    faults: list[TableFault] = []


class Journal:
    """A table counts once its rounds and then its line are whole on disk. What follows is played again."""

    def __init__(self, rounds: Path, tables: Path) -> None:
        self._paths = rounds, tables
        self._reported: set[tuple[int, str]] = set()

    def __enter__(self) -> Self:
        with ExitStack() as files:
            self._rounds, self._tables = (files.enter_context(p.open("ab", buffering=0)) for p in self._paths)
            self._files = files.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._files.close()

    def recover(self) -> Iterator[tuple[TableResult, bytes]]:
        """Each table that counts, with its rounds. Once they have been read, both files end there."""
        rounds_end = tables_end = 0
        with self._paths[0].open("rb") as rounds, self._paths[1].open("rb") as tables:
            for line in tables:
                try:
                    table = msgspec.json.decode(line, type=TableResult)
                except (msgspec.DecodeError, UnicodeError):
                    break
                records = rounds.read(max(table.size, 0))
                if not line.endswith(b"\n") or _checksum(table, records) != table.checksum:
                    break
                rounds_end, tables_end = rounds_end + len(records), tables_end + len(line)
                self._reported.update((fault.player, fault.cause) for fault in table.faults)
                yield table, records
        for stream, end in (self._rounds, rounds_end), (self._tables, tables_end):
            stream.truncate(end)
            stream.seek(end)

    def append(self, deals: Sequence[DealResult]) -> list[tuple[TableResult, bytes]]:
        added = [self._summed_up(deal) for deal in deals]
        with explained(self._paths[0]):
            append_whole(self._rounds, b"".join(records for _, records in added))
        with explained(self._paths[1]):
            append_whole(self._tables, b"".join(msgspec.json.encode(table) + b"\n" for table, _ in added))
        return added

    def _summed_up(self, deal: DealResult) -> tuple[TableResult, bytes]:
        records = "".join(f"{record}\n" for record in deal.records).encode()
        times = [takings.decision_seconds for takings in deal.takings]
        table = TableResult(
            deal=deal.lineup.deal,
            players=list(deal.lineup.players),
            wins=[takings.wins for takings in deal.takings],
            tokens=[takings.tokens for takings in deal.takings],
            all_tokens=deal.tokens,
            decisions=[len(seconds) for seconds in times],
            seconds=[round(sum(seconds, 0.0), 6) for seconds in times],
            slowest=[round(max(seconds, default=0.0), 6) for seconds in times],
            size=len(records),
            checksum=0,
            faults=list(self._faults(deal)),
        )
        return msgspec.structs.replace(table, checksum=_checksum(table, records)), records

    def _faults(self, deal: DealResult) -> Iterator[TableFault]:
        for key, count in Counter((fault.player, fault.cause.value) for fault in deal.faults).items():
            if key in self._reported:
                yield TableFault(*key, count)
            else:
                self._reported.add(key)
                first = next(fault for fault in deal.faults if (fault.player, fault.cause.value) == key)
                yield TableFault(*key, count, plain(first.detail), first.request)


def _checksum(table: TableResult, records: bytes) -> int:
    return zlib.crc32(msgspec.json.encode(msgspec.structs.replace(table, checksum=0)) + records)
