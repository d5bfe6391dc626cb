"""Who is on each card, and what the card says."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from winter_palace import rules


@dataclass(frozen=True, slots=True)
class Persona:
    name: str
    """The card's name, such as Guard."""
    person: str
    title: str
    effect: str
    """The words on the card."""
    history: str
    colour: str
    """The stone of the cameo, as `#rrggbb`."""


def _persona(value: int, *, person: str, title: str, effect: str, history: str, colour: str) -> Persona:
    return Persona(rules.WINTER_PALACE.cards[value].name, person, title, effect, history, colour)


PERSONAS: Mapping[int, Persona] = MappingProxyType(
    {
        rules.GUARD: _persona(
            rules.GUARD,
            person="Private Yekimenko",
            title="Semyonovsky Lifeguard Regiment",
            effect="Guess another player’s card, other than a Guard. If you’re right, they are out.",
            history="His regiment, the Semyonovsky, began as one of the boy Peter’s play armies. "
            "It stood firm at Narva in 1700 while most of the Russian line broke.",
            colour="#238a57",
        ),
        rules.PRIEST: _persona(
            rules.PRIEST,
            person="Fyodor Dubyansky",
            title="Confessor to two empresses",
            effect="Look in secret at another player’s hand.",
            history="A protopriest who heard the confessions of Elizabeth and then of Catherine the Great. "
            "Few at court knew more, or had a surer way to the throne’s ear.",
            colour="#66748a",
        ),
        rules.BARON: _persona(
            rules.BARON,
            person="Pyotr Shafirov",
            title="Diplomat and postmaster general",
            effect="Compare hands in secret with another player. The lower card is out.",
            history="A translator who rose to run the posts and became a baron in 1710. A year later he "
            "talked the Ottomans into letting Peter’s surrounded army march home from the Pruth.",
            colour="#b0641a",
        ),
        rules.FREYLINA: _persona(
            rules.FREYLINA,
            person="Yekaterina Golitsyna",
            title="Lady-in-waiting",
            effect="Until your next turn, other players’ cards have no effect on you.",
            history="Born a Kantemir, daughter of the exiled Prince of Moldavia, she was a maid of honour "
            "to Elizabeth and later won Paris over with her harpsichord playing.",
            colour="#1a8c9c",
        ),
        rules.KNYAZ: _persona(
            rules.KNYAZ,
            person="Alexander Menshikov",
            title="Statesman and Peter’s right hand",
            effect="Choose a player, even you. They discard their hand and draw a new one.",
            history="Said to have sold pies as a boy, he became a prince and the first governor of "
            "St Petersburg. He all but ruled Russia after Peter, and died an exile in Siberia in 1729.",
            colour="#2650ad",
        ),
        rules.TSAR: _persona(
            rules.TSAR,
            person="Peter the Great",
            title="First Emperor of Russia",
            effect="Swap hands with another player.",
            history="He learned shipbuilding in Holland, founded St Petersburg in 1703, defeated Sweden "
            "and took the title of Emperor in 1721.",
            colour="#b01f24",
        ),
        rules.TSARITSA: _persona(
            rules.TSARITSA,
            person="Catherine I",
            title="Peter’s wife, later Empress",
            effect="You must play her if your other card is the Tsar or a Knyaz.",
            history="A servant taken captive in Livonia in 1702, she married Peter and in 1725 succeeded "
            "him as Russia’s first reigning empress.",
            colour="#6b349c",
        ),
        rules.TSAREVNA: _persona(
            rules.TSAREVNA,
            person="Elizabeth",
            title="Peter’s daughter, later Empress",
            effect="If you play or discard her, you are out.",
            history="Daughter of Peter and Catherine, she took the throne in 1741 in a bloodless night "
            "coup, and had Rastrelli begin the Winter Palace that stands today.",
            colour="#cf5580",
        ),
    }
)
