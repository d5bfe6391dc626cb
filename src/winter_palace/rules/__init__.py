"""The rules of Love Letter: immutable rounds, and views that cannot leak a hidden card."""

from winter_palace.rules.board import Board
from winter_palace.rules.cards import Card
from winter_palace.rules.errors import BadDealError, IllegalMoveError, WinterPalaceError
from winter_palace.rules.events import Aside, Bury, Discard, Draw, Event, Out, Play, See, Swap
from winter_palace.rules.moves import (
    BARON,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    AnyMove,
    Keep,
    Kind,
    Move,
    Seat,
)
from winter_palace.rules.round import Round, keeps
from winter_palace.rules.rule_sets import CLASSIC, MODERN, RULE_SETS, WINTER_PALACE, RuleSet, rule_set
from winter_palace.rules.streams import stream
from winter_palace.rules.turns import Outcome, Turn, turns
from winter_palace.rules.view import View

__all__ = [
    "BARON", "CLASSIC", "FREYLINA", "GUARD", "KNYAZ", "MODERN", "PRIEST", "RULE_SETS", "TSAR", "TSAREVNA",
    "TSARITSA", "WINTER_PALACE", "AnyMove", "Aside", "BadDealError", "Board", "Bury", "Card", "Discard",
    "Draw", "Event", "IllegalMoveError", "Keep", "Kind", "Move", "Out", "Outcome", "Play", "Round", "RuleSet",
    "Seat", "See", "Swap", "Turn", "View", "WinterPalaceError", "keeps", "rule_set", "stream", "turns",
]  # fmt: skip
