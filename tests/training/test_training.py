import json

import numpy as np
import pytest
from stacking import stacked

from winter_palace.ai.imperial.weights import read_weights, shipped_weights
from winter_palace.kernel import minds, network, state
from winter_palace.rules import WINTER_PALACE
from winter_palace.training import descent
from winter_palace.training.course import CheckpointError, Course, Plan
from winter_palace.training.learner import Rival, fresh_weights, win_rate


def test_the_kernel_runs_the_network_that_was_trained():
    position, thoughts = state.state_of(stacked([1, 2, 3, 4], [5])), np.zeros(minds.MINDS_SIZE, np.float32)
    policy, desk = shipped_weights().policy, network.new_desk()
    minds.begin(position, thoughts)
    network.choose(position, thoughts, policy, desk)

    expected = descent._outputs(descent._layers(policy, network.POLICY_WIDTHS), desk.policy_inputs)
    np.testing.assert_allclose(desk.layers[-1, : network.POLICY_OUTPUTS], expected, atol=1e-3)


def test_an_interrupted_run_ends_as_an_unbroken_one_and_has_learned(cli, tmp_path):
    plan, file = Plan(steps=16, seed=3), tmp_path / "weights.npz"
    broken = Course(plan, tmp_path / "weights.checkpoint.npz")

    def interrupt():
        if broken.done == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        broken.run(interrupt)
    status, out, _ = cli("train", file, "--steps", 16, "--seed", 3, "--plot", tmp_path / "curve.png")
    broken.run(lambda: None)

    assert status == 0 and "win rate" in out and (tmp_path / "curve.png").stat().st_size > 1000
    for resumed, unbroken in zip(read_weights(file), broken.weights, strict=True):
        np.testing.assert_array_equal(resumed, unbroken)
    assert win_rate(broken.weights, Rival(fresh_weights(0).policy), WINTER_PALACE, 4, 20_000, 1) > 0.262
    with pytest.raises(CheckpointError, match="another run"):
        Course(Plan(steps=17, seed=3), tmp_path / "weights.checkpoint.npz")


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
    assert not np.array_equal(read_weights(tmp_path / "x.npz").policy, shipped_weights().policy)
