"""Bring shipped models up to date with their players: `python tools/learn_models.py RULES [PLAYER…]`.

Each player plays itself, reading the others by the models as they stand. Where its moves are few, the new
model stays near that of `assorted`.
"""

import sys

from winter_palace.ai import ChoiceModel, fit
from winter_palace.ai.choice_model import MODELS, TYPES
from winter_palace.ai.self_play import SelfPlay
from winter_palace.rules import rule_set

ROUNDS = {"assorted": 2500}
USUAL_ROUNDS = 800
STRENGTH = 5.0

if __name__ == "__main__":
    rules = rule_set(sys.argv[1])
    for name in sys.argv[2:] or TYPES:
        games, folder = SelfPlay(name, rules, rounds=ROUNDS.get(name, USUAL_ROUNDS)), MODELS / rules.name
        prior = ChoiceModel.load(folder / f"{TYPES[0]}.json")
        model = fit(((table, range(games.seats)) for table in games.play()), prior, STRENGTH)
        games.signed(model).save(folder / f"{name}.json")
