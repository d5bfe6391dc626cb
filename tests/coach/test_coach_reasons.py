"""Reasons and the mind-reader say only what is true, and only what the player could know."""

import re
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest
import reason_checks
from coaching import NAMES, SURE_HIT, SURE_MISS, last_rival, last_spy, recorded
from stacking import TABLES, played, random_positions, stacked

from winter_palace.ai import impressions
from winter_palace.ai.perceptors import Perfect
from winter_palace.coach import Judge, Verdict
from winter_palace.coach.contrasts import Contrast, Part
from winter_palace.coach.minds import read_as
from winter_palace.coach.motives import built_in, motive
from winter_palace.coach.playouts import WEAPONS, Simulator
from winter_palace.coach.reasons import Reason, Reasons
from winter_palace.coach.tells import tells
from winter_palace.coach.wording import Voice, percent
from winter_palace.formats import read_records
from winter_palace.rules import (
    BARON,
    FREYLINA,
    GUARD,
    KNYAZ,
    MODERN,
    PRIEST,
    TSAR,
    TSAREVNA,
    Keep,
    Kind,
    Move,
)

JUDGE = Judge()


def reasons(table, names=NAMES, **voice):
    view = table.view(table.turn)
    return Reasons(view, JUDGE, Voice(view.rules, names[: view.seats], view.seat, **voice))


@pytest.mark.parametrize(
    ("chance", "words"), [(0, "0%"), (0.001, "under 1%"), (0.174, "17%"), (0.999, "over 99%"), (1, "100%")]
)
def test_rounding_never_makes_a_certainty(chance, words):
    assert percent(chance) == words


def test_a_seen_card_is_the_reason_for_a_sure_guess_and_against_a_sure_miss():
    said, seen = reasons(last_rival()), "you have seen that Athos holds the Tsar."
    assert said.against(SURE_HIT, SURE_MISS).text == (
        f"This guess is sure to knock Athos out, while guessing a Knyaz cannot hit: {seen}"
    )
    assert said.against(SURE_MISS, SURE_HIT).text == (
        f"This guess has no chance of a knockout, against 100% for guessing the Tsar: {seen}"
    )


def test_familiar_names_reach_the_reasons():
    said = reasons(last_rival(), familiar=True).against(SURE_HIT, SURE_MISS).text
    assert "a Prince" in said and "the King" in said and not re.search("Tsar|Knyaz", said)


def test_a_won_duel_is_a_tell_until_its_winner_may_have_played_the_card():
    draws = [BARON, FREYLINA, FREYLINA, TSAR, GUARD, PRIEST, GUARD]
    table = stacked([GUARD, PRIEST, KNYAZ, GUARD], draws, first=2).play(Move(BARON, 1))
    assert tells(table.view(0))[2] == ("won", PRIEST, None)
    table = played(table, Move(FREYLINA), Move(FREYLINA), Move(KNYAZ, 3))
    assert tells(table.view(0))[2].kind == "kept"


def test_a_card_that_was_seen_is_worth_shielding():
    table = played(stacked([TSAR, GUARD, GUARD, PRIEST], [GUARD, FREYLINA], first=3), Move(PRIEST, 0))
    simulator = Simulator(JUDGE.posterior(table.view(0)), np.random.default_rng(0), 100)
    shielded, swapped = simulator.after(Move(FREYLINA)), simulator.after(Move(TSAR, 1))
    assert shielded.survives.min() == 1 and not shielded.threats.any()
    assert swapped.threats[WEAPONS.index(Kind.GUARD)] @ simulator.weights > 0.1


def test_playouts_blame_only_a_card_that_can_do_the_harm():
    view = stacked([TSAREVNA, GUARD, GUARD, GUARD], [GUARD]).view(0)
    simulator = Simulator(JUDGE.posterior(view), np.random.default_rng(0), 100)
    guard, baron, knyaz = simulator.after(Move(GUARD, 1, BARON)).threats @ simulator.weights
    assert guard > 0 and knyaz > 0 and baron == 0


def test_an_opening_duel_counts_the_cards_and_its_odds_add_up():
    said = reasons(stacked([GUARD, GUARD, GUARD, GUARD], [BARON])).against(
        Move(BARON, 2), Move(GUARD, 2, KNYAZ)
    )
    assert said.text.startswith("This duel knocks you out 71% of the time, while guessing")
    assert said.text.endswith(": 10 of the 14 unseen cards beat your Guard.")


def test_the_spys_token_is_a_reason():
    said = reasons(last_spy()).against(Move(0), last_spy().legal[-1])
    assert said.contrast.part is Part.SPY and said.text.startswith(
        "You take the Spy’s token 100% of the time"
    )


def test_every_choice_of_a_chancellor_has_a_reason():
    table = stacked([9, 1], [1, 1, 1, 6, 0, 3], MODERN).play(Move(6))
    said = reasons(table, reason_checks.NAMES)
    assert len(table.legal) == 6 and all(isinstance(move, Keep) for move in table.legal)
    assert not [f for move in table.legal for f in reason_checks.faults(table, move, said.why(move), JUDGE)]


def test_reasons_hold_at_every_table():
    parts = set()
    for table in islice(reason_checks.positions(seed=1), 2 * len(reason_checks.TABLES)):
        said = reasons(table, reason_checks.NAMES)
        for move in JUDGE.opinion(table.view(table.turn)).shortlist():
            reason = said.why(move)
            assert not list(reason_checks.faults(table, move, reason, JUDGE)), reason.text
            parts.add(reason.contrast and reason.contrast.part)
    assert {Part.KNOCKOUT, Part.REPLIES} < parts


@pytest.mark.parametrize(
    "text",
    [
        "This guess knocks Boris out 10% of the time, against 30% for guessing a Knyaz.",
        "This duel knocks Boris out 90% of the time (and you 14%), against 3% for guessing a Knyaz.",
        "This guess is sure to knock Boris out: a Guard could name a kept Guard.",
        "This guess is sure to knock Boris out: you have seen that Boris holds a Baron.",
    ],
)
def test_the_checks_find_a_bad_reason(text):
    reason = Reason(text, SURE_MISS, Contrast(Part.KNOCKOUT, 1, 0, 1))
    assert list(reason_checks.faults(last_rival(), SURE_HIT, reason, JUDGE))


@cache
def once_bad(number):
    """For a position whose reason was once bad: the table, the move made, the best, and their reasons."""
    record = list(read_records(Path(__file__).with_name("bad-reasons.jsonl")))[number - 1]
    table, made = list(record.positions())[-2], record.moves[-1]
    return table, made, JUDGE.opinion(table.view(table.turn)).best, reasons(table, reason_checks.NAMES)


@pytest.mark.parametrize("number", range(1, 12))
def test_a_reason_that_was_once_bad_is_now_a_sound_contrast(number):
    table, made, best, said = once_bad(number)
    pairs = [(best, said.why(best))]
    if made != best:
        pairs += [(best, said.against(best, made)), (made, said.against(made, best))]
        is_level = JUDGE.opinion(table.view(table.turn)).level(best, made)
        assert (
            pairs[2][1].text.startswith("About level") if is_level else pairs[1][1].text != pairs[2][1].text
        )
    for move, reason in pairs:
        assert reason.other not in (None, move)
        assert not list(reason_checks.faults(table, move, reason, JUDGE)), reason.text


def test_a_certain_win_is_explained_by_the_card_kept_and_every_guess_is_level():
    _, _, best, said = once_bad(3)
    assert said.why(best).text.startswith("About level with")
    assert "wins the round 100% of the time" in said.why(best).text and "kept Tsaritsa" in said.why(best).text


def test_a_blunders_reason_names_its_drawback():
    _, made, best, said = once_bad(9)
    assert said.against(made, best).text.startswith("This has no chance of a knockout, against 100%")


def test_a_move_that_beats_suicide_says_so():
    _, _, best, said = once_bad(10)
    assert said.why(best).text == "This keeps the Tsarevna, while playing her puts you out of the round."


@pytest.mark.parametrize(
    ("kind", "words"), [("casual", "a beginner"), ("imperial", "Imperial"), (None, "an ordinary player")]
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
    belief, method = motive(Verdict.last(recorded(table.play(move)), JUDGE), kind, JUDGE)
    assert belief.hands == built_in(kind).believe(table.view(0)).hands
    assert re.search("the only one that it would make|number 1 of", method)


@pytest.mark.parametrize("kind", ["py:json:JSONDecoder", "cmd:echo", "brainy,model=me.json", "human", ""])
def test_a_record_cannot_name_code_or_a_file_for_the_coach_to_load(kind):
    assert built_in(kind) is None
