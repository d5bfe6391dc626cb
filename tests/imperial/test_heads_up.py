"""Two seats with the 16 cards: the solver, and the exact measure of how far any player can be exploited."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pyspiel
import pytest
from stacking import random_positions, stacked

import winter_palace.adapters.openspiel  # noqa: F401
from winter_palace.ai import Decision, player
from winter_palace.ai.imperial.advice import solution_for
from winter_palace.ai.imperial.heads_up.playing import action_of
from winter_palace.ai.imperial.heads_up.solver import solve
from winter_palace.ai.imperial.heads_up.states import LOSS, WIN, States, after, branches, legal
from winter_palace.ai.imperial.perceptor import BlueprintPerceptor
from winter_palace.ai.imperial.search import actions_of, evaluate
from winter_palace.arena.exploitability import LocalBestResponse, exploitability, strategy_of
from winter_palace.coach import Judge
from winter_palace.coach.reasons import Reasons
from winter_palace.language.narration import Narrator
from winter_palace.rules import CLASSIC, GUARD, PRIEST, TSAR, Move, rule_set

SMALL = rule_set("classic:1113348")


class Uniform:
    def decide(self, view, rng):
        return Decision(view.legal[0], [1 / len(view.legal)] * len(view.legal))


def public(position):
    board, mover = position.board, position.turn
    face_up = [*board.aside, *board.discards[0], *board.discards[1]]
    unseen = [CLASSIC.copies[card] - face_up.count(card) for card in CLASSIC.values]
    return States(
        *map(
            np.array, ([unseen], [board.total(mover) - board.total(1 - mover)], [board.protected[1 - mover]])
        )
    )


def test_the_solvers_moves_lead_where_the_rules_do():
    for position in (
        each for seed in range(150) for each in random_positions(CLASSIC, 2, seed) if not each.over
    ):
        mover, states = position.turn, public(position)
        view, held = position.view(mover), position.held(1 - mover) - 1
        moves = {
            (action_of(mover, move), view.kept(move) - 1): move for move in view.sensible if move.card != 8
        }
        assert all(legal(states)[0][place] for place in moves)
        for (action, kept), move in moves.items():
            then, branch = (
                position.play(move),
                branches().leads_to[int(states.shielded[0]), action, kept, held],
            )
            assert (branch == WIN, branch == LOSS) == (then.board.out[1 - mover], then.board.out[mover])
            if not then.over:
                assert all(map(np.array_equal, after(states, np.array([branch])), public(then)))


def test_the_first_seat_wins_the_known_value_of_the_seven_card_game():
    states = States(np.array([[2, 1, 1, 1, 1, 0, 0, 1]]), np.zeros(1, int), np.zeros(1, bool))
    values = solve(states, np.ones((1, 2, 8), np.float32), 120, None).values
    assert (values * states.pairs).sum() / states.pairs.sum() == pytest.approx(0.547, abs=0.001)


def test_exact_exploitability_is_what_openspiel_finds():
    game = pyspiel.load_game("winter_palace", {"rules": SMALL.name, "players": 2})
    expected = pyspiel.exploitability(game, pyspiel.UniformRandomPolicy(game))
    assert exploitability(strategy_of(Uniform(), 1, 1), SMALL) == pytest.approx(expected) and expected > 0.1


def test_with_no_lean_imperial_cannot_be_exploited_and_leaning_costs_less_than_its_blueprint_gives_away():
    balanced, leaning, blueprint = (
        exploitability(strategy_of(player(name), 1, 1), SMALL)
        for name in ("imperial,lean=0", "imperial", "imperial,search=0")
    )
    assert balanced < 0.003 and balanced < leaning < 0.015 < blueprint


def test_leaning_fully_makes_the_moves_that_the_search_finds_best_against_the_model():
    """The model's worlds are built from public facts, and the search's from the real history."""
    own, regrets = BlueprintPerceptor(), {"imperial,lean=0": [], "imperial,lean=1": []}
    for position in (
        each for seed in range(25) for each in random_positions(CLASSIC, 2, seed) if not each.over
    ):
        view = replace(position.view(position.turn), kinds=("casual", "casual"))
        posterior, rng = own.posterior(view), np.random.default_rng(1)
        worths = evaluate(posterior, posterior.samples([60], rng)[0], actions_of(posterior), rng).worths
        for name, found in regrets.items():
            found.append(worths.max() - worths @ player(name).decide(view, Random(1)).mix)
    balanced, leaning = map(np.mean, regrets.values())
    assert leaning < balanced / 3


def test_a_local_best_response_reads_the_victims_hand_from_its_strategy(cli):
    def names_its_own_card(view):
        return {Move(GUARD, 1, view.kept(Move(GUARD))): 1.0} if GUARD in view.hand else {}

    position = stacked([TSAR, PRIEST], [GUARD, GUARD], rules=CLASSIC).play(Move(GUARD, 1, TSAR))
    reader = LocalBestResponse(names_its_own_card)
    assert reader.decide(position.view(1), Random(1)).move == Move(GUARD, 0, TSAR)

    status, out, _ = cli("exploit", "random", "--rules", "classic", "--local", "--rounds", 60, "--json")
    assert status == 0 and json.loads(out)["adjusted_ci95"][0] > 0.55
    assert "--rules classic" in cli("exploit", "random", "--local")[2]


def test_the_coach_shows_a_mix_whose_moves_it_does_not_call_errors():
    judge, mixes = Judge(), 0
    for seed in range(6):
        view = next(iter(random_positions(CLASSIC, 2, seed)))
        view = view.view(view.turn)
        opinion = judge.opinion(view)
        reasons = Reasons(view, opinion, Narrator(CLASSIC, "AB", view.seat))
        belief = judge.posterior(view).belief()
        solved = solution_for(view, belief).win_chances @ belief.hands[1 - view.seat]
        assert [opinion.chances[move] for move in view.legal] == pytest.approx(solved, abs=1e-4)
        for move, share in opinion.mix.items():
            assert opinion.grade(move) in ("best", "good") and f"{share:.0%} of the time" in reasons.why(move)
        mixes += bool(opinion.mix)
        assert not opinion.mix or sum(opinion.mix.values()) == pytest.approx(1, abs=0.03)
    assert 0 < mixes < 6


def test_an_outside_bot_is_sampled_and_a_whole_deck_is_refused(cli):
    bot = f"cmd:{sys.executable} {Path(__file__).parents[2] / 'examples' / 'counting_bot.py'}"
    status, out, _ = cli("exploit", bot, "--rules", SMALL.name, "--exact", "--samples", "1", "--json")
    assert status == 0 and 0.01 < json.loads(out)["exploitability"] < 0.5
    status, _, error = cli("exploit", "random", "--rules", "classic", "--exact")
    assert status == 2 and "8 cards at most" in error


def test_a_decision_is_the_same_whatever_the_player_has_been_asked_before():
    used = player("imperial")
    for position in (
        each for seed in range(4) for each in random_positions(CLASSIC, 2, seed) if not each.over
    ):
        view = position.view(position.turn)
        assert used.decide(view, Random(1)) == player("imperial").decide(view, Random(1))
