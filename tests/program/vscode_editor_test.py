"""Installs the packed extension in code-server, and uses it in a headless browser."""

import contextlib
import json
import re
import subprocess
import time
import unittest

import browsing
from harness import ROOT, SDLRENDER, ProgramTest

EDITOR = ROOT / "build/code-server/bin"
SCENE = """camera { location -5 * z }
#declare Radius = 2;
sphere { 0, Radius pigment { rgb 1 } finish { emission 1 } }
"""


@unittest.skipUnless((EDITOR / "code-server").exists(), "needs code-server, which .ci/run fetches")
class RealEditor(ProgramTest):
    def setUp(self):
        super().setUp()
        self.browser, _ = browsing.shared_browser("chromium")
        self.write("scenes/ball.sdl", SCENE)
        self.write("data/User/settings.json", json.dumps({
            "sdlrender.path": SDLRENDER, "sdlrender.renderArguments": ["--size", "64x48"],
            "workbench.startupEditor": "none", "chat.disableAIFeatures": True, "telemetry.telemetryLevel": "off",
            "extensions.autoCheckUpdates": False, "editor.accessibilitySupport": "off"}))
        subprocess.run([ROOT / "scripts/package-vscode"], check=True, capture_output=True)
        self.environment.update(PATH=f"{EDITOR}:{self.environment['PATH']}", EXTENSIONS_GALLERY="{}")
        command = "code-server --user-data-dir data --extensions-dir extensions"
        self.call(command + " --install-extension", str(ROOT / "build/sdlrender.vsix"))
        log = self.enterContext(open(self.folder / "log", "w"))
        server = subprocess.Popen(
            f"{command} --auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check "
            "--disable-workspace-trust".split(), cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        self.addCleanup(self.browser.get, "about:blank")
        address = self.until(lambda: re.findall(r"listening on (http\S+)", self.read("log").decode()))[0]
        self.browser.set_window_size(1400, 900)
        self.browser.get(f'{address}?folder={self.folder}/scenes'
                         f'&payload=[["openFile","vscode-remote://{self.folder}/scenes/ball.sdl"]]')

    def until(self, look):
        """The editor draws its parts anew while it starts, so a look may also fail."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with contextlib.suppress(browsing.webdriver.remote.errorhandler.WebDriverException):
                if found := look():
                    return found
            time.sleep(0.1)
        self.fail("waited in vain")

    def find(self, selector):
        return self.until(lambda: self.browser.find_element("css selector", selector))

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True)

    def shows(self, text):
        self.until(lambda: text in self.find("body").text.replace("\xa0", " "))

    def enter_preview(self):
        self.browser.switch_to.default_content()
        for frame in "iframe.webview.ready", "#active-frame", "iframe[title='Live preview']":
            self.browser.switch_to.frame(self.browser.find_element("css selector", frame))
        return self.browser.find_element("css selector", "#viewport")

    def test_rendering_previewing_and_a_mistake(self):
        self.click("a[aria-label^='Open Live Preview']")
        self.until(self.enter_preview)
        self.click("#viewport[aria-busy='false']")
        self.shows("ball.sdl:3")
        self.browser.switch_to.default_content()
        self.until(lambda: self.browser.execute_script(
            "return document.querySelector('.active-line-number')?.textContent") == "3")

        self.click(".view-line")
        self.click("a[aria-label^='Render']")
        self.shows("ball.png")
        self.assertEqual(self.picture("scenes/ball.png").getpixel((32, 24)), (255, 255, 255))

        self.write("scenes/ball.sdl", SCENE.replace("0, Radius", "0, Radios"))
        self.find(".squiggly-error")
        self.until(lambda: len({span.get_attribute("class") for span in
                                self.browser.find_elements("css selector", ".view-line span span")}) > 3)


if __name__ == "__main__":
    unittest.main()
