"""Real Chromium, and the game for it to open."""

import itertools
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import match_on, served
from sitting import PATIENCE, Sitting

from winter_palace.rules import WINTER_PALACE, Round
from winter_palace.table import Match

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium(playwright):
    """A setting, then PATH, then Playwright's own, which is installed if need be."""
    if chosen := os.environ.get("WINTER_PALACE_BROWSER"):
        return chosen
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if found := shutil.which(name):
            return found
    if not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return None


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def sit(browser, tmp_path):
    """Open the game: `sit(stacked(...))`, `sit(match)` or `sit(seed=3)`. Gives a `Sitting`.

    `phone=True` is 390×844 with touch, `motion=True` lets things move, and `folder=` resumes a save. Other
    keywords go to `served`. An error on the page fails the test.
    """
    errors, numbers = [], itertools.count()
    with ExitStack() as stack:

        def open_game(start=None, *, seed=1, phone=False, motion=False, folder=None, **settings):
            if isinstance(start, Round):
                start = match_on(start, seed)
            elif start is None and folder is None:
                start = Match.begin(seed, WINTER_PALACE, 4)
            settings = {"speed": "instant", "sound": False, **settings}
            server = stack.enter_context(served(folder or tmp_path / f"{next(numbers)}", start, **settings))
            context = browser.new_context(
                viewport={"width": 390, "height": 844} if phone else {"width": 1366, "height": 768},
                has_touch=phone,
                is_mobile=phone,
                reduced_motion="no-preference" if motion else "reduce",
            )
            stack.callback(context.close)
            context.set_default_timeout(PATIENCE)
            context.on("weberror", lambda failure: errors.append(failure.error))
            page = context.new_page()
            page.goto(server.url)
            return Sitting(page, server, touch=phone)

        yield open_game
    assert not errors
