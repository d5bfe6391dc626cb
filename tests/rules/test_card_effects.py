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
    Discard,
    Draw,
    IllegalMoveError,
    Move,
    Out,
    Play,
    See,
    Swap,
)


def consequences(table, move):
    """The events that follow `move`, short of any draw."""
    return table.resolve(move).events[len(table.events) + 1 :]


def test_a_right_guess_puts_the_target_out_with_their_hand_face_up():
    table = stacked([GUARD, PRIEST, TSAR, BARON], draws=[KNYAZ])
    assert consequences(table, Move(GUARD, 2, TSAR)) == (Discard(2, TSAR), Out(2))


def test_a_wrong_guess_does_nothing():
    table = stacked([GUARD, PRIEST, TSAR, BARON], draws=[KNYAZ])
    assert consequences(table, Move(GUARD, 2, PRIEST)) == ()


def test_a_guard_names_any_card_but_a_guard():
    table = stacked([GUARD, GUARD, TSAR, BARON], draws=[FREYLINA])
    assert [move.guess for move in table.legal if move.target == 1] == [2, 3, 4, 5, 6, 7, 8]
    with pytest.raises(IllegalMoveError, match="other than a Guard"):
        table.play(Move(GUARD, 1, GUARD))


def test_only_the_priests_player_sees_the_card():
    table = stacked([PRIEST, GUARD, TSAREVNA, BARON], draws=[GUARD]).resolve(Move(PRIEST, 2))
    assert [table.view(seat).events[-1].card for seat in range(4)] == [TSAREVNA, None, None, None]


@pytest.mark.parametrize(("hand", "draw"), [(BARON, GUARD), (GUARD, BARON)])
def test_a_baron_compares_the_kept_card_and_not_itself(hand, draw):
    table = stacked([hand, TSAR, PRIEST, KNYAZ], draws=[draw])
    looks = See(2, by=0, card=PRIEST), See(0, by=2, card=GUARD)
    assert consequences(table, Move(BARON, 2)) == (*looks, Discard(0, GUARD), Out(0))


def test_a_baron_tie_does_nothing():
    table = stacked([BARON, GUARD, FREYLINA, KNYAZ], draws=[FREYLINA]).play(Move(BARON, 2))
    assert table.board.standing == [0, 1, 2, 3]
    assert table.hands[0] == table.hands[2] == (FREYLINA,)


def test_only_the_losers_card_of_a_duel_becomes_public():
    with_tsar, with_knyaz = (
        stacked([kept, GUARD, PRIEST, GUARD], draws=[BARON, GUARD]).play(Move(BARON, 2))
        for kept in (TSAR, KNYAZ)
    )
    assert with_tsar.board.discards[2] == (PRIEST,)
    assert with_tsar.view(1) == with_knyaz.view(1)
    assert with_tsar.view(2) != with_knyaz.view(2)


@pytest.mark.parametrize(
    "attack", [Move(GUARD, 0, TSAREVNA), Move(PRIEST, 0), Move(BARON, 0), Move(KNYAZ, 0), Move(TSAR, 0)]
)
def test_a_freylina_protects_against_every_card_even_a_right_guess(attack):
    table = stacked([FREYLINA, attack.card, GUARD, GUARD], draws=[TSAREVNA, GUARD]).play(Move(FREYLINA))
    after = table.resolve(attack)
    assert after.events[-1] == Play(1, *attack)
    assert after.hands[:2] == ((TSAREVNA,), (GUARD,))


def test_protection_lasts_until_its_owners_next_turn_starts():
    table = stacked([FREYLINA, GUARD, GUARD, GUARD], draws=[TSAR, GUARD, BARON, BARON, PRIEST])
    guess = Move(GUARD, 0, TSAR)
    table = played(table, Move(FREYLINA), guess, guess)
    assert table.board.protected[0]
    table = table.play(guess)
    assert not table.board.protected[0]
    assert played(table, Move(PRIEST, 1), guess).board.out[0]


def test_a_knyaz_makes_its_target_discard_and_draw():
    table = stacked([KNYAZ, GUARD, TSAR, BARON], draws=[GUARD, TSARITSA]).play(Move(KNYAZ, 2))
    assert (table.board.discards[2], table.hands[2]) == ((TSAR,), (TSARITSA,))


def test_a_knyaz_may_target_its_own_player():
    table = stacked([PRIEST, GUARD, GUARD, BARON], draws=[KNYAZ, TSAREVNA]).play(Move(KNYAZ, 0))
    assert (table.board.discards[0], table.hands[0]) == ((KNYAZ, PRIEST), (TSAREVNA,))


@pytest.mark.parametrize("move", [Move(GUARD, 0, 2), Move(PRIEST, 0), Move(BARON, 0), Move(TSAR, 0)])
def test_no_other_card_may_target_its_own_player(move):
    with pytest.raises(IllegalMoveError, match="only a Knyaz"):
        stacked([move.card, GUARD, GUARD, GUARD], draws=[FREYLINA]).play(move)


def test_a_tsarevna_discarded_by_a_knyaz_puts_her_holder_out_and_no_card_is_drawn():
    table = stacked([KNYAZ, GUARD, BARON, TSAREVNA], draws=[GUARD, TSAR]).play(Move(KNYAZ, 3))
    assert table.events[-3:] == (Discard(3, TSAREVNA), Out(3), Draw(1, TSAR))


def test_a_freylina_discarded_by_a_knyaz_does_not_protect():
    table = stacked([KNYAZ, GUARD, BARON, FREYLINA], draws=[PRIEST, TSAR])
    assert played(table, Move(KNYAZ, 3), Move(GUARD, 3, TSAR)).board.out[3]


@pytest.mark.parametrize("card", [GUARD, PRIEST, BARON, KNYAZ, TSAR, TSARITSA])
def test_any_other_card_discarded_by_a_knyaz_has_no_effect(card):
    table = stacked([KNYAZ, GUARD, card, FREYLINA], draws=[GUARD])
    assert consequences(table, Move(KNYAZ, 2)) == (Discard(2, card),)


def test_a_tsar_swaps_hands_and_only_the_two_know_what_they_got():
    table = stacked([TSAR, GUARD, TSAREVNA, BARON], draws=[PRIEST]).resolve(Move(TSAR, 2))
    assert (table.hands[0], table.hands[2]) == ((TSAREVNA,), (PRIEST,))
    seen = [table.view(seat).events[-1] for seat in range(4)]
    assert seen == [Swap(0, 2, TSAREVNA), Swap(0, 2), Swap(0, 2, PRIEST), Swap(0, 2)]


@pytest.mark.parametrize("hand", [(TSARITSA, TSAR), (TSAR, TSARITSA), (TSARITSA, KNYAZ), (KNYAZ, TSARITSA)])
def test_the_tsaritsa_beside_the_tsar_or_a_knyaz_is_the_only_move(hand):
    table = stacked([hand[0], GUARD, GUARD, GUARD], draws=[hand[1]])
    assert table.legal == (Move(TSARITSA),)
    with pytest.raises(IllegalMoveError, match="Tsaritsa must be played"):
        table.play(Move(min(hand), 1))


@pytest.mark.parametrize("other", [GUARD, PRIEST, BARON, FREYLINA, TSAREVNA])
def test_beside_any_other_card_the_tsaritsa_is_a_free_choice(other):
    table = stacked([TSARITSA, GUARD, GUARD, GUARD], draws=[other])
    assert {move.card for move in table.legal} == {other, TSARITSA}
    assert consequences(table, Move(TSARITSA)) == ()


def test_whoever_plays_the_tsarevna_is_out_and_shows_the_other_card():
    table = stacked([TSAREVNA, GUARD, GUARD, GUARD], draws=[BARON])
    assert consequences(table, Move(TSAREVNA)) == (Discard(0, BARON), Out(0))


def test_a_player_who_is_out_is_never_a_target_and_has_no_turn():
    table = stacked([GUARD, TSAR, KNYAZ, BARON], draws=[GUARD, PRIEST]).play(Move(GUARD, 1, TSAR))
    assert table.turn == 2
    assert {move.target for move in table.legal} == {0, 2, 3}
    with pytest.raises(IllegalMoveError, match="out is never a target"):
        table.play(Move(KNYAZ, 1))


def test_two_equal_cards_give_each_move_once():
    table = stacked([PRIEST, GUARD, GUARD, GUARD], draws=[PRIEST])
    assert table.legal == (Move(PRIEST, 1), Move(PRIEST, 2), Move(PRIEST, 3))


def test_a_guard_on_a_protected_seat_still_names_a_guess():
    table = stacked([FREYLINA, GUARD, GUARD, GUARD], draws=[TSAR, PRIEST]).play(Move(FREYLINA))
    with pytest.raises(IllegalMoveError, match="must name a card"):
        table.play(Move(GUARD, 0))


def test_classic_a_protected_seat_cannot_be_chosen():
    table = stacked([FREYLINA, BARON, GUARD], draws=[TSAR, PRIEST], rules=CLASSIC).play(Move(FREYLINA))
    assert table.legal == (Move(PRIEST, 2), Move(BARON, 2))
    with pytest.raises(IllegalMoveError, match="protected"):
        table.play(Move(BARON, 0))


def all_rivals_protected(hand, draw):
    table = stacked([FREYLINA, FREYLINA, hand], draws=[GUARD, GUARD, draw], rules=CLASSIC)
    return played(table, Move(FREYLINA), Move(FREYLINA))


@pytest.mark.parametrize("card", [GUARD, PRIEST, BARON, TSAR])
def test_classic_with_every_rival_protected_a_card_takes_no_target_and_no_guess(card):
    table = all_rivals_protected(card, TSAREVNA)
    assert table.legal == (Move(card), Move(TSAREVNA))
    assert consequences(table, Move(card)) == ()


def test_classic_with_every_rival_protected_a_knyaz_must_hit_its_own_player():
    table = all_rivals_protected(KNYAZ, TSAREVNA)
    assert table.legal == (Move(KNYAZ, 2), Move(TSAREVNA))
    assert table.play(Move(KNYAZ, 2)).board.out[2]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Move(TSAR, 1), "holds no Tsar"),
        (Move(9), "no card of value 9"),
        (Move(PRIEST), "needs a target"),
        (Move(PRIEST, 4), "no seat 4"),
        (Move(PRIEST, -1), "no seat -1"),
        (Move(PRIEST, 1, 5), "takes no guess"),
        (Move(FREYLINA, 1), "takes no target"),
    ],
)
def test_an_illegal_move_names_its_rule(move, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        stacked([PRIEST, GUARD, GUARD, GUARD], draws=[FREYLINA]).play(move)
