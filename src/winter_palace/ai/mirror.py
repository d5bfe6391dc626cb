"""What each opponent believes about the viewer's hand, worked out from the viewer's own view."""

from copy import copy

import numpy as np

from winter_palace.ai.box import KINDS, LOWEST, ONLY, Weights, face_down, marginal_pair, normalized
from winter_palace.ai.choice_model import ChoiceModel
from winter_palace.ai.interfaces import Chances
from winter_palace.ai.knowledge import Knowledge
from winter_palace.ai.perceptors.joint import KEEPS, JointTracker, Perfect
from winter_palace.rules import Discard, Draw, Event, Move, Play, Seat, See, Swap, View


def impressions(view: View, model: ChoiceModel | None = None) -> dict[Seat, Chances]:
    """For each opponent still in, what it probably thinks the viewer holds (or held before drawing)."""
    if not view.hand:
        return {}
    perceptor = Perfect(model)
    mirror, hands = Mirror(view, perceptor.model), perceptor.believe(view).hands
    return {
        seat: normalized(np.array(hands[seat]) @ believed).tolist()
        for seat, believed in zip(mirror.opponents, conditional(mirror.of(view.seat)), strict=True)
    }


def opponents(view: View) -> list[Seat]:
    """The other seats still in, from the next to move."""
    return sorted(set(view.board.standing) - {view.seat}, key=lambda seat: (seat - view.seat) % view.seats)


def conditional(images: Weights) -> Weights:
    """Images with each row scaled to a distribution. A row that cannot occur stays zero."""
    chances: Weights = images / np.maximum(images.sum(axis=-1, keepdims=True), 1e-300)
    return chances


def counted(view: View, played: int | None = None) -> Weights:
    """The image of any hand in the mind of an opponent who only counts the cards."""
    left = np.subtract(face_down(view.board), 0 if played is None else ONLY[played])
    image: Weights = np.maximum(left - np.eye(KINDS), 0)
    return image


class Mirror:
    """Each opponent is taken to be a `perfect` perceptor that also remembers its looks at the viewer's hand.

    Its belief depends on its own card, which the viewer does not know. So an *image* is an array
    `[opponent, the opponent's card, the card believed in]`, each row in proportion to a belief.
    """

    def __init__(self, view: View, model: ChoiceModel) -> None:
        self.view, self.model = view, model
        self.opponents = opponents(view)
        seen_by = Knowledge.of(view).seen_by
        histories = [_as_seen_by(view, seat, seat in seen_by) for seat in self.opponents]
        # Most opponents have seen nothing of this hand, and share one table.
        self._tables = [histories.index(history) for history in histories]
        self._trackers = {
            table: JointTracker(view, model.likelihood, onlooker=True) for table in self._tables
        }
        for table, tracker in self._trackers.items():
            tracker.follow(histories[table])
        self._now = {table: tracker.posterior() for table, tracker in self._trackers.items()}
        self._after: dict[int, Weights] = {}

    def of(self, seat: Seat) -> Weights:
        """The image of a seat's hand as things stand. The seat's image of itself is zero."""
        return self._image(self._now, seat)

    def after(self, move: Move) -> Weights:
        """The image of the viewer's hand once it is seen to make `move`, before anything comes of it."""
        if move.card not in self._after:
            joints = {table: self._played(tracker, move.card) for table, tracker in self._trackers.items()}
            self._after[move.card] = self._image(joints, self.view.seat)
        return self._after[move.card] * self.model.likelihood(self.view.board, self.view.seat, move)

    def _played(self, tracker: JointTracker, card: int) -> Weights:
        later = copy(tracker)
        later.table = KEEPS[card] @ tracker.along(self.view.seat)
        later.unseen = [count - (index == card - LOWEST) for index, count in enumerate(tracker.unseen)]
        return later.posterior()

    def _image(self, joints: dict[int, Weights], seat: Seat) -> Weights:
        standing = self.view.board.standing
        image = np.zeros((len(self.opponents), KINDS, KINDS))
        for row, (opponent, table) in enumerate(zip(self.opponents, self._tables, strict=True)):
            if opponent != seat:
                image[row] = marginal_pair(joints[table], standing.index(opponent), standing.index(seat))
        return image


def _as_seen_by(view: View, opponent: Seat, knows_card: bool) -> list[Event]:
    """The round as an onlooker saw it, and what `opponent` saw of the viewer's hand."""
    events: list[Event] = []
    hand: list[int | None] = []
    for event in view.events:
        if type(event) is See and (event.seat, event.by) == (view.seat, opponent):
            events.append(See(view.seat, opponent, hand[0]))
            continue
        events.append(event.seen_by(None))
        if type(event) is Draw and event.seat == view.seat:
            hand.append(event.card)
        elif isinstance(event, Play | Discard) and event.seat == view.seat:
            hand.remove(event.card)
        elif type(event) is Swap and event.card is not None:
            hand = [event.card]
            if opponent in (event.seat, event.target):
                events.append(See(view.seat, opponent, event.card))
    return [*events, See(view.seat, opponent, view.hand[0])] if knows_card else events
