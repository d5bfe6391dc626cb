"""The posterior against playing out every order of the deck with the rules themselves."""

import numpy as np
import pytest
from enumeration import SMALL, every_history, moments

from winter_palace.ai import ChoiceModel
from winter_palace.ai.choice_model import shapes
from winter_palace.inference import histories
from winter_palace.inference import posterior as module
from winter_palace.inference.clues import Clues, Exchanged, Played, Tied
from winter_palace.inference.posterior import factored_posterior, posterior
from winter_palace.rules import MODERN, Bury, Keep, Round


def arbitrary(rules, seed):
    """Arbitrary weights leave no symmetry behind which a mistake could hide."""
    rng = np.random.default_rng(seed)
    return ChoiceModel(
        **{name: rng.uniform(0.05, 1, shape) for name, shape in shapes(rules).items()}, rules=rules
    )


def reading(model):
    return lambda turn: model.likelihood(turn.board, turn.seat, turn.move), model.keeping


def chance_of_moves(end, viewer, model):
    table, chance = Round.deal(end.rules, end.deck, end.seats, end.first), 1.0
    for move in end.moves:
        seat, hand = table.turn, table.hands[table.turn]
        if seat != viewer and isinstance(move, Keep):
            chance *= model.keep_policy(table.turns[-1], hand)[move]
        elif seat != viewer:
            chance *= model.likelihood(table.board, seat, move)[end.rules.index[sum(hand) - move.card]]
        table = table.play(move)
    return chance


def brute_force(view, model):
    index, size = view.rules.index, len(view.rules.values)
    others = [seat for seat in view.board.standing if seat != view.seat]
    joint, deck = np.zeros((size,) * len(others)), np.zeros(size)
    for end, chance in every_history(view):
        weight = chance * chance_of_moves(end, view.seat, model)
        joint[tuple(index[end.hands[seat][0]] for seat in others)] += weight
        np.add.at(deck, [index[card] for card in end.drawable], weight / len(end.drawable))
    return joint / joint.sum(), deck / deck.sum()


def small_views(seats, wanted):
    """Views that have what is wanted, and few enough histories for brute force to be quick."""
    for seed in range(300):
        for view in (table.view(table.turn) for table in moments(SMALL, seats, seed) if table.legal):
            if wanted(Clues(view)) and histories(view, 120, np.random.default_rng(0)).complete:
                yield view
                break


def has(clues, sort):
    return any(isinstance(clue, sort) for clue in clues.clues)


WANTED = {
    "a Chancellor's choice": (2, lambda clues: has(clues, Exchanged)),
    "a card that comes up": (2, lambda clues: has(clues, Exchanged) and clues.next_draw is not None),
    "the viewer's own choice": (3, lambda clues: clues.view.choosing and has(clues, Played)),
    "a tie": (3, lambda clues: has(clues, Tied)),
    "three opponents": (4, lambda clues: len(clues.before) == 3 and not clues.buried),
}


@pytest.mark.parametrize("case", WANTED)
def test_the_posterior_over_hands_and_the_next_card_is_exact(case):
    model = arbitrary(SMALL, 0)
    views = small_views(*WANTED[case])
    for view in (next(views), next(views)):
        found, (joint, deck) = posterior(view, *reading(model)), brute_force(view, model)

        assert np.allclose(found.joint, joint, rtol=0, atol=1e-12)
        assert np.allclose(found.deck, deck, rtol=0, atol=1e-12)
        for axis, hand in enumerate(filter(None, found.hands)):
            assert np.allclose(hand, np.moveaxis(joint, axis, 0).reshape(len(hand), -1).sum(axis=1))


def after_a_hidden_exchange(seats):
    views = (
        table.view(table.turn) for seed in range(9) for table in moments(MODERN, seats, seed) if table.legal
    )
    return [view for view in views if any(type(e) is Bury and e.cards is None for e in view.events)]


@pytest.mark.parametrize("seats", [3, 6])
def test_a_sampled_posterior_is_near_a_far_larger_one_and_the_factored_one_not_far_off(seats, monkeypatch):
    model = reading(arbitrary(MODERN, 0))
    views = after_a_hidden_exchange(seats)[:20:4]

    def chances(method):
        found = [method(view, *model) for view in views]
        return np.array([row for each in found for row in (*filter(None, each.hands), each.deck)])

    sampled, factored = chances(posterior), chances(factored_posterior)
    monkeypatch.setattr(module, "MOST_HISTORIES", 30_000)
    larger = chances(posterior)

    assert 0 < np.abs(sampled - larger).mean() < 0.006
    assert np.abs(factored - larger).mean() < 0.012
    assert (sampled[larger > 0] > 0).all()
