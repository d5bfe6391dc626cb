"""The opponent whom Imperial leans toward, as the blueprint pictures them from the public moves alone.

Nothing here depends on Imperial's own cards, so one solution serves every hand that it could hold.
"""

from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from winter_palace.ai.imperial.belief import Opposition
from winter_palace.ai.imperial.heads_up.states import CARDS, EYE, KNYAZ_ON_SELF, PLAYED, States, branches
from winter_palace.ai.imperial.lookahead import Lines, Lookahead, totals
from winter_palace.ai.imperial.move_likelihoods import action_chances
from winter_palace.ai.imperial.network.blueprint import Blueprint, Weights
from winter_palace.ai.imperial.network.worlds import Worlds, advance, begin
from winter_palace.ai.imperial.opponent_types import ORDINARY
from winter_palace.ai.imperial.rollouts import drawn
from winter_palace.engine.arrays import NONE, Flags, Floats, Indexes, select
from winter_palace.engine.batch import dealt
from winter_palace.engine.layout import layout_of
from winter_palace.engine.moves import legal
from winter_palace.engine.payoffs import SHARE
from winter_palace.rules import CLASSIC, Seat

_LAYOUT: Final = layout_of(CLASSIC, 2)
_CAUTION: Final = 0.85
"""The lean is the chance of those types to this power: 0.31 for a stranger, and 0.94 for an announced bot.
The curve under "Two seats" in docs/results.md shows what each lean gains and costs."""
_OWN, _OTHER = 0, 1
"""The seats, in the model's worlds."""


@dataclass(frozen=True, eq=False)
class Opponent:
    lean: float
    """The chance that the opponent plays as one of these types. Otherwise it may play in any way."""
    blueprint: Blueprint
    styles: Floats
    chances: Floats
    """(type)"""
    inputs: Floats
    """How that mixture is described to the critic."""

    @classmethod
    def at(cls, seat: Seat, opposition: Opposition, weights: Weights, lean: float | None) -> "Opponent":
        """The weaker types and any study. The good types need no model, since the solution covers them."""
        styles, priors, inputs = opposition
        weaker = priors[ORDINARY:, seat]
        chances, blueprint = weaker / weaker.sum(), weights.at(_LAYOUT)
        lean = float(weaker.sum()) ** _CAUTION if lean is None else lean
        return cls(lean, blueprint, styles[ORDINARY:], chances, inputs[:, ORDINARY:] @ chances)


class Reading(NamedTuple):
    """What the model makes of the round so far."""

    opponent: Opponent
    world: Worlds
    """Any one that fits. With two seats, all that it records of beliefs is common knowledge."""
    weights: Floats
    """(type, card): of the opponent's hand."""

    @classmethod
    def first(cls, opponent: Opponent, states: States, moving: bool) -> "Reading":
        """A card that a small deck lacks is taken to lie face up."""
        batch = dealt(_LAYOUT, np.zeros((2, 1), np.int8), np.array([_OWN if moving else _OTHER], np.int8))
        world = begin(batch, np.column_stack([0 * opponent.inputs, opponent.inputs]))
        world = world._replace(unseen=states.unseen.T.astype(np.float32))
        return cls(opponent, world, opponent.chances[:, None] * np.ones(CARDS))

    def after(self, states: States, branch: int) -> "Reading":
        table, shielded = branches(), int(states.shielded[0])
        action = table.action[[branch]]
        fitting = (table.leads_to[shielded, action[0]] == branch) & (states.hands[0, action[0]] > 0)
        kept, held = np.argwhere(fitting)[0, :, None]
        made = _engine_actions()[shielded, action]
        world = advance(self._dealt(kept, PLAYED[action], held), made, self.opponent.blueprint.likelihoods)
        if self.world.batch.seats[0, 0] == _OWN:
            weights = self.weights @ table.maps[branch, 0]
        else:
            weights = self._keeping(states, int(made[0])) @ table.maps[branch, 1]
        return Reading(self.opponent, drawn(world, np.zeros((1, 1)), turn=False), weights / weights.sum())

    def move_values(self, states: States, wanted: Flags) -> Floats:
        """(action, kept, held): Imperial's chance of winning against the model, where that is `wanted`."""
        (actions, kept, held), blueprint = np.nonzero(wanted), self.opponent.blueprint
        made, zeros = _engine_actions()[int(states.shielded[0]), actions], np.zeros_like(actions)
        worlds = advance(self._dealt(kept, PLAYED[actions], held), made, blueprint.likelihoods)
        lines = Lines(worlds, np.arange(len(made)), zeros + 1.0, zeros + 0.0, zeros + 0.0, zeros)
        leaves = Lookahead(blueprint, self.opponent.styles, 1e-9, np.random.default_rng(0)).leaves(lines)
        values = np.zeros(wanted.shape, np.float32)
        values[wanted] = totals(leaves, blueprint.results(leaves.worlds)[SHARE, _OWN], len(made))
        return values

    def _keeping(self, states: States, made: int) -> Floats:
        """(type, card kept): the weight of the opponent's having made this move."""
        older, new = np.nonzero(states.pairs[0])
        held = (states.unseen[0] - EYE[older] - EYE[new]).argmax(1)
        worlds = self._dealt(older, new, held)
        these = np.flatnonzero(legal(worlds.batch, sensible=True)[made])
        chances = action_chances(self.opponent.blueprint, select(worlds, these), self.opponent.styles)[
            :, made
        ]
        kept = (older + new)[these] - _LAYOUT.parts[0, made]
        weights: Floats = (chances * self.weights[:, older[these]]) @ EYE[kept]
        return weights

    def _dealt(self, older: Indexes, new: Indexes, held: Indexes) -> Worlds:
        """A world for each of these sets of cards, with the mover about to play."""
        worlds = select(self.world, np.zeros_like(older))
        deck = (worlds.unseen - (EYE[older] + EYE[new] + EYE[held]).T).astype(np.int8)
        batch = worlds.batch._replace(
            hands=np.array([older, held], np.int8),
            drawn=new.astype(np.int8),
            protected=worlds.batch.protected & (_LAYOUT.slots > 0),
            deck=deck,
            left=deck.sum(0, dtype=np.int8),
        )
        # Whether a card that was seen has been kept through a move is not public.
        seen = worlds.seen._replace(same_value=np.ones_like(worlds.seen.same_value))
        return worlds._replace(batch=batch, seen=seen)


@cache
def _engine_actions() -> Indexes:
    """(shielded, action): its number in the engine."""

    def number(shielded: bool, action: int, card: int) -> int:
        aimed = (card, 0 if action == KNYAZ_ON_SELF else 1, action + 1 if card == 0 else NONE)
        if aimed in _LAYOUT.action and (not shielded or action == KNYAZ_ON_SELF):
            return _LAYOUT.action[aimed]
        return _LAYOUT.action.get((card, NONE, NONE), NONE)

    return np.array([[number(shielded, *each) for each in enumerate(PLAYED)] for shielded in (False, True)])
