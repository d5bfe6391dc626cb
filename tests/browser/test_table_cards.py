"""Each card, played with left clicks alone."""

import itertools
import re

from playwright.sync_api import expect
from serving import match_on
from stacking import played, random_positions, stacked

from winter_palace.rules import (
    BARON,
    CLASSIC,
    FREYLINA,
    GUARD,
    KNYAZ,
    PRIEST,
    TSAR,
    TSAREVNA,
    TSARITSA,
    Move,
)  # fmt: skip


def log(sitting):
    return sitting.page.get_by_role("group", name="The moves so far")


def test_a_guard_asks_for_a_target_and_a_guess_and_may_be_put_back_until_then(sit):
    table = sit(stacked([GUARD, KNYAZ, BARON, PRIEST], [TSAR]))
    table.stop_opponents()
    table.play(GUARD, 1)
    prompt = table.page.get_by_role("group", name="Which card does Athos hold?")
    expect(prompt.locator(".guess > span:not(.cameo)")).to_have_text(
        ["Priest", "Baron", "Freylina", "Knyaz", "Tsar", "Tsaritsa", "Tsarevna"]
    )
    expect(table.find(f'[data-guess="{TSAR}"]')).to_contain_text("none unseen")
    assert table.violations() == []

    table.press(table.held(TSAR))
    expect(prompt).to_be_hidden()
    assert table.match.record.moves == ()

    table.play(GUARD, 1)
    table.press_button("Cancel")
    expect(table.held(GUARD)).to_have_attribute("aria-pressed", "false")

    table.play(GUARD)
    table.press(table.seat(2).locator(".name"))
    table.press(table.find(f'[data-guess="{BARON}"]'))
    expect(table.seat(2).locator(".out-mark")).to_have_text("Out")
    expect(table.seat(2).locator(".discards")).to_contain_text("Total 3")
    expect(table.page.locator("#announcer")).to_contain_text("Porthos is out.")
    assert table.match.record.moves == (Move(GUARD, 2, BARON),)


def test_a_priest_leaves_what_was_seen_on_the_table(sit):
    table = sit(stacked([PRIEST, KNYAZ, TSAREVNA, BARON], [GUARD]))
    table.stop_opponents()
    table.play(PRIEST)
    # The pointer must not rest on a card, whose own story would then be shown.
    table.press(table.seat(2).locator(".name"))
    expect(table.seat(2)).to_contain_text("Seen: Tsarevna")
    expect(table.page.locator(".count").last).to_contain_text("0 of 1")
    expect(table.page.locator(".lore")).to_contain_text("Fyodor Dubyansky")
    expect(table.find(".deck")).to_contain_text("10 cards")


def test_a_lost_baron_puts_you_out_and_the_rest_can_be_skipped(sit):
    table = sit(stacked([BARON, KNYAZ, TSAREVNA, PRIEST], [GUARD]))
    held_back = []
    table.page.route("**/api/advance", lambda route: held_back.append(route), times=1)
    with table.page.expect_request("**/api/advance"):
        table.play(BARON, 2)
    expect(log(table)).to_contain_text("Porthos holds the Tsarevna. You discard a Guard. You are out.")
    why = "Your Baron: Porthos’s Tsarevna (8) beats your Guard (1)."
    expect(table.seat(0)).to_contain_text(why)

    table.press_button("Skip to the end")
    with table.page.expect_request("**/api/skip"):
        held_back[0].continue_()
    expect(table.ended()).to_contain_text(re.compile("(Athos|Porthos|Aramis) wins the round"))
    expect(table.ended()).to_contain_text(why)


def test_a_freylina_protects(sit):
    table = sit(stacked([FREYLINA, KNYAZ, TSAREVNA, PRIEST], [GUARD]))
    table.stop_opponents()
    table.play(FREYLINA)
    expect(table.seat(0)).to_contain_text("Protected")


def test_a_knyaz_may_be_played_on_yourself(sit):
    table = sit(stacked([KNYAZ, BARON, TSAREVNA, PRIEST], [GUARD, TSARITSA]))
    table.stop_opponents()
    table.play(KNYAZ, 0)
    expect(table.held(TSARITSA)).to_have_accessible_name(re.compile("^Tsaritsa"))
    expect(table.seat(0).locator(".discards")).to_contain_text("Total 6")


def test_a_tsar_swaps_and_a_protected_target_is_marked(sit):
    opening = stacked([TSAR, BARON, TSAREVNA, FREYLINA], [PRIEST, GUARD], first=3)
    table = sit(opening.play(Move(FREYLINA)))
    table.stop_opponents()
    table.play(TSAR)
    expect(table.find(".rival .aim")).to_have_text(["Choose", "Choose", "No effect"])
    table.press(table.seat(2).locator(".hand"))
    expect(table.held(TSAREVNA)).to_be_visible()
    expect(table.seat(2)).to_contain_text("Knows your card")
    expect(table.seat(2)).to_contain_text("Seen: Guard")


def test_beside_the_tsaritsa_the_tsar_is_red_and_says_why(sit):
    table = sit(stacked([TSAR, BARON, TSAREVNA, PRIEST], [TSARITSA]))
    table.stop_opponents()
    table.settle()
    expect(table.held(TSAR)).to_contain_text("Forbidden")
    expect(table.held(TSAR).locator(".card")).to_have_css("box-shadow", re.compile(r"rgb\(229, 40, 60\)"))
    table.held(TSAR).click(force=True)
    expect(table.find(".caption")).to_have_text(
        "You may not play the Tsar now.The Tsaritsa must be played when held beside the Tsar."
    )
    assert (table.match.record.moves, table.violations()) == ((), [])

    table.held(TSARITSA).dblclick()
    expect(log(table)).to_contain_text("You play the Tsaritsa.")
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    assert table.match.record.moves == (Move(TSARITSA),)


def test_the_tsarevna_is_played_only_after_a_warning(sit):
    table = sit(stacked([TSAREVNA, BARON, KNYAZ, PRIEST], [GUARD]))
    table.stop_opponents()
    table.play(TSAREVNA)
    table.press_button("Choose again")
    assert table.match.record.moves == ()
    table.play(TSAREVNA)
    table.press_button("Play it anyway")
    expect(table.seat(0).locator(".out-mark")).to_have_text("Out")


def test_in_a_classic_match_a_card_with_nobody_to_target_is_played_for_nothing(sit):
    opening = stacked([GUARD, FREYLINA], [PRIEST, PRIEST, TSAR, GUARD, BARON], CLASSIC, first=1)
    table = sit(match_on(played(opening, Move(FREYLINA))))
    table.stop_opponents()
    table.play(BARON)
    expect(table.find(".aside .card")).to_have_count(3)
    table.press_button("Play it anyway")
    expect(log(table)).to_contain_text("Everyone else is protected, so nothing happens.")


def test_a_protected_seat_says_why_not_and_a_knyaz_says_that_it_can_only_hit_you(sit):
    opening = stacked([KNYAZ, FREYLINA], [PRIEST, PRIEST, TSAR, GUARD, BARON], CLASSIC, first=1)
    table = sit(played(opening, Move(FREYLINA)))
    table.stop_opponents()
    table.play(KNYAZ)
    expect(table.find(".caption")).to_contain_text("only")
    table.press(table.seat(1).locator(".place"))
    expect(table.find(".caption")).to_contain_text("Athos is protected")
    table.press(table.seat(0).locator(".portrait"))
    expect(log(table)).to_contain_text("You discard a Baron")


def test_the_card_that_was_never_drawn_is_turned_up_at_a_showdown(sit):
    ends = ([*random_positions(CLASSIC, 4, seed)][-1] for seed in itertools.count())
    showdown = next(end for end in ends if len(end.undrawn) == 1)
    table = sit(showdown)
    expect(table.find(".deck .stack .card")).to_have_attribute("data-card", str(showdown.undrawn[0]))
    expect(table.find(".deck")).to_contain_text("Never drawn")
