"""Puzzles: positions in which one move is clearly best. Each is a record that stops at seat 0's turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Final

from winter_palace.ai import player
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.judge import Judge, Opinion, view_stream
from winter_palace.coach.lesson import ROUND
from winter_palace.formats.records import Record, read_records
from winter_palace.rules import WINTER_PALACE, Move, Round, View, stream

SHIPPED: Final = Path(__file__).with_name("puzzles.jsonl")
CLEAR: Final = 0.05
"""How far the answer stands above every other move, in win chance."""

_OBVIOUS: Final = 0.5
"""A position is no puzzle if `casual` finds its answer this often."""
_ALIKE: Final = 0.2
"""The largest share of a set whose answers play the same card."""


@cache
def shipped() -> tuple[Record, ...]:
    return tuple(read_records(SHIPPED))


def mine(wanted: int, seed: int, judge: Judge) -> Iterator[Record]:
    """Puzzles from Imperial's self-play, at most one a round."""
    answers: Counter[int] = Counter()
    imperial = player("imperial,search=0")
    for number in count():
        rng = stream(seed, number, "puzzle")
        table = Round.deal(WINTER_PALACE, WINTER_PALACE.shuffled(rng), 4, rng.randrange(4))
        while table.turn is not None and not table.board.out[0]:
            view = table.view(table.turn)
            move = imperial.decide(view, rng).move
            # The cheap tests come first, on the network's move, which is nearly always the answer.
            promising = view.seat == 0 and answers[move.card] < _ALIKE * wanted and _is_subtle(view, move)
            if promising and (opinion := judge.opinion(view)).best == move and is_clear(opinion):
                answers[move.card] += 1
                yield replace(Record.of(table, ROUND.players), kinds=("human", *["imperial"] * 3))
                break
            table = table.play(move)
        if answers.total() == wanted:
            return


def is_clear(opinion: Opinion, gap: float = CLEAR) -> bool:
    _, *others = opinion.chances
    return all(opinion.loss(move) >= gap and opinion.grade(move) in ERRORS for move in others)


def _is_subtle(view: View, answer: Move) -> bool:
    if len(view.moves) < 2 or sum(not view.is_suicide(move) for move in view.legal) < 2:
        return False
    mix = player("casual").decide(view, view_stream(view, "puzzle")).mix or ()
    return mix[view.legal.index(answer)] <= _OBVIOUS
