"""The cards' words and pictures, for the page."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from winter_palace import art
from winter_palace.rules import WINTER_PALACE, rule_set


class CardDescription(Struct):
    value: int
    copies: int
    kind: str
    """The same in every rule set, such as `tsar`."""
    picture: str
    cameo: str
    persona: art.Persona


def described(rules_name: str | None) -> list[CardDescription]:
    rules = WINTER_PALACE if rules_name is None else rule_set(rules_name)
    return [
        CardDescription(
            value,
            rules.copies[value],
            persona.name.lower(),
            f"/art/card-{value}.svg",
            f"/art/cameo-{value}.svg",
            persona,
        )
        for value, persona in art.PERSONAS.items()
    ]


def pictures() -> dict[str, Callable[[], str]]:
    """By its path, how to draw each picture that the page may ask for."""
    drawings: dict[str, Callable[[], str]] = {"back": art.back_svg, "icon": art.icon_svg}
    for value in art.PERSONAS:
        drawings[f"card-{value}"] = partial(art.card_svg, value)
        drawings[f"cameo-{value}"] = partial(art.cameo_svg, value)
    return {f"/art/{name}.svg": draw for name, draw in drawings.items()}
