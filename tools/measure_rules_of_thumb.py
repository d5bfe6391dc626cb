"""What `rules-of-thumb` wins among `brainy`, and what each rule is worth.

    python tools/measure_rules_of_thumb.py RULES SEATS ROUNDS SEED

A rule's worth is the tokens that the player loses in a hundred rounds without it. Each round is played again
from the first move that the rule changed, with the same deck and random streams, so that most luck cancels.
"""

import sys
from collections.abc import Sequence

import numpy as np

from winter_palace.ai import player
from winter_palace.ai.controllers.facts import TurnFacts
from winter_palace.ai.controllers.rules_of_thumb import RULES, Rule, following
from winter_palace.rules import AnyMove, Round, rule_set, stream

OWN, OTHER = player("rules-of-thumb"), player("brainy")


def tokens(table: Round, key: int, rules: Sequence[Rule], forks: dict[Rule, Round] | None = None) -> float:
    """Seat 0's share of the round. `forks` gets the position at which each rule first made a difference."""
    while (seat := table.turn) is not None and not table.board.out[0]:
        view = table.view(seat)
        if seat:
            move = OTHER.decide(view, stream(key, len(table.moves))).move
        else:
            facts = TurnFacts(view, OWN.believe(view))
            move = chosen(rules, facts, key)
            for rule in () if forks is None else RULES:
                if forks is not None and rule not in forks and chosen(without(rule), facts, key) != move:
                    forks[rule] = table
        table = table.play(move)
    shared = len(table.winners) if table.rules.discards_break_ties and table.over else 1
    return table.tokens[0] / shared


def chosen(rules: Sequence[Rule], facts: TurnFacts, key: int) -> AnyMove:
    """The first move that the rules leave, in an order that is the same whichever rules they are."""
    moves = list(zip(facts.view.legal, following(rules, facts), strict=True))
    stream(key, len(facts.view.events), "order").shuffle(moves)
    return next(move for move, left in moves if left)


def without(rule: Rule) -> list[Rule]:
    return [other for other in RULES if other is not rule]


if __name__ == "__main__":
    game, (seats, rounds, seed) = rule_set(sys.argv[1]), map(int, sys.argv[2:])
    results = np.zeros((rounds, 1 + len(RULES)))
    for number, row in enumerate(results):
        key, forks = seed * rounds + number, dict[Rule, Round]()
        row[0] = tokens(
            Round.deal(game, game.shuffled(stream(key)), seats, number % seats), key, RULES, forks
        )
        for rule, fork in forks.items():
            row[1 + RULES.index(rule)] = row[0] - tokens(fork, key, without(rule))
    means, margins = 100 * results.mean(axis=0), 196 * results.std(axis=0) / rounds**0.5
    for name, mean, margin in zip(["all", *(rule.__name__ for rule in RULES)], means, margins, strict=True):
        print(f"{name:20}{mean:6.1f} ± {margin:.1f}")
