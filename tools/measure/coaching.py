"""How right the coach is."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

import numpy as np
from steps import ROOT, Steps, heads, played, points, row

from winter_palace.ai import player
from winter_palace.ai.imperial.search import actions_of, evaluate
from winter_palace.coach import Judge, review
from winter_palace.coach.rating import rated, rating_of
from winter_palace.formats import Record, read_records
from winter_palace.rules import MODERN, WINTER_PALACE, rule_set, stream

LADDER, NETWORK = ("random", "casual", "brainy", "imperial"), "imperial,search=0"
PLAY_OUTS = 4000


def _readings(difficulty: str, rounds: int) -> list[tuple[float, bool]]:
    players, kinds = [player("brainy"), *[player(difficulty)] * 3], ("human", *[difficulty] * 3)
    judge, found = Judge(), []
    for number in range(rounds):
        for position in played(WINTER_PALACE, players, 8603, number, kinds):
            if position.turn == 0:
                view = replace(position.view(0), kinds=kinds)
                for seat, hand in enumerate(judge.posterior(view).belief().hands):
                    chances = zip(WINTER_PALACE.values, hand or (), strict=False)
                    found += [(chance, card == position.held(seat)) for card, chance in chances]
    return found


def mind_reader(steps: Steps) -> Iterator[str]:
    """The mean chance that it gave a card, and how often it was there, over 1,200 rounds of 16 cards."""
    yield heads("opponents", "10% to 30%", "30% to 60%", "60% to 99%")
    for difficulty in "casual", "brainy", NETWORK, "imperial":
        chances, there = np.array(steps.once(_readings, difficulty, steps.scaled(1200))).T
        bands = [(chances >= low) & (chances < high) for low, high in ((0.1, 0.3), (0.3, 0.6), (0.6, 0.999))]
        cells = (f"{chances[band].mean():.0%}: {there[band].mean():.0%} of {band.sum():,}" for band in bands)
        yield row(difficulty, *cells)


def grades(steps: Steps) -> Iterator[str]:
    """The four players share one 16-card table for 60 rounds of seed 8601. Forced moves are left out."""

    def losses(rounds: int) -> dict[str, list[float]]:
        steps.command(f"arena {' '.join(LADDER)} --rounds {rounds} --seed 8601 --record graded.jsonl --force")
        found = defaultdict(list)
        for record in read_records(steps.folder / "graded.jsonl"):
            for verdict in review(record):
                found[record.kinds[verdict.seat]] += [verdict.loss] * (verdict.grade != "forced")
        return found

    found = steps.once(losses, steps.scaled(60))
    yield heads("", *LADDER)
    yield row("points lost a decision", *(points(found[name]) for name in LADDER))


def _advice_and_results(name: str, seats: int, decisions: int) -> dict[str, list[float]]:
    """By phase, each result less the chance that was shown. A round gives at most one of each."""
    rules, judge, found = rule_set(name), Judge(), {"early": [], "late": []}
    for number in count():
        if min(map(len, found.values())) >= decisions:
            return found
        round_, rng = played(rules, [player(NETWORK)] * seats, 8605, number), stream(8606, number)
        for phase, gaps in found.items():
            late = phase == "late"
            # A round's length tells how it ends, so the turn is picked before the round is looked at.
            left = rng.randint(2, 5) if late else rng.randint(6, round_[0].board.deck_size)
            turns = [at for at, each in enumerate(round_[:-1]) if each.board.deck_size == left]
            if turns and len(gaps) < decisions:
                before, end = round_[turns[0]], round_[-1]
                view = replace(before.view(before.turn), kinds=("imperial",) * seats)
                gaps.append(end.shares[before.turn] - judge.opinion(view).chances[end.moves[turns[0]]])


def advice(steps: Steps) -> Iterator[str]:
    """The share of rounds won less the win chance shown, in points, when everyone follows Imperial's network.
    Late means at most four cards left to draw.
    """
    yield heads("rules", "seats", "early", "late", "decisions in each")
    for name, seats in ("classic", 2), ("classic", 4), ("modern", 2), ("modern", 4), ("modern", 6):
        found = steps.once(_advice_and_results, name, seats, steps.scaled(2000))
        yield row(name, seats, *map(points, found.values()), f"{steps.scaled(2000):,}")


def _late_errors(number: int) -> list[float] | None:
    """The worst error among the win chances, and the loss of the move called best."""
    seats, rng = 2 + 2 * (number % 3), np.random.default_rng(number)
    left, round_ = rng.integers(3, 7), played(MODERN, [player(NETWORK)] * seats, 8607, number)
    views = [each.view(each.turn) for each in round_[:-1] if each.board.deck_size - 1 == left]
    if not views or len((view := replace(views[0], kinds=("imperial",) * seats)).sensible) < 2:
        return None
    opinion, posterior = (judge := Judge()).opinion(view), judge.posterior(view)
    (sample,), plies = posterior.samples([PLAY_OUTS], rng, among_good_players=True), len(MODERN.deck)
    actions = actions_of(posterior)[:, None]
    truths = [evaluate(posterior, sample, action, rng, plies, grain=1 / PLAY_OUTS) for action in actions]
    errors = [
        opinion.chances[move] - truth.win_chances[0] for move, truth in zip(view.legal, truths, strict=True)
    ]
    worths = [truth.worths[0] for truth in truths]
    return [np.abs(errors).max(), max(worths) - worths[view.legal.index(opinion.best)]]


def late_figures(steps: Steps) -> Iterator[str]:
    """Modern positions at two, four and six seats with three to six cards left to draw, against 4,000
    play-outs of each move by Imperial's network. In points.
    """
    found = filter(None, (steps.once(_late_errors, number) for number in count()))
    errors, losses = zip(*islice(found, steps.scaled(60)), strict=True)
    yield heads("the worst win chance is off by", "the best move loses", "positions")
    yield row(points(errors), points(losses), len(errors))


def _rating_among(name: str, rules: str, seats: int, others: str, rounds: int) -> str:
    judge, players, found = Judge(), [player(name), *[player(others)] * (seats - 1)], []
    for number in range(rounds):
        end, kinds = played(rule_set(rules), players, 8608, number)[-1], (name, *[others] * (seats - 1))
        found.append(rated(review(replace(Record.of(end, kinds), kinds=kinds), judge, [0])))
    rating = rating_of(found)
    return f"{rating.rating} ± {rating.ci95[1] - rating.rating}"


def tables(steps: Steps) -> Iterator[str]:
    """A player's rating from 300 rounds at each table."""
    seatings = (
        ("classic", 4, "random"),
        ("classic", 4, NETWORK),
        ("classic", 2, NETWORK),
        ("modern", 4, NETWORK),
    )
    yield heads("table", "casual", NETWORK)
    for seating in seatings:
        ratings = (
            steps.once(_rating_among, name, *seating, steps.scaled(300)) for name in ("casual", NETWORK)
        )
        yield row("{}, {} seats, among {}".format(*seating), *ratings)


def rating(steps: Steps) -> Iterator[str]:
    """`tools/assets/calibrate_rating.py`, with 16 cards. The scale was not fitted on the starred players."""
    yield steps.python(ROOT / "tools/assets/calibrate_rating.py", steps.scaled(4000))


SECTIONS = {
    "The mind-reader": mind_reader,
    "Advice against results": advice,
    "The coach late in a round": late_figures,
    "Grades": grades,
    "The rating": rating,
    "One scale at every table": tables,
}
