"""The errors that a user can cause."""


class WinterPalaceError(Exception):
    """Bad input of any kind. The message names the cause in one line, fit to show to a person."""


class IllegalMoveError(WinterPalaceError):
    """A move that the rules forbid. The message names the rule."""


class BadDealError(WinterPalaceError):
    """A deck, a number of seats or a first seat that the rule set does not allow."""
