"""The most telling thing that a viewer has seen each hand do."""

from typing import Literal, NamedTuple

from winter_palace.rules import Kind, Outcome, Seat, Turn, View


class Tell(NamedTuple):
    kind: Literal["seen", "given", "won", "tied", "tsaritsa", "chose", "kept"]
    card: int | None = None
    """The card that was seen, beaten in a Baron, or played instead."""
    other: Seat | None = None
    """Who the Baron was tied with."""


def tells(view: View) -> list[Tell | None]:
    """For each seat. A tell lapses when its card is discarded, swapped or may have been played."""
    found: list[Tell | None] = [None] * view.seats
    for turn in view.turns:
        mover, target = turn.seat, turn.move.target
        found[mover] = _after_play(found[mover], turn)
        if target is None:
            continue
        if turn.outcome is Outcome.TIED:
            found[mover], found[target] = Tell("tied", other=target), Tell("tied", other=mover)
        elif turn.outcome in (Outcome.WON, Outcome.LOST) and turn.victor is not None:
            if (tell := found[turn.victor]) is None or tell.kind != "seen":
                found[turn.victor] = Tell("won", turn.discarded)
        elif turn.outcome is Outcome.REDREW:
            found[target] = None
        elif turn.outcome is Outcome.SWAPPED:
            found[mover] = found[target] = None if turn.received is None else Tell("given")
        for seat, card in ((target, turn.target_card), (mover, turn.mover_card)):
            if card is not None:
                found[seat] = Tell("seen", card)
    return found


def _after_play(tell: Tell | None, turn: Turn) -> Tell:
    if turn.outcome is Outcome.EXCHANGED:
        return Tell("chose")
    match tell:
        case Tell("seen", card) if turn.move.card != card:
            return tell
        case Tell("won", int(beaten)) if turn.move.card <= beaten:
            return tell
    return Tell("tsaritsa") if turn.kind is Kind.TSARITSA else Tell("kept", turn.move.card)
