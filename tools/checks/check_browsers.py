"""Play through both doors, a built site and the local server, in Firefox and in WebKitGTK.

sudo apt install firefox-esr webkit2gtk-driver xvfb   # and put geckodriver on the PATH
.venv/bin/pip install selenium==4.51.0
xvfb-run -a .venv/bin/python tools/checks/check_browsers.py public
"""

import argparse
import shutil
import sys
from pathlib import Path

from live_game import PATIENCE, CheckFailedError, check, new_game
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from static_host import hosted

TABLE = 'main > .table[data-busy="false"]'
FACE_UP = """return [...document.querySelectorAll('main > .table [data-card]')]
    .map((card) => card.dataset.card).join(" ")"""
SHOWN = "return arguments[0].getClientRects().length"
WATCH = """window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));"""


def program(name: str) -> str:
    found = shutil.which(name)
    check(found, f"{name} is not on the PATH")
    return str(found)


def firefox() -> webdriver.Remote:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> webdriver.Remote:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    options.page_load_strategy = "none"
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Visit:
    def __init__(self, driver: webdriver.Remote, pictures: Path | None) -> None:
        self.driver, self.pictures = driver, pictures
        passing = [
            exceptions.StaleElementReferenceException,
            exceptions.ElementClickInterceptedException,
            exceptions.ElementNotInteractableException,
        ]
        self.until = WebDriverWait(driver, PATIENCE, 2, passing).until

    def shown(self, selector: str, by: str = By.CSS_SELECTOR) -> list:
        found = self.driver.find_elements(by, selector)
        return [element for element in found if self.driver.execute_script(SHOWN, element)]

    def wait(self, selector: str) -> None:
        self.until(lambda _: self.shown(selector), f"{selector} did not appear")

    def press(self, selector: str, by: str = By.CSS_SELECTOR) -> None:
        def pressed(_: object) -> bool:
            return any(found.click() is None for found in self.shown(selector, by)[-1:])

        self.until(pressed, f"{selector} could not be pressed")

    def press_button(self, name: str) -> None:
        self.press(f'//button[normalize-space()="{name}" or @aria-label="{name}"]', By.XPATH)

    def face_up(self) -> str:
        return self.driver.execute_script(FACE_UP)

    def photograph(self, name: str) -> None:
        if self.pictures is not None:
            self.driver.save_screenshot(f"{self.pictures}-{name}.png")

    def sit(self) -> None:
        self.wait("main > .table")
        self.driver.execute_script(WATCH)

    def check_faults(self) -> None:
        check(not (faults := self.driver.execute_script("return faults")), faults)

    def my_turn(self) -> bool:
        self.wait(f"{TABLE}.choosing, {TABLE} .banner")
        return bool(self.shown(f"{TABLE}.choosing"))

    def play_a_round(self) -> None:
        """By the best of each hint, and then in review."""
        self.press_button("Skip")
        self.press_button("Menu")
        self.press_button("Settings")
        self.press('//label[normalize-space()="Instant"]', By.XPATH)
        self.photograph("menu")
        self.press_button("Close")
        while self.my_turn():
            self.press_button("Hint")
            self.wait(".hint-panel .candidate")
            self.photograph("hint")
            before = self.face_up()
            self.shown(".hint-panel .candidate")[0].click()
            self.until(lambda _, old=before: self.face_up() != old, "no move was made")
        self.driver.execute_script("document.querySelector('.banner .stay').click()")
        self.photograph("result")
        self.press_button("Review")
        self.wait("dialog.coach .moves")
        self.photograph("review")
        self.driver.back()
        self.wait(f"{TABLE} .banner")

    def reload(self) -> None:
        before = self.shown(".banner h2")[0].text
        self.check_faults()
        self.driver.execute_script("document.body.replaceChildren(); location.reload()")
        self.sit()
        self.wait(f"{TABLE} .banner")
        check(self.shown(".banner h2")[0].text == before, "a reload changed the game")


def check_site(visit: Visit, folder: Path) -> str:
    with hosted(folder) as host:
        visit.driver.get(host.url)
        visit.wait(".entrance .primary, .title-trouble")
        visit.photograph("title")
        check(not visit.shown(".title-trouble"), visit.driver.find_element(By.TAG_NAME, "main").text)
        visit.until(lambda _: visit.shown(".small-print span")[0].text, "the download was not kept")
        offline = "works offline" in visit.shown(".small-print")[0].text
        visit.press_button("Play")
        visit.sit()
        visit.play_a_round()
        host.online = not offline
        visit.reload()
        visit.press_button("Back to the title screen")
        visit.press_button("Back to the table")
        visit.check_faults()
    return "passed" if offline else "passed, but it has no service worker, so no offline start was tried"


def check_server(visit: Visit, folder: Path) -> str:
    with new_game() as game:
        visit.driver.get(f"http://127.0.0.1:{game.port}/")
        visit.sit()
        visit.play_a_round()
        visit.reload()
        visit.press_button("Quit")
        visit.wait(".farewell")
        visit.check_faults()
    return "passed"


DOORS = {"server": check_server, "site": check_site}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that `winter-palace site` has written")
    parser.add_argument("--browser", choices=BROWSERS, nargs="+", default=BROWSERS)
    parser.add_argument("--door", choices=DOORS, nargs="+", default=DOORS)
    parser.add_argument("--screenshots", type=Path, help="a folder; WebKitGTK's driver may hang on one")
    options = parser.parse_args()
    if options.screenshots:
        options.screenshots.mkdir(parents=True, exist_ok=True)
    failed = False
    for name in options.browser:
        with BROWSERS[name]() as driver:
            driver.set_window_size(1366, 850)
            for door in options.door:
                visit = Visit(driver, options.screenshots and options.screenshots / f"{name}-{door}")
                try:
                    verdict = DOORS[door](visit, options.site)
                except (CheckFailedError, exceptions.WebDriverException) as error:
                    visit.photograph("failure")
                    failed, verdict = True, f"FAILED: {str(error).strip()}"
                print(f"{name} {driver.capabilities['browserVersion']}, {door}: {verdict}", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
