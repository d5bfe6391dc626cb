"""The most telling thing that a viewer has seen each hand do."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from winter_palace.rules import BARON, TSARITSA, Discard, Event, Play, Seat, See, Swap, View


class Clue(NamedTuple):
    kind: Literal["seen", "given", "won", "tied", "tsaritsa", "kept"]
    card: int | None = None
    """The card that was seen, given, beaten in a Baron, or played instead."""
    other: Seat | None = None
    """Who the Baron was tied with."""


def clues(view: View) -> list[Clue | None]:
    """For each seat. A clue lapses when its card is discarded, swapped or may have been played."""
    found: list[Clue | None] = [None] * view.seats
    for index, event in enumerate(view.events):
        if type(event) is Play:
            found[event.seat] = _after_play(found[event.seat], event)
            if event.card == BARON and event.target is not None:
                _note_duel(found, event.seat, event.target, view.events[index + 1 : index + 4])
        elif type(event) is See and event.card is not None:
            found[event.seat] = Clue("seen", event.card)
        elif type(event) is Discard:
            found[event.seat] = None
        elif type(event) is Swap:
            found[event.seat] = found[event.target] = None
            if event.card is not None:
                found[event.target if event.seat == view.seat else event.seat] = Clue("given")
    return found


def _after_play(clue: Clue | None, play: Play) -> Clue:
    match clue:
        case Clue("seen", card) if play.card != card:
            return clue
        case Clue("won", int(beaten)) if play.card <= beaten:
            return clue
    return Clue("tsaritsa") if play.card == TSARITSA else Clue("kept", play.card)


def _note_duel(found: list[Clue | None], one: Seat, other: Seat, following: Sequence[Event]) -> None:
    if not following or type(following[0]) is not See:
        return
    if len(following) == 3 and type(lost := following[2]) is Discard:
        winner = other if lost.seat == one else one
        if (clue := found[winner]) is None or clue.kind != "seen":
            found[winner] = Clue("won", lost.card)
    else:
        found[one], found[other] = Clue("tied", other=other), Clue("tied", other=one)
