import json

import numpy as np
import pytest
from stacking import stacked

from winter_palace.ai.imperial.weights import read_networks, shipped_networks, shipped_weights
from winter_palace.kernel import minds, network, state
from winter_palace.kernel.glance import glance
from winter_palace.rules import WINTER_PALACE, Move
from winter_palace.training import descent, plans
from winter_palace.training.course import CheckpointError, Course
from winter_palace.training.learner import Rival, fresh_weights, win_rate


def test_the_kernel_runs_the_network_that_was_trained():
    position, thoughts = state.state_of(stacked([1, 2, 3, 4], [5])), np.zeros(minds.MINDS_SIZE, np.float32)
    policy, desk = shipped_weights().policy, network.new_desk()
    minds.begin(position, thoughts)
    network.choose(position, thoughts, policy, desk)

    expected = descent._outputs(descent._layers(policy, network.POLICY_WIDTHS), desk.policy_inputs)
    np.testing.assert_allclose(desk.layers[-1, : network.POLICY_OUTPUTS], expected, atol=1e-3)


def test_an_interrupted_run_ends_as_an_unbroken_one_and_has_learned(cli, tmp_path):
    file = tmp_path / "weights.npz"
    broken = Course(*plans.self_play(steps=16, seed=3), tmp_path / "weights.checkpoint.npz")

    def interrupt():
        if broken.done == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        broken.run(interrupt)
    status, out, _ = cli("train", file, "--steps", 16, "--seed", 3, "--plot", tmp_path / "curve.png")
    broken.run(lambda: None)

    assert status == 0 and "win rate" in out and (tmp_path / "curve.png").stat().st_size > 1000
    for resumed, unbroken in zip(read_networks(file).weights, broken.weights, strict=True):
        np.testing.assert_array_equal(resumed, unbroken)
    assert win_rate(broken.weights, Rival(fresh_weights(0).policy), WINTER_PALACE, 4, 20_000, 1) > 0.262
    first = read_networks(file)
    (tmp_path / "weights.riposte.checkpoint.npz").unlink()
    assert cli("train", file, "--steps", 16, "--seed", 3)[0] == 0 and first.riposte is not None
    np.testing.assert_equal(read_networks(file), first)
    with pytest.raises(CheckpointError, match="another run"):
        Course(*plans.self_play(steps=17, seed=3), tmp_path / "weights.checkpoint.npz")


def test_the_shipped_riposte_beats_novices_by_more_than_self_play_does():
    weights, (novice, riposte) = shipped_networks()
    usual, knowing = (
        win_rate(own._replace(readings=riposte.readings), Rival(novice), WINTER_PALACE, 4, 10_000, 1)
        for own in (weights, riposte)
    )
    assert 0.27 < usual < knowing - 0.03


def test_a_glance_favours_high_protected_and_unseen_cards():
    def shares(move):
        position, thoughts, wins = state.state_of(dealt), np.zeros(minds.MINDS_SIZE, "f"), np.zeros(4, "f")
        minds.begin(position, thoughts)
        minds.advance(position, thoughts, np.ones(minds.READINGS_SHAPE, "f"), state.ACTION_OF[move])
        glance(position, thoughts, np.array(plans._TASTES, "f"), wins)
        return wins

    dealt = stacked([2, 5, 5, 8], [4])
    looked, sheltered = shares(Move(2, 1)), shares(Move(4))
    assert looked.sum() == pytest.approx(1)
    assert looked[1] < looked[2] < looked[3]
    assert sheltered[0] / sheltered[2] > looked[0] / looked[2]


def test_a_damaged_checkpoint_is_reported_and_left_alone(cli, tmp_path):
    checkpoint = tmp_path / "w.checkpoint.npz"
    checkpoint.write_bytes(b"PK\x03\x04 cut off")
    status, _, err = cli("train", tmp_path / "w.npz")

    assert status == 2 and "damaged" in err
    assert checkpoint.read_bytes() == b"PK\x03\x04 cut off"


def test_the_exploiter_beats_a_weak_player(cli, tmp_path):
    budget = ["--watch", 100, "--steps", 3, "--rounds", 600, "--jobs", 1, "--save", tmp_path / "x.npz"]
    status, out, _ = cli("exploit", "random", *budget, "--json")
    report = json.loads(out)

    assert status == 0 and report["rounds"] == 600
    assert report["adjusted_ci95"][0] > 0.3 and report["win_rate_against_model"] > 0.3
    assert not np.array_equal(read_networks(tmp_path / "x.npz").weights.policy, shipped_weights().policy)
