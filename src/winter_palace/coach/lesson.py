"""The guided round: a stacked deck, everyone's moves, and what to say before each of the learner's."""

from typing import Final, NamedTuple

from winter_palace.formats.records import Record
from winter_palace.language.catalogue import marked
from winter_palace.rules import (
    BARON,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    WINTER_PALACE,
    Move,
)


class Page(NamedTuple):
    title: str
    text: str
    task: str | None
    """What to click."""


_YOU, _ATHOS, _PORTHOS, _ARAMIS = range(4)
_DEAL = (GUARD, BARON, KNYAZ, PRIEST)
_TURNS = (
    (PRIEST, Move(PRIEST, _PORTHOS)),
    (FREYLINA, Move(FREYLINA)),
    (GUARD, Move(GUARD, _ARAMIS, BARON)),
    (GUARD, Move(GUARD, _YOU, TSAREVNA)),
    (TSARITSA, Move(GUARD, _PORTHOS, KNYAZ)),
    (FREYLINA, Move(BARON, _ARAMIS)),
    (TSAR, Move(TSARITSA)),
    (GUARD, Move(GUARD, _YOU, TSAREVNA)),
    (BARON, Move(BARON, _ATHOS)),
)
"""The card drawn, and the move made."""

ROUND: Final = Record(
    WINTER_PALACE,
    ("D'Artagnan", "Athos", "Porthos", "Aramis"),
    _YOU,
    (*_DEAL, *(drawn for drawn, _ in _TURNS), KNYAZ, GUARD, TSAREVNA),
    tuple(move for _, move in _TURNS),
)
OWN_MOVES: Final = tuple(move for seat, _, move in ROUND.replay().history() if seat == _YOU)

PAGES: Final = (
    Page(
        marked("Draw one, play one"),
        marked(
            "Everyone holds one secret card. On your turn you draw a second and play one of the two. "
            "You win by being the last one in, or by holding the highest card when the deck runs out."
        ),
        marked("Choose your Priest, then Porthos’s card, to look at it."),
    ),
    Page(
        marked("Use what you know"),
        marked(
            "You saw {Knyaz:a}, and Porthos has played a different card since, so he still has it. "
            "{Guard:A} knocks out a player whose card you can name. Athos is safe for now behind his "
            "{Freylina}."
        ),
        marked("Choose your {Guard}, then Porthos’s card, then guess {Knyaz:the}."),
    ),
    Page(
        marked("Two cards to beware of"),
        marked(
            "{Tsaritsa:The} must be played when your other card is {Tsar:the} or {Knyaz:a}, which is why "
            "your {Tsar} is barred. "
            "{Tsarevna:The} is the highest card of all, but if you ever discard her you are out."
        ),
        marked("Play your {Tsaritsa}."),
    ),
    Page(
        marked("Count the cards"),
        marked(
            "A Baron compares the card that you keep with a rival’s, and the lower is out. Only four cards "
            "are unseen: {Guard:a}, {Freylina:a}, {Knyaz:a} and {Tsarevna:the}. Your {Tsar} beats three "
            "of them."
        ),
        marked("Choose your Baron, then Athos’s card."),
    ),
    Page(
        marked("You have won your first round"),
        marked(
            "That is the whole game: each round won is a token. Every card says what it does, and the table "
            "remembers what you have seen. Ask the coach for a hint on any turn, or a review after any round."
        ),
        None,
    ),
)
"""One before each of the learner's moves, and one for the end."""
