"""How well the players play, and how well the perceptors read."""

from collections.abc import Iterator
from random import Random

from steps import Steps, heads, percent, played, points, row, without_luck

from winter_palace.ai import Decision, Knowledge, player
from winter_palace.rules import CLASSIC, Move, View
from winter_palace.rules.turns import Outcome

_COUNTER = "best-utility:simple"


def _tokens(standing: dict, seats: int) -> str:
    low, high = standing["adjusted_token_ci95"]
    return f"{seats * standing['adjusted_token_share']:.2f} ± {seats * (high - low) / 2:.2f}"


def _studying(steps: Steps, victim: str, seats: int, rounds: int, rules: str = "winter-palace") -> str:
    """An Imperial that has studied the victim's self-play."""
    name = f"{victim}-{rules}-{seats}"
    steps.arena([victim] * seats, rounds, 9400, f"--rules {rules} --record {name}.jsonl --force")
    steps.command(f"learn {name}.jsonl --for-imperial -o {name}.json --force")
    return f"imperial,model={name}.json"


def ladder(steps: Steps) -> Iterator[str]:
    """`winter-palace arena ONE OTHER OTHER OTHER`, with 16 cards. A fair share is 25%."""
    yield heads("one", "against three", "wins", "rounds", "seed")
    for one, other, rounds, seed in [
        ("casual", "random", 10_000, 8403),
        ("brainy", "random", 16_000, 8402),
        ("brainy", "casual", 16_000, 8401),
        ("yomi", "brainy", 4_000, 8408),
        ("imperial", "brainy", 6_000, 9102),
    ]:
        found = steps.arena([one, *[other] * 3], rounds, seed)
        yield row(one, other, percent(found["win_rate"], found["ci95"]), f"{steps.scaled(rounds):,}", seed)


def imperial(steps: Steps) -> Iterator[str]:
    """`arena --luck`. The strangers are two networks trained from nothing, which play without search."""
    strangers = []
    for width, count, more in (110, 1400, "--rate 0.003 --seed 202"), (200, 1100, "--seed 303"):
        steps.command(f"train {width}.npz --width {width} --steps {steps.scaled(count, 2)} {more}")
        strangers.append(f"imperial,search=0,weights={width}.npz")
    student = _studying(steps, "brainy", 4, 2000)
    yield heads("table", "the first wins", "rounds", "seed")
    for name, players, rounds, seed, options in [
        ("imperial, three strangers", ["imperial", *strangers, strangers[0]], 3600, 9101, ""),
        ("imperial with a study, three brainy", [student, *["brainy"] * 3], 1600, 9107, ""),
        ("brainy, three announced imperial", ["brainy", *["imperial"] * 3], 600, 9108, "--announce"),
    ]:
        found = steps.arena(players, rounds, seed, f"--luck {options}")
        yield row(name, without_luck(found), f"{steps.scaled(rounds):,}", seed)


def modern(steps: Steps) -> Iterator[str]:
    """`arena --rules modern --luck`: Imperial's share of the tokens over a fair share (and the rounds)."""
    yield heads("among", "2 seats", "4 seats", "6 seats")
    for other, seed, counts in [
        ("random", 9200, (600, 400, 420)),
        ("brainy", 9210, (600, 600, 600)),
        ("imperial,search=0", 9220, (600, 600, 600)),
    ]:
        cells = []
        for seats, rounds in zip((2, 4, 6), counts, strict=True):
            players = ["imperial", *[other] * (seats - 1)]
            found = steps.arena(players, rounds, seed + seats, "--rules modern --luck")
            cells.append(f"{_tokens(found, seats)} ({steps.scaled(rounds):,})")
        yield row(other, *cells)


def matches(steps: Steps) -> Iterator[str]:
    """`arena --rules modern --announce --matches`: one Imperial among those that play only for the round."""
    yield heads("seats", "matches won", "matches", "seed")
    for seats, count in (2, 600), (4, 400):
        players, count = " ".join(["imperial", *["imperial,match=0"] * (seats - 1)]), steps.scaled(count)
        line = f"arena {players} --rules modern --announce --matches {count} --seed {9300 + seats}"
        found = steps.json(line)["players"][0]
        yield row(seats, percent(found["match_rate"], found["match_ci95"]), f"{count:,}", 9300 + seats)


def exploiters(steps: Steps) -> Iterator[str]:
    """What an exploiter wins from Imperial with 16 cards, luck taken out (and the rounds). The trained one is
    `exploit --watch 1000 --steps 300`. The searching one is an Imperial that has studied 1,200 rounds.
    """
    yield heads("seats", "trained", "searching")
    for rules, seats, rounds in ("classic", 2, 2000), ("winter-palace", 4, 1600):
        counts = (
            f"--watch {steps.scaled(1000)} --steps {steps.scaled(300, 2)} --rounds {steps.scaled(rounds)}"
        )
        trained = steps.json(
            f"exploit imperial --rules {rules} --seats {seats} {counts} --seed {9000 + seats}"
        )
        players = [_studying(steps, "imperial", seats, 1200, rules), *["imperial"] * (seats - 1)]
        searching = steps.arena(players, rounds, 9400 + seats, f"--rules {rules} --luck")
        yield row(
            seats, *(f"{without_luck(each)} ({steps.scaled(rounds):,})" for each in (trained, searching))
        )


class _GuessReader:
    """Plays as `_COUNTER` does, but takes a rival's last guess for that rival's own card."""

    def __init__(self) -> None:
        self._counter, self.has_read = player(_COUNTER), False

    def decide(self, view: View, rng: Random) -> Decision:
        usual, facts = self._counter.decide(view, rng).move, Knowledge.of(view)
        if usual.guess is None or facts.known[usual.target] is not None:
            return Decision(usual)
        for turn in {turn.seat: turn for turn in view.turns}.values():
            reading = Move(usual.card, turn.seat, turn.move.guess)
            if turn.outcome is Outcome.MISSED and reading in view.legal and facts.left(reading.guess):
                self.has_read = True
                return Decision(reading)
        return Decision(usual)


def _gains_by_reading(seats: int, rounds: int) -> list[float]:
    imperials, kinds, gains = [player("imperial")] * (seats - 1), ("human", *["imperial"] * (seats - 1)), []
    for number in range(rounds):
        reading = played(CLASSIC, [reader := _GuessReader(), *imperials], 9600, number, kinds)[-1]
        counting = (
            played(CLASSIC, [player(_COUNTER), *imperials], 9600, number, kinds)[-1]
            if reader.has_read
            else reading
        )
        gains.append(reading.payoffs[0] - counting.payoffs[0])
    return gains


def tell(steps: Steps) -> Iterator[str]:
    """The points that `best-utility:simple`, announced as a person, gains on the same deals of 16 cards if it
    takes Imperial's Guard guess for Imperial's own card.
    """
    yield heads("seats", "gain", "rounds")
    for seats in 2, 4:
        yield row(
            seats, points(steps.once(_gains_by_reading, seats, steps.scaled(2000))), f"{steps.scaled(2000):,}"
        )


def perceptors(steps: Steps) -> Iterator[str]:
    """`winter-palace beliefs`: the cross entropy over 1,000 rounds of `brainy`'s self-play, with 16 cards."""
    found = steps.json(f"beliefs --rounds {steps.scaled(1000)} --seed 1")["perceptors"]
    yield heads(*(each["name"] for each in found))
    yield row(
        *(f"{each['cross_entropy']:.3f} ± {each['ci95'][1] - each['cross_entropy']:.3f}" for each in found)
    )


SECTIONS = {
    "The ladder": ladder,
    "Imperial with 16 cards": imperial,
    "Imperial with 21 cards": modern,
    "Playing for the match": matches,
    "Exploiters": exploiters,
    "Reading Imperial's guesses": tell,
    "Perceptors": perceptors,
}
