"""Runs the program as a user does, in a folder of the test's own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SDLRENDER = os.environ.get("SDLRENDER", str(ROOT / "build/sdlrender"))

HEAD = "#version 3.7;\nglobal_settings { assumed_gamma 1 }\n"
GREY = HEAD + "background { rgb 0.5 }\n"
BALL = HEAD + "light_source { <5, 9, -9> rgb 1 }\nsphere { <clock, 0, 4>, 1 pigment { rgb <1, 0.5, 0> } }\n"
# Each frame is the one before, a little brighter.
FEEDBACK = HEAD + """#declare Last = concat("s", str(frame_number - 1, 0, 0), ".png");
#if (file_exists(Last)) plane { z, 1 pigment { image_map { png Last } } finish { emission 1.5 } }
#else background { rgb 0.05 } #end
"""

Result = subprocess.CompletedProcess[bytes]


class ProgramTest(unittest.TestCase):
    """`sdlrender`, and a link to it called `povray`, come first on the path."""

    def setUp(self) -> None:
        work = tempfile.TemporaryDirectory()
        self.addCleanup(work.cleanup)
        self.folder, links = Path(work.name, "work"), Path(work.name, "bin")
        self.folder.mkdir()
        links.mkdir()
        for name in "sdlrender", "povray":
            (links / name).symlink_to(SDLRENDER)
        self.environment = {**os.environ, "PATH": f"{links}:{os.environ['PATH']}", "HOME": work.name, "POVINI": ""}

    def write(self, name: str, contents: str | bytes) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self, pattern: str = "*") -> list[str]:
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.glob(pattern))

    def picture(self, name: str) -> Image.Image:
        with Image.open(self.folder / name) as picture:
            picture.load()
            return picture

    def call(self, command: str, *more: str, status: int = 0, **options: Any) -> Result:
        """`command` is split at blanks; `more` are passed whole."""
        result = subprocess.run([*command.split(), *more], cwd=self.folder, env=self.environment,
                                capture_output=True, timeout=300, **options)
        self.assertEqual(result.returncode, status, result.stderr.decode(errors="replace"))
        return result

    def says(self, command: str, *more: str, status: int = 0, **options: Any) -> str:
        return self.call(command, *more, status=status, **options).stderr.decode()

    def refuses(self, command: str, reason: str, **options: Any) -> None:
        self.assertIn(reason, self.says(command, status=1, **options))
