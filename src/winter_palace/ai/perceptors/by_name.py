"""Perceptors by name."""

import re
from collections.abc import Callable, Mapping
from typing import Final

from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.interfaces import Perceptor
from winter_palace.ai.names import BadPlayerError, instance, users_class
from winter_palace.ai.perceptors.counting import Naive, Priori, Simple
from winter_palace.ai.perceptors.joint import Extended, Perfect
from winter_palace.ai.perceptors.separate import Advanced, Full

_COUNTING: Final[Mapping[str, Callable[[], Perceptor]]] = {"priori": Priori, "naive": Naive, "simple": Simple}
MODELLING: Final[Mapping[str, Callable[[ChoiceModel | None], Perceptor]]] = {
    "full": Full,
    "advanced": Advanced,
    "extended": Extended,
    "perfect": Perfect,
}
PERCEPTORS: Final = (*_COUNTING, *MODELLING)


def perceptor(name: str, model: ChoiceModel | None = None) -> Perceptor:
    """The perceptor called `name`, or a user's `py:MODULE:CLASS`. Those that use a model get `model`."""
    if name in MODELLING:
        return MODELLING[name](model)
    if name in _COUNTING:
        return _COUNTING[name]()
    if not re.fullmatch("py:[^:]+:[^:]+", name):
        raise BadPlayerError(f"unknown perceptor {name[:40]!r}: choose from {', '.join(PERCEPTORS)}")
    kind = users_class(name)
    if not issubclass(kind, Perceptor):
        raise BadPlayerError(f"{name} is not a subclass of winter_palace.ai.Perceptor")
    made: Perceptor = instance(kind, {})
    return made
