from stacking import TABLES, played, random_positions, stacked

from winter_palace.ai import Knowledge
from winter_palace.rules import BARON, FREYLINA, GUARD, KNYAZ, PRIEST, TSAR, TSAREVNA, Move


def test_what_is_known_is_true_and_both_sides_agree():
    for seed in range(40):
        for table in random_positions(*TABLES[seed % 4], seed):
            minds = [Knowledge.of(table.view(seat)) for seat in range(table.seats)]
            for viewer, mind in enumerate(minds):
                others = [card for seat, hand in enumerate(table.hands) if seat != viewer for card in hand]
                assert mind.unseen == tuple([*others, *table.undrawn].count(card) for card in range(1, 9))
                assert all(card in (None, *table.hands[seat][:1]) for seat, card in enumerate(mind.known))
                assert all(minds[seat].known[viewer] == table.hands[viewer][0] for seat in mind.seen_by)


def test_a_look_lasts_until_that_card_is_played():
    looked = stacked([GUARD, FREYLINA, GUARD, GUARD], [PRIEST, GUARD]).play(Move(PRIEST, 1))
    kept, shed = looked.play(Move(GUARD, 2, TSAR)), looked.play(Move(FREYLINA))

    assert Knowledge.of(kept.view(0)).known == (None, FREYLINA, None, None)
    assert Knowledge.of(kept.view(1)).seen_by == {0}
    assert Knowledge.of(shed.view(0)).known == (None,) * 4
    assert Knowledge.of(shed.view(1)).seen_by == set()


def test_a_known_card_is_followed_through_a_swap():
    table = stacked([GUARD, KNYAZ, TSAREVNA, GUARD], [PRIEST, TSAR])
    table = played(table, Move(PRIEST, 2), Move(TSAR, 2))

    assert Knowledge.of(table.view(0)).known == (None, TSAREVNA, None, None)
    assert Knowledge.of(table.view(1)).known == (None, None, KNYAZ, None)
    assert Knowledge.of(table.view(1)).seen_by == {0, 2}


def test_a_player_who_is_out_is_no_longer_a_witness():
    table = stacked([TSAR, GUARD, GUARD, GUARD], [BARON]).play(Move(BARON, 1))
    assert Knowledge.of(table.view(0)).seen_by == set()
