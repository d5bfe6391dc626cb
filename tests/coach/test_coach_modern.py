"""The coach's routes under the `modern` rules, and for a failed bot's moves."""

import json

from coaching import recorded
from serving import call
from stacking import played, stacked

from winter_palace.coach import Judge, puzzles, review
from winter_palace.coach.progress import entries
from winter_palace.formats import dump_record, move_to_json
from winter_palace.game import Call
from winter_palace.game.coach import links
from winter_palace.rules import MODERN, Keep, Move
from winter_palace.server.hosting import opened_game

CHOICE = played(stacked([9, 1], [1, 1, 1, 6, 0, 3], MODERN), Move(6))
"""Seat 0 holds the Tsarevna, and its Chancellor has drawn a Spy and a Baron."""


def test_a_chancellors_choice_can_be_tried_again_and_is_graded_by_worth(tmp_path):
    source, choice = links.packed(recorded(CHOICE)), move_to_json(Keep(0, (9, 3)))
    with opened_game(tmp_path) as service:
        start = call(service, "coach/practice", source=source, start=1, shuffle=1)
        tried = call(service, "coach/practice", source=source, start=1, moves=[choice])["remark"]
    assert len(start["scene"]["keeps"]) == 6
    best, made = tried["candidates"][0], tried["played"]
    assert made["move"] == choice and made["text"] == "Keep the Spy; under the deck: Tsarevna, then Baron"
    assert abs(tried["loss"] - (best["worth"] - made["worth"])) < 1e-5 and made["grade"] == tried["grade"]


def test_a_choice_counts_toward_the_chancellor_in_progress():
    verdicts = review(recorded(CHOICE.play(Keep(0, (9, 3)))), Judge())
    assert [key for topic, key, _ in entries(verdicts, 0) if topic == "card"] == [6, 6]


def test_puzzles_are_played_with_the_cards_of_the_table(tmp_path):
    with opened_game(tmp_path) as service:
        for table, cards in (("endless", 16), ("modern-3", 21)):
            call(service, "table", table=table)
            puzzle = call(service, "coach/puzzle", kind="mined")
            assert len(puzzles.shipped()[int(puzzle["source"].removeprefix("puzzle-"))].deck) == cards
        shown = call(service, "coach/answer", source=puzzle["source"], start=puzzle["start"])
    assert shown["remark"]["grade"] == "best" and shown["remark"]["played"]["worth"] is not None


def test_a_review_says_which_move_the_arena_made_for_a_failed_bot(tmp_path):
    record = recorded(played(stacked([1, 2, 3, 4], [8, 5]), Move(8), Move(2, 2)), faults=[0])
    with opened_game(tmp_path) as service:
        key = json.loads(service.handle(Call("POST", "/api/coach/open", dump_record(record).encode())).body)[
            "file"
        ]
        made, own = call(service, "coach/review", source=f"file-{key}-0")["remarks"]
    assert made["stand_in"] and "the arena played a random move" in made["method"] and not own["stand_in"]
