"""Why a move is good or bad: its largest real difference from another move, in words."""

from typing import Final, NamedTuple

from winter_palace.coach.causes import Causes
from winter_palace.coach.contrasts import LEAST_DIFFERENCE, Contrast, Contrasts, Part
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.judge import Judge, is_last_move
from winter_palace.coach.wording import Voice, percent, points
from winter_palace.rules import AnyMove, Keep, Kind, Move, View

_NOTICEABLE: Final = 0.1
"""A worse move that is this much likelier to knock someone out is admitted to be so."""
_PLAYED_OUT: Final = 3
_CERTAIN: Final = 1e-9


class Reason(NamedTuple):
    text: str
    other: AnyMove | None = None
    """The move with which it is compared."""
    contrast: Contrast | None = None


class Reasons:
    """For the moves of one view. Every number comes from the belief by which the judge ranks them."""

    def __init__(self, view: View, judge: Judge, voice: Voice) -> None:
        self._view, self._voice, self._me = view, voice, view.seat
        self._contrasts, self._opinion = Contrasts(view, judge), judge.opinion(view)
        self._causes = Causes(view, self._contrasts, voice)
        self._every_history = judge.posterior(view).histories.complete

    def why(self, move: AnyMove) -> Reason:
        """For a list of moves, best first: the best against the next, and any other against one above it."""
        opinion, ranked = self._opinion, list(self._opinion.chances)
        if len(ranked) == 1:
            return Reason(self._voice.sentence(self._forced(move)))
        if move == opinion.best:
            return self.against(move, ranked[1])
        above = ranked[: ranked.index(move)]
        alike = [other for other in above if other[0] == move[0] and not self._view.is_suicide(move)]
        if alike and not opinion.level(move, alike[0]) and self._contrasts.at_once(alike[0], move):
            return self.against(move, alike[0])
        # Playouts take time, so far down a long list a move is only said to be level with one above it.
        is_level = opinion.level if len(above) >= _PLAYED_OUT else self._are_twins
        if (equal := next((other for other in alike if is_level(move, other)), None)) is not None:
            return Reason(self._voice.sentence(self._level(move, equal)), equal)
        return self.against(move, opinion.best)

    def against(self, move: AnyMove, other: AnyMove) -> Reason:
        """The merit of `move` if it is the better of the two, and its drawback if it is the worse."""
        view, voice, opinion = self._view, self._voice, self._opinion
        if view.is_suicide(move) or view.is_suicide(other):
            return Reason(self._suicide(move, other), other)
        if outcome := self._foregone():
            return Reason(voice.sentence(outcome), other)
        level = self._level(move, other)
        if not opinion.level(move, other):
            reason = self._contrasted(move, other)
            if reason.contrast or self._is_clear(move, other):
                return reason
        elif not self._is_indifferent(move, other) and (found := self._contrasts.between(move, other)):
            merit = self._clause(found, move, other, "that move")
            return Reason(voice.sentence(f"{level}, though {merit}"), other, found)
        # Nothing tells these two apart, so the move is set against one that is worse.
        lower = [each for each in opinion.worths if opinion.worths[each] < opinion.worths[move]]
        reason = Reason("")
        if worse := next((each for each in lower if self._is_clear(move, each)), None):
            reason = self.against(move, worse)
        elif lower and not opinion.level(move, lower[-1]) and self._contrasts.between(move, lower[-1]):
            reason = self._contrasted(move, lower[-1])
        if reason.text:
            return reason._replace(text=f"{voice.sentence(level)} {reason.text}")
        return Reason(voice.sentence(level), other)

    def _is_indifferent(self, move: AnyMove, other: AnyMove) -> bool:
        """Whether two level moves have no merits worth telling: after a last move only the result counts."""
        return is_last_move(self._view) or self._are_twins(move, other)

    def _is_clear(self, move: AnyMove, other: AnyMove) -> bool:
        """Whether the worse of the two would be an error beside the better."""
        gap = abs(self._opinion.worths[move] - self._opinion.worths[other])
        return gap >= min(ERRORS.values()) and not self._opinion.level(move, other)

    def _contrasted(self, move: AnyMove, other: AnyMove) -> Reason:
        voice, worths, named = self._voice, self._opinion.worths, self._named(other, move)
        ahead = worths[move] > worths[other]
        better, worse = (move, other) if ahead else (other, move)
        if (found := self._contrasts.between(better, worse)) is None:
            gap = f"{points(worths[better] - worths[worse])} {'ahead of' if ahead else 'behind'} {named}"
            cause = self._causes.unmeasured(better, worse)
            return Reason(
                voice.sentence(f"{gap}: {cause}" if cause else f"{gap}, though no one difference stands out"),
                other,
            )
        text = voice.sentence(self._clause(found, move, other, named, ahead))
        ours, theirs = self._contrasts.knockout(better), self._contrasts.knockout(worse)
        if theirs - ours >= _NOTICEABLE and found.part not in (Part.BACKFIRE, Part.LAST_MOVE):
            whose = "the other move’s" if ahead else "this move’s"
            odds = f"{percent(theirs)} against {percent(ours)}" if ours else percent(theirs)
            chance = f"{'better ' * bool(ours)}chance of a knockout ({odds})"
            text += (
                f" That outweighs {whose} {'sure knockout' if self._is_certain(theirs, worse) else chance}."
            )
        return Reason(text, other, found)

    def _clause(self, found: Contrast, move: AnyMove, other: AnyMove, named: str, ahead: bool = True) -> str:
        cause = self._causes.of(found, *((move, other) if ahead else (other, move)))
        if found.part in (Part.KNOCKOUT, Part.BACKFIRE):
            measure = self._strike(found.part, move, other, named)
        else:
            own, others = (found.better, found.worse) if ahead else (found.worse, found.better)
            only = "only " * (not ahead and own >= 0.005)
            measure = f"{self._event(found.part)} {only}{percent(own)} of the time, "
            measure += f"against {percent(others)} after {named}"
        return f"{measure}: {cause}" if cause else measure

    def _event(self, part: Part) -> str:
        voice, me = self._voice, self._me
        rivals = [seat for seat in self._view.board.standing if seat != me]
        replies = f"{voice.whose(rivals[0])} reply" if len(rivals) == 1 else "the others’ replies"
        spy = self._view.rules.value(Kind.SPY)
        return {
            Part.LAST_MOVE: "this last move wins the round",
            Part.LEAD: f"this leaves {voice.name(me)} with the highest card",
            Part.REPLIES: f"{voice.does(me, 'survive')} {replies}",
            Part.FOLLOW_UP: f"{voice.whose(me)} next turn brings a knockout",
            Part.SPY: f"{voice.does(me, 'take')} the {'' if spy is None else voice.title(spy)}’s token",
            Part.LASTING: f"{voice.does(me, 'stay')} in to the end",
            Part.SHOWDOWN: f"{voice.does(me, 'win')} at the showdown",
            Part.LAST_IN: f"{voice.does(me, 'win')} as the last one in",
        }[part]

    def _strike(self, part: Part, move: AnyMove, other: AnyMove, named: str) -> str:
        """What the two moves do at once: to a rival, or in a duel to their own player."""
        measure = self._contrasts.knockout if part is Part.KNOCKOUT else self._contrasts.backfire
        own, others, kind = measure(move), measure(other), self._view.rules.kind(move[0])
        aimed = self._contrasts.rival(move) is not None and kind in (Kind.GUARD, Kind.BARON)
        subject = "this" if not aimed else "this guess" if kind is Kind.GUARD else "this duel"
        if own > _CERTAIN:
            said = f"{subject} {self._knocks(part, move, only=part is Part.KNOCKOUT and own < others)}"
            if others <= _CERTAIN:
                return f"{said}, while {named} {self._spares(part, other)}"
        else:
            no = "no" if not aimed or self._is_ruled_out(part, move) else "almost no"
            said = f"{subject} has {no} chance of a knockout"
            if part is Part.BACKFIRE:
                loss = "losing" if aimed and kind is Kind.BARON else "a lost duel"
                said = f"{subject} runs {no} risk of {loss}"
        return f"{said}, against {percent(others)} for {named}"

    def _knocks(self, part: Part, move: AnyMove, only: bool = False) -> str:
        rival, contrasts, name = self._contrasts.rival(move), self._contrasts, self._voice.name
        assert rival is not None
        fates = [(rival, contrasts.knockout(move)), (self._me, contrasts.backfire(move))]
        (victim, chance), (other, risk) = fates if part is Part.KNOCKOUT else fates[::-1]
        if self._is_certain(chance, move):
            return f"is sure to knock {name(victim)} out"
        said = (
            f"knocks {name(victim)} out {'only ' * (only and chance >= 0.005)}{percent(chance)} of the time"
        )
        # Rounding must not make the two add up to more than the whole.
        shown = min(risk, max(1 - round(chance, 2), 2 * _CERTAIN))
        return f"{said} (and {name(other)} {percent(shown)})" if risk > _CERTAIN else said

    def _spares(self, part: Part, move: AnyMove) -> str:
        assert isinstance(move, Move)
        aimed, cannot = self._contrasts.rival(move) is not None, "cannot"
        if aimed and not self._is_ruled_out(part, move):
            cannot = "can hardly"
        if part is Part.BACKFIRE:
            dueling = aimed and self._view.rules.kind(move.card) is Kind.BARON
            return f"{cannot} lose" if dueling else "runs no such risk"
        if move.target is not None and self._view.board.protected[move.target]:
            return "is wasted on a protected player"
        if move.guess is not None:
            return f"{cannot} hit"
        return "knocks no rival out" if self._contrasts.backfire(move) else "knocks nobody out"

    def _is_ruled_out(self, part: Part, move: AnyMove) -> bool:
        """Whether the rules themselves exclude an outcome to which the belief gives no chance."""
        contrasts = self._contrasts
        cards = contrasts.victims(move) if part is Part.KNOCKOUT else contrasts.victors(move)
        return self._is_certain(1, move) or self._causes.are_gone(cards)

    def _is_certain(self, chance: float, move: AnyMove) -> bool:
        """A sample of histories can miss a rare one, so it proves nothing about a card that is not known."""
        return chance > 1 - _CERTAIN and (self._every_history or self._causes.is_known(move))

    def _forced(self, move: AnyMove) -> str:
        view, voice = self._view, self._voice
        if isinstance(move, Move) and view.rules.cards[move.card].forbids(view.kept(move)):
            return f"{voice.card(move.card)} must be played when held beside {voice.card(view.kept(move))}"
        return "no other move is on offer"

    def _suicide(self, move: AnyMove, other: AnyMove) -> str:
        view, voice = self._view, self._voice
        fatal, out = voice.card(view.rules.values[-1]), f"{voice.name(self._me)} out of the round"
        if view.is_suicide(move):
            return voice.sentence(f"discarding {fatal} puts {out}")
        how = "playing" if view.rules.cards[other[0]].fatal else "discarding"
        if self._causes.left_with(move) is None:
            return voice.sentence(f"{how} {fatal} instead would put {out}")
        keeps = f"this keeps {fatal}"
        if self._contrasts.knockout(move) > _CERTAIN:
            keeps += f" and {self._knocks(Part.KNOCKOUT, move)}"
        return voice.sentence(f"{keeps}, while {how} her puts {out}")

    def _foregone(self) -> str:
        """On a last move, an outcome that no choice can change."""
        view, opinion = self._view, self._opinion
        sensible = [move for move in opinion.chances if not view.is_suicide(move)]
        if not is_last_move(view) or not opinion.level(sensible[0], sensible[-1]):
            return ""
        chances = {opinion.chances[move] for move in sensible}
        if chances == {1}:
            return f"{self._voice.whose(self._me)} card wins the showdown, whichever sensible move is made"
        return "no move can win the round" if chances == {0} else ""

    def _level(self, move: AnyMove, other: AnyMove) -> str:
        alike = [each for each in self._view.legal if each[0] == move[0]]
        if len(alike) > 2 and other in alike and all(self._are_twins(move, each) for each in alike):
            return f"about level with any other use of the {self._voice.title(move[0])}"
        return f"about level with {self._named(other, move)}"

    def _are_twins(self, move: AnyMove, other: AnyMove) -> bool:
        """Whether two level moves use one card, and do the same at once."""
        measures = self._contrasts.knockout, self._contrasts.backfire
        alike = all(abs(measure(move) - measure(other)) < LEAST_DIFFERENCE for measure in measures)
        return move[0] == other[0] and alike and self._opinion.level(move, other)

    def _named(self, move: AnyMove, beside: AnyMove) -> str:
        """A move, by as few words as tell it from the one that it stands `beside`."""
        voice = self._voice
        if isinstance(move, Keep):
            return "the other order" if move[0] == beside[0] else f"keeping the {voice.title(move.keep)}"
        assert isinstance(beside, Move)
        if move.target is None:
            return f"playing the {voice.title(move.card)}"
        if move.guess is None:
            whom = (
                voice.name(move.target)
                if move.target != self._me
                else "yourself"
                if voice.you == self._me
                else "themselves"
            )
            return f"the {voice.title(move.card)} on {whom}"
        if beside.guess is not None and beside.target == move.target:
            return f"guessing {voice.card(move.guess)}"
        if beside.guess == move.guess:
            return f"the same guess at {voice.name(move.target)}"
        return f"guessing that {voice.does(move.target, 'hold')} {voice.card(move.guess)}"
