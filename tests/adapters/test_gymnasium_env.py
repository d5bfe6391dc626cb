import json
import re
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import (
    DictInfoToList,
    NormalizeObservation,
    NormalizeReward,
    RecordEpisodeStatistics,
)

from winter_palace.adapters import vector
from winter_palace.adapters.encoding import action_mask, move_of, observation
from winter_palace.adapters.gymnasium import env, vector_env
from winter_palace.ai import BadPlayerError, Decision
from winter_palace.rules import IllegalMoveError, Round, rule_set

ROOT = Path(__file__).parents[2]
TABLES = [("winter-palace", 4), ("classic", 2), ("classic", 3), ("modern", 2), ("modern", 4), ("modern", 6)]


def any_allowed(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(-1)


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_gymnasiums_own_check_passes(rules, seats):
    check_env(env(rules, seats, beliefs=seats == 2, render_mode="ansi"), skip_render_check=True)


class Shadow:
    """Follows each of a vector environment's rounds through the rules, with the same cards and actions."""

    def __init__(self, monkeypatch, rules, seats, beliefs):
        self.rules, self.seats, self.beliefs, self.rng = (
            rule_set(rules),
            seats,
            beliefs,
            np.random.default_rng(1),
        )
        self.tables, self.finished, self.compared = {}, {}, 0
        self.game = game = vector_env(24, rules, seats, self.opponents, beliefs)
        dealt, drawn, own, cards = game._dealt, game._drawn, game._own_actions, vector.random_cards

        def drawing(rounds):
            self.numbers = rounds.numbers
            return drawn(rounds)

        def choosing(policy, rounds):
            self.numbers = rounds.numbers[rounds.batch.seats[0].argsort(kind="stable")]
            return own(policy, rounds)

        game._dealt, game._drawn, game._own_actions = (
            lambda numbers: self.deal(dealt(numbers)),
            drawing,
            choosing,
        )
        monkeypatch.setattr(vector, "random_cards", lambda *arguments: self.draw(cards(*arguments)))

    def deal(self, rounds):
        for column, number in enumerate(rounds.numbers):
            seats, hands = rounds.batch.seats[:, column], rounds.batch.hands[:, column]
            table = Round.begin(self.rules, self.rules.deck, self.seats, int(seats[0]))
            aside = np.repeat(range(len(self.rules.values)), rounds.piles.aside[:, column])
            for card in (*hands[seats.argsort()], *aside):
                table = table.draw(self.rules.values[card])
            self.finished[number], self.tables[number] = self.tables.get(number), table
        return rounds

    def draw(self, cards):
        for number, card in zip(self.numbers, cards, strict=True):
            if card >= 0:
                self.tables[number] = self.tables[number].draw(self.rules.values[card])
        return cards

    def opponents(self, seen, masks):
        return self.act(self.numbers, seen, masks, agent=False)

    def act(self, numbers, seen, masks, agent):
        actions = any_allowed(masks, self.rng)
        for number, row, mask, action in zip(numbers, seen, masks, actions, strict=True):
            table = self.tables[number]
            view = table.view(0 if agent else table.turn)
            if not view.legal:
                assert (row.any(), np.flatnonzero(mask).tolist()) == (False, [0])
                continue
            np.testing.assert_allclose(row, observation(view, beliefs=self.beliefs), atol=1e-5 * self.beliefs)
            assert np.array_equal(mask, action_mask(view))
            self.tables[number], self.compared = table.resolve(move_of(view, action)), self.compared + 1
        return actions


@pytest.mark.parametrize(
    ("rules", "seats", "beliefs", "steps"),
    [*((*table, False, 10) for table in TABLES), ("modern", 3, True, 3)],
)
def test_every_seat_of_the_vector_env_sees_and_is_paid_what_the_rules_give(
    monkeypatch, rules, seats, beliefs, steps
):
    shadow = Shadow(monkeypatch, rules, seats, beliefs)
    seen, _ = shadow.game.reset(seed=1)
    for _ in range(steps):
        seen, rewards, done, _, _ = shadow.game.step(
            shadow.act(range(24), seen, shadow.game.action_masks(), agent=True)
        )

        assert seen in shadow.game.observation_space
        assert rewards == pytest.approx([shadow.finished[n].payoffs[0] if done[n] else 0 for n in range(24)])
    assert shadow.compared > 24 * steps


@pytest.mark.parametrize(("rules", "seats"), [("winter-palace", 4), ("modern", 6)])
def test_an_agent_who_plays_like_the_opponents_gets_a_fair_share(rules, seats):
    """Leaving out the rounds that end before its first move would give it more."""
    rng = np.random.default_rng(1)
    game = vector_env(20_000, rules, seats, lambda _, masks: any_allowed(masks, rng))
    seen, _ = game.reset(seed=1)
    first, paid = np.ones(20_000, bool), np.zeros(20_000)
    assert not seen.any(1).all(), "some rounds are over already"
    while first.any():
        _, rewards, done, _, _ = game.step(any_allowed(game.action_masks(), rng))
        paid, first = paid + rewards * first, first & ~done

    assert paid.mean() == pytest.approx(1 / seats, abs=0.01)


def test_a_round_that_ends_before_the_agent_moves_is_an_episode_of_one_step():
    game, rewards = env("classic", 2, "random"), set()
    for seed in range(100):
        seen, _ = game.reset(seed=seed)
        if not game.view().legal:
            assert (seen.any(), np.flatnonzero(game.action_masks()).tolist()) == (False, [0])
            _, reward, done, _, info = game.step(0)
            assert info.pop("action_mask").tolist() == game.action_masks().tolist()
            assert (done, info) == (True, {"win_share": reward, "forfeited": False})
            rewards.add(reward)

    assert rewards == {0, 1}


@pytest.mark.parametrize("opponents", ["random", lambda _, masks: masks.argmax(1)], ids=["random", "own"])
def test_a_vector_of_one_plays_round_after_round(opponents):
    game = vector_env(1, opponents=opponents, beliefs=True)
    game.reset(seed=1)

    assert 3 < sum(game.step(game.action_masks().argmax(1))[2][0] for _ in range(20)) < 20


def test_the_single_env_seats_each_opponent_in_turn_order():
    class Witness:
        def __init__(self):
            self.seats = set()

        def decide(self, view, rng):
            self.seats.add(view.seat)
            return Decision(rng.choice(view.legal))

    witnesses = [Witness(), Witness()]
    game = env("modern", 4, [witnesses[0], "casual", witnesses[1]])
    for seed in range(5):
        game.reset(seed=seed)
        while not game.step(game.action_masks().argmax())[2]:
            assert np.array_equal(game.action_masks(), action_mask(game.view()))

    assert [witness.seats for witness in witnesses] == [{1}, {3}]


def test_a_masked_action_forfeits_the_round_in_both_envs():
    one, many = env(), vector_env(50)
    one.reset(seed=1)
    moving = many.reset(seed=1)[0].any(1)
    _, rewards, done, _, info = many.step(many.action_masks().argmin(1))

    _, reward, ended, _, told = one.step(one.action_masks().argmin())
    assert (reward, ended, told["win_share"], told["forfeited"]) == (-1, True, 0, True)
    assert done.all()
    assert np.array_equal(rewards == -1, moving)
    assert np.array_equal(info["final_info"]["forfeited"], moving)


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_imperial_beats_a_random_agent_and_a_seed_repeats_the_run(rules):
    def run(opponents):
        game, rng = (
            RecordEpisodeStatistics(vector_env(300, rules, 4, opponents), buffer_length=10**4),
            np.random.default_rng(1),
        )
        game.reset(seed=1)
        for _ in range(5):
            game.step(any_allowed(game.unwrapped.action_masks(), rng))
        return list(game.return_queue)

    assert run("random") == run("random")
    assert np.mean(run("imperial,search=0")) < np.mean(run("random")) - 0.03


@pytest.mark.parametrize(
    ("attempt", "error", "cause"),
    [
        (lambda: vector_env(2, opponents="brainy"), BadPlayerError, "env.. takes any player"),
        (lambda: env(opponents=["casual"]), BadPlayerError, "needs 3 opponents, not 1"),
        (lambda: vector_env(2).step([0, 0]), ResetNeeded, "reset"),
        (
            lambda: vector_env(9, opponents=lambda _, masks: masks.argmin(1)).reset(seed=1),
            IllegalMoveError,
            "mask forbids",
        ),
        (lambda: vector_env(9, opponents=lambda *_: 3).reset(seed=1), IllegalMoveError, "whole numbers"),
    ],
)
def test_a_mistake_is_named(attempt, error, cause):
    with pytest.raises(error, match=cause):
        attempt()


@pytest.mark.parametrize("actions", [[0, -1], [0, 42], [0.0, 1.0], [0]])
def test_numbers_that_are_no_actions_are_refused(actions):
    game = vector_env(2)
    game.reset(seed=1)

    with pytest.raises(IllegalMoveError):
        game.step(actions)


def test_the_manuals_examples_run():
    pytest.importorskip("pyspiel")
    manual = (ROOT / "docs" / "adapters.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)

    assert len(examples) == 7
    # MaskablePPO needs PyTorch, which is too large for the tests.
    for example in (example for example in examples if "sb3_contrib" not in example):
        exec(example, {})


def test_the_training_example_gives_a_player_that_the_arena_seats(cli, tmp_path, monkeypatch):
    pytest.importorskip("jax")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.setattr("sys.argv", ["train_agent.py", "--updates", "1"])
    runpy.run_path(str(ROOT / "examples" / "train_agent.py"), run_name="__main__")
    status, out, _ = cli(
        "arena", "py:trained_agent:Agent", *["random"] * 3, "--rounds", 8, "--jobs", 1, "--json"
    )

    assert status == 0
    assert json.loads(out[out.index("{") :])["players"][0]["faults"] == {}


def test_the_id_gives_one_game_to_make_and_to_make_vec():
    one, many = gymnasium.make("WinterPalace-v0"), gymnasium.make_vec("WinterPalace-v0", 2)
    (seen, info), (rows, infos) = one.reset(seed=3), many.reset(seed=3)

    assert np.array_equal(seen, rows[0])
    assert np.array_equal(info["action_mask"], infos["action_mask"][0])
    assert info["action_mask"][one.action_space.sample(info["action_mask"])]


@pytest.mark.parametrize("opponents", ["random", "casual"])
def test_gymnasiums_vector_wrappers_work_and_no_seat_forfeits(opponents):
    games = gymnasium.make_vec("WinterPalace-v0", 16, rules="modern", seats=3, opponents=opponents)
    counted = RecordEpisodeStatistics(games, buffer_length=1000)
    wrapped, rng = DictInfoToList(NormalizeReward(NormalizeObservation(counted))), np.random.default_rng(1)
    (_, infos), was_done, ended = wrapped.reset(seed=1), np.zeros(16, bool), 0
    for _ in range(20):
        masks = np.array([info["action_mask"] for info in infos])
        assert np.array_equal(masks, games.action_masks())
        # The step after the last is the reset, and its action is ignored.
        _, _, done, _, infos = wrapped.step(np.where(was_done, masks.argmin(1), any_allowed(masks, rng)))
        assert not any(info.get("forfeited") for info in infos)
        assert not (done & was_done).any()
        assert ["win_share" in info for info in infos] == done.tolist()
        was_done, ended = done, ended + done.sum()

    assert len(counted.return_queue) == ended > 40


def test_a_reset_mask_leaves_the_other_rounds_as_they_were():
    games, rng = vector_env(30, autoreset_mode="Disabled"), np.random.default_rng(1)
    _, info = games.reset(seed=1)
    for _ in range(6):
        seen, _, done, _, info = games.step(any_allowed(info["action_mask"], rng))
        assert done.any() and not info["forfeited"].any() and not seen[done].any()
        with pytest.raises(ResetNeeded, match="reset_mask"):
            games.step(np.zeros(30, int))
        after, again = games.reset(options={"reset_mask": done})
        assert np.array_equal(after[~done], seen[~done]) and after[done].any()
        assert np.array_equal(again["action_mask"][~done], info["action_mask"][~done])
        info = again
