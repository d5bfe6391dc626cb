"""How likely each type of player was to make the moves seen, in each history that fits a view."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from winter_palace.ai.imperial.network.blueprint import Blueprint
from winter_palace.ai.imperial.network.replay import Scripts, replay
from winter_palace.ai.imperial.network.styles import style_logits, styled
from winter_palace.ai.imperial.network.worlds import Worlds, turn_class
from winter_palace.ai.imperial.rollouts import without_types
from winter_palace.engine.arrays import NONE, Floats, Indexes, Smalls, join, select
from winter_palace.engine.conversion import action_of, choice_actions, turn_order
from winter_palace.engine.layout import layout_of
from winter_palace.inference import Histories
from winter_palace.rules import Draw, Outcome, Seat, Turn, View

SURPRISE: Final = 0.05
"""The share of the uniform in the likelihood of a move, because people make moves that no model expects."""


def rough_likelihood(blueprint: Blueprint, turn: Turn) -> NDArray[np.float64]:
    """By card kept, from the likelihood tables. It only steers the sampling of histories."""
    chances = blueprint.likelihoods[..., turn_class(turn)].mean(0)
    return np.asarray(chances + chances.mean() / 8, float)


def scripts_for(view: View, found: Histories) -> Scripts:
    """Each history, to be followed up to the viewer's present decision."""
    layout, size, actions = layout_of(view.rules, view.seats), len(found.weights), []
    for number, turn in enumerate(view.turns):
        actions.append(np.full(size, action_of(layout, turn_order(turn.board, turn.seat), turn.move)))
        if turn.buried:
            actions.append(choice_actions(layout, _choice(view, found, number)))
    same = np.ones(size, np.int8)
    aside = [view.rules.index[card] * same for card in view.board.aside]
    return Scripts(
        layout,
        first=view.first * same,
        spared=(NONE if view.courtesy is None else view.courtesy) * same,
        cards=np.vstack([found.draws[: view.seats], *aside, found.draws[view.seats :], NONE * same]),
        actions=np.array(actions, np.int8).reshape(-1, size),
        decisions=np.full(size, len(actions) + 1),
    )


def move_likelihoods(
    view: View, found: Histories, scripts: Scripts, blueprint: Blueprint, styles: Floats, types: Floats
) -> Iterator[tuple[Seat, Floats]]:
    """For each decision of an opponent, its chance by style and history. `types` is as for `replay`.

    The network is asked about one history for each thing that the mover may have known, all in one batch.
    """
    asked, needed = {}, np.zeros_like(scripts.decisions)
    for step, seat, keys in _information(view, found):
        # numpy sorts narrow numbers much faster.
        narrow = (keys - keys.min()).astype(np.min_scalar_type(np.ptp(keys)))
        _, examples, alike = np.unique(narrow, return_index=True, return_inverse=True)
        asked[step], needed[examples] = (seat, examples, alike), step + 1
    if not asked:
        return
    chosen = np.flatnonzero(needed)
    worlds = join(
        [
            select(moment.worlds, chosen[moment.rounds].searchsorted(asked[moment.step][1]))
            for moment in replay(
                select(scripts._replace(decisions=needed), chosen), types, blueprint.likelihoods
            )
            if moment.step in asked
        ]
    )
    chances, size = action_chances(blueprint, worlds, styles).reshape(len(styles), -1), worlds.batch.size
    done = 0
    for step, (seat, examples, alike) in asked.items():
        yield seat, chances.take(scripts.actions[step] * np.intp(size) + done + alike, axis=1)
        done += len(examples)


def action_chances(blueprint: Blueprint, worlds: Worlds, styles: Floats) -> Floats:
    """(style, action, world), with the `SURPRISE`."""
    options = styled(worlds.batch, *blueprint.choose(without_types(worlds)))
    chances: Floats = np.zeros((len(styles), worlds.batch.layout.actions, worlds.batch.size))
    chances[:, options.actions, options.rounds] = np.exp(style_logits(options, styles))
    return (1 - SURPRISE) * chances + SURPRISE / np.bincount(options.rounds)


def _information(view: View, found: Histories) -> Iterator[tuple[int, Seat, Indexes]]:
    """Each decision of an opponent, and for each history a number for its cards and the hands it saw."""
    base, draws = len(view.rules.values) + 1, np.cumsum([type(event) is Draw for event in view.events]) - 1
    sights, step = np.zeros((view.seats, len(found.weights)), np.int64), 0
    for number, turn in enumerate(view.turns):
        seat, target, before = turn.seat, turn.move.target, found.before[number]
        keys = [(sights[seat] * base + before[seat]) * base + found.draws[draws[turn.start]]]
        if turn.buried:
            keys.append(base ** np.arange(3) @ np.sort(_choice(view, found, number), axis=0))
        yield from ((step + i, seat, key) for i, key in enumerate(keys) if seat != view.seat)
        step += len(keys)
        if target is not None and turn.outcome in (Outcome.LOOKED, Outcome.TIED, Outcome.SWAPPED):
            sights[seat] = sights[seat] * base + _hands_after(found, number)[target]
            if turn.outcome is not Outcome.LOOKED:
                sights[target] = sights[target] * base + before[target]


def _hands_after(found: Histories, number: int) -> Smalls:
    return found.before[number + 1] if number + 1 < len(found.before) else found.hands


def _choice(view: View, found: Histories, number: int) -> Smalls:
    """The card that a turn's Chancellor kept, and the two that he put under."""
    turn, earlier = view.turns[number], sum(turn.buried for turn in view.turns[:number])
    kept, under = _hands_after(found, number)[turn.seat], found.under[earlier : earlier + turn.buried]
    return np.vstack([kept, under, np.full_like(kept, NONE)])[:3]
