"""`turns` says what each move came to."""

import pytest
from stacking import played, random_positions, stacked

from winter_palace.rules import MODERN, RULE_SETS, Keep, Move, Outcome, Play


@pytest.mark.parametrize(
    ("hands", "drawn", "move", "outcome", "out", "victor"),
    [
        ([1, 5, 2, 2], 4, Move(1, 1, 5), Outcome.HIT, 1, 0),
        ([1, 5, 2, 2], 4, Move(1, 1, 6), Outcome.MISSED, None, None),
        ([3, 5, 2, 2], 6, Move(3, 1), Outcome.WON, 1, 0),
        ([3, 5, 2, 2], 4, Move(3, 1), Outcome.LOST, 0, 1),
        ([3, 5, 2, 2], 5, Move(3, 1), Outcome.TIED, None, None),
        ([5, 8, 2, 2], 4, Move(5, 1), Outcome.FATAL, 1, 0),
        ([5, 1, 2, 2], 8, Move(5, 0), Outcome.FATAL, 0, None),
        ([5, 1, 2, 2], 8, Move(8), Outcome.FATAL, 0, None),
        ([5, 1, 2, 2], 4, Move(5, 1), Outcome.REDREW, None, None),
        ([6, 1, 2, 2], 4, Move(6, 1), Outcome.SWAPPED, None, None),
        ([7, 1, 2, 2], 4, Move(7), Outcome.NOTHING, None, None),
    ],
)
def test_each_outcome_is_public(hands, drawn, move, outcome, out, victor):
    (turn,) = stacked(hands, [drawn]).play(move).view(3).turns
    assert (turn.outcome, turn.out, turn.victor) == (outcome, out, victor)


def test_a_move_against_a_protected_seat_is_blocked():
    table = played(stacked([4, 1, 2, 2], [5, 3]), Move(4), Move(1, 0, 5))
    assert [turn.outcome for turn in table.turns] == [Outcome.PROTECTED, Outcome.BLOCKED]


def test_a_chancellors_turn_holds_his_draws_and_his_choice():
    table = played(stacked([6, 0, 0], [1, 2, 3], MODERN), Move(6), Keep(3, (2, 1)))
    (own,), (other,) = table.view(0).turns, table.view(1).turns
    assert (own.drew, own.extra, own.under) == (1, (2, 3), (2, 1))
    assert (other.drew, other.extra, other.buried, other.under) == (None, (None, None), 2, None)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_only_the_next_movers_draw_lies_between_two_turns(rules):
    for seed in range(30):
        *_, table = random_positions(rules, 4, seed)
        starts = [index for index, event in enumerate(table.events) if type(event) is Play]
        assert [turn.start for turn in table.turns] == starts
        assert [turn.end for turn in table.turns] == [start - 1 for start in starts[1:]] + [len(table.events)]
