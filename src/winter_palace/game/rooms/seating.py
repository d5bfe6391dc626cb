"""Who is in a room: arriving, leaving, dropping out and coming back.

Like the functions of `playing`, each changes a room that its caller has just read, and will store.
"""

import hashlib
import secrets
from collections.abc import Collection
from itertools import count
from typing import Final

from winter_palace.game.calls import ForbiddenError, LimitError, MalformedCallError, StaleError
from winter_palace.game.rooms.requests import Arrival
from winter_palace.game.rooms.room import Person, Reaction, Room
from winter_palace.language.catalogue import tr
from winter_palace.rules import IllegalMoveError, Seat, rule_set
from winter_palace.text import folded

HOST_PATIENCE: Final = 60
"""Seconds for which a host may be away, as when sending the link from a phone, and stay the host."""
_HANDOVER_TIME: Final = 600
_REACTIONS: Final = 6


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def opened(rules: str, seats: int, seed: int | None = None) -> Room:
    rule_set(rules).check_seats(seats)
    return Room(rules, ["brainy"] * seats, f"{secrets.randbits(256) if seed is None else seed:x}")


def holder(room: Room, key: str | None) -> Person:
    found = next((person for person in room.people if key and secrets.compare_digest(person.key, key)), None)
    if found is None:
        raise ForbiddenError(tr("you have no seat in this room"))
    return found


def host(room: Room, key: str | None) -> Person:
    if (person := holder(room, key)).seat != room.host:
        raise ForbiddenError(tr("only the host can do that"))
    return person


def join(room: Room, arrival: Arrival, key: str) -> None:
    """Take the first seat that no person has. Once play has begun, that can be done only between rounds."""
    free = [seat for seat in range(len(room.bots)) if room.person(seat) is None]
    if not free:
        raise StaleError(tr("every seat is taken, but you can watch"))
    if room.round is not None and not room.round.record.replay().over:
        raise StaleError(tr("a round is being played: you can take a seat when it ends"))
    if any(folded(person.name) == folded(arrival.name) for person in room.people):
        raise MalformedCallError(tr("someone here has that name already"))
    used = {person.portrait for person in room.people}
    portrait = next(n for n in count() if n not in used) if arrival.portrait is None else arrival.portrait
    if not room.people:
        room.host = free[0]
    room.people.append(Person(arrival.name, portrait, free[0], key))


def unseat(room: Room, seat: Seat) -> None:
    """A bot plays the seat from now on."""
    room.people.remove(_seated(room, seat))
    if room.host == seat and room.people:
        room.host = min(room.people, key=lambda person: person.away_since is not None).seat


def let_stand_in(room: Room, seat: Seat) -> None:
    if room.round is None:
        raise IllegalMoveError(tr("the match has not begun"))
    _seated(room, seat).stand_in = True


def come_back(person: Person) -> None:
    person.away_since, person.stand_in = None, False


def note_absences(room: Room, absent: Collection[Seat], now: float) -> None:
    for person in room.people:
        if person.seat in absent and person.away_since is None:
            person.away_since = now
    present, current = [p for p in room.people if p.away_since is None], room.person(room.host)
    if present and current and current.away_since is not None and now - current.away_since >= HOST_PATIENCE:
        room.host = present[0].seat


def offer_handover(person: Person, code: str, now: float) -> None:
    person.handover = key_of(code), now + _HANDOVER_TIME


def claim(room: Room, code: str, key: str, now: float) -> None:
    """The seat goes to a new token, and the old one is good for nothing."""
    for person in room.people:
        if person.handover and person.handover[0] == key_of(code) and now < person.handover[1]:
            person.key, person.handover = key, None
            return come_back(person)
    raise ForbiddenError(tr("that link to a seat has been used, or has lapsed"))


def react(room: Room, person: Person, phrase: str, now: float) -> None:
    if any(last.seat == person.seat and now - last.at < 1 for last in room.reactions):
        raise LimitError(tr("one phrase a second is the limit"))
    room.reactions = [*room.reactions, Reaction(room.revision + 1, person.seat, phrase, now)][-_REACTIONS:]


def _seated(room: Room, seat: Seat) -> Person:
    if (person := room.person(seat)) is None:
        raise StaleError(tr("nobody sits there"))
    return person
