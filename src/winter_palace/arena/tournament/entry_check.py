"""The check that every entry gets before the first table."""

from random import Random

from winter_palace.arena.checking import sample_views
from winter_palace.arena.contest import Contest, Program
from winter_palace.arena.faults import BotFaultError, Cause, NeverStartedError
from winter_palace.arena.players import PlayerPool, legal_decision
from winter_palace.rules import WinterPalaceError

_TRIES = 3


def check_entry(
    contest: Contest, player: int, seats: int, pool: PlayerPool
) -> tuple[str | None, dict[int, bytes]]:
    """Why the entry cannot play, or `None`; and the worker's logs, as `play_deals` gives them."""
    return _problem(contest, player, seats, pool), pool.take_logs()


def _problem(contest: Contest, player: int, seats: int, pool: PlayerPool) -> str | None:
    """An entry may play if it replies to one of a few requests. A wrong reply costs it only that round."""
    entrant, problem = contest.players[player], None
    if isinstance(entrant, Program) and not entrant.folder.is_dir():
        return f"there is no folder {entrant.folder}"
    try:
        (decider,) = pool.seat(contest, [player])
        for view in sample_views(contest.rules, seats)[:_TRIES]:
            try:
                legal_decision(decider, view, Random(0))
            except NeverStartedError as fault:
                return f"it does not start: {fault}"
            except BotFaultError as fault:
                if fault.cause in (Cause.TIMEOUT, Cause.EXITED):
                    problem = problem or f"it answered none of {_TRIES} requests: {fault}"
                    continue
            return None
    except (WinterPalaceError, ImportError) as error:
        return str(error)
    return problem
