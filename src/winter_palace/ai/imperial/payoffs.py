"""What a round's result is worth to a seat: in tokens, or in its chance of winning the match."""

from functools import cache
from itertools import product
from typing import Final

import numpy as np

from winter_palace.ai.imperial.network import SHARE, SPY, TIE
from winter_palace.engine.arrays import Floats
from winter_palace.rules import Kind, Seat, View

_SPY_TOKENS: Final = 0.4
"""About how often a round gives the Spy's token. The strategy guide measures it at each table."""


def worths(results: Floats) -> Floats:
    """(seat): its tokens, less an even share of all beyond the first. With one token, its win chance."""
    if len(results) == 1:
        share: Floats = results[SHARE]
        return share
    more = results[TIE] + results[SPY]
    worth: Floats = results[SHARE] + more - more.mean(0)
    return worth


def match_worths(results: Floats, view: View) -> Floats:
    """The viewer's chance of winning the match after each result, on the scale of `worths`.

    The scale is set by the gap between its winning this round and a rival's doing so.
    """
    assert view.goal is not None
    needs = np.maximum(view.goal - np.array(view.tokens or (0,) * view.seats), 1)
    spying, gains = view.rules.value(Kind.SPY) is not None, np.eye(view.seats, dtype=int)

    def chance(gained: Floats | int) -> float:
        return _match_chance(*_standing(tuple((needs - gained).tolist()), view.seat), spying)

    after = np.array([chance(gain) for gain in gains])
    now, scale = chance(0), after[view.seat] - np.delete(after, view.seat).mean()
    value: Floats = after @ results[SHARE]
    if spying:
        # The winner and the Spy's holder are taken to be independent, which is exact at the round's end.
        both = np.array([[chance(winner + spy) for spy in gains] for winner in gains]) - after[:, None]
        value = value + ((both @ results[SPY]) * results[SHARE]).sum(0) + (after - now) @ results[TIE]
    return value / max(float(scale), 1e-6)


def _standing(needs: tuple[int, ...], seat: Seat) -> tuple[int, tuple[int, ...]]:
    return needs[seat], tuple(sorted(needs[:seat] + needs[seat + 1 :]))


@cache
def _match_chance(own: int, others: tuple[int, ...], spying: bool) -> float:
    """Among equal players, for the one who needs `own` more tokens when the others need `others`."""
    needs = (own, *others)
    if min(needs) <= 0:
        return (own <= 0) / sum(need <= 0 for need in needs)
    seats, total = range(len(needs)), 0.0
    spies = [
        (None, 1 - spying * _SPY_TOKENS),
        *((seat, _SPY_TOKENS / len(needs)) for seat in seats if spying),
    ]
    for winner, (spy, odds) in product(seats, spies):
        after = tuple(need - (seat == winner) - (seat == spy) for seat, need in enumerate(needs))
        total += odds / len(needs) * _match_chance(*_standing(after, 0), spying)
    return total
