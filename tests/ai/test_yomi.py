from random import Random

import numpy as np
import pytest
from stacking import TABLES, played, random_positions, stacked

from winter_palace.ai import ChoiceModel, impressions, player
from winter_palace.ai.controllers.yomi import Yomi
from winter_palace.ai.mirror import Mirror, conditional
from winter_palace.ai.perceptors import Perfect
from winter_palace.ai.self_play import SelfPlay
from winter_palace.rules import FREYLINA, GUARD, PRIEST, TSAREVNA, TSARITSA, Move, Round, See, Swap


def test_the_mirror_shows_what_each_opponent_really_believes():
    compared = 0
    for seed in range(60):
        for table in random_positions(*TABLES[seed % 4], seed):
            if table.over:
                continue
            me = table.turn
            mirror, move = Mirror(table.view(me), ChoiceModel.shipped()), table.legal[-1]
            for row, seat in enumerate(mirror.opponents):
                if any(
                    isinstance(e, Swap) or (isinstance(e, See) and e.by == seat and e.seat != me)
                    for e in table.events
                ):
                    continue  # the mirror cannot follow looks at a third hand
                compared += 1
                held = table.held(seat) - 1
                assert np.allclose(
                    conditional(mirror.of(me))[row, held], Perfect().believe(table.view(seat)).hands[me]
                )
                if move.card in (FREYLINA, TSARITSA):
                    later = Perfect().believe(table.resolve(move).view(seat))
                    assert np.allclose(conditional(mirror.after(move))[row, held], later.hands[me])
    assert compared > 300


def test_only_the_one_who_looked_knows_the_card():
    table = stacked([GUARD, TSARITSA, GUARD, GUARD], [PRIEST]).play(Move(PRIEST, 1))
    thoughts = impressions(table.view(1))
    assert thoughts[0][TSARITSA - 1] == pytest.approx(1)
    assert thoughts[2][TSARITSA - 1] < 0.1


def test_it_bluffs_by_naming_the_card_that_it_holds():
    """Nobody else can hold the Tsarevna, so the guess is thrown away. Its only use is to mislead."""
    table = stacked([GUARD, GUARD, TSAREVNA, GUARD], [GUARD, FREYLINA, GUARD])
    table = played(table, Move(GUARD, 1, TSARITSA), Move(FREYLINA))
    bluff, honest = (player(name).decide(table.view(2), Random(0)).move for name in ("yomi", "yomi,depth=1"))

    assert bluff.guess == TSAREVNA
    assert honest.guess != TSAREVNA
    suspicion = [
        Perfect().believe(table.resolve(move).view(0)).hands[2][TSAREVNA - 1] for move in (bluff, honest)
    ]
    assert suspicion[0] < suspicion[1] / 2


def test_it_bluffs_with_the_tsaritsa():
    """Positions where the second-order term, and nothing else, makes it play the Tsaritsa by choice."""
    deep, shallow, bluffs = Yomi(), Yomi(depth=1), []
    for game in SelfPlay(rounds=150, seed=9).play():
        table = Round.deal(game.rules, game.deck, game.seats, game.first)
        for move in game.moves:
            view = table.view(table.turn)
            looked_at = any(isinstance(event, See | Swap) for event in view.events)
            if view.legal[-1].card == TSARITSA != view.legal[0].card and not looked_at:
                best = [view.legal[yomi.values(view, Perfect()).argmax()].card for yomi in (deep, shallow)]
                if best[0] == TSARITSA != best[1]:
                    bluffs.append(view)
            table = table.play(move)
    assert len(bluffs) >= 2
