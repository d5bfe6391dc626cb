import pytest
from stacking import TABLES, random_positions

from winter_palace.kernel import random_rounds, rules
from winter_palace.kernel import state as layout
from winter_palace.rules import WINTER_PALACE, BadDealError


def moves_of(mask):
    return {move for action, move in enumerate(layout.MOVES) if mask >> action & 1}


def comparable(state):
    left = state[layout.LEFT]
    return [*state[: layout.SHOWN], left, *state[layout.DECK : layout.DECK + left]]


@pytest.mark.parametrize(("rule_set", "seats"), TABLES)
def test_kernel_agrees_with_the_rules_after_every_move(rule_set, seats):
    for seed in range(600):
        positions = random_positions(rule_set, seats, seed)
        before = next(positions)
        state = layout.state_of(before)
        for after in positions:
            view = before.view(before.turn)
            assert moves_of(rules.legal(state)) == set(before.legal)
            safe = {move for move in view.legal if not view.is_suicide(move)}
            assert moves_of(rules.sensible(state)) == (safe or set(view.legal))
            rules.step(state, layout.ACTION_OF[after.moves[-1]])
            while not layout.is_over(state) and not state[layout.DRAWN]:
                rules.draw(state, state[layout.LEFT] - 1)
            assert comparable(state) == comparable(layout.state_of(after))
            assert layout.is_over(state) == after.over
            before = after
        assert rules.leaders(state) == sum(1 << seat for seat in before.winners)


@pytest.mark.parametrize(("rule_set", "seats"), TABLES)
def test_random_seats_share_the_wins_evenly(rule_set, seats):
    wins = random_rounds(rule_set, seats, 200_000, seed=1)

    assert sum(wins) == pytest.approx(200_000)
    assert wins == pytest.approx([200_000 / seats] * seats, rel=0.015)
    assert (
        wins == random_rounds(rule_set, seats, 200_000, seed=1) != random_rounds(rule_set, seats, 200_000, 2)
    )


def test_kernel_refuses_a_table_that_the_rules_do_not_have():
    with pytest.raises(BadDealError):
        random_rounds(WINTER_PALACE, 3, 1, seed=1)
