"""Drives the page of `--watch` in a headless browser, with the pointer and the keyboard."""

import atexit
import functools
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from harness import ROOT
from watching import WatchTest, place_of

try:
    from selenium import webdriver
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.common.utils import is_connectable
    HAS_SELENIUM = True
except ImportError:
    HAS_SELENIUM = False

DRIVERS = {"chromium": shutil.which("chromedriver"),
           "firefox": shutil.which("geckodriver") or shutil.which(ROOT / "build/geckodriver/bin/geckodriver")}
TRIANGLE = "triangle { <-2, -1, 0>, <2, -1, 0>, <0, 2, 0> }\n"
COLOUR_AT = """const [x, y] = arguments, canvas = document.querySelector("canvas");
               return [...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data];"""
NOTE_FAILURES = """window.failures = [];
                   addEventListener("error", (event) => failures.push(event.message));
                   addEventListener("unhandledrejection", (event) => failures.push(String(event.reason)));"""


def service_of(base: Any, name: str) -> Any:
    class Driver(base):
        """By number, since a minimal system has no /etc/hosts to explain "localhost"."""

        @property
        def service_url(self) -> str:
            return f"http://127.0.0.1:{self.port}"

        def is_connectable(self) -> bool:
            return is_connectable(self.port, "127.0.0.1")

    return Driver(DRIVERS[name], log_path=os.devnull)


def start_chromium(downloads: str) -> Any:
    options = webdriver.ChromeOptions()
    options.ignore_local_proxy_environment_variables()
    for flag in ("headless", "disable-gpu", "disable-dev-shm-usage", "no-proxy-server", "remote-debugging-pipe",
                 "disable-component-update", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium has none for root, as in a container.
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    browser = webdriver.Chrome(service=service_of(webdriver.chrome.service.Service, "chromium"), options=options)
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": downloads})
    return browser


def start_firefox(downloads: str) -> Any:
    options = webdriver.FirefoxOptions()
    options.ignore_local_proxy_environment_variables()
    options.add_argument("--headless")
    for name, value in {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5,
                        "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
                        "browser.download.folderList": 2, "browser.download.dir": downloads,
                        "browser.download.alwaysOpenPanel": False, "fission.autostart": False}.items():
        options.set_preference(name, value)
    return webdriver.Firefox(service=service_of(webdriver.firefox.service.Service, "firefox"), options=options)


@functools.cache
def shared_browser(name: str) -> tuple[Any, Path]:
    """With the folder that it downloads to. Starting one takes longer than most tests."""
    if not HAS_SELENIUM or not DRIVERS[name]:
        raise unittest.SkipTest(f"needs {name}, its driver and Python's selenium")
    downloads = tempfile.TemporaryDirectory()
    atexit.register(downloads.cleanup)
    browser = {"chromium": start_chromium, "firefox": start_firefox}[name](downloads.name)
    atexit.register(browser.quit)
    browser.set_window_size(900, 900)
    return browser, Path(downloads.name)


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+(?:e-?\d+)?", text)]


class PageTest(WatchTest):
    browser_name = "chromium"

    def setUp(self) -> None:
        super().setUp()
        self.browser, self.downloads = shared_browser(self.browser_name)

    def tearDown(self) -> None:
        """No script failed, and the page asked for nothing from elsewhere."""
        asked, failures = self.browser.execute_script(
            "return [performance.getEntriesByType('resource').map(e => e.name), window.failures]")
        self.assertEqual([url for url in asked if not url.startswith(f"http://127.0.0.1:{self.port}/")], [])
        self.assertEqual(failures, [])
        if self.browser_name == "chromium":
            self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["source"] != "network"], [])

    def visit(self, *arguments: str) -> None:
        self.watch(*arguments)
        self.browser.get(self.address)
        self.browser.execute_script(NOTE_FAILURES)

    def visit_again(self) -> None:
        self.browser.refresh()
        self.browser.execute_script(NOTE_FAILURES)
        self.settle()

    def open(self, text: str, name: str = "a.sdl", *options: str) -> None:
        self.write(name, text)
        self.visit(name, *options)
        self.settle()

    def open_example(self, name: str, *others: str) -> None:
        """In plain colours, which are quick."""
        for other in others:
            self.write(other, (ROOT / "examples" / other).read_bytes())
        self.open((ROOT / "examples" / name).read_text(), name, "+Q1")

    def edit(self, name: str, old: str, new: str) -> None:
        """Waits until the page shows the result."""
        super().edit(name, old, new)
        version = self.state()["version"]
        self.until(lambda: self.browser.execute_script("return +document.body.dataset.version") >= version)
        self.settle()

    def find(self, selector: str) -> Any:
        return self.browser.find_element("css selector", selector)

    def named(self, label: str) -> Any:
        return self.find(f"[aria-label='{label}']")

    def text(self, selector: str) -> str:
        """Empty unless it can be seen."""
        return self.browser.execute_script(
            "const e = document.querySelector(arguments[0]); return e.checkVisibility() ? e.innerText : ''", selector)

    def settle(self) -> None:
        self.until(lambda: self.browser.execute_script("return document.querySelector('#viewport').ariaBusy"), "false")

    def shows(self, x: float, y: float, colour: tuple[int, int, int]) -> None:
        self.until(lambda: tuple(self.browser.execute_script(COLOUR_AT, *place_of(x, y))[:3]), colour)

    def point_at(self, actions: Any, x: float, y: float) -> Any:
        box = self.find("#viewport").rect
        across, down = place_of(x, y)
        actions.w3c_actions.pointer_action.move_to_location(round(box["x"] + across * box["width"]),
                                                            round(box["y"] + down * box["height"]))
        actions.w3c_actions.key_action.pause()
        return actions

    def click(self, x: float, y: float) -> None:
        self.point_at(ActionChains(self.browser, duration=0), x, y).click().perform()
        self.settle()

    def drag(self, start: tuple[float, float], end: tuple[float, float], key: str | None = None) -> None:
        actions = ActionChains(self.browser, duration=0)
        if key:
            actions.key_down(key)
        self.point_at(actions, *start).click_and_hold()
        self.point_at(actions, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.point_at(actions, *end).release()
        if key:
            actions.key_up(key)
        actions.perform()
        self.settle()

    def press(self, *keys: str) -> None:
        self.browser.switch_to.active_element.send_keys(*keys)
        self.settle()

    def tab_to(self, selector: str) -> None:
        for _ in range(30):
            ActionChains(self.browser).send_keys(Keys.TAB).perform()
            if self.browser.execute_script("return document.activeElement.matches(arguments[0])", selector):
                return
        self.fail(f"Tab never reaches {selector}")

    def handle_count(self) -> int:
        return len(self.browser.find_elements("css selector", ".handle"))

    def camera(self, word: str) -> list[float]:
        return numbers_in(self.text("#camera").split(word)[1].splitlines()[0])

    def assert_near(self, found: list[float], wanted: list[float]) -> None:
        self.assertEqual(len(found), len(wanted))
        self.assertLess(max(abs(a - b) for a, b in zip(found, wanted)), 0.05, found)

    def click_picture(self, across: float, down: float) -> None:
        self.click(8 * across - 4, 3 - 6 * down)

    def handle(self, index: int) -> Any:
        return self.browser.find_elements("css selector", ".handle")[index]

    def drag_handle(self, index: int, right: int, down: int) -> None:
        ActionChains(self.browser, duration=0).drag_and_drop_by_offset(self.handle(index), right, down).perform()
        self.settle()

    def value(self, selector: str) -> str:
        return self.find(selector).get_property("value")

    def type(self, field: Any, *keys: str) -> None:
        """Over what the field holds."""
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(*keys)
        self.settle()

    def push(self, selector: str) -> None:
        self.find(selector).click()
        self.settle()

    def copied_camera(self) -> str:
        self.find("#copy-camera").click()
        self.until(lambda: self.text("#notice"), "Copied the camera.")
        sheet = self.browser.execute_script("return document.body.appendChild(document.createElement('textarea'))")
        sheet.send_keys(Keys.CONTROL, "v")
        text = self.until(lambda: sheet.get_property("value"))
        self.browser.execute_script("arguments[0].remove()", sheet)
        return text

    def saved_picture(self, name: str) -> str:
        """Presses Save picture, and moves the download to the test's folder."""
        self.find("#save-picture").click()
        file = self.downloads / name
        self.until(lambda: list(self.downloads.iterdir()) == [file] and file.read_bytes().endswith(b"IEND\xaeB`\x82"))
        shutil.move(file, self.folder / "saved.png")
        return "saved.png"
