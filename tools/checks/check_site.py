"""Check and measure a built site in Chromium, beside the local game.

Times are CPU seconds of all the processes concerned, so that a busy machine does not change them much.
"""

import argparse
import gzip
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from statistics import mean

import psutil
from live_game import PATIENCE, State, check, new_game, next_step
from playwright.sync_api import BrowserContext, Page, sync_playwright
from static_host import hosted

from winter_palace.game import Call, Service

SIX_SEATS = Path(__file__).parents[2] / "tests" / "cases" / "six-seats.json"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
ASK = """async ([path, body]) => {
    const { ask } = await import(new URL("api.js", document.baseURI));
    const file = body?.file && new Blob([Uint8Array.from(body.file, (byte) => byte.charCodeAt())]);
    return ask(path, file ?? body ?? undefined);
}"""
# Plays at the table, and logs each revision as the page takes it up, which is before it is shown.
PLAY = """async (rounds) => {
    const game = await (await import(new URL("main.js", document.baseURI))).opened;
    await game.change({ speed: "instant", sound: false });
    const over = new AbortController();
    game.addEventListener("settings", () => console.log(`revision ${game.state.revision}`), over);
    const step = () => {
        const { result, choices } = game.state.scene;
        if (game.busy) return;
        if (result && (rounds -= 1) === 0) return game.stay(), over.abort();
        if (result) game.interrupt("/api/next");
        else if (choices.length) game.play(choices.flatMap(({ options }) => options)[0].move);
    };
    const ended = new Promise((done) => over.signal.addEventListener("abort", done));
    game.addEventListener("state", step, over);
    rounds += Boolean(game.state.scene.result && !game.busy);
    step();
    await ended;
}"""


def chromium(kind: str = "") -> list[psutil.Process]:
    """The processes of the browser that this program has started, or those of one kind."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "chrom" in process.name() and kind in " ".join(process.cmdline()):
                found.append(process)
    return found


def cpu(processes: list[psutil.Process]) -> dict[int, float]:
    times = {}
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            times[process.pid] = sum(process.cpu_times()[:2])
    return times


def stopwatch(kind: str = "") -> Callable[[], float]:
    """Gives the CPU time that the browser's processes of one kind have spent since this call."""
    before = cpu(chromium(kind))
    return lambda: sum(spent - before.get(pid, 0) for pid, spent in cpu(chromium(kind)).items())


def at_title(context: BrowserContext, url: str) -> Page:
    page = context.new_page()
    page.goto(url)
    page.get_by_role("button", name="Play").wait_for()
    return page


def at_table(context: BrowserContext, url: str) -> Page:
    page = context.new_page()
    # A fragment skips the title screen's button.
    page.goto(f"{url}#play")
    page.locator("main > .table .held").first.wait_for()
    return page


def download(folder: Path) -> None:
    files = [folder / "index.html", *(file for file in folder.glob("*/**/*") if file.is_file())]
    packed = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    plain = sum(file.stat().st_size for file in files)
    print(f"first download: {packed / 1e6:.1f} MB with gzip, {plain / 1e6:.1f} MB without")


def start(context: BrowserContext, url: str, options: argparse.Namespace) -> None:
    spent = stopwatch()
    with at_table(context, url):
        site = spent()
    spent = stopwatch()
    with new_game() as game, at_table(context, f"http://127.0.0.1:{game.port}/"):
        page, (server,) = spent(), cpu([psutil.Process(game.process.pid)]).values()
    print(f"to a table: site {site:.1f} s, server {server:.1f} s and its page {page:.1f} s", end=": ")
    print(f"{site / (server + page):.1f} times")


def thinking(context: BrowserContext, url: str, options: argparse.Namespace) -> None:
    """The same seeded rounds through both doors. Each time includes the saving and the reply."""
    with (
        tempfile.TemporaryDirectory() as saves,
        closing(Service(Path(saves), seed=1)) as local,
        at_title(context, url) as page,
    ):
        save = local.handle(Call("GET", "/api/save")).body
        page.evaluate(ASK, ["/api/save", {"file": save.decode("latin-1")}])
        state = page.evaluate(ASK, ["/api/state", None])
        times: dict[str, list[tuple[float, float]]] = {}

        def both(path: str, body: dict) -> State:
            own = body | {"revision": local.game.settings.revision} if "revision" in body else body
            started = time.process_time()
            local.handle(Call("POST", path, json.dumps(own).encode()))
            native, spent = time.process_time() - started, stopwatch("--type=renderer")
            reply = page.evaluate(ASK, [path, body])
            times.setdefault(path, []).append((spent(), native))
            return reply

        rng = Random(1)
        state = both("/api/settings", {"difficulty": "imperial", "study": False})
        for table in options.tables:
            state = both("/api/table", {"revision": state["revision"], "table": table})
            times.clear()
            while len(times.get("/api/advance", ())) < options.decisions:
                path, body = next_step(state, rng)
                if path == "/api/move":
                    both("/api/coach/hint", {"revision": state["revision"]})
                state = both(path, body)
            for name, path in [("a decision", "/api/advance"), ("a hint", "/api/coach/hint")]:
                site, native = zip(*times[path], strict=True)
                print(
                    f"{table}, {name}: mean {mean(site):.2f} s, longest {max(site):.2f} s, of {len(site)}; "
                    f"{mean(site) / mean(native):.1f} times native"
                )
        both("/api/settings", {"difficulty": "casual"})
        both("/api/table", {"revision": state["revision"], "table": "endless"})


def reviewing(context: BrowserContext, url: str, options: argparse.Namespace) -> None:
    """A round of six, asked for as the page does: a move at a time, and the player's own first."""
    with at_title(context, url) as page:
        opened = page.evaluate(ASK, ["/api/coach/open", {"file": SIX_SEATS.read_text(encoding="latin-1")}])
        source, so_far, spent = {"source": f"file-{opened['file']}-0"}, stopwatch("--type=renderer"), []
        replay = page.evaluate(ASK, ["/api/coach/replay", source])
        others = [turn["seat"] != replay["seat"] for turn in replay["turns"]]
        for index in sorted(range(len(others)), key=others.__getitem__):
            page.evaluate(ASK, ["/api/coach/review", source | {"moves": [index]}])
            spent.append(so_far())
    print(f"a review of {len(spent)} moves: the first in {spent[0]:.1f} s, and all in {spent[-1]:.1f} s")


def memory(context: BrowserContext, url: str, options: argparse.Namespace) -> None:
    with at_table(context, url) as page:
        sizes = []
        for rounds in (options.rounds // 10, options.rounds - options.rounds // 10):
            page.evaluate(PLAY, rounds)
            page.request_gc()
            sizes.append(max(tab.memory_full_info().uss for tab in chromium("--type=renderer")) / 1e6)
    print(f"the tab: {sizes[0]:.0f} MB after {options.rounds // 10} rounds", end=", ")
    print(f"{sizes[1]:.0f} MB after {options.rounds}: {sizes[1] / sizes[0] - 1:+.0%}")


def kills(context: BrowserContext, url: str, options: argparse.Namespace) -> None:
    """Kill the tab's process at a random moment of play, and see what the next tab finds."""
    rng, shown = Random(1), [0]
    context.on("console", lambda said: said.text.startswith("revision") and shown.append(int(said.text[9:])))
    for kill in range(options.kills + 1):
        last = shown[-1]
        with at_title(context, url) as page:
            state = page.evaluate(ASK, ["/api/state", None])
            check(
                state["revision"] >= last and not state["notice"], f"revision {last} was shown, and is lost"
            )
            if kill == options.kills:
                break
            page.get_by_role("button", name="Play").click()
            page.evaluate(f"() => void ({PLAY})(Infinity)")
            moves = state["revision"] + rng.randrange(1, 2 * options.steps)
            deadline = time.monotonic() + 30 + options.steps
            while shown[-1] < moves:
                page.wait_for_timeout(rng.randrange(20, 200))
                if time.monotonic() > deadline:
                    check(False, f"play stopped at revision {shown[-1]}: {page.inner_text('body')}")
            with page.expect_event("crash"):
                for tab in chromium("--type=renderer"):
                    with suppress(psutil.NoSuchProcess):
                        tab.kill()
    print(f"{options.kills} killed tabs in {len(set(shown)) - 1} steps of play: no shown move was lost")


def quota(context: BrowserContext, url: str, options: argparse.Namespace) -> None:
    """With Chromium's own limit on storage, which it may take half a minute to apply."""
    with at_title(context, url) as page:
        limit, origin = context.new_cdp_session(page), page.evaluate("origin")
        before = page.evaluate(ASK, ["/api/state", None])
        limit.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
        page.wait_for_timeout(35_000)
        step = list(next_step(before, Random(1)))
        said = page.evaluate(f"(step) => ({ASK})(step).then(() => 'accepted', String)", step)
        check("storage is full" in said, f"a move in full storage: {said}")
        check(page.evaluate(ASK, ["/api/state", None]) == before, "the refused move changed the game")
        limit.send("Storage.overrideQuotaForOrigin", {"origin": origin})
        check(page.evaluate(ASK, step)["revision"] > before["revision"], "the move was not made")
    print("full storage: the move was refused, and was made once there was room")


MEASURES: dict[str, Callable[[BrowserContext, str, argparse.Namespace], None]] = {
    measure.__name__: measure for measure in (start, thinking, reviewing, quota, kills, memory)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that `winter-palace site` has written")
    parser.add_argument("--only", choices=MEASURES, nargs="+", default=MEASURES)
    parser.add_argument("--tables", nargs="+", default=["endless", "classic-2", "modern-6"])
    parser.add_argument("--decisions", type=int, default=30, help="of Imperial, at each table")
    parser.add_argument("--rounds", type=int, default=200, help="for the memory")
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--steps", type=int, default=100, help="between kills, on average: ten make a round")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    download(options.site)
    with hosted(options.site) as host, tempfile.TemporaryDirectory() as profile, sync_playwright() as driver:
        context = driver.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=QUIET,
            viewport={"width": 390, "height": 664},
            device_scale_factor=0.25,
            reduced_motion="reduce",
        )
        with context:
            context.set_default_timeout(PATIENCE * 1000)
            with at_title(context, host.url) as page:
                page.get_by_text("works offline").wait_for()
            for name in options.only:
                MEASURES[name](context, host.url, options)


if __name__ == "__main__":
    main()
