import hashlib

import numpy as np
import pytest
from stacking import played, random_positions, stacked

from winter_palace.adapters.encoding import action_mask, encoding, move_of, observation
from winter_palace.rules import CLASSIC, MODERN, WINTER_PALACE, IllegalMoveError, Keep, Move

# Made by the adapters of version 1.0.
RELEASED = {
    (WINTER_PALACE, 4): "3bb97797e0b96a17",
    (CLASSIC, 4): "db4bb5792bef5f60",
    (CLASSIC, 3): "245b45973f05e0a4",
    (CLASSIC, 2): "a205509b653a8311",
}
TABLES = [(WINTER_PALACE, 4), (MODERN, 2), (MODERN, 6)]


def views(rules, seats, rounds):
    for seed in range(rounds):
        for table in random_positions(rules, seats, seed):
            yield from map(table.view, range(seats))


@pytest.mark.parametrize(("rules", "seats"), RELEASED)
def test_the_16_card_actions_and_observations_are_as_released(rules, seats):
    digest = hashlib.sha256()
    for view in views(rules, seats, 40):
        actions = bytes(encoding(rules, seats).action(view.seat, move) for move in view.legal)
        digest.update(observation(view, recall=True).tobytes() + actions)

    assert digest.hexdigest()[:16] == RELEASED[rules, seats]


def test_an_action_means_the_same_from_every_seat():
    code = encoding(WINTER_PALACE, 4)

    assert {code.action(seat, Move(1, (seat + 1) % 4, 2)) for seat in range(4)} == {1}


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_the_mask_allows_each_legal_move_once(rules, seats):
    for view in views(rules, seats, 8):
        moves = [move_of(view, action) for action in np.flatnonzero(action_mask(view))]

        assert len(moves) == len(view.legal)
        assert set(moves) == set(view.legal)


def parts_of(view):
    return encoding(view.rules, view.seats).named(observation(view))


def test_only_the_chancellors_player_sees_what_went_under_the_deck():
    table = played(stacked([6, 1, 2], [0, 9, 4], MODERN), Move(6), Keep(4, (9, 0)))
    mine, theirs = parts_of(table.view(0)), parts_of(table.view(1))

    assert mine["buried"].tolist() == theirs["buried"].tolist() == [1, 1, 0, 0]
    assert np.argwhere(mine["under"]).tolist() == [[0, 0], [1, 9]]
    assert not theirs["under"].any()


def test_a_chancellors_actions_name_the_card_kept_and_the_order_of_the_rest():
    view = played(stacked([6, 1, 2], [0, 4, 4], MODERN), Move(6)).view(0)
    first = encoding(MODERN, 3).actions - 20

    assert np.flatnonzero(action_mask(view)).tolist() == [first, first + 8, first + 9]
    assert [move_of(view, first + n) for n in (0, 8, 9)] == [
        Keep(0, (4, 4)),
        Keep(4, (0, 4)),
        Keep(4, (4, 0)),
    ]
    for impossible in (first + 1, first + 2):
        with pytest.raises(IllegalMoveError):
            move_of(view, impossible)


def test_the_spys_token_is_paid_for_by_every_seat():
    table = played(stacked([0, 2], [1, 1, 1, 1, 8], MODERN), Move(0), Move(8), Move(1, 1, 2))

    assert (table.tokens, table.payoffs) == ((2, 0), (1.5, -0.5))


def test_belief_features_give_a_seen_card_and_count_the_rest():
    table = played(stacked([2, 8, 3], [1, 7, 4, 1], CLASSIC), Move(2, 1), Move(7), Move(4))
    seen, unseen = observation(table.view(0), beliefs=True)[-16:].reshape(2, 8)

    assert seen.tolist() == pytest.approx([0] * 7 + [1])
    assert (unseen.sum(), unseen[6], unseen[7]) == pytest.approx((1, 0, 0))
