"""Reasons and the mind-reader say only what is true, and only what the player could know."""

import re
from random import Random

import numpy as np
import pytest
from coaching import NAMES, SURE_HIT, SURE_MISS, last_rival, recorded
from stacking import TABLES, played, random_positions, stacked

from winter_palace.coach import Judge, Verdict
from winter_palace.coach.minds import believe, suspicions
from winter_palace.coach.motives import built_in, motive
from winter_palace.coach.reasons import Reasons
from winter_palace.coach.wording import Voice, odds
from winter_palace.rules import BARON, FREYLINA, GUARD, KNYAZ, PRIEST, TSAR, TSAREVNA, TSARITSA, Move


def reasons(table):
    view = table.view(table.turn)
    return Reasons(view, believe(view), Voice(view.rules, NAMES[: view.seats], view.seat))


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "never"),
        (0.001, "less than 1 time in 25"),
        (0.17, "1 time in 6"),
        (0.68, "7 times in 10"),
        (0.999, "nearly every time"),
        (1, "every time"),
    ],
)
def test_odds_in_words(chance, words):
    assert odds(chance) == words


def test_a_won_duel_is_the_reason_for_a_guess():
    table = stacked([GUARD, FREYLINA, TSAR, PRIEST], [BARON, PRIEST, GUARD], first=2)
    table = played(table, Move(BARON, 1), Move(PRIEST, 2))
    chance = believe(table.view(0)).hands[2][TSAREVNA - 1]
    said = reasons(table).why(Move(GUARD, 2, TSAREVNA))
    assert said == f"Porthos won a Baron against a Freylina, and so holds the Tsarevna {odds(chance)}."
    assert reasons(table).why(Move(GUARD, 2, BARON)).startswith("Porthos cannot hold a Baron")


def test_a_duel_is_no_longer_cited_once_its_winner_may_have_played_the_card():
    table = stacked(
        [GUARD, PRIEST, KNYAZ, GUARD], [BARON, FREYLINA, FREYLINA, TSAR, GUARD, PRIEST, GUARD], first=2
    )
    table = played(
        table, Move(BARON, 1), Move(FREYLINA), Move(FREYLINA), Move(KNYAZ, 3), Move(GUARD, 2, PRIEST)
    )
    assert not any("Baron against" in reasons(table).why(move) for move in table.legal)


def test_a_seen_card_is_the_reason_for_a_sure_guess():
    said = reasons(last_rival())
    assert said.why(SURE_HIT) == "You have seen that Athos holds the Tsar, so the guess cannot miss."
    assert said.why(SURE_MISS) == "Athos cannot hold a Knyaz, so the guess is sure to miss."


def test_a_seen_card_is_worth_shielding_or_shedding():
    table = played(stacked([TSAR, GUARD, GUARD, PRIEST], [GUARD, FREYLINA], first=3), Move(PRIEST, 0))
    assert (
        reasons(table).why(Move(FREYLINA))
        == "Aramis has seen your Tsar, and the Freylina shields it for a turn."
    )
    table = played(stacked([GUARD, GUARD, BARON, PRIEST], [GUARD, TSAREVNA], first=3), Move(PRIEST, 0))
    assert (
        reasons(table).why(Move(GUARD, 1, BARON)).endswith("; it also sheds the card that Aramis has seen.")
    )


def test_an_opening_duel_counts_the_cards():
    said = reasons(stacked([TSARITSA, GUARD, GUARD, GUARD], [BARON])).why(Move(BARON, 2))
    assert said == "Your Tsaritsa beats Porthos’s card 9 times in 10 and loses 1 time in 14."


def test_a_name_keeps_its_small_letter():
    view = last_rival().view(0)
    voice = Voice(view.rules, ("me", "van Dyck", "c", "d"), 0)
    assert Reasons(view, believe(view), voice).why(SURE_MISS).startswith("van Dyck cannot")


CERTAINTIES = {
    "cannot miss": lambda table, move, kept: table.held(move.target) == move.guess,
    "sure to miss": lambda table, move, kept: table.held(move.target) != move.guess,
    "sure to beat|which your \\w+ beats": lambda table, move, kept: table.held(move.target) < kept,
    "cannot lose": lambda table, move, kept: table.held(move.target) <= kept,
    "cannot beat": lambda table, move, kept: table.held(move.target) >= kept,
    "which your \\w+ loses to": lambda table, move, kept: table.held(move.target) > kept,
    "no higher": lambda table, move, kept: table.held(move.target) <= kept,
    "is protected": lambda table, move, kept: move.target is None or table.board.protected[move.target],
    "last move": lambda table, move, kept: table.play(move).over,
    "out of the round": lambda table, move, kept: table.play(move).board.out[table.turn],
    "deck too short": lambda table, move, kept: table.board.deck_size - 1 <= len(table.board.standing),
    "just long enough": lambda table, move, kept: table.board.deck_size == len(table.board.standing) + 1,
    "No card in the deck": lambda table, move, kept: max(table.undrawn) <= kept,
}


def test_every_move_has_one_sentence_and_its_certainties_come_true():
    met = set()
    for rules, seats in TABLES:
        for seed in range(60):
            for table in list(random_positions(rules, seats, seed))[:-1]:
                view, said = table.view(table.turn), reasons(table)
                for move in view.legal:
                    sentence = said.why(move)
                    assert re.fullmatch(r"[A-Z][^.]{20,230}\.", sentence) and "None" not in sentence
                    if seen := re.search(r"(?:that \S+ holds|\S+ got) (?:a|the) (\w+)", sentence):
                        assert rules.cards[table.held(move.target)].name == seen[1], sentence
                    for claim, holds in CERTAINTIES.items():
                        if re.search(claim, sentence):
                            met.add(claim)
                            assert holds(table, move, view.kept(move)), sentence
    assert met == set(CERTAINTIES)


def test_whoever_looked_at_your_card_is_sure_of_it():
    table = played(stacked([TSAR, GUARD, GUARD, PRIEST], [GUARD, FREYLINA], first=3), Move(PRIEST, 0))
    thoughts = suspicions(table.view(0))
    assert thoughts[3][TSAR - 1] == pytest.approx(1)
    assert thoughts[1][TSAR - 1] < 0.2


def test_everyone_knows_that_your_card_beat_a_freylina():
    table = stacked([TSAR, FREYLINA, GUARD, GUARD], [BARON, PRIEST, PRIEST, GUARD])
    table = played(table, Move(BARON, 1), Move(PRIEST, 3), Move(PRIEST, 2))
    thoughts = suspicions(table.view(0))
    assert set(thoughts) == {2, 3}
    assert all(
        sum(chances[KNYAZ - 1 :]) == pytest.approx(1) and max(chances) < 0.9 for chances in thoughts.values()
    )


def test_suspicions_are_the_mean_of_what_the_opponent_believes_with_each_card():
    view = stacked([TSAR, GUARD, GUARD, GUARD], [PRIEST]).view(0)
    exact = np.zeros(8)
    for card, chance in enumerate(believe(view).hands[1], 1):
        if chance:
            others = [GUARD, GUARD]
            exact += chance * np.array(believe(stacked([TSAR, card, *others], [PRIEST]).view(1)).hands[0])
    assert suspicions(view)[1] == pytest.approx(exact, abs=1e-9)


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_suspicions_are_chances_in_any_position(rules, seats):
    for table in list(random_positions(rules, seats, seed=5))[:-1]:
        thoughts = suspicions(table.view(table.turn))
        assert set(thoughts) == set(table.board.standing) - {table.turn}
        assert [sum(chances) for chances in thoughts.values()] == pytest.approx([1] * len(thoughts))


@pytest.mark.parametrize("kind", ["casual", "brainy", "imperial", "best-utility:perfect"])
def test_a_computer_players_motive_is_its_own_belief(kind):
    table = last_rival()
    move = built_in(kind).decide(table.view(0), Random(0)).move
    belief, method = motive(Verdict.last(recorded(table.play(move)), Judge()), kind)
    assert belief.hands == built_in(kind).believe(table.view(0)).hands
    assert re.search("the only one that it would make|number 1 of", method)


@pytest.mark.parametrize("kind", ["py:json:JSONDecoder", "cmd:echo", "brainy,model=me.json", "human", ""])
def test_a_record_cannot_name_code_or_a_file_for_the_coach_to_load(kind):
    assert built_in(kind) is None
