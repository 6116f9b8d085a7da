"""States that releases have saved resume in every later one, in any folder.

Each folder in states/ holds files as a release wrote them, in /tmp/scenes. Never make them again. In their scene,
red pixels come from the state and green ones are new.
"""

import itertools
import shutil
import unittest

from harness import ROOT, ProgramTest

COLOURS = {(255, 0, 0): "saved", (0, 255, 0): "new"}


class FirstRelease(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "tests/program/states/0.1.0", self.folder, dirs_exist_ok=True)
        self.still = f"sdlrender s.pov +HI{self.folder}/header.inc +W640 +H1 +A0 +AM2 +R5 -o still.png --continue"

    def stretches(self, name: str) -> list[tuple[str, int]]:
        pixels = self.picture(name).getdata()
        return [(COLOURS[colour], len(list(run))) for colour, run in itertools.groupby(pixels)]

    def test_a_still(self) -> None:
        self.call(self.still)
        self.assertEqual(self.stretches("still.png"), [("saved", 64), ("new", 576)])
        self.assertEqual(self.files("still*"), ["still.png"])

    def test_a_path_traced_still(self) -> None:
        self.call("sdlrender s.pov +W640 +H1 --integrator path --samples 32 -o traced.png --continue")
        self.assertEqual(self.stretches("traced.png"), [("saved", 576), ("new", 64)])

    def test_an_animation(self) -> None:
        self.write("frame4.png", "left by an earlier run")
        self.call("sdlrender s.pov +W8 +H4 --frames 4 -o frame.png --continue")
        self.assertEqual([self.stretches(name)[0][0] for name in self.files("frame*")], ["saved"] * 2 + ["new"] * 2)

    @unittest.skipUnless(shutil.which("ffmpeg"), "needs ffmpeg")
    def test_a_film(self) -> None:
        self.call("sdlrender s.pov +W8 +H4 --frames 4 -o film.gif --continue")
        frames = self.call("ffmpeg -i film.gif -f rawvideo -pix_fmt rgb24 -").stdout
        self.assertEqual([red > 128 for red in frames[::8 * 4 * 3]], [True, True, False, False])

    def test_other_contents_are_refused(self) -> None:
        self.write("parts/colours.inc", "#declare Saved = z; #declare New = z;")
        self.refuses(self.still, "colours.inc' has changed")


class Passes(ProgramTest):
    def test_the_path_tracers_sums(self) -> None:
        shutil.copytree(ROOT / "tests/program/states/passes", self.folder, dirs_exist_ok=True)
        self.call("sdlrender s.pov +W8 +H4 --integrator path --samples 1000000 -o passes.png --continue")
        # The state holds 1,120 samples. An even pixel stops at a sixteenth of the million, so 1.8% of it is red.
        self.assertEqual(set(self.picture("passes.png").getdata()), {(36, 253, 0)})


if __name__ == "__main__":
    unittest.main()
