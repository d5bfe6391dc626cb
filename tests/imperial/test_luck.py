from random import Random

import numpy as np
import pytest
from stacking import TABLES, random_positions

from winter_palace.ai import player
from winter_palace.ai.imperial.weights import Networks, Riposte, shipped_weights
from winter_palace.arena import luck as luck_module
from winter_palace.arena import run
from winter_palace.arena.luck import luck
from winter_palace.rules import CLASSIC, WINTER_PALACE, Round


@pytest.fixture(params=["shipped", "nonsense"])
def any_critic(request, monkeypatch):
    if request.param == "nonsense":
        critic = np.random.default_rng(1).normal(0, 0.15, shipped_weights().critic.shape).astype(np.float32)
        nonsense = shipped_weights()._replace(critic=critic)
        monkeypatch.setattr(
            luck_module, "shipped_networks", lambda: Networks(nonsense, Riposte(None, nonsense))
        )
    luck_module._mean_deal.cache_clear()
    yield
    luck_module._mean_deal.cache_clear()


@pytest.mark.parametrize("told", ["nothing", "mixes", "everything"])
def test_luck_has_a_mean_of_zero_for_unequal_players_under_any_critic(any_critic, told):
    players, rng, lucks = [player("casual"), player("random")], Random(1), []
    askable = {seat: lambda view, p=p: p.decide(view, rng).mix for seat, p in enumerate(players)}
    for _ in range(700):
        table, mixes = Round.deal(CLASSIC, CLASSIC.shuffled(rng), 2, 0), []
        while not table.over:
            move, mix = players[table.turn].decide(table.view(table.turn), rng)
            table, mixes = table.play(move), [*mixes, mix]
        given = {"nothing": (), "mixes": (mixes,), "everything": (mixes, askable, [0])}[told]
        lucks.append(luck(table, *given)[0])

    assert np.std(lucks) > 0.1
    assert abs(np.mean(lucks)) < 3 * np.std(lucks) / len(lucks) ** 0.5


def test_the_luck_of_a_last_turn_averages_exactly_to_what_came_before(any_critic):
    """Over every last draw and move, the luck is that of the round so far."""
    checked = 0
    for seed in range(60):
        *_, before, last, end = [None, *random_positions(WINTER_PALACE, 4, seed)]
        if last.board.deck_size == 1 and len(before.resolve(end.moves[-2]).owed) == 1:
            waiting, mean, earlier = before.resolve(end.moves[-2]), np.zeros(4), [None] * len(last.moves)
            for card in waiting.undrawn:
                drawn = waiting.draw(card)
                mix = [1 / len(drawn.legal)] * len(drawn.legal)
                askable = {drawn.turn: lambda view: [1 / len(view.legal)] * len(view.legal)}
                for move in drawn.legal:
                    whole = luck(drawn.play(move), [*earlier, mix], askable)
                    mean += np.subtract(whole, luck(drawn, earlier, askable)) * mix[0] / 2
            np.testing.assert_allclose(mean, 0, atol=1e-5)
            checked += 1
    assert checked >= 3


def test_a_searcher_is_asked_about_other_draws_only_late_in_the_round():
    asked = {0: set(), 1: set()}

    def ask(view):
        asked[view.seat].add(view.board.deck_size)
        return [1 / len(view.legal)] * len(view.legal)

    for seed in range(30):
        *positions, table = random_positions(CLASSIC, 2, seed)
        mixes = [[1 / len(position.legal)] * len(position.legal) for position in positions]
        luck(table, mixes, {0: ask, 1: ask}, searchers=[0])

    assert max(asked[0]) == 5 and max(asked[1]) == 10


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_one_seats_good_luck_is_the_others_bad_luck(rules, seats):
    *_, table = random_positions(rules, seats, seed=1)
    assert sum(luck(table)) == pytest.approx(0, abs=1e-4)


def test_the_adjusted_rate_needs_under_a_third_of_the_rounds():
    brainy = run(["brainy", "casual", "casual", "casual"], 300, seed=1, jobs=1, luck=True).players[0]
    (low, high), (adjusted_low, adjusted_high) = brainy.ci95, brainy.adjusted_ci95

    assert (adjusted_high - adjusted_low) ** 2 < (high - low) ** 2 / 3
    assert low < adjusted_high and adjusted_low < high
