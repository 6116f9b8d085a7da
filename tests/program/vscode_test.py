"""Runs the VS Code extension's own tests, and holds its files to the rest of the project."""

import json
import os
import re
import subprocess
import unittest

from harness import ROOT, SDLRENDER

EXTENSION = ROOT / "editors/vscode"


class Extension(unittest.TestCase):
    def test_the_grammar_and_the_client(self) -> None:
        script = "source scripts/common.sh && in_extension run build && in_extension test"
        run = subprocess.run(["bash", "-c", script], cwd=ROOT, env={**os.environ, "SDLRENDER": SDLRENDER}, text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(run.returncode, 0, run.stdout)

    def test_the_manifest_matches_the_code(self) -> None:
        manifest = json.loads((EXTENSION / "package.json").read_text())
        self.assertIn(f"VERSION {manifest['version']} ", (ROOT / "CMakeLists.txt").read_text())
        registered = re.findall(r'Command\("(sdlrender\.\w+)"', (EXTENSION / "src/extension.ts").read_text())
        self.assertCountEqual([each["command"] for each in manifest["contributes"]["commands"]], registered)

    def test_the_lock_file_serves_any_registry(self) -> None:
        self.assertNotIn('"resolved"', (EXTENSION / "package-lock.json").read_text())


if __name__ == "__main__":
    unittest.main()
