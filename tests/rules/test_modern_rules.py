"""The fine points of the 21-card game."""

from collections import Counter
from random import Random

import pytest
from stacking import played, random_positions, stacked

from winter_palace.rules import MODERN, Bury, Draw, IllegalMoveError, Keep, Kind, Move, Round

SPY, GUARD, PRIEST, BARON, FREYLINA, KNYAZ, CHANCELLOR, TSAR, TSARITSA, TSAREVNA = MODERN.values


def modern(hands, draws=()):
    return stacked(hands, draws, MODERN)


def ending(hands, drawn, deck, discards=((), (), ())):
    """Seat 0 of three has drawn, and `deck` is what is left, the card set aside last."""
    table = modern([GUARD, GUARD, GUARD])
    board = table.board._replace(deck_size=len(deck), discards=discards)
    held = ((hands[0], drawn), *((card,) for card in hands[1:]))
    return Round(0, (*table.deck[: -len(deck)], *deck), board, held, table.events, (), 0, ())


def test_the_box_has_21_cards_and_renumbers_three():
    assert Counter(MODERN.deck) == {0: 2, 1: 6, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 7: 1, 8: 1, 9: 1}
    assert [MODERN.value(kind) for kind in (Kind.SPY, Kind.TSAR, Kind.TSARITSA, Kind.TSAREVNA)] == [
        0,
        7,
        8,
        9,
    ]


def test_a_guard_may_name_the_spy():
    table = modern([GUARD, SPY, BARON], [PRIEST]).play(Move(GUARD, 1, SPY))
    assert table.board.out == (False, True, False)


@pytest.mark.parametrize(("other", "forced"), [(KNYAZ, True), (TSAR, True), (CHANCELLOR, False)])
def test_the_tsaritsa_is_forced_beside_a_knyaz_or_the_tsar_alone(other, forced):
    assert (modern([TSARITSA, SPY, SPY], [other]).legal == (Move(TSARITSA),)) == forced


def test_a_chancellor_keeps_any_of_three_and_the_tsaritsa_is_not_forced():
    table = modern([CHANCELLOR, SPY, SPY], [TSARITSA, KNYAZ, TSAREVNA]).play(Move(CHANCELLOR))
    assert table.turn == 0 and table.choosing and len(table.legal) == 6
    after = table.play(Keep(KNYAZ, (TSAREVNA, TSARITSA)))
    assert after.hands[0] == (KNYAZ,) and not any(after.board.out)
    assert after.undrawn[-3:] == (TSAREVNA, TSARITSA, table.deck[-1])


def test_equal_cards_give_each_choice_once():
    table = modern([CHANCELLOR, SPY, SPY], [GUARD, GUARD, BARON]).play(Move(CHANCELLOR))
    assert table.legal == (Keep(1, (1, 3)), Keep(1, (3, 1)), Keep(3, (1, 1)))


def test_nobody_else_sees_what_a_chancellor_drew_or_put_under():
    table = played(modern([CHANCELLOR, SPY, SPY], [GUARD, PRIEST, BARON]), Move(CHANCELLOR), Keep(3, (2, 1)))
    assert table.view(1).events[-4:-1] == (Draw(0), Draw(0), Bury(0, 2))
    assert table.view(0).events[-2] == Bury(0, 2, (2, 1))


def test_a_chancellor_must_choose_before_anything_else():
    table = modern([CHANCELLOR, SPY, SPY], [GUARD, PRIEST, BARON])
    with pytest.raises(IllegalMoveError, match="only after a Chancellor"):
        table.play(Keep(GUARD, (CHANCELLOR,)))
    with pytest.raises(IllegalMoveError, match="must keep one of 1, 2, 3"):
        played(table, Move(CHANCELLOR), Move(PRIEST, 1))


def test_with_one_card_left_a_chancellor_puts_one_back_and_the_next_seat_draws_it():
    table = ending([CHANCELLOR, PRIEST, BARON], GUARD, [TSAREVNA, TSAR]).play(Move(CHANCELLOR))
    assert table.legal == (Keep(GUARD, (TSAREVNA,)), Keep(TSAREVNA, (GUARD,)))
    assert table.play(Keep(TSAREVNA, (GUARD,))).hands[1] == (PRIEST, GUARD)


def test_with_no_card_left_a_chancellor_does_nothing():
    table = ending([CHANCELLOR, PRIEST, BARON], GUARD, [TSAREVNA]).play(Move(CHANCELLOR))
    assert table.over and table.winners == (2,)


def test_a_knyaz_on_an_empty_deck_gives_the_card_set_aside():
    assert ending([KNYAZ, PRIEST, BARON], GUARD, [TSAREVNA]).play(Move(KNYAZ, 1)).hands[1] == (TSAREVNA,)


def test_discards_break_no_tie():
    table = ending([FREYLINA, KNYAZ, GUARD], KNYAZ, [TSAR], ((8,), (), ())).play(Move(FREYLINA))
    assert table.winners == (0, 1) and table.tokens == (1, 1, 0)


@pytest.mark.parametrize(
    ("discards", "move", "spy"),
    [
        (((), (SPY,), ()), Move(GUARD, 1, TSAR), 1),
        (((), (SPY, SPY), ()), Move(GUARD, 1, TSAR), 1),
        (((SPY,), (SPY,), ()), Move(GUARD, 1, TSAR), None),
        (((SPY,), (SPY,), ()), Move(GUARD, 1, BARON), 0),
        (((), (), ()), Move(GUARD, 1, TSAR), None),
        (((), (), ()), Move(KNYAZ, 2), 2),
    ],
)
def test_the_spys_token_goes_to_the_one_seat_still_in_that_let_a_spy_go(discards, move, spy):
    table = ending([GUARD, BARON, SPY], KNYAZ, [TSAR], discards).play(move)
    assert table.spy == spy
    assert sum(table.tokens) == len(table.winners) + (spy is not None)


@pytest.mark.parametrize("seats", MODERN.seat_counts)
def test_every_card_is_accounted_for_and_chosen_draws_give_the_same_round(seats):
    for seed in range(20):
        for table in random_positions(MODERN, seats, seed):
            places = (*table.hands, *table.board.discards, table.board.aside, table.undrawn)
            assert sorted(card for place in places for card in place) == list(MODERN.deck)
        again = Round.begin(MODERN, MODERN.shuffled(Random(0)), seats, table.first)
        moves = iter(table.moves)
        while not again.over:
            if again.owed:
                card = table.events[len(again.events)].card
                assert card in again.drawable
                again = again.draw(card)
            else:
                again = again.resolve(next(moves))
        assert again.events == table.events
