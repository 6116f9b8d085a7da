"""The page of `--watch` as a viewer: pictures, errors, the camera and the sliders."""

import json
import os
import unittest

from browsing import COLOUR_AT, HAS_SELENIUM, TRIANGLE, PageTest, numbers_in
from watching import BLACK, BLUE, GREEN, RED, STAGE, WatchTest, place_of

if HAS_SELENIUM:
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

PLAIN = STAGE.replace("camera { location <0, 0, -6> right 4/3*x look_at 0 }\n", "")


class Viewing(PageTest):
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

    def test_a_draft_comes_first_and_saving_cancels_the_rest(self) -> None:
        self.write("a.sdl", STAGE + """
            global_settings { radiosity { count 1600 recursion_limit 5 error_bound 0.001 pretrace_end 0.001 } }
            #for (I, 1, 60) torus { 4 + I / 9, 0.2 rotate I * <7, 31, 53> finish { diffuse 0.9 } } #end
            sphere { 0, 20 finish { diffuse 0.9 } }""")
        self.visit("a.sdl", "--size", "640x480")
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

        self.write("b.sdl", STAGE + things + self.copied_camera())
        self.assert_alike(self.picture(self.saved_picture("a.png")), self.plain_picture("b.sdl"), odd_samples=6)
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
        self.type(self.named("Value of Height"), "-2", Keys.ENTER)
        self.shows(3, -2, BLACK)
        self.named("Reset Height").click()
        self.shows(3, 1, BLACK)
        self.until(lambda: self.named("Value of Height").get_property("value"), "1")
        self.find("#integrator").send_keys("p")
        self.until(lambda: self.browser.execute_script(COLOUR_AT, *place_of(3, 1))[1] > 200)
        self.find("#integrator").send_keys(Keys.HOME)
        self.shows(3, 1, BLACK)
        self.edit("a.sdl", "assumed_gamma 1", "assumed_gamma 1 path_tracing { samples 4 }")
        self.assertGreater(self.browser.execute_script(COLOUR_AT, *place_of(3, 1))[1], 200)
        self.assertEqual(self.find("#integrator :checked").text, "The scene's own (path tracer)")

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

    def test_a_click_tells_which_macro_placed_a_declared_object(self) -> None:
        self.open_example("temple.sdl", "classical.inc")
        self.click_picture(0.5, 0.72)
        self.assertRegex(self.text("#origin"), r"(?s)^temple.sdl:9:9 box\n.*classical.inc:\d+:14 used here.*"
                         r"temple.sdl:9:3 in the macro 'Steps'.*temple.sdl:8:1 put in the scene here")

    def test_the_copied_camera_suits_any_size_and_keeps_its_lens(self) -> None:
        self.open(STAGE + "sphere { 0, 1 } camera { location -6*z look_at 0 aperture 0.01 blur_samples 2, 5 }")
        self.drag((0, 0), (1, 1))
        camera = self.copied_camera()
        self.assertIn("blur_samples 2, 5", camera)
        self.write("b.sdl", STAGE + "sphere { 0, 1 } #default { camera { fisheye direction -z } }" + camera)
        self.assert_alike(self.served_picture(), self.plain_picture("b.sdl"), odd_samples=12)
        left, top, right, bottom = self.plain_picture("b.sdl", "--size", "160x90").getbbox() or (0, 0, 0, 9)
        self.assertAlmostEqual(right - left, bottom - top, delta=1)

    def test_a_json_scene_gets_its_camera_as_json(self) -> None:
        ball = {"type": "cube", "size": 2}
        self.open(json.dumps([ball]), "a.json")
        self.drag((0, 0), (1, 1))
        view = self.served_picture()
        self.write("b.json", json.dumps({"camera": json.loads(self.copied_camera()), "primitives": [ball]}))
        self.assert_alike(view, self.plain_picture("b.json"), odd_samples=12)
        self.assertEqual(self.text("#camera-home"), "Save view adds a camera to a.json.")
        self.push("#save-view")
        self.assertEqual(json.loads(self.read("a.json")), json.loads(self.read("b.json")))

    def test_the_camera_in_force_is_shown_and_takes_the_view(self) -> None:
        self.open(STAGE + "box { -1, 1 }\ncamera { location -9*z /* far */ look_at 0 normal { bumps 0.1 } }\n")
        self.assertRegex(self.text("#camera-origin"), r"(?s)^a.sdl:6:1 the camera in force.*a.sdl:3:1 .* overridden")
        self.drag((0, 0), (1, 1))
        view = self.served_picture()
        ActionChains(self.browser, duration=0).double_click(self.find("#save-view")).perform()
        self.settle()
        self.assertEqual(self.text("#notice"), "Saved the view to a.sdl.")
        self.assertRegex(self.read("a.sdl").decode().removeprefix(STAGE),
                         r"^box { -1, 1 }\ncamera {\n[^{]*  /\* far \*/\n  normal { bumps 0.1 }\n}\n$")
        self.assert_alike(view, self.plain_picture("a.sdl"), odd_samples=12)

    def test_the_scenes_focus_and_camera_count_after_a_move(self) -> None:
        self.open(STAGE + """#ifndef (Far) #declare Far = 6; #end
            sphere { 0, 1 } camera { location -Far*z look_at 0 aperture 0.5 blur_samples 4 focal_point 0 }""")
        self.drag((-2, 0), (2, 0))
        self.edit("a.sdl", "focal_point 0", "focal_point <-4, 0, 0>")
        self.assert_near(self.camera("location") + self.camera("focal_point"), [-6, 0, 0, -4, 0, 0])
        self.write("b.sdl", STAGE + "sphere { 0, 1 }" + self.text("#camera"))
        self.assert_alike(self.served_picture(), self.plain_picture("b.sdl"), odd_samples=24)
        self.type(self.named("Value of Far"), "9", Keys.ENTER)
        self.assert_near(self.camera("location"), [0, 0, -9])
        self.assertIn("camera has changed", self.text("#notice"))

    def test_a_transformed_camera_orbits_its_subject(self) -> None:
        # The middle of the picture shows only the far wall.
        self.open(PLAIN + """camera { location -6*z look_at 0 rotate 20*y translate 9*x }
            torus { 1, 0.3 rotate 90*x translate 9*x } plane { z, 90 pigment { rgb z } }""")
        for camera in "", "camera { look_at 0.5*z translate -6*z rotate 20*y translate 9*x }":
            self.edit("a.sdl", "torus", camera + "torus")
            self.drag((0, 0), (1, 0))
            self.shows(0, 1, RED)
            self.shows(0, -1, RED)

    def test_an_error_from_a_slider_reaches_the_terminal_and_goes_with_a_new_default(self) -> None:
        self.open(STAGE + '#ifndef (N) #declare N = 3; #end\n#if (N < 2) #error "too few" #end sphere { 0, 1 }')
        for value in "1", "0":
            self.type(self.named("Value of N"), value, Keys.ENTER)
        self.assertRegex(self.text("#error"), r"(?s)too few.*with the sliders at N = 0")
        self.assertEqual(self.messages().count("error: too few"), 1)
        self.edit("a.sdl", "N = 3", "N = 4")
        self.assertEqual((self.text("#error"), self.value("[aria-label='Value of N']")), ("", "4"))

    def test_a_slider_narrows_again_and_shows_all_its_text(self) -> None:
        name = "Distance_Between_The_Columns_Of_The_Northern_Colonnade_In_Metres"
        self.open(STAGE + f"#ifndef ({name}) #declare {name} = 3; #end sphere {{ 0, 1 }}")
        field = self.named(f"Value of {name}")
        self.type(field, "123456789.25", Keys.ENTER)
        self.assertEqual(field.get_property("value"), "123456789.25")
        self.assertEqual(self.browser.execute_script("""return [...document.querySelectorAll("aside, .slider *")]
            .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.outerHTML)"""), [])
        for typed, most in ("30", "30"), ("4", "10"):
            self.type(field, typed, Keys.ENTER)
            self.assertEqual(self.named(name).get_property("max"), most)

    def test_a_stopped_page_says_how_to_go_on_and_still_copies(self) -> None:
        self.open(STAGE + TRIANGLE)
        self.drag((-2, 0), (2, 0))
        self.interrupt()
        advice = self.until(lambda: self.text("#error"))
        self.assertRegex(advice, r"(?s)sdlrender has stopped.*run sdlrender a.sdl --watch again")
        self.browser.execute_script("""new MutationObserver(() => failures.push("it came back to life"))
            .observe(document.querySelector("#status"), { childList: true })""")
        self.drag((0, -2), (1, -2))
        self.assertEqual((self.text("#error"), self.text("#notice")), (advice, ""))
        self.assertFalse(self.find("#integrator").is_enabled())
        self.assertEqual(self.copied_camera().split(), self.text("#camera").split())
        self.assert_near(self.camera("location"), [-6, 0, 0])

    def test_the_saved_picture_follows_the_region_the_depth_and_grey(self) -> None:
        for options, colour in (["+FN16", "+SC41", "+EC120", "+SR31"], RED), (["+FNg"], (148, 148, 148)):
            self.open(STAGE + "sphere { 0, 2.5 }", "a.sdl", *options)
            self.shows(0, 0, colour)
            self.plain_picture("a.sdl", *options)
            self.assertEqual(self.read(self.saved_picture("a.png")), self.read("plain.png"))

    @unittest.skipUnless(os.environ.get("SDLRENDER_OIDN"), "needs Open Image Denoise")
    def test_the_finished_picture_is_denoised(self) -> None:
        options = "--integrator=path", "--samples=2", "--size=48x36"
        self.open(STAGE + "background { rgb 1 } #default { finish { emission 0 diffuse 0.8 } }"
                  "sphere { 0, 1 } plane { y, -1 }", "a.sdl", "--denoise", *options)
        saved = self.picture(self.saved_picture("a.png"))
        self.assert_alike(saved, self.plain_picture("a.sdl", "--denoise", *options))
        self.assertNotEqual(saved.tobytes(), self.plain_picture("a.sdl", *options).tobytes())

    def test_a_hidden_tab_fetches_no_pictures_and_catches_up(self) -> None:
        self.open(STAGE + "background { rgb x }")
        self.browser.execute_script("""const plainFetch = fetch;
            window.fetch = (path, options) => {
              if (document.hidden) failures.push(`fetched ${path} while hidden`);
              return plainFetch(path, options);
            };
            document.addEventListener("visibilitychange", () => (window.wasHidden ||= document.hidden));""")
        page = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        for colour in "y", "z":
            WatchTest.edit(self, "a.sdl", "background { rgb ", f"background {{ rgb {colour} }} // ")
        self.browser.close()
        self.browser.switch_to.window(page)
        self.shows(0, 0, BLUE)
        self.assertTrue(self.browser.execute_script("return window.wasHidden"))

    def test_scene_text_stays_text(self) -> None:
        markup = "<img src=x id=planted><script>document.title=1</script>"
        name = "<b id=planted>.sdl"
        self.open(STAGE + f'{TRIANGLE.strip()} // <i id=planted>', name)
        self.click(0, 0)
        self.write(name, f'#error "{markup}"')
        self.assertIn(markup, self.until(lambda: self.text("#error")))
        self.assertIn("<i id=planted>", self.text("#origin"))
        self.assertIn(name, self.value("#vertex"))
        self.assertEqual(self.browser.find_elements("css selector", "#planted"), [])
        self.assertEqual((self.text("#file"), self.browser.title), (name, f"{name} – sdlrender"))
        self.write(name, STAGE + f'#warning "{markup}"')
        self.until(lambda: markup in self.text("#warnings"))
        self.assertEqual(self.browser.find_elements("css selector", "#planted"), [])


if __name__ == "__main__":
    unittest.main()
