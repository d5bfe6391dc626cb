"""The policy and the critic: small perceptrons, run one position at a time."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from winter_palace.kernel.compiling import Floats, Ints, compiled, count_bits, lowest_bit
from winter_palace.kernel.features import (
    CRITIC_INPUTS,
    POLICY_INPUTS,
    TRAITS,
    critic_inputs,
    move_traits,
    policy_inputs,
)
from winter_palace.kernel.minds import VIEWERS
from winter_palace.kernel.rules import leaders, sensible
from winter_palace.kernel.state import (
    ACTIONS,
    CARD,
    FIRST_TARGETED,
    GUESS,
    LEFT,
    MOST_LEGAL,
    MOST_SEATS,
    NOBODY,
    STANDING,
    TARGET,
    TURN,
    VALUES,
    is_over,
    kept_after,
)

# The policy puts out a score for each action, its target given as a slot, and for each card the worth of
# each of its move's traits. A move's logit is the first plus the second times the traits.
POLICY_OUTPUTS = ACTIONS + VALUES * TRAITS
POLICY_WIDTHS = (POLICY_INPUTS, 160, 128, 96, POLICY_OUTPUTS)
CRITIC_WIDTHS = (CRITIC_INPUTS, 224, 128, 64, MOST_SEATS)
_WIDEST = max(POLICY_WIDTHS + CRITIC_WIDTHS)

# A style bends the policy toward one player's habits. It adds to the policy's outputs, and has terms for
# each pair of cards, early and late, for how far to trust the policy at all, and for naming the card kept,
# by that card and early or late. All zeros is no change.
PAIRS = POLICY_OUTPUTS
LATE_PAIRS = PAIRS + VALUES * VALUES
TRUST = LATE_PAIRS + VALUES * VALUES
BLUFFS = TRUST + 1
LATE_BLUFF = BLUFFS + VALUES
STYLE_SIZE = LATE_BLUFF + 1
LEAST_LOGIT = -12.0


def parameter_count(widths: tuple[int, ...]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(widths))


class Desk(NamedTuple):
    """Room to work in, and the results of the last call. One for each thread."""

    seats: Ints
    beliefs: Floats
    policy_inputs: Floats
    critic_inputs: Floats
    layers: Floats
    active: Ints
    actions: Ints
    """The moves that `choose` weighed; the next four fields follow this order."""
    slotted: Ints
    traits: Floats
    logits: Floats
    chances: Floats
    wins: Floats
    """From `appraise`, by seat."""


def new_desk() -> Desk:
    def floats(*shape: int) -> Floats:
        return np.zeros(shape, np.float32)

    return Desk(
        seats=np.zeros(MOST_SEATS, np.int64),
        beliefs=floats(VIEWERS, VIEWERS, VALUES),
        policy_inputs=floats(POLICY_INPUTS),
        critic_inputs=floats(CRITIC_INPUTS),
        layers=floats(len(POLICY_WIDTHS) - 1, _WIDEST),
        active=np.zeros(_WIDEST, np.int64),
        actions=np.zeros(MOST_LEGAL, np.int64),
        slotted=np.zeros(MOST_LEGAL, np.int64),
        traits=floats(MOST_LEGAL, TRAITS),
        logits=floats(MOST_LEGAL),
        chances=floats(MOST_LEGAL),
        wins=floats(MOST_SEATS),
    )


@compiled
def _dense(x: Floats, rows: Floats, out: Floats, active: Ints, least: float) -> None:
    """`rows` holds a row of weights for each input, then the biases. Inputs are raised to `least` first."""
    width, count = len(out), 0
    for i in range(len(x)):
        active[count] = i
        count += (x[i] != 0) & (x[i] > least)
    biases = rows[len(x) * width :]
    for j in range(width):
        out[j] = biases[j]
    # Most inputs are zero, so only their rows are read: four at a time, to spare stores.
    for n in range(0, count - 3, 4):
        a, b, c, d = active[n], active[n + 1], active[n + 2], active[n + 3]
        xa, xb, xc, xd = x[a], x[b], x[c], x[d]
        ra, rb, rc, rd = rows[a * width :], rows[b * width :], rows[c * width :], rows[d * width :]
        for j in range(width):
            out[j] += xa * ra[j] + xb * rb[j] + xc * rc[j] + xd * rd[j]
    for n in range(count - count % 4, count):
        xa, ra = x[active[n]], rows[active[n] * width :]
        for j in range(width):
            out[j] += xa * ra[j]


@compiled
def _forward(x: Floats, parameters: Floats, widths: tuple[int, ...], desk: Desk) -> None:
    """Leaves the outputs in the last of `desk.layers`."""
    start = 0
    for layer in range(len(widths) - 1):
        out = desk.layers[layer][: widths[layer + 1]]
        _dense(x, parameters[start:], out, desk.active, 0.0 if layer else -1e9)
        start += (len(x) + 1) * len(out)
        x = out


@compiled
def _softmax(logits: Floats, count: int, chances: Floats) -> None:
    """Fill `chances`, and leave their logarithms in `logits`."""
    top, total = logits[0], 0.0
    for i in range(count):
        top = max(top, logits[i])
    for i in range(count):
        chances[i] = math.exp(logits[i] - top)
        total += chances[i]
    shift = top + math.log(total)
    for i in range(count):
        chances[i] /= total
        logits[i] -= shift


@compiled
def _score(outputs: Floats, desk: Desk, i: int) -> float:
    worths = outputs[ACTIONS + (CARD[desk.actions[i]] - 1) * TRAITS :]
    score: float = outputs[desk.slotted[i]]
    for trait in range(TRAITS):
        score += worths[trait] * desk.traits[i, trait]
    return score


@compiled
def spread(desk: Desk, i: int, amount: float, outputs: Floats) -> None:
    """Add `amount` times the gradient of move `i`'s score to `outputs`."""
    worths = outputs[ACTIONS + (CARD[desk.actions[i]] - 1) * TRAITS :]
    outputs[desk.slotted[i]] += amount
    for trait in range(TRAITS):
        worths[trait] += amount * desk.traits[i, trait]


@compiled
def choose(state: Ints, minds: Floats, policy: Floats, desk: Desk) -> int:
    """Weigh the mover's moves from its own view, suicide left out, onto `desk`. Returns how many."""
    policy_inputs(state, minds, desk.seats, desk.beliefs, desk.policy_inputs)
    return choose_from_inputs(state, minds, policy, desk)


@compiled
def choose_from_inputs(state: Ints, minds: Floats, policy: Floats, desk: Desk) -> int:
    """`choose`, when `policy_inputs` has filled the desk already."""
    mask = sensible(state)
    count, standing = count_bits(mask), count_bits(state[STANDING])
    if count > 1:
        _forward(desk.policy_inputs, policy, POLICY_WIDTHS, desk)
    for i in range(count):
        action = desk.actions[i] = desk.slotted[i] = lowest_bit(mask)
        mask &= mask - 1
        for slot in range(standing):
            if desk.seats[slot] == TARGET[action]:
                desk.slotted[i] += (slot - TARGET[action]) * (VALUES if action < FIRST_TARGETED else 1)
        move_traits(state, minds, desk.beliefs[state[TURN]], action, desk.traits[i])
        desk.logits[i] = _score(desk.layers[-1], desk, i) if count > 1 else 0
    _softmax(desk.logits, count, desk.chances)
    return count


@compiled
def _pair(state: Ints, action: int) -> int:
    card: int = CARD[action]
    return (card - 1) * VALUES + kept_after(state, card) - 1


@compiled
def _bluff(state: Ints, action: int) -> int:
    """The card named, if it is also the one kept; else 0."""
    guess: int = GUESS[action]
    return guess if guess == kept_after(state, CARD[action]) else 0


@compiled
def _lateness(state: Ints) -> float:
    return float(6 - state[LEFT]) / 5


@compiled
def restyle(state: Ints, style: Floats, count: int, desk: Desk) -> None:
    """Bend the result of `choose` by a style."""
    for i in range(count):
        pair = _pair(state, desk.actions[i])
        habit = _score(style, desk, i) + style[PAIRS + pair] + style[LATE_PAIRS + pair] * _lateness(state)
        bluff = _bluff(state, desk.actions[i])
        if bluff:
            habit += style[BLUFFS] + style[BLUFFS + bluff - 1] + style[LATE_BLUFF] * _lateness(state)
        desk.logits[i] = (1 + style[TRUST]) * max(desk.logits[i], LEAST_LOGIT) + habit
    _softmax(desk.logits, count, desk.chances)


@compiled
def style_terms(state: Ints, count: int, desk: Desk, terms: Floats) -> None:
    """After `choose`, fill a zeroed row for each move with what `restyle` multiplies a style by."""
    for i in range(count):
        pair = _pair(state, desk.actions[i])
        spread(desk, i, 1.0, terms[i])
        terms[i, PAIRS + pair], terms[i, LATE_PAIRS + pair] = 1, _lateness(state)
        terms[i, TRUST] = max(desk.logits[i], LEAST_LOGIT)
        bluff = _bluff(state, desk.actions[i])
        if bluff:
            # Nobody names a Guard, so its place holds the term that all cards share.
            terms[i, BLUFFS], terms[i, BLUFFS + bluff - 1], terms[i, LATE_BLUFF] = 1, 1, _lateness(state)


@compiled
def appraise(state: Ints, minds: Floats, critic: Floats, hero: int, desk: Desk) -> None:
    """Put each seat's share of the win in `desk.wins`, before a turn's draw or once the round is over."""
    winners = leaders(state) if is_over(state) else 0
    for seat in range(MOST_SEATS):
        desk.wins[seat] = 1 / count_bits(winners) if winners >> seat & 1 else 0
    if state[TURN] == NOBODY:
        return
    count = critic_inputs(state, minds, hero, desk.seats, desk.beliefs, desk.critic_inputs)
    _forward(desk.critic_inputs, critic, CRITIC_WIDTHS, desk)
    logits, shares = desk.layers[-1], desk.layers[0]
    _softmax(logits, count, shares)
    for slot in range(count):
        desk.wins[desk.seats[slot]] = shares[slot]
