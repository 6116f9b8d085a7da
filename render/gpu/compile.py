"""Usage: compile.py OUTPUT CAPABILITIES NVCC ARGUMENT...

Compiles the kernels to a fat binary, with code for each capability, such as 86,90, and PTX.
Writes what they cost to OUTPUT.json.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NO_FUSING = "--fmad=false"  # Fused multiply-adds would open cracks between triangles.
OPTIONS = [
    "-std=c++20", "-DSDL_DEVICE", "-DNDEBUG", "--expt-relaxed-constexpr",
    NO_FUSING,
    # nvcc also warns of templates that only the host uses at other widths, of unused host code, and of GLM's marks.
    "--diag-suppress=177,550,1675,2190,20011,20012,20014",
]
FUNCTION = re.compile(r"^(?:\.visible |\.weak )?\.(?:func|entry) +(?:\([^)]*\) +)?([\w$]+)[^;{]*^\{(.*?)^\}",
                      re.M | re.S)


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
        called = {constants.get(target, target)
                  for target in re.findall(r"\scall(?:\.uni)? +(?:\(\w+\),)?\s*([%\w$]+)", body)}
        calls[name] = sorted((called & {"0"}) | ((called | set(constants.values())) & bodies.keys()))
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


def assemble(tools: Path, ptx: Path, capability: str) -> tuple[Path, str]:
    """The code, and the assembler's report. As a whole program, rather than a function at a time, ptxas takes over
    ten minutes and 5 GiB."""
    relocatable, linked = ptx.with_suffix(".o"), ptx.with_suffix(f".{capability}.cubin")
    target = f"-arch=sm_{capability}"
    log = run([f"{tools}/ptxas", target, NO_FUSING, "-maxrregcount=128", "-c", "-v", str(ptx), "-o", str(relocatable)])
    run([f"{tools}/nvlink", target, str(relocatable), "-o", str(linked)])
    return linked, log


def main() -> None:
    output, nvcc, tools = sys.argv[1], [*sys.argv[3:], *OPTIONS], Path(sys.argv[3]).resolve().parent
    with tempfile.TemporaryDirectory() as temporary:
        ptx = Path(temporary, "kernels.ptx")
        start = time.monotonic()
        refuse_host_calls(nvcc, ptx.parent)
        run([*nvcc, "-ptx", "-arch=compute_75", "-MD", "-MF", output + ".d", "-MT", output, "-o", str(ptx)])
        images = [f"--image3=kind=ptx,sm=75,file={ptx}"]
        for capability in dict.fromkeys(sys.argv[2].split(",")):
            code, log = assemble(tools, ptx, capability)
            images.append(f"--image3=kind=elf,sm={capability},file={code}")
        run([f"{tools}/fatbinary", f"--create={output}", "-64", "--compress-all", *images])
        seconds = time.monotonic() - start
        calls = calls_in(ptx)

    functions = re.findall(r"properties for (\S+)\s+(\d+) bytes stack frame, (\d+) bytes spill stores", log)
    registers = re.findall(r"entry function '(\w+)'.*?Used (\d+) registers", log, re.S)
    Path(output + ".json").write_text(json.dumps({
        "seconds": seconds, "calls": calls, "registers": {name: int(count) for name, count in registers},
        "frames": {name: int(frame) for name, frame, _ in functions},
        "spills": {name: int(spills) for name, _, spills in functions}}))


if __name__ == "__main__":
    main()
