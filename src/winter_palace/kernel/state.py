"""How the kernel lays out a round in one array of integers, and a move in one integer."""

import numpy as np

from winter_palace.kernel.compiling import Ints, inlined
from winter_palace.rules import BARON, GUARD, KNYAZ, PRIEST, TSAR, WINTER_PALACE, Move, Round, RuleSet

MOST_SEATS = 4
VALUES = len(WINTER_PALACE.values)
FULL_DECK = np.array(WINTER_PALACE.deck, np.int64)
CARDS = len(FULL_DECK)

HAND = 0  # for each seat, its card; 0 if it has none
TOTAL = 4  # for each seat, the total of its discards
DRAWN = 8  # the mover's second card; 0 before the draw
TURN = 9  # the mover; NOBODY once no move is left
OWED = 10  # the seat that a Knyaz left without a card, or NOBODY
STANDING = 11  # a bit for each seat still in
PROTECTED = 12  # a bit for each protected seat
SHIELDED = 13  # 1 if the rules forbid targeting a protected seat
SHOWN = 14  # the card that the last move forced onto the pile, or 0
LEFT = 15  # cards in the deck
DECK = 16  # the undrawn cards, bottom first
STATE_SIZE = DECK + CARDS
NOBODY = -1

# An action is a bit of a 64-bit mask: eight to a target for the Guard, then one to a target for each of the
# other targeted cards, then one for each card played with no target.
TARGETED = (PRIEST, BARON, KNYAZ, TSAR)
FIRST_TARGETED = MOST_SEATS * VALUES
FIRST_BARE = FIRST_TARGETED + MOST_SEATS * len(TARGETED)
MOVES = (
    *(Move(GUARD, target, guess) for target in range(MOST_SEATS) for guess in WINTER_PALACE.values),
    *(Move(card, target) for card in TARGETED for target in range(MOST_SEATS)),
    *(Move(card) for card in WINTER_PALACE.values),
)
ACTIONS = len(MOVES)
ACTION_OF = {move: action for action, move in enumerate(MOVES)}
CARD = np.array([move.card for move in MOVES])
TARGET = np.array([NOBODY if move.target is None else move.target for move in MOVES])
GUESS = np.array([move.guess or 0 for move in MOVES])
MOST_LEGAL = (MOST_SEATS - 1) * (VALUES - 1) + MOST_SEATS


def new_state(rules: RuleSet, seats: int, first: int) -> Ints:
    """A round with the whole deck undealt."""
    state = np.zeros(STATE_SIZE, np.int64)
    state[TURN], state[OWED], state[STANDING] = first, NOBODY, (1 << seats) - 1
    state[SHIELDED], state[LEFT], state[DECK:] = not rules.may_target_protected, CARDS, FULL_DECK
    return state


def state_of(table: Round) -> Ints:
    """A dealt round in the kernel's form."""
    board = table.board
    state = new_state(table.rules, table.seats, NOBODY if table.turn is None else table.turn)
    for seat, hand in enumerate(table.hands):
        state[HAND + seat], state[TOTAL + seat] = hand[0] if hand else 0, board.total(seat)
        if len(hand) > 1:
            state[DRAWN] = hand[1]
    state[STANDING] = sum(1 << seat for seat in board.standing)
    state[PROTECTED] = sum(protected << seat for seat, protected in enumerate(board.protected))
    state[LEFT], state[DECK : DECK + board.deck_size] = board.deck_size, table.undrawn[::-1]
    return state


@inlined
def take(state: Ints, place: int) -> int:
    """Take the card at `place`, counted from the bottom, out of the deck."""
    card: int = state[DECK + place]
    state[LEFT] -= 1
    state[DECK + place] = state[DECK + state[LEFT]]
    return card


@inlined
def find(state: Ints, card: int) -> int:
    """A place in the deck where `card` lies, or -1."""
    for place in range(state[LEFT]):
        if state[DECK + place] == card:
            return place
    return -1


@inlined
def copies_left(state: Ints, card: int) -> int:
    count = 0
    for place in range(state[LEFT]):
        count += state[DECK + place] == card
    return count


@inlined
def kept_after(state: Ints, card: int) -> int:
    """The mover's other card."""
    kept: int = state[HAND + state[TURN]] + state[DRAWN] - card
    return kept


@inlined
def is_over(state: Ints) -> bool:
    return bool(state[TURN] == NOBODY and state[OWED] == NOBODY)


@inlined
def is_protected(state: Ints, seat: int) -> bool:
    return bool(state[PROTECTED] >> seat & 1)


@inlined
def next_standing(state: Ints, seat: int) -> int:
    seat = (seat + 1) % MOST_SEATS
    while not state[STANDING] >> seat & 1:
        seat = (seat + 1) % MOST_SEATS
    return seat
