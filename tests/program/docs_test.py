"""Runs the scenes and the sdlrender commands that the README and the manual show, and follows their links.

A scene is a block fenced as `pov` or `json`. One whose first line is a comment such as `// ball.sdl`, like an INI file
that starts with `; name.ini`, is saved under that name for the page's commands. Any other scene that a command names
is a plain ball. Commands run as written, except that they render a few pixels, frames and samples.
"""

import os
import re
import shutil
import signal
import subprocess
import textwrap
import unittest
from pathlib import Path

from harness import BALL, ROOT, SDLRENDER, ProgramTest

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
INDENTED = re.compile(r"(?<=\n\n)(?:    .*\n|\n(?=    ))+")
COMMAND = re.compile(r"^(?:.*\| *|mpirun .* |srun .* )?(?:sdlrender|build/sdlrender|scripts/run) .*", re.MULTILINE)

SMALL_SDLRENDER = f"""#!/bin/bash
arguments=(--size 16x12)
for argument; do
  [[ $argument == --frames || $argument == --samples ]] && arguments+=("$argument" 2)
  [[ $argument == --denoise && -z $SDLRENDER_OIDN ]] || given+=("$argument")
done
exec '{SDLRENDER}' "${{given[@]}}" "${{arguments[@]}}"
"""
# Launchers run their command once, here; tests/program/long_renders_test.py has real ranks.
LAUNCHER = '#!/bin/bash\nuntil [[ $1 == sdlrender ]]; do shift; done\nexec "$@"\n'


def blocks_of(page: Path) -> list[tuple[str, str]]:
    """Each block of code, with its language if it is fenced."""
    text = page.read_text()
    return FENCED.findall(text) + [("", textwrap.dedent(block)) for block in INDENTED.findall(FENCED.sub("", text))]


def lacks_program_for(command: str) -> bool:
    has_mpi = (Path(SDLRENDER).parent / "modules/sdlrender_mpi.so").exists()
    return bool(re.search(r"ffmpeg|\.mp4|\.gif", command) and not shutil.which("ffmpeg")
                or "--device cuda" in command  # tests/gpu has these.
                or "--mpi" in command and not (has_mpi and shutil.which("mpirun")))


class Docs(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        for name, script in [("small/sdlrender", SMALL_SDLRENDER), ("build/sdlrender", SMALL_SDLRENDER),
                             ("scripts/run", SMALL_SDLRENDER), ("small/mpirun", LAUNCHER), ("small/srun", LAUNCHER)]:
            self.write(name, script)
            (self.folder / name).chmod(0o755)
        self.environment.update(PATH=f"{self.folder}/small:{self.environment['PATH']}", OMPI_MCA_pml="ob1",
                                OMPI_MCA_btl="self", OMPI_MCA_ess_singleton_isolated="1")

    def save_named_blocks(self, page: Path) -> None:
        for _, block in blocks_of(page):
            if name := re.match(r"(?://|;) ([\w/]+\.(?:sdl|pov|inc|ini))\n", block):
                self.write(name[1], block)

    def supply_files(self, text: str) -> None:
        for name in re.findall(r"(?<![^\s=])(?:my scenes/)?[\w/]+\.(?:sdl|pov)\b", text):
            if not name.startswith("examples/") and not (self.folder / name).exists():
                self.write(name, BALL)
        for folder in re.findall(r"-o (\w+)/", text):
            (self.folder / folder).mkdir(exist_ok=True)
        for image in re.findall(r'(?:png|hdr|jpeg) "([\w.]+)"', text):
            self.call(f"sdlrender - -o {image}", input=BALL.encode())

    def watch(self, command: str) -> None:
        with subprocess.Popen(["bash", "-c", f"exec {command}"], cwd=self.folder, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
            assert server.stdout
            first_line = server.stdout.readline()
            server.send_signal(signal.SIGKILL)
        self.assertIn("http://", first_line)

    def test_scenes_render_without_a_warning(self) -> None:
        count = 0
        for page in PAGES:
            self.save_named_blocks(page)
            for language, block in blocks_of(page):
                if language in ("pov", "json"):
                    with self.subTest(page=page.name, scene=block[:60]):
                        name = "shown.json" if language == "json" else "shown.sdl"
                        self.write(name, block)
                        self.supply_files(block)
                        self.call(f"sdlrender {name} --strict --samples 1")
                        count += 1
        self.assertGreater(count, 10)

    def test_the_scenes_behind_the_pictures_are_sound(self) -> None:
        scenes = [*ROOT.glob("docs/**/*.sdl"), *ROOT.glob("examples/*.sdl")]
        self.assertGreater(len(scenes), 40)
        for scene in scenes:
            with self.subTest(scene.name):
                self.call("sdlrender --check --strict", str(scene))

    def test_commands_succeed(self) -> None:
        count = 0
        for page in PAGES:
            self.save_named_blocks(page)
            for _, block in blocks_of(page):
                self.supply_files(block)
                for command in COMMAND.findall(re.sub(r"\\\n *", "", block)):
                    with self.subTest(page=page.name, command=command):
                        if lacks_program_for(command):
                            self.skipTest("needs ffmpeg, MPI or a GPU")
                        if "--watch" in command:
                            self.watch(command)
                        else:
                            self.call("bash -o pipefail -c", command, stdin=subprocess.DEVNULL)
                        count += 1
        self.assertGreater(count, 20)

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for target, heading in re.findall(r"\]\(([^):#]*)#?([\w-]*)\)", FENCED.sub("", page.read_text())):
                with self.subTest(page=page.name, link=f"{target}#{heading}"):
                    linked = Path(os.path.normpath(page.parent / target)) if target else page
                    self.assertTrue(linked.exists())
                    if heading:
                        titles = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
                        self.assertIn(heading, [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles])


if __name__ == "__main__":
    unittest.main()
