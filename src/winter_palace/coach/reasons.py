"""Why one move is worth more than another: the row of their outcomes in which they differ most.

The gap between two moves' worths is split exactly. One part is the Spy's token. Each row then has a part for
being likelier, and one for going better when it happens. The largest, with causes counted before effects,
is the reason. A fact about the table is added only if it bears on that row, and holds for one of the two
moves and not for the other.
"""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from winter_palace.ai import Knowledge
from winter_palace.ai.imperial.advice import WHATS, What
from winter_palace.coach.grades import ERRORS
from winter_palace.coach.judge import Opinion
from winter_palace.coach.outcomes import MoveOutcome
from winter_palace.coach.wording import percent
from winter_palace.engine.conversion import turn_order
from winter_palace.language.catalogue import tr
from winter_palace.language.narration import Narrator
from winter_palace.rules import GUARD, AnyMove, Keep, Kind, Move, Seat, View

_SMALLEST: Final = 0.02
"""Two chances that are closer than this are not worth telling apart."""
_SAMPLED: Final = 0.04
"""The same for the chances of the others' replies, which come from a sample."""
_PLAIN: Final = 0.06
"""A gap so large in what two moves do at once comes before any later cause, unless that is twice as large."""


class Difference(NamedTuple):
    topic: What | Literal["own_spy", "rival_spy"]
    of_chance: bool
    """Whether it is in how often that happens, rather than in how often the mover then wins."""
    better: float
    worse: float
    weight: float
    """How much of the gap in worth it accounts for."""


def largest_difference(
    better: tuple[MoveOutcome, ...], worse: tuple[MoveOutcome, ...], seats: int
) -> Difference | None:
    def without_spy(row: MoveOutcome) -> float:
        return row.worth - row.own_spy + (row.own_spy + row.rival_spy) / seats

    found = []
    own, rival = (
        [sum(row.chance * getattr(row, part) for row in rows) for rows in (better, worse)]
        for part in ("own_spy", "rival_spy")
    )
    gained, denied = (own[0] - own[1]) * (1 - 1 / seats), (rival[1] - rival[0]) / seats
    topic: Literal["own_spy", "rival_spy"] = "own_spy" if gained >= denied else "rival_spy"
    one, other = own if gained >= denied else rival
    # Whoever wins more often takes the Spy's token more often too. That is an effect, and is not the reason.
    wins = [sum(row.chance * without_spy(row) for row in rows) for rows in (better, worse)]
    found.append(Difference(topic, True, one, other, gained + denied - max(wins[0] - wins[1], 0)))
    usual = sum(wins) / 2
    for what in WHATS:
        rows = [next((row for row in move if row.what == what), None) for move in (better, worse)]
        if not (present := [row for row in rows if row]):
            continue
        ours, theirs = (row or present[0]._replace(chance=0) for row in rows)
        both = ours.chance + theirs.chance
        worth = (ours.chance * without_spy(ours) + theirs.chance * without_spy(theirs)) / both
        # Going on is only what is left when nothing else happens.
        if what != "goes_on":
            # A shared win counts as its share, as in the win chance beside it.
            one, other = (row.chance * (row.win_chance if what == "won" else 1) for row in (ours, theirs))
            found.append(Difference(what, True, one, other, (ours.chance - theirs.chance) * (worth - usual)))
        if what in ("goes_on", "knockout") and ours.win_chance > theirs.win_chance:
            gain = (without_spy(ours) - without_spy(theirs)) * 2 * ours.chance * theirs.chance / both
            found.append(Difference(what, False, ours.win_chance, theirs.win_chance, gain))
    telling = list(filter(_is_telling, _with_whole_risk(found)))
    plain = max([_PLAIN, *(abs(each.better - each.worse) / 2 for each in telling)])
    return max(telling, key=lambda each: _interest(each, plain), default=None)


def _with_whole_risk(found: list[Difference]) -> list[Difference]:
    """A player is as much out by their own move as by a rival's, so the two risks are added up."""
    risks = [each for each in found if each.topic in ("out_at_once", "knocked_out")]
    better, worse = sum(each.better for each in risks), sum(each.worse for each in risks)
    return [
        each._replace(better=better, worse=worse) if each.topic == "knocked_out" else each
        for each in found
        if each not in risks or better < worse
    ]


def _interest(found: Difference, plain: float) -> tuple[bool, float]:
    """What a move does at once causes what follows, and that it then wins more only restates the gap."""
    at_once = found.of_chance and found.topic in ("knockout", "out_at_once")
    weight = found.weight * (2 if at_once else 1 if found.of_chance else 0.4)
    return at_once and abs(found.better - found.worse) >= plain, weight


def _is_telling(found: Difference) -> bool:
    """Whether it is large enough, and a reader would see which move it favours."""
    welcome = found.topic in ("knockout", "won", "goes_on", "own_spy")
    gap = found.better - found.worse if welcome else found.worse - found.better
    return found.weight > 0.003 and gap >= (_SAMPLED if found.topic == "knocked_out" else _SMALLEST)


class Reasons:
    """For the moves of one view."""

    def __init__(self, view: View, opinion: Opinion, voice: Narrator) -> None:
        self._view, self._opinion, self._voice, self._knowledge = view, opinion, voice, Knowledge.of(view)

    def why(self, move: AnyMove) -> str:
        """For a list: the best is set against the first that is clearly worse, and the rest against it."""
        view, opinion = self._view, self._opinion
        if len(view.legal) == 1:
            return tr("No other move is on offer.")
        if move != opinion.best or move in opinion.mix:
            return self.against(move, opinion.best)
        others = [each for each in opinion.worths if each != move and not view.is_suicide(each)]
        worse = [each for each in others if not opinion.level(move, each)]
        return self.against(move, [*worse, *others, *list(opinion.worths)[1:]][0])

    def against(self, move: AnyMove, other: AnyMove) -> str:
        """The merit of `move` if it is the better of the two, and its drawback if it is the worse."""
        view, opinion, voice = self._view, self._opinion, self._voice
        named = voice.label(view.seat, other)
        fatal = next((voice.named(card) for card in view.hand if view.rules.cards[card].fatal), None)
        if view.is_suicide(move):
            return tr("Whoever discards {card:the} is out of the round.", card=fatal)
        if view.is_suicide(other):
            return tr("This keeps {card:the}: whoever discards her is out of the round.", card=fatal)
        if move in opinion.mix:
            return tr(
                "To stay hard to read, vary your play here: make this move {share} of the time.",
                share=percent(opinion.mix[move]),
            )
        if opinion.level(move, other):
            return tr("About level with “{other}”.", other=named)
        ahead = opinion.worths[move] > opinion.worths[other]
        better, worse = (move, other) if ahead else (other, move)
        found = largest_difference(opinion.outcomes[better], opinion.outcomes[worse], view.seats)
        if found is None:
            return self._with_no_row(better, worse, ahead, named)
        own, others = (found.better, found.worse) if ahead else (found.worse, found.better)
        figures = self._figures(found, own=percent(own), others=percent(others), other=named)
        return " ".join([figures, *self._fact(found, better, worse, ahead)])

    def _with_no_row(self, better: AnyMove, worse: AnyMove, ahead: bool, other: str) -> str:
        opinion = self._opinion
        if opinion.worths[better] - opinion.worths[worse] < ERRORS["mistake"]:
            return (
                tr("A little ahead of “{other}”.", other=other)
                if ahead
                else tr("A little behind “{other}”.", other=other)
            )
        likeliest = max(opinion.outcomes[worse], key=lambda row: row.chance)
        if likeliest.what == "knockout" and likeliest.win_chance < opinion.chances[better]:
            return tr(
                "A knockout does not help here: after “{move}” makes one, "
                "the chance of winning is only {chance}.",
                move=self._voice.label(self._view.seat, worse),
                chance=percent(likeliest.win_chance),
            )
        return tr("Several small differences add up here, and no one of them decides.")

    def _figures(self, found: Difference, **fields: str) -> str:
        match found.topic, found.of_chance:
            case "knockout", True:
                return tr("The chance of a knockout is {own}, against {others} for “{other}”.", **fields)
            case "knockout", False:
                return tr(
                    "After a knockout, the chance of winning is {own}, against {others} for “{other}”.",
                    **fields,
                )
            case "out_at_once", _:
                return tr("The risk of going out at once is {own}, against {others} for “{other}”.", **fields)
            case "knocked_out", _:
                return tr("The risk of being knocked out is {own}, against {others} for “{other}”.", **fields)
            case "goes_on", _:
                return tr(
                    "If still in next turn, the chance of winning is {own}, against {others} for “{other}”.",
                    **fields,
                )
            case "won", _:
                return tr(
                    "The chance of winning without a knockout now is {own}, against {others} for “{other}”.",
                    **fields,
                )
            case "lost", _:
                return tr(
                    "The risk of losing the showdown is {own}, against {others} for “{other}”.", **fields
                )
            case "own_spy", _:
                return tr(
                    "The chance of taking the Spy’s token is {own}, against {others} for “{other}”.", **fields
                )
        return tr(
            "The chance that a rival takes the Spy’s token is {own}, against {others} for “{other}”.",
            **fields,
        )

    def _fact(self, found: Difference, better: AnyMove, worse: AnyMove, ahead: bool) -> list[str]:
        """The first merit that only the better move has, or drawback that only the worse has."""
        shared = [*self._merits(found, worse, better, ahead)]
        merits = [fact for fact in self._merits(found, better, worse, ahead) if fact not in shared]
        drawbacks = [
            fact for fact in self._drawbacks(found, worse) if fact not in self._drawbacks(found, better)
        ]
        return [*drawbacks, *merits][:1]

    def _merits(self, found: Difference, move: AnyMove, other: AnyMove, own: bool) -> Iterator[str]:
        """A sentence that does not name its move is said only if that is the reader's `own`."""
        view, voice, kind = self._view, self._voice, self._kind(move)
        target, kept, others = self._rival(move), self._kept(move), self._kept(other)
        seen = None if target is None else self._knowledge.known[target]
        if found.topic == "knockout" and found.of_chance:
            if target is not None and seen is not None:
                yield tr(
                    "{name} is known to hold {card:a}.", name=voice.names[target], card=voice.named(seen)
                )
        elif found.topic == "own_spy":
            if kind is Kind.SPY and view.seat not in view.board.spies:
                yield tr("{card:The} counts only once played or discarded.", card=voice.named(move[0]))
        elif found.topic == "rival_spy":
            if target is not None and target in view.board.spies:
                yield tr(
                    "{name} has a claim to that token, and loses it by going out.", name=voice.names[target]
                )
        elif found.topic == "knocked_out" and kind is Kind.FREYLINA:
            yield tr("{card:The} protects until the next turn.", card=voice.named(move[0]))
        elif found.topic in ("knockout", "goes_on", "won", "lost"):
            if target is not None and target in self._knowledge.seen_by and kept == view.hand[0]:
                yield tr(
                    "{name} has seen {card:the}, and is the rival to be rid of.",
                    name=voice.names[target],
                    card=voice.named(kept),
                )
            if own and found.topic == "goes_on" and isinstance(move, Move) and move.guess == kept is not None:
                yield tr("Naming the card in hand is a bluff: rivals will not look for it there.")
            if own and kept is not None and kept == others and isinstance(move, Keep):
                yield from self._who_draws(move)
            if kept is None and others is not None and target is None:
                yield tr("It is worth trying for a better card than {card:the}.", card=voice.named(others))
            if kind is Kind.KNYAZ and target is not None and seen is not None:
                yield tr(
                    "{name} is known to hold {card:a}.", name=voice.names[target], card=voice.named(seen)
                )
            if kept is not None and others is not None and kept > others:
                yield tr(
                    "It is better to keep {high:the} than {low:the}.",
                    high=voice.named(kept),
                    low=voice.named(others),
                )
            if kind is Kind.PRIEST and other[0] != move[0] and target is not None and seen is None:
                yield tr(
                    "{card:The} shows what {name} holds.", card=voice.named(move[0]), name=voice.names[target]
                )

    def _drawbacks(self, found: Difference, move: AnyMove) -> Iterator[str]:
        view, voice, kind, target = self._view, self._voice, self._kind(move), self._rival(move)
        if found.topic == "out_at_once" and kind is Kind.BARON:
            yield tr("The duel is fought with {card:a}.", card=voice.named(view.kept(move)))
        elif isinstance(move, Move) and move.target not in (None, view.seat) and target is None:
            yield tr("{name} is protected.", name=voice.names[move.target or 0])
        elif found.topic == "knockout" and found.of_chance and isinstance(move, Move):
            if move.guess is not None and not self._knowledge.left(move.guess):
                yield tr("No copy of {card:the} is left unseen.", card=voice.named(move.guess))
        elif found.topic == "knocked_out" and kind is not Kind.FREYLINA:
            if kind is Kind.TSAR and target is not None and self._knowledge.left(GUARD):
                yield tr("After a swap, {name} knows the card given.", name=voice.names[target])
            elif self._knowledge.seen_by and self._kept(move) == view.hand[0] and len(set(view.hand)) > 1:
                name = voice.names[min(self._knowledge.seen_by)]
                yield tr(
                    "{name} has seen {card:the}, so it is unsafe to keep.",
                    name=name,
                    card=voice.named(view.hand[0]),
                )

    def _kind(self, move: AnyMove) -> Kind | None:
        return self._view.rules.kind(move.card) if isinstance(move, Move) else None

    def _rival(self, move: AnyMove) -> Seat | None:
        """The opponent on whom the move has its effect."""
        target = move.target if isinstance(move, Move) else None
        return (
            None
            if target is None or target == self._view.seat or self._view.board.protected[target]
            else target
        )

    def _kept(self, move: AnyMove) -> int | None:
        """The card held after the move, unless the move itself may change it."""
        kind = self._kind(move)
        swaps = kind is Kind.TSAR and self._rival(move) is not None
        redraws = kind is Kind.CHANCELLOR or (isinstance(move, Move) and move.target == self._view.seat)
        return None if swaps or redraws else self._view.kept(move)

    def _who_draws(self, move: Keep) -> Iterator[str]:
        """Of the higher card that a Chancellor puts under the deck."""
        view, card = self._view, self._voice.named(max(move.under))
        order, draws = (
            turn_order(view.board, view.seat),
            view.board.deck_size + move.under.index(max(move.under)),
        )
        if (drawer := order[draws % len(order)]) == view.seat:
            yield tr("If the turns go on as they are, {card:the} comes back from under the deck.", card=card)
        else:
            yield tr(
                "If the turns go on as they are, {name} draws {card:the}.",
                name=self._voice.names[drawer],
                card=card,
            )
