"""Rounds for tests: stacked decks, and seeded random play."""

from random import Random

from winter_palace.rules import CLASSIC, WINTER_PALACE, Round

TABLES = [(WINTER_PALACE, 4), (CLASSIC, 4), (CLASSIC, 3), (CLASSIC, 2)]


def stacked(hands, draws=(), rules=WINTER_PALACE, first=0):
    """The seats hold `hands`; `draws` come off the deck next, then the rest, lowest first."""
    rest = list(rules.deck)
    for card in (*hands, *draws):
        rest.remove(card)
    return Round.deal(rules, (*hands, *draws, *rest), len(hands), first)


def played(table, *moves):
    for move in moves:
        table = table.play(move)
    return table


def random_positions(rules, seats, seed):
    """Every position of one round of uniformly random legal moves, the finished round last."""
    rng = Random(seed)
    table = Round.deal(rules, rules.shuffled(rng), seats, rng.randrange(seats))
    yield table
    while not table.over:
        table = table.play(rng.choice(table.legal))
        yield table
