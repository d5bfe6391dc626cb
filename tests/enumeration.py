"""Brute force through the rules, to check inference against."""

from collections import Counter
from random import Random

from winter_palace.rules import CLASSIC, MODERN, WINTER_PALACE, Bury, Draw, Kind, Play, Round, RuleSet

EVERY_TABLE = [(WINTER_PALACE, 4), (CLASSIC, 2), (CLASSIC, 3), *((MODERN, seats) for seats in range(2, 7))]

_COPIES = {1: 2, 2: 1, 3: 2, 5: 1, 6: 2, 7: 1, 8: 1}
SMALL = RuleSet(
    "small", {value: MODERN.cards[value] for value in _COPIES}, _COPIES, (2, 3, 4), False, {}, {}, False
)
"""Ten cards, so that whole rounds can be listed, with ties, swaps and cards that come up from under."""


def moments(rules, seats, seed):
    """A random round at each of its draws and moves. Chancellors are played whenever they can be."""
    rng = Random(seed)
    table = Round.begin(rules, rules.shuffled(rng), seats, seed % seats)
    while not table.over:
        if table.owed:
            table = table.draw(table.undrawn[0])
        else:
            eager = [move for move in table.legal if rules.kind(move[0]) is Kind.CHANCELLOR]
            card = rng.choice(eager or table.legal)[0] if eager else rng.choice(table.hands[table.turn])
            table = table.resolve(
                rng.choice([move for move in table.legal if move[0] == card] or table.legal)
            )
        yield table


def every_history(view, table=None, chance=1.0):
    """Each round that gives the view, with the chance of its draws."""
    table = table or Round.begin(view.rules, view.rules.deck, view.seats, view.first)
    done = len(table.events)
    if done >= len(view.events):
        yield table, chance
        return
    event, later = view.events[done], []
    if table.owed:
        cards, shown = table.drawable, getattr(event, "card", None)
        later = [(table.draw(c), n / len(cards)) for c, n in Counter(cards).items() if shown in (None, c)]
    elif type(event) is Bury and table.choosing:
        later = [(table.resolve(keep), 1) for keep in table.legal]
    elif type(event) is Play and event.move in table.legal:
        later = [(table.resolve(event.move), 1)]
    for after, share in later:
        if tuple(e.seen_by(view.seat) for e in after.events[done:]) == view.events[done : len(after.events)]:
            yield from every_history(view, after, chance * share)


def secrets(table):
    """The draws and the cards put under the deck, as places in `rules.values`."""
    cards = [event.card for event in table.events if type(event) is Draw] + list(table.under)
    return tuple(table.rules.index[card] for card in cards)
