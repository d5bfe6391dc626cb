"""The static site in Chromium, from a subpath. Starting Python is slow, so most of these share one tab."""

import json
import zipfile
from contextlib import closing, contextmanager
from datetime import date

import pytest
from PIL import Image
from playwright.sync_api import expect
from serving import match_on, next_step, save_match
from sitting import BLANK, PATIENCE, UNPAINTED, Sitting
from stacking import stacked
from static_host import hosted

from winter_palace import art
from winter_palace.cli import main
from winter_palace.game import Call, Service
from winter_palace.language.catalogue import language
from winter_palace.rules import BARON, FREYLINA, GUARD, KNYAZ, PRIEST, TSAR, WINTER_PALACE
from winter_palace.site import contents
from winter_palace.site.contents import digest
from winter_palace.site.folder import write_folder
from winter_palace.table import Match

OPENING = stacked([FREYLINA, KNYAZ, BARON, PRIEST], [TSAR, GUARD])
REQUEST = """async ([path, body]) => {
    const { request } = await import(new URL("api.js", document.baseURI));
    const sent = body?.file ? new Blob([Uint8Array.from(body.file, (byte) => byte.charCodeAt())]) : body;
    const refused = ({ code, message }) => JSON.stringify({ code, error: message });
    return request(path, sent).then((reply) => reply.text(), refused);
}"""
SAID = "async () => { while (!self.said) await new Promise((done) => setTimeout(done, 20)); return said }"
CACHED_PAGE = "async (address) => (await caches.match(address)).text()"
CACHED = """async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"""


def no_cards(file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(language(), "")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        # Drawing and painting the cards would double the time, and tests/art covers them.
        patch.setattr(art, "write_cards", no_cards)
        for drawing in ("card_svg", "cameo_svg", "back_svg"):
            patch.setattr(art, drawing, lambda *value: BLANK)
        files = contents._page_files()
        files["styles/room.css"] += UNPAINTED
        patch.setattr(contents, "_page_files", lambda: files)
        assert main(["site", str(folder)]) == 0
    with hosted(folder) as host:
        yield host


def window(browser, locale="en"):
    size = {"width": 1366, "height": 768}
    context = browser.new_context(
        viewport=size, device_scale_factor=0.25, reduced_motion="reduce", locale=locale
    )
    context.set_default_timeout(4 * PATIENCE)
    return context


@pytest.fixture(scope="module")
def tab(browser, host):
    """After a first visit whose download fails once."""
    with window(browser) as context:
        errors, addresses = [], []
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("request", lambda request: addresses.append(request.url.removeprefix("blob:")))
        page = context.new_page()
        host.spoiled = "pyodide-lock.json"
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("The download failed")
        host.spoiled = None
        page.get_by_role("button", name="Try again").click()
        page.get_by_role("button", name="Play").click()
        page.get_by_role("button", name="Skip", exact=True).click()
        page.locator("main > .table").wait_for()
        yield page
        assert not errors
        assert all(address.startswith(f"http://127.0.0.1:{host.server_port}/") for address in addresses)


def ask(page, path, body=None):
    return json.loads(page.evaluate(REQUEST, [path, body]))


def import_game(page, folder, match):
    save_match(folder, match, speed="instant", sound=False)
    return ask(page, "/api/save", {"file": (folder / "saves.sqlite3").read_bytes().decode("latin-1")})


def seated(page):
    """Once the table is there."""
    page.locator("main > .table").wait_for()
    return Sitting(page, None)


def sit_at(page, folder, match):
    import_game(page, folder, match)
    page.evaluate(
        "import(new URL('main.js', document.baseURI)).then(async (it) => (await it.opened).reload())"
    )
    return seated(page)


def play_out(table):
    while table.settle():
        move = next_step(ask(table.page, "/api/state")["scene"])[1]["move"]
        table.play(move["card"], move.get("target"), move.get("guess"))
        if table.find(".prompt .buttons").count():
            table.press_button("Play it anyway")


@contextmanager
def at_title(table):
    """The table makes no move by itself meanwhile."""
    table.press_button("Back to the title screen")
    try:
        yield
    finally:
        table.press_button("Back to the table")


def test_a_round_with_a_hint_then_a_reload_with_no_network(tab, host, tmp_path):
    table = sit_at(tab, tmp_path, match_on(OPENING))
    table.settle()
    table.press_button("Hint")
    assert "to win" in tab.locator(".hint-panel .candidate").first.inner_text()
    tab.keyboard.press("Escape")
    play_out(table)
    with tab.expect_download() as download:
        table.open_settings()
        table.press_button("Download the cards")
    assert zipfile.is_zipfile(download.value.path())
    assert download.value.suggested_filename == "winter-palace-cards.zip"
    table.press_button("Close")
    table.press_button("Wait")
    before = ask(tab, "/api/state")
    assert before["helped"] and before["scene"]["result"]

    host.online = False
    try:
        tab.reload()
        expect(seated(tab).ended()).to_be_visible()
        assert ask(tab, "/api/state") == before
    finally:
        host.online = True


def test_the_x_leads_to_a_title_screen_that_fits_every_screen(tab, tmp_path):
    table = sit_at(tab, tmp_path, match_on(OPENING))
    table.settle()
    with at_title(table):
        expect(tab.get_by_role("dialog", name="Title screen")).to_be_visible()
        assert table.violations() == []
        assert table.misfits() == {}
    table.play(FREYLINA)
    expect(tab.locator(".log")).to_contain_text("You play a Freylina")


def test_the_same_seeded_moves_get_the_same_replies_through_both_doors(tab, tmp_path):
    def both(path, **body):
        body = body if path == "/api/settings" else {"revision": local.game.settings.revision, **body}
        reply = json.loads(local.handle(Call("POST", path, json.dumps(body).encode())).body)
        on_site = ask(tab, path, body)
        # Only the site's game has been imported over others.
        if "replaced" in reply:
            on_site["replaced"] = []
        assert on_site == alike(reply), (path, body)
        return reply

    match = Match.begin(7, WINTER_PALACE, 4)
    with at_title(seated(tab)):
        revision = import_game(tab, tmp_path / "site", match)["revision"]
        save_match(tmp_path / "local", match, speed="instant", sound=False, revision=revision)
        with closing(Service(tmp_path / "local")) as local:
            assert both("/api/move", move={"card": 9})["code"] == "illegal"
            for name, level in [("endless", "casual"), ("modern-6", "brainy"), ("classic-2", "imperial")]:
                both("/api/settings", difficulty=level, study=False)
                state = both("/api/table", table=name)
                while not state["scene"]["result"]:
                    route, body = next_step(state["scene"])
                    if route == "move" and level == "imperial":
                        assert both("/api/coach/hint")[0]["reason"]
                    state = both(f"/api/{route}", **body)
            assert both("/api/coach/link", source=f"saved-{state['round_id']}")["source"]
            assert both("/api/table", table="daily")["daily"]["date"] == str(date.today())


def alike(reply):
    """WebAssembly sums a matrix product in another order, so chances may differ in their last places."""
    if isinstance(reply, dict):
        return {key: alike(value) for key, value in reply.items()}
    if isinstance(reply, list):
        return [alike(value) for value in reply]
    return pytest.approx(reply, abs=1e-3) if isinstance(reply, float) else reply


def test_full_storage_refuses_the_move_until_there_is_room(tab, host, tmp_path):
    table = sit_at(tab, tmp_path, match_on(OPENING))
    table.settle()
    before = ask(tab, "/api/state")
    # tools/checks/check_site.py meets a real quota, which Chromium is slow to apply.
    (worker,) = tab.workers
    worker.evaluate("""() => {
        self.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value, key) {
            if (key === "head") throw new DOMException("", "QuotaExceededError");
            return put.call(this, value);
        };
    }""")
    table.play(FREYLINA)
    expect(tab.get_by_role("alert")).to_contain_text("storage is full")
    assert ask(tab, "/api/state") == before
    worker.evaluate("() => void (IDBObjectStore.prototype.put = put)")
    table.press_button("Try again")
    expect(tab.locator(".log")).to_contain_text("You play a Freylina")


def test_of_two_tabs_that_move_at_once_one_is_refused(tab, host, tmp_path):
    table = sit_at(tab, tmp_path, match_on(OPENING))
    table.settle()
    with at_title(table), tab.context.new_page() as other:
        other.goto(host.url)
        other.get_by_role("button", name="Play").wait_for()
        revision = ask(other, "/api/state")["revision"]
        moves = {tab: {"card": FREYLINA}, other: {"card": TSAR, "target": 1}}
        for page, move in moves.items():
            page.evaluate(
                f"(call) => {{ new BroadcastChannel('go').onmessage = () => self.said = ({REQUEST})(call) }}",
                ["/api/move", {"revision": revision, "move": move}],
            )
        tab.evaluate("new BroadcastChannel('go').postMessage('')")
        replies = [json.loads(page.evaluate(SAID)) for page in moves]
        refused, made = sorted(replies, key=lambda reply: "scene" in reply)
        assert refused["code"] == "stale"
        assert [ask(page, "/api/state")["scene"] for page in moves] == [made["scene"]] * 2


def test_a_new_version_is_taken_whole_and_between_rounds(tab, host, tmp_path):
    table = sit_at(tab, tmp_path / "save", match_on(OPENING))
    table.settle()
    old, new = publish_change(host.folder)

    host.spoiled, host.asked = f"{new}/main.js", []
    with tab.expect_console_message(lambda message: "main.js" in message.text):
        tab.evaluate("dispatchEvent(new Event('online'))")
    assert new not in tab.evaluate(CACHED_PAGE, host.url)

    host.spoiled = None
    tab.evaluate("import(new URL('site/updates.js', document.baseURI)).then((it) => it.lookForUpdate())")
    play_out(table)
    assert new not in tab.evaluate(CACHED_PAGE, host.url)
    assert not [path for path in host.asked if path.startswith(("pyodide-", "libraries-"))]
    with tab.expect_navigation():
        table.press_button("Next round")
    seated(tab)
    assert new in tab.evaluate("document.baseURI")
    assert len(ask(tab, "/api/coach/history", {})["rows"]) == 1
    assert not [address for address in tab.evaluate(CACHED) if old in address]


def publish_change(folder):
    """Give the game's folder another name and list it under that, as a build of changed code would."""
    (old,) = folder.glob("game-*")
    part = {file.relative_to(old).as_posix(): file.read_bytes() for file in old.rglob("*") if file.is_file()}
    new = f"game-{digest({**part, 'new.txt': b''})}"
    files = (file for file in folder.rglob("*") if file.is_file())
    site = {file.relative_to(folder).as_posix().replace(old.name, new): file.read_bytes() for file in files}
    site["index.html"] = site["index.html"].replace(old.name.encode(), new.encode())
    write_folder(folder, {**site, f"{new}/new.txt": b""})
    return old.name, new


@pytest.mark.parametrize(
    ("defect", "locale", "message"),
    [
        ("delete Array.prototype.toSorted", "ja", "This browser is too old"),
        ("delete window.WebAssembly", "de-AT", "WebAssembly ist ausgeschaltet"),
        (
            "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }",
            "en",
            "will not save the game",
        ),
    ],
)
def test_a_browser_that_cannot_play_is_told_before_the_download(browser, host, defect, locale, message):
    host.asked = []
    with window(browser, locale) as context:
        context.add_init_script(defect)
        page = context.new_page()
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text(message)
    assert not [path for path in host.asked if path.endswith((".wasm", ".zip"))]


def test_the_cards_are_there_in_each_language(host):
    drawn = {file.name: zipfile.ZipFile(file).namelist() for file in host.folder.glob("cards*.zip")}
    assert drawn == {"cards.zip": ["en"], **{f"cards-{tag}.zip": [tag] for tag in ("de", "es", "fr", "ru")}}


def test_the_manifest_names_icons_that_are_there(host):
    icons = json.loads((host.folder / "manifest.json").read_text())["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        with Image.open(host.folder / icon["src"]) as picture:
            assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_a_store_that_is_wiped_under_an_open_page_is_written_back_whole(tab, host, tmp_path):
    table = sit_at(tab, tmp_path, match_on(stacked([FREYLINA, PRIEST, BARON, TSAR], [GUARD])))
    table.settle()
    before = ask(tab, "/api/state")
    # Deleting the database also closes the worker's connection to it.
    tab.evaluate("""async () => {
        for (const {name} of await indexedDB.databases())
            await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
    }""")

    assert ask(tab, "/api/state") == before
    table.reload()
    table.settle()
    assert ask(tab, "/api/state") == before
