"""Good input, and ways to damage it. Most damage keeps the JSON whole, to get past the parser."""

import copy
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from live_game import check

from winter_palace.formats import Record, dump_record
from winter_palace.rules import RULE_SETS, Round
from winter_palace.rules.playing import played_on, shuffled_round

WORDS = [
    "", " ", "classic", "winter-palace", "human", "imperial", "move", "belief", "advice", "draw", "see",
    "swap", "out", "aside", "discard", "play", "Пётр", "🂡", "\ud800", "\x00", "\x1b[2J", "a\nb", "<b>",
    "%s{0}", "'; --", "../..", "²", "٣", "-1", "9" * 40, "x" * 3000,
    "modern", "Classic", "bury", "Spy", "king", "0", "3.0", "null",
]  # fmt: skip
NUMBERS = [
    -1,
    9,
    16,
    100,
    10**9,
    2**31,
    2**53,
    2**63,
    -(2**63),
    2**64,
    10**400,
    0.5,
    1.0,
    1e308,
    float("nan"),
]
FIELDS = ["card", "target", "guess", "seat", "by", "courtesy", "goal", "tokens", "attacks", "faults", "kinds",
"keep", "under", "count", "cards", "drew", "saw", "loser", "discarded", "redrew", "aside"]  # fmt: skip
SCRAPS = [
    b"{", b"}", b"[", b"]", b'"', b"\\", b",", b":", b"\n", b"\r", b"\0", b"\xff", b"\xef\xbb\xbf",
    b"\xff\xfe", b"\xed\xa0\x80", b"\\ud800", b"\\u", b"null", b"-", b"1e999", b"9" * 5000, b"[" * 3000,
    b'{"a":' * 2000,
]  # fmt: skip


def random_round(rng: Random) -> Round:
    """A round of random legal moves, stopped anywhere."""
    rules = rng.choice(list(RULE_SETS.values()))
    start = shuffled_round(rules, rng.choice(rules.seat_counts), rng)
    return played_on(start, lambda view: rng.choice(view.legal) if rng.random() < 0.87 else None)


def random_record(rng: Random) -> dict[str, Any]:
    round_ = random_round(rng)
    counts = [rng.randrange(8) for _ in range(round_.seats)]
    optional = {
        "kinds": rng.choices(["human", "casual", "brainy", "imperial", "cmd:bot"], k=round_.seats),
        "tokens": counts,
        "knockouts": counts,
        "attacks": [counts] * round_.seats,
        "courtesy": rng.randrange(round_.seats),
        "helped": True,
        "faults": [0][: len(round_.moves)],
    }
    record: dict[str, Any] = json.loads(dump_record(Record.of(round_, "ABCDEF"[: round_.seats])))
    return record | {name: value for name, value in optional.items() if rng.random() < 0.4}


def record_file(rng: Random, written: Callable[[Random], Any] = random_record) -> bytes:
    """One or two rounds, laid out and encoded in any of the ways that are read, and then damaged."""
    rounds = [damaged_value(written(rng), rng) for _ in range(rng.choice([1, 1, 2]))]
    indent, escaped = rng.choice([None, None, 0, 2]), rng.random() < 0.5
    text = "\n".join(json.dumps(each, indent=indent, ensure_ascii=escaped) for each in rounds)
    encoding = rng.choice(["utf-8", "utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
    return damaged_bytes(
        text.replace("\n", rng.choice(["\n", "\r\n"])).encode(encoding, "surrogatepass"), rng
    )


def damaged_json(value: Any, rng: Random) -> bytes:
    return damaged_bytes(json.dumps(damaged_value(value, rng)).encode(), rng)


def damaged_value(value: Any, rng: Random) -> Any:
    holder = [copy.deepcopy(value)]
    for _ in range(rng.choice([0, 1, 1, 1, 2, 4])):
        parent, key = rng.choice(list(_places(holder)))
        match rng.randrange(6), parent:
            case 0, _ if parent is not holder:
                del parent[key]
            case 1, list() if parent is not holder:
                parent.insert(key, copy.deepcopy(rng.choice(parent)))
            case 1, dict():
                parent[rng.choice(FIELDS)] = _odd_value(rng)
            case 2, _:
                parent[key] = _odd_value(rng)
            case _ if isinstance(parent[key], list):
                rng.shuffle(parent[key])
            case _:
                parent[key] = rng.choice(WORDS) if isinstance(parent[key], str) else rng.randrange(10)
    return holder[0]


def damaged_bytes(content: bytes, rng: Random) -> bytes:
    while rng.random() < 0.25:
        start = rng.randrange(len(content) + 1)
        end = rng.choice([start, start + 1, start + rng.randrange(40), len(content)])
        repeated = content[start:end][:500] * rng.choice([2, 300])
        filling = rng.choice([b"", rng.randbytes(rng.randrange(1, 5)), rng.choice(SCRAPS), repeated])
        content = content[:start] + filling + content[end:]
    return content


@contextmanager
def blaming(attempt: bytes) -> Iterator[None]:
    """Put the input into the report of whatever it causes."""
    try:
        yield
    except Exception as error:
        error.add_note(f"the input: {attempt!r:.3000}")
        raise


def refused(error: Exception) -> str:
    """The outcome of a file that is refused, which must be in one short line that says where."""
    check(re.fullmatch(r"line \d+: .{1,300}", str(error)), f"an unclear refusal: {error}")
    return "refused"


def _places(parent: Any) -> Iterator[tuple[Any, Any]]:
    for key in parent if isinstance(parent, dict) else range(len(parent)):
        yield parent, key
        if isinstance(parent[key], dict | list):
            yield from _places(parent[key])


def _odd_value(rng: Random) -> Any:
    scalar = rng.choice([rng.randrange(10), rng.choice(NUMBERS), rng.choice(WORDS), None, True])
    return rng.choice([scalar, scalar, scalar, [scalar] * rng.randrange(6), {}])
