"""What a computer player believed and why it moved as it did, worked out again from its own view."""

from functools import cache
from typing import Final, NamedTuple

from winter_palace.ai import CONTROLLERS, DIFFICULTIES, PERCEPTORS, Belief, Player, player
from winter_palace.ai.characters import CHARACTERS
from winter_palace.ai.names import controller_of
from winter_palace.coach.character_lines import LINES
from winter_palace.coach.judge import Judge, view_stream
from winter_palace.coach.reviews import Verdict
from winter_palace.coach.wording import percent
from winter_palace.language.catalogue import marked, tr
from winter_palace.language.narration import Narrator

# A record names its players, and `py:`, `cmd:` or an option would run its author's code or read their file.
_BUILT_IN: Final = frozenset(
    (*DIFFICULTIES, *CHARACTERS, *CONTROLLERS, *(f"{c}:{p}" for c in CONTROLLERS for p in PERCEPTORS))
)
_METHODS: Final = {
    "random": marked("This bot picks any move that is not suicide."),
    **dict.fromkeys(
        ("casual", "not-stupid"), marked("This bot picks at random among the moves that do not look foolish.")
    ),
    **dict.fromkeys(
        ("brainy", "randomized-utility", "best-utility", "assorted"),
        marked("This bot scores each move by rules of thumb and old grudges."),
    ),
    "rules-of-thumb": marked("This bot follows a short list of rules of thumb, and counts the cards."),
    "yomi": marked("This bot weighs what each move would let the others read, as well as what it does."),
    **{name: line for name, line in LINES.items() if CHARACTERS[name].trust is not None},
}


class Motive(NamedTuple):
    belief: Belief
    method: str | None
    """How it chose, in a sentence. `None` if it cannot be asked, and the belief is the coach's own."""


def built_in(kind: str) -> Player | None:
    """The player of that name in a record, if it is one of the game's own."""
    return _player(kind) if kind in _BUILT_IN else None


def motive(verdict: Verdict, kind: str, judge: Judge, voice: Narrator) -> Motive:
    view, mover = verdict.view, built_in(kind)
    if mover is None:
        return Motive(judge.posterior(view).belief(), None)
    return Motive(mover.believe(view), _method(verdict, mover, controller_of(kind), voice))


def _method(verdict: Verdict, mover: Player, name: str, voice: Narrator) -> str:
    view = verdict.view
    if len(view.legal) == 1:
        return tr("No other move is on offer.")
    if name not in _METHODS:
        worths = verdict.opinion.worths
        return tr(
            "Imperial searches the deals that fit what it has seen. A longer search puts this move number "
            "{place} of {count}.",
            place=1 + sum(worth > worths[verdict.move] for worth in worths.values()),
            count=len(worths),
        )
    mix = mover.decide(view, view_stream(view, "motive")).mix or ()
    share = dict(zip(view.legal, mix, strict=False)).get(verdict.move, 0)
    if share == 0:
        here = tr("Today’s version of it would not make this move.")
    else:
        here = tr("The chance of this move here was {chance}.", chance=percent(share))
    return f"{voice.filled(_METHODS[name])} {here}"


@cache
def _player(kind: str) -> Player:
    return player(kind)
