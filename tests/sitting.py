"""A person at the table in a browser, with the left mouse button or a finger and nothing else."""

from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page
from serving import Served

PATIENCE = 60_000
AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"
TABLE = "main > .table"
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
        locator.tap() if self.touch else locator.click()

    def press_button(self, name):
        self.press(self.page.get_by_role("button", name=name, exact=True))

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
            self.press(self.find(".yourself") if target == 0 else self.seat(target).locator(".place"))
        if guess is not None:
            self.press(self.find(f'[data-guess="{guess}"]'))

    def play_round(self):
        """Play the lower card, and never suicide, until the round is over."""
        while self.settle():
            view = self.match.view(0)
            move = min(view.legal, key=view.is_suicide)
            self.play(*move)
            if self.find(".prompt .buttons").count():
                self.press_button("Play it anyway")

    def ended(self):
        """Wait for the end of the round, and give the banner."""
        assert not self.settle()
        return self.find(".banner")

    def violations(self):
        """What axe-core finds wrong with the screen as it is."""
        if not self.page.evaluate("'axe' in window"):
            assert AXE.exists(), "axe-core is missing: run `npm install`"
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
        return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found]
