"""The mind-reader: what the others hold, and what they think that you hold, from your view alone.

Both use Imperial's model of how players choose. Neither needs anything compiled.
"""

from winter_palace.ai import Belief, Chances, impressions
from winter_palace.ai.imperial import OpponentModel
from winter_palace.ai.perceptors import Perfect
from winter_palace.rules import Seat, View


def believe(view: View) -> Belief:
    return Perfect(OpponentModel.self_play().choices).believe(view)


def suspicions(view: View) -> dict[Seat, Chances]:
    """For each opponent still in, what it probably thinks that the viewer held before drawing."""
    return impressions(view, OpponentModel.self_play().choices)
