"""The first screen, and a tour of every screen in other languages."""

import json
import re
from types import SimpleNamespace

from coaching import SURE_HIT, last_rival
from playwright.sync_api import expect
from sitting import SMALLEST, Sitting

from winter_palace.language import catalogue

WORDS = """() => {
    const told = [...document.querySelectorAll('[aria-label], [title], [placeholder], [alt]')].flatMap(
        (one) => ['aria-label', 'title', 'placeholder', 'alt'].map((name) => one.getAttribute(name) ?? ''));
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); )
        if (!text.parentElement.closest('noscript, option[lang]')) told.push(text.data);
    return [document.title, ...told].filter((words) => /[A-Za-z]{2}/.test(words));
}"""


def tour(sitting):
    """Yields at each screen of the solo game. It reads no words, so it works in any language."""
    page, asking = sitting.page, set()
    listeners = {"request": asking.add, "requestfinished": asking.discard, "requestfailed": asking.discard}
    listeners = {event: lambda request, note=note: note(request) for event, note in listeners.items()}

    def opened(*controls):
        for control in controls:
            sitting.press(page.locator(control).first if isinstance(control, str) else control)
        while page.wait_for_timeout(60) or asking:
            pass

    def leave():
        if page.locator("dialog[open]").count():
            page.go_back()
            expect(page.locator("dialog[open]")).to_have_count(0)

    sitting.settle()
    for event, listener in listeners.items():
        page.on(event, listener)
    try:
        yield "table"
        page.keyboard.press("h")
        page.locator(".hint-panel .candidate").first.wait_for()
        yield "hint"
        page.keyboard.press("Escape")
        sitting.play(*SURE_HIT)
        sitting.ended()
        yield "result"
        opened(".round.menu")
        yield "menu"
        entries = page.locator("dialog .entry").all()
        assert len(entries) == 10
        for number, entry in enumerate([*entries, ".sitting .primary", ".menu-foot .button"]):
            leave()
            opened(".round.menu", entry)
            yield f"entry {number}"
        leave()
        opened(".banner .to-review")
        page.locator(".graph-head").wait_for(state="attached")  # It comes last, when all is graded.
        yield "review"
    finally:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)


def test_no_text_escapes_a_pseudo_language_and_no_russian_is_clipped(sit, monkeypatch):
    """It is Russian with no Latin letter left, so any that shows did not come through a catalogue."""
    real = catalogue.catalogue("ru")

    def disguised(sentence):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "ж", sentence)

    pseudo = SimpleNamespace(
        gettext=lambda key: disguised(real.gettext(key)) if key in real._catalog else key,
        ngettext=lambda *keys: disguised(real.ngettext(*keys)) if (keys[0], 0) in real._catalog else keys[1],
    )
    monkeypatch.setattr(catalogue, "catalogue", lambda tag: pseudo)

    def serve(route):
        found = json.loads(route.fetch().text())
        found["sentences"] = {key: [*map(disguised, forms)] for key, forms in found["sentences"].items()}
        route.fulfill(json=found)

    sitting = sit(last_rival(), language="ru")
    expect(sitting.page.locator("html")).to_have_attribute("lang", "ru")
    sitting.settle()
    assert sitting.misfits() == {}
    sitting.page.route("**/languages/ru.json", serve)
    sitting.reload()
    found = {screen: [sitting.page.evaluate(WORDS), sitting.misfits(SMALLEST)] for screen in tour(sitting)}
    assert {screen: faults for screen, faults in found.items() if any(faults)} == {}


def test_the_language_changes_in_mid_round_and_no_german_is_clipped(sit):
    sitting = sit(last_rival())
    sitting.settle()
    sitting.press_button("Menu")
    sitting.page.locator(".language select").select_option("de")
    expect(sitting.page.locator("html")).to_have_attribute("lang", "de")
    sitting = Sitting(sitting.page, sitting.server)
    assert {screen: found for screen in tour(sitting) if (found := sitting.misfits(SMALLEST))} == {}


def test_a_newcomer_is_taken_to_the_guided_round(sit, tmp_path):
    sitting = sit(folder=tmp_path / "new", phone=True)
    expect(sitting.page.locator("dialog.welcome")).to_be_visible()
    assert sitting.violations() == [] and sitting.misfits(SMALLEST) == {}
    sitting.press(sitting.page.get_by_role("button", name="I am new"))
    expect(sitting.page.locator("dialog.coach")).to_contain_text("Guided round")


def test_an_owner_of_the_21_cards_gets_that_table_and_its_names_and_is_asked_once(sit, tmp_path):
    sitting = sit(folder=tmp_path / "new", phone=True)
    with sitting.page.expect_response("**/api/table"):
        sitting.press(sitting.page.get_by_role("button", name="21 cards"))
    state = sitting.server.state()
    assert (state["table"], state["familiar"], state["welcomed"]) == ("modern-4", True, True)
    sitting.reload()
    sitting.press_button("Menu")
    sitting.press_button("Opponents")
    sitting.page.get_by_label("Rzhevsky").select_option("1")
    assert sitting.violations() == [] and sitting.misfits(SMALLEST) == {}
    sitting.press_button("Take these opponents")
    expect(sitting.seat(2)).to_contain_text("Rzhevsky")
