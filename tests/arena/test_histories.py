from collections import Counter
from random import Random

import pytest
from stacking import TABLES, played, random_positions, stacked

from winter_palace.formats.histories import Histories
from winter_palace.rules import BARON, CLASSIC, GUARD, KNYAZ, PRIEST, TSAR, Move, Play, Round


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_a_sample_is_a_real_round_that_looks_the_same_to_the_viewer(rules, seats):
    rng = Random(1)
    for seed in range(30):
        for table in random_positions(rules, seats, seed):
            view = table.view(rng.randrange(seats))
            sample = Histories(view).resample(table, rng.random)

            assert sample.view(view.seat) == view
            assert played(Round.deal(rules, sample.deck, seats, table.first), *table.moves) == sample


def test_a_sample_owes_nothing_to_the_true_hidden_cards():
    one, other = (stacked([GUARD, hidden, PRIEST, BARON], [GUARD]) for hidden in (TSAR, KNYAZ))
    samples = [Histories(table.view(0)).resample(table, Random(1).random) for table in (one, other)]

    assert samples[0] == samples[1]


def every_history(table, view, chance=1.0):
    """By brute force through the rules: each sequence of draws that gives the view, with its chance."""
    seen = table.view(view.seat).events
    if seen != view.events[: len(seen)]:
        return
    if len(seen) == len(view.events):
        yield table.events, chance
    elif table.owed:
        for card, count in Counter(table.undrawn).items():
            yield from every_history(table.draw(card), view, chance * count / len(table.undrawn))
    elif type(event := view.events[len(seen)]) is Play and event.move in table.legal:
        yield from every_history(table.resolve(event.move), view, chance)


@pytest.mark.parametrize(
    ("hands", "draws", "moves"),
    [
        ([4, 1, 5], [3, 1, 1], [Move(3, 1), Move(1, 0, 8)]),
        ([2, 2, 1], [3, 6, 1, 1], [Move(3, 1), Move(6, 0), Move(1, 1, 5)]),
        ([5, 3, 1], [4, 2, 1, 1], [Move(5, 0), Move(1, 0, 7)]),
    ],
    ids=["a won Baron", "a tie and a swap", "a Knyaz and a miss"],
)
def test_whole_histories_are_as_likely_as_the_deck_makes_them(hands, draws, moves):
    table = played(stacked(hands, draws, CLASSIC), *moves[:-1]).resolve(moves[-1])
    view, rng, count = table.view(2), Random(1), 4000
    exact = dict(every_history(Round.begin(CLASSIC, CLASSIC.deck, 3, 0), view))
    histories = Histories(view)
    sampled = Counter(histories.resample(table, rng.random).events for _ in range(count))
    expected = {events: count * chance / sum(exact.values()) for events, chance in exact.items()}
    chi_square = sum((sampled[events] - mean) ** 2 / mean for events, mean in expected.items())

    assert len(exact) > 5
    assert sampled.keys() <= exact.keys()
    assert chi_square < len(exact) + 4 * (2 * len(exact)) ** 0.5
