from random import Random

import numpy as np
import pytest
from stacking import TABLES, played, random_positions, stacked

from winter_palace.ai import ChoiceModel, impressions, perceptor, player
from winter_palace.ai.perceptors import Perfect
from winter_palace.ai.second_order import SecondOrderBelief, conditional
from winter_palace.rules import (
    BARON,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    Move,
    See,
    Swap,
)

SHIPPED = Perfect(ChoiceModel.shipped())


def test_second_order_belief_is_what_each_opponent_really_believes():
    compared = 0
    for seed in range(12):
        for table in random_positions(*TABLES[seed % 4], seed):
            if table.over:
                continue
            me = table.turn
            theirs, move = SecondOrderBelief(table.view(me), ChoiceModel.shipped()), table.legal[-1]
            for row, seat in enumerate(theirs.opponents):
                if any(
                    isinstance(e, Swap) or (isinstance(e, See) and e.by == seat and e.seat != me)
                    for e in table.events
                ):
                    continue  # the viewer cannot follow looks at a third hand
                compared += 1
                held = table.held(seat) - 1
                assert np.allclose(
                    conditional(theirs.of(me))[row, held],
                    SHIPPED.believe(table.view(seat)).hands[me],
                )
                if move.card in (FREYLINA, TSARITSA):
                    later = SHIPPED.believe(table.resolve(move).view(seat))
                    assert np.allclose(conditional(theirs.after(move))[row, held], later.hands[me])
    assert compared > 60


def test_only_the_one_who_looked_knows_the_card():
    table = stacked([GUARD, TSARITSA, GUARD, GUARD], [PRIEST]).play(Move(PRIEST, 1))
    thoughts = impressions(table.view(1))
    assert thoughts[0][TSARITSA - 1] == pytest.approx(1)
    assert thoughts[2][TSARITSA - 1] < 0.1


def bluff_and_honest_move(table):
    """The moves of depth 2 and depth 1, and for each, how likely the next seat finds the card kept."""
    view, watcher = table.view(table.turn), table.resolve(table.legal[0]).turn
    moves = [player(name).decide(view, Random(0)).move for name in ("yomi", "yomi,depth=1")]
    beliefs = [SHIPPED.believe(table.resolve(move).view(watcher)).hands[view.seat] for move in moves]
    return *moves, [belief[view.kept(move) - 1] for belief, move in zip(beliefs, moves, strict=True)]


def test_it_bluffs_by_naming_the_card_that_it_holds():
    """Nobody else can hold the Tsarevna, so the guess is thrown away. Its only use is to mislead."""
    table = stacked([GUARD, TSAREVNA, FREYLINA, GUARD], [BARON, PRIEST, BARON, KNYAZ, GUARD])
    table = played(table, Move(GUARD, 1, PRIEST), Move(PRIEST, 0), Move(FREYLINA), Move(GUARD, 0, BARON))
    bluff, honest, suspicion = bluff_and_honest_move(table)

    assert bluff.guess == TSAREVNA != honest.guess
    assert suspicion[0] < suspicion[1] / 2


def test_it_bluffs_with_the_tsaritsa_once_a_duel_has_given_her_away():
    """Nobody still in has seen her, and no Knyaz or Tsar forces her out."""
    table = stacked([GUARD, PRIEST, BARON, TSARITSA], [TSAR, PRIEST, FREYLINA, GUARD])
    table = played(table, Move(GUARD, 3, KNYAZ), Move(PRIEST, 2), Move(BARON, 3))
    bluff, honest, _ = bluff_and_honest_move(table)

    assert (bluff.card, honest.card) == (TSARITSA, GUARD)
    view = table.resolve(bluff).view(0)
    read, counted = (perceptor(name).believe(view).hands[3] for name in ("perfect", "naive"))
    assert read[KNYAZ - 1] > 1.5 * counted[KNYAZ - 1]
    assert read[GUARD - 1] < counted[GUARD - 1]
