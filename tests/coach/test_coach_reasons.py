"""Reasons and the mind-reader say only what is true, and only what the player could know."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest
from coaching import NAMES, SURE_HIT, SURE_MISS, last_rival, recorded
from stacking import TABLES, played, random_positions, stacked

from winter_palace.ai import impressions
from winter_palace.ai.perceptors import Perfect
from winter_palace.coach import Judge, Verdict, advise
from winter_palace.coach.judge import Opinion
from winter_palace.coach.minds import read_as
from winter_palace.coach.motives import built_in, motive
from winter_palace.coach.outcomes import MoveOutcome
from winter_palace.coach.reasons import Reasons, largest_difference
from winter_palace.coach.wording import percent
from winter_palace.formats import read_records
from winter_palace.language.narration import Narrator
from winter_palace.rules import (
    BARON,
    CLASSIC,
    FREYLINA,
    GUARD,
    KNYAZ,
    MODERN,
    PRIEST,
    TSAR,
    TSAREVNA,
    Move,
)

JUDGE = Judge()


def reasons(table, names=NAMES, **voice):
    view = table.view(table.turn)
    return Reasons(view, JUDGE.opinion(view), Narrator(view.rules, names[: view.seats], view.seat, **voice))


@pytest.mark.parametrize(
    ("chance", "words"), [(0, "0%"), (0.001, "under 1%"), (0.174, "17%"), (0.999, "over 99%"), (1, "100%")]
)
def test_rounding_never_makes_a_certainty(chance, words):
    assert percent(chance) == words


def test_a_seen_card_is_the_reason_for_a_sure_guess_and_against_a_sure_miss():
    said = reasons(last_rival(), familiar=True)
    assert said.against(SURE_HIT, SURE_MISS) == (
        "The chance of a knockout is 100%, against 0% for “Guard on Athos, guessing a Prince”."
    )
    assert said.against(SURE_MISS, SURE_HIT).startswith("The chance of a knockout is 0%, against 100% for")


def test_a_freylinas_merit_is_that_nobody_can_reply():
    table = played(stacked([TSAR, GUARD, GUARD, PRIEST], [GUARD, FREYLINA], first=3), Move(PRIEST, 0))
    assert re.match(
        r"The risk of being knocked out is 0%, against \d+%",
        reasons(table).against(Move(FREYLINA), Move(TSAR, 1)),
    )


def test_the_row_with_the_largest_part_of_the_gap_is_the_reason():
    duel = MoveOutcome("knockout", 0.5, 0.6, 0.6), MoveOutcome("out_at_once", 0.5, 0, 0)
    quiet = MoveOutcome("knockout", 0.1, 0.6, 0.6), MoveOutcome("goes_on", 0.9, 0.4, 0.4)
    assert largest_difference(quiet, duel, 4)[:4] == ("out_at_once", True, 0, 0.5)
    higher, lower = ((MoveOutcome("goes_on", 1, win, win),) for win in (0.5, 0.3))
    assert largest_difference(higher, lower, 4)[:4] == ("goes_on", False, 0.5, 0.3)
    assert largest_difference(higher, higher, 4) is None


def test_a_guesss_chance_of_a_knockout_is_the_mind_readers_chance_of_that_card():
    gaps = []
    for table in (each for seed in range(3) for each in islice(random_positions(MODERN, 6, seed), 5)):
        view = table.view(table.turn)
        hands = JUDGE.posterior(view).belief().hands
        for move in (move for move in view.legal if getattr(move, "guess", None) is not None):
            hit = sum(row.chance for row in JUDGE.opinion(view).outcomes[move] if row.what == "knockout")
            gaps.append(abs(hit - hands[move.target][move.guess]))
    assert len(gaps) > 100 and max(gaps) < 0.005


def test_a_large_gap_is_never_called_little_and_a_harmful_knockout_is_named():
    view = last_rival().view(0)
    figures = {SURE_MISS: 0.29, SURE_HIT: 0.17}
    rows = {
        SURE_MISS: (MoveOutcome("goes_on", 0.725, 0.4, 0.4), MoveOutcome("knocked_out", 0.275, 0, 0)),
        SURE_HIT: (MoveOutcome("knockout", 1, 0.17, 0.17),),
    }
    said = Reasons(
        view, Opinion(figures, dict.fromkeys(figures, 0), figures, rows), Narrator(view.rules, NAMES, 0)
    )
    assert re.fullmatch("A knockout does not help here: .* only 17%.", said.against(SURE_HIT, SURE_MISS))


def test_two_sure_wins_at_two_seats_are_no_mix():
    dealt = stacked([TSAREVNA, KNYAZ], [BARON, BARON, TSAR, PRIEST, GUARD, GUARD], rules=CLASSIC, first=1)
    opinion = JUDGE.opinion(played(dealt, Move(PRIEST, 0), Move(GUARD, 1, FREYLINA)).view(1))
    assert list(opinion.chances.values())[:2] == [1, 1] and opinion.mix == {}


def test_the_risk_of_going_out_is_compared_whole():
    quiet = MoveOutcome("goes_on", 0.6, 0.8, 0.8), MoveOutcome("knocked_out", 0.4, 0, 0)
    duel = MoveOutcome("knockout", 0.85, 0.3, 0.3), MoveOutcome("out_at_once", 0.15, 0, 0)
    assert largest_difference(quiet, duel, 4) is None
    lucky = (
        MoveOutcome("goes_on", 0.5, 0.6, 0.6),
        MoveOutcome("out_at_once", 0.4, 0, 0),
        MoveOutcome("knocked_out", 0.1, 0, 0),
    )
    seen = MoveOutcome("goes_on", 0.25, 0.6, 0.6), MoveOutcome("knocked_out", 0.75, 0, 0)
    assert largest_difference(lucky, seen, 4)[:4] == ("knocked_out", True, 0.5, 0.75)


def test_a_reason_says_who_will_draw_the_card_put_under_the_deck():
    checked = 0
    for table in (each for seed in range(60) for each in random_positions(MODERN, 3, seed) if each.choosing):
        view, choice = table.view(table.turn), table.legal[0]
        (said,) = Reasons(view, None, Narrator(MODERN, NAMES[:3], view.seat))._who_draws(choice)
        waiting = [
            *table.play(choice).undrawn[: -1 - len(choice.under)],
            *choice.under[: choice.under.index(max(choice.under))],
        ]
        if table.board.deck_size > 1:
            seats = sorted(table.board.standing, key=lambda seat: (seat - view.seat - 1) % 3)
            drawer = seats[(len(waiting) + 1) % len(seats)]
            assert ("comes back" if drawer == view.seat else f"{NAMES[drawer]} draws") in said
            checked += 1
    assert checked > 20


def test_the_spys_token_is_not_the_reason_where_it_only_follows_the_win():
    more, fewer = ((MoveOutcome("goes_on", 1, win, win * 1.5, own_spy=win),) for win in (0.58, 0.5))
    assert largest_difference(more, fewer, 2).topic == "goes_on"


def test_two_sure_wins_are_told_apart_by_the_spys_token():
    *_, record = read_records(Path(__file__).parents[1] / "cases" / "reasons.jsonl")
    assert any("a rival takes the Spy’s token" in move.reason for move in advise(record, JUDGE).moves)


def test_a_move_that_beats_suicide_says_so():
    said = reasons(stacked([TSAREVNA, GUARD, GUARD, GUARD], [FREYLINA]))
    assert said.why(Move(FREYLINA)) == "This keeps the Tsarevna: whoever discards her is out of the round."


@pytest.mark.parametrize(("rules", "seats"), [TABLES[0], TABLES[1], (MODERN, 2), (MODERN, 5)])
def test_every_figure_is_the_mean_of_its_outcomes_and_every_reason_quotes_them(rules, seats):
    for table in islice(random_positions(rules, seats, 5), 0, None, 2):
        if table.over:
            break
        opinion = JUDGE.opinion(table.view(table.turn))
        said = reasons(table, (*NAMES, "Milady"))
        for move, rows in opinion.outcomes.items():
            assert sum(row.chance for row in rows) == pytest.approx(1, abs=1e-4)
            assert sum(row.chance * row.win_chance for row in rows) == pytest.approx(
                opinion.chances[move], abs=1e-4
            )
            assert sum(row.chance * row.worth for row in rows) == pytest.approx(
                opinion.worths[move], abs=1e-4
            )
            if quoted := re.match(r"The chance of a knockout is (.+?),", said.why(move)):
                assert quoted[1] == percent(sum(row.chance for row in rows if row.what == "knockout"))


@pytest.mark.parametrize(
    ("kind", "words"), [("casual", "a beginner"), ("imperial", "Imperial"), (None, "a stranger")]
)
def test_the_mind_reader_says_how_it_reads_a_seat(kind, words):
    view = replace(stacked([TSAR, GUARD, GUARD, GUARD], [PRIEST]).view(0), kinds=("human", *[kind] * 3))
    assert read_as(JUDGE.posterior(view), 1) == f"Read as {words}"


def test_a_beginners_move_says_less_than_a_strong_players():
    """A strong player who opens with a Baron keeps a high card."""
    view = stacked([GUARD, GUARD, KNYAZ, PRIEST], [BARON, GUARD, GUARD], first=2).play(Move(BARON, 1)).view(0)
    beginner, strong = (
        JUDGE.posterior(replace(view, kinds=(kind,) * 4)).belief().hands[2] for kind in ("beginner", "strong")
    )
    assert sum(beginner[:BARON]) > sum(strong[:BARON])


def test_whoever_looked_at_your_card_is_sure_of_it():
    table = played(stacked([TSAR, GUARD, GUARD, PRIEST], [GUARD, FREYLINA], first=3), Move(PRIEST, 0))
    thoughts = impressions(table.view(0))
    assert thoughts[3][TSAR - 1] == pytest.approx(1)
    assert thoughts[1][TSAR - 1] < 0.2


def test_everyone_knows_that_your_card_beat_a_freylina():
    table = stacked([TSAR, FREYLINA, GUARD, GUARD], [BARON, PRIEST, PRIEST, GUARD])
    table = played(table, Move(BARON, 1), Move(PRIEST, 3), Move(PRIEST, 2))
    thoughts = impressions(table.view(0))
    assert set(thoughts) == {2, 3}
    assert all(
        sum(chances[KNYAZ - 1 :]) == pytest.approx(1) and max(chances) < 0.9 for chances in thoughts.values()
    )


def test_suspicions_are_the_mean_of_what_the_opponent_believes_with_each_card():
    view = stacked([TSAR, GUARD, GUARD, GUARD], [PRIEST]).view(0)
    exact = np.zeros(8)
    for card, chance in enumerate(Perfect().believe(view).hands[1], 1):
        if chance:
            others = [GUARD, GUARD]
            exact += chance * np.array(
                Perfect().believe(stacked([TSAR, card, *others], [PRIEST]).view(1)).hands[0]
            )
    assert impressions(view)[1] == pytest.approx(exact, abs=1e-9)


@pytest.mark.parametrize(("rules", "seats"), [*TABLES, (MODERN, 3)])
def test_suspicions_are_chances_in_any_position(rules, seats):
    for table in list(random_positions(rules, seats, seed=5))[:-1]:
        thoughts = impressions(table.view(table.turn))
        assert set(thoughts) == set(table.board.standing) - {table.turn}
        assert [sum(chances) for chances in thoughts.values()] == pytest.approx([1] * len(thoughts))


@pytest.mark.parametrize("kind", ["casual", "brainy", "imperial", "best-utility:perfect"])
def test_a_computer_players_motive_is_its_own_belief(kind):
    table = last_rival()
    move = built_in(kind).decide(table.view(0), Random(0)).move
    belief, method = motive(
        Verdict.last(recorded(table.play(move)), JUDGE), kind, JUDGE, Narrator(table.rules, NAMES)
    )
    assert belief.hands == built_in(kind).believe(table.view(0)).hands
    assert re.search("this move here was 100%|number 1 of", method)


@pytest.mark.parametrize("kind", ["py:json:JSONDecoder", "cmd:echo", "brainy,model=me.json", "human", ""])
def test_a_record_cannot_name_code_or_a_file_for_the_coach_to_load(kind):
    assert built_in(kind) is None
