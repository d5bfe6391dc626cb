"""Computer players: a controller chooses a move, and a perceptor estimates the hidden cards for it."""

from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.fitting import fit
from winter_palace.ai.interfaces import (
    Advice,
    Belief,
    Chances,
    Controller,
    Decider,
    Decision,
    MixedController,
    Perceptor,
    Player,
)
from winter_palace.ai.knowledge import Knowledge
from winter_palace.ai.names import BadPlayerError
from winter_palace.ai.perceptors.by_name import PERCEPTORS, perceptor
from winter_palace.ai.roster import CONTROLLERS, DIFFICULTIES, player
from winter_palace.ai.second_order import impressions

__all__ = [
    "CONTROLLERS", "DIFFICULTIES", "PERCEPTORS", "Advice", "BadPlayerError", "Belief", "Chances",
    "ChoiceModel", "Controller", "Decider", "Decision", "Knowledge", "MixedController", "Perceptor", "Player",
    "fit", "impressions", "perceptor", "player",
]  # fmt: skip
