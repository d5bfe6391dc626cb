"""What each seat holds, in a round or as far as one viewer can tell."""

from collections.abc import Iterable, Sequence
from typing import Any

from winter_palace.rules.events import Bury, Discard, Draw, Event, Play, Swap
from winter_palace.rules.moves import Seat


def hands_after(
    hands: Sequence[tuple[Any, ...]], events: Iterable[Event], viewer: Seat | None = None
) -> tuple[tuple[Any, ...], ...]:
    """The older card comes first. `viewer` is whose events these are, and a card hidden in them is `None`."""
    held = list(hands)
    for event in events:
        if type(event) is Draw:
            held[event.seat] += (event.card,)
        elif type(event) is Play:
            older, drawn = held[event.seat]
            held[event.seat] = (drawn if event.card == older else older,)
        elif type(event) is Discard:
            held[event.seat] = ()
        elif type(event) is Bury:
            kept = None if event.cards is None else sum(held[event.seat]) - sum(event.cards)
            held[event.seat] = (kept,)
        elif type(event) is Swap and viewer is None:
            held[event.seat], held[event.target] = held[event.target], held[event.seat]
        elif type(event) is Swap and viewer is not None and event.card is not None:
            held[viewer] = (event.card,)
    return tuple(held)
