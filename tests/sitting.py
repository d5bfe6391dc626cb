"""A person at the table in a browser, with the left mouse button or a finger and nothing else."""

import os
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page
from serving import Served

from winter_palace.language.catalogue import speaking, tr
from winter_palace.rules import Keep

PATIENCE = 1000 * int(os.environ.get("WINTER_PALACE_PATIENCE", "60"))
AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"
MEASURE = Path(__file__).parent / "browser" / "measure.js"
SMALLEST = [(360, 640), (667, 375), (683, 325)]
SCREENS = [*SMALLEST, (390, 664), (683, 384), (844, 390), (1366, 768), (1920, 1080)]
TABLE = "main > .table"
BLANK = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"><path d="M0 0h63v88H0z"/></svg>'
# The page is laid out and can be clicked, but is painted only while axe-core looks at its colours.
UNPAINTED = b"html:not(.painted) :is(body, dialog), ::backdrop { opacity: 0 !important }"
# Keeps back timers of 2 to 15 seconds, which is to say the next deal's, until `ringLongTimers()`.
NO_LONG_TIMERS = """() => {
    const [set, clear, kept] = [setTimeout, clearTimeout, new Map()];
    window.setTimeout = (ring, time, ...rest) => {
        if (!(time >= 2000 && time < 15000)) return set(ring, time, ...rest);
        const id = set(() => {});
        kept.set(id, ring);
        return id;
    };
    window.clearTimeout = (id) => (kept.delete(id), clear(id));
    window.ringLongTimers = () => [...kept.values()].map((ring) => ring()).length;
}"""


@dataclass
class Sitting:
    page: Page
    server: Served
    touch: bool = False
    language: str = "en"

    def __post_init__(self):
        # A finished round stays on the table, however slow the test is.
        self.page.evaluate(NO_LONG_TIMERS)

    def reload(self):
        self.page.reload()
        self.page.evaluate(NO_LONG_TIMERS)

    @property
    def match(self):
        return self.server.game.match

    def find(self, selector):
        return self.page.locator(f"{TABLE} {selector}")

    def press(self, locator):
        # Moving away ends the last gesture, so that two quick presses are never taken for a double tap.
        self.page.mouse.move(0, 0)
        locator.tap() if self.touch else locator.click()

    def said(self, sentence, **fields):
        with speaking(self.language):
            return tr(sentence, **fields)

    def press_button(self, name):
        self.press(self.page.get_by_role("button", name=self.said(name), exact=True))

    def open_settings(self):
        self.press_button("Menu")
        self.press_button("Settings")

    def type_key(self, key, code):
        """Press the key at the place `code`, on a keyboard where it types `key`."""
        send = "(init) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', init))"
        self.page.evaluate(send, {"key": key, "code": code, "bubbles": True, "cancelable": True})

    def stop_opponents(self):
        """Keep the table as the person's move leaves it."""
        self.page.route("**/api/advance", lambda route: None)

    def watch_the_air(self):
        """From now on the page lists in `flown` what passes over the table, and in `stamped` the words."""
        self.settle()
        self.page.evaluate("""() => {
            [window.flown, window.stamped] = [[], []];
            const note = (thing) => {
                flown.push(thing.classList[0]);
                if (thing.matches('.stamp')) stamped.push(thing.textContent);
            };
            const changed = (changes) => changes.forEach((one) => one.addedNodes.forEach(note));
            const watcher = new MutationObserver(changed);
            watcher.observe(document.querySelector('.air'), {childList: true});
        }""")

    def seat(self, seat):
        return self.find(f'.seat[data-seat="{seat}"]')

    def held(self, card):
        return self.find(f'.held:has([data-card="{card}"])').first

    def settle(self):
        """Wait until it is the person's turn, which gives true, or the round is over."""
        still = f'{TABLE}[data-busy="false"]'
        self.page.locator(f"{still}.choosing, {still} .banner:not([hidden])").wait_for()
        return self.page.locator(f"{TABLE}.choosing").count() > 0

    def play(self, card, target=None, guess=None):
        self.settle()
        self.press(self.held(card))
        if target is not None:
            own = "own" in self.seat(target).get_attribute("class").split()
            self.press(self.find(".yourself") if own else self.seat(target).locator(".place"))
        if guess is not None:
            self.press(self.find(f'[data-guess="{guess}"]'))

    def keep(self, keep, under):
        """Make a Chancellor's choice."""
        self.play(keep)
        if self.find(".buried .cameo").first.get_attribute("data-card") != str(under[0]):
            self.press_button("Swap")
        self.press(self.find(".burial .primary"))

    def play_round(self):
        """Play the lower card, and never suicide, until the round is over."""
        while self.settle():
            view = self.match.view(0)
            move = min(view.legal, key=view.is_suicide)
            if isinstance(move, Keep):
                self.keep(*move)
                continue
            self.play(*move)
            if self.find(".prompt .buttons").count():
                self.press_button("Play it anyway")

    def ended(self):
        """Wait for the end of the round, and give the banner."""
        assert not self.settle()
        return self.find(".banner")

    def misfits(self, screens=SCREENS):
        """What is too small, out of view or covered, at each size of screen that has any such thing."""
        before, found = self.page.viewport_size, {}
        for width, height in screens:
            self.page.set_viewport_size({"width": width, "height": height})
            if faults := self.page.evaluate(MEASURE.read_text(encoding="utf-8")):
                found[f"{width}x{height}"] = faults
        self.page.set_viewport_size(before)
        return found

    def violations(self):
        """What axe-core finds wrong with the screen as it is."""
        if not self.page.evaluate("'axe' in window"):
            assert AXE.exists(), "axe-core is missing: run `npm install`"
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("""async () => {
            document.documentElement.classList.add("painted");
            const { violations } = await axe.run({resultTypes: ["violations"]});
            document.documentElement.classList.remove("painted");
            return violations;
        }""")
        return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found]
