"""A card's name in a sentence."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import product

from winter_palace.language.catalogue import capital, language, languages, table_of
from winter_palace.rules import Kind
from winter_palace.text import folded


@cache
def forms_of(tag: str, kind: Kind, lone: bool, familiar: bool) -> dict[str, str]:
    """A lone card, of which the deck has one, is "the Tsar" where another would be "a Baron"."""
    table, key = table_of(tag), kind.name.lower()
    names = table["box"].get(key, table["cards"][key]) if familiar else table["cards"][key]
    forms = dict(zip(["", *table["forms"]], names, strict=True))
    return forms | {form: forms[definite] for form, definite in table.get("lone", {}).items() if lone}


def kinds_called(name: str) -> set[Kind]:
    """The cards that go by this name in any language, with or without its accents or its article."""
    return _kinds().get(_folded(name), set())


@cache
def _kinds() -> dict[str, set[Kind]]:
    found: dict[str, set[Kind]] = {}
    for tag, kind, familiar in product(languages(), Kind, (False, True)):
        for name in forms_of(tag, kind, False, familiar).values():
            found.setdefault(_folded(name), set()).add(kind)
    return found


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", folded(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@dataclass(frozen=True)
class CardName:
    """It formats itself by grammatical form, as in `{card:a}`. A form with a capital opens a sentence."""

    kind: Kind
    lone: bool
    familiar: bool = False

    def __format__(self, form: str) -> str:
        said = forms_of(language(), self.kind, self.lone, self.familiar)[form.lower()]
        return capital(said) if form[:1].isupper() else said
