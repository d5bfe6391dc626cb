"""Notes give the view that the record gives, and are refused exactly when no deal fits."""

import io
import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from random import Random

import msgspec
import pytest
from stacking import random_positions

from winter_palace.coach.notes import as_record, noted_view
from winter_palace.formats import BadRecordError, Notes, Record, dump_notes, read_rounds
from winter_palace.rules import CLASSIC, RULE_SETS, IllegalMoveError, Round
from winter_palace.table import seated_view

PAIRS = [json.loads(line) for line in Path(__file__).with_name("notes-pairs.jsonl").read_text().splitlines()]
EVERY_TABLE = [(rules, seats) for rules in RULE_SETS.values() for seats in rules.seat_counts]
KITCHEN = {"format": 1, "rules": "classic", "players": ["Me", "Anna", "Boris"], "first": 1, "seat": 0}


def read(fields):
    (found,) = read_rounds(io.BytesIO(json.dumps(fields).encode()))
    return found


def kitchen(*moves, dealt=3, **more):
    return read(KITCHEN | {"dealt": dealt, "moves": moves} | more)


def test_each_pair_gives_one_view():
    for pair in PAIRS:
        record, notes = read(pair["record"]), read(pair["notes"])
        assert noted_view(notes) == seated_view(record, record.replay(), notes.seat)
        assert Notes.of(record, notes.seat).bare_view() == notes.bare_view()


@pytest.mark.parametrize(("rules", "seats"), EVERY_TABLE)
def test_any_seats_notes_of_a_random_round_give_its_view(rules, seats):
    for seed in range(2):
        for table in random_positions(rules, seats, seed):
            seat = table.turn if table.choosing else (seed + len(table.moves)) % seats
            notes = read(json.loads(dump_notes(Notes.of(Record.of(table, "ABCDEF"[:seats]), seat))))
            assert notes.bare_view() == table.view(seat) == as_record(notes, seed).replay().view(seat)


def test_cards_and_seats_may_be_given_by_name():
    numbered = kitchen({"card": 1, "target": 2, "guess": 5}, {"card": 2, "target": 0}, drew=8)
    moves = {"card": "guard", "target": " BORIS", "guess": "Prince"}, {"Card": "Priest", "target": "myself"}
    assert kitchen(*moves, dealt="the Baron", drew="Princess", first="anna", seat="Me") == numbered


def test_what_follows_from_the_rest_may_be_left_out():
    duel, look = {"card": 3, "target": 2, "discarded": 2}, {"card": 2, "target": 0}
    # Boris moves next, so it is Anna who lost.
    assert kitchen(duel, look, drew=1).bare_view() == kitchen(duel | {"loser": 1}, look, drew=1).bare_view()
    # Only the Tsarevna beats a Tsaritsa.
    lost = {"card": 3, "target": 0, "discarded": 7}
    assert kitchen(lost, dealt=7).bare_view() == kitchen(lost | {"saw": 8, "loser": 0}, dealt=7).bare_view()


def test_notes_may_stop_before_the_writers_draw():
    notes = kitchen({"card": 4}, {"card": 4})
    assert notes.awaits_draw and (noted_view(notes).hand, noted_view(notes).legal) == ((3,), ())


@pytest.mark.parametrize(
    ("moves", "more", "message"),
    [
        (
            [{"card": 3, "target": 2, "discarded": 7, "loser": 1}],
            {"dealt": 8},
            "line 1: move 1: Boris cannot have beaten the Tsaritsa: you hold the Tsarevna",
        ),
        (
            [{"card": 3, "target": 2}, {"card": 3, "target": 1}],
            {},
            "move 2: Boris cannot have played a Baron",
        ),
        ([{"card": 7}, {"card": 7}, {"card": 4}], {}, "move 2: Boris cannot have played the Tsaritsa"),
        ([{"card": 4}, {"card": 4}], {"drew": 4}, "move 3: you cannot have drawn a Freylina"),
        ([{"card": 4}, {"card": 4}, {"card": 3}], {}, "move 3: `drew` is missing"),
        ([{"card": 4}, {"card": 4}, {"drew": 1, "card": 2}], {}, "you held a Baron and a Guard"),
        ([{"card": 5, "target": 2}], {}, "move 1: `discarded` is missing"),
        ([{"card": 5, "target": 0, "discarded": 3}], {}, "move 1: `redrew` is missing"),
        ([{"card": 6, "target": 0}], {}, "move 1: `saw` is missing"),
        ([{"card": 3, "target": 2, "discarded": 1}], {}, "move 1: `loser` is missing"),
        ([{"card": 1, "target": 2}], {}, "move 1: `guess` is missing"),
        ([{"card": 1, "target": 0, "guess": 3}], {}, "move 1: the guess cannot have missed"),
        ([{"card": 2, "target": 2, "saw": 1}], {}, "`saw` does not belong"),
        ([{"card": 4, "drew": 1}], {}, "it is Anna's turn"),
        ([{"card": 2, "target": "Vera"}], {}, "move 1: `target` has 'Vera', which is none of the `players`"),
        ([{"card": 9}], {}, "`card` has 9, which is no card of the classic rules"),
        ([], {"players": ["Me", "Anna"]}, "`aside` is missing"),
        ([], {"players": ["Me", "Anna"], "aside": [3, 3, 1]}, "the deal: a Baron cannot lie face up"),
        ([], {"seat": 3}, "`seat` must be a player's name or a seat from 0 to 2"),
        ([], {"kinds": ["strong"]}, "`kinds` needs an entry for each of the 3 seats"),
    ],
)
def test_a_refusal_names_the_move_and_the_reason(moves, more, message):
    with pytest.raises(BadRecordError) as refusal:
        kitchen(*moves, **more)
    assert message in str(refusal.value)


def test_the_writers_chancellor_counts_as_two_moves():
    moves = {"drew": 6, "card": 6}, {"drew": [9, 1], "keep": 3, "under": [9, 1]}, {"card": 9, "discarded": 1}
    with pytest.raises(BadRecordError, match="move 3: Anna cannot have played the Tsarevna"):
        kitchen(*moves, rules="modern", first=0)


def some_deal_fits(notes):
    """By trying each card for each draw, and playing the moves through the rules."""

    def fits(table):
        written = Notes.of(Record.of(table, notes.players), notes.seat) if not table.owed else None
        if table.owed:
            return any(fits(table.draw(card)) for card in wanted(table))
        if written.moves != notes.moves[: len(written.moves)]:
            return False
        if len(table.moves) == len(notes.moves):
            return (table.turn == notes.seat) == (notes.drew is not None)
        try:
            return fits(table.resolve(notes.moves[len(table.moves)].move))
        except IllegalMoveError:
            return False

    def wanted(table):
        if table.owed[0] is None:
            return {notes.aside[len(table.board.aside)]} & set(table.drawable)
        if table.owed[0] == notes.seat:
            own = [c for m in notes.moves for c in (m.drew, m.redrew) if c is not None]
            had = sum(type(e).__name__ == "Draw" and e.seat == notes.seat for e in table.events)
            return set([notes.dealt, *own, notes.drew][had : had + 1]) & set(table.drawable)
        return set(table.drawable)

    return fits(Round.begin(CLASSIC, CLASSIC.deck, 2, notes.first))


def test_notes_with_one_card_changed_are_refused_exactly_when_no_deal_fits():
    rng, outcomes = Random(1), []
    for seed, seat in permutations(range(9), 2):
        table = list(random_positions(CLASSIC, 2, 9 * seed + seat))[:5][-1]
        notes = Notes.of(Record.of(table, "AB"), seat % 2)
        cards = [
            (index, field)
            for index, move in enumerate(notes.moves)
            for field in ("drew", "guess", "saw", "discarded", "redrew")
            if getattr(move, field) is not None
        ]
        index, field = rng.choice([*cards, (None, "dealt")])
        change, moves = {field: rng.choice(CLASSIC.values)}, list(notes.moves)
        if index is not None:
            moves[index], change = msgspec.structs.replace(moves[index], **change), {}
        spoiled = replace(notes, moves=tuple(moves), **change)
        try:
            outcomes.append(bool(read(json.loads(dump_notes(spoiled)))))
        except BadRecordError:
            outcomes.append(False)
        assert outcomes[-1] == some_deal_fits(spoiled), dump_notes(spoiled)
    assert 15 < sum(outcomes) < len(outcomes) - 15


def test_a_refusal_spells_out_the_control_codes_in_a_name():
    with pytest.raises(BadRecordError) as refusal:
        kitchen(players=["Me", "An\nna\x1b", "Boris"], drew=1)
    assert str(refusal.value) == r"line 1: `drew` does not belong: it is An\nna\x1b's turn, not yours"
