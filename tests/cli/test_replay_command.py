import io
import json

import pytest

DECK = [1, 6, 1, 5, 1, 2, 3, 1, 1, 2, 3, 4, 4, 5, 7, 8]
MOVES = [
    {"card": 1, "target": 1, "guess": 6},
    {"card": 1, "target": 3, "guess": 5},
    {"card": 1, "target": 2, "guess": 2},
]


def line(moves=MOVES, players=("Anna", "Boris", "Vera", "Gleb"), **more):
    record = {"format": 1, "rules": "winter-palace", "players": players, "first": 0, "deck": DECK}
    return json.dumps(record | {"moves": moves} | more) + "\n"


@pytest.fixture
def replay(cli, tmp_path):
    def run(text, *options):
        (tmp_path / "rounds.jsonl").write_text(text, encoding="utf-8")
        return cli("replay", tmp_path / "rounds.jsonl", *options)

    return run


def test_json_gives_a_line_a_round(replay):
    status, out, _ = replay(line() + line(MOVES[:2]), "--json")
    finished, unfinished = map(json.loads, out.splitlines())
    assert status == 0
    assert finished == {"over": True, "winners": [0], "hands": [3, None, None, None]}
    guesses = [{"card": 1, "target": 2, "guess": guess} for guess in range(2, 9)]
    assert unfinished == {
        "over": False,
        "winners": [],
        "hands": [1, None, 2, None],
        "turn": 0,
        "drawn": 3,
        "legal": [*guesses, {"card": 3, "target": 2}],
    }


def test_without_json_the_round_is_told_in_sentences(replay):
    told = replay(line(faults=[1]) + line(MOVES[:2])).out.splitlines()
    assert told[0] == "Round 1, winter-palace rules"
    assert told[2].startswith(" 1. Anna draws a Guard. Anna plays a Guard on Boris, guessing the Tsar.")
    assert "bot failed" in told[3]
    assert told[5].endswith("Anna wins the round.")
    assert told[-2] == "    The record stops here. Anna may play a Guard or a Baron."


def test_names_stay_text(replay):
    out = replay(line(players=["\x1b[2Jclear", "[bold]two\nlines", "\u202eПётр\x9b", "{0}%s"])).out
    for name in (r"\x1b[2Jclear", r"[bold]two\nlines", r"\u202eПётр\x9b", "{0}%s"):
        assert name in out
    assert out.replace("\n", "").isprintable()


def test_players_of_one_name_are_told_apart(replay):
    out = replay(line(players=["casual", "casual", "", "brainy"])).out
    assert "casual (seat 0) plays a Guard on casual (seat 1)" in out
    assert "Seat 2 plays a Guard on brainy," in out


def test_an_illegal_move_is_one_line_after_the_rounds_before_it(replay):
    status, out, err = replay(line() + line([MOVES[0], {"card": 8}]), "--json")
    assert (status, len(out.splitlines())) == (2, 1)
    assert err == 'winter-palace: line 2: move 2, {"card": 8}, is illegal: the player holds no Tsarevna\n'


def test_an_empty_file_a_missing_file_and_a_folder_are_refused(replay, cli, tmp_path):
    for status, out, err in replay("\n"), cli("replay", tmp_path / "none"), cli("replay", tmp_path):
        assert (status, out, len(err.splitlines())) == (2, "", 1)
        assert str(tmp_path) in err


def test_a_dash_reads_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line().encode("utf-16"))))
    assert json.loads(cli("replay", "-", "--json").out)["winners"] == [0]
