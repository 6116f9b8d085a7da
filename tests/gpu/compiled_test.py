"""The module as nvcc built it. compile.py has already refused any call of host code."""

import functools
import json
import os
import re
import unittest

from harness import BALL, ROOT, ProgramTest
from stand_in_test import BUILD

COSTS = json.loads((BUILD / "render/kernels.fatbin.json").read_text())
STACK = {name: int(kib) << 10 for name, kib in re.findall(r"(\w+) = std::size_t\{(\d+)\} << 10",
                                                          (ROOT / "render/gpu/stack.h").read_text())}
# The halving of roots and of media, and a path that looks behind an object without a shadow.
FOR_RECURSION = 20 << 10


def reached_from(kernel):
    reached = [kernel]
    for function in reached:
        reached += sorted(set(COSTS["calls"].get(function, [])) - set(reached))
    return reached


@functools.cache
def deepest(function, open_calls=frozenset()):
    """Bytes of stack on the worst chain of calls that repeats no function."""
    open_calls |= {function}
    return COSTS["frames"].get(function, 0) + max(
        (deepest(callee, open_calls & REACHED[callee]) for callee in set(COSTS["calls"][function]) - open_calls),
        default=0)


REACHED = {function: frozenset(reached_from(function)) for function in COSTS["calls"]}


class Compiled(ProgramTest):
    def test_frames_fit_the_stack_that_a_launch_asks_for(self):
        print(f"\nnvcc took {COSTS['seconds']:.0f} s")
        self.assertEqual(sorted(COSTS["registers"]), ["classic", "install_tables", "path"])
        for kernel, registers in COSTS["registers"].items():
            spills = sum(COSTS["spills"].get(function, 0) for function in REACHED[kernel])
            print(f"{kernel}: {registers} registers, {spills} bytes spilled, {deepest(kernel)} of stack")
            self.assertLess(deepest(kernel) + FOR_RECURSION, STACK["base"])

    @unittest.skipIf(os.path.exists("/dev/nvidiactl") or os.path.exists("/dev/dxg"), "there is a driver")
    def test_a_missing_driver_is_named(self):
        self.write("s.sdl", BALL)
        self.refuses("sdlrender s.sdl --device cuda", "there is no NVIDIA driver")
        self.assertEqual(self.files(), ["s.sdl"])


if __name__ == "__main__":
    unittest.main()
