"""The coach's turns of phrase."""

from collections.abc import Sequence

from winter_palace.rules import Move, RuleSet, Seat
from winter_palace.table import Narrator

_NUMBERS = ("no", "one", "two", "three", "four", "five")
_IRREGULAR = {"have": "has", "are": "is", "do": "does"}


class Voice(Narrator):
    """A narrator that can also inflect for whoever is "you"."""

    def __init__(
        self, rules: RuleSet, names: Sequence[str], you: Seat | None = None, *, familiar: bool = False
    ) -> None:
        super().__init__(rules, names, you, familiar=familiar)
        self.rules, self.you = rules, you
        self._openings = tuple(name + end for seat, name in enumerate(names) if seat != you for end in " ’")

    def sentence(self, clause: str) -> str:
        """With a capital and a full stop. A name at its start is left as it is written."""
        return f"{clause if clause.startswith(self._openings) else clause[:1].upper() + clause[1:]}."

    def name(self, seat: Seat) -> str:
        return self.listed([seat])

    def verb(self, seat: Seat, verb: str) -> str:
        return verb if seat == self.you else _IRREGULAR.get(verb, f"{verb}s")

    def does(self, seat: Seat, verb: str) -> str:
        return f"{self.name(seat)} {self.verb(seat, verb)}"

    def whose(self, seat: Seat) -> str:
        return "your" if seat == self.you else f"{self.name(seat)}’s"

    def label(self, seat: Seat, move: Move) -> str:
        """A move as an entry in a list, such as "Guard on Porthos, guessing the Tsar"."""
        return self.move(seat, move).partition(" ")[2]

    def several(self, card: int, count: int) -> str:
        """Such as "two Knyazes"."""
        name = self.title(card)
        return f"{_NUMBERS[count]} {name}{'' if count == 1 else 'es' if name.endswith('z') else 's'}"

    def at_least(self, card: int) -> str:
        return self.card(card) + ("" if card == self.rules.values[-1] else " or better")


def odds(chance: float) -> str:
    """Such as "7 times in 10". Only a certainty is "every time" or "never"."""
    if chance > 1 - 1e-9:
        return "every time"
    if chance >= 0.95:
        return "nearly every time"
    if chance >= 0.28:
        return f"{round(chance * 10)} times in 10"
    if chance >= 0.04:
        return f"1 time in {round(1 / chance)}"
    return "less than 1 time in 25" if chance > 1e-9 else "never"
