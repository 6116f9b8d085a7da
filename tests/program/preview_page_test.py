"""Drives the page of `--watch` in headless Chromium, with the pointer and the keyboard."""

import json
import os
import re
import shutil
import unittest
from typing import Any

from watching import BLACK, BLUE, GREEN, RED, STAGE, WatchTest, place_of

try:
    from selenium import webdriver
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
    from selenium.webdriver.common.utils import is_connectable
    HAS_BROWSER = shutil.which("chromedriver") is not None
except ImportError:
    HAS_BROWSER = False

TRIANGLE = "triangle { <-2, -1, 0>, <2, -1, 0>, <0, 2, 0> }\n"
COLOUR_AT = """const [x, y] = arguments, canvas = document.querySelector("canvas");
               return [...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data];"""


def start_browser() -> Any:
    class Driver(Service):
        """By number, since a minimal system has no /etc/hosts to explain "localhost"."""

        @property
        def service_url(self) -> str:
            return f"http://127.0.0.1:{self.port}"

        def is_connectable(self) -> bool:
            return is_connectable(self.port, "127.0.0.1")

    options = webdriver.ChromeOptions()
    options.ignore_local_proxy_environment_variables()
    for flag in ("headless", "window-size=900,800", "disable-gpu", "disable-dev-shm-usage", "no-proxy-server",
                 "remote-debugging-pipe", "disable-component-update",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium has none for root, as in a container.
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Driver("chromedriver"), options=options)


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+(?:e-?\d+)?", text)]


@unittest.skipUnless(HAS_BROWSER, "needs chromium-driver and Python's selenium")
class Page(WatchTest):
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        """No script failed, and the page asked for nothing from elsewhere."""
        asked = self.browser.execute_script("return performance.getEntriesByType('resource').map(e => e.name)")
        self.assertEqual([url for url in asked if not url.startswith(f"http://127.0.0.1:{self.port}/")], [])
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["source"] != "network"], [])

    def open(self, text: str, name: str = "a.sdl") -> None:
        self.write(name, text)
        self.watch(name)
        self.browser.get(self.address)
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

    def test_saving_renders_again_and_an_error_lies_over_the_last_picture(self) -> None:
        self.write("paint.inc", "#macro Ball(R)\n  sphere { 0, R pigment { rgb x } }\n#end\n")
        self.open(STAGE + '#include "paint.inc"\nBall(1)\n')
        self.shows(0, 0, RED)
        self.write("paint.inc", "#macro Ball(R)\n  sphere { 0, R pigment { rgb y } }\n#end\n")
        self.shows(0, 0, GREEN)
        self.settle()

        self.write("paint.inc", "#macro Ball(R)\n  sphere { 0, Missing }\n#end\n")
        error = self.until(lambda: self.text("#error"))
        for part in "paint.inc:2:15", "sphere { 0, Missing }", "a.sdl:6:1", "in the macro 'Ball'", "Ball(1)":
            self.assertIn(part, error)
        self.assertEqual(self.text("#error mark"), "Missing")
        self.shows(0, 0, GREEN)

        for colour, vector in (BLUE, "z"), (RED, "x"):
            (self.folder / "a.sdl").write_text(STAGE + f"sphere {{ 0, 1 pigment {{ rgb {vector} }} }}")  # In place.
            self.shows(0, 0, colour)
        self.assertEqual(self.text("#error"), "")
        self.interrupt()
        self.until(lambda: self.text("#error"), "sdlrender has stopped.")

    def test_a_draft_comes_first_and_saving_cancels_the_rest(self) -> None:
        self.write("a.sdl", STAGE + """
            global_settings { radiosity { count 1600 recursion_limit 5 error_bound 0.001 pretrace_end 0.001 } }
            #for (I, 1, 60) torus { 4 + I / 9, 0.2 rotate I * <7, 31, 53> finish { diffuse 0.9 } } #end
            sphere { 0, 20 finish { diffuse 0.9 } }""")
        self.watch("a.sdl", "--size", "640x480")
        self.browser.get(self.address)
        self.shows(0, 0, RED)
        self.assertLess(self.find("canvas").get_property("width"), 640)
        self.assertIn("Rendering", self.text("#status"))
        self.write("a.sdl", STAGE + "background { rgb y }")
        self.shows(0, 0, GREEN)
        self.settle()
        self.assertEqual(self.find("canvas").get_property("width"), 640)

    def test_orbit_pan_zoom_copy_the_camera_and_save_the_picture(self) -> None:
        things = "sphere { 0, 0.5 } sphere { 2*z, 0.5 pigment { rgb y } }\n"
        self.open(STAGE + things)
        self.drag((-2, 0), (2, 0))
        self.assert_near(self.camera("location"), [-6, 0, 0])
        self.shows(-2, 0, GREEN)
        self.drag((0, 0), (0, 1), Keys.SHIFT)
        self.assert_near(self.camera("look_at"), [0, -1, 0])
        self.shows(0, 1, RED)
        ActionChains(self.browser).scroll_from_origin(ScrollOrigin.from_element(self.find("canvas")), 0, 600).perform()
        self.shows(-1, 0.5, GREEN)
        self.assert_near(self.camera("location"), [-12, -1, 0])

        self.browser.execute_cdp_cmd("Browser.setPermission", {"permission": {"name": "clipboard-read"},
                                                               "setting": "granted"})
        self.find("#copy-camera").click()
        self.until(lambda: self.text("#notice"), "Copied the camera.")
        self.write("b.sdl", STAGE + things + self.browser.execute_script("return navigator.clipboard.readText()"))
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(self.folder)})
        self.find("#save-picture").click()
        self.until(lambda: self.files("a.png*") == ["a.png"] and self.read("a.png"))
        self.assert_alike(self.picture("a.png"), self.plain_picture("b.sdl"), odd_samples=6)
        self.find("#reset-camera").click()
        self.shows(0, 0, RED)

    def test_integrator_clock_and_sliders(self) -> None:
        # Only paths carry the sky's light to the ball.
        self.open(STAGE + """#ifndef (Height) #declare Height = 1.0; #end
            background { rgb y }
            sphere { <3 * clock, Height, 0>, 0.5 pigment { rgb 1 } finish { emission 0 diffuse 1 } }""")
        self.shows(0, 1, BLACK)
        clock = self.named("clock")
        ActionChains(self.browser, duration=0).drag_and_drop_by_offset(clock, clock.rect["width"] / 2, 0).perform()
        self.shows(3, 1, BLACK)
        self.named("Height").send_keys(Keys.END)
        self.shows(3, 2, BLACK)
        self.named("Value of Height").send_keys(Keys.CONTROL, "a", Keys.NULL, "-2", Keys.ENTER)
        self.shows(3, -2, BLACK)
        self.named("Reset Height").click()
        self.shows(3, 1, BLACK)
        self.until(lambda: self.named("Value of Height").get_property("value"), "1")
        self.find("#integrator").send_keys("p")
        self.until(lambda: self.browser.execute_script(COLOUR_AT, *place_of(3, 1))[1] > 200)

    def test_a_click_tells_what_made_an_object(self) -> None:
        self.write("parts.inc", "#macro Brick()\n  box { 0, 1 }\n#end\n#macro Wall() union { Brick() } #end\n")
        self.open(STAGE + '#include "parts.inc"\nobject { Wall() translate x }\n')
        self.click(1.5, 0.25)
        self.assertRegex(self.text("#origin"), r"(?s)^parts.inc:2:3 box\nbox { 0, 1 }\n"
                         r"parts.inc:4:23 in the macro 'Brick'.*a.sdl:6:10 in the macro 'Wall'")
        self.assert_near(numbers_in(self.text("#point")), [1.5, 0.25, 0])
        self.assertEqual((self.text("#normal"), self.handle_count()), ("<0, 0, -1>", 0))
        self.click(-2, 0)
        self.assertEqual(self.text("#origin"), "")

    def test_dragging_undoing_and_saving_a_vertex(self) -> None:
        self.open(STAGE + TRIANGLE)
        self.click(0, 0)
        self.assertEqual(self.handle_count(), 3)
        self.drag((0, 2), (3, 2))
        self.shows(2.5, 1.5, RED)
        self.find("#undo").click()
        self.shows(2.5, 1.5, BLACK)
        self.find("#redo").click()
        self.shows(2.5, 1.5, RED)
        self.assertEqual((self.text("#unsaved"), self.read("a.sdl").decode()), ("1 unsaved", STAGE + TRIANGLE))
        self.find("#save").click()
        self.until(lambda: self.text("#notice"), "Saved 1 vertex to a.sdl.")
        head, corner = self.read("a.sdl").decode().rsplit("<", 1)
        self.assertEqual(head, (STAGE + TRIANGLE).rsplit("<", 1)[0])
        self.assert_near(numbers_in(corner), [3, 2, 0])

        self.settle()
        self.drag((3, 2), (-3, 2))
        theirs = STAGE + TRIANGLE + "sphere {"
        self.write("a.sdl", theirs)
        self.until(lambda: self.text("#error"))
        self.find("#save").click()
        self.until(lambda: self.text("#notice"), "'a.sdl' has changed since it was read, so nothing was saved")
        self.assertEqual(self.read("a.sdl").decode(), theirs)

    def test_dragging_a_vertex_of_an_obj_file_in_a_json_scene(self) -> None:
        self.write("flat.obj", "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nf 1 2 3 4\n")
        self.open(json.dumps({"camera": {"location": [0, 0, -6], "right": [4 / 3, 0, 0], "look_at": [0, 0, 0]},
                              "background": [0, 0, 1], "primitives": [{"type": "mesh", "file": "flat.obj"}]}), "a.json")
        self.click(0.5, 0)
        self.assertEqual(self.handle_count(), 4)
        self.drag((2, 2), (1, 1))
        self.shows(1.7, 1.7, BLUE)
        self.press(Keys.CONTROL, "s")
        self.assertEqual(self.text("#notice"), "Saved 1 vertex to flat.obj.")
        self.assert_near(numbers_in(self.read("flat.obj").decode().splitlines()[2]), [1, 1, 0])

    def test_the_keyboard_alone_is_enough(self) -> None:
        text = STAGE + "triangle { <-2, -1, 0>, <2, -1, 0>, 2*y }"
        self.open(text)
        self.tab_to("#viewport")
        self.press(Keys.RIGHT, Keys.SHIFT, Keys.UP, Keys.NULL, "+")
        self.assert_near(self.camera("location"), [-0.48, -0.167, -5.48])
        self.press(Keys.HOME)
        self.press(Keys.ENTER)
        self.press("[")
        self.press("[")
        self.assertIn("computed by an expression", self.text("#obstacle"))
        self.press(Keys.SHIFT, *[Keys.UP] * 3)
        self.shows(0, 2.2, RED)
        self.assertEqual(self.text("#unsaved"), "1 cannot be saved")
        self.press(Keys.CONTROL, "zzz")
        self.shows(0, 2.2, BLACK)
        self.press("]")
        self.assertEqual(self.text("#obstacle"), "")
        self.tab_to("#y")
        self.press("-2.5", Keys.CONTROL, "s")
        self.assertEqual(self.read("a.sdl").decode(), text.replace("<-2, -1", "<-2, -2.5"))
        nameless = [control.get_attribute("outerHTML")
                    for control in self.browser.find_elements("css selector", "button, input, select")
                    if not control.accessible_name and control.is_displayed()]
        self.assertEqual(nameless, [])

    def test_scene_text_stays_text(self) -> None:
        markup = "<img src=x id=planted><script>document.title=1</script>"
        name = "<b id=planted>.sdl"
        self.open(STAGE + f'{TRIANGLE.strip()} // <i id=planted>', name)
        self.click(0, 0)
        self.write(name, f'#error "{markup}"')
        self.assertIn(markup, self.until(lambda: self.text("#error")))
        self.assertIn("<i id=planted>", self.text("#origin"))
        self.assertIn(name, self.text("#vertex"))
        self.assertEqual(self.browser.find_elements("css selector", "#planted"), [])
        self.assertEqual((self.text("#file"), self.browser.title), (name, f"{name} – sdlrender"))
        self.write(name, STAGE + f'#warning "{markup}"')
        self.until(lambda: markup in self.text("#warnings"))
        self.assertEqual(self.browser.find_elements("css selector", "#planted"), [])


if __name__ == "__main__":
    unittest.main()
