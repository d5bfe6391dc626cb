import pickle
from random import Random

import numpy as np
import pytest
from stacking import stacked

from winter_palace.ai import player
from winter_palace.ai.imperial import OpponentModel, imperial_player, study
from winter_palace.ai.imperial.weights import WeightsError, read_networks, shipped_networks, shipped_weights
from winter_palace.formats import Record, dump_record
from winter_palace.formats.models import BadModelError
from winter_palace.kernel.minds import MINDS_SIZE, begin
from winter_palace.kernel.network import choose, new_desk, restyle
from winter_palace.kernel.state import GUESS, state_of
from winter_palace.rules import WINTER_PALACE, Move, Round


def rounds_of_a_player_with_habits(count):
    """Everyone plays their lower card where the rules allow, and a Guard always names the Tsarevna."""
    rng = Random(1)
    for _ in range(count):
        table = Round.deal(WINTER_PALACE, WINTER_PALACE.shuffled(rng), 4, 0)
        while not table.over:
            view = table.view(table.turn)
            moves = [move for move in view.legal if not view.is_suicide(move) and move.guess in (None, 8)]
            table = table.play(rng.choice([move for move in moves if move.card == moves[0].card]))
        yield table, range(4)


@pytest.fixture(scope="module")
def studied():
    return study(rounds_of_a_player_with_habits(300))


def test_a_studied_habit_changes_the_belief_about_that_seat_only(studied):
    view = stacked([1, 1, 1, 1], [2, 2, 3]).play(Move(2, 1)).play(Move(2, 0)).view(2)
    plain, knowing = imperial_player().believe(view), imperial_player({0: studied}).believe(view)

    def lower(chances):
        return chances[0]

    assert lower(knowing.hands[0]) < lower(plain.hands[0]) / 3
    assert lower(knowing.hands[1]) > lower(plain.hands[1]) * 0.8


def test_a_studied_habit_changes_the_search(studied):
    """The Tsarevna is a poor card to hold among Guards who always name her."""
    view = stacked([8, 1, 1, 1], [7]).view(0)
    unstyled = OpponentModel(studied.choices, (0.0,) * len(studied.style))
    plain, knowing = (
        imperial_player(dict.fromkeys(range(4), model)).advise(view, Random(1)).win_chances[0]
        for model in (unstyled, studied)
    )
    assert knowing < plain - 0.01


def test_few_rounds_leave_the_model_near_self_play(studied):
    none, few = study([]), study(rounds_of_a_player_with_habits(1))

    assert none.decisions == 0 < few.decisions < studied.decisions
    assert not any(none.style)
    assert np.linalg.norm(few.style) < np.linalg.norm(studied.style) / 3
    np.testing.assert_allclose(none.choices.cards, OpponentModel.self_play().choices.cards, atol=1e-4)


def test_a_saved_model_plays_as_it_did_and_serves_any_player(studied, tmp_path):
    file, view = tmp_path / "them.json", stacked([1, 1, 1, 1], [4, 2]).play(Move(4)).view(1)
    studied.save(file)

    direct = imperial_player(dict.fromkeys(range(4), studied))
    assert player(f"imperial,model={file}").decide(view, Random(1)) == direct.decide(view, Random(1))
    assert player(f"brainy,model={file}").decide(view, Random(1)).move in view.legal


def test_a_copy_sent_to_another_process_plays_alike():
    view, imperial = stacked([1, 1, 1, 1], [4, 2]).play(Move(4)).view(1), imperial_player()
    assert pickle.loads(pickle.dumps(imperial)).decide(view, Random(1)) == imperial.decide(view, Random(1))


def test_a_style_of_the_wrong_size_is_refused(studied, tmp_path):
    OpponentModel(studied.choices, (1.0, 2.0)).save(tmp_path / "short.json")
    with pytest.raises(BadModelError, match="style"):
        OpponentModel.load(tmp_path / "short.json")


def test_a_style_without_terms_for_bluffs_opens_as_one_that_has_none(studied, tmp_path):
    OpponentModel(studied.choices, studied.style[:249]).save(tmp_path / "them.json")
    assert OpponentModel.load(tmp_path / "them.json").style == studied.style[:249] + (0.0,) * 9


def test_a_habit_of_naming_the_card_kept_is_learned():
    def rounds():
        rng = Random(1)
        for _ in range(60):
            table = Round.deal(WINTER_PALACE, WINTER_PALACE.shuffled(rng), 4, 0)
            while not table.over:
                view = table.view(table.turn)
                bluffs = [move for move in view.legal if move.guess == view.kept(move)]
                table = table.play(rng.choice(bluffs or view.legal))
            yield table, range(4)

    position, thoughts, desk = state_of(stacked([1, 6, 2, 3], [4])), np.zeros(MINDS_SIZE, "f"), new_desk()
    begin(position, thoughts)
    count = choose(position, thoughts, shipped_weights().policy, desk)
    restyle(position, np.array(study(rounds()).style, "f"), count, desk)
    assert sum(p for a, p in zip(desk.actions[:count], desk.chances, strict=False) if GUESS[a] == 4) > 0.8


def test_weights_read_back_as_written(tmp_path):
    (tmp_path / "w.npz").write_bytes(shipped_networks().to_bytes())
    np.testing.assert_equal(read_networks(tmp_path / "w.npz"), shipped_networks())


def test_weights_without_a_riposte_play_and_advise(tmp_path):
    np.savez(tmp_path / "w.npz", format=1, **shipped_weights()._asdict())
    searcher, view = player(f"imperial,weights={tmp_path / 'w.npz'}"), stacked([1, 2, 3, 4], [5]).view(0)

    assert read_networks(tmp_path / "w.npz").riposte is None
    assert searcher.decide(view, Random(1)).move in view.legal
    assert 0.1 < max(searcher.advise(view, Random(1)).win_chances) < 0.5


def test_learn_for_imperial_writes_what_study_gives(cli, tmp_path):
    rounds = list(rounds_of_a_player_with_habits(20))
    lines = [dump_record(Record.of(table, list("abcd"))) for table, _ in rounds]
    (tmp_path / "games.jsonl").write_text("\n".join(lines))
    status, _, _ = cli("learn", tmp_path / "games.jsonl", "--for-imperial", "-o", tmp_path / "them.json")

    assert status == 0
    assert OpponentModel.load(tmp_path / "them.json").style == study(rounds).style


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "format 2"),
        ({"policy": np.zeros(3)}, "wrong size"),
        ({"critic": np.array([object()])}, "not a weights file"),
        ({"novice": np.zeros(3)}, "not a weights file"),
        ({"padding": np.zeros(3_000_000)}, "limit"),
    ],
)
def test_bad_weights_are_refused(tmp_path, changes, cause):
    np.savez_compressed(tmp_path / "w.npz", **{"format": 1, **shipped_weights()._asdict(), **changes})
    with pytest.raises(WeightsError, match=cause):
        read_networks(tmp_path / "w.npz")


@pytest.mark.parametrize("content", [b"", b"weights", shipped_networks().to_bytes()[:5000]], ids=len)
def test_a_file_that_holds_no_weights_is_refused(tmp_path, content):
    (tmp_path / "w.npz").write_bytes(content)
    with pytest.raises(WeightsError, match="not a weights file"):
        read_networks(tmp_path / "w.npz")
