"""`perfect` against playing out every order of the deck with the rules themselves."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from stacking import played, random_positions, stacked

from winter_palace.ai import ChoiceModel
from winter_palace.ai.choice_model import shapes
from winter_palace.ai.perceptors import Perfect
from winter_palace.rules import (
    BARON,
    CLASSIC,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    Move,
    Round,
)

# Arbitrary weights leave no symmetry behind which a mistake could hide.
_RNG = np.random.default_rng(3)
MODEL = ChoiceModel(**{name: _RNG.uniform(0.01, 1, shape) for name, shape in shapes(CLASSIC).items()})


def histories(table, view, weight=1.0):
    """Every way of drawing the cards that looks like `view`, with its probability."""
    seen = len(table.events)
    if table.view(view.seat).events != view.events[:seen]:
        return
    if seen == len(view.events):
        yield table, weight
    elif table.owed:
        shown = view.events[seen].card
        for card, copies in Counter(table.undrawn).items():
            if shown in (None, card):
                yield from histories(table.draw(card), view, weight * copies / len(table.undrawn))
    elif (move := view.moves[len(table.moves)]) in table.legal:
        chosen = MODEL.likelihood(table.board, table.turn, move)[sum(table.hands[table.turn]) - move.card - 1]
        yield from histories(table.resolve(move), view, weight * chosen)


def assert_exact(table, viewer):
    view = table.view(viewer)
    others = [seat for seat in table.board.standing if seat != viewer]
    joint, deck = np.zeros((8,) * len(others)), np.zeros(8)
    for end, weight in histories(Round.begin(table.rules, table.rules.deck, table.seats, table.first), view):
        joint[tuple(end.hands[seat][0] - 1 for seat in others)] += weight
        np.add.at(deck, np.array(end.undrawn) - 1, weight)
    belief = Perfect(MODEL).believe(view)
    assert np.allclose(belief.joint, joint / joint.sum(), rtol=0, atol=1e-12)
    assert np.allclose(belief.deck, deck / deck.sum(), rtol=0, atol=1e-12)
    for axis, seat in enumerate(others):
        assert np.allclose(belief.hands[seat], np.moveaxis(belief.joint, axis, 0).reshape(8, -1).sum(axis=1))


@pytest.mark.parametrize("seed", range(10))
def test_two_seats_at_the_end_of_a_random_round(seed):
    positions = [table for table in random_positions(CLASSIC, 2, seed) if not table.over]
    table = positions[min(len(positions) - 1, 5)]
    assert_exact(table, Random(seed).randrange(2))


STORIES = {
    "a tie, and then one of the two moves": (
        [KNYAZ, KNYAZ, GUARD], [BARON, GUARD], [Move(BARON, 1), Move(GUARD, 0, TSAR)],
    ),
    "a won duel": ([TSAR, PRIEST, GUARD], [BARON], [Move(BARON, 1)]),
    "a lost duel": ([PRIEST, TSAR, GUARD], [BARON], [Move(BARON, 1)]),
    "others swap": ([TSAREVNA, PRIEST, GUARD], [GUARD, TSAR], [Move(GUARD, 1, KNYAZ), Move(TSAR, 0)]),
    "a swap with the viewer": ([TSAREVNA, PRIEST, GUARD], [TSARITSA, TSAR], [Move(TSARITSA), Move(TSAR, 2)]),
    "a Knyaz on a tied hand": (
        [PRIEST, PRIEST, GUARD], [BARON, KNYAZ], [Move(BARON, 1), Move(KNYAZ, 0)],
    ),
    "a Knyaz on its player": ([KNYAZ, PRIEST, GUARD], [GUARD, TSAR], [Move(KNYAZ, 0)]),
}  # fmt: skip


@pytest.mark.parametrize("story", STORIES)
def test_three_seats(story):
    hands, draws, moves = STORIES[story]
    assert_exact(played(stacked(hands, draws, CLASSIC), *moves), viewer=2)


def test_four_seats():
    table = stacked([FREYLINA, GUARD, FREYLINA, GUARD], [BARON])
    assert_exact(table.play(Move(BARON, 2)), viewer=1)
