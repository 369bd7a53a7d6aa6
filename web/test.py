"""Loads target/web in headless Chromium, uses it as a person would, and checks the pixels, the downloads and the console."""

import base64
import io
import os
import shutil
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys

FOLDER = Path(__file__).parent.parent / "target" / "web"
PATIENCE_SECONDS = float(os.environ.get("PATIENCE_SECONDS", 180))
Color = tuple[int, int, int]
SEA: Color = (0x2C, 0x4C, 0x68)
WHITE: Color = (255, 255, 255)
GOLD: Color = (255, 204, 0)
RED: Color = (255, 0, 0)
BLUE: Color = (0, 0, 255)
GREEN: Color = (0, 255, 0)
QUESTION: Color = (0x5E, 0x47, 0x12)
FAILURE: Color = (0x6E, 0x1C, 0x1C)
FILES = {
    "Łąka.ron": 'Map(size: (200, 100), include: ["east.ron"], countries: [(id: "r", color: "#f00"), (id: "b", color: "#00f")],'
    ' provinces: [(id: "w", owner: "r", seeds: [(50, 50)])])',
    "east.ron": '(provinces: [(id: "e", owner: "b", seeds: [(150, 50)])])',
}
STYLE = {"look.ron": '(base: Plain, hover: (width: 0, fill: "#00000000"), selection: (fill: "#0f0"))'}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def start_browser(downloads: str) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    flags = ["--headless", "--window-size=900,640", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
    flags += ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": downloads, "profile.default_content_setting_values.automatic_downloads": 1})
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


def count(picture: Image.Image, color: Color) -> int:
    return sum(number for number, pixel in picture.getcolors(1 << 24) or [] if pixel == color)


def drop(browser: webdriver.Chrome, files: dict[str, bytes] | dict[str, str]) -> None:
    encoded = {name: base64.b64encode(text.encode() if isinstance(text, str) else text).decode() for name, text in files.items()}
    browser.execute_script(
        """const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(arguments[0]))
            dataTransfer.items.add(new File([Uint8Array.from(atob(text), letter => letter.charCodeAt(0))], name));
        document.querySelector("canvas").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));""",
        encoded,
    )


def command(browser: webdriver.Chrome, letter: str, modifier: str = Keys.CONTROL) -> None:
    ActionChains(browser).key_down(modifier).send_keys(letter).key_up(modifier).perform()


def downloaded(browser: webdriver.Chrome, path: Path) -> bytes:
    wait(browser, f"{path.name} is downloaded", lambda _: path.exists())
    return path.read_bytes()


def touch(browser: webdriver.Chrome, *frames: list[tuple[int, int]]) -> None:
    """Puts fingers down at the points of the first frame, moves them through the rest, and lifts them."""
    for kind, points in [("touchStart", frames[0]), *(("touchMove", frame) for frame in frames[1:]), ("touchEnd", [])]:
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def check_editing(browser: webdriver.Chrome, site: str, downloads: Path) -> None:
    browser.get(f"{site}/index.html?map=linked/Łąka.ron")
    wait(browser, "a link opens a map of two files", lambda picture: count(picture, SEA) == 0 and len(find(picture, (0x1B, 0x21, 0x2A))) > 9999)
    drop(browser, {"Łąka.ron": FILES["Łąka.ron"].replace("east.ron", "lost.ron")})
    wait(browser, "a map that lacks a file says so", lambda picture: count(picture, FAILURE) > 1000)
    drop(browser, FILES | STYLE)
    picture = wait(browser, "dropped files open together", lambda picture: count(picture, FAILURE) == 0 and count(picture, BLUE) > 50_000)
    red = count(picture, RED)

    # The brush is let go outside the window, and must not go on drawing.
    ActionChains(browser).send_keys("6").perform()
    for kind, x, y, buttons in [("mouseMoved", 300, 200, 0), ("mousePressed", 300, 200, 1), ("mouseMoved", 420, 200, 1), ("mouseReleased", 420, -30, 0)]:
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1})
    ActionChains(browser).send_keys("1", Keys.ESCAPE).perform()
    picture = wait(browser, "the brush moves a border", lambda picture: count(picture, RED) > red + 2000 and count(picture, GREEN) == 0)
    drawn = count(picture, RED)

    kept = "const done = arguments[0], opening = indexedDB.open('marchland /'); opening.onsuccess = () => {"
    kept += "const counting = opening.result.transaction('copies').objectStore('copies').count(); counting.onsuccess = () => done(counting.result) }"
    wait(browser, "the edit is kept", lambda _: browser.execute_async_script(kept) == 1)
    browser.get(f"{site}/index.html")
    picture = wait(browser, "a reload offers it", lambda picture: count(picture, QUESTION) > 1000)
    left, top = find(picture, QUESTION)[0]
    click(browser, left + 45, top + 38)
    drop(browser, STYLE)
    wait(browser, "it is restored", lambda picture: abs(count(picture, RED) - drawn) < 200)

    command(browser, "s", Keys.META)
    archive = downloaded(browser, downloads / "Łąka.zip")
    assert sorted(zipfile.ZipFile(io.BytesIO(archive)).namelist()) == ["east.ron", "Łąka.ron", "Łąka.seeds"]
    command(browser, "p")
    assert count(Image.open(io.BytesIO(downloaded(browser, downloads / "marchland-1.png"))).convert("RGB"), RED) > red
    command(browser, "e")
    assert b'"FeatureCollection"' in downloaded(browser, downloads / "Łąka.geojson")
    command(browser, "q")
    drop(browser, FILES)
    wait(browser, "the page outlives Ctrl+Q", lambda picture: abs(count(picture, RED) - red) < 200)
    drop(browser, {"saved.zip": archive})
    wait(browser, "the download opens again", lambda picture: abs(count(picture, RED) - drawn) < 200)


def check_touch(browser: webdriver.Chrome, site: str) -> None:
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": 390, "height": 700, "deviceScaleFactor": 1, "mobile": True})
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
    browser.get(f"{site}/index.html?map=linked/Łąka.ron")
    wait(browser, "a phone shows the viewer", lambda picture: count(picture, (0x1B, 0x21, 0x2A)) > 9999)
    # With one owner, a tap that counted twice would light up both provinces.
    drop(browser, STYLE | FILES | {"east.ron": FILES["east.ron"].replace('"b"', '"r"')})
    wait(browser, "its map is as wide as the screen", lambda picture: count(picture, RED) > 380 * 185)
    touch(browser, [(100, 330)])
    picture = wait(browser, "a tap selects a province", lambda picture: count(picture, GREEN) > 30_000)
    assert count(picture, RED) > 30_000
    touch(browser, *([(195 - gap, 330), (195 + gap, 330)] for gap in range(30, 100, 10)))
    wait(browser, "a pinch zooms", lambda picture: count(picture, GREEN) > 80_000)
    browser.execute_script("document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    wait(browser, "a lost context is told of", lambda _: "graphics card" in browser.find_element("id", "status").text)
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def check_game(browser: webdriver.Chrome, site: str) -> None:
    browser.get(f"{site}/conquest.html")
    picture = wait(browser, "the game shows an army", lambda picture: len(find(picture, WHITE, 32)) > 100 and len(find(picture, SEA)) > 1000)
    ring = find(picture, WHITE, 32)
    click(browser, sum(x for x, _ in ring) // len(ring), sum(y for _, y in ring) // len(ring))
    wait(browser, "a click chooses it", lambda picture: len(find(picture, GOLD)) > 100)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, downloads = Path(shutil.copytree(FOLDER, f"{scratch}/site")), Path(scratch, "downloads")
        (folder / "linked").mkdir()
        for name, text in FILES.items():
            (folder / "linked" / name).write_text(text)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(folder)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        with start_browser(str(downloads)) as browser:
            check_editing(browser, site, downloads)
            for check in (check_viewer, check_game, check_touch):
                check(browser, site)


if __name__ == "__main__":
    main()
