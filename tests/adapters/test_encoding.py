import hashlib
from random import Random

import numpy as np
import pytest
from stacking import random_positions

from winter_palace.adapters.encoding import action_mask, encoding, move_of, observation
from winter_palace.adapters.openspiel import resampled
from winter_palace.rules import CLASSIC, WINTER_PALACE, Move

# Made by the adapters of version 1.0.
RELEASED = {
    (WINTER_PALACE, 4): "3bb97797e0b96a17",
    (CLASSIC, 4): "db4bb5792bef5f60",
    (CLASSIC, 3): "245b45973f05e0a4",
    (CLASSIC, 2): "a205509b653a8311",
}
TABLES = [(WINTER_PALACE, 4)]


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
    for view in views(rules, seats, 20):
        moves = [move_of(view, action) for action in np.flatnonzero(action_mask(view))]

        assert len(moves) == len(view.legal)
        assert set(moves) == set(view.legal)


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_hidden_cards_change_no_observation(rules, seats):
    rng = Random(1)
    for seed in range(3):
        for table in random_positions(rules, seats, seed):
            other = resampled(table.view(1), rng.random)

            assert np.array_equal(*(observation(world.view(1), recall=True) for world in (table, other)))
