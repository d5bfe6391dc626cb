"""Playing on from a recorded position, outside the score. The same moves always give the same round."""

from dataclasses import replace
from functools import partial

from winter_palace.coach.judge import view_stream
from winter_palace.coach.motives import built_in
from winter_palace.coach.notes import redeal
from winter_palace.formats.records import Record
from winter_palace.rules import AnyMove, IllegalMoveError, Seat, View
from winter_palace.rules.playing import played_on
from winter_palace.table import seated_view


def rewound(record: Record, moves: int) -> Record:
    """The record after its first `moves` moves."""
    return replace(record, moves=record.moves[:moves], faults=())


def redealt(record: Record, seat: Seat, shuffle: int) -> Record:
    """The same position as `seat` sees it, with the cards that it has not seen dealt afresh."""
    round_ = redeal(record.replay().view(seat), shuffle)
    return replace(record, deck=round_.deck, moves=round_.moves)


def with_move(record: Record, seat: Seat, move: AnyMove) -> Record:
    """The record after `seat` makes `move`."""
    round_ = record.replay()
    if round_.turn != seat:
        raise IllegalMoveError("the round is over" if round_.over else "it is not your turn")
    round_.check(move)
    return replace(record, moves=(*record.moves, move))


def with_replies(line: Record, seat: Seat, original: Record, stand_in: str) -> Record:
    """`line` once the others have moved, up to the next turn of `seat` or the end.

    They repeat their moves of `original` for as long as it is followed. After that each is played by the
    built-in player that the record names for it, or else by `stand_in`.
    """
    made = list(line.moves)

    def choose(view: View) -> AnyMove | None:
        if view.seat == seat:
            return None
        if (
            line.deck == original.deck
            and list(original.moves[: len(made)]) == made
            and len(made) < len(original.moves)
        ):
            move = original.moves[len(made)]
        else:
            opponent = built_in(line.kinds[view.seat] if line.kinds else "") or built_in(stand_in)
            assert opponent is not None
            move = opponent.decide(view, view_stream(view, "reply")).move
        made.append(move)
        return move

    return replace(line, moves=played_on(line.replay(), choose, partial(seated_view, line)).moves)
