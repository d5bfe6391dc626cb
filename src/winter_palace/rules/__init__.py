"""The rules of Love Letter: immutable rounds, and views that cannot leak a hidden card."""

from winter_palace.rules.board import Board
from winter_palace.rules.cards import Card
from winter_palace.rules.errors import BadDealError, IllegalMoveError, WinterPalaceError
from winter_palace.rules.events import Aside, Discard, Draw, Event, Out, Play, See, Swap
from winter_palace.rules.moves import (
    BARON,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    Move,
    Seat,
)
from winter_palace.rules.round import Round
from winter_palace.rules.rule_sets import CLASSIC, RULE_SETS, WINTER_PALACE, RuleSet, rule_set
from winter_palace.rules.streams import stream
from winter_palace.rules.view import View

__all__ = [
    "BARON", "CLASSIC", "FREYLINA", "GUARD", "KNYAZ", "PRIEST", "RULE_SETS", "TSAR", "TSAREVNA", "TSARITSA",
    "WINTER_PALACE", "Aside", "BadDealError", "Board", "Card", "Discard", "Draw", "Event", "IllegalMoveError",
    "Move", "Out", "Play", "Round", "RuleSet", "Seat", "See", "Swap", "View", "WinterPalaceError", "rule_set",
    "stream",
]  # fmt: skip
