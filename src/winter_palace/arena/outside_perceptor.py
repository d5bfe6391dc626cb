"""A `cmd:` program as a perceptor: it is asked for a `belief` through the bot protocol."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from winter_palace.ai import Belief, Chances, Perceptor
from winter_palace.arena.contest import ArenaError, TimeLimits
from winter_palace.arena.faults import BotFaultError
from winter_palace.arena.outside_bot import OutsideBot
from winter_palace.arena.watchdog import Watchdog
from winter_palace.formats.protocol import BadReplyError, Request, dump_request, parse_belief
from winter_palace.rules import View


class _OutsidePerceptor(Perceptor):
    def __init__(self, name: str, bot: OutsideBot) -> None:
        self._name, self._bot = name, bot

    def believe(self, view: View) -> Belief:
        try:
            hands, deck = parse_belief(self._bot.exchange(dump_request(Request("belief", view))), view)
        except (BotFaultError, BadReplyError) as error:
            raise ArenaError(f"{self._name} gave no belief: {error}") from None
        return Belief([hand and _scaled(hand) for hand in hands], _scaled(deck))


@contextmanager
def outside_perceptor(name: str) -> Iterator[Perceptor]:
    """The program runs until the block ends. Any fault of its own is an `ArenaError`."""
    with ExitStack() as stack:
        watchdog = stack.enter_context(closing(Watchdog()))
        bot = stack.enter_context(closing(OutsideBot(name.removeprefix("cmd:"), TimeLimits(), watchdog)))
        yield _OutsidePerceptor(name, bot)


def _scaled(chances: Sequence[float]) -> Chances:
    """The protocol allows for rounding, which must not count for or against a program."""
    return [max(chance, 0) / sum(chances) for chance in chances]
