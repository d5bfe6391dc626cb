import io
import json
from dataclasses import replace
from random import Random

import pytest
from stacking import TABLES, random_positions, stacked

from winter_palace import ai
from winter_palace.arena.serving import serve
from winter_palace.formats import move_to_json
from winter_palace.formats.protocol import (
    MAX_LINE,
    BadReplyError,
    BadRequestError,
    Request,
    dump_request,
    parse_belief,
    parse_move,
    parse_request,
)  # fmt: skip
from winter_palace.rules import BARON, GUARD, MODERN, PRIEST, TSAR, Keep, Move

DUEL = stacked([TSAR, GUARD, PRIEST, GUARD], [BARON, GUARD]).play(Move(BARON, 1))


def asked(view, ask="move", **changes):
    return json.dumps(json.loads(dump_request(Request(ask, view))) | changes).encode()


def replies(player, *lines, seed=0):
    out = io.BytesIO()
    serve(ai.player(player) if isinstance(player, str) else player, seed, io.BytesIO(b"\n".join(lines)), out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_a_request_is_written_as_the_protocol_says():
    assert json.loads(dump_request(Request("belief", DUEL.view(0)))) == {
        "protocol": 1, "ask": "belief", "rules": "winter-palace", "seats": 4, "seat": 0, "first": 0,
        "tokens": [0, 0, 0, 0], "hand": [6], "legal": [],
        "events": [
            {"type": "draw", "seat": 0, "card": 6}, {"type": "draw", "seat": 1}, {"type": "draw", "seat": 2},
            {"type": "draw", "seat": 3}, {"type": "draw", "seat": 0, "card": 3},
            {"type": "play", "seat": 0, "card": 3, "target": 1},
            {"type": "see", "seat": 1, "by": 0, "card": 1}, {"type": "see", "seat": 0, "by": 1},
            {"type": "discard", "seat": 1, "card": 1}, {"type": "out", "seat": 1},
            {"type": "draw", "seat": 2},
        ],
    }  # fmt: skip


@pytest.mark.parametrize(("rules", "seats"), [*TABLES, (MODERN, 2), (MODERN, 6)])
def test_every_real_view_survives_the_trip(rules, seats):
    for seed in range(10):
        for table in random_positions(rules, seats, seed):
            for seat in {table.turn or 0, seed % seats}:
                request = Request("move" if seat == table.turn else "belief", table.view(seat), dice=7)
                assert parse_request(dump_request(request)) == request


def test_the_standing_of_a_match_and_a_shortened_legal_survive_the_trip():
    view = DUEL.view(2)
    counts = {"tokens": (1, 0, 0, 2), "knockouts": (0, 3, 0, 0), "attacks": (4, 0, 0, 0)}
    counts["kinds"] = ("human", None, "brainy", None)
    view = replace(view, legal=view.legal[-2:], goal=4, courtesy=3, **counts)

    assert parse_request(asked(view)).view == view


def test_a_belief_may_be_asked_before_the_next_player_draws():
    view = replace(DUEL.view(0), events=DUEL.view(0).events[:-1])
    (reply,) = replies("best-utility:perfect", asked(view, "belief"))

    assert reply["hands"][:2] == [None, None]
    assert parse_belief(json.dumps(reply).encode(), view) == (reply["hands"], reply["deck"])


def changed_event(index, **changes):
    events = json.loads(asked(DUEL.view(2)))["events"]
    events[index] |= changes
    return asked(DUEL.view(2), events=events)


BAD_REQUESTS = {
    "JSON is malformed": b"hello",
    "Expected `object`": b"[]",
    "not UTF-8": b"\xff\xfe",
    "nested too deeply": b'{"x":' + b"[" * 30_000,
    "over the limit": b" " * MAX_LINE + b"x" * 500_000,
    "protocol 1, not 2": b'{"protocol": 2}',
    "horoscope": asked(DUEL.view(2), "horoscope"),
    "need 4 players": asked(DUEL.view(2), seats=10**9),
    "`seat` must be": asked(DUEL.view(2), seat=-1),
    "`tokens` needs": asked(DUEL.view(2), tokens=[1]),
    "`hand` does not match": asked(DUEL.view(2), hand=[8, 8]),
    "at least one move": asked(DUEL.view(2), legal=[]),
    "legal[0] is illegal": asked(DUEL.view(2), legal=[{"card": 2, "target": 1}]),
    "listed twice": asked(DUEL.view(2), legal=[{"card": 2, "target": 0}] * 2),
    "it is seat 2's turn": asked(DUEL.view(0)),
    "stop short": asked(DUEL.view(2), events=[]),
    "length <= 100": asked(DUEL.view(2), events=[{"type": "out", "seat": 0}] * 101),
    "events[8] needs a `card`": changed_event(8, card=9),
    "events[5] cannot have happened: seat 0 cannot have beaten the Tsarevna": changed_event(8, card=8),
    "events[0] cannot have happened: a Chancellor puts": asked(
        DUEL.view(2), events=[{"type": "bury", "seat": 2, "count": 1, "cards": [1]}]
    ),
    "events[1] must hide its card": changed_event(1, card=1),  # a card that this seat cannot have seen
    "gives no advice": asked(DUEL.view(2), "advice"),
}


@pytest.mark.parametrize("cause", BAD_REQUESTS)
def test_a_bad_request_gets_its_cause_and_the_bot_reads_on(cause):
    refusal, move = replies("brainy", BAD_REQUESTS[cause], asked(DUEL.view(2)))

    assert cause in refusal["error"]
    assert Move(**move) in DUEL.legal


def mangled(request, rng):
    events = request["events"]
    index = rng.randrange(len(events))
    match rng.randrange(5):
        case 0:
            del events[index]
        case 1:
            events.insert(index, rng.choice(events))
        case 2:
            events[index]["type"] = rng.choice(["draw", "aside", "play", "see", "swap", "discard", "out"])
        case _:
            events[index][rng.choice(sorted(events[index].keys() - {"type"}))] = rng.randrange(9)
    return json.dumps(request).encode()


@pytest.mark.parametrize(("rules", "seats"), [*TABLES, (MODERN, 2), (MODERN, 6)])
def test_a_mangled_request_is_refused_or_else_fit_for_any_player(rules, seats):
    rng, accepted, refused = Random(1), 0, 0
    players = [ai.player(f"best-utility:{perceptor}") for perceptor in ai.PERCEPTORS]
    for seed in range(12):
        for table in list(random_positions(rules, seats, seed))[:-1] * 2:
            try:
                view = parse_request(mangled(json.loads(asked(table.view(table.turn))), rng)).view
            except BadRequestError:
                refused += 1
            else:
                accepted += 1
                assert rng.choice(players).decide(view, rng).move in view.legal

    assert refused > accepted > 0


def test_marks_blank_lines_nulls_and_unknown_fields_change_nothing():
    view = DUEL.view(2)
    legal = [move._asdict() for move in reversed(view.legal)]
    untidy = asked(view, legal=legal, hand=view.hand[::-1], protocol=None, tokens=None, weather="snow")

    assert replies("brainy", b"\xef\xbb\xbf" + untidy + b"\r", b"\r", b"") == replies("brainy", asked(view))


def test_the_seed_and_the_dice_decide_a_random_players_moves():
    plain, diced = [asked(DUEL.view(2))] * 12, [asked(DUEL.view(2), dice=dice) for dice in range(12)]

    assert replies("random", *plain) == replies("random", *plain) != replies("random", *plain, seed=1)
    assert replies("random", *diced) == replies("random", *diced[::-1])[::-1]


def test_advice_comes_in_the_order_of_the_request():
    class Adviser(ai.Controller):
        def choose(self, view, perceptor, rng):
            raise RuntimeError("not today")

        def advise(self, view, perceptor, rng):
            return ai.Advice([move.card / 10 for move in view.legal], [])

    view = DUEL.view(2)
    line = asked(view, "advice", legal=[move_to_json(view.legal[index]) for index in (-1, 0)])
    failure, advice = replies(ai.Player(Adviser(), ai.perceptor("naive")), asked(view), line)

    assert advice == {"win_chances": [0.2, 0.1]}
    assert "not today" in failure["error"]


@pytest.mark.parametrize("hands", [[None] * 3, [None] * 4, [None, None, [0.5] * 8, [0.125] * 8]])
def test_a_misshapen_belief_is_noticed(hands):
    with pytest.raises(BadReplyError):
        parse_belief(json.dumps({"hands": hands, "deck": [0.125] * 8}).encode(), DUEL.view(0))


def test_a_reply_may_have_whole_floats_nulls_and_unknown_fields():
    reply = b'{"card": 3.0, "target": 1, "guess": null, "error": null, "why": "a hunch"}'

    assert parse_move(reply) == Move(3, 1)
    assert parse_move(b'{"keep": 0.0, "under": [9, 0]}') == Keep(0, (9, 0))


@pytest.mark.parametrize("line", [b'{"card": 3.5}', b'{"card": true}', b'{"card": 1e999}', b"{}", b"3"])
def test_a_reply_that_is_no_move_is_noticed(line):
    with pytest.raises(BadReplyError):
        parse_move(line)
