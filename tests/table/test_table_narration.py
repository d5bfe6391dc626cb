# ruff: noqa: E501 (a sentence reads best on one line)
import pytest
from stacking import TABLES, played, random_positions, stacked

from winter_palace.rules import BARON, CLASSIC, FREYLINA, GUARD, KNYAZ, PRIEST, TSAR, TSAREVNA, Move
from winter_palace.table import Narrator

NAMES = ("D'Artagnan", "Athos", "Porthos", "Aramis")


def told(table, you):
    """The last move, as seat `you` is told it."""
    paragraphs = Narrator(table.rules, NAMES[: table.seats], you).paragraphs(table.view(you).events)
    return paragraphs[len(table.moves)]


@pytest.mark.parametrize(
    ("move", "you", "expected"),
    [
        (Move(GUARD, 2, TSAR), 0, "Athos plays a Guard on Porthos, guessing the Tsar. The guess is wrong."),
        (Move(GUARD, 2, BARON), 2, "Athos plays a Guard on you, guessing a Baron. You discard a Baron. You are out."),
        (Move(PRIEST, 2), 1, "You draw a Priest. You play a Priest on Porthos. You see that Porthos holds a Baron."),
        (Move(PRIEST, 2), 2, "Athos plays a Priest on you. Athos looks at your card."),
        (Move(BARON, 2), 2, "Athos plays a Baron on you. You compare hands: Athos holds a Knyaz. You discard a Baron. You are out."),
        (Move(BARON, 3), 0, "Athos plays a Baron on Aramis. They compare hands in secret. It is a tie, so both stay in."),
        (Move(FREYLINA), 0, "Athos plays a Freylina and is protected for a turn."),
        (Move(KNYAZ, 2), 0, "Athos plays a Knyaz on Porthos. Porthos discards a Baron. Porthos draws a new card."),
        (Move(TSAR, 2), 2, "Athos plays the Tsar on you. You swap hands, and now hold a Knyaz."),
        (Move(TSAR, 2), 0, "Athos plays the Tsar on Porthos. They swap hands."),
        (Move(TSAREVNA), 0, "Athos plays the Tsarevna. Athos discards a Knyaz. Athos is out."),
    ],
)  # fmt: skip
def test_a_move_is_told_as_that_seat_saw_it(move, you, expected):
    drawn = GUARD if move.card == KNYAZ else move.card
    assert told(stacked([GUARD, KNYAZ, BARON, KNYAZ], [drawn], first=1).play(move), you) == expected


def test_a_card_with_no_effect_says_why():
    opening = [FREYLINA, GUARD, PRIEST, PRIEST], [GUARD, GUARD]
    blocked = played(stacked(*opening), Move(FREYLINA), Move(GUARD, 0, TSAR))
    assert told(blocked, 0).endswith("You are protected, so nothing happens.")
    idle = played(
        stacked([FREYLINA, GUARD], [PRIEST, PRIEST, BARON, GUARD, GUARD], CLASSIC),
        Move(FREYLINA),
        Move(GUARD),
    )
    assert told(idle, 0) == "Athos plays a Guard. Everyone else is protected, so nothing happens."


def test_every_kind_of_ending_is_explained():
    kinds = {"Everyone else is out": 0, "highest card held": 0, "Discards break the tie": 0, "tied too": 0}
    for seed in range(1500):
        rules, seats = TABLES[seed % 2]
        *_, table = random_positions(rules, seats, seed)
        ending = Narrator(rules, NAMES).ending(table)
        (kind,) = (kind for kind in kinds if kind in ending)
        kinds[kind] += 1
        assert ("share the round" in ending) == (kind == "tied too") == (len(table.winners) > 1)
        assert all(NAMES[seat] in ending for seat in table.winners)
        if all(kinds.values()):
            return
    pytest.fail(f"not every ending came up: {kinds}")
