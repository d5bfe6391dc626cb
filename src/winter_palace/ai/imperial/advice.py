"""How each move turns out if everyone plays well from now on: a table of outcomes, whose mean is its figure.

Late in a round every line is played to the end. Before that a line is worth what the critic says at the end
of the turn, or with two seats and 16 cards what the solver says, and the others' replies are played only to
see how often the mover survives them.
"""

from typing import Final, Literal, TypeAlias, get_args

import numpy as np

from winter_palace.ai.imperial.belief import TypePosterior, WorldSample
from winter_palace.ai.imperial.heads_up.playing import SolvedTurn, is_solvable, solution_given
from winter_palace.ai.imperial.lookahead import BRANCH_KEY, Lines, Lookahead, totals
from winter_palace.ai.imperial.network.blocks import MOST_SEATS
from winter_palace.ai.imperial.search import actions_of, after_each, is_endgame
from winter_palace.ai.interfaces import Advice, Belief
from winter_palace.engine.arrays import Flags, Floats, count, join, select
from winter_palace.engine.payoffs import SHARE, SPY, worths
from winter_palace.rules import Seat, View
from winter_palace.stepwise import Steps, finished

What: TypeAlias = Literal["knockout", "won", "goes_on", "lost", "knocked_out", "out_at_once"]
WHATS: Final[tuple[What, ...]] = get_args(What)
KNOCKOUT, WON, GOES_ON, LOST, KNOCKED_OUT, OUT_AT_ONCE = range(len(WHATS))
CHANCE, WINS, WORTH, OWN_SPY, RIVAL_SPY = range(5)
"""A table's first axis. Each is summed over the lines of one outcome. The others are (move, outcome)."""

_SAMPLES: Final = 4
"""Independent ones, whose spread gives the noise."""
_EARLY, _LATE = (640, 24), (400, 16)
"""The lines of one sample, for all the moves, and the fewest for one move."""
_MOST: Final = 100


def advice_from(posterior: TypePosterior, rng: np.random.Generator) -> Advice:
    solved = solution_for(posterior.view, posterior.belief())
    return advice_of(finished(outcome_tables(posterior, solved, rng)))


def solution_for(view: View, belief: Belief) -> SolvedTurn | None:
    hand = belief.hands[1 - view.seat] if is_solvable(view.rules, view.seats) else None
    return solution_given(view, hand) if hand else None


def advice_of(tables: Floats) -> Advice:
    figures = tables.sum(-1)
    worth, each = figures[:, WORTH], figures[:, WORTH] / figures[:, CHANCE]
    gaps = each[:, [worth.mean(0).argmax()]] - each
    noise = gaps.std(0, ddof=len(tables) > 1) / len(tables) ** 0.5
    chances = figures[:, WINS].mean(0).clip(0, 1)
    return Advice(*(values.round(9).tolist() for values in (chances, noise, worth.mean(0))))


def outcome_tables(
    posterior: TypePosterior, solved: SolvedTurn | None, rng: np.random.Generator
) -> Steps[Floats]:
    """(sample, quantity, move, outcome). The round's last move has one sample, which is exact.

    The opponents' types are used only to read their past moves.
    """
    view, late, me = posterior.view, is_endgame(posterior.view), posterior.view.seat
    budget, fewest = _LATE if late else _EARLY
    size = min(max(budget // len(view.legal), fewest), _MOST)
    sizes = [size] * _SAMPLES
    if view.board.deck_size <= 1 and not view.choosing:
        sizes = [np.unique(posterior.histories.hands, axis=1).shape[1]]
    samples, roots = posterior.samples(sizes, rng, among_good_players=True), len(sizes) * len(view.legal)
    sample, sizes = join(samples), [len(each.weights) for each in samples]
    lines = _first_lines(posterior, sample, sizes, len(view.rules.deck) * late)
    lookahead = Lookahead(posterior.blueprint, posterior.opposition.styles, 1 / size, rng)
    leaves = yield from lookahead.descend(lines)
    yield
    results, undecided = posterior.blueprint.results(leaves.worlds), leaves.roots % len(WHATS) == GOES_ON
    if late:
        ending = np.select([~_is_in(leaves, me), results[SHARE, me] > 0], [KNOCKED_OUT, WON], LOST)
        leaves = leaves._replace(roots=leaves.roots + undecided * (ending - GOES_ON))
    elif solved:
        held = sample.worlds.batch.hands[1, (leaves.keys % BRANCH_KEY).astype(int)]
        results[SHARE, me] = solved.win_chances[leaves.roots // len(WHATS) % len(view.legal), held]
    table = _summed(leaves, results, me, roots)
    if not late and undecided.any():
        going = _fewer(select(leaves, np.flatnonzero(undecided)), size // 4, rng)
        replied = yield from lookahead._replace(until=me, grain=1.0).descend(going)
        out = select(replied, np.flatnonzero(~_is_in(replied, me)))
        if len(out.roots):
            _split(table, _summed(out, posterior.blueprint.results(out.worlds), me, roots)[..., GOES_ON])
    return table.reshape(len(table), len(sizes), -1, len(WHATS)).swapaxes(0, 1)


def _first_lines(posterior: TypePosterior, samples: WorldSample, sizes: list[int], plies: int) -> Lines:
    """Just after each move. A line's root numbers its sample, its move and what that did at once."""
    view, lines = posterior.view, after_each(posterior, samples, actions_of(posterior), plies)
    sample = np.repeat(range(len(sizes)), sizes)[lines.keys.astype(int)]
    fewer = count(lines.worlds.batch.standing) < len(view.board.standing)
    at_once = np.select([~_is_in(lines, view.seat), fewer], [OUT_AT_ONCE, KNOCKOUT], GOES_ON)
    roots = sample * len(view.legal) + lines.roots
    masses = _by_target(posterior, samples, lines)
    return lines._replace(roots=roots * len(WHATS) + at_once, masses=masses * len(sizes))


def _by_target(posterior: TypePosterior, samples: WorldSample, lines: Lines) -> Floats:
    """Masses by which each move's target holds each card exactly as often as the mind-reader says.

    A sample cannot do that for every seat at once. A card that no sample gives the target is left out.
    """
    hands, batch = posterior.histories.hands, samples.worlds.batch
    cards, seats = len(posterior.layout.kinds), batch.seats[batch.standing[:, 0], 0]
    exact = np.array([np.bincount(hands[seat], posterior.weights, cards) for seat in seats])
    slots = posterior.layout.parts[1, actions_of(posterior)].clip(0)[lines.roots]
    held = batch.hands[slots, lines.keys.astype(int)]
    cells = lines.roots * cards + held
    masses = lines.masses * exact[slots, held] / np.bincount(cells, lines.masses)[cells]
    scaled: Floats = masses / np.bincount(lines.roots, masses)[lines.roots]
    return scaled


def _is_in(lines: Lines, seat: Seat) -> Flags:
    standing: Flags = (lines.worlds.batch.seats == seat).any(0)
    return standing


def _summed(leaves: Lines, results: Floats, me: Seat, moves: int) -> Floats:
    spies = results[SPY] if len(results) > SPY else np.zeros_like(results[SHARE])
    values = (
        np.ones_like(spies[me]),
        results[SHARE, me],
        worths(results)[me],
        spies[me],
        spies.sum(0) - spies[me],
    )
    return totals(leaves, np.array(values), moves * len(WHATS)).reshape(len(values), moves, len(WHATS))


def _fewer(lines: Lines, each: int, rng: np.random.Generator) -> Lines:
    """A systematic sample of each root's lines, taken at the same places in each."""
    lines = select(lines, np.lexsort((lines.keys % BRANCH_KEY, lines.roots)))
    starts, running = np.unique(lines.roots, return_index=True)[1], np.append(0, lines.masses.cumsum())
    masses, steps = np.add.reduceat(lines.masses, starts), (np.arange(each) + rng.random()) / each
    picked = running.searchsorted((running[starts, None] + masses[:, None] * steps).ravel(), "right") - 1
    sample = select(lines, picked.clip(0, len(lines.masses) - 1))
    return sample._replace(masses=masses.repeat(each) / each, plies=sample.plies + MOST_SEATS)


def _split(table: Floats, fallen: Floats) -> None:
    """Move those lines to a row of their own. Each move's totals stay, so its figure gets no more noise."""
    room = table[CHANCE, :, GOES_ON] - table[WINS, :, GOES_ON]
    table[..., KNOCKED_OUT] = fallen * np.minimum(1, room / np.maximum(fallen[CHANCE], 1e-12))
    table[..., GOES_ON] -= table[..., KNOCKED_OUT]
