"""The page of `--watch` as an editor: no number goes astray, and no work is lost."""

import json
import os
import unittest

from browsing import HAS_SELENIUM, TRIANGLE, PageTest, numbers_in
from watching import BLACK, BLUE, RED, STAGE

if HAS_SELENIUM:
    from selenium.webdriver import ActionChains, Keys


class Editing(PageTest):
    def open_triangle(self, more: str = "", *options: str) -> None:
        """Selects it, with its first vertex chosen."""
        self.open(STAGE + TRIANGLE + more, "a.sdl", *options)
        self.click(0, 0)

    def choose(self, index: int) -> None:
        self.browser.find_elements("css selector", "#vertex option")[index].click()

    def middle_of(self, element: object) -> list[float]:
        return self.browser.execute_script("""const box = arguments[0].getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2]""", element)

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

    def test_a_typed_number_goes_to_the_vertex_that_it_was_typed_for(self) -> None:
        self.open_example("boats.sdl")
        before = self.read("boats.sdl")
        self.click_picture(0.55, 0.4)
        self.handle(15).click()
        self.type(self.find("#y"), "4")
        self.handle(3).click()
        self.settle()
        self.assertEqual(self.value("#y"), "0.85")
        self.push("#save")
        self.assertEqual(self.read("boats.sdl"), before.replace(b"<0.9, 3.45, 0>", b"<0.9, 4, 0>"))

    def test_moves_and_their_history_outlive_other_edits(self) -> None:
        self.open_example("boats.sdl")
        self.click_picture(0.83, 0.4)  # The second boat's sail.
        self.assertEqual(self.handle_count(), 16)
        for axis, value in ("#x", "-0.3"), ("#y", "0.6"), ("#z", "0.5"):
            self.type(self.find(axis), value, Keys.ENTER)
        self.push("#undo")
        self.edit("boats.sdl", "<0.5, 0.8, -0.2>", "<0.55, 0.8, -0.2>")
        self.edit("boats.sdl", "#ifndef (Sun)", "\n// The light.\n#ifndef (Sun)")
        self.type(self.named("Value of Boats"), "1", Keys.ENTER)
        self.assertEqual((self.text("#unsaved"), self.text("#losses"), self.text("#origin")), ("1 unsaved", "", ""))
        before = self.read("boats.sdl")
        self.push("#redo")
        self.push("#save")
        self.assertEqual(self.read("boats.sdl"), before.replace(b"<-0.1, 0.8, 0>", b"<-0.3, 0.6, 0.5>"))

    def test_a_move_in_a_mesh_file_outlives_edits_to_the_scene_and_to_that_file(self) -> None:
        self.write("flat.obj", "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nf -4 -3 -2 -1\n")
        self.open(STAGE + 'mesh { file "flat.obj" }')
        self.click(0, 1)
        self.choose(2)
        self.type(self.find("#x"), "3", Keys.ENTER)
        self.edit("a.sdl", "mesh", "background { rgb z }\nmesh")
        self.edit("flat.obj", "v -2 -2 0", "v 9 9 9\nv -2 -2.5 0")
        self.shows(2.5, 1.5, RED)
        self.type(self.find("#y"), "2.5", Keys.CONTROL, "s")
        self.assertEqual(self.read("flat.obj"), b"v 9 9 9\nv -2 -2.5 0\nv 2 -2 0\nv 3 2.5 0\nv -2 2 0\nf -4 -3 -2 -1\n")

    def test_a_lost_move_is_told_until_dismissed_and_in_the_terminal(self) -> None:
        self.open_triangle()
        self.type(self.find("#x"), "-3", Keys.ENTER)
        self.choose(2)
        self.type(self.find("#y"), "2.5", Keys.ENTER)
        self.edit("a.sdl", "<-2, -1, 0>", "<-2, -1.5, 0>")
        loss = "unsaved move of a.sdl:5:12 to <-3, -1, 0> was dropped"
        self.assertIn(loss, self.messages())
        self.visit_again()
        self.assertIn(loss, self.text("#losses"))
        self.push("#dismiss")
        self.assertEqual((self.text("#losses"), self.text("#unsaved")), ("", "1 unsaved"))
        self.assertEqual(self.interrupt(), 0)
        self.assertIn("warning: the unsaved move of a.sdl:5:39 to <0, 2.5, 0> is lost", self.messages())

    def test_a_centred_mesh_is_saved_as_it_was_shown(self) -> None:
        self.open_example("primitives.json", "star.obj", "star.mtl")
        self.click_picture(0.81, 0.5)
        self.assertIn("centres this mesh", self.text("#centred"))
        x, y = self.middle_of(self.handle(1))
        self.drag_handle(1, 0, -40)
        self.assertAlmostEqual(self.middle_of(self.handle(1))[0], x, delta=2)
        self.assertAlmostEqual(self.middle_of(self.handle(1))[1], y - 40, delta=2)
        shown = self.served_picture()
        self.push("#save")
        self.assertEqual(self.text("#notice"), "Saved 1 vertex to star.obj.")
        self.assert_alike(shown, self.plain_picture("primitives.json", "+Q1"), odd_samples=6)

    def test_what_the_scene_measures_is_saved_as_it_was_shown(self) -> None:
        self.open(json.dumps({"type": "mesh", "vertices": [[-2, -1, 0], [2, -1, 0], [0, 2, 0]], "faces": [[0, 1, 2]]}),
                  "a.json")
        self.click(0, 0)
        self.drag_handle(2, 30, -30)
        shown = self.served_picture()
        self.push("#save")
        self.assertEqual(self.text("#notice"), "Saved 1 vertex to a.json.")
        self.assert_alike(shown, self.plain_picture("a.json"), odd_samples=6)

    def test_the_selection_and_its_cross_follow_their_object(self) -> None:
        self.open(STAGE + "sphere { <-2, 0, 1>, 1 }\nsphere { <2, 0, 1>, 1 }\n")
        self.click(2, 0)
        point, (x, y) = numbers_in(self.text("#point")), self.middle_of(self.find("#hit"))
        self.edit("a.sdl", "sphere", "sphere { <0, 2, 1>, 1 }\nsphere")
        self.assertRegex(self.text("#origin"), r"^a.sdl:7:1 sphere\nsphere { <2, 0, 1>")
        self.edit("a.sdl", "<2, 0, 1>, 1", "<2, -1, 1>, 1 translate -x")
        self.assert_near(numbers_in(self.text("#point")), [point[0] - 1, point[1] - 1, point[2]])
        step = self.find("#viewport").rect["width"] / 8
        self.assert_near([(a - b) / step for a, b in zip(self.middle_of(self.find("#hit")), (x, y))], [-1, 1])
        self.edit("a.sdl", "sphere { <2, -1, 1>, 1 translate -x }", "")
        self.assertEqual(self.text("#origin"), "")

    def test_saving_a_large_mesh_keeps_the_chosen_vertex(self) -> None:
        points = [f"v {x / 4 - 2} {y / 4 - 2} 0" for y in range(17) for x in range(17)]
        faces = [f"f {i} {i + 1} {i + 18} {i + 17}" for i in range(1, 17 * 16) if i % 17]
        self.write("grid.obj", "\n".join(points + faces))
        self.open(STAGE + 'mesh { file "grid.obj" }')
        self.click(0.1, 0.05)
        self.choose(60)
        chosen = self.value("#vertex")
        self.type(self.find("#z"), "3", Keys.CONTROL, "s")
        self.assertEqual((self.text("#unsaved"), self.value("#vertex"), self.value("#z")), ("", chosen, "3"))

    def test_undo_in_a_sliders_field_leaves_the_vertices_alone(self) -> None:
        self.open_triangle("#ifndef (Size) #declare Size = 1; #end")
        self.type(self.find("#x"), "-3", Keys.ENTER)
        self.type(self.named("Value of Size"), "7", Keys.CONTROL, "z")
        self.assertEqual((self.text("#unsaved"), self.value("[aria-label='Value of Size']")), ("1 unsaved", "1"))

    def test_a_quick_or_double_click_saves_once(self) -> None:
        self.open_triangle()
        for value, click in ("-3", ActionChains.click), ("-3.5", ActionChains.double_click):
            self.type(self.find("#x"), value)
            click(ActionChains(self.browser, duration=0), self.find("#save")).perform()
            self.settle()
            self.assertEqual(self.read("a.sdl").decode(), STAGE + TRIANGLE.replace("-2", value))
            self.assertEqual(self.text("#notice"), "Saved 1 vertex to a.sdl.")

    def test_saving_keeps_the_owner_and_hard_links(self) -> None:
        self.open_triangle()
        file = self.folder / "a.sdl"
        if os.geteuid() == 0:
            os.chown(file, 1234, 5678)
        owner = file.stat().st_uid, file.stat().st_gid
        self.type(self.find("#x"), "-3.125", Keys.CONTROL, "s")
        os.link(file, self.folder / "twin.sdl")
        self.type(self.find("#x"), "-1", Keys.CONTROL, "s")
        self.assertEqual(self.read("twin.sdl").decode(), STAGE + TRIANGLE.replace("-2", "-1"))
        self.assertEqual((file.stat().st_uid, file.stat().st_gid, file.stat().st_nlink), (*owner, 2))
        self.assertEqual(self.files(), ["a.sdl", "twin.sdl"])

    def test_the_sandbox_shows_moves_but_saves_nothing(self) -> None:
        self.open_triangle("", "--sandbox")
        self.drag((0, 2), (3, 2))
        self.shows(2.5, 1.5, RED)
        self.drag((-3, 2), (-2, 2))
        self.assertIn("cannot be saved", self.text("#sandboxed"))
        self.assertEqual([self.find(button).get_attribute("aria-disabled") for button in ("#save", "#save-view")],
                         ["true", "true"])
        self.press(Keys.CONTROL, "s")
        self.assertEqual(self.text("#notice"), "--sandbox saves nothing")
        self.assertEqual(self.ask("/command", '{"do": "save_view"}')[0], 409)
        self.assertEqual(self.read("a.sdl").decode(), STAGE + TRIANGLE)
        self.write("../private.inc", "")
        self.edit("a.sdl", "triangle", '#include "../private.inc"\ntriangle')
        self.assertIn("private.inc", self.text("#error"))


if __name__ == "__main__":
    unittest.main()
