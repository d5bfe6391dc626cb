"""What holds in every round, whatever legal moves are played."""

import copy
import pickle
from collections import Counter
from dataclasses import fields, is_dataclass
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stacking import TABLES, random_positions

from winter_palace.rules import Draw, IllegalMoveError, Move, Out, Play, Round, See, Swap, stream


@st.composite
def rounds(draw):
    """Every position of a round."""
    rules, seats = draw(st.sampled_from(TABLES))
    positions = [Round.deal(rules, draw(st.permutations(rules.deck)), seats, draw(st.integers(0, seats - 1)))]
    while positions[-1].legal and len(positions) <= len(rules.deck):
        positions.append(positions[-1].play(draw(st.sampled_from(positions[-1].legal))))
    return positions


@given(rounds())
def test_sixteen_cards_are_always_accounted_for(positions):
    for table in positions:
        places = (*table.hands, *table.board.discards, table.board.aside, table.undrawn)
        assert sorted(card for place in places for card in place) == list(table.rules.deck)
        for seat, hand in enumerate(table.hands):
            assert len(hand) == (0 if table.board.out[seat] else 2 if seat == table.turn else 1)


@given(rounds())
def test_every_round_ends_with_a_winner_who_is_still_in(positions):
    *before, end = positions
    assert end.over
    assert len(end.moves) < len(end.rules.deck) - end.seats
    assert end.winners
    assert set(end.winners) <= set(end.board.standing)
    assert not any(table.over or table.winners for table in before)


@settings(max_examples=40)
@given(rounds())
def test_a_view_has_the_whole_board_and_its_own_hand(positions):
    for table in positions:
        for seat in range(table.seats):
            view = table.view(seat)
            assert (view.board, view.hand, view.moves) == (table.board, table.hands[seat], table.moves)
            assert view.legal == (table.legal if seat == table.turn else ())


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_a_move_that_is_not_offered_is_refused(rules, seats):
    for table in random_positions(rules, seats, seed=5):
        accepted = []
        for move in map(Move._make, product(range(10), [None, *range(-1, seats + 1)], [None, *range(10)])):
            try:
                table.check(move)
            except IllegalMoveError:
                continue
            accepted.append(move)
        assert tuple(accepted) == table.legal


def never_shown(table, viewer):
    """The places in the deck of the cards that `viewer` has not seen, found without the views' own code."""
    hidden, hands = set(range(len(table.deck))), [[] for _ in range(table.seats)]
    top = 0
    for event in table.events:
        if type(event) is Draw:
            hands[event.seat].append(top)
            top += 1
        elif type(event) is Swap:
            hands[event.seat], hands[event.target] = hands[event.target], hands[event.seat]
        elif type(event) is See:
            hidden -= set(hands[event.seat] if event.by == viewer else ())
        elif type(event) is not Out:
            if hasattr(event, "seat"):
                place = next(place for place in hands[event.seat] if table.deck[place] == event.card)
                hands[event.seat].remove(place)
            else:
                place, top = top, top + 1
            hidden.discard(place)
        hidden -= set(hands[viewer])
    return sorted(hidden)


def in_public(table):
    return [event for event in table.events if type(event) in (Play, Out)], table.board


def with_cards_exchanged(table, one, other):
    """The same moves on another deck, or `None` if they are illegal there or end differently in public."""
    deck = list(table.deck)
    deck[one], deck[other] = deck[other], deck[one]
    twin = Round.deal(table.rules, deck, table.seats, table.first)
    for move in table.moves:
        if move not in twin.legal:
            return None
        twin = twin.play(move)
    return twin if in_public(twin) == in_public(table) else None


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_changing_hidden_cards_changes_no_view(rules, seats):
    rng, compared = Random(seats), Counter()
    for seed in range(25):
        for table in random_positions(rules, seats, seed):
            viewer = rng.randrange(seats)
            drawn = len(table.deck) - len(table.undrawn)
            pairs = [pair for pair in combinations(never_shown(table, viewer), 2) if pair[0] < drawn]
            for one, other in rng.sample(pairs, min(4, len(pairs))):
                twin = with_cards_exchanged(table, one, other)
                if twin is not None and twin.hands != table.hands:
                    assert twin.view(viewer) == table.view(viewer)
                    compared.update({type(event) for event in table.events})
    assert compared[Draw] > 100
    assert min(compared[See], compared[Swap]) > 5


def test_a_view_has_no_way_back_to_its_round():
    def parts(whole):
        yield whole
        inside = [getattr(whole, field.name) for field in fields(whole)] if is_dataclass(whole) else []
        for part in whole if isinstance(whole, tuple) else inside:
            yield from parts(part)

    for table in random_positions(*TABLES[0], seed=1):
        assert not any(isinstance(part, Round) or part is table.deck for part in parts(table.view(0)))


@settings(max_examples=30)
@given(rounds())
def test_choosing_each_draw_gives_the_same_round(positions):
    end = positions[-1]
    table, cards, moves = (
        Round.begin(end.rules, end.rules.deck, end.seats, end.first),
        iter(end.deck),
        iter(end.moves),
    )
    while not table.over:
        table = table.draw(next(cards)) if table.owed else table.resolve(next(moves))
    assert (table.events, table.winners) == (end.events, end.winners)


def test_a_round_survives_a_copy_and_a_trip_to_another_process():
    *_, table = random_positions(*TABLES[3], seed=2)
    assert pickle.loads(pickle.dumps(table)) == copy.deepcopy(table) == table


def test_a_stream_depends_on_its_seed_and_every_part_of_its_purpose():
    purposes = [
        (1, 2, "deck"),
        (2, 2, "deck"),
        (1, 3, "deck"),
        (1, 2, "move"),
        (1, "2", "deck"),
        (12, "deck"),
    ]
    assert len({stream(*purpose).random() for purpose in purposes}) == len(purposes)
    assert stream(1, 2, "deck").random() == stream(1, 2, "deck").random()
