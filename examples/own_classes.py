"""A controller and a perceptor of your own. From the project's folder:

winter-palace arena py:examples.own_classes:Sniper casual casual casual
winter-palace arena best-utility:py:examples.own_classes:Counting casual casual casual
"""

from winter_palace.ai import Belief, Controller, Perceptor


class Sniper(Controller):
    """Keeps its higher card, and aims each Guard where its perceptor sees the best chance."""

    def choose(self, view, perceptor, rng):
        hands = perceptor.believe(view).hands

        def merit(move):
            unprotected = move.target not in (None, view.seat) and not view.board.protected[move.target]
            hit = hands[move.target][move.guess - 1] if unprotected and move.guess else 0
            return not view.is_suicide(move), view.kept(move), unprotected, hit, rng.random()

        return max(view.legal, key=merit)


class Counting(Perceptor):
    """Takes every hidden card to be any of those not yet seen."""

    def believe(self, view):
        board = view.board
        seen = [*view.hand, *board.aside, *(card for pile in board.discards for card in pile)]
        unseen = [view.rules.copies[value] - seen.count(value) for value in view.rules.values]
        chances = [count / sum(unseen) for count in unseen]
        hands = [None if seat == view.seat or board.out[seat] else chances for seat in range(view.seats)]
        return Belief(hands, deck=chances)
