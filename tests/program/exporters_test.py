"""The calls that other programs make to `povray`, with what each relies on."""

import importlib.util
import io
import sys
import unittest

from PIL import Image

from harness import BALL, ProgramTest

# As most exporters write: no version and no gamma, so colours reach the file unchanged.
PLAIN = "background { rgb 1 }\nsphere { 4 * z, 1 pigment { rgb 0.5 } finish { ambient 1 diffuse 0 } }\n"


class Exporters(ProgramTest):
    def shows_ball(self, picture: Image.Image, size: tuple[int, int], alpha: bool = False) -> None:
        self.assertEqual(picture.size, size)
        self.assertEqual(picture.mode, "RGBA" if alpha else "RGB")
        self.assertEqual(picture.convert("RGBA").getpixel((size[0] // 2, size[1] // 2)), (128, 128, 128, 255))
        self.assertEqual(picture.convert("RGBA").getpixel((0, 0)), (0, 0, 0, 0) if alpha else (255, 255, 255, 255))

    @unittest.skipUnless(importlib.util.find_spec("ase"), "needs ASE")
    def test_ase_itself(self) -> None:
        (self.folder / "sub").mkdir()
        for name in "water", "sub/water2":
            self.call(sys.executable, "-c", "import ase.build, ase.io\n"
                      f"ase.io.write('{name}.pov', ase.build.molecule('H2O'), rotation='90y',"
                      " povray_settings={'canvas_width': 80}).render()")
            picture = self.picture(f"{name}.png")
            self.assertEqual(picture.width, 80)
            pixels = picture.convert("RGBA").tobytes()
            oxygen = sum(r > 150 and g < 100 and a == 255 for r, g, a in zip(pixels[::4], pixels[1::4], pixels[3::4]))
            self.assertGreater(oxygen, picture.width * picture.height / 5)
            self.assertEqual(pixels[3], 0)

    def test_ase(self) -> None:
        self.write("atoms.pov", PLAIN)
        self.write("atoms.ini", "Input_File_Name=atoms.pov\nOutput_to_File=True\nOutput_File_Type=N\nOutput_Alpha=on\n"
                   "; a comment\nWidth=40\nHeight=29.57\nAntialias=True\nAntialias_Threshold=0.1\nDisplay=False\n"
                   "Pause_When_Done=True\nVerbose=False\n")
        self.call("povray atoms.ini")
        self.shows_ball(self.picture("atoms.png"), (40, 29), alpha=True)

    def test_pymol(self) -> None:
        self.write("tmp_pymol.pov", PLAIN)
        self.call("povray +FN -D +Itmp_pymol.pov +Otmp_pymol.png +W160 +H120 +A")
        self.shows_ball(self.picture("tmp_pymol.png"), (160, 120))

    def test_jmol(self) -> None:
        self.write("m.pov", PLAIN)
        self.write("m.pov.ini", "Input_File_Name=m.pov\nOutput_to_File=true\nOutput_File_Type=N\n"
                   "Output_File_Name=m.pov.png\nWidth=40\nHeight=30\nAntialias=true\nAntialias_Threshold=0.1\n"
                   "Display=true\nPause_When_Done=true\nWarning_Level=5\nVerbose=false\n")
        self.call("povray m.pov.ini")
        self.shows_ball(self.picture("m.pov.png"), (40, 30))

    def test_leocad(self) -> None:
        self.write("a model.pov", PLAIN)
        for quality in "+Q11 +R3 +A0.1 +J0.5", "+Q5 +A0.1":
            result = self.call(f"povray +W40 +H30 -O- +FN -D {quality}", '+I"a model.pov"', '+L"lgeo library"')
            self.assertIn(b"POV-Ray finished", result.stderr.splitlines())
            self.shows_ball(Image.open(io.BytesIO(result.stdout)), (40, 30))
        self.refuses('povray +Ia.pov +SM"pixels"', "+SM")  # As stock POV-Ray does.

    def test_vapory(self) -> None:
        self.write("__temp__.pov", PLAIN)
        start = "povray __temp__.pov +H30 +W40 +Q9 +A0.001000 -D +Lincludes"
        result = self.call(f"{start} Output_File_Type=P +O-", input=b"")
        self.assertTrue(result.stdout.startswith(b"P6\n40 30\n255\n"))
        self.shows_ball(Image.open(io.BytesIO(result.stdout)), (40, 30))
        self.call(f"{start} Output_Alpha=on Output_File_Type=N +Oout.png")
        self.shows_ball(self.picture("out.png"), (40, 30), alpha=True)
        self.write("__temp__.pov", "sphere { 0, größe } // ½")
        self.assertIn("error", self.call(start, status=1).stderr.decode("ascii"))

    def test_vmd(self) -> None:
        self.write("plot.pov", PLAIN)
        self.call("povray +W40 +H30 -Iplot.pov -Oplot.pov.tga +D +X +A +FT")
        self.shows_ball(self.picture("plot.pov.tga"), (40, 30))
        self.call("povray +W40 +H30 -Iplot.pov -Ox.png +FT")
        self.shows_ball(self.picture("x.png.tga"), (40, 30))
        self.call("povray +W40 +H30 -Iplot.pov -Oy.png +FN +UA +P +C -UV")
        self.shows_ball(self.picture("y.png"), (40, 30), alpha=True)

    def test_blender(self) -> None:
        self.write("a b/s.pov", BALL + 'background { rgb 1 }\n#debug "logged"')
        self.write("a b/s.ini", f"Version=3.7\nInput_File_Name='{self.folder}/a b/s.pov'\n"
                   f"Output_File_Name='{self.folder}/a b/out.png'\nWidth=40\nHeight=30\nStart_Column=0.250000\n"
                   "End_Column=0.750000\nStart_Row=0.000000\nEnd_Row=0.500000\nBounding_Method=2\nDisplay=1\n"
                   "Pause_When_Done=0\nOutput_File_Type=N\nOutput_Alpha=1\nAll_File=1\nAntialias=on\n"
                   "Sampling_Method=2\nAntialias_Depth=3\nAntialias_Threshold=0.03\nAntialias_Gamma=2.5\nJitter=on\n"
                   "Jitter_Amount=1.000000\n")
        self.call("povray", "a b/s.ini", "-d")
        self.assertEqual(self.picture("a b/out.png").convert("RGB").getbbox(), (10, 0, 30, 15))
        self.assertEqual(self.picture("a b/out.png").getpixel((10, 0)), (255, 255, 255, 255))
        self.assertIn(b"logged", self.read("alltext.out"))

    def test_freecad(self) -> None:
        self.write("the scene.pov", "#version 3.6;\n" + PLAIN)
        self.call("povray +W40 +H30 -D +AM1 +R2", '+O"the picture.png"', '"the scene.pov"')
        self.shows_ball(self.picture("the picture.png"), (40, 30))

    def test_ovito(self) -> None:
        self.write("scene.Ab12.pov", "#version 3.5;\n" + PLAIN)
        self.write("image.Ab12.png", "")
        self.call("povray +W40 +H30 -V +Q9 +A0.3 +AM1 +R3 +J Input_File_Name=scene.Ab12.pov Output_File_Type=N "
                  "Output_File_Name=image.Ab12.png Output_to_File=on Output_Alpha=on Display=off Pause_When_Done=off")
        self.shows_ball(self.picture("image.Ab12.png"), (40, 30), alpha=True)

    def test_ldview(self) -> None:
        self.write("s.pov", "#ifndef (LDXFloor) #declare LDXFloor = 1; #end\n"
                   "#if (LDXFloor) plane { z, 2 } #end\n" + PLAIN)
        self.call("povray s.pov +W40 +H30 Declare=LDXFloor=0")
        self.shows_ball(self.picture("s.png"), (40, 30))


if __name__ == "__main__":
    unittest.main()
