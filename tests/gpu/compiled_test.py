"""The module as nvcc built it. compile.py has already refused any call of host code."""

import ctypes.util
import json
import re
import unittest

from harness import BALL, ROOT, ProgramTest
from stand_in_test import BUILD

COSTS = json.loads((BUILD / "render/kernels.fatbin.json").read_text())
STACK = {name: int(kib) << 10 for name, kib in re.findall(r"(\w+) = std::size_t\{(\d+)\} << 10",
                                                          (ROOT / "render/gpu/stack.h").read_text())}


def deepest(frames, function, open_calls=frozenset()):
    """Bytes of stack on the worst chain of calls that repeats no function."""
    callees = set(COSTS["calls"].get(function, [])) - open_calls - {function}
    return frames.get(function, 0) + max((deepest(frames, callee, open_calls | {function}) for callee in callees),
                                         default=0)


class Compiled(ProgramTest):
    def test_frames_fit_the_stack_that_a_launch_asks_for(self):
        print(f"\nnvcc took {COSTS['seconds']:.0f} s")
        self.assertEqual(sorted(COSTS["kernels"]), ["classic", "install_tables", "path"])
        for name, kernel in COSTS["kernels"].items():
            stack = deepest(kernel["frames"], name)
            print(f"{name}: {kernel['registers']} registers, {kernel['spill_bytes']} bytes spilled, {stack} of stack")
            self.assertLess(stack, STACK["base"])

    @unittest.skipIf(ctypes.util.find_library("cuda"), "there is a driver")
    def test_a_missing_driver_is_named(self):
        self.write("s.sdl", BALL)
        self.refuses("sdlrender s.sdl --device cuda", "there is no NVIDIA driver")
        self.assertEqual(self.files(), ["s.sdl"])


if __name__ == "__main__":
    unittest.main()
