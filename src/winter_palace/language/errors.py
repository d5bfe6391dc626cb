"""Errors in the reader's language."""

from winter_palace.language.cards import CardName
from winter_palace.language.catalogue import catalogue, language, tr
from winter_palace.rules import Card, WinterPalaceError
from winter_palace.rules.errors import Sentence


def cause_of(fault: WinterPalaceError | str) -> str:
    """An error's message or a broken rule, translated if it is in English and the catalogue has it."""
    said = fault.args[0] if isinstance(fault, Exception) and len(fault.args) == 1 else fault
    if not isinstance(said, Sentence):
        return str(fault) and catalogue(language()).gettext(str(fault))
    cards = {name: CardName(card.kind, False) for name, card in said.fields.items() if isinstance(card, Card)}
    return tr(said.unfilled, **said.fields | cards)


def in_move(index: int, cause: str) -> str:
    """People count moves from 1."""
    return tr("move {number}: {cause}", number=index + 1, cause=cause)
