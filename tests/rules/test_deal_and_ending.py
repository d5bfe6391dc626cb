import pytest
from stacking import played, stacked

from winter_palace.rules import (
    BARON,
    CLASSIC,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    WINTER_PALACE,
    BadDealError,
    Board,
    IllegalMoveError,
    Move,
    Round,
)


def late(hands, discards, deck):
    """Seat 0 to move, late in a round. A seat with no hand is out."""
    shown = [card for cards in (*discards, *hands) for card in cards]
    assert sorted([*shown, *deck]) == list(WINTER_PALACE.deck)
    out = tuple(not hand for hand in hands)
    board = Board(WINTER_PALACE, len(deck), tuple(map(tuple, discards)), (), (False,) * 4, out)
    return Round(0, (*shown, *deck), board, tuple(map(tuple, hands)), (), (), 0, ())


def test_the_deck_has_the_sixteen_cards_of_the_box():
    assert WINTER_PALACE.deck == CLASSIC.deck == (1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8)


def test_the_deal_starts_at_seat_0_whoever_moves_first():
    table = stacked([PRIEST, BARON, TSAR, KNYAZ], draws=[TSAREVNA], first=2)
    assert table.turn == 2
    assert table.hands == ((PRIEST,), (BARON,), (TSAR, TSAREVNA), (KNYAZ,))


def test_classic_with_two_seats_three_cards_are_turned_face_up():
    table = stacked([GUARD, PRIEST], draws=[TSAR, BARON, KNYAZ, FREYLINA], rules=CLASSIC)
    assert table.view(1).board.aside == (TSAR, BARON, KNYAZ)
    assert table.hands[0] == (GUARD, FREYLINA)
    assert stacked([GUARD, PRIEST, BARON], rules=CLASSIC).board.aside == ()


def test_a_classic_match_has_a_goal_and_the_other_is_endless():
    assert (dict(CLASSIC.goals), dict(WINTER_PALACE.goals)) == ({2: 7, 3: 5, 4: 4}, {})


@pytest.mark.parametrize(
    ("rules", "seats"), [(WINTER_PALACE, 3), (WINTER_PALACE, 5), (CLASSIC, 1), (CLASSIC, 5)]
)
def test_the_number_of_seats_is_the_rule_sets(rules, seats):
    with pytest.raises(BadDealError, match=f"players, not {seats}"):
        Round.deal(rules, rules.deck, seats, 0)


def test_the_last_player_standing_wins_at_once():
    table = stacked([GUARD, TSAR, GUARD, KNYAZ], draws=[GUARD, PRIEST, BARON])
    table = played(table, Move(GUARD, 1, TSAR), Move(GUARD, 3, KNYAZ), Move(GUARD, 2, PRIEST))
    assert (table.over, table.winners, table.legal) == (True, (0,), ())
    with pytest.raises(IllegalMoveError, match="round is over"):
        table.play(Move(BARON, 1))


def test_with_two_cards_in_the_deck_there_is_another_turn():
    table = late([[4, 2], [6], [], []], [[1, 1], [1, 3], [1, 3, 8], [1, 2, 4, 7]], deck=[5, 5])
    after = table.play(Move(FREYLINA))
    assert (after.over, after.winners, after.turn) == (False, (), 1)


def test_with_one_card_in_the_deck_the_highest_hand_wins():
    table = late([[4, 2], [6], [], []], [[1, 1, 5], [1, 3], [1, 3, 8], [1, 2, 4, 7]], deck=[5])
    assert table.play(Move(FREYLINA)).winners == (1,)


def test_a_knyaz_on_the_last_turn_makes_its_target_draw_the_bottom_card():
    table = late([[5, 6], [2], [], []], [[1, 1, 4], [1, 3, 5], [1, 3, 7], [1, 2, 4]], deck=[TSAREVNA])
    after = table.play(Move(KNYAZ, 1))
    assert (after.hands[1], after.undrawn, after.winners) == ((TSAREVNA,), (), (1,))


def test_a_knyaz_that_leaves_one_card_ends_the_round():
    table = late([[5, 6], [2], [], []], [[1, 1, 4], [1, 3, 5], [1, 3, 7], [2, 4]], deck=[GUARD, TSAREVNA])
    assert table.play(Move(KNYAZ, 1)).winners == (0,)


@pytest.mark.parametrize(("mine", "theirs", "winner"), [([1, 1], [1, 5], 0), ([1, 1], [5, 5], 1)])
def test_between_equal_hands_the_higher_total_of_discards_wins(mine, theirs, winner):
    rest = [1, 5] if winner == 0 else [1, 1]
    table = late([[7, 3], [3], [], []], [mine, theirs, [2, 2, 8, *rest], [1, 4, 4]], deck=[TSAR])
    assert table.play(Move(TSARITSA)).winners == (winner,)


def test_a_forced_discard_counts_toward_the_total():
    table = late([[5, 4], [6], [], []], [[1, 2], [1, 3], [1, 1, 3, 8], [1, 2, 5, 7]], deck=[FREYLINA])
    after = table.play(Move(KNYAZ, 1))
    assert (after.board.total(0), after.board.total(1), after.winners) == (8, 10, (1,))


def test_equal_hands_and_equal_totals_share_the_win():
    table = late([[4, 5], [2], [5], []], [[1, 2], [1, 7], [1, 3, 3], [1, 4, 6, 8]], deck=[GUARD])
    assert table.play(Move(FREYLINA)).winners == (0, 2)
