"""What the table adds to a round: earlier rounds' tokens and rivalries, the courtesy, and who sits where."""

from dataclasses import replace
from typing import NamedTuple

from winter_palace.formats.records import Record
from winter_palace.rules import Keep, Round, Seat, View


class Score(NamedTuple):
    """What lasts from round to round, as in a record."""

    tokens: tuple[int, ...]
    knockouts: tuple[int, ...]
    attacks: tuple[tuple[int, ...], ...]

    @classmethod
    def before(cls, record: Record) -> "Score":
        none = (0,) * len(record.players)
        return cls(record.tokens or none, record.knockouts or none, record.attacks or (none,) * len(none))

    @classmethod
    def after(cls, record: Record) -> "Score":
        before, round_ = cls.before(record), record.replay()
        knockouts, attacks = list(before.knockouts), [list(row) for row in before.attacks]
        for turn in round_.turns:
            if turn.move.target is not None and turn.move.target != turn.seat:
                attacks[turn.move.target][turn.seat] += 1
            if turn.victor is not None:
                knockouts[turn.victor] += 1
        tokens = tuple(map(sum, zip(before.tokens, round_.tokens, strict=True)))
        return cls(tokens, tuple(knockouts), tuple(map(tuple, attacks)))


def seated_view(record: Record, round_: Round, seat: Seat) -> View:
    """What `seat` is handed at `round_`, which is one of the record's positions."""
    view, spared = round_.view(seat), spared_seat(record, round_)
    offered = view.legal
    if spared is not None and spared != seat:
        polite = tuple(move for move in offered if isinstance(move, Keep) or move.target != spared)
        if not all(map(view.is_suicide, polite)):
            offered = polite
    return replace(with_score(record, view), legal=offered, courtesy=spared, kinds=record.kinds)


def with_score(record: Record, view: View) -> View:
    """The view with the match's goal, and the tokens and rivalries that stood before the round."""
    attacks, goal = record.attacks[view.seat] if record.attacks else (), record.rules.goals.get(view.seats)
    return replace(view, tokens=record.tokens, knockouts=record.knockouts, attacks=attacks, goal=goal)


def spared_seat(record: Record, round_: Round) -> Seat | None:
    """The seat that the courtesy still covers: it ends with that seat's first move."""
    seat = record.courtesy
    if seat is None or round_.board.out[seat]:
        return None
    return None if any(turn.seat == seat for turn in round_.turns) else seat
