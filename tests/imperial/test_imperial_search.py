from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest
from stacking import TABLES, played, random_positions, stacked

from winter_palace.ai import PERCEPTORS, BadPlayerError, ChoiceModel, player
from winter_palace.ai.imperial import OpponentModel, imperial_player
from winter_palace.ai.imperial.caution import tempered
from winter_palace.ai.imperial.company import ImpossibleViewError, _likelihoods
from winter_palace.ai.imperial.opponents import TWO_SEATS, ordinary
from winter_palace.ai.imperial.position import Position
from winter_palace.ai.imperial.weights import shipped_networks
from winter_palace.ai.perceptors import Perfect
from winter_palace.ai.self_play import SelfPlay
from winter_palace.kernel.imagining import thin
from winter_palace.kernel.search import Effort, instinct
from winter_palace.rules import CLASSIC, WINTER_PALACE, Move, Round, See


def decisions(rounds, tables=TABLES):
    for rules, seats in tables:
        for seed in range(rounds):
            yield from (table for table in random_positions(rules, seats, seed) if not table.over)


def position_of(view):
    return Position(view, shipped_networks(), lambda seat: OpponentModel.self_play())


def test_histories_add_up_to_the_perfect_perceptors_belief():
    for table in decisions(25):
        view = table.view(table.turn)
        hidden = [seat for seat in view.board.standing if seat != view.seat]
        models = OpponentModel.self_play().choices, ordinary(view.seats)
        for company, model in zip(position_of(view)._companies, models, strict=True):
            joint = np.zeros((8,) * len(hidden))
            joint[tuple(company.hands[:, hidden].T - 1)] = company.masses / company.masses.sum()
            np.testing.assert_allclose(joint, Perfect(model).believe(view).joint, atol=1e-9)


def test_policy_is_given_the_same_inputs_whatever_is_hidden():
    rng = Random(1)
    for table in decisions(40):
        for company in position_of(table.view(table.turn))._companies:
            seen, desk = set(), company._desk
            for node in rng.choices(company._nodes.tolist(), k=8):
                count = instinct(company._found, node, company._policy, company._players, company._room, desk)
                seen.add((desk.policy_inputs.tobytes(), desk.traits[:count].tobytes()))
            assert len(seen) == 1


def test_it_tells_its_equals_from_novices_by_their_moves():
    def novices_share(name, seed):
        opponent, rng = player(name), Random(seed)
        table = Round.deal(WINTER_PALACE, WINTER_PALACE.shuffled(rng), 4, 0)
        while not table.over and len(table.moves) < 7:
            table = table.play(opponent.decide(table.view(table.turn), rng).move)
        return None if table.over else position_of(table.view(table.turn)).shares[1]

    among_equals, among_others = (
        np.mean([share for seed in range(80) if (share := novices_share(name, seed)) is not None])
        for name in ("imperial,search=0", "best-utility")
    )
    assert among_equals < 0.3 and among_others > 0.6


def test_its_own_moves_are_no_evidence_of_its_company():
    view = played(stacked([4, 1, 2, 3], [8]), Move(4)).view(0)
    assert (_likelihoods(view, ordinary(4).likelihood) == 1).all()
    opening = position_of(stacked([1, 2, 3, 4], [5]).view(0))
    np.testing.assert_allclose(opening.shares, [1 - 0.85**3, 0.85**3])


def test_it_names_its_own_card_often_but_far_from_always():
    imperial, rates = imperial_player(), []
    for kept in range(2, 9):
        view = stacked([1, 1, 1, 1], [kept]).view(0)
        mix = imperial.decide(view, Random(1)).mix
        rates.append(sum(chance for move, chance in zip(view.legal, mix, strict=True) if move.guess == kept))
    assert 0.15 < max(rates) < 0.4


def test_it_stakes_little_on_its_opponents_being_novices():
    imperial, stakes = imperial_player(), []
    for table in decisions(15, [(WINTER_PALACE, 4)]):
        view = table.view(table.turn)
        chances = imperial.advise(view, Random(1)).win_chances
        stakes.append(max(chances) - np.dot(imperial.decide(view, Random(2)).mix, chances))
    assert np.mean(stakes) < 0.01 and np.percentile(stakes, 95) < 0.04


@pytest.mark.parametrize("seats", [2, 4])
def test_tempered_advice_keeps_its_order_its_certainties_and_a_fair_share(seats):
    chances = np.array([0, 0.1, 1 / seats, 0.8, 1])
    drawn = tempered(chances, seats)

    np.testing.assert_allclose(drawn[::2], chances[::2])
    assert 0.1 < drawn[1] < drawn[2] < drawn[3] < 0.8


def test_the_two_seat_model_is_not_stale():
    model, games = ordinary(2), SelfPlay(rules=CLASSIC, seats=2)
    assert games.fingerprint(model) == model.source.fingerprint, (
        f"run `winter-palace learn --rules classic --seats 2 -o {TWO_SEATS}`"
    )


def test_hidden_cards_change_no_decision_and_no_advice():
    duel = Move(3, target=1)
    with_tsar, with_knyaz = (stacked([high, 1, 2, low], [3, 4]).play(duel) for high, low in ((6, 8), (5, 7)))
    one, other, imperial = with_tsar.view(2), with_knyaz.view(2), imperial_player()

    assert imperial.decide(one, Random(1)) == imperial.decide(other, Random(1))
    assert imperial.advise(one, Random(1)) == imperial.advise(other, Random(1))


def lookalikes(table):
    """Every round that looks the same to the mover and differs in the cards that are hidden now."""
    view = table.view(table.turn)
    hidden = [table.held(seat) for seat in table.board.standing if seat != table.turn]
    joint = Perfect(ChoiceModel.uniform()).believe(view).joint
    for order in set(permutations([*hidden, *table.undrawn])):
        if joint[tuple(card - 1 for card in order[: len(hidden)])] > 0:
            cards = iter(order)
            hands = [(next(cards),) if h and s != table.turn else h for s, h in enumerate(table.hands)]
            yield replace(table, hands=tuple(hands), deck=(*table.deck[: -len(table.undrawn)], *cards))


@pytest.mark.parametrize("name", ["imperial", "game-theoretic:priori"])
def test_a_certain_win_is_always_taken(name):
    searcher, found = player(name), 0
    for table in decisions(250):
        if table.board.deck_size <= 2:
            rounds = list(lookalikes(table))
            certain = [all(r.play(move).winners == (table.turn,) for r in rounds) for move in table.legal]
            if any(certain) and not all(certain):
                found += 1
                mix = searcher.decide(table.view(table.turn), Random(1)).mix
                assert sum(chance for chance, wins in zip(mix, certain, strict=True) if not wins) == 0
    assert found > 30


def test_a_card_that_was_seen_is_named_for_the_win():
    table = played(stacked([2, 8], [3, 3, 5, 1, 1, 6], CLASSIC), Move(2, 1), Move(1, 0, 5))

    assert imperial_player().decide(table.view(0), Random(1)).move == Move(1, 1, 8)


def test_a_move_that_both_policies_overlook_is_found():
    moves = [(7,), (1, 0, 5), (4,), (4,), (1, 1, 7), (2, 0), (1, 1, 8), (1, 2, 6), (2, 3)]
    table = played(stacked([7, 1, 5, 4], [8, 6, 4, 5, 1, 2, 1, 1, 2, 3]), *(Move(*move) for move in moves))
    view, swap = table.view(table.turn), Move(6, 3)

    assert position_of(view).instincts[:, view.legal.index(swap)].max() < -10
    assert imperial_player().decide(view, Random(1)).move == swap


def test_advice_on_the_last_move_is_exact():
    imperial, checked = imperial_player(), 0
    for table in decisions(150):
        if table.board.deck_size == 1 and len(table.board.standing) == 2:
            view = table.view(table.turn)
            position = position_of(view)
            position._companies[0]._players.surprises[:] = 1  # take the perceptor's belief as it is
            (rival,) = (seat for seat in table.board.standing if seat != table.turn)
            chances, expected = imperial.believe(view).hands[rival], np.zeros(len(view.legal))
            for alike in lookalikes(table):
                for i, move in enumerate(view.legal):
                    winners = alike.play(move).winners
                    expected[i] += chances[alike.held(rival) - 1] * (view.seat in winners) / len(winners)
            found = position._companies[0].search(position._actions, Effort(1e-6, 16), 1)
            np.testing.assert_allclose(found, expected, atol=1e-5)
            checked += 1
    assert checked > 20


def test_sampling_light_branches_keeps_their_mass_and_their_mean():
    masses, total = np.array([0.5, 0.02, 0.0, 0.13, 0.05, 0.3]), np.zeros(6)
    for phase in np.arange(0.0005, 1, 0.001):
        thinned = masses.copy()
        thin(thinned, 0.2, phase)
        assert thinned.sum() == pytest.approx(1)
        total += thinned
    np.testing.assert_allclose(total / 1000, masses, atol=1e-3)


@pytest.mark.parametrize("perceptor", PERCEPTORS)
def test_it_plays_with_any_perceptor_and_never_by_suicide(perceptor):
    searcher = player(f"game-theoretic:{perceptor},search=40")
    for table in decisions(2):
        view = table.view(table.turn)
        move = searcher.decide(view, Random(1)).move
        assert move in view.legal
        assert not view.is_suicide(move) or all(map(view.is_suicide, view.legal))


@pytest.mark.parametrize("name", ["imperial,search=50", "imperial,search=0"])
def test_it_keeps_to_the_moves_on_offer(name):
    for table in decisions(5, [(WINTER_PALACE, 4)]):
        view = table.view(table.turn)
        spared = replace(view, legal=tuple(move for move in view.legal if move.target != 0), courtesy=0)
        if spared.legal:
            assert player(name).decide(spared, Random(1)).move in spared.legal


def test_advice_rates_every_move_and_knows_suicide():
    view = stacked([8, 1, 2, 3], [5]).view(0)
    advice = imperial_player().advise(view, Random(1))

    for move, chance, noise in zip(view.legal, *advice, strict=True):
        assert chance == 0 if view.is_suicide(move) else 0.15 < chance < 0.7
        assert 0 <= noise < 0.02
    assert player("imperial,search=0").advise(view, Random(1)) is None


def test_a_view_that_no_deal_could_give_is_refused():
    table = stacked([2, 1, 1, 1], [8, 1, 1, 3, 3])
    for move in (Move(2, 1), Move(1, 2, 7), Move(1, 3, 7), Move(1, 2, 7)):
        table = table.play(move)
    view = table.view(0)
    forged = tuple(replace(event, card=8) if type(event) is See else event for event in view.events)

    with pytest.raises(ImpossibleViewError):
        imperial_player().decide(replace(view, events=forged), Random(1))


@pytest.mark.parametrize("options", ["search=-1", "search=lots", "search=99999999", "depth=2"])
def test_bad_options_are_named(options):
    with pytest.raises(BadPlayerError, match=options.partition("=")[0]):
        player(f"imperial,{options}")
