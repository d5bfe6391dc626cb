"""The seven ways of estimating hidden cards, from the crudest to the exact one."""

from winter_palace.ai.perceptors.counting import Naive, Priori, Simple
from winter_palace.ai.perceptors.joint import Extended, Perfect
from winter_palace.ai.perceptors.separate import Advanced, Full

__all__ = ["Advanced", "Extended", "Full", "Naive", "Perfect", "Priori", "Simple"]
