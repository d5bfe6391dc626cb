"""Real Chromium, and the game for it to open."""

import itertools
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import match_on, served
from sitting import BLANK, PATIENCE, UNPAINTED, Sitting
from starlette.responses import Response

from winter_palace import art
from winter_palace.rules import WINTER_PALACE, Round
from winter_palace.server import assets
from winter_palace.table import Match

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium(playwright):
    """A setting, then PATH, then Playwright's own, which is installed if need be."""
    if chosen := os.environ.get("WINTER_PALACE_BROWSER"):
        return chosen
    for name in ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"):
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


@pytest.fixture(scope="session")
def spare_tabs():
    """By whether they are a phone's. Opening a window costs more than most tests, so they are used again."""
    return {False: [], True: []}


@contextmanager
def borrowed_tab(browser, spare_tabs, phone, host):
    size = {"width": 390, "height": 844} if phone else {"width": 1366, "height": 768}
    if spare_tabs[phone]:
        page, earlier_hosts = spare_tabs[phone].pop()
    else:
        # The layout is the same at any scale, and painting it in software is most of the work.
        screen = {"viewport": size, "device_scale_factor": 0.25, "has_touch": phone, "is_mobile": phone}
        page, earlier_hosts = browser.new_context(**screen).new_page(), set()
        page.context.set_default_timeout(PATIENCE)
    errors = []

    def note(failure):
        # A used tab may still report on an earlier test's page, whose server has been stopped.
        trace = failure.error.stack or str(failure.error)
        if not any(f"//{other}/" in trace for other in earlier_hosts - {host}):
            errors.append(trace)

    page.context.on("weberror", note)
    yield page
    page.context.remove_listener("weberror", note)
    for other in page.context.pages[1:]:
        other.close()
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.context.clear_cookies()
    page.set_viewport_size(size)
    spare_tabs[phone].append((page, earlier_hosts | {host}))
    assert not errors


@pytest.fixture
def blank_pictures(monkeypatch):
    """Each picture is served as an empty one of its size. Painting in software is most of a test's work."""

    def blank(file, request):
        if file.name == "room.css":
            return Response(file.read_bytes() + UNPAINTED, media_type="text/css")
        if file.suffix != ".svg":
            return serve(file, request)
        return Response(
            f"{re.search('<svg.*?>', file.read_text(), re.S)[0]}</svg>", media_type="image/svg+xml"
        )

    serve = assets._file
    monkeypatch.setattr(assets, "_file", blank)
    for drawing in "card_svg", "cameo_svg", "back_svg":
        monkeypatch.setattr(art, drawing, lambda *value, **more: BLANK)


@pytest.fixture
def sit(browser, spare_tabs, tmp_path, request):
    """Open the game: `sit(stacked(...))`, `sit(match)` or `sit(seed=3)`. Gives a `Sitting`.

    `phone=True` is 390×844 with touch, `motion=True` lets things move, and `folder=` resumes a save. The
    pictures are blank unless `pictures=True`. Other keywords go to `served`. An error on
    the page fails the test.
    """
    numbers = itertools.count()
    with ExitStack() as stack:

        def open_game(
            start=None, *, seed=1, phone=False, motion=False, pictures=False, folder=None, **settings
        ):
            if isinstance(start, Round):
                start = match_on(start, seed)
            elif start is None and folder is None:
                start = Match.begin(seed, WINTER_PALACE, 4)
            settings = {"speed": "instant", "sound": False, **settings}
            if not pictures:
                request.getfixturevalue("blank_pictures")
            server = stack.enter_context(served(folder or tmp_path / f"{next(numbers)}", start, **settings))
            page = stack.enter_context(borrowed_tab(browser, spare_tabs, phone, urlsplit(server.url).netloc))
            page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
            page.goto(server.url)
            return Sitting(page, server, touch=phone)

        yield open_game
