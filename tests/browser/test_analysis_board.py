"""The analysis board: a round from somewhere else, entered by taps."""

import json
import re
from urllib.parse import quote

from coaching import SURE_HIT, last_rival
from playwright.sync_api import expect
from sitting import SMALLEST


def answer(sitting, question, *labels):
    expect(sitting.page.locator("#board-question")).to_contain_text(question)
    for label in labels:
        sitting.press(sitting.page.locator(".answers").get_by_role("button", name=label, exact=True))


def test_a_round_is_entered_undone_corrected_saved_and_shared_on_a_phone(sit):
    sitting = sit(last_rival(), phone=True)
    page, moves = sitting.page, sitting.page.locator(".noted ol li")
    sitting.press_button("Menu")
    sitting.press_button("Analysis board")
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Name of player 2").fill("me")
    sitting.press_button("Begin")
    expect(page.locator(".setup .problem")).to_contain_text("Two players are called me")
    page.get_by_label("Name of player 2").fill("<b>Anna</b>")
    page.get_by_label("How well player 2 plays").select_option("strong")
    assert (sitting.misfits(SMALLEST), sitting.violations()) == ({}, [])
    sitting.press_button("Begin")

    answer(sitting, "Who goes first?", "<b>Anna</b>")
    answer(sitting, "dealt", "Spy")
    answer(sitting, "Which card did <b>Anna</b> play?", "Freylina")
    answer(sitting, "Which card did Player 3 play?", "Tsaritsa")
    answer(sitting, "draw")
    assert sitting.misfits(SMALLEST) == {}
    sitting.press_button("Undo")
    answer(sitting, "Which card did Player 3 play?", "Spy")
    answer(sitting, "draw", "Guard")
    expect(page.locator(".advice .candidate").first).to_contain_text("to win")
    expect(page.locator(".beliefs tbody tr")).to_have_count(2)
    assert (sitting.misfits(SMALLEST), sitting.violations()) == ({}, [])

    sitting.press_button("Correct move 1")
    answer(sitting, "Which card did <b>Anna</b> play?", "Tsaritsa")
    expect(moves).to_have_text([re.compile("Anna</b> plays the Tsaritsa"), re.compile("3 plays a Spy")])
    sitting.reload()
    expect(moves).to_have_count(2)

    with page.expect_download() as download:
        sitting.press_button("Save notes")
    notes = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert (notes["dealt"], notes["kinds"][1], notes["moves"]) == (0, "strong", [{"card": 8}, {"card": 0}])
    sitting.press_button("Share a link")
    link = page.get_by_label("The link").input_value()
    sitting.press_button("Close")
    sitting.press_button("Undo")
    expect(moves).to_have_count(0)
    assert link.startswith("#notes=")
    page.goto(sitting.server.url + link)
    sitting.press_button("Replace it")
    expect(moves).to_have_count(2)
    shorter = json.dumps({**notes, "moves": notes["moves"][:1]}, indent=2).encode("utf-8-sig")
    for content, shown in ((b"{", "notes.json could not be opened"), (shorter, "Which card did Player 3")):
        with page.expect_file_chooser() as chooser:
            sitting.press_button("Open notes")
        chooser.value.set_files({"name": "notes.json", "mimeType": "application/json", "buffer": content})
        if content == shorter:
            sitting.press_button("Replace it")
        expect(page.locator("dialog.coach")).to_contain_text(shown)
    expect(moves).to_have_count(1)
    assert sitting.match.round == last_rival() and not sitting.match.record.helped


def test_a_reviews_position_opens_on_the_board_where_the_advice_ends_the_round(sit):
    sitting = sit(last_rival().play(SURE_HIT))
    page = sitting.page
    sitting.press_button("Review")
    sitting.press(page.locator(".moves button").nth(3))
    sitting.press_button("Open on the analysis board")
    sitting.press_button("Try against Imperial")
    expect(page.locator(".coach .choosing .held")).to_have_count(2)
    sitting.press_button("Back")

    best = page.locator(".advice .candidate").first
    expect(best).to_contain_text(re.compile("100% to win.*guessing the Tsar"))
    sitting.press(best)
    answer(sitting, "You win the round.", "Next round")
    answer(sitting, "dealt")
    page.keyboard.press("8")
    expect(page.locator(".coach .own .tokens b")).to_have_text("1")


def test_the_strategy_guide_follows_the_table_and_opens_an_example_on_the_board(sit):
    sitting = sit(last_rival(), phone=True, familiar=True)
    page = sitting.page
    sitting.press_button("Menu")
    sitting.press_button("Strategy guide")
    expect(page.locator(".thumb-rules li").nth(3)).to_contain_text("Play a Handmaid as soon as you can")
    expect(page.locator(".held-card button")).to_have_count(8)
    page.get_by_role("combobox").select_option("Modern, 5 opponents")
    sitting.press_button("Princess (9)")
    expect(page.locator(".openings li").first).to_contain_text("Play the SpyYou have no real choice.")
    expect(page.locator(".chart h4").last).to_have_text("What a Chancellor should keep")
    assert (sitting.misfits(SMALLEST), sitting.violations()) == ({}, [])

    sitting.press_button("Example of rule 4")
    expect(page.locator(".advice .candidate").first).to_contain_text("Handmaid")
    page.go_back()
    expect(page.get_by_role("button", name="Princess (9)")).to_have_attribute("aria-pressed", "true")


def test_corrections_lose_no_move_and_other_notes_replace_the_game_only_if_asked(sit):
    sitting = sit(last_rival())
    page, moves = sitting.page, sitting.page.locator(".noted ol li")
    notes = {
        "format": 1,
        "rules": "modern",
        "players": ["Me", "A", "B", "C"],
        "seat": 0,
        "first": 1,
        "dealt": 2,
    }
    link = (
        f"{sitting.server.url}#notes={quote(json.dumps(notes | {'moves': [{'card': c} for c in (0, 4, 8)]}))}"
    )
    page.goto(link)
    sitting.press_button("Correct move 2")
    expect(moves).to_have_count(1)
    sitting.press_button("Correct move 1")
    answer(sitting, "Which card did A play?", "Freylina")
    told = [
        re.compile(words) for words in ("A plays a Freylina", "B plays a Freylina", "C plays the Tsaritsa")
    ]
    expect(moves).to_have_text(told)

    sitting.press_button("Correct the deal")
    answer(sitting, "dealt", "Baron")
    expect(page.locator(".noted ul")).to_contain_text("You were dealt the Baron.")
    expect(moves).to_have_text(told)
    page.goto(link)
    sitting.press_button("Keep it")
    expect(moves).to_have_text(told)

    sitting.press_button("Correct who began")
    answer(sitting, "Who goes first?", "B")
    expect(moves).to_have_text([re.compile("B plays a Freylina"), re.compile("C plays a Freylina")])
