from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from enumeration import SMALL, every_history, moments
from stacking import played, stacked

from winter_palace.inference import ImpossibleMoveError, check, is_possible
from winter_palace.rules import CLASSIC, MODERN, Bury, Discard, Draw, Keep, Move, Out, Play, See

NAMES = ["Me", "Anna", "Boris"]


def then(table, *events):
    view = table.view(0)
    return replace(view, events=(*view.events, *events))


def duel(mover, target, loser, card):
    return Play(mover, 3, target), See(target, mover), See(mover, target), Discard(loser, card), Out(loser)


HOLDING_THE_TSAREVNA = stacked([8, 1, 2], [1], CLASSIC, first=2)
HAVING_SEEN_A_KNYAZ = played(stacked([2, 4, 5], [1, 1], CLASSIC), Move(2, 2))
HAVING_BURIED = played(stacked([6, 1, 1], [1, 9, 0, 1], MODERN), Move(6), Keep(1, (9, 0)))
IMPOSSIBLE = {
    "move 1: Boris cannot have beaten the Tsaritsa: you hold the Tsarevna": then(
        HOLDING_THE_TSAREVNA, *duel(2, 1, 1, 7)
    ),
    "move 1: Anna cannot have held the Tsarevna: you hold the Tsarevna": then(
        HOLDING_THE_TSAREVNA, Play(2, 1, 1, 8), Discard(1, 8), Out(1)
    ),
    "move 2: you cannot have drawn the Tsaritsa: the Tsaritsa is face up": then(
        HOLDING_THE_TSAREVNA, Play(2, 7), Draw(0, 7)
    ),
    "move 2: you cannot have played a Baron: you held the Tsarevna and a Guard": then(
        HOLDING_THE_TSAREVNA, Play(2, 7), Draw(0, 1), Play(0, 3, 1)
    ),
    "move 2: a protected player cannot be chosen under the classic rules": then(
        HOLDING_THE_TSAREVNA, Play(2, 4), Draw(0, 1), Play(0, 1, 2, 5)
    ),
    "move 2: the guess cannot have missed: Boris's card was a Knyaz": then(
        HAVING_SEEN_A_KNYAZ, Play(1, 1, 2, 5), Draw(2)
    ),
    "move 2: Anna cannot have played the Tsarevna: the Tsarevna is under the deck": then(
        HAVING_BURIED, Play(1, 9), Discard(1, 1), Out(1)
    ),
    "move 1: you cannot have put those cards under the deck: you held a Guard, the Tsarevna and a Spy": then(
        stacked([6, 1, 1], [1, 9, 0], MODERN).play(Move(6)), Bury(0, 2, (0, 0))
    ),
}


@pytest.mark.parametrize("words", IMPOSSIBLE)
def test_an_impossible_move_is_named_with_its_reason(words):
    with pytest.raises(ImpossibleMoveError) as refusal:
        check(IMPOSSIBLE[words], NAMES)

    assert str(refusal.value) == words


@pytest.mark.parametrize("seats", [2, 3])
def test_a_view_with_one_card_changed_is_refused_just_if_no_deal_fits(seats):
    rng, verdicts = Random(seats), []
    for seed in range(25):
        view = rng.choice(list(moments(SMALL, seats, seed))[seats : seats + 9]).view(seed % seats)
        events = list(view.events)
        at = rng.choice([i for i, e in enumerate(events) if getattr(e, "card", None) and type(e) is not Play])
        events[at] = replace(events[at], card=rng.choice(SMALL.values))
        spoiled, table = replace(view, events=tuple(events)), None
        with suppress(ImpossibleMoveError):
            table = check(spoiled)
        verdicts.append(any(every_history(spoiled)))

        assert (table is not None) == verdicts[-1]
        assert table is None or (table.view(view.seat).events == spoiled.events and is_possible(spoiled))
    assert set(verdicts) == {True, False}
