"""One posterior over every seat's type and hand, from the moves of this round.

`inference` lists the histories that the rules allow. Each is weighed here by how likely each type of player
was to make the moves seen, holding what it held and having seen what it saw in that history.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial.network import Blueprint
from winter_palace.ai.imperial.sampling import stratified
from winter_palace.ai.imperial.styles import style_logits, styled
from winter_palace.ai.interfaces import Belief
from winter_palace.engine.arrays import NONE, Floats, Indexes, Smalls, join, select
from winter_palace.engine.conversion import action_of, choice_actions, turn_order
from winter_palace.engine.features import TYPES
from winter_palace.engine.layout import layout_of
from winter_palace.engine.moves import flat_order, reordered
from winter_palace.engine.replay import Scripts, replay
from winter_palace.engine.worlds import (
    AIMED_AT_ANOTHER,
    COMMON_GUESS,
    OWN_HAND,
    RARE_GUESS,
    WASTED,
    Worlds,
    class_number,
)
from winter_palace.inference import histories
from winter_palace.rules import Draw, Outcome, Seat, Turn, View

HISTORIES: Final = 3000
"""Up to so many histories are all weighed. Beyond that, a sample of this size is."""
SURPRISE: Final = 0.05
"""The share of the uniform in the likelihood of a move, because people make moves that no model expects."""


class Opposition(NamedTuple):
    """Who may be at the table. A type is a row of `styles`: the blueprint's own types, then any studied."""

    styles: Floats
    priors: Floats
    """(type, seat)"""
    inputs: Floats
    """(input, type): how each type is described to the networks."""


class Particles(NamedTuple):
    """Histories that have been played through the engine, up to the viewer's decision."""

    worlds: Worlds
    weights: Floats
    types: Floats
    """(type, seat): its chance, given this history."""


class Posterior:
    def __init__(
        self, view: View, blueprint: Blueprint, opposition: Opposition, rng: np.random.Generator,
        limit: int = HISTORIES,
    ) -> None:  # fmt: skip
        self.view, self.blueprint, self.opposition = view, blueprint, opposition
        self.layout = layout_of(view.rules, view.seats)
        self.histories = histories(view, limit, rng, self._rough_likelihood)
        self.hidden = [seat for seat in turn_order(view.board, view.seat) if seat != view.seat]

    @cached_property
    def _weighed(self) -> tuple[Floats, Floats]:
        """Each history's weight, and each seat's type given that history."""
        joint = self.opposition.priors[..., None].repeat(len(self.histories.weights), -1)
        for seat, likelihoods in self._likelihoods():
            joint[:, seat] *= likelihoods
        evidence = joint.sum(0)
        weights = self.histories.weights * evidence.prod(0)
        return weights / weights.sum(), joint / evidence

    @property
    def weights(self) -> Floats:
        return self._weighed[0]

    @property
    def types(self) -> Floats:
        """(type, seat): its chance."""
        return self._weighed[1] @ self.weights

    def belief(self) -> Belief:
        cards, hands, view = len(self.layout.kinds), self.histories.hands, self.view
        held = {s: np.bincount(hands[s], self.weights, cards) for s in self.hidden if hands[s, 0] >= 0}
        joint = None
        if len(held) <= 3:
            cells = (
                np.ravel_multi_index(tuple(hands[sorted(held)]), (cards,) * len(held))
                if held
                else 0 * hands[0]
            )
            joint = np.bincount(cells, self.weights, cards ** len(held)).reshape((cards,) * len(held))
        chances = [held[seat].tolist() if seat in held else None for seat in range(view.seats)]
        return Belief(chances, self._next_card().tolist(), joint)

    def _next_card(self) -> Floats:
        found, cards = self.histories, len(self.layout.kinds)
        taken = len(found.draws) + len(self.view.board.aside)
        risen = taken - (self.layout.copies.sum() - 1)
        if 0 <= risen < len(found.under):
            return np.bincount(found.under[risen], self.weights, cards)
        shuffled = self._scripts.cards[: min(taken, self.layout.copies.sum() - 1)]
        left = self.layout.copies - np.bincount(shuffled.ravel(), np.tile(self.weights, len(shuffled)), cards)
        chances: Floats = left * (left > 1e-12) / left.sum()
        return chances

    def adopt(self, belief: Belief) -> None:
        """Weigh the hands by another perceptor's belief instead, as far as the rules allow them."""
        hands, (weights, types) = self.histories.hands[sorted(self.hidden)], self._weighed
        if belief.joint is not None:
            chances = belief.joint[tuple(hands)]
        else:
            each = zip(sorted(self.hidden), hands, strict=True)
            chances = np.prod([np.asarray(belief.hands[seat])[cards] for seat, cards in each], axis=0)
        _, alike = np.unique(
            np.ravel_multi_index(tuple(hands), [len(self.layout.kinds)] * len(hands)), return_inverse=True
        )
        weights = weights / np.bincount(alike, weights)[alike] * np.nan_to_num(chances).clip(0)
        if weights.sum() > 0:
            self._weighed = weights / weights.sum(), types

    def samples(self, sizes: Sequence[int], rng: np.random.Generator) -> list[Particles]:
        """Independent samples of about these sizes. The viewer must be about to move."""
        (weights, types), hands = self._weighed, self.histories.hands[self.hidden]
        drawn = [stratified(hands, weights, size, rng) for size in sizes]
        chosen = np.concatenate([indexes for indexes, _ in drawn])
        worlds = self.worlds(chosen, types[..., chosen])
        everything = Particles(worlds, np.concatenate([share for _, share in drawn]), types[..., chosen])
        ends = np.cumsum([len(indexes) for indexes, _ in drawn])
        return [select(everything, part) for part in np.split(np.arange(len(chosen)), ends[:-1])]

    def worlds(self, chosen: Indexes, types: Floats) -> Worlds:
        """These histories at the viewer's decision, with `types` by type, seat and history."""
        *_, last = replay(
            select(self._scripts, chosen), np.zeros((TYPES, self.view.seats)), self.blueprint.likelihoods
        )
        inputs = np.tensordot(self.opposition.inputs, types, 1).astype(np.float32)
        return last.worlds._replace(types=reordered(inputs, flat_order(last.worlds.batch.seats)))

    def _rough_likelihood(self, turn: Turn) -> Floats:
        """From the likelihood table. It only steers the sampling of histories."""
        move, board, index = turn.move, turn.board, self.view.rules.index
        named, manner = index[move.card], AIMED_AT_ANOTHER
        if move.target is None or turn.outcome is Outcome.BLOCKED:
            manner = WASTED
        elif move.target == turn.seat:
            manner = OWN_HAND
        elif move.guess is not None:
            face_up = sum(pile.count(move.guess) for pile in (*board.discards, board.aside))
            named, manner = (
                index[move.guess],
                COMMON_GUESS if board.rules.copies[move.guess] - face_up > 1 else RARE_GUESS,
            )
        chances: Floats = self.blueprint.likelihoods[
            :, class_number(self.layout, board.deck_size, len(board.standing), manner, named)
        ]
        return chances + chances.mean() / 4

    @cached_property
    def _scripts(self) -> Scripts:
        view, found, layout = self.view, self.histories, self.layout
        size, actions = len(found.weights), []
        for number, turn in enumerate(view.turns):
            actions.append(np.full(size, action_of(layout, turn_order(turn.board, turn.seat), turn.move)))
            if turn.buried:
                actions.append(choice_actions(layout, self._choice(number)))
        aside = np.array([view.rules.index[card] for card in view.board.aside], np.int8)[:, None].repeat(
            size, 1
        )
        return Scripts(
            layout,
            first=np.full(size, view.first, np.int8),
            spared=np.full(size, NONE if view.courtesy is None else view.courtesy, np.int8),
            cards=np.concatenate(
                [
                    found.draws[: view.seats],
                    aside,
                    found.draws[view.seats :],
                    np.full((1, size), NONE, np.int8),
                ]
            ),
            actions=np.array(actions, np.int8).reshape(-1, size),
            decisions=np.full(size, len(actions) + 1),
        )

    def _after(self, number: int) -> Smalls:
        """(seat): the card held after that turn."""
        return (
            self.histories.before[number + 1] if number + 1 < len(self.view.turns) else self.histories.hands
        )

    def _choice(self, number: int) -> Smalls:
        """The card that a turn's Chancellor kept, and the two that he put under."""
        turn, earlier = self.view.turns[number], sum(turn.buried for turn in self.view.turns[:number])
        kept, under = self._after(number)[turn.seat], self.histories.under[earlier : earlier + turn.buried]
        return np.vstack([kept, under, np.full_like(kept, NONE)])[:3]

    def _information(self) -> Iterator[tuple[int, Seat, Indexes]]:
        """Each decision of an opponent, and for each history a number for its cards and the hands it saw."""
        view, found, base = self.view, self.histories, len(self.layout.kinds) + 1
        draws = np.cumsum([type(event) is Draw for event in view.events]) - 1
        sights, step = np.zeros((view.seats, len(found.weights)), np.int64), 0
        for number, turn in enumerate(view.turns):
            seat, target, before = turn.seat, turn.move.target, found.before[number]
            keys = [(sights[seat] * base + before[seat]) * base + found.draws[draws[turn.start]]]
            if turn.buried:
                keys.append(base ** np.arange(3) @ np.sort(self._choice(number), axis=0))
            yield from ((step + i, seat, key) for i, key in enumerate(keys) if seat != view.seat)
            step += len(keys)
            if target is not None and turn.outcome in (Outcome.LOOKED, Outcome.TIED, Outcome.SWAPPED):
                sights[seat] = sights[seat] * base + self._after(number)[target]
                if turn.outcome is not Outcome.LOOKED:
                    sights[target] = sights[target] * base + before[target]

    def _likelihoods(self) -> Iterator[tuple[Seat, Floats]]:
        """For each decision of an opponent, its chance by type and history.

        The network is asked about one history for each thing that the mover may have known.
        """
        scripts, asked = self._scripts, {}
        needed = np.zeros_like(scripts.decisions)
        for step, seat, keys in self._information():
            _, examples, alike = np.unique(keys, return_index=True, return_inverse=True)
            asked[step], needed[examples] = (seat, examples, alike), step + 1
        if not asked:
            return
        chosen = np.flatnonzero(needed)
        few = select(scripts._replace(decisions=needed), chosen)
        worlds = join([
            select(moment.worlds, chosen[moment.rounds].searchsorted(asked[moment.step][1]))
            for moment in replay(few, np.zeros((TYPES, self.view.seats)), self.blueprint.likelihoods)
            if moment.step in asked
        ])  # fmt: skip
        options, logits = self.blueprint.choose(worlds)
        styles, size = self.opposition.styles, worlds.batch.size
        chances = np.zeros((len(styles), self.layout.actions, size))
        chances[:, options.actions, options.rounds] = np.exp(
            style_logits(styled(worlds.batch, options, logits), styles)
        )
        chances = ((1 - SURPRISE) * chances + SURPRISE / np.bincount(options.rounds)).reshape(len(styles), -1)
        done = 0
        for step, (seat, examples, alike) in asked.items():
            yield seat, chances.take(scripts.actions[step] * np.intp(size) + done + alike, axis=1)
            done += len(examples)
