"""The errors that a user can cause."""

from typing import Self


class Sentence(str):
    """English text that remembers how it was filled in, so that `language` can say it in another language.

    msgspec encodes no subclass of `str`, so pass it through `str` first.
    """

    unfilled: str
    fields: dict[str, object]

    def __new__(cls, unfilled: str, /, **fields: object) -> Self:
        sentence = super().__new__(cls, unfilled.format_map(fields) if fields else unfilled)
        sentence.unfilled, sentence.fields = unfilled, fields
        return sentence


class WinterPalaceError(Exception):
    """Bad input of any kind. The message names the cause in one line, fit to show to a person."""

    def __init__(self, *arguments: object, code: str | None = None) -> None:
        super().__init__(*arguments)
        name = type(self).__name__.removesuffix("Error")
        self.code = code or "".join(f"-{c.lower()}" if c.isupper() else c for c in name).lstrip("-")
        """What went wrong, for programs, such as `illegal-move` or `forced-card`. It is never translated."""


class IllegalMoveError(WinterPalaceError):
    """A move that the rules forbid. The message names the rule."""


class BadDealError(WinterPalaceError):
    """A deck, a number of seats or a first seat that the rule set does not allow."""
