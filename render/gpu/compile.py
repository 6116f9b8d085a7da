"""Usage: compile.py OUTPUT NVCC ARGUMENT...

Compiles the kernels to a fat binary, and writes what they cost to OUTPUT.json.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OPTIONS = [
    "-std=c++20", "-DSDL_DEVICE", "-DNDEBUG", "--expt-relaxed-constexpr",
    # Fused multiply-adds would open cracks between triangles.
    "--fmad=false",
    # nvcc also warns of templates that only the host uses at other widths, of unused host code, and of GLM's marks.
    "--diag-suppress=177,550,1675,2190,20011,20012,20014",
]
FUNCTION = re.compile(r"^(?:\.visible |\.weak )?\.(?:func|entry) +(?:\([^)]*\) +)?([\w$]+)[^;{]*^\{(.*?)^\}", re.M | re.S)


def run(command: list[str]) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"error: {command[0]} failed\n{result.stdout}")
    return result.stdout


def readable(name: str) -> str:
    return run(["c++filt", name]).strip()


def calls_in(ptx: Path) -> dict[str, list[str]]:
    """The functions that each one calls or takes the address of. A null pointer is called "0"."""
    bodies = dict(FUNCTION.findall(ptx.read_text()))
    calls = {}
    for name, body in bodies.items():
        constants = dict(re.findall(r"mov\.u64\s+(%\w+), ([\w$]+);", body))
        called = {constants.get(target, target) for target in re.findall(r"\scall(?:\.uni)? +(?:\(\w+\),)?\s*([%\w$]+)", body)}
        calls[name] = sorted((called & {"0"}) | {other for other in called | set(constants.values()) if other in bodies})
    return calls


def refuse_host_calls(nvcc: list[str], folder: Path) -> None:
    """nvcc turns a call of host code into one through a null pointer, and then drops all that leads to it. Within a
    constexpr function, such as std::countr_zero, it does not even warn. Unoptimised code still shows the call."""
    ptx = folder / "plain.ptx"
    run([*nvcc, "-ptx", "-arch=compute_75", "-Xcicc", "-O0", "-o", str(ptx)])
    calls = calls_in(ptx)
    callers = dict.fromkeys(re.findall(r"\.entry (\w+)", ptx.read_text()), "")
    errors = []
    for name in (reached := list(callers)):
        for callee in calls.get(name, []):
            if callee == "0":
                errors.append(f"error: a call of host code in\n  {readable(name)}\n"
                              f"  from {readable(callers[name] or name)}")
            elif callee not in callers:
                callers[callee] = name
                reached.append(callee)
    if errors:
        sys.exit("\n".join(dict.fromkeys(errors)))


def main() -> None:
    output, nvcc = sys.argv[1], [*sys.argv[2:], *OPTIONS]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        start = time.monotonic()
        refuse_host_calls(nvcc, folder)
        log = run([*nvcc, "-fatbin", "-gencode", "arch=compute_75,code=[sm_90,compute_75]", "-maxrregcount=128",
                   "-Xptxas", "-v", "-MD", "-MF", output + ".d", "--keep", "--keep-dir", temporary, "-o", output])
        seconds = time.monotonic() - start
        calls = calls_in(folder / "kernels.ptx")

    kernels = {}
    for part in log.split("Compiling entry function '")[1:]:
        name = part[:part.index("'")]
        found = re.findall(r"properties for (\S+)\s+(\d+) bytes stack frame, (\d+) bytes spill stores", part)
        kernels[name] = {"registers": int(re.findall(r"Used (\d+) registers", part)[0]),
                         "spill_bytes": sum(int(spills) for _, _, spills in found),
                         "frames": {function: int(frame) for function, frame, _ in found}}
    Path(output + ".json").write_text(json.dumps({"seconds": seconds, "kernels": kernels, "calls": calls}))


if __name__ == "__main__":
    main()
