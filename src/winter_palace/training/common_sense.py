"""What most players take a move to mean, in the form in which the networks read moves."""

import numpy as np

from winter_palace.ai.imperial.opponents import ordinary
from winter_palace.kernel.compiling import Floats
from winter_palace.kernel.minds import MINDS_SIZE, READINGS_SHAPE, begin, kind_of, phase_of
from winter_palace.kernel.state import ACTION_OF, state_of
from winter_palace.rules import Round, RuleSet, stream

_LEAST = 1e-3  # a reading of zero is for the rules alone to give


def common_readings(tables: list[tuple[RuleSet, int]], rounds: int, seed: int) -> Floats:
    """The ordinary model's likelihood for each kind of move, averaged over the positions of random play."""
    sums, counts = np.zeros(READINGS_SHAPE), np.zeros((*READINGS_SHAPE[:2], 1))
    rng, minds = stream(seed, "readings"), np.zeros(MINDS_SIZE, np.float32)
    for _ in range(rounds):
        rules, seats = rng.choice(tables)
        table = Round.deal(rules, rules.shuffled(rng), seats, 0)
        while table.turn is not None:
            state = state_of(table)
            begin(state, minds)
            for kind, move in {kind_of(state, minds, ACTION_OF[m]): m for m in table.legal}.items():
                sums[phase_of(state), kind] += ordinary(seats).likelihood(table.board, table.turn, move)
                counts[phase_of(state), kind] += 1
            table = table.play(rng.choice(table.legal))
    return np.where(counts > 0, sums / np.maximum(counts, 1) + _LEAST, 1).astype(np.float32)
