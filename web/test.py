"""Loads target/web in headless Chromium, clicks, and checks the pixels and the console."""

import io
import os
import shutil
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder

FOLDER = Path(__file__).parent.parent / "target" / "web"
PATIENCE_SECONDS = 180
Color = tuple[int, int, int]
SEA: Color = (0x2C, 0x4C, 0x68)
WHITE: Color = (255, 255, 255)
GOLD: Color = (255, 204, 0)


def start_browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    flags = ["--headless", "--window-size=900,640", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
    flags += ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = shutil.which("chromedriver")
    assert driver, "this needs chromedriver (on Debian: apt install chromium chromium-driver)"
    return webdriver.Chrome(service=Service(driver), options=options)


def find(picture: Image.Image, color: Color, top: int = 0) -> list[tuple[int, int]]:
    """The pixels of about `color`, from the row `top` down."""
    near = (at for at, pixel in enumerate(picture.getdata()) if all(abs(a - b) < 3 for a, b in zip(pixel, color)))
    return [(at % picture.width, at // picture.width) for at in near if at // picture.width >= top]


def wait(browser: webdriver.Chrome, what: str, holds: Callable[[Image.Image], bool]) -> Image.Image:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        picture = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
        picture.save(FOLDER.parent / "last-page.png")
        errors = [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE" or "INVALID_" in entry["message"]]
        assert not errors, "\n".join(errors)
        if holds(picture):
            print(what)
            return picture
        assert time.monotonic() < deadline, f"waited in vain until {what}; see target/last-page.png"


def click(browser: webdriver.Chrome, x: int, y: int) -> None:
    """Presses and releases in different frames, as a hand does."""
    actions = ActionBuilder(browser)
    actions.pointer_action.move_to_location(x, y).pointer_down().pause(2).pointer_up()
    actions.perform()


def check_viewer(browser: webdriver.Chrome, site: str) -> None:
    browser.get(f"{site}/index.html")
    picture = wait(browser, "the viewer shows its map", lambda picture: len(find(picture, SEA)) > 20_000)
    ActionChains(browser).send_keys(" ").perform()
    before = len(find(picture, WHITE))
    click(browser, *find(picture, SEA)[10_000])
    wait(browser, "a click selects a province", lambda picture: len(find(picture, WHITE)) > before + 40)
    flat = len(find(picture, SEA))
    ActionChains(browser).send_keys("g").perform()
    wait(browser, "the globe shades the sea", lambda picture: 1000 < len(find(picture, SEA)) < flat / 2)


def check_game(browser: webdriver.Chrome, site: str) -> None:
    browser.get(f"{site}/conquest.html")
    picture = wait(browser, "the game shows an army", lambda picture: len(find(picture, WHITE, 32)) > 100 and len(find(picture, SEA)) > 1000)
    ring = find(picture, WHITE, 32)
    click(browser, sum(x for x, _ in ring) // len(ring), sum(y for _, y in ring) // len(ring))
    wait(browser, "a click chooses it", lambda picture: len(find(picture, GOLD)) > 100)


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(FOLDER)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with start_browser() as browser:
        for check in (check_viewer, check_game):
            check(browser, f"http://127.0.0.1:{server.server_port}")


if __name__ == "__main__":
    main()
