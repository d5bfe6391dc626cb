from random import Random

import numpy as np
import pytest

from winter_palace.arena import run
from winter_palace.arena.statistics import Durations, SequentialTest
from winter_palace.intervals import Rate, student_t


def covers(interval, truth):
    return interval[0] <= truth <= interval[1]


def test_four_copies_each_score_about_a_quarter():
    players = run(["random"] * 4, 2000, seed=1, jobs=1).players

    assert sum(player.win_rate for player in players) == pytest.approx(1)
    # Four intervals at 95% all cover only four times in five, so each gets 3.3 standard errors here.
    assert all(
        abs(player.win_rate - 0.25) < 0.032 and player.ci95[1] - player.ci95[0] < 0.042 for player in players
    )


def test_intervals_of_real_runs_cover_the_truth_about_95_times_in_100():
    runs = [run(["random"] * 4, 48, seed=seed, jobs=1) for seed in range(100)]
    covered = [covers(player.ci95, 0.25) for result in runs for player in result.players]

    assert 0.925 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize(("truth", "deals"), [(0.25, 25), (0.25, 100), (0.05, 100), (0.6, 50)])
def test_intervals_cover_when_the_rounds_of_a_deal_go_together(truth, deals):
    rng = np.random.default_rng(1)
    chances = rng.beta(2 * truth, 2 * (1 - truth), (1500, deals))
    covered = []
    for scores in rng.binomial(4, chances).tolist():
        rate = Rate()
        for score in scores:
            rate.add(score, 4)
        covered.append(covers(rate.interval(), truth))

    assert 0.93 <= np.mean(covered) <= 0.97


def test_an_interval_has_a_width_even_with_no_wins_or_one_deal():
    rate = Rate()
    rate.add(0, 4)
    assert rate.interval() == (0, 1)
    for _ in range(24):
        rate.add(0, 4)
    assert rate.interval() == pytest.approx((0, 0.041), abs=0.001)


def test_the_interval_without_luck_is_students():
    rate = Rate()
    for score in (-1, 1, 2, 2):
        rate.add(score, 1)

    assert rate.t_interval() == pytest.approx((1 - 2.2503, 1 + 2.2503), abs=1e-3)


@pytest.mark.parametrize(("degrees", "point"), [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)])
def test_students_t_agrees_with_the_tables(degrees, point):
    assert student_t(degrees) == pytest.approx(point, rel=1e-3)


def verdict(rng, mean, deals):
    test = SequentialTest(0.05)
    for _ in range(deals):
        test.add(0.5 if rng.random() < 0.5 + mean else -0.5)
        if test.sign:
            break
    return test.sign


def test_looking_after_every_deal_seldom_parts_equal_players():
    rng = Random(1)
    false_verdicts = sum(verdict(rng, 0, 600) != 0 for _ in range(500))

    assert 0 < false_verdicts <= 0.05 * 500


@pytest.mark.parametrize("sign", [1, -1])
def test_the_sequential_test_finds_a_real_difference(sign):
    rng = Random(2)

    assert [verdict(rng, sign * 0.1, 2000) for _ in range(30)] == [sign] * 30


def test_durations_keep_their_mean_and_percentile():
    durations = Durations()
    durations.extend(step / 1000 for step in range(1, 1001))

    assert durations.mean == pytest.approx(0.5005)
    assert 0.99 <= durations.percentile(99) <= 0.99 * 1.01
