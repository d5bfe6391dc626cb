"""Each card, played with left clicks alone."""

import re

from playwright.sync_api import expect
from serving import match_on
from stacking import played, stacked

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


def stop_opponents(sitting):
    """Keep the table as the person's move leaves it."""
    sitting.page.route("**/api/advance", lambda route: None)


def log(sitting):
    return sitting.page.get_by_role("list", name="This round so far")


def test_a_guard_asks_for_a_target_and_a_guess_and_may_be_put_back_until_then(sit):
    table = sit(stacked([GUARD, KNYAZ, BARON, PRIEST], [TSAR]))
    stop_opponents(table)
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

    table.play(GUARD, 2, BARON)
    expect(table.seat(2).locator(".out-mark")).to_have_text("Out")
    expect(table.seat(2).locator(".discards")).to_contain_text("total 3")
    expect(table.page.locator("#announcer")).to_contain_text("Porthos is out.")
    assert table.match.record.moves == (Move(GUARD, 2, BARON),)


def test_a_priest_leaves_what_was_seen_on_the_table(sit):
    table = sit(stacked([PRIEST, KNYAZ, TSAREVNA, BARON], [GUARD]))
    stop_opponents(table)
    table.play(PRIEST, 2)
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

    table.press_button("Skip to the end")
    with table.page.expect_request("**/api/skip"):
        held_back[0].continue_()
    expect(table.ended()).to_contain_text(re.compile("(Athos|Porthos|Aramis) wins the round"))


def test_a_freylina_protects(sit):
    table = sit(stacked([FREYLINA, KNYAZ, TSAREVNA, PRIEST], [GUARD]))
    stop_opponents(table)
    table.play(FREYLINA)
    expect(table.seat(0)).to_contain_text("Protected")


def test_a_knyaz_may_be_played_on_yourself(sit):
    table = sit(stacked([KNYAZ, BARON, TSAREVNA, PRIEST], [GUARD, TSARITSA]))
    stop_opponents(table)
    table.play(KNYAZ, 0)
    expect(table.held(TSARITSA)).to_have_accessible_name(re.compile("^Tsaritsa"))
    expect(table.seat(0).locator(".discards")).to_contain_text("total 6")


def test_a_tsar_swaps_and_a_protected_target_is_marked(sit):
    opening = stacked([TSAR, BARON, TSAREVNA, FREYLINA], [PRIEST, GUARD], first=3)
    table = sit(opening.play(Move(FREYLINA)))
    stop_opponents(table)
    table.play(TSAR)
    expect(table.find(".rival .aim")).to_have_text(["Choose", "Choose", "No effect"])
    table.press(table.seat(2).locator(".hand"))
    expect(table.held(TSAREVNA)).to_be_visible()
    expect(table.seat(2)).to_contain_text("Knows your card")
    expect(table.seat(2)).to_contain_text("Seen: Guard")


def test_beside_the_tsaritsa_the_tsar_is_red_and_says_why(sit):
    table = sit(stacked([TSAR, BARON, TSAREVNA, PRIEST], [TSARITSA]))
    stop_opponents(table)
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
    stop_opponents(table)
    table.play(TSAREVNA)
    table.press_button("Choose again")
    assert table.match.record.moves == ()
    table.play(TSAREVNA)
    table.press_button("Play it anyway")
    expect(table.seat(0).locator(".out-mark")).to_have_text("Out")


def test_in_a_classic_match_a_card_with_nobody_to_target_is_played_for_nothing(sit):
    opening = stacked([GUARD, FREYLINA], [PRIEST, PRIEST, TSAR, GUARD, BARON], CLASSIC, first=1)
    table = sit(match_on(played(opening, Move(FREYLINA))))
    stop_opponents(table)
    table.play(BARON)
    expect(table.find(".aside .card")).to_have_count(3)
    table.press_button("Play it anyway")
    expect(log(table)).to_contain_text("Everyone else is protected, so nothing happens.")
